// Many programs include the driver's header but use only the runtime.
#pragma once
#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000

#pragma cudasim unsupported(                                                   \
    CUresult, CUdevice, CUdeviceptr, CUcontext, CUmodule, CUfunction,          \
    CUstream, CUevent, CUDA_SUCCESS, cuInit, cuDriverGetVersion, cuDeviceGet,  \
    cuDeviceGetCount, cuDeviceGetName, cuDeviceGetAttribute, cuCtxCreate,      \
    cuCtxSynchronize, cuMemAlloc, cuMemFree, cuMemGetInfo, cuModuleLoad,       \
    cuLaunchKernel, cuGetErrorName, cuGetErrorString, "the driver API")
