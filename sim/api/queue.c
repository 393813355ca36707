// The order of tasks, and doing them.
#include "api/tasks.h"
#include <stdio.h>

// A GPU's queue is finite too: when it is full, the oldest task is done.
#define MAX_WAITING 1024

static Task *waiting[MAX_WAITING]; // oldest first
static size_t waiting_count;
static size_t watched_count; // of those, from the first
static uint64_t task_count;
static Clock queues[QUEUE_COUNT]; // what each queue's next task must follow
static Clock host;                // what the host has waited for
static Text printed, complaints;  // from kernels, not yet collected
static Trace printing_launch;

// The default stream waits for ordinary streams on its device, and they for it.
static Clock ordinary[MAX_DEVICES];
static Clock latest[MAX_DEVICES]; // everything that a device has been given

static void join(Clock *clock, const Clock *other) {
    for (int i = 0; i < QUEUE_COUNT; i++)
        clock->done[i] = larger(clock->done[i], other->done[i]);
}

static bool is_within(const Task *task, const Clock *clock) {
    return task->ticket.number <= clock->done[task->ticket.queue];
}

static void perform(Task *task) {
    size_t before = printed.length;
    devices[task->device].nanoseconds += 1000;
    if (task->kind == cudaGraphNodeTypeEventRecord)
        stamp_event(task);
    else if (task->callback)
        call_stream_callback(task->callback, task->handle,
                             devices[task->device].sticky_error,
                             task->user_data);
    else if (devices[task->device].sticky_error)
        return;
    else if (task->kind == cudaGraphNodeTypeKernel)
        run_launch(task, &printed, &complaints);
    else if (task->kind == cudaGraphNodeTypeMemcpy)
        run_copy(task);
    else if (task->kind == cudaGraphNodeTypeMemset)
        run_fill(task);
    else if (task->kind == cudaGraphNodeTypeHost)
        call_host_function(task->host_function, task->user_data);
    else if (task->kind == cudaGraphNodeTypeMemFree)
        free_allocation(memory_at(task->to.address), &task->ticket.issued_at);
    if (printed.length > before)
        printing_launch = task->ticket.issued_at;
}

void watch_waiting_tasks(void) {
    if (watched_count == waiting_count || !has_host_visible_memory())
        return;
    while (watched_count < waiting_count && may_watch(task_count))
        watch_task(waiting[watched_count++]);
}

static void lift_watches(void) {
    stop_watching();
    watched_count = 0;
}

static bool need_not_follow(const Task *task, const Ticket *ticket) {
    return task->ticket.after.done[ticket->queue] < ticket->number;
}

const Task *waiting_partner(const Task *kernel) {
    for (size_t i = 0; i < waiting_count; i++)
        if (need_not_follow(waiting[i], &kernel->ticket) &&
            may_signal(waiting[i], kernel))
            return waiting[i];
    return NULL;
}

const Ticket *waiting_rival(const Ticket *ticket, const Region *region,
                            uint64_t offset, bool *is_copy) {
    for (size_t i = 0; i < waiting_count; i++) {
        const Task *task = waiting[i];
        if (need_not_follow(task, ticket) && may_write(task, region, offset)) {
            *is_copy = task->kind != cudaGraphNodeTypeKernel;
            return &task->ticket;
        }
    }
    return NULL;
}

static void do_task(size_t i) {
    Task *task = waiting[i];
    lift_watches();
    prepare_host_uses(waiting[0]->ticket.number);
    memmove((void *)&waiting[i], (void *)&waiting[i + 1],
            (--waiting_count - i) * sizeof(Task *));
    perform(task);
    // A host function may have held its stream back until the host was ready.
    if (!waiting_count || task->kind == cudaGraphNodeTypeHost)
        forget_host_uses();
    free(task->owned);
    free(task);
}

uint64_t tasks_issued(void) {
    return task_count;
}

Clock clock_of(const Stream *stream) {
    Clock clock = queues[stream->queue];
    if (stream->queue == (unsigned)stream->device)
        join(&clock, &ordinary[stream->device]);
    return clock;
}

