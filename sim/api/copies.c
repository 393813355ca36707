// The many spellings of memcpy and memset, and when each returns.
#include "api/tasks.h"

static bool is_pageable(Box box) {
    return !memory_at(box.address);
}

static bool is_elsewhere(Box box) {
    return is_device_address(box.address) &&
           memory_at(box.address)->device != current_device;
}

static bool is_in_host(Box box) {
    return is_pageable(box) || memory_at(box.address)->kind >= PINNED;
}

// A plain copy from pageable memory waits for its stream, and returns once the
// data is staged, which may be before it reaches the device. Here it is copied
// at once, but the host has no right to count on that.
static cudaError_t upload_pageable(Task task, cudaStream_t handle,
                                   const Stream *stream) {
    TRY(forbid_default_stream(stream));
    Clock clock = clock_ahead(stream);
    TRY(wait_for(&clock));
    task.ticket.returned_early = true;
    TRY(submit(handle, task));
    clock = clock_of(stream);
    do_within(&clock);
    return sticky_error();
}

// Even an asynchronous copy waits if it is into pageable memory or within the
// host, and even a synchronous one within the device does not.
static bool must_wait(const Task *task, bool is_async) {
    if (is_async)
        return is_pageable(task->to) ||
               (is_in_host(task->to) && is_in_host(task->from));
    return !is_device_address(task->to.address) ||
           !is_device_address(task->from.address);
}

static cudaError_t start_copy(Task task, cudaStream_t handle, bool is_async) {
    Stream *stream;
    TRY(find_stream(handle, &stream));
    if (task.kind != cudaGraphNodeTypeMemcpy || stream->capture)
        return submit(handle, task);
    // A plain copy takes its turn on the device that owns the memory.
    bool crosses =
        !is_async && (is_elsewhere(task.to) || is_elsewhere(task.from));
    if (crosses)
        TRY(finish_all_devices());
    else if (!is_async && is_pageable(task.from) &&
             is_device_address(task.to.address))
        return upload_pageable(task, handle, stream);
    bool waits = crosses || must_wait(&task, is_async);
    if (!waits && is_pageable(task.from))
        stage_source(&task);
    TRY(submit(handle, task));
    return waits ? cudaStreamSynchronize(handle) : cudaSuccess;
}

cudaError_t copy_box(Box to, Box from, struct cudaExtent extent,
                     enum cudaMemcpyKind kind, cudaStream_t stream,
                     bool is_async) {
    Task task = {0};
    TRY(plan_copy(&task, to, from, extent, kind));
    return start_copy(task, stream, is_async);
}

static cudaError_t copy_3d(const struct cudaMemcpy3DParms *p,
                           cudaStream_t stream, bool is_async) {
    Task task = {0};
    TRY(plan_copy_3d(&task, p));
    return start_copy(task, stream, is_async);
}

static cudaError_t copy_symbol(ConstPointer symbol, ConstPointer other,
                               uint64_t count, uint64_t offset,
                               enum cudaMemcpyKind kind, bool to_symbol,
                               cudaStream_t stream, bool is_async) {
    Allocation *home;
    TRY(find_variable(symbol, &home));
    if (kind == cudaMemcpyHostToHost ||
        kind == (to_symbol ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice))
        return fail(
            cudaErrorInvalidMemcpyDirection,
            "the variable is on the device, and the direction says otherwise");
    Box inside = {home->region.base + offset, count, 0},
        outside = row_at(other, count);
    return copy_box(to_symbol ? inside : outside, to_symbol ? outside : inside,
                    one_row(count), kind, stream, is_async);
}

static cudaError_t copy_peer(Pointer to, int to_device, ConstPointer from,
                             int from_device, uint64_t count,
                             cudaStream_t stream, bool is_async) {
    TRY(check_device(to_device));
    TRY(check_device(from_device));
    return copy_box(row_at(to, count), row_at(from, count), one_row(count),
                    cudaMemcpyDeviceToDevice, stream, is_async);
}

cudaError_t fill_box(Box to, struct cudaExtent extent, uint32_t pattern,
                     unsigned pattern_bytes, cudaStream_t stream,
                     bool is_async) {
    Task task = {0};
    TRY(plan_fill(&task, to, extent, pattern, pattern_bytes));
    TRY(submit(stream, task));
    return is_async || is_device_address(to.address)
               ? cudaSuccess
               : cudaStreamSynchronize(stream);
}

static cudaError_t fill(Box to, struct cudaExtent extent, int value,
                        cudaStream_t stream, bool is_async) {
    TRY(fill_box(to, extent, value, 1, stream, is_async));
    if (value < -128 || value > 255)
        warn("it sets bytes, so only the lowest byte of %d is used", value);
    return cudaSuccess;
}

WITH_ASYNC(cudaMemcpy,
           (Pointer to, ConstPointer from, uint64_t count,
            enum cudaMemcpyKind kind),
           copy_box, row_at(to, count), row_at(from, count), one_row(count),
           kind)
WITH_ASYNC(cudaMemcpy2D,
           (Pointer to, uint64_t to_pitch, ConstPointer from,
            uint64_t from_pitch, uint64_t width, uint64_t height,
            enum cudaMemcpyKind kind),
           copy_box, row_at(to, to_pitch), row_at(from, from_pitch),
           (struct cudaExtent){width, height, 1}, kind)
WITH_ASYNC(cudaMemcpy3D, (const struct cudaMemcpy3DParms *p), copy_3d, p)
WITH_ASYNC(cudaMemcpyToSymbol,
           (ConstPointer symbol, ConstPointer from, uint64_t count,
            uint64_t offset, enum cudaMemcpyKind kind),
           copy_symbol, symbol, from, count, offset, kind, true)
WITH_ASYNC(cudaMemcpyFromSymbol,
           (Pointer to, ConstPointer symbol, uint64_t count, uint64_t offset,
            enum cudaMemcpyKind kind),
           copy_symbol, symbol, to, count, offset, kind, false)
WITH_ASYNC(cudaMemcpyPeer,
           (Pointer to, int to_device, ConstPointer from, int from_device,
            uint64_t count),
           copy_peer, to, to_device, from, from_device, count)
WITH_ASYNC(cudaMemset, (Pointer to, int value, uint64_t count), fill,
           row_at(to, count), one_row(count), value)
WITH_ASYNC(cudaMemset2D,
           (Pointer to, uint64_t pitch, int value, uint64_t width,
            uint64_t height),
           fill, row_at(to, pitch), (struct cudaExtent){width, height, 1},
           value)
WITH_ASYNC(cudaMemset3D,
           (struct cudaPitchedPtr to, int value, struct cudaExtent extent),
           fill, (Box){(uint64_t)to.ptr, to.pitch, to.pitch * to.ysize}, extent,
           value)
