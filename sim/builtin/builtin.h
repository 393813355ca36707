// The side of host/ for a program that our own compiler compiled. cpu/ runs its
// host code, and knows every object and every access, so nothing is guessed.
// It is portable C with one thread, and so builds as WebAssembly too.
#pragma once
#include "cpu/cpu.h"

// Call this before cpu_start, and after setting the variables of protocol.h.
// Both arguments must last.
void builtin_start(const Module *host_code, const char *device_ptx);

// For cpu_load_program: what nvcc's start-up code and launches would call, the
// runtime, and cuBLAS.
extern const Extern kernel_externs[], runtime_externs[];
const Extern *cublas_externs(void);

// Among the files of this folder.
extern const Module *host_module;
extern uint64_t api_calls; // so far
