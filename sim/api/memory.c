// Allocating and freeing memory of every kind.
#include "api/ends.h"

#define PITCH_STEP 512
#define MAX_HOST_BYTES (64ull << 30)

static uint64_t free_bytes(void) {
    return properties()->totalGlobalMem -
           memory_in_use(current_device, DEVICE_MEMORY);
}

static cudaError_t make(Pointer *pointer, uint64_t size, MemoryKind kind,
                        unsigned flags) {
    if (!pointer)
        return fail(cudaErrorInvalidValue,
                    "its first argument is null, and must be the address of a "
                    "pointer, as in &p");
    *pointer = 0;
    if (size == 0)
        return cudaSuccess;
    memory_forget_old();
    uint64_t room = kind == DEVICE_MEMORY ? free_bytes() : MAX_HOST_BYTES;
    Allocation *made =
        size <= room ? memory_allocate(kind, current_device, size) : NULL;
    if (!made && size <= room)
        explain_shortage(call_trace(), size);
    if (!made)
        return fail(cudaErrorMemoryAllocation,
                    "it asks for %ju bytes, and %ju are free%s", size, room,
                    size >> 63 ? "; that is what a negative size becomes" : "");
    if (mode == MODE_CHECK && kind != DEVICE_MEMORY)
        mark_unwritten(&made->region);
    made->flags = flags;
    made->made_by = current_call;
    made->made_at = *call_trace();
    *pointer = (Pointer)made->region.base;
    return cudaSuccess;
}

static cudaError_t make_now(Pointer *pointer, uint64_t size, MemoryKind kind,
                            unsigned flags) {
    TRY(forbid_capture(NULL));
    return make(pointer, size, kind, flags);
}

cudaError_t cudaMalloc(Pointer *pointer, uint64_t size) {
    ENTER_DEVICE();
    return make_now(pointer, size, DEVICE_MEMORY, 0);
}

cudaError_t cudaMallocManaged(Pointer *pointer, uint64_t size, unsigned flags) {
    ENTER_DEVICE();
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return fail(cudaErrorInvalidValue,
                    "its flags must be cudaMemAttachGlobal or "
                    "cudaMemAttachHost, and are %#x",
                    flags);
    return make_now(pointer, size, MANAGED, flags);
}

cudaError_t cudaHostAlloc(Pointer *pointer, uint64_t size, unsigned flags) {
    ENTER_DEVICE();
    return make_now(pointer, size, PINNED, flags);
}

cudaError_t cudaMallocHost(Pointer *pointer, uint64_t size) {
    ENTER();
    return cudaHostAlloc(pointer, size, 0);
}

static uint64_t product(uint64_t a, uint64_t b) {
    uint64_t result;
    return __builtin_mul_overflow(a, b, &result) ? UINT64_MAX : result;
}

cudaError_t cudaMallocPitch(Pointer *pointer, uint64_t *pitch, uint64_t width,
                            uint64_t height) {
    ENTER_DEVICE();
    NEED(pitch);
    *pitch = larger(width, round_up(width, PITCH_STEP));
    return cudaMalloc(pointer, product(*pitch, height));
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitched,
                         struct cudaExtent extent) {
    ENTER_DEVICE();
    NEED(pitched);
    pitched->xsize = extent.width;
    pitched->ysize = extent.height;
    return cudaMallocPitch(&pitched->ptr, &pitched->pitch, extent.width,
                           product(extent.height, extent.depth));
}

cudaError_t cudaMallocAsync(Pointer *pointer, uint64_t size,
                            cudaStream_t handle) {
    ENTER_DEVICE();
    Stream *stream;
    TRY(find_stream(handle, &stream));
    return make(pointer, size, DEVICE_MEMORY, 0);
}

void free_allocation(Allocation *allocation, const Trace *at) {
    if (!allocation || allocation->is_freed)
        return;
    allocation->freed_at = *at;
    memory_free(allocation);
}

static const char *advice_on_stranger(uint64_t address) {
    HostObject object = host_object_at(address);
    if (variable_around(address))
        return "; it is a __device__ or __constant__ variable, which is never "
               "freed";
    if (object.kind == HEAP_BLOCK && object.base == address)
        return is_from_new(&object)
                   ? "; memory from new goes back with delete"
                   : "; memory from malloc goes back with free";
    if (pointed_to_from(address))
        return "; it is the address of a pointer that CUDA did allocate, so "
               "leave out the &";
    return object.kind ? words("; it is in %s", host_object_words(&object))
                       : "";
}

