// The C functions of CUDA's runtime that cudasim has.
#pragma once
#include "driver_types.h"
#include "texture_types.h"

#define CUDART_VERSION 13000

#ifdef __cplusplus
#define __DEFAULT(value) = value
extern "C" {
#else
#define __DEFAULT(value)
#endif

// It marks a function that takes a struct, which runtime_wrappers.h defines.
#ifdef __CUDASIM_RUNTIME
#define __WRAPPED
#else
#define __WRAPPED static inline
#endif

struct cudaResourceViewDesc;

// Errors
cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);
const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);

// Devices
cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDevice(int *device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags);
cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted);
cudaError_t cudaGetDeviceFlags(unsigned *flags);
cudaError_t cudaSetDeviceFlags(unsigned flags);
cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *answer, int device);
cudaError_t cudaDeviceGetAttribute(int *answer, enum cudaDeviceAttr attribute,
                                   int device);
cudaError_t cudaDeviceGetPCIBusId(char *text, int length, int device);
cudaError_t cudaDriverGetVersion(int *version);
cudaError_t cudaRuntimeGetVersion(int *version);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference);
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference);
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig width);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaDeviceCanAccessPeer(int *answer, int device, int peer);
cudaError_t cudaDeviceGetP2PAttribute(int *answer,
                                      enum cudaDeviceP2PAttr attribute,
                                      int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

// Memory
cudaError_t cudaMalloc(__POINTER_TO(void) * pointer, size_t size);
cudaError_t cudaMallocManaged(__POINTER_TO(void) * pointer, size_t size,
                              unsigned flags __DEFAULT(cudaMemAttachGlobal));
cudaError_t cudaMallocHost(__POINTER_TO(void) * pointer, size_t size);
cudaError_t cudaHostAlloc(__POINTER_TO(void) * pointer, size_t size,
                          unsigned flags);
cudaError_t cudaMallocPitch(__POINTER_TO(void) * pointer, size_t *pitch,
                            size_t width, size_t height);
__WRAPPED cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitched,
                                   struct cudaExtent extent);
cudaError_t cudaMallocAsync(__POINTER_TO(void) * pointer, size_t size,
                            cudaStream_t stream);
cudaError_t cudaFree(__POINTER_TO(void) pointer);
cudaError_t cudaFreeHost(__POINTER_TO(void) pointer);
cudaError_t cudaFreeAsync(__POINTER_TO(void) pointer, cudaStream_t stream);
cudaError_t cudaHostRegister(__POINTER_TO(void) host, size_t size,
                             unsigned flags);
cudaError_t cudaHostUnregister(__POINTER_TO(void) host);
cudaError_t cudaHostGetFlags(unsigned *flags, __POINTER_TO(void) host);
cudaError_t cudaHostGetDevicePointer(__POINTER_TO(void) * pointer,
                                     __POINTER_TO(void) host, unsigned flags);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *answer,
                                     __POINTER_TO(const void) pointer);
cudaError_t cudaMemGetInfo(size_t *unused, size_t *total);
cudaError_t cudaGetSymbolAddress(__POINTER_TO(void) * address,
                                 __POINTER_TO(const void) symbol);
cudaError_t cudaGetSymbolSize(size_t *size, __POINTER_TO(const void) symbol);
__WRAPPED cudaError_t cudaMemPrefetchAsync(__POINTER_TO(const void) pointer,
                                           size_t size,
                                           struct cudaMemLocation where,
                                           unsigned flags,
                                           cudaStream_t stream __DEFAULT(0));
__WRAPPED cudaError_t cudaMemAdvise(__POINTER_TO(const void) pointer,
                                    size_t size, enum cudaMemoryAdvise advice,
                                    struct cudaMemLocation where);
cudaError_t
cudaStreamAttachMemAsync(cudaStream_t stream, __POINTER_TO(void) pointer,
                         size_t size __DEFAULT(0),
                         unsigned flags __DEFAULT(cudaMemAttachSingle));
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool,
                              const struct cudaMemPoolProps *wanted);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keep);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool,
                                    enum cudaMemPoolAttr attribute,
                                    __POINTER_TO(void) value);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool,
                                    enum cudaMemPoolAttr attribute,
                                    __POINTER_TO(void) value);
cudaError_t cudaMallocFromPoolAsync(__POINTER_TO(void) * pointer, size_t size,
                                    cudaMemPool_t pool, cudaStream_t stream);

