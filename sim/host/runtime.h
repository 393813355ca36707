// What api/ and cublas/ need of the host. resources.h says who answers.
#pragma once
#include <stdint.h>

// Each side's own cuda_types.h declares CUDA's runtime, and these besides:
//
//   Pointer, ConstPointer, PointerList   the program's void *, const void * and
//       void **. They may be numbers, as may handles, so compare them with 0,
//       and follow them only by way of host_source and host_destination.
//   OFFER(function, parameters)   lets the program call a cuBLAS function.
//
// The program's size_t is uint64_t here.
#include "cuda_types.h"

void call_host_function(cudaHostFn_t function, Pointer data);
void call_stream_callback(cudaStreamCallback_t callback, cudaStream_t stream,
                          cudaError_t error, Pointer data);

typedef struct {
    int code;
    const char *name, *meaning;
} ErrorText;

extern const ErrorText error_texts[];    // the last has no name
const char *driver_error_name(int code); // NULL if there is none

// PTX that holds this kernel of cublas/kernels.cu. It lasts for ever.
const char *cublas_ptx(const char *kernel);