static cudaError_t check_freeable(ConstPointer pointer, bool wants_pinned) {
    const Allocation *home = memory_at((uint64_t)pointer);
    if (!home)
        return fail(cudaErrorInvalidValue,
                    "CUDA did not allocate that pointer%s",
                    advice_on_stranger((uint64_t)pointer));
    if (home->kind == REGISTERED)
        return fail_about(&home->region, cudaErrorInvalidValue,
                          "CUDA only registered that memory, and "
                          "cudaHostUnregister undoes that");
    if (home->is_freed)
        return fail_about(
            &home->region, cudaErrorInvalidValue,
            home->was_reset ? "cudaDeviceReset has already freed that memory; "
                              "reset the device only after the last free, "
                              "even one that a destructor makes"
                            : "that memory has already been freed");
    if (home->region.base != (uint64_t)pointer)
        return fail_about(&home->region, cudaErrorInvalidValue,
                          "the pointer is in the middle of an allocation; pass "
                          "the one that was returned");
    if (home->region.name || home->kind == DEVICE_HEAP)
        return fail(cudaErrorInvalidValue, "the host cannot free %s",
                    region_words(&home->region));
    if ((home->kind == PINNED) != wants_pinned)
        return fail_about(&home->region, cudaErrorInvalidValue,
                          wants_pinned
                              ? "that memory goes back with cudaFree"
                              : "pinned memory goes back with cudaFreeHost");
    return cudaSuccess;
}

static cudaError_t free_now(Pointer pointer, bool wants_pinned) {
    if (!pointer)
        return cudaSuccess;
    TRY(forbid_capture(NULL));
    TRY(check_freeable(pointer, wants_pinned));
    TRY(finish_all_devices()); // any of them may have work that uses it
    free_allocation(memory_at((uint64_t)pointer), call_trace());
    return cudaSuccess;
}

cudaError_t cudaFree(Pointer pointer) {
    ENTER_DEVICE();
    return free_now(pointer, false);
}

cudaError_t cudaFreeHost(Pointer pointer) {
    ENTER_DEVICE();
    return free_now(pointer, true);
}

// Memory that a graph allocates is kept, since the graph may run again.
cudaError_t cudaFreeAsync(Pointer pointer, cudaStream_t handle) {
    ENTER_DEVICE();
    Stream *stream;
    TRY(find_stream(handle, &stream));
    if (!pointer || stream->capture)
        return cudaSuccess;
    TRY(check_freeable(pointer, false));
    return submit(handle, (Task){.kind = cudaGraphNodeTypeMemFree,
                                 .to = row_at(pointer, 0)});
}

cudaError_t cudaHostRegister(Pointer host, uint64_t size, unsigned flags) {
    ENTER_DEVICE();
    if (!host || !size || is_device_address((uint64_t)host))
        return fail(cudaErrorInvalidValue,
                    "that is not a stretch of the host's memory");
    if (memory_overlaps((uint64_t)host, size))
        return fail(cudaErrorHostMemoryAlreadyRegistered,
                    "some of that memory is already pinned");
    Allocation *made = memory_register((uint64_t)host, size);
    made->flags = flags;
    made->made_by = current_call;
    made->made_at = *call_trace();
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(Pointer host) {
    ENTER_DEVICE();
    Allocation *home = memory_at((uint64_t)host);
    if (!home || home->kind != REGISTERED ||
        home->region.base != (uint64_t)host)
        return fail(cudaErrorHostMemoryNotRegistered,
                    "that pointer was not given to cudaHostRegister");
    TRY(finish_all_devices());
    memory_free(home);
    return cudaSuccess;
}

static const Allocation *live_at(ConstPointer pointer) {
    const Allocation *home = memory_at((uint64_t)pointer);
    return home && !home->is_freed ? home : NULL;
}

cudaError_t cudaHostGetFlags(unsigned *flags, Pointer host) {
    ENTER_DEVICE();
    NEED(flags);
    const Allocation *home = live_at(host);
    if (!home || home->kind < PINNED)
        return fail(cudaErrorInvalidValue, "that memory is not pinned");
    *flags = home->flags | cudaHostAllocMapped;
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(Pointer *pointer, Pointer host,
                                     unsigned flags) {
    ENTER_DEVICE();
    NEED(pointer);
    TRY(cudaHostGetFlags(&flags, host));
    *pointer = host;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *answer,
                                     ConstPointer pointer) {
    ENTER_DEVICE();
    NEED(answer);
    const Allocation *home = live_at(pointer);
    *answer = (struct cudaPointerAttributes){
        .type = !home                   ? cudaMemoryTypeUnregistered
                : home->kind < MANAGED  ? cudaMemoryTypeDevice
                : home->kind == MANAGED ? cudaMemoryTypeManaged
                                        : cudaMemoryTypeHost,
        .device = home ? home->device : cudaInvalidDeviceId,
        .devicePointer = home ? (Pointer)pointer : 0,
        .hostPointer = home && home->kind < MANAGED ? 0 : (Pointer)pointer};
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(uint64_t *unused, uint64_t *total) {
    ENTER_DEVICE();
    if (unused)
        *unused = free_bytes();
    if (total)
        *total = properties()->totalGlobalMem;
    return cudaSuccess;
}
