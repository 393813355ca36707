#pragma once
#include <cudasim/narrow_reals.h>

__NARROW_REAL(__nv_bfloat16, __nv_bfloat162, bfloat16, ".bf16")

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

// Compute capability 8 has no instruction for these.
#define __ADD_BY_SWAPPING(H, Bits, from_bits, to_bits)                         \
    __INTRINSIC H atomicAdd(H *__at, H __a) {                                  \
        Bits __seen = 0, __guess;                                              \
        do {                                                                   \
            __guess = __seen;                                                  \
            __seen = atomicCAS((Bits *)__at, __guess,                          \
                               to_bits(from_bits(__guess) + __a));             \
        } while (__seen != __guess);                                           \
        return from_bits(__seen);                                              \
    }
__ADD_BY_SWAPPING(nv_bfloat16, __u16, __ushort_as_bfloat16,
                  __bfloat16_as_ushort)
__ADD_BY_SWAPPING(nv_bfloat162, unsigned, __word_as_bfloat162, __word_of)

// clang-format off
#pragma cudasim unsupported( \
    __bfloat162*, __float2bfloat16_*, __int2bfloat16_*, __uint2bfloat16_*, \
    __short2bfloat16_*, __ushort2bfloat16_*, __ll2bfloat16_*, \
    __ull2bfloat16_*, __nv_bfloat16_raw, __nv_bfloat162_raw, CUDART_INF_BF16, \
    CUDART_ONE_BF16, CUDART_ZERO_BF16, __low2bfloat162, __high2bfloat162, \
    __lows2bfloat162, __highs2bfloat162)
// clang-format on
