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

// clang-format off
#pragma cudasim unsupported( \
    __vi*, __nv_*, __cluster*, __barrier_sync*, __prof_trigger, \
    __isGridConstant, __cvta_generic_to_grid_constant, \
    __cvta_grid_constant_to_generic)
// clang-format on
#endif
