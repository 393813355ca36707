// Turning statements into operations. Each family of instructions has a table
// of the names it knows. A family takes the modifiers it understands, and a
// statement with any left over is unsupported: nothing is silently ignored.
#pragma once
#include "machine/running.h"

#define MAX_WORDS 16

typedef struct {
    Program *program;
    Routine *routine;
    LIST(uint64_t) constants;
    const Statement *statement;
    Op *op;
    char spelling[256];
    const char *words[MAX_WORDS]; // the modifiers not yet taken; others NULL
    unsigned word_count;
    Type types[4];
    unsigned type_count;
} Decoder;

typedef struct Form Form;
struct Form {
    const char *name;
    bool (*decode)(Decoder *d, const Form *form);
    int inputs;
    Scalar *scalar;
    int variant;
};

// Each ends with an empty Form.
extern const Form integer_forms[], bit_forms[], real_forms[], compare_forms[],
    convert_forms[], move_forms[], memory_forms[], atomic_forms[], flow_forms[],
    barrier_forms[], exchange_forms[], matrix_forms[], video_forms[],
    phase_forms[], async_copy_forms[], texture_forms[], math_forms[],
    subscript_forms[];

bool take(Decoder *d, const char *modifier);
int take_one_of(Decoder *d, const char *modifiers); // its position, or -1
void take_all_of(Decoder *d, const char *modifiers);
bool take_rounding(Decoder *d);
bool take_space(Decoder *d);
void take_ordering(Decoder *d);
void take_cache_hints(Decoder *d);

// Fills in the operation's slots; the first operand is its result, if it has
// one. Fails unless there are that many inputs, where inputs is not -1.
bool bind(Decoder *d, bool has_result, int inputs);
bool bind_input(Decoder *d, const Operand *operand, Slot *slot);

// Binds an operation that each lane works out alone with form->scalar.
bool bind_scalar(Decoder *d, const Form *form, int inputs, Role role);

Handler run_scalar, run_nothing;
Handler *fast_handler(const Op *op); // NULL if there is none

static inline bool is_named(const Op *op, const char *start) {
    return starts_with(op->statement->name, start);
}

// The parameter, argument or result that a load or store names; or NULL.
const Variable *parameter_named(const Op *op);

Routine *routine_decode(Program *program, const Function *function);
void routine_free(Routine *routine);

// These look at a whole routine, in this order, while each of its registers
// still has a slot of its own.
void find_provenance(Routine *routine, size_t virtual_count, Arena *arena);
void find_uses(Routine *routine, size_t virtual_count);
void add_address_checks(Routine *routine, size_t virtual_count, Arena *arena);
void assign_registers(Routine *routine, size_t virtual_count);
