// Explains an access that is nowhere near any memory that a kernel can use.
#include "checks/faults.h"

#define NULL_REACH (1u << 26)

// The kernel's argument that points most closely below an address, or -1.
static int argument_near(const Launch *launch, uint64_t address) {
    const Function *kernel = launch->kernel->routine->function;
    uint64_t least = NULL_REACH;
    int nearest = -1;
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const Variable *parameter = kernel->parameters.items[i];
        uint64_t distance = address - argument_value(launch, parameter);
        if (parameter->size == 8 && distance < least)
            least = distance, nearest = (int)i;
    }
    return nearest;
}

static bool has_null_argument(const Launch *launch) {
    return argument_near(launch, 0) >= 0;
}

static const char *explain_null(const Stray *stray, uint64_t address) {
    const Launch *launch = stray->warp->launch;
    const Place *refused = launch->program->refused_malloc;
    report(ERROR, stray->spot, "null pointer: %s at address %#jx", stray->who,
           address);
    if (refused) {
        note(spot_of(refused),
             "malloc or new returned null here, because the device heap of %ju "
             "bytes had no room",
             launch->heap_limit);
        return "test the result for null, and free what is finished with, or "
               "make the heap larger before the first launch: its size is "
               "cudaDeviceSetLimit's cudaLimitMallocHeapSize";
    }
    if (is_python())
        return "was the kernel given an array in this place, and not a number?";
    return has_null_argument(launch)
               ? "was the pointer ever given a value by cudaMalloc? A function "
                 "that allocates for its caller needs the pointer's address, "
                 "not a copy of it"
               : "was the pointer ever given a value in the GPU's copy of the "
                 "variable or struct that holds it?";
}

// Whether a load is of a function's address, for the call that comes next.
static bool loads_callee(const Frame *frame, const Op *load) {
    const Op *op = load,
             *last = frame->routine->ops + frame->routine->op_count - 1;
    Slot slot = load->out[0];
    for (; op < last && !op->flow; op++)
        if (op->role == MOVES && op->in_count == 1 && op->in[0] == slot)
            slot = op->out[0];
    return load->role == LOADS && starts_with(op->statement->name, "call") &&
           !op->callee && op->in[0] == slot;
}

// In a virtual call, the address of the table has itself just been loaded.
static bool loads_virtual_function(const Frame *frame, const Op *load) {
    if (!loads_callee(frame, load))
        return false;
    Slot slot = load->in[0];
    for (const Op *op = load; op-- > frame->routine->ops;) {
        if (op->out_count != 1 || op->out[0] != slot)
            continue;
        if (op->role != MOVES && op->role != COMPUTES)
            return !starts_with(op->statement->name, "ld.param");
        slot = op->in[0];
    }
    return false;
}

// The device variable whose name, in host code, leads to this address.
static const Variable *variable_on_host(const Launch *launch,
                                        uint64_t address) {
    const char *name = runtime_calls.variable_name(address);
    EACH (variable, launch->program->module->variables)
        if (name && same((*variable)->name, name))
            return *variable;
    return NULL;
}

static const char *advice_on_argument(const Launch *launch, int argument) {
    const Function *kernel = launch->kernel->routine->function;
    if (is_reference(kernel, argument))
        return words(
            "parameter %d of %s is a reference, so the kernel gets the "
            "address of the host's variable; pass it by value, or pass "
            "a pointer to a copy in the GPU's memory",
            argument + 1, kernel_words(launch));
    const Allocation *meant = pointed_to_from(
        argument_value(launch, kernel->parameters.items[argument]));
    if (meant)
        return words("argument %d is the host's address of a pointer to %s; "
                     "pass the pointer itself, with no &. A struct or array "
                     "that holds such pointers must be passed by value, or "
                     "copied to the GPU too",
                     argument + 1, region_words(&meant->region));
    return "copy the data into memory from cudaMalloc, and pass that pointer";
}

static const char *advice_on_host_pointer(const Stray *stray,
                                          uint64_t address) {
    const Launch *launch = stray->warp->launch;
    const Function *kernel = launch->kernel->routine->function;
    int argument = argument_near(launch, address);
    if (loads_virtual_function(stray->warp->frame, stray->op))
        return "this is a virtual call on an object that was constructed on "
               "the host, and still points to the host's table of virtual "
               "functions; construct it in a kernel, with new";
    if (is_python())
        return "pass a gpuarray, memory from mem_alloc, or the array wrapped "
               "in In, Out or InOut";
    const Variable *variable = variable_on_host(launch, address);
    if (variable)
        return words("in host code, the name of the %s variable '%s' does not "
                     "give its address on the GPU; get that from "
                     "cudaGetSymbolAddress, or use the name in the kernel",
                     variable->space == CONSTANT ? "__constant__"
                                                 : "__device__",
                     plain_name(variable->name));
    // A lambda is a struct, which PTX declares as an array of bytes.
    bool is_pointer = argument >= 0 &&
                      type_size(kernel->parameters.items[argument]->type) == 8;
    if (!is_pointer && takes_lambda(kernel))
        return "the lambda has captured an address on the CPU. Using a member "
               "of a class captures 'this', so copy the member to a local "
               "variable first; any other pointer must lead to the GPU's "
               "memory";
    return is_pointer ? advice_on_argument(launch, argument)
                      : "copying a struct or an array does not copy what its "
                        "pointers point to; copy that data into memory from "
                        "cudaMalloc too, and store that pointer";
}

// A function that has returned had its locals at the start of a bay, and was
// seldom many calls deeper. Anywhere else is reached only by a wild index.
static bool may_have_returned(const Frame *frame, uint64_t address) {
    unsigned bay = bay_of(address);
    return bay / 2 <= frame->depth + 16 &&
           (uint32_t)address - bay_start(bay) < BAY_MARGIN;
}

static const char *explain_lost_local(const Stray *stray, uint64_t address) {
    if (may_have_returned(stray->warp->frame, address)) {
        report(ERROR, stray->spot,
               "dangling pointer: %s in the locals of a function that has "
               "returned",
               stray->who);
        return "a local variable ends with its function; let the caller supply "
               "the array";
    }
    report(ERROR, stray->spot, "out of bounds: %s far outside a local array",
           stray->who);
    return "look at the index. If it is a local variable too, a smaller "
           "overrun "
           "may have overwritten it";
}

const char *explain_nowhere(const Stray *stray, uint64_t address) {
    if (address < NULL_REACH)
        return explain_null(stray, address);
    if (window_of(address) == LOCAL_WINDOW)
        return explain_lost_local(stray, address);
    if (address < DEVICE_END || address >> 48) {
        report(ERROR, stray->spot,
               "wild pointer: %s at %#jx, which is in no allocation",
               stray->who, address);
        return "look for a pointer that was never set, or an index that has "
               "overflowed";
    }
    report(ERROR, stray->spot,
           "host pointer in a kernel: %s in the CPU's memory, which the GPU "
           "cannot reach",
           stray->who);
    return advice_on_host_pointer(stray, address);
}
