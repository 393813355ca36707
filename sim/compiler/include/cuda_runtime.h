// All that a .cu file can use without including anything.
#pragma once
#include <cuda_runtime_api.h>
#include <vector_functions.h>

#ifdef __cplusplus
#include <algorithm>
#include <cstdlib>
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <device_launch_parameters.h>

#include <cudasim/atomic_intrinsics.h>
#include <cudasim/device_library.h>
#include <cudasim/device_math.h>
#include <cudasim/integer_intrinsics.h>
#include <cudasim/memory_intrinsics.h>
#include <cudasim/min_max.h>
#include <cudasim/real_intrinsics.h>
#include <cudasim/runtime_overloads.h>
#include <cudasim/sync_intrinsics.h>
#include <cudasim/texture_intrinsics.h>
#include <cudasim/warp_intrinsics.h>

#pragma cudasim unsupported(                                                   \
    __nv_aligned_device_malloc, __prof_trigger, __isGridConstant,              \
    __nv_atomic_load, __nv_atomic_store, __nv_atomic_fetch_add,                \
    __nv_atomic_thread_fence, __barrier_sync, __barrier_sync_count,            \
    __vimax3_s32, __vimin3_s32, __viaddmax_s32, __viaddmin_s32)
#endif
