// Copies from global to shared memory that land later.
#pragma once
#include <cuda_runtime.h>

#define __COPY_ASYNC(bytes)                                                    \
    asm volatile("cp.async.ca.shared.global [%0], [%1], " #bytes               \
                 ", %2;" ::"r"(__offset),                                      \
                 "l"(__from), "r"((unsigned)(bytes - __zeros))                 \
                 : "memory")

__INTRINSIC void __pipeline_memcpy_async(void *__to, const void *__from,
                                         size_t __size, size_t __zeros = 0) {
    unsigned __offset = (unsigned)__cvta_generic_to_shared(__to);
    if (__size == 4)
        __COPY_ASYNC(4);
    else if (__size == 8)
        __COPY_ASYNC(8);
    else if (__size == 16)
        __COPY_ASYNC(16);
    else
        __trap();
}

__ORDERING(__pipeline_commit, "cp.async.commit_group;")

// The instruction needs a constant.
#define __WAIT_FOR(groups)                                                     \
    if (__groups == groups)                                                    \
        asm volatile("cp.async.wait_group " #groups ";" ::: "memory");

// clang-format off
__INTRINSIC void __pipeline_wait_prior(size_t __groups) {
    __groups = __groups < 8 ? __groups : 8;
    __WAIT_FOR(0) __WAIT_FOR(1) __WAIT_FOR(2) __WAIT_FOR(3) __WAIT_FOR(4)
    __WAIT_FOR(5) __WAIT_FOR(6) __WAIT_FOR(7) __WAIT_FOR(8)
}
// clang-format on

#pragma cudasim unsupported(__pipeline_arrive_on)
