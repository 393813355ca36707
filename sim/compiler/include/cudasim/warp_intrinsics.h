// Shuffles, votes, matches and reductions among the lanes of a warp.
#pragma once
#include <cudasim/instructions.h>

__INTRINSIC unsigned __activemask() {
    unsigned r;
    asm volatile("activemask.b32 %0;" : "=r"(r));
    return r;
}

// The instruction takes the width and the last lane of a segment in one word.
#define __SHUFFLE_32(name, mode, Lane, last, T)                                \
    __INTRINSIC T name(unsigned mask, T value, Lane lane, int width = 32) {    \
        T r;                                                                   \
        asm volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, %4;"              \
                     : "=" __IN_##T(r)                                         \
                     : __IN_##T(value), "r"(lane),                             \
                       "r"((32 - width) << 8 | last), "r"(mask));              \
        return r;                                                              \
    }
#define __SHUFFLE_64(name, Lane, T, R)                                         \
    __INTRINSIC T name(unsigned mask, T value, Lane lane, int width = 32) {    \
        unsigned low, high;                                                    \
        asm("mov.b64 {%0, %1}, %2;" : "=r"(low), "=r"(high) : R(value));       \
        high = name(mask, high, lane, width);                                  \
        low = name(mask, low, lane, width);                                    \
        asm("mov.b64 %0, {%1, %2};" : "=" R(value) : "r"(low), "r"(high));     \
        return value;                                                          \
    }
#define __SHUFFLES(name, mode, Lane, last)                                     \
    __SHUFFLE_32(name, mode, Lane, last, int)                                  \
    __SHUFFLE_32(name, mode, Lane, last, unsigned)                             \
    __SHUFFLE_32(name, mode, Lane, last, float)                                \
    __SHUFFLE_64(name, Lane, long, "l")                                        \
    __SHUFFLE_64(name, Lane, unsigned long, "l")                               \
    __SHUFFLE_64(name, Lane, long long, "l")                                   \
    __SHUFFLE_64(name, Lane, unsigned long long, "l")                          \
    __SHUFFLE_64(name, Lane, double, "d")
__SHUFFLES(__shfl_sync, "idx", int, 31)
__SHUFFLES(__shfl_up_sync, "up", unsigned, 0)
__SHUFFLES(__shfl_down_sync, "down", unsigned, 31)
__SHUFFLES(__shfl_xor_sync, "bfly", int, 31)

#define __VOTE(R, name, text)                                                  \
    __INTRINSIC R name(unsigned mask, int predicate) {                         \
        R r;                                                                   \
        asm volatile(                                                          \
            "{ .reg .pred p, q; setp.ne.s32 p, %1, 0; vote.sync." text " }"    \
            : "=r"(r)                                                          \
            : "r"(predicate), "r"(mask));                                      \
        return r;                                                              \
    }
__VOTE(unsigned, __ballot_sync, "ballot.b32 %0, p, %2;")
__VOTE(int, __all_sync, "all.pred q, p, %2; selp.u32 %0, 1, 0, q;")
__VOTE(int, __any_sync, "any.pred q, p, %2; selp.u32 %0, 1, 0, q;")
__VOTE(int, __uni_sync, "uni.pred q, p, %2; selp.u32 %0, 1, 0, q;")

#define __COLLECTIVE(R, name, text, T, constraint)                             \
    __INTRINSIC R name(unsigned mask, T value) {                               \
        R r;                                                                   \
        asm volatile(text " %0, %1, %2;"                                       \
                     : "=r"(r)                                                 \
                     : constraint(value), "r"(mask));                          \
        return r;                                                              \
    }
#define __MATCHES(T, bits, constraint)                                         \
    __COLLECTIVE(unsigned, __match_any_sync, "match.any.sync.b" bits, T,       \
                 constraint)                                                   \
    __INTRINSIC unsigned __match_all_sync(unsigned mask, T value, int *all) {  \
        unsigned r;                                                            \
        int agreed;                                                            \
        asm volatile("{ .reg .pred p; match.all.sync.b" bits                   \
                     " %0|p, %2, %3; selp.u32 %1, 1, 0, p; }"                  \
                     : "=r"(r), "=r"(agreed)                                   \
                     : constraint(value), "r"(mask));                          \
        *all = agreed;                                                         \
        return r;                                                              \
    }
__MATCHES(int, "32", "r")
__MATCHES(unsigned, "32", "r")
__MATCHES(float, "32", "f")
__MATCHES(long, "64", "l")
__MATCHES(unsigned long, "64", "l")
__MATCHES(long long, "64", "l")
__MATCHES(unsigned long long, "64", "l")
__MATCHES(double, "64", "d")

#define __REDUCTION(name, T, type)                                             \
    __COLLECTIVE(T, __reduce_##name##_sync, "redux.sync." #name type, T, "r")
__REDUCTION(add, int, ".s32")
__REDUCTION(min, int, ".s32")
__REDUCTION(max, int, ".s32")
__REDUCTION(add, unsigned, ".u32")
__REDUCTION(min, unsigned, ".u32")
__REDUCTION(max, unsigned, ".u32")
__COLLECTIVE(unsigned, __reduce_and_sync, "redux.sync.and.b32", unsigned, "r")
__COLLECTIVE(unsigned, __reduce_or_sync, "redux.sync.or.b32", unsigned, "r")
__COLLECTIVE(unsigned, __reduce_xor_sync, "redux.sync.xor.b32", unsigned, "r")