// Copies and fills
cudaError_t cudaMemcpy(__POINTER_TO(void) to, __POINTER_TO(const void) from,
                       size_t count, enum cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(__POINTER_TO(void) to,
                            __POINTER_TO(const void) from, size_t count,
                            enum cudaMemcpyKind kind,
                            cudaStream_t stream __DEFAULT(0));
cudaError_t cudaMemcpy2D(__POINTER_TO(void) to, size_t to_pitch,
                         __POINTER_TO(const void) from, size_t from_pitch,
                         size_t width, size_t height, enum cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DAsync(__POINTER_TO(void) to, size_t to_pitch,
                              __POINTER_TO(const void) from, size_t from_pitch,
                              size_t width, size_t height,
                              enum cudaMemcpyKind kind,
                              cudaStream_t stream __DEFAULT(0));
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy);
cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy,
                              cudaStream_t stream __DEFAULT(0));
cudaError_t cudaMemcpyPeer(__POINTER_TO(void) to, int to_device,
                           __POINTER_TO(const void) from, int from_device,
                           size_t count);
cudaError_t cudaMemcpyPeerAsync(__POINTER_TO(void) to, int to_device,
                                __POINTER_TO(const void) from, int from_device,
                                size_t count, cudaStream_t stream __DEFAULT(0));
cudaError_t
cudaMemcpyToSymbol(__POINTER_TO(const void) symbol,
                   __POINTER_TO(const void) from, size_t count,
                   size_t offset __DEFAULT(0),
                   enum cudaMemcpyKind kind __DEFAULT(cudaMemcpyHostToDevice));
cudaError_t cudaMemcpyToSymbolAsync(__POINTER_TO(const void) symbol,
                                    __POINTER_TO(const void) from, size_t count,
                                    size_t offset, enum cudaMemcpyKind kind,
                                    cudaStream_t stream __DEFAULT(0));
cudaError_t cudaMemcpyFromSymbol(
    __POINTER_TO(void) to, __POINTER_TO(const void) symbol, size_t count,
    size_t offset __DEFAULT(0),
    enum cudaMemcpyKind kind __DEFAULT(cudaMemcpyDeviceToHost));
cudaError_t cudaMemcpyFromSymbolAsync(__POINTER_TO(void) to,
                                      __POINTER_TO(const void) symbol,
                                      size_t count, size_t offset,
                                      enum cudaMemcpyKind kind,
                                      cudaStream_t stream __DEFAULT(0));
cudaError_t cudaMemset(__POINTER_TO(void) to, int value, size_t count);
cudaError_t cudaMemsetAsync(__POINTER_TO(void) to, int value, size_t count,
                            cudaStream_t stream __DEFAULT(0));
cudaError_t cudaMemset2D(__POINTER_TO(void) to, size_t pitch, int value,
                         size_t width, size_t height);
cudaError_t cudaMemset2DAsync(__POINTER_TO(void) to, size_t pitch, int value,
                              size_t width, size_t height,
                              cudaStream_t stream __DEFAULT(0));
__WRAPPED cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value,
                                   struct cudaExtent extent);
__WRAPPED cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value,
                                        struct cudaExtent extent,
                                        cudaStream_t stream __DEFAULT(0));

// Streams
cudaError_t cudaStreamCreate(cudaStream_t *stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags,
                                         int priority);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                unsigned flags __DEFAULT(0));
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority);
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device);
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id);
cudaError_t cudaStreamAddCallback(cudaStream_t stream,
                                  cudaStreamCallback_t callback,
                                  __POINTER_TO(void) data, unsigned flags);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function,
                               __POINTER_TO(void) data);

// Events
cudaError_t cudaEventCreate(cudaEvent_t *event);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event,
                            cudaStream_t stream __DEFAULT(0));
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event,
                                     cudaStream_t stream __DEFAULT(0),
                                     unsigned flags __DEFAULT(0));
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t from, cudaEvent_t to);

// Kernels
__WRAPPED cudaError_t cudaLaunchKernel(__POINTER_TO(const void) kernel,
                                       dim3 grid, dim3 block,
                                       __POINTER_TO(void *) arguments,
                                       size_t shared, cudaStream_t stream);
__WRAPPED cudaError_t cudaLaunchCooperativeKernel(
    __POINTER_TO(const void) kernel, dim3 grid, dim3 block,
    __POINTER_TO(void *) arguments, size_t shared, cudaStream_t stream);
cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *answer,
                                  __POINTER_TO(const void) kernel);
cudaError_t cudaFuncSetAttribute(__POINTER_TO(const void) kernel,
                                 enum cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncSetCacheConfig(__POINTER_TO(const void) kernel,
                                   enum cudaFuncCache preference);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    int *blocks, __POINTER_TO(const void) kernel, int threads, size_t shared);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, __POINTER_TO(const void) kernel, int threads, size_t shared,
    unsigned flags);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes,
                                                      __POINTER_TO(const void)
                                                          kernel,
                                                      int blocks, int threads);

