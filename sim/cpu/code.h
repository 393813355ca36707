// Host code in the form that is run, and the state of the CPU that runs it.
#pragma once
#include "cpu/objects.h"

// Where the low bits of a result depend only on the low bits of the sources,
// one operation serves for every width.
// clang-format off
typedef enum {
    DO_SELECT, DO_MULTIPLY_ADD, DO_WIDE_S32, DO_WIDE_U32, // only these read c
    DO_MOVE, DO_SIGN_EXTEND, DO_UNDEFINED, DO_ADD, DO_SUBTRACT,
    DO_AND, DO_OR, DO_XOR,
    DO_LEFT_32, DO_LEFT_64,
    // Each of these groups is in the order of Domain.
    DO_RIGHT_S32, DO_RIGHT_U32, DO_RIGHT_S64, DO_RIGHT_U64,
    DO_REMAINDER_S32, DO_REMAINDER_U32, DO_REMAINDER_S64, DO_REMAINDER_U64,
    DO_DIVIDE_S32, DO_DIVIDE_U32, DO_DIVIDE_S64, DO_DIVIDE_U64,
    DO_DIVIDE_F32, DO_DIVIDE_F64,
    DO_COMPARE_S32, DO_COMPARE_U32, DO_COMPARE_S64, DO_COMPARE_U64,
    DO_COMPARE_F32, DO_COMPARE_F64,
    DO_BRANCH_S32, DO_BRANCH_U32, DO_BRANCH_S64, DO_BRANCH_U64,
    DO_BRANCH_F32, DO_BRANCH_F64,
    DO_FLOAT_OF_S32, DO_FLOAT_OF_U32, DO_FLOAT_OF_S64, DO_FLOAT_OF_U64,
    DO_DOUBLE_OF_S32, DO_DOUBLE_OF_U32, DO_DOUBLE_OF_S64, DO_DOUBLE_OF_U64,
    DO_TRUNCATE_S32, DO_TRUNCATE_U32, DO_TRUNCATE_S64, DO_TRUNCATE_U64,

    DO_FLOAT_OF_DOUBLE, DO_DOUBLE_OF_FLOAT,
    DO_ADD_F32, DO_ADD_F64, DO_SUBTRACT_F32, DO_SUBTRACT_F64,
    DO_MULTIPLY_F32, DO_MULTIPLY_F64, DO_ROOT_F32, DO_ROOT_F64,
    DO_LOAD_U8, DO_LOAD_U16, DO_LOAD_U32, DO_LOAD_64,
    DO_LOAD_S8, DO_LOAD_S16, DO_LOAD_S32,
    DO_STORE_8, DO_STORE_16, DO_STORE_32, DO_STORE_64,
    DO_JUMP, DO_SWITCH, DO_CALL, DO_RETURN, DO_TRAP, DO_PAUSE,
    DO_ALLOCA, DO_SAVE_STACK, DO_RESTORE_STACK, DO_DECLARE, DO_EXPIRE,
    DO_SUBSCRIPT_32, DO_SUBSCRIPT_64
} Action;

typedef enum { IN_S32, IN_U32, IN_S64, IN_U64, IN_F32, IN_F64 } Domain;

// A comparison is the set of the outcomes for which it holds.
enum { IF_LESS = 1, IF_EQUAL = 2, IF_GREATER = 4, IF_UNORDERED = 8 };
// clang-format on

// The first registers of every call are not the program's.
enum { ZERO_REGISTER, SINK_REGISTER, FIRST_SCRATCH, FIRST_REGISTER = 6 };

// A register plus a number. One of the two is usually 0, so constants and
// registers need no separate operations.
typedef struct {
    uint64_t number;
    uint32_t index;
} Source;

typedef struct Procedure Procedure;

typedef struct {
    const Procedure *callee; // NULL if it is called through a pointer
    unsigned count;
    Source arguments[];
} CallSite;

// The sources are a, b + number, and c. A load or store is at a + number.
typedef struct Operation {
    uint8_t action;
    uint8_t size, result_size; // in bytes
    uint8_t outcomes : 4;
    bool is_negated : 1; // a branch gives d the opposite of whether it is taken
    bool is_of_row : 1;  // a subscript, which is otherwise of a member
    uint32_t d, a, b;
    uint64_t number;
    union {
        uint32_t c;
        Object *object; // that a load or store used last
        struct Operation *target;
        const CallSite *call;
        Site *site;
    };
} Operation;

typedef struct {
    Site *site;
    uint64_t size, alignment;
    uint32_t index; // of the register that holds its address
} LocalSlot;

