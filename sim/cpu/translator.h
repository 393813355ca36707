// Turns one function's statements into operations.
#pragma once
#include "cpu/code.h"

typedef struct {
    Procedure *procedure;
    LIST(Operation) code;
    LIST(Place *) places;
    bool *is_target; // for each statement, whether a jump leads to it
    unsigned next_scratch;

    const Statement *statement; // with its name taken apart:
    char stem[16];
    Type types[2];
    char modifier[16]; // the one that changes its meaning, or ""
} Translator;

// operands.c. Until the function is whole, a jump's c is a statement's index.
Operation *emit_operation(Translator *t, Action action, Type type);
void emit_move(Translator *t, uint32_t d, Source source, Type type);
const Operand *operand_at(const Translator *t, unsigned position);
Source source_at(Translator *t, unsigned position, Type type);
uint32_t destination_at(Translator *t, unsigned position);
uint32_t register_with(Translator *t, Source source);
uint32_t register_of_variable(Procedure *procedure, Variable *variable);
bool is_parameter(const Operand *operand);
_Noreturn void refuse_statement(const Translator *t);

// translation.c
const Statement *guarded_jump_after(const Translator *t);

// computations.c. Returns how many statements it has dealt with.
unsigned translate_computation(Translator *t);
void emit_extension(Translator *t, uint32_t d, uint32_t a, Type from);
