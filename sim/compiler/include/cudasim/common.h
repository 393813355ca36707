// What lets one header serve both C and CUDA C++.
#pragma once

#ifdef __cplusplus
#define __BEGIN_C extern "C" {
#define __END_C }
#define __BOTH_SIDES __host__ __device__
#else
#define __BEGIN_C
#define __END_C
#define __BOTH_SIDES
#endif

#define __NO_RETURN __attribute__((noreturn))
#define __FORMAT(kind, at, first) __attribute__((format(kind, at, first)))
#define __INLINE static inline __attribute__((always_inline))
#define __INTRINSIC __INLINE __device__

// Gives the device a body for a function of the host's C library.
#define __DEVICE_FORM                                                          \
    extern "C" inline __host__ __device__                                      \
        __attribute__((always_inline, host_extern))

#include <cudasim/bit_builtins.h>
