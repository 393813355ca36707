// Checking and doing copies and fills. copies.c has the calls that ask for
// them.
#include "api/arrays.h"
#include "api/ends.h"

static bool is_empty(struct cudaExtent extent) {
    return !extent.width || !extent.height || !extent.depth;
}

uint64_t span_of(Box box, struct cudaExtent extent) {
    __extension__ unsigned __int128 span = extent.width;
    span += (__typeof__(span))box.pitch * (extent.height - 1) +
            (__typeof__(span))box.slice_pitch * (extent.depth - 1);
    return span >> 64 ? UINT64_MAX : (uint64_t)span;
}

cudaError_t plan_copy(Task *task, Box to, Box from, struct cudaExtent extent,
                      enum cudaMemcpyKind kind) {
    bool to_device =
        kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    bool from_device =
        kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    if ((unsigned)kind > cudaMemcpyDefault)
        return fail(cudaErrorInvalidMemcpyDirection, "%d is not a direction",
                    (int)kind);
    *task = (Task){.kind = cudaGraphNodeTypeEmpty};
    if (is_empty(extent))
        return cudaSuccess;
    End destination = {"destination", to, extent, to_device},
        source = {"source", from, extent, from_device};
    TRY(check_end(&destination, &source));
    TRY(check_end(&source, &destination));
    if (mode == MODE_CHECK && !inspect_copy(&destination, &source))
        return cudaSuccess;
    if (kind != cudaMemcpyDefault &&
        ((!to_device && is_device_address(to.address)) ||
         (!from_device && is_device_address(from.address))))
        warn("the direction says host for a pointer that is in the device's "
             "memory");
    *task = (Task){.kind = cudaGraphNodeTypeMemcpy,
                   .to = to,
                   .from = from,
                   .extent = extent};
    return cudaSuccess;
}

static Box box_of(struct cudaPitchedPtr pitched, struct cudaPos at) {
    uint64_t slice = pitched.pitch * pitched.ysize;
    return (Box){(uint64_t)pitched.ptr + at.x + at.y * pitched.pitch +
                     at.z * slice,
                 pitched.pitch, slice};
}

cudaError_t plan_copy_3d(Task *task, const struct cudaMemcpy3DParms *p) {
    NEED(p);
    Box to = box_of(p->dstPtr, p->dstPos), from = box_of(p->srcPtr, p->srcPos);
    // With an array, its positions and the width are counted in its elements.
    const CudaArray *array = NULL;
    if (p->srcArray || p->dstArray)
        TRY(find_array(p->dstArray ? p->dstArray : p->srcArray, &array));
    uint64_t element = array ? element_bytes(&array->format) : 1;
    struct cudaExtent extent = p->extent;
    extent.width *= element;
    if (p->dstArray)
        TRY(box_in_array(p->dstArray, p->dstPos.x * element, p->dstPos.y,
                         extent, &to));
    if (p->srcArray)
        TRY(box_in_array(p->srcArray, p->srcPos.x * element, p->srcPos.y,
                         extent, &from));
    return plan_copy(task, to, from, extent, p->kind);
}

cudaError_t plan_fill(Task *task, Box to, struct cudaExtent extent,
                      uint32_t pattern, unsigned pattern_bytes) {
    *task = (Task){.kind = cudaGraphNodeTypeEmpty};
    if (is_empty(extent))
        return cudaSuccess;
    if (pattern_bytes != 1 && pattern_bytes != 2 && pattern_bytes != 4)
        return fail(cudaErrorInvalidValue,
                    "an element must be 1, 2 or 4 bytes");
    TRY(check_end(&(End){"destination", to, extent, true}, NULL));
    *task = (Task){.kind = cudaGraphNodeTypeMemset,
                   .to = to,
                   .extent = extent,
                   .pattern = pattern,
                   .pattern_bytes = pattern_bytes};
    return cudaSuccess;
}

typedef struct {
    uint8_t *data, *marks; // data is NULL if the memory has gone
    Allocation *home;
} Row;

static uint64_t row_offset(const Task *task, Box box, uint64_t row) {
    return row % task->extent.height * box.pitch +
           row / task->extent.height * box.slice_pitch;
}

static uint8_t *pageable_bytes(uint64_t address, uint64_t size, bool writes) {
    if (is_device_address(address))
        return NULL;
    return writes ? host_destination(address, size)
                  : (uint8_t *)host_source(address, size);
}

