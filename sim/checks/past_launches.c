// The launches of each queue, for telling whether an old access belongs to one
// that may still be running on a GPU. A busy queue pushes out only its own.
#include "checks/ordering.h"

#define MAX_REMEMBERED 16384

static LIST(Past) queues[QUEUE_COUNT];
static unsigned queues_used;

// The first of a queue's launches that a ticket need not come after, or NULL.
static const Past *first_rival(unsigned queue, const Ticket *ticket) {
    const Past *launches = queues[queue].items;
    size_t low = 0, high = queues[queue].count;
    uint64_t done = ticket->after.done[queue];
    if (!high || launches[high - 1].turn.number <= done)
        return NULL;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (launches[middle].turn.number <= done)
            low = middle + 1;
        else
            high = middle;
    }
    return &launches[low];
}

static bool spans(const Past *past, uint64_t time) {
    return time >= past->began && time < past->ended;
}

// The position of the last launch that began by then, or else 0.
static size_t position_at(unsigned queue, uint64_t time) {
    size_t low = 0, high = queues[queue].count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (queues[queue].items[middle].began <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static const Past *launch_spanning(unsigned queue, size_t at, uint64_t time) {
    return at < queues[queue].count && spans(&queues[queue].items[at], time)
               ? &queues[queue].items[at]
               : NULL;
}

// Neighbouring words were nearly always touched by the same launch.
const Past *rival_at(uint64_t time, const Ticket *ticket) {
    static unsigned queue;
    static size_t at;
    const Past *past = launch_spanning(queue, at, time);
    for (unsigned next = 0; time && !past && next < queues_used; next++) {
        queue = next;
        at = position_at(queue, time);
        past = launch_spanning(queue, at, time);
    }
    return past && !is_over_by(past->turn, &ticket->after) ? past : NULL;
}

bool has_rivals(const Ticket *ticket) {
    for (unsigned queue = 0; queue < queues_used; queue++)
        if (first_rival(queue, ticket))
            return true;
    return false;
}

static void forget_older_half(unsigned queue) {
    size_t kept = queues[queue].count /= 2;
    memcpy(queues[queue].items, queues[queue].items + kept,
           kept * sizeof(Past));
}

uint64_t remember_launch(const Launch *launch, const Ticket *ticket) {
    uint64_t settled = now.time;
    for (unsigned queue = 0; queue < queues_used; queue++) {
        const Past *rival = first_rival(queue, ticket);
        if (rival)
            settled = smaller(settled, rival->began);
    }
    if (queues[ticket->queue].count == MAX_REMEMBERED)
        forget_older_half(ticket->queue);
    *PUSH(queues[ticket->queue]) =
        (Past){now.time, now.time, turn_of(ticket),
               launch->kernel->routine->function->name, ticket->is_in_graph};
    queues_used = larger(queues_used, ticket->queue + 1);
    return settled;
}

void remember_end_of_launch(const Ticket *ticket) {
    size_t last = queues[ticket->queue].count - 1;
    queues[ticket->queue].items[last].ended = now.time;
}
