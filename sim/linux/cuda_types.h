// The program shares our process, and NVIDIA's header. See host/runtime.h.
#pragma once

#pragma GCC visibility push(default)
#include <cuda_runtime_api.h>
#pragma GCC visibility pop
#include <library_types.h>

typedef void *Pointer;
typedef const void *ConstPointer;
typedef void **PointerList;

// The dynamic linker finds it.
#define OFFER(function, parameters)