// Graphs
cudaError_t cudaStreamBeginCapture(cudaStream_t stream,
                                   enum cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  enum cudaStreamCaptureStatus *answer);
cudaError_t
cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode);
cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph);
cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *node,
                                     cudaGraphNode_t original,
                                     cudaGraph_t clone);
cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after,
                                   size_t after_count,
                                   const struct cudaKernelNodeParams *launch);
cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after,
                                   size_t after_count,
                                   const struct cudaMemcpy3DParms *copy);
cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *after,
                                     size_t after_count, __POINTER_TO(void) to,
                                     __POINTER_TO(const void) from,
                                     size_t count, enum cudaMemcpyKind kind);
cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after,
                                   size_t after_count,
                                   const struct cudaMemsetParams *fill);
cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *after,
                                 size_t after_count,
                                 const struct cudaHostNodeParams *call);
cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *after,
                                  size_t after_count);
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph,
                                     const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to,
                                     const cudaGraphEdgeData *edges,
                                     size_t count);
cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes,
                              size_t *count);
cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node,
                                 enum cudaGraphNodeType *type);
cudaError_t
cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                             const struct cudaKernelNodeParams *launch);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *runner, cudaGraph_t graph,
                                 unsigned long long flags __DEFAULT(0));
cudaError_t
cudaGraphInstantiateWithFlags(cudaGraphExec_t *runner, cudaGraph_t graph,
                              unsigned long long flags __DEFAULT(0));
cudaError_t cudaGraphUpload(cudaGraphExec_t runner, cudaStream_t stream);
cudaError_t cudaGraphLaunch(cudaGraphExec_t runner, cudaStream_t stream);
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t runner, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *answer);
cudaError_t
cudaGraphExecKernelNodeSetParams(cudaGraphExec_t runner, cudaGraphNode_t node,
                                 const struct cudaKernelNodeParams *launch);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runner);

// CUDA arrays and textures
cudaError_t cudaMallocArray(cudaArray_t *array,
                            const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height __DEFAULT(0),
                            unsigned flags __DEFAULT(0));
__WRAPPED cudaError_t cudaMalloc3DArray(
    cudaArray_t *array, const struct cudaChannelFormatDesc *format,
    struct cudaExtent extent, unsigned flags __DEFAULT(0));
cudaError_t cudaFreeArray(cudaArray_t array);
cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format,
                             struct cudaExtent *extent, unsigned *flags,
                             cudaArray_t array);
cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format,
                               cudaArray_const_t array);
cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y,
                              __POINTER_TO(const void) from, size_t count,
                              enum cudaMemcpyKind kind);
cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y,
                                   __POINTER_TO(const void) from, size_t count,
                                   enum cudaMemcpyKind kind,
                                   cudaStream_t stream __DEFAULT(0));
cudaError_t cudaMemcpyFromArray(__POINTER_TO(void) to, cudaArray_const_t from,
                                size_t x, size_t y, size_t count,
                                enum cudaMemcpyKind kind);
cudaError_t cudaMemcpyFromArrayAsync(__POINTER_TO(void) to,
                                     cudaArray_const_t from, size_t x, size_t y,
                                     size_t count, enum cudaMemcpyKind kind,
                                     cudaStream_t stream __DEFAULT(0));
cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y,
                                __POINTER_TO(const void) from, size_t pitch,
                                size_t width, size_t height,
                                enum cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y,
                                     __POINTER_TO(const void) from,
                                     size_t pitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind,
                                     cudaStream_t stream __DEFAULT(0));
cudaError_t cudaMemcpy2DFromArray(__POINTER_TO(void) to, size_t pitch,
                                  cudaArray_const_t from, size_t x, size_t y,
                                  size_t width, size_t height,
                                  enum cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DFromArrayAsync(__POINTER_TO(void) to, size_t pitch,
                                       cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height,
                                       enum cudaMemcpyKind kind,
                                       cudaStream_t stream __DEFAULT(0));
cudaError_t cudaMemcpy2DArrayToArray(
    cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
    size_t from_x, size_t from_y, size_t width, size_t height,
    enum cudaMemcpyKind kind __DEFAULT(cudaMemcpyDeviceToDevice));
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);
cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaTextureObject_t texture);
cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *sampling,
                                            cudaTextureObject_t texture);

#ifndef __CUDASIM_RUNTIME
#include "runtime_refusals.h"
#include "runtime_wrappers.h"
#endif

#ifdef __cplusplus
}
#endif
