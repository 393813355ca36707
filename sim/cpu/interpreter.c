// The loop that runs host code. It is one function so that its state stays in
// the processor's registers, and it calls out only for what is rare.
#include "cpu/arithmetic.h"

#define PAUSE_INTERVAL 100000
#define INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), false)

typedef struct {
    Operation *next, *after_pause;
    uint64_t *r;
    const Undefined *undefined; // NULL unless some register of this call is
    int until_pause;
} State;

INLINE void resume(State *state) {
    uint32_t first = cpu.top->first_register;
    state->r = cpu.registers + first;
    state->undefined = cpu.top->undefined_count ? cpu.undefined + first : NULL;
}

INLINE void jump(State *state, Operation *target) {
    static Operation pause = {.action = DO_PAUSE};
    state->next = target;
    if (RARELY(--state->until_pause < 0)) {
        state->after_pause = target;
        state->next = &pause;
    }
}

INLINE bool involves_undefined(const Undefined *undefined,
                               const Operation *op) {
    return undefined[op->a].bits | undefined[op->b].bits |
           undefined[op->d].bits |
           undefined[op->action <= DO_WIDE_U32 ? op->c : ZERO_REGISTER].bits;
}

INLINE bool fits(uint64_t offset, unsigned size, uint64_t limit) {
    return offset < limit && offset + size <= limit;
}

