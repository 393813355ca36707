// The atomic functions, in each scope.
#pragma once
#include <cudasim/instructions.h>

#define __ATOMIC(name, text, T)                                                \
    __INTRINSIC T name(T *address, T value) {                                  \
        T old;                                                                 \
        asm volatile(text " %0, [%1], %2;"                                     \
                     : "=" __IN_##T(old)                                       \
                     : "l"(address), __IN_##T(value)                           \
                     : "memory");                                              \
        return old;                                                            \
    }
#define __COMPARE_AND_SWAP(name, text, T)                                      \
    __INTRINSIC T name(T *address, T expected, T value) {                      \
        T old;                                                                 \
        asm volatile(text " %0, [%1], %2, %3;"                                 \
                     : "=" __IN_##T(old)                                       \
                     : "l"(address), __IN_##T(expected), __IN_##T(value)       \
                     : "memory");                                              \
        return old;                                                            \
    }

// clang-format off
#define __ATOMICS_OF(T, suffix, atom, bits, ordered) \
    __ATOMIC(atomicMin##suffix, atom "min." ordered, T) \
    __ATOMIC(atomicMax##suffix, atom "max." ordered, T) \
    __ATOMIC(atomicAnd##suffix, atom "and.b" bits, T) \
    __ATOMIC(atomicOr##suffix, atom "or.b" bits, T) \
    __ATOMIC(atomicXor##suffix, atom "xor.b" bits, T)
#define __ALL_ATOMICS_OF(T, suffix, atom, bits, ordered) \
    __ATOMICS_OF(T, suffix, atom, bits, ordered) \
    __ATOMIC(atomicAdd##suffix, atom "add.u" bits, T) \
    __ATOMIC(atomicExch##suffix, atom "exch.b" bits, T) \
    __COMPARE_AND_SWAP(atomicCAS##suffix, atom "cas.b" bits, T)
#define __SUBTRACTION(T, suffix) \
    __INTRINSIC T atomicSub##suffix(T *address, T value) { \
        return atomicAdd##suffix(address, (T)-(unsigned)value); \
    }
#define __ATOMICS(suffix, atom) \
    __ALL_ATOMICS_OF(int, suffix, atom, "32", "s32") \
    __ALL_ATOMICS_OF(unsigned, suffix, atom, "32", "u32") \
    __ALL_ATOMICS_OF(__u64, suffix, atom, "64", "u64") \
    __ATOMICS_OF(__s64, suffix, atom, "64", "s64") \
    __SUBTRACTION(int, suffix) \
    __SUBTRACTION(unsigned, suffix) \
    __ATOMIC(atomicInc##suffix, atom "inc.u32", unsigned) \
    __ATOMIC(atomicDec##suffix, atom "dec.u32", unsigned) \
    __ATOMIC(atomicAdd##suffix, atom "add.f32", float) \
    __ATOMIC(atomicAdd##suffix, atom "add.f64", double) \
    __ATOMIC(atomicExch##suffix, atom "exch.b32", float)
// clang-format on

__ATOMICS(, "atom.")
__ATOMICS(_block, "atom.cta.")
__ATOMICS(_system, "atom.sys.")
__COMPARE_AND_SWAP(atomicCAS, "atom.cas.b16", __u16)
