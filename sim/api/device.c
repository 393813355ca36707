// Choosing, waiting for, resetting and joining devices.
#include "api/tasks.h"
#include <stdio.h>

void reset_limits(Device *device) {
    *device = (Device){.limits = {[cudaLimitStackSize] = 1024,
                                  [cudaLimitPrintfFifoSize] = 1 << 20,
                                  [cudaLimitMallocHeapSize] = 8 << 20,
                                  [cudaLimitMaxL2FetchGranularity] = 64}};
}

cudaError_t check_device(int device) {
    if (device >= 0 && device < device_count)
        return cudaSuccess;
    fail(cudaErrorInvalidDevice,
         "there is no device %d; there %s %d, numbered from 0", device,
         device_count == 1 ? "is" : "are", device_count);
    return cudaErrorInvalidDevice;
}

#define GETTER(name, type, value)                                              \
    cudaError_t name(__typeof__(type) *answer) {                               \
        ENTER();                                                               \
        NEED(answer);                                                          \
        *answer = (value);                                                     \
        return cudaSuccess;                                                    \
    }

GETTER(cudaGetDeviceCount, int, device_count)
GETTER(cudaGetDevice, int, current_device)
GETTER(cudaGetDeviceFlags, unsigned,
       devices[current_device].flags | cudaDeviceMapHost)
GETTER(cudaDriverGetVersion, int, CUDART_VERSION)
GETTER(cudaRuntimeGetVersion, int, CUDART_VERSION)
GETTER(cudaDeviceGetCacheConfig, enum cudaFuncCache, cudaFuncCachePreferNone)

cudaError_t cudaSetDevice(int device) {
    ENTER();
    TRY(check_device(device));
    current_device = device;
    return cudaSuccess;
}

cudaError_t cudaInitDevice(int device, UNUSED unsigned device_flags,
                           UNUSED unsigned flags) {
    ENTER();
    return check_device(device);
}

cudaError_t cudaChooseDevice(int *device,
                             UNUSED const struct cudaDeviceProp *wanted) {
    return cudaGetDevice(device);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    ENTER();
    devices[current_device].flags = flags;
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    ENTER();
    TRY(forbid_capture(NULL));
    return finish_device();
}

static void blame_reset(Allocation *allocation, UNUSED void *context) {
    if (allocation->device == current_device && !allocation->region.name) {
        allocation->freed_at = *call_trace();
        allocation->was_reset = true;
    }
}

cudaError_t cudaDeviceReset(void) {
    ENTER();
    finish_device();
    cudaGetLastError();
    memory_visit_live(blame_reset, NULL);
    memory_free_device(current_device);
    reset_modules(current_device);
    reset_limits(&devices[current_device]);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(uint64_t *value, enum cudaLimit limit) {
    ENTER_DEVICE();
    NEED(value);
    if (limit >= COUNT(devices->limits))
        return fail(cudaErrorUnsupportedLimit, "there is no limit %d",
                    (int)limit);
    *value = devices[current_device].limits[limit];
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, uint64_t value) {
    ENTER();
    TRY(cudaDeviceGetLimit(&(uint64_t){0}, limit));
    devices[current_device].limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    if (least)
        *least = 0;
    if (greatest)
        *greatest = -5;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int length, int device) {
    ENTER();
    NEED(text);
    TRY(check_device(device));
    snprintf(text, length > 0 ? length : 0, "0000:%02x:00.0", device);
    return cudaSuccess;
}

cudaError_t cudaDeviceCanAccessPeer(int *answer, int device, int peer) {
    ENTER();
    NEED(answer);
    TRY(check_device(device));
    TRY(check_device(peer));
    *answer = device != peer;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetP2PAttribute(int *answer,
                                      enum cudaDeviceP2PAttr attribute,
                                      int device, int peer) {
    ENTER();
    TRY(cudaDeviceCanAccessPeer(answer, device, peer));
    *answer &= attribute != cudaDevP2PAttrPerformanceRank;
    return cudaSuccess;
}

// Programs commonly ask twice and ignore the answer, so that is not reported.
cudaError_t cudaDeviceEnablePeerAccess(int peer, UNUSED unsigned flags) {
    ENTER_DEVICE();
    TRY(check_device(peer));
    if (peer == current_device)
        return fail(cudaErrorInvalidDevice, "a device cannot be its own peer");
    if (devices[current_device].peers >> peer & 1)
        return quietly_fail(cudaErrorPeerAccessAlreadyEnabled);
    devices[current_device].peers |= 1u << peer;
    return cudaSuccess;
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    ENTER_DEVICE();
    TRY(check_device(peer));
    if (!(devices[current_device].peers >> peer & 1))
        return fail(cudaErrorPeerAccessNotEnabled,
                    "access to device %d was never enabled", peer);
    TRY(finish_device());
    devices[current_device].peers &= ~(1u << peer);
    return cudaSuccess;
}

// These only tune a GPU's caches or its profiler.
cudaError_t cudaDeviceSetCacheConfig(UNUSED enum cudaFuncCache preference) {
    return cudaSuccess;
}

cudaError_t
cudaDeviceSetSharedMemConfig(UNUSED enum cudaSharedMemConfig width) {
    return cudaSuccess;
}

EXPORT cudaError_t cudaProfilerStart(void) {
    return cudaSuccess;
}

EXPORT cudaError_t cudaProfilerStop(void) {
    return cudaSuccess;
}
