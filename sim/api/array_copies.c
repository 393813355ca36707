// Copies into and out of CUDA arrays. Their offsets and widths are in bytes.
#include "api/arrays.h"

typedef struct {
    cudaArray_const_t array;
    uint64_t x, y;
} ArrayPosition;

static cudaError_t copy_rows(ArrayPosition start, Box other, uint64_t width,
                             uint64_t height, bool is_to_array,
                             enum cudaMemcpyKind kind, cudaStream_t stream,
                             bool is_async) {
    struct cudaExtent extent = {width, height, 1};
    Box box;
    TRY(box_in_array(start.array, start.x, start.y, extent, &box));
    return copy_box(is_to_array ? box : other, is_to_array ? other : box,
                    extent, kind, stream, is_async);
}

// These older calls run on from the end of one row to the start of the next.
static cudaError_t copy_run(ArrayPosition start, ConstPointer other,
                            uint64_t count, bool is_to_array,
                            enum cudaMemcpyKind kind, cudaStream_t stream,
                            bool is_async) {
    Box box, outside = row_at(other, count);
    TRY(box_in_array(start.array, start.x, start.y, one_row(0), &box));
    box.pitch = count;
    return copy_box(is_to_array ? box : outside, is_to_array ? outside : box,
                    one_row(count), kind, stream, is_async);
}

WITH_ASYNC(cudaMemcpy2DToArray,
           (cudaArray_t to, uint64_t x, uint64_t y, ConstPointer from,
            uint64_t pitch, uint64_t width, uint64_t height,
            enum cudaMemcpyKind kind),
           copy_rows, (ArrayPosition){to, x, y}, row_at(from, pitch), width,
           height, true, kind)
WITH_ASYNC(cudaMemcpy2DFromArray,
           (Pointer to, uint64_t pitch, cudaArray_const_t from, uint64_t x,
            uint64_t y, uint64_t width, uint64_t height,
            enum cudaMemcpyKind kind),
           copy_rows, (ArrayPosition){from, x, y}, row_at(to, pitch), width,
           height, false, kind)
WITH_ASYNC(cudaMemcpyToArray,
           (cudaArray_t to, uint64_t x, uint64_t y, ConstPointer from,
            uint64_t count, enum cudaMemcpyKind kind),
           copy_run, (ArrayPosition){to, x, y}, from, count, true, kind)
WITH_ASYNC(cudaMemcpyFromArray,
           (Pointer to, cudaArray_const_t from, uint64_t x, uint64_t y,
            uint64_t count, enum cudaMemcpyKind kind),
           copy_run, (ArrayPosition){from, x, y}, to, count, false, kind)

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, uint64_t to_x,
                                     uint64_t to_y, cudaArray_const_t from,
                                     uint64_t from_x, uint64_t from_y,
                                     uint64_t width, uint64_t height,
                                     enum cudaMemcpyKind kind) {
    ENTER_DEVICE();
    Box source;
    TRY(box_in_array(from, from_x, from_y,
                     (struct cudaExtent){width, height, 1}, &source));
    return copy_rows((ArrayPosition){to, to_x, to_y}, source, width, height,
                     true, kind, 0, false);
}
