// Calls that say where memory had best be kept. Here it is all in one place, so
// they only have their arguments checked.
#include "api/tasks.h"

#if CUDART_VERSION >= 13000
typedef struct cudaMemLocation Location;
#define PREFETCH_FLAGS UNUSED unsigned flags,
#else
typedef int Location;
#define PREFETCH_FLAGS
#endif

static cudaError_t check_managed(ConstPointer pointer, uint64_t size) {
    const Allocation *home = memory_at((uint64_t)pointer);
    if (!home || home->is_freed || home->kind != MANAGED ||
        !region_holds(&home->region, (uint64_t)pointer, size))
        return fail(
            cudaErrorInvalidValue,
            "those bytes are not all in one allocation of managed memory");
    return cudaSuccess;
}

cudaError_t cudaMemPrefetchAsync(ConstPointer pointer, uint64_t size,
                                 UNUSED Location where,
                                 PREFETCH_FLAGS UNUSED cudaStream_t stream) {
    ENTER_DEVICE();
    return check_managed(pointer, size);
}

cudaError_t cudaMemAdvise(ConstPointer pointer, uint64_t size,
                          UNUSED enum cudaMemoryAdvise advice,
                          UNUSED Location where) {
    ENTER_DEVICE();
    return check_managed(pointer, size);
}

cudaError_t cudaStreamAttachMemAsync(UNUSED cudaStream_t stream,
                                     Pointer pointer, uint64_t size,
                                     UNUSED unsigned flags) {
    ENTER_DEVICE();
    return check_managed(pointer, size);
}

// Every pool is the same pool, which holds nothing back.
#define THE_POOL ((cudaMemPool_t)(uintptr_t)pool_settings)
static uint64_t pool_settings[cudaMemPoolAttrUsedMemHigh + 1];

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
    ENTER_DEVICE();
    NEED(pool);
    *pool = THE_POOL;
    return check_device(device);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
    ENTER();
    return cudaDeviceGetDefaultMemPool(pool, device);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool,
                              UNUSED const struct cudaMemPoolProps *wanted) {
    ENTER();
    return cudaDeviceGetDefaultMemPool(pool, current_device);
}

static cudaError_t check_pool(cudaMemPool_t pool, unsigned attribute) {
    if (pool == THE_POOL && attribute < COUNT(pool_settings))
        return cudaSuccess;
    fail(cudaErrorInvalidValue, "there is no such pool or attribute");
    return cudaErrorInvalidValue;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
    ENTER_DEVICE();
    return check_pool(pool, 0);
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, UNUSED uint64_t keep) {
    ENTER_DEVICE();
    return check_pool(pool, 0);
}

static size_t setting_size(enum cudaMemPoolAttr attribute) {
    return attribute < cudaMemPoolAttrReleaseThreshold ? sizeof(int)
                                                       : sizeof(uint64_t);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool,
                                    enum cudaMemPoolAttr attribute,
                                    Pointer value) {
    ENTER_DEVICE();
    NEED(value);
    TRY(check_pool(pool, attribute));
    size_t size = setting_size(attribute);
    memcpy(&pool_settings[attribute], host_source((uint64_t)value, size), size);
    return cudaSuccess;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool,
                                    enum cudaMemPoolAttr attribute,
                                    Pointer value) {
    ENTER_DEVICE();
    NEED(value);
    TRY(check_pool(pool, attribute));
    if (attribute > cudaMemPoolAttrReleaseThreshold)
        refuse_call("the usage figures of cudaMemPoolGetAttribute");
    size_t size = setting_size(attribute);
    memcpy(host_destination((uint64_t)value, size), &pool_settings[attribute],
           size);
    return cudaSuccess;
}

cudaError_t cudaMallocFromPoolAsync(Pointer *pointer, uint64_t size,
                                    cudaMemPool_t pool, cudaStream_t stream) {
    ENTER_DEVICE();
    TRY(check_pool(pool, 0));
    return cudaMallocAsync(pointer, size, stream);
}
