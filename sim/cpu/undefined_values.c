// Follows values that were never given, bit by bit, through the registers.
// Copying one is harmless, as with a struct's padding, so it is reported only
// when it steers the program or leaves it.
#include "cpu/code.h"

static Undefined *state_of(const Activation *call, uint32_t index) {
    return &cpu.undefined[call->first_register + index];
}

void set_undefined(Activation *call, uint32_t index, Undefined undefined) {
    if (index == SINK_REGISTER)
        return;
    Undefined *state = state_of(call, index);
    call->undefined_count += (undefined.bits != 0) - (state->bits != 0);
    *state = undefined;
}

Undefined undefined_in(const Activation *call, uint32_t index, unsigned size) {
    if (!call->undefined_count)
        return (Undefined){0};
    Undefined undefined = *state_of(call, index);
    undefined.bits &= low_bytes(size);
    return undefined;
}

static void explain_source(const Site *from) {
    Trace trace = site_trace(from);
    Spot spot = host_spot(&trace);
    if (from->home) {
        advise("it comes from %s, where nothing had been written",
               region_words(&from->home->region));
        note_origin(&from->home->region);
    } else if (same(from->name, "$copy")) {
        note(spot, "it was copied here, from memory that had no value in that "
                   "place either");
        advise("allocating does not clear memory; does a kernel or a copy "
               "write every element that is used?");
    } else if (from->kind == HEAP_OBJECT) {
        note(spot,
             "it comes from memory that %s gave out here, and that "
             "nothing had written",
             from->name);
        advise("new memory holds whatever was there before; give each element "
               "a value before reading it");
    } else if (same(from->name, "$result")) {
        note(spot, "it is the result of a function that reached its end with "
                   "no return statement");
    } else if (*from->name != '$') {
        note(spot, "it comes from '%s', which is declared %swith no value",
             from->name, spot.file ? "here " : "");
        advise("a local variable does not start at 0; give it a value before "
               "reading it");
    }
}

// With no words for the use, it is the running Extern's. After another error,
// such as a copy that failed, a missing value is likely to be only its effect.
void report_undefined(const Site *from, const char *use) {
    if (has_reported_error())
        return;
    cpu.blamed = cpu.top->at;
    report(ERROR, cpu_spot(),
           "uninitialised value: %s a value that was never set",
           use ? use : words("%s was given", library_words()));
    note_current_callers();
    explain_source(from);
}

// One report is enough, so the register counts as defined afterwards.
static void require(uint32_t index, unsigned size, const char *use) {
    Undefined undefined = undefined_in(cpu.top, index, size);
    if (!undefined.bits)
        return;
    report_undefined(undefined.from, use);
    set_undefined(cpu.top, index, (Undefined){0});
}

// A carry may take doubt to any higher bit.
static uint64_t upward(uint64_t bits) {
    return bits | -bits;
}

static uint64_t shifted(const Operation *operation, uint64_t bits,
                        uint64_t count) {
    count &= 8u * operation->size - 1;
    if (operation->action == DO_LEFT_32 || operation->action == DO_LEFT_64)
        return bits << count;
    if (operation->action == DO_RIGHT_U32 || operation->action == DO_RIGHT_U64)
        return bits >> count;
    return (uint64_t)((int64_t)sign_extended(bits, operation->size) >> count);
}

// Two integers that differ in a bit that both have are certainly unequal.
static bool is_decided(const Operation *operation, uint64_t difference,
                       uint64_t unknown) {
    Action first =
        operation->action < DO_BRANCH_S32 ? DO_COMPARE_S32 : DO_BRANCH_S32;
    bool asks_equality =
        !(operation->outcomes & IF_LESS) == !(operation->outcomes & IF_GREATER);
    return !unknown || (operation->action - first < IN_F32 && asks_equality &&
                        (difference & ~unknown & low_bytes(operation->size)));
}

