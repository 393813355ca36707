// Barriers, fences, and the ways to wait or stop.
#pragma once
#include <cudasim/instructions.h>

#define __ORDERING(name, text)                                                 \
    __INTRINSIC void name() {                                                  \
        asm volatile(text ::: "memory");                                       \
    }
__ORDERING(__syncthreads, "bar.sync 0;")
__ORDERING(__threadfence_block, "membar.cta;")
__ORDERING(__threadfence, "membar.gl;")
__ORDERING(__threadfence_system, "membar.sys;")
__ORDERING(__trap, "trap;")
__ORDERING(__brkpt, "brkpt;")

#define __BARRIER_WITH_VOTE(name, text)                                        \
    __INTRINSIC int name(int predicate) {                                      \
        int r;                                                                 \
        asm volatile("{ .reg .pred p, q; setp.ne.u32 p, %1, 0; " text " }"     \
                     : "=r"(r)                                                 \
                     : "r"(predicate)                                          \
                     : "memory");                                              \
        return r;                                                              \
    }
__BARRIER_WITH_VOTE(__syncthreads_count, "bar.red.popc.u32 %0, 0, p;")
__BARRIER_WITH_VOTE(__syncthreads_and,
                    "bar.red.and.pred q, 0, p; selp.u32 %0, 1, 0, q;")
__BARRIER_WITH_VOTE(__syncthreads_or,
                    "bar.red.or.pred q, 0, p; selp.u32 %0, 1, 0, q;")

__INTRINSIC void __syncwarp(unsigned mask = 0xFFFFFFFF) {
    asm volatile("bar.warp.sync %0;" ::"r"(mask) : "memory");
}

__INTRINSIC void __nanosleep(unsigned nanoseconds) {
    asm volatile("nanosleep.u32 %0;" ::"r"(nanoseconds));
}

__INTRINSIC long long clock64() {
    long long r;
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(r)::"memory");
    return r;
}
