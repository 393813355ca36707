// Streams, and putting work into them.
#include "api/per_thread.h"
#include "api/tasks.h"

// Queues below MAX_DEVICES are the default streams'. More streams than the rest
// can hold share them, which orders more than it need, as a GPU's queues do.
static unsigned users[QUEUE_COUNT], last_queue;
static Stream default_streams[MAX_DEVICES];
static _Thread_local cudaStream_t own_streams[MAX_DEVICES];

_Thread_local bool call_is_per_thread;

unsigned take_queue(void) {
    unsigned best = 0, shared = QUEUE_COUNT - MAX_DEVICES;
    for (unsigned i = 1; i <= shared; i++) {
        unsigned queue = MAX_DEVICES + (last_queue + i) % shared;
        if (!best || users[queue] < users[best])
            best = queue;
    }
    last_queue = best - MAX_DEVICES;
    users[best]++;
    return best;
}

void give_back_queue(unsigned queue) {
    users[queue]--;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *handle, unsigned flags,
                                         int priority) {
    ENTER_DEVICE();
    NEED(handle);
    if (flags > cudaStreamNonBlocking)
        return fail(cudaErrorInvalidValue, "%#x is not a stream flag", flags);
    Stream *stream = allocate(sizeof *stream);
    *stream = (Stream){.device = current_device,
                       .queue = take_queue(),
                       .flags = flags,
                       .priority = priority > 0    ? 0
                                   : priority < -5 ? -5
                                                   : priority};
    *handle = handle_new(STREAM, stream);
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *handle, unsigned flags) {
    ENTER();
    return cudaStreamCreateWithPriority(handle, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t *handle) {
    ENTER();
    return cudaStreamCreateWithPriority(handle, 0, 0);
}

cudaError_t find_stream(cudaStream_t handle, Stream **stream) {
    *stream = &default_streams[current_device];
    **stream = (Stream){.device = current_device, .queue = current_device};
    if (!handle)
        handle = call_is_per_thread ? cudaStreamPerThread : cudaStreamLegacy;
    if (handle == cudaStreamLegacy)
        return cudaSuccess;
    if (handle == cudaStreamPerThread) {
        if (!own_streams[current_device])
            TRY(cudaStreamCreate(&own_streams[current_device]));
        handle = own_streams[current_device];
    }
    Stream *found = handle_object(STREAM, handle);
    if (!found)
        return fail(cudaErrorInvalidResourceHandle,
                    "that stream was never created, or has been destroyed");
    *stream = found;
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
    ENTER_DEVICE();
    Stream *stream = handle_object(STREAM, handle);
    if (!stream)
        return fail(cudaErrorInvalidResourceHandle,
                    "that stream was never created, or has been destroyed");
    TRY(leave_capture(stream));
    give_back_queue(stream->queue);
    handle_drop(handle);
    free(stream);
    return cudaSuccess;
}

cudaError_t submit(cudaStream_t handle, Task task) {
    Stream *stream;
    cudaError_t error = find_stream(handle, &stream);
    if (!error)
        error = forbid_default_stream(stream);
    if (!error && task.kind == cudaGraphNodeTypeKernel &&
        task.device != stream->device)
        error = fail(cudaErrorInvalidResourceHandle,
                     "that stream belongs to device %d", stream->device);
    if (error) {
        free(task.owned);
        return error;
    }
    task.device = stream->device;
    task.ticket.issued_at = *call_trace();
    if (stream->capture)
        capture_task(stream, task);
    else
        enqueue(stream, task);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
    ENTER();
    Stream *stream;
    TRY(find_stream(handle, &stream));
    TRY(forbid_capture(stream));
    Clock clock = clock_of(stream);
    return wait_for(&clock);
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
    ENTER_DEVICE();
    Stream *stream;
    TRY(find_stream(handle, &stream));
    TRY(forbid_capture(stream));
    Clock clock = clock_of(stream);
    return poll_clock(&clock) ? sticky_error() : cudaErrorNotReady;
}

#define STREAM_GETTER(name, type, value)                                       \
    EXPORT cudaError_t name(cudaStream_t handle, __typeof__(type) *answer) {   \
        ENTER_DEVICE();                                                        \
        NEED(answer);                                                          \
        Stream *stream;                                                        \
        TRY(find_stream(handle, &stream));                                     \
        *answer = (value);                                                     \
        return cudaSuccess;                                                    \
    }

STREAM_GETTER(cudaStreamGetFlags, unsigned, stream->flags)
STREAM_GETTER(cudaStreamGetPriority, int, stream->priority)
STREAM_GETTER(cudaStreamGetDevice, int, stream->device)
STREAM_GETTER(cudaStreamGetId, unsigned long long, (uint64_t)handle)

cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function,
                               Pointer data) {
    ENTER_DEVICE();
    NEED(function);
    return submit(handle, (Task){.kind = cudaGraphNodeTypeHost,
                                 .host_function = function,
                                 .user_data = data});
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle,
                                  cudaStreamCallback_t callback, Pointer data,
                                  UNUSED unsigned flags) {
    ENTER_DEVICE();
    NEED(callback);
    return submit(handle, (Task){.kind = cudaGraphNodeTypeHost,
                                 .callback = callback,
                                 .user_data = data,
                                 .handle = handle});
}
