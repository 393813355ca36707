// GCC's functions of bits. As with nvcc, the device has only some of them.
#pragma once

// clang-format off
#define __BIT_BUILTINS(suffix, T) \
    __INLINE __BOTH_SIDES int __builtin_popcount##suffix(unsigned T __x) { \
        int __count = 0; \
        for (; __x; __x &= __x - 1) \
            __count++; \
        return __count; \
    } \
    __INLINE __BOTH_SIDES int __builtin_clz##suffix(unsigned T __x) { \
        int __count = 8 * sizeof __x; \
        for (; __x; __x >>= 1) \
            __count--; \
        return __count; \
    } \
    __INLINE __BOTH_SIDES int __builtin_ffs##suffix(unsigned T __x) { \
        return __x ? __builtin_popcount##suffix(__x ^ (__x - 1)) : 0; \
    } \
    __INLINE int __builtin_ctz##suffix(unsigned T __x) { \
        return __builtin_popcount##suffix(~__x & (__x - 1)); \
    } \
    __INLINE int __builtin_parity##suffix(unsigned T __x) { \
        return __builtin_popcount##suffix(__x) & 1; \
    }
#define __BYTE_SWAP(bits, T) \
    __INLINE T __builtin_bswap##bits(T __x) { \
        T __swapped = 0; \
        for (int __at = 0; __at < bits; __at += 8) \
            __swapped = (T)(__swapped << 8 | (__x >> __at & 0xFF)); \
        return __swapped; \
    }
// clang-format on
__BIT_BUILTINS(, int)
__BIT_BUILTINS(l, long)
__BIT_BUILTINS(ll, long long)
__BYTE_SWAP(16, unsigned short)
__BYTE_SWAP(32, unsigned)
__BYTE_SWAP(64, unsigned long)
