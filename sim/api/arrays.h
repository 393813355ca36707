// CUDA arrays, and the formats of their elements.
#pragma once
#include "api/tasks.h"

// Here an array is ordinary device memory, with no gaps between its rows.
typedef struct {
    uint64_t base;
    struct cudaChannelFormatDesc format;
    uint64_t width, height; // in elements; the height is 0 in one dimension
    unsigned flags;
} CudaArray;

cudaError_t find_array(cudaArray_const_t handle, const CudaArray **array);
cudaError_t check_format(const struct cudaChannelFormatDesc *format);

// Where rows of this many bytes lie in an array, from byte x of row y.
cudaError_t box_in_array(cudaArray_const_t handle, uint64_t x, uint64_t y,
                         struct cudaExtent extent, Box *box);

static inline uint64_t
element_bytes(const struct cudaChannelFormatDesc *format) {
    return (uint64_t)(format->x + format->y + format->z + format->w) / 8;
}

static inline uint64_t row_bytes(const CudaArray *array) {
    return array->width * element_bytes(&array->format);
}
