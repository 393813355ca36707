// The runtime as our own header declares it, but with each of the program's
// pointers and sizes as a 64-bit number. See host/runtime.h.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Pointer, ConstPointer, PointerList;

typedef struct {
    unsigned x, y, z;
} dim3;

#define __CUDASIM_RUNTIME
#define __POINTER_TO(type) uint64_t
#define size_t uint64_t
#include "compiler/include/cuda_runtime_api.h"
#include "compiler/include/library_types.h"
#undef size_t

#include "builtin/offers.h"
