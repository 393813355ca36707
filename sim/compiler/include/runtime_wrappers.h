// The part of cuda_runtime_api.h that takes or returns structs. Only numbers
// and pointers can pass between a program and the simulator.
#pragma once

cudaError_t __cudaMalloc3D(struct cudaPitchedPtr *pitched,
                           const struct cudaExtent *extent);

static inline cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitched,
                                       struct cudaExtent extent) {
    return __cudaMalloc3D(pitched, &extent);
}

cudaError_t __cudaMemPrefetchAsync(const void *pointer, size_t size,
                                   const struct cudaMemLocation *where,
                                   unsigned flags, cudaStream_t stream);

static inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size,
                                               struct cudaMemLocation where,
                                               unsigned flags,
                                               cudaStream_t stream) {
    return __cudaMemPrefetchAsync(pointer, size, &where, flags, stream);
}

cudaError_t __cudaMemAdvise(const void *pointer, size_t size,
                            enum cudaMemoryAdvise advice,
                            const struct cudaMemLocation *where);

static inline cudaError_t cudaMemAdvise(const void *pointer, size_t size,
                                        enum cudaMemoryAdvise advice,
                                        struct cudaMemLocation where) {
    return __cudaMemAdvise(pointer, size, advice, &where);
}

cudaError_t __cudaMemset3D(const struct cudaPitchedPtr *to, int value,
                           const struct cudaExtent *extent);

static inline cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value,
                                       struct cudaExtent extent) {
    return __cudaMemset3D(&to, value, &extent);
}

cudaError_t __cudaMemset3DAsync(const struct cudaPitchedPtr *to, int value,
                                const struct cudaExtent *extent,
                                cudaStream_t stream);

static inline cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value,
                                            struct cudaExtent extent,
                                            cudaStream_t stream) {
    return __cudaMemset3DAsync(&to, value, &extent, stream);
}

cudaError_t __cudaLaunchKernel(const void *kernel, const dim3 *grid,
                               const dim3 *block, void **arguments,
                               size_t shared, cudaStream_t stream);

static inline cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid,
                                           dim3 block, void **arguments,
                                           size_t shared, cudaStream_t stream) {
    return __cudaLaunchKernel(kernel, &grid, &block, arguments, shared, stream);
}

cudaError_t __cudaLaunchCooperativeKernel(const void *kernel, const dim3 *grid,
                                          const dim3 *block, void **arguments,
                                          size_t shared, cudaStream_t stream);

static inline cudaError_t cudaLaunchCooperativeKernel(const void *kernel,
                                                      dim3 grid, dim3 block,
                                                      void **arguments,
                                                      size_t shared,
                                                      cudaStream_t stream) {
    return __cudaLaunchCooperativeKernel(kernel, &grid, &block, arguments,
                                         shared, stream);
}

cudaError_t __cudaMalloc3DArray(cudaArray_t *array,
                                const struct cudaChannelFormatDesc *format,
                                const struct cudaExtent *extent,
                                unsigned flags);

static inline cudaError_t
cudaMalloc3DArray(cudaArray_t *array,
                  const struct cudaChannelFormatDesc *format,
                  struct cudaExtent extent, unsigned flags) {
    return __cudaMalloc3DArray(array, format, &extent, flags);
}

static inline struct cudaExtent make_cudaExtent(size_t width, size_t height,
                                                size_t depth) {
    struct cudaExtent extent = {width, height, depth};
    return extent;
}

static inline struct cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
    struct cudaPos position = {x, y, z};
    return position;
}

static inline struct cudaPitchedPtr
make_cudaPitchedPtr(void *pointer, size_t pitch, size_t width, size_t height) {
    struct cudaPitchedPtr pitched = {pointer, pitch, width, height};
    return pitched;
}

static inline struct cudaChannelFormatDesc
cudaCreateChannelDesc(int x, int y, int z, int w,
                      enum cudaChannelFormatKind kind) {
    struct cudaChannelFormatDesc format = {x, y, z, w, kind};
    return format;
}
