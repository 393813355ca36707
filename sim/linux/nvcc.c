// The calls that nvcc writes into a program, to register its code and to launch
// its kernels.
#include "api/tasks.h"

static Module *parse(const void *bytes, Text *error) {
    char *ptx = fatbin_ptx(bytes, fatbin_size(bytes), error);
    Module *module = ptx ? module_parse(ptx, error) : NULL;
    free(ptx);
    return module;
}

EXPORT void **__cudaRegisterFatBinary(const void *wrapper) {
    ENTER();
    const void *bytes;
    memcpy((void *)&bytes, (const char *)wrapper + 8, sizeof bytes);
    return (void **)add_fatbin(parse, bytes);
}

EXPORT void __cudaRegisterFatBinaryEnd(UNUSED void **handle) {
}

EXPORT void __cudaUnregisterFatBinary(UNUSED void **handle) {
}

// nvcc passes further arguments to these three, which we have no use for.
EXPORT void __cudaRegisterFunction(void **handle, const void *host,
                                   UNUSED char *device, const char *name) {
    ENTER();
    add_symbol((Fatbin *)handle, host, name);
}

EXPORT void __cudaRegisterVar(void **handle, const void *host,
                              UNUSED char *device, const char *name,
                              UNUSED int is_extern, size_t size) {
    ENTER();
    add_variable((Fatbin *)handle, host, name, size);
}

// The host reaches each of these through a pointer, which is its twin.
static LIST(Symbol *) managed;

EXPORT void __cudaRegisterManagedVar(void **handle, void **host,
                                     UNUSED char *device, const char *name) {
    ENTER();
    *PUSH(managed) = add_symbol((Fatbin *)handle, (const void *)host, name);
}

// Host code calls this before it first uses a managed variable.
EXPORT char __cudaInitModule(void **handle) {
    ENTER();
    EACH (symbol, managed)
        if ((*symbol)->fatbin == (Fatbin *)handle)
            *(const void **)(*symbol)->host = managed_address(*symbol);
    return 1;
}

// The <<<...>>> of a launch is pushed by the line that holds it, and popped by
// a stub. So the push is where to learn which line that is.
typedef struct {
    dim3 grid, block;
    size_t shared;
    cudaStream_t stream;
    Trace trace;
} Configuration;

static _Thread_local Configuration pushed[8], popped;
static _Thread_local unsigned pushed_count;

EXPORT unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block,
                                            size_t shared,
                                            cudaStream_t stream) {
    Configuration *top = &pushed[pushed_count++ % COUNT(pushed)];
    *top = (Configuration){
        .grid = grid, .block = block, .shared = shared, .stream = stream};
    trace_here(&top->trace);
    return 0;
}

EXPORT cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block,
                                              size_t *shared,
                                              cudaStream_t *stream) {
    if (!pushed_count)
        return quietly_fail(cudaErrorMissingConfiguration);
    popped = pushed[--pushed_count % COUNT(pushed)];
    *grid = popped.grid;
    *block = popped.block;
    *shared = popped.shared;
    *stream = popped.stream;
    return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void *function, dim3 grid, dim3 block,
                             void **arguments, size_t shared,
                             cudaStream_t stream) {
    ENTER_DEVICE();
    use_trace(&popped.trace);
    popped.trace.count = 0;
    return launch_kernel(function, grid, block, arguments, shared, stream,
                         false);
}

// A kernel's handle is its host address.
EXPORT cudaError_t __cudaGetKernel(const void **kernel, const void *function) {
    *kernel = function;
    return cudaSuccess;
}

EXPORT cudaError_t __cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block,
                                      void **arguments, size_t shared,
                                      cudaStream_t stream) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config,
                                const void *function, void **arguments) {
    ENTER_DEVICE();
    NEED(config);
    bool is_cooperative = false;
    for (unsigned i = 0; i < config->numAttrs; i++) {
        if (config->attrs[i].id == cudaLaunchAttributeClusterDimension)
            refuse_call("thread block clusters");
        is_cooperative |=
            config->attrs[i].id == cudaLaunchAttributeCooperative &&
            config->attrs[i].val.cooperative;
    }
    return launch_kernel(function, config->gridDim, config->blockDim, arguments,
                         config->dynamicSmemBytes, config->stream,
                         is_cooperative);
}
