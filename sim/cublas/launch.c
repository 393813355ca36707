// Launching the kernels of kernels.cu.
//
// A report about one of them should name the call, and give its line in the
// program. So each call has its own copy of the code, which bears both.
#include "cublas/blas.h"

#define BLOCK_THREADS 128

typedef struct {
    const char *call, *kernel;
    Place place;
} CallSite;

// It stands for its kernel, as a stub does for one of the program's.
static ConstPointer stub_of(const CallSite *site) {
    return (ConstPointer)(uintptr_t)site;
}

static void load_code(CallSite *site, const char *kernel) {
    Text error = {0};
    Module *code = module_parse(cublas_ptx(kernel), &error);
    if (!code)
        cannot_simulate(spot_of(&site->place),
                        "cannot load the code for %s: %s", site->call,
                        error.chars);
    EACH (entry, code->functions) {
        Function *function = *entry;
        EACH (statement, function->statements)
            statement->place = &site->place;
        if (!same(function->name, kernel))
            continue;
        site->kernel = function->name;
        function->name = site->call;
        add_symbol(fatbin_of(code), stub_of(site), site->call)->function =
            function;
    }
}

// Finding a line starts addr2line, which only check has the time for.
static const CallSite *site_for(const char *kernel) {
    static LIST(CallSite *) sites;
    Spot spot = mode == MODE_CHECK ? host_spot(call_trace()) : (Spot){0};
    EACH (site, sites)
        if ((*site)->place.file == spot.file &&
            (*site)->place.line == spot.line &&
            same((*site)->call, current_call) && same((*site)->kernel, kernel))
            return *site;
    CallSite *site = *PUSH(sites) = allocate(sizeof(CallSite));
    *site = (CallSite){.call = current_call,
                       .place = {.file = spot.file, .line = spot.line}};
    load_code(site, kernel);
    return site;
}

Status start_kernel(const Blas *blas, const char *routine, Type type,
                    int64_t threads, Work work) {
    static const char *const endings[] = {[F16] = "f16",
                                          [BF16] = "bf16",
                                          [TF32] = "tf32",
                                          [F32] = "f32",
                                          [F64] = "f64"};
    const CallSite *site = site_for(words("%s_%s", routine, endings[type]));
    unsigned block = smaller(round_up(threads, 32), BLOCK_THREADS);
    dim3 grid = {round_up(threads, block) / block, 1, 1};
    Task task = {0};
    if (plan_kernel(&task, stub_of(site), grid, (dim3){block, 1, 1}, 0))
        return EXECUTION_FAILED;
    task.owned = memcpy(allocate(sizeof work), &work, sizeof work);
    return submit_kernel(blas->stream, task) ? EXECUTION_FAILED : SUCCESS;
}
