// The calls that our compiler writes into a program, to register its kernels
// and variables and to launch the kernels; and the calls back into the program.
#include "api/tasks.h"
#include "builtin/builtin.h"

static Fatbin *device_code;

static Module *parse(const void *ptx, Text *error) {
    return module_parse(ptx, error);
}

void builtin_start(const Module *host_code, const char *device_ptx) {
    ENTER();
    host_module = host_code;
    device_code = add_fatbin(parse, device_ptx);
}

// Each name is a string literal of the program's, and so lasts.
static uint64_t register_kernel(const uint64_t *a) {
    add_symbol(device_code, a[0], cpu_string(a[1]));
    return 0;
}

static uint64_t register_variable(const uint64_t *a) {
    add_variable(device_code, a[0], cpu_string(a[1]), a[2]);
    return 0;
}

// This is called for every use of the variable, and is no call of the runtime.
static uint64_t find_managed(const uint64_t *a) {
    static LIST(Symbol *) known;
    const char *name = cpu_string(a[0]);
    EACH (symbol, known)
        if (same((*symbol)->name, name))
            return (*symbol)->managed;
    ENTER();
    Symbol *symbol = *PUSH(known) = add_symbol(device_code, 0, name);
    return symbol->host = managed_address(symbol);
}

cudaError_t cudaLaunchKernel(ConstPointer function, dim3 grid, dim3 block,
                             PointerList arguments, uint64_t shared,
                             cudaStream_t stream) {
    ENTER_DEVICE();
    return launch_kernel(function, grid, block, arguments, shared, stream,
                         false);
}

static dim3 shape_at(uint64_t address) {
    return *(const dim3 *)cpu_use(address, sizeof(dim3));
}

static uint64_t launch(const uint64_t *a) {
    dim3 grid = shape_at(a[1]), block = shape_at(a[2]);
    return cudaLaunchKernel(a[0], grid, block, a[5], a[3], a[4]);
}

const Extern kernel_externs[] = {{"__register_kernel", register_kernel},
                                 {"__register_variable", register_variable},
                                 {"__managed_address", find_managed},
                                 {"__launch", launch},
                                 {0}};

void call_host_function(cudaHostFn_t function, Pointer data) {
    cpu_call(function, &data, 1);
}

void call_stream_callback(cudaStreamCallback_t callback, cudaStream_t stream,
                          cudaError_t error, Pointer data) {
    cpu_call(callback, (uint64_t[]){stream, error, data}, 3);
}
