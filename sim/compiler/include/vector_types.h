// CUDA's short vectors, and dim3.
#pragma once
#include <cudasim/common.h>

// clang-format off
#define __NARROW_ELEMENTS(X) \
    X(char, signed char) X(uchar, unsigned char) X(short, short) \
    X(ushort, unsigned short) X(int, int) X(uint, unsigned) X(float, float)
#define __WIDE_ELEMENTS(X) \
    X(long, long) X(ulong, unsigned long) X(longlong, long long) \
    X(ulonglong, unsigned long long) X(double, double)

#define __VECTOR(name, alignment, ...) \
    typedef struct __attribute__((aligned(alignment))) name { __VA_ARGS__; } name;
#define __VECTORS(name, T) \
    __VECTOR(name##1, sizeof(T), T x) \
    __VECTOR(name##2, 2 * sizeof(T), T x, y) \
    __VECTOR(name##3, sizeof(T), T x, y, z) \
    __VECTOR(name##4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, T x, y, z, w)
#define __ALIGNED_VECTORS(name, T) \
    __VECTOR(name##4_16a, 16, T x, y, z, w) \
    __VECTOR(name##4_32a, 32, T x, y, z, w)
// clang-format on

__NARROW_ELEMENTS(__VECTORS)
__WIDE_ELEMENTS(__VECTORS)
__WIDE_ELEMENTS(__ALIGNED_VECTORS)

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __host__ __device__ constexpr dim3(unsigned __x = 1, unsigned __y = 1,
                                       unsigned __z = 1)
        : x(__x), y(__y), z(__z) {
    }
    __host__ __device__ constexpr dim3(uint3 __v)
        : x(__v.x), y(__v.y), z(__v.z) {
    }
    __host__ __device__ constexpr operator uint3() const {
        return uint3{x, y, z};
    }
#endif
} dim3;