struct Procedure {
    const Function *function;
    const Extern *external; // if the program does not define it
    Operation *code;
    Place **places; // one for each operation
    unsigned register_count, parameter_count;
    uint32_t *parameters; // their registers
    LIST(LocalSlot) locals;
};

// The bits of a register that have no value, and why.
typedef struct {
    uint64_t bits;
    const Site *from;
} Undefined;

// One call that has not yet returned.
typedef struct {
    const Procedure *procedure;
    Operation *at; // up to date whenever the interpreter calls out
    uint32_t first_register;
    uint32_t older_locals;    // how many were live when it began
    uint32_t undefined_count; // of its registers
} Activation;

#define MAX_UNFINISHED_CALLS 100000
#define MAX_STACK_BYTES (8u << 20)
#define MAX_EXTERN_ARGUMENTS 32

typedef struct {
    const Module *module;
    Procedure *procedures; // in the order of the module's functions
    uint64_t *addresses;   // in the order of its variables
    Mode mode;
    Activation *calls, *top; // the first call is not a real one
    uint64_t *registers;
    Undefined *undefined; // beside the registers; only in check
    size_t register_capacity;
    Object *locals; // the newest
    uint32_t local_count;
    const Extern *external;  // that is running
    const Operation *blamed; // for using a value that was never set
    Arena arena;
} Cpu;

extern Cpu cpu;

static inline const Procedure *procedure_at(uint64_t address) {
    uint64_t offset = address - CODE_START;
    return offset % CODE_STEP == 0 &&
                   offset / CODE_STEP < cpu.module->functions.count
               ? &cpu.procedures[offset / CODE_STEP]
               : NULL;
}

static inline bool is_branch(Action action) {
    return action >= DO_BRANCH_S32 && action <= DO_BRANCH_F64;
}

static inline uint64_t low_bytes(unsigned size) {
    return size < 8 ? (1ull << 8 * size) - 1 : UINT64_MAX;
}

static inline uint64_t sign_extended(uint64_t value, unsigned size) {
    uint64_t sign = low_bytes(size) / 2 + 1;
    return ((value & low_bytes(size)) ^ sign) - sign;
}

// loading.c. An operand that is a function or a variable of the module.
uint64_t address_of_symbol(const Operand *operand);
uint64_t number_as(const Operand *number, Type type);
const char *procedure_name(const Procedure *procedure);

// translation.c
void translate_procedure(Procedure *procedure);

// interpreter.c. Runs the newest call until it returns.
uint64_t interpret(void);

// stack.c
void stack_start(void);
void stack_make_room(const Procedure *callee);
void make_locals(const Procedure *procedure, uint64_t *registers);
uint64_t make_local(Site *site, uint64_t size, uint64_t alignment);
void retire_locals(uint32_t kept);
void renew_local(uint64_t address);
void expire_local(uint64_t address);
uint64_t call_extern(const Procedure *procedure, const uint64_t *arguments);

// The caller has yet to set the parameters. Registers may move.
static inline uint64_t *enter_procedure(const Procedure *callee) {
    Activation *caller = cpu.top;
    uint32_t first = caller->first_register + caller->procedure->register_count;
    if (first + callee->register_count > cpu.register_capacity ||
        caller == cpu.calls + MAX_UNFINISHED_CALLS)
        stack_make_room(callee);
    *++cpu.top = (Activation){callee, callee->code, first, cpu.local_count, 0};
    uint64_t *registers = cpu.registers + first;
    registers[ZERO_REGISTER] = 0;
    if (callee->locals.count)
        make_locals(callee, registers);
    return registers;
}

// checked_access.c. For the loads and stores that are not plainly sound.
uint64_t load_checked(const Operation *operation, uint64_t address);
void store_checked(const Operation *operation, uint64_t address,
                   uint64_t value);

// undefined_values.c
void set_undefined(Activation *call, uint32_t index, Undefined undefined);
Undefined undefined_in(const Activation *call, uint32_t index, unsigned size);
void follow_undefined(const Operation *operation); // before it runs
void pass_undefined(Activation *caller, const CallSite *call,
                    const Procedure *callee);
void return_undefined(Activation *callee, const Operation *operation,
                      bool is_to_extern);
void report_undefined(const Site *from, const char *use);

// subscripts.c
_Noreturn void fail_subscript(const Operation *operation, uint64_t subscript);

// ending.c
void prepare_to_crash(void);
void check_interruption(void);
void prepare_ending(bool finds_leaks);
