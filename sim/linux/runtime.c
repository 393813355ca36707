// The program's callbacks, and what was taken from the toolkit while building.
#include "host/runtime.h"
#include "base/base.h"

void call_host_function(cudaHostFn_t function, Pointer data) {
    function(data);
}

void call_stream_callback(cudaStreamCallback_t callback, cudaStream_t stream,
                          cudaError_t error, Pointer data) {
    callback(stream, error, data);
}

const ErrorText error_texts[] = {
#include "error_texts.inc"
    {0}};

const char *driver_error_name(int code) {
    static const struct {
        int code;
        const char *name;
    } errors[] = {
#include "driver_errors.inc"
    };
    for (size_t i = 0; i < COUNT(errors); i++)
        if (errors[i].code == code)
            return errors[i].name;
    return NULL;
}

const char *cublas_ptx(UNUSED const char *kernel) {
    static const char all[] = {
#include "cublas_kernels.inc"
    };
    return all;
}
