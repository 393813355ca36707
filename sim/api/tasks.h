// Work for the device. It is queued, and done only when something waits for it,
// so that a program which forgets to wait goes wrong every time.
#pragma once
#include "api/api.h"

// Rows of bytes, for either end of a copy or for a fill.
typedef struct {
    uint64_t address, pitch, slice_pitch;
} Box;

static inline Box row_at(ConstPointer address, uint64_t pitch) {
    return (Box){(uint64_t)address, pitch, 0};
}

static inline struct cudaExtent one_row(uint64_t bytes) {
    return (struct cudaExtent){bytes, 1, 1};
}

typedef struct {
    enum cudaGraphNodeType kind; // with MemFree for cudaFreeAsync
    int device;
    Ticket ticket;

    Launch launch;
    bool is_cooperative;

    Box to, from;
    struct cudaExtent extent; // in bytes, rows and slices
    uint32_t pattern;
    unsigned pattern_bytes;

    void *owned; // a launch's arguments, or a copy's staged source
    uint64_t owned_bytes;
    bool has_staged_marks; // they are the second half of what it owns

    cudaHostFn_t host_function;
    cudaStreamCallback_t callback;
    Pointer user_data;
    Pointer handle; // the event to stamp, or the stream to pass to the callback
} Task;

typedef struct Capture Capture;
typedef LIST(cudaGraphNode_t) NodeList;

typedef struct {
    int device, priority;
    unsigned queue, flags;
    Capture *capture;
    NodeList last_nodes; // what the next node captured from it depends on
} Stream;

// Where a stream had got to in a capture, when an event was recorded.
typedef struct {
    uint64_t capture; // its number, or 0 if there was none
    NodeList nodes;
} CapturePoint;

// streams.c
cudaError_t find_stream(cudaStream_t handle, Stream **stream);
cudaError_t submit(cudaStream_t handle, Task task); // takes over task.owned
unsigned take_queue(void);
void give_back_queue(unsigned queue);

static inline bool is_default_stream(const Stream *stream) {
    return stream->queue < MAX_DEVICES;
}

// capture.c
cudaError_t forbid_capture(const Stream *stream); // NULL for any stream
cudaError_t forbid_default_stream(const Stream *stream);
cudaError_t forbid_captured_event(const CapturePoint *point);
void capture_task(Stream *stream, Task task);
void mark_capture_point(const Stream *stream, CapturePoint *point);
bool is_in_capture(const CapturePoint *point);
cudaError_t join_capture(Stream *stream, const CapturePoint *point);
cudaError_t leave_capture(Stream *stream);

// queue.c
void enqueue(const Stream *stream, Task task);
uint64_t tasks_issued(void);
Clock clock_of(const Stream *stream);    // of all that it has been given
Clock clock_ahead(const Stream *stream); // that its next task would wait for
void make_wait(const Stream *stream, const Clock *clock);
void do_within(const Clock *clock); // without the host's knowing
bool is_reached(const Clock *clock);
bool poll_clock(const Clock *clock);
cudaError_t wait_for(const Clock *clock);
cudaError_t finish_device(void);
cudaError_t finish_all_devices(void);
void hurry(void); // does everything, because the host is not going to ask
void run_unawaited(void); // the same, for a host that has fallen silent
void finish_at_exit(void);
void watch_waiting_tasks(void);
const Ticket *waiting_rival(const Ticket *ticket, const Region *region,
                            uint64_t offset, bool *is_copy);
const Task *waiting_partner(const Task *kernel); // that it may be waiting for

// stalls.c
const Observer *observing_stalls(const Observer *inner, const Task *task);

// reach.c: the memory that a task may use.
bool has_host_visible_memory(void);
void watch_task(const Task *task);
bool may_signal(const Task *task, const Task *kernel);
bool may_write(const Task *task, const Region *region, uint64_t offset);

// launch.c and copies.c: what the runtime's calls and the driver's come down
// to.
cudaError_t check_block(dim3 block);
cudaError_t submit_kernel(cudaStream_t handle, Task task);
cudaError_t launch_kernel(ConstPointer function, dim3 grid, dim3 block,
                          PointerList arguments, uint64_t shared,
                          cudaStream_t stream, bool is_cooperative);
cudaError_t copy_box(Box to, Box from, struct cudaExtent extent,
                     enum cudaMemcpyKind kind, cudaStream_t stream,
                     bool is_async);
cudaError_t fill_box(Box to, struct cudaExtent extent, uint32_t pattern,
                     unsigned pattern_bytes, cudaStream_t stream,
                     bool is_async);

// Defines a call and its Async twin, which ends with a stream.
#define PARAMETERS(...) __VA_ARGS__
#define WITH_ASYNC(name, parameters, function, ...)                            \
    cudaError_t name(PARAMETERS parameters) {                                  \
        ENTER_DEVICE();                                                        \
        return function(__VA_ARGS__, 0, false);                                \
    }                                                                          \
    cudaError_t name##Async(PARAMETERS parameters, cudaStream_t stream) {      \
        ENTER_DEVICE();                                                        \
        return function(__VA_ARGS__, stream, true);                            \
    }

// Each of these checks a request, and then turns it into a task. The first
// leaves the kernel's arguments to its caller.
cudaError_t plan_kernel(Task *task, ConstPointer function, dim3 grid,
                        dim3 block, uint64_t dynamic_shared);
cudaError_t plan_launch(Task *task, ConstPointer function, dim3 grid,
                        dim3 block, PointerList arguments,
                        uint64_t dynamic_shared);
cudaError_t plan_copy(Task *task, Box to, Box from, struct cudaExtent extent,
                      enum cudaMemcpyKind kind);
cudaError_t plan_copy_3d(Task *task, const struct cudaMemcpy3DParms *p);
cudaError_t plan_fill(Task *task, Box to, struct cudaExtent extent,
                      uint32_t pattern, unsigned pattern_bytes);

uint64_t span_of(Box box, struct cudaExtent extent); // from first byte to last
void run_launch(Task *task, Text *output, Text *complaints);
void run_copy(const Task *task);
void stage_source(Task *task);
void run_fill(const Task *task);
void stamp_event(const Task *task);