static Row find_row(const Task *task, Box box, uint64_t row, bool writes) {
    uint64_t address = box.address + row_offset(task, box, row);
    Allocation *home = memory_at(address);
    if (!home)
        return (Row){.data =
                         pageable_bytes(address, task->extent.width, writes)};
    Region *region = &home->region;
    if (home->is_freed || !region_holds(region, address, task->extent.width))
        return (Row){0};
    uint64_t offset = address - region->base;
    checks_copy(&task->ticket, region, offset, task->extent.width, writes);
    if (region->marks && !writes && is_host_visible(region))
        notice_host_writes(region, offset, task->extent.width);
    return (Row){region->data + offset,
                 region->marks ? region->marks + offset : NULL, home};
}

static Row staged_row(const Task *task, uint64_t row) {
    uint8_t *data = (uint8_t *)task->owned + row_offset(task, task->from, row);
    return (Row){data,
                 task->has_staged_marks ? data + task->owned_bytes / 2 : NULL,
                 NULL};
}

static void complain_of_freed(const Task *task) {
    report(ERROR, host_spot(&task->ticket.issued_at),
           "use after free: this memory was freed before its turn came to be "
           "copied or set");
    devices[task->device].sticky_error = cudaErrorIllegalAddress;
}

static void copy_marks(const Task *task, uint64_t row, Row to, Row from) {
    uint64_t width = task->extent.width;
    uint8_t *pageable_marks = NULL;
    if (!from.home && !task->owned && (to.marks || !to.home))
        from.marks = pageable_marks = host_marks(
            task->from.address + row_offset(task, task->from, row), width);
    bool is_to_host = !is_device_address(task->to.address),
         is_from_host = !is_device_address(task->from.address);
    if (to.marks && from.marks)
        memmove(to.marks, from.marks, width);
    else if (to.marks)
        memset(to.marks, 0, width);
    if (to.marks && is_from_host)
        to.home->has_host_input = true;
    bool is_explained =
        from.home && from.marks && is_to_host && !is_from_host &&
        task->extent.height == 1 &&
        doubt_copy_back(&task->ticket, &from.home->region,
                        from.marks - from.home->region.marks, width);
    if (from.marks && !to.home && !is_explained)
        pass_marks_to_host(task->to.address + row_offset(task, task->to, row),
                           from.marks, width);
    free(pageable_marks);
}

void run_copy(const Task *task) {
    uint64_t width = task->extent.width,
             rows = task->extent.height * task->extent.depth;
    copy_in_progress = &task->ticket.issued_at;
    for (uint64_t row = 0; row < rows; row++) {
        Row to = find_row(task, task->to, row, true);
        Row from = task->owned ? staged_row(task, row)
                               : find_row(task, task->from, row, false);
        if (!to.data || !from.data) {
            complain_of_freed(task);
            break;
        }
        memmove(to.data, from.data, width);
        copy_marks(task, row, to, from);
    }
    copy_in_progress = NULL;
    devices[task->device].nanoseconds += width * rows / 32;
}

// The host may change its own memory as soon as the call returns.
void stage_source(Task *task) {
    uint64_t size = span_of(task->from, task->extent);
    copy_in_progress = call_trace();
    const void *source = host_source(task->from.address, size);
    uint8_t *marks = host_marks(task->from.address, size);
    task->has_staged_marks = marks;
    task->owned_bytes = marks ? 2 * size : size;
    task->owned = memcpy(resize(NULL, task->owned_bytes), source, size);
    if (marks)
        memcpy((uint8_t *)task->owned + size, marks, size);
    free(marks);
    copy_in_progress = NULL;
}

void run_fill(const Task *task) {
    uint64_t width = task->extent.width;
    for (uint64_t row = 0; row < task->extent.height * task->extent.depth;
         row++) {
        Row to = find_row(task, task->to, row, true);
        if (!to.data) {
            complain_of_freed(task);
            return;
        }
        memset(to.data, (int)task->pattern, width);
        for (uint64_t at = 0; task->pattern_bytes > 1 && at < width;
             at += task->pattern_bytes)
            memcpy(to.data + at, &task->pattern, task->pattern_bytes);
        if (to.marks)
            memset(to.marks, 0, width);
    }
}