static bool is_ordinary(const Stream *stream) {
    return !(stream->flags & cudaStreamNonBlocking);
}

Clock clock_ahead(const Stream *stream) {
    Clock clock = clock_of(stream);
    join(&clock, &host);
    if (is_ordinary(stream))
        join(&clock, &queues[stream->device]);
    return clock;
}

void make_wait(const Stream *stream, const Clock *clock) {
    join(&queues[stream->queue], clock);
    join(&latest[stream->device], clock);
    if (is_ordinary(stream))
        join(&ordinary[stream->device], clock);
}

void enqueue(const Stream *stream, Task task) {
    Clock after = clock_ahead(stream);
    task.ticket.after = after;
    task.ticket.is_memset = task.kind == cudaGraphNodeTypeMemset;
    task.ticket.queue = stream->queue;
    task.ticket.number = after.done[stream->queue] = ++task_count;
    make_wait(stream, &after);
    if (waiting_count == MAX_WAITING)
        do_task(0);
    waiting[waiting_count++] =
        memcpy(allocate(sizeof task), &task, sizeof task);
}

static void collect(Text *text, FILE *to) {
    if (text->length) {
        fwrite(text->chars, 1, text->length, to);
        fflush(to);
    }
    text->length = 0;
}

void do_within(const Clock *clock) {
    for (size_t i = 0; i < waiting_count;)
        if (is_within(waiting[i], clock))
            do_task(i);
        else
            i++;
}

// Tasks that are still waiting were issued before this wait, and gain nothing.
static void tell_checks_of_wait(void) {
    Clock settled = host;
    for (size_t i = 0; i < waiting_count; i++)
        for (int queue = 0; queue < QUEUE_COUNT; queue++)
            settled.done[queue] = smaller(settled.done[queue],
                                          waiting[i]->ticket.after.done[queue]);
    settle_copies(&settled);
    if (waiting_count)
        note_host_wait(call_trace(), task_count);
}

cudaError_t wait_for(const Clock *clock) {
    lift_watches();
    do_within(clock);
    join(&host, clock);
    if (mode == MODE_CHECK)
        tell_checks_of_wait();
    collect(&printed, stdout);
    collect(&complaints, stderr);
    return sticky_error();
}

bool is_reached(const Clock *clock) {
    for (size_t i = 0; i < waiting_count; i++)
        if (is_within(waiting[i], clock))
            return false;
    return true;
}

// Work is never finished the first time that the host asks, and always the
// second.
bool poll_clock(const Clock *clock) {
    bool is_due = true;
    for (size_t i = 0; i < waiting_count; i++)
        if (is_within(waiting[i], clock)) {
            is_due &= waiting[i]->ticket.was_asked_about;
            waiting[i]->ticket.was_asked_about = true;
        }
    if (is_due)
        wait_for(clock);
    return is_due;
}

cudaError_t finish_device(void) {
    Clock clock = latest[current_device];
    return wait_for(&clock);
}

cudaError_t finish_all_devices(void) {
    Clock clock = {0};
    for (int device = 0; device < device_count; device++)
        join(&clock, &latest[device]);
    return wait_for(&clock);
}

void hurry(void) {
    while (waiting_count > 0)
        do_task(0);
}

void run_unawaited(void) {
    for (size_t i = 0; i < waiting_count; i++)
        waiting[i]->ticket.is_unawaited = true;
    hurry();
}

// Kernels that nobody waited for are still checked, but what they print is
// lost.
void finish_at_exit(void) {
    for (size_t i = 0; i < waiting_count; i++)
        if (waiting[i]->kind == cudaGraphNodeTypeHost) {
            waiting[i]->kind = cudaGraphNodeTypeEmpty;
            waiting[i]->callback = 0;
        }
    hurry();
    if (printed.length && mode == MODE_CHECK) {
        report(WARNING, host_spot(&printing_launch),
               "lost output: the program ended without waiting for what this "
               "kernel printed");
        advise("call cudaDeviceSynchronize() before the program ends");
    }
}
