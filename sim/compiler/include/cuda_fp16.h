#pragma once
#include <cudasim/narrow_reals.h>

__NARROW_REAL(__half, __half2, half, ".f16")

typedef __half half;
typedef __half2 half2;

__ATOMIC(__add_to_half, "atom.add.noftz.f16", __u16)
__ATOMIC(__add_to_half2, "atom.add.noftz.f16x2", unsigned)

__INTRINSIC half atomicAdd(half *__at, half __a) {
    return __ushort_as_half(__add_to_half((__u16 *)__at, __a.__x));
}

__INTRINSIC half2 atomicAdd(half2 *__at, half2 __a) {
    return __word_as_half2(__add_to_half2((unsigned *)__at, __word_of(__a)));
}

// clang-format off
#pragma cudasim unsupported( \
    __half2*, __float2half_*, __int2half_*, __uint2half_*, __short2half_*, \
    __ushort2half_*, __ll2half_*, __ull2half_*, __half_raw, __low2half2, \
    __high2half2, __lows2half2, __highs2half2, cudaCreateChannelDescHalf, \
    CUDART_INF_FP16, CUDART_ONE_FP16, CUDART_ZERO_FP16, \
    CUDART_MAX_NORMAL_FP16)
// clang-format on
