// CUDA arrays in one and two dimensions.
#include "api/arrays.h"

struct cudaChannelFormatDesc
cudaCreateChannelDesc(int x, int y, int z, int w,
                      enum cudaChannelFormatKind kind) {
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

cudaError_t check_format(const struct cudaChannelFormatDesc *format) {
    if (format->f > cudaChannelFormatKindNone)
        refuse_call("planar, compressed or packed texture formats");
    int bits = format->x;
    bool has_type = format->f != cudaChannelFormatKindNone &&
                    (bits == 16 || bits == 32 ||
                     (bits == 8 && format->f != cudaChannelFormatKindFloat));
    bool has_shape = format->z == format->w &&
                     (format->y == bits ? !format->z || format->z == bits
                                        : !format->y && !format->z);
    if (has_type && has_shape)
        return cudaSuccess;
    return fail(
        cudaErrorInvalidChannelDescriptor,
        "an element must have 1, 2 or 4 equal channels, each of 8, 16 or "
        "32 bits, and this has %d, %d, %d and %d bits",
        format->x, format->y, format->z, format->w);
}

cudaError_t find_array(cudaArray_const_t handle, const CudaArray **array) {
    *array = handle_object(CUDA_ARRAY, handle);
    if (*array)
        return cudaSuccess;
    fail(cudaErrorInvalidResourceHandle,
         "that is not an array from cudaMallocArray, or it has been freed");
    return cudaErrorInvalidResourceHandle;
}

cudaError_t cudaMallocArray(cudaArray_t *handle,
                            const struct cudaChannelFormatDesc *format,
                            uint64_t width, uint64_t height, unsigned flags) {
    ENTER_DEVICE();
    NEED(handle);
    NEED(format);
    if (flags & ~(cudaArraySurfaceLoadStore | cudaArrayTextureGather))
        refuse_call("layered, cubemap or sparse arrays");
    TRY(check_format(format));
    const int *most = properties()->maxTexture2D;
    if (!width || width > (uint64_t)most[0] || height > (uint64_t)most[1])
        return fail(cudaErrorInvalidValue,
                    "the array is %ju by %ju elements, and may be from 1 to %d "
                    "wide, and up to %d high",
                    width, height, most[0], most[1]);
    CudaArray array = {0, *format, width, height, flags};
    Pointer memory;
    TRY(cudaMalloc(&memory, row_bytes(&array) * larger(height, 1)));
    array.base = (uint64_t)memory;
    *handle = handle_new(CUDA_ARRAY,
                         memcpy(allocate(sizeof array), &array, sizeof array));
    return cudaSuccess;
}

cudaError_t cudaMalloc3DArray(cudaArray_t *handle,
                              const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags) {
    ENTER();
    if (extent.depth)
        refuse_call("three-dimensional or layered arrays");
    return cudaMallocArray(handle, format, extent.width, extent.height, flags);
}

cudaError_t cudaFreeArray(cudaArray_t handle) {
    ENTER_DEVICE();
    if (!handle)
        return cudaSuccess;
    const CudaArray *array;
    TRY(find_array(handle, &array));
    TRY(cudaFree((Pointer)array->base));
    free((void *)array);
    handle_drop(handle);
    return cudaSuccess;
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format,
                             struct cudaExtent *extent, unsigned *flags,
                             cudaArray_t handle) {
    ENTER_DEVICE();
    const CudaArray *array;
    TRY(find_array(handle, &array));
    if (format)
        *format = array->format;
    if (extent)
        *extent = (struct cudaExtent){array->width, array->height, 0};
    if (flags)
        *flags = array->flags;
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format,
                               cudaArray_const_t handle) {
    ENTER();
    NEED(format);
    return cudaArrayGetInfo(format, NULL, NULL, (cudaArray_t)handle);
}

cudaError_t box_in_array(cudaArray_const_t handle, uint64_t x, uint64_t y,
                         struct cudaExtent extent, Box *box) {
    const CudaArray *array;
    TRY(find_array(handle, &array));
    uint64_t pitch = row_bytes(array), rows = larger(array->height, 1);
    *box = (Box){array->base + y * pitch + x, pitch, pitch * rows};
    if (x <= pitch && extent.width <= pitch - x && y <= rows &&
        extent.height <= rows - y && extent.depth <= 1)
        return cudaSuccess;
    return fail(
        cudaErrorInvalidValue,
        "%ju rows of %ju bytes, from byte %ju of row %ju, do not fit in "
        "an array with %ju rows of %ju bytes",
        extent.height, extent.width, x, y, rows, pitch);
}