INLINE uint64_t bytes_at(const uint8_t *bytes, unsigned size) {
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

INLINE void load(State *state, Operation *op, unsigned size, bool extends) {
    uint64_t address = state->r[op->a] + op->number, value;
    Object *object = op->object;
    bool is_inside = fits(address - object->base, size, object->readable);
    if (RARELY(!is_inside)) {
        object = op->object = object_near(address);
        is_inside = fits(address - object->base, size, object->readable);
    }
    size_t offset = (size_t)(address - object->base);
    if (RARELY(!is_inside ||
               (object->known &&
                bytes_at(object->known + offset, size) != low_bytes(size)))) {
        cpu.top->at = op;
        value = load_checked(op, address);
        resume(state);
    } else {
        value = bytes_at(object->data + offset, size);
    }
    state->r[op->d] = extends ? sign_extended(value, size) : value;
}

INLINE void store(State *state, Operation *op, unsigned size) {
    uint64_t address = state->r[op->a] + op->number, value = state->r[op->b];
    Object *object = op->object;
    bool is_inside = fits(address - object->base, size, object->writable);
    if (RARELY(!is_inside)) {
        object = op->object = object_near(address);
        is_inside = fits(address - object->base, size, object->writable);
    }
    if (RARELY(!is_inside ||
               (state->undefined && state->undefined[op->b].bits))) {
        cpu.top->at = op;
        store_checked(op, address, value);
        resume(state);
        return;
    }
    size_t offset = (size_t)(address - object->base);
    if (object->known)
        memset(object->known + offset, 0xFF, size);
    memcpy(object->data + offset, &value, size);
}

static uint64_t call_out(const Operation *op, const Procedure *callee,
                         const uint64_t *r) {
    uint64_t arguments[MAX_EXTERN_ARGUMENTS];
    const Source *sources = op->call->arguments;
    for (unsigned i = 0; i < callee->parameter_count; i++)
        arguments[i] = r[sources[i].index] + sources[i].number;
    if (cpu.top->undefined_count)
        pass_undefined(cpu.top, op->call, callee);
    return call_extern(callee, arguments);
}

INLINE void call(State *state, Operation *op) {
    const CallSite *site = op->call;
    uint64_t address = state->r[op->a] + op->number;
    const Procedure *callee =
        site->callee ? site->callee : procedure_at(address);
    Activation *caller = cpu.top;
    caller->at = op;
    if (RARELY(!callee || site->count < callee->parameter_count ||
               !(callee->code || callee->external)))
        fail_call(address, site->count);
    if (callee->external) {
        uint64_t result = call_out(op, callee, state->r);
        resume(state);
        state->r[op->d] = result;
        return;
    }
    uint64_t *r = enter_procedure(callee);
    const uint64_t *old = cpu.registers + caller->first_register;
    for (unsigned i = 0; i < callee->parameter_count; i++)
        r[callee->parameters[i]] =
            old[site->arguments[i].index] + site->arguments[i].number;
    state->r = r;
    if (RARELY(state->undefined)) {
        pass_undefined(caller, site, callee);
        resume(state);
    }
    jump(state, callee->code);
}

INLINE void leave(const State *state, Operation *op, bool is_to_extern) {
    if (RARELY(state->undefined)) {
        cpu.top->at = op;
        return_undefined(cpu.top, op, is_to_extern);
    }
    if (cpu.local_count > cpu.top->older_locals)
        retire_locals(cpu.top->older_locals);
    cpu.top--;
}

INLINE void check_divisor(Operation *op, bool is_zero, bool overflows) {
    if (RARELY(is_zero || overflows)) {
        cpu.top->at = op;
        fail_division(is_zero);
    }
}

INLINE void check_subscript(Operation *op, uint64_t subscript) {
    if (RARELY(subscript >= op->number)) {
        cpu.top->at = op;
        fail_subscript(op, subscript);
    }
}

INLINE void branch(State *state, Operation *op, unsigned order) {
    bool holds = op->outcomes >> order & 1;
    state->r[op->d] = holds != op->is_negated;
    if (holds)
        jump(state, op->target);
}

#define A state.r[op->a]
#define B (state.r[op->b] + op->number)
#define C state.r[op->c]

#define GIVE(action, value)                                                    \
    case action:                                                               \
        state.r[op->d] = (uint64_t)(value);                                    \
        continue

#define DO(action, statement)                                                  \
    case action:                                                               \
        (statement);                                                           \
        continue

#define DIVIDE(action, type, sign, overflows)                                  \
    case action:                                                               \
        check_divisor(op, (type)B == 0, overflows);                            \
        state.r[op->d] = (uint64_t)((type)A sign(type) B);                     \
        continue

#define DIVISIONS(domain, type, overflows)                                     \
    DIVIDE(DO_DIVIDE_##domain, type, /, overflows);                            \
    DIVIDE(DO_REMAINDER_##domain, type, %, overflows)

#define COMPARISONS(domain, order)                                             \
    GIVE(DO_COMPARE_##domain, op->outcomes >> (order) & 1);                    \
    DO(DO_BRANCH_##domain, branch(&state, op, order))

#define CONVERSIONS(domain, type)                                              \
    GIVE(DO_FLOAT_OF_##domain, cpu_float_bits((float)(type)A));                \
    GIVE(DO_DOUBLE_OF_##domain, cpu_double_bits((double)(type)A))

#define REALS(name, sign)                                                      \
    GIVE(DO_##name##_F32, float_result(cpu_float(A) sign cpu_float(B), A, B)); \
    GIVE(DO_##name##_F64, double_result(cpu_double(A) sign cpu_double(B), A, B))

// Returns whether the outermost call has returned, and not merely paused.
static __attribute__((noinline)) bool run_a_while(const Activation *outermost,
                                                  uint64_t *answer) {
    State state = {.next = cpu.top->at, .until_pause = PAUSE_INTERVAL};
    resume(&state);
    for (;;) {
        Operation *op = state.next++;
        if (RARELY(state.undefined) &&
            involves_undefined(state.undefined, op)) {
            cpu.top->at = op;
            follow_undefined(op);
            resume(&state);
        }
        switch ((Action)op->action) {
            GIVE(DO_MOVE, B);
            GIVE(DO_SELECT, (uint32_t)C ? A : B);
            GIVE(DO_SIGN_EXTEND, sign_extended(A, op->size));
            GIVE(DO_ADD, A + B);
            GIVE(DO_SUBTRACT, A - B);
            GIVE(DO_MULTIPLY_ADD, A * B + C);
            GIVE(DO_WIDE_S32, (int64_t)(int32_t)A * (int32_t)B + C);
            GIVE(DO_WIDE_U32, (uint64_t)(uint32_t)A * (uint32_t)B + C);
            GIVE(DO_AND, A & B);
            GIVE(DO_OR, A | B);
            GIVE(DO_XOR, A ^ B);
            GIVE(DO_LEFT_32, A << (B & 31));
            GIVE(DO_LEFT_64, A << (B & 63));
            GIVE(DO_RIGHT_S32, (int32_t)A >> (B & 31));
            GIVE(DO_RIGHT_U32, (uint32_t)A >> (B & 31));
            GIVE(DO_RIGHT_S64, (int64_t)A >> (B & 63));
            GIVE(DO_RIGHT_U64, A >> (B & 63));
            DIVISIONS(S32, int32_t,
                      (int32_t)B == -1 && (int32_t)A == INT32_MIN);
            DIVISIONS(U32, uint32_t, false);
            DIVISIONS(S64, int64_t,
                      (int64_t)B == -1 && (int64_t)A == INT64_MIN);
            DIVISIONS(U64, uint64_t, false);
            COMPARISONS(S32, signed_order((int32_t)A, (int32_t)B));
            COMPARISONS(U32, unsigned_order((uint32_t)A, (uint32_t)B));
            COMPARISONS(S64, signed_order((int64_t)A, (int64_t)B));
            COMPARISONS(U64, unsigned_order(A, B));
            COMPARISONS(F32, real_order(cpu_float(A), cpu_float(B)));
            COMPARISONS(F64, real_order(cpu_double(A), cpu_double(B)));
            CONVERSIONS(S32, int32_t);
            CONVERSIONS(U32, uint32_t);
            CONVERSIONS(S64, int64_t);
            CONVERSIONS(U64, uint64_t);
            GIVE(DO_TRUNCATE_S32, truncated_s32(cpu_double(A)));
            GIVE(DO_TRUNCATE_U32, (uint32_t)truncated_s64(cpu_double(A)));
            GIVE(DO_TRUNCATE_S64, truncated_s64(cpu_double(A)));
            GIVE(DO_TRUNCATE_U64, truncated_u64(cpu_double(A)));
            GIVE(DO_FLOAT_OF_DOUBLE, cpu_float_bits((float)cpu_double(A)));
            GIVE(DO_DOUBLE_OF_FLOAT, cpu_double_bits(cpu_float(A)));
            REALS(ADD, +);
            REALS(SUBTRACT, -);
            REALS(MULTIPLY, *);
            REALS(DIVIDE, /);
            GIVE(DO_ROOT_F32, float_result(sqrtf(cpu_float(A)), A, A));
            GIVE(DO_ROOT_F64, double_result(sqrt(cpu_double(A)), A, A));
            DO(DO_LOAD_U8, load(&state, op, 1, false));
            DO(DO_LOAD_U16, load(&state, op, 2, false));
            DO(DO_LOAD_U32, load(&state, op, 4, false));
            DO(DO_LOAD_64, load(&state, op, 8, false));
            DO(DO_LOAD_S8, load(&state, op, 1, true));
            DO(DO_LOAD_S16, load(&state, op, 2, true));
            DO(DO_LOAD_S32, load(&state, op, 4, true));
            DO(DO_STORE_8, store(&state, op, 1));
            DO(DO_STORE_16, store(&state, op, 2));
            DO(DO_STORE_32, store(&state, op, 4));
            DO(DO_STORE_64, store(&state, op, 8));
            DO(DO_JUMP, jump(&state, op->target));
            // Its table is a row of jumps, and then a trap.
            DO(DO_SWITCH, state.next += smaller((uint32_t)A, op->number));
            DO(DO_CALL, call(&state, op));
            GIVE(DO_SAVE_STACK, cpu.local_count);
            DO(DO_RESTORE_STACK,
               retire_locals((uint32_t)larger(A, cpu.top->older_locals)));
            DO(DO_DECLARE, renew_local(A));
            DO(DO_EXPIRE, expire_local(A));
            DO(DO_SUBSCRIPT_32, check_subscript(op, (uint32_t)A));
            DO(DO_SUBSCRIPT_64, check_subscript(op, A));
        case DO_ALLOCA:
            cpu.top->at = op;
            state.r[op->d] = make_local(op->site, A, op->number);
            continue;
        case DO_UNDEFINED:
            state.r[op->d] = 0;
            set_undefined(cpu.top, op->d,
                          (Undefined){low_bytes(op->size), op->site});
            resume(&state);
            continue;
        case DO_RETURN: {
            uint64_t result = B;
            bool is_last = cpu.top == outermost;
            leave(&state, op, is_last);
            if (is_last) {
                *answer = result;
                return true;
            }
            resume(&state);
            state.r[cpu.top->at->d] = result;
            state.next = cpu.top->at + 1;
            continue;
        }
        case DO_PAUSE:
            cpu.top->at = state.after_pause;
            return false;
        case DO_TRAP:
            cpu.top->at = op;
            fail_trap();
        default:
            __builtin_unreachable();
        }
    }
}

// Pausing also lets a browser change to its optimised code for the loop, which
// it does only when a function is called afresh.
uint64_t interpret(void) {
    const Activation *outermost = cpu.top;
    uint64_t result;
    while (!run_a_while(outermost, &result)) {
        check_interruption();
        if (cpu_hooks.poll)
            cpu_hooks.poll();
    }
    return result;
}