// The undefined bits of a result, given those of the sources x and y.
static uint64_t computed_bits(const Operation *operation, uint64_t a,
                              uint64_t x, uint64_t b, uint64_t y) {
    Action action = operation->action;
    if (action >= DO_LEFT_32 && action <= DO_RIGHT_U64)
        return y & 63 ? UINT64_MAX : shifted(operation, x, b);
    if (action >= DO_COMPARE_S32 && action <= DO_BRANCH_F64)
        return !is_decided(operation, a ^ b, x | y);
    switch (action) {
    case DO_MOVE:
    case DO_XOR:
        return x | y;
    case DO_SIGN_EXTEND:
        return sign_extended(x, operation->size);
    case DO_AND:
        return (x | y) & (a | x) & (b | y);
    case DO_OR:
        return (x | y) & (~a | x) & (~b | y);
    case DO_ADD:
    case DO_SUBTRACT:
        return upward(x | y);
    default:
        return x | y ? UINT64_MAX : 0;
    }
}

static Undefined result_of(const Operation *operation) {
    const uint64_t *r = cpu.registers + cpu.top->first_register;
    Undefined x = undefined_in(cpu.top, operation->a, operation->size);
    Undefined y = undefined_in(cpu.top, operation->b, operation->size);
    Action action = operation->action;
    if (action >= DO_MULTIPLY_ADD && action <= DO_WIDE_U32) {
        Undefined z =
            undefined_in(cpu.top, operation->c, operation->result_size);
        if (z.bits)
            return (Undefined){UINT64_MAX, z.from};
    } else if (action == DO_SELECT) {
        Undefined choice = undefined_in(cpu.top, operation->c, 4);
        if (choice.bits)
            return (Undefined){UINT64_MAX, choice.from};
        return (uint32_t)r[operation->c] ? x : y;
    }
    return (Undefined){computed_bits(operation, r[operation->a], x.bits,
                                     r[operation->b] + operation->number,
                                     y.bits),
                       x.bits ? x.from : y.from};
}

void follow_undefined(const Operation *operation) {
    static const char branch[] =
        "the CPU's choice of what to do next depends on";
    static const char address[] = "the CPU used an address that depends on";
    Action action = operation->action;
    Undefined result = {0};
    if (action == DO_CALL || action == DO_RETURN) {
        require(operation->a, 8, address);
        return;
    }
    if (action >= DO_LOAD_U8 && action <= DO_STORE_64)
        require(operation->a, 8, address);
    else if (action == DO_SUBSCRIPT_32 || action == DO_SUBSCRIPT_64)
        require(operation->a, operation->size, address);
    else if (action == DO_SWITCH)
        require(operation->a, 4, branch);
    else if (action == DO_ALLOCA)
        require(operation->a, 8, "the size of an array depends on");
    else
        result = result_of(operation);
    if (action >= DO_REMAINDER_S32 && action <= DO_DIVIDE_U64)
        require(operation->b, operation->size, "the CPU divided by");
    if (is_branch(action) && result.bits) {
        report_undefined(result.from, branch);
        set_undefined(cpu.top, operation->a, (Undefined){0});
        set_undefined(cpu.top, operation->b, (Undefined){0});
        result.bits = 0;
    }
    result.bits &= low_bytes(operation->result_size);
    set_undefined(cpu.top, operation->d, result);
}

// The callee is the newest call by now, unless it is an Extern.
void pass_undefined(Activation *caller, const CallSite *call,
                    const Procedure *callee) {
    for (unsigned i = 0; i < callee->parameter_count; i++) {
        unsigned size = (unsigned)callee->function->parameters.items[i]->size;
        Undefined argument =
            undefined_in(caller, call->arguments[i].index, size);
        if (!callee->external) {
            set_undefined(cpu.top, callee->parameters[i], argument);
        } else if (argument.bits) {
            cpu.external = callee->external;
            report_undefined(argument.from, NULL);
            cpu.external = NULL;
        }
    }
    set_undefined(caller, caller->at->d, (Undefined){0});
}

void return_undefined(Activation *callee, const Operation *operation,
                      bool is_to_extern) {
    Undefined result = undefined_in(callee, operation->b, operation->size);
    if (!is_to_extern)
        set_undefined(callee - 1, callee[-1].at->d, result);
    else if (result.bits)
        report_undefined(result.from, "this function returned to the library");
    memset(state_of(callee, 0), 0,
           callee->procedure->register_count * sizeof(Undefined));
}
