// cuBLAS's calls, and its kernels, which our own compiler compiles.
#include "builtin/builtin.h"
#include "compiler/compiler.h"
#include "host/runtime.h"

static LIST(Extern) offered;

// NVIDIA's header adds _v2 to some names, and ours does not.
void offer_call(const char *name, uint64_t (*call)(const uint64_t *arguments)) {
    const char *version = strstr(name, "_v2");
    Text plain = {0};
    if (version)
        text_add(&plain, "%.*s%s", (int)(version - name), name, version + 3);
    *PUSH(offered) = (Extern){version ? plain.chars : name, call};
}

const Extern *cublas_externs(void) {
    *PUSH(offered) = (Extern){0};
    return offered.items;
}

const char *cublas_ptx(UNUSED const char *kernel) {
    static const char *all;
    if (!all) {
        CompilerOptions options = {
            .optimise = true, .no_warnings = true, .device_only = true};
        *PUSH(options.files) = "/cudasim/include/cublas/kernels.cu";
        all = compile_program(&options).device.chars;
    }
    return all;
}
