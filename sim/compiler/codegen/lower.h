// Turns a function's tree into instructions. Every variable starts out in
// memory, and promote.c later moves those that it can into registers.
#pragma once
#include "compiler/codegen/link.h"

typedef struct {
    Program *program;
    const Target *target;
    Function *function;
    Block *block; // where instructions go
    Location location;
    Map addresses; // of each local symbol
    Map blocks;    // for each label and case
    Map exits;     // for each loop and switch, and each label passed

    Block *end;
    Value *result;          // the address where it is put
    Value *extra_arguments; // of a variadic function
    // The stack's height before each open block that has a variable-length
    // array.
    LIST(Value *) stack_marks;
    LIST(Object *) locals; // of the open blocks, on the host
    size_t locals_outside_switch;
} Lowering;

// An object in memory, or a bit-field.
typedef struct {
    Value *address;
    const Type *type;
    const Member *bit_field;
    unsigned alignment, phase; // the address leaves `phase` over `alignment`
    bool is_volatile, is_whole;
} Place;

// ---- build.c

// Gives a constant instead if the instruction folds to one.
Value *emit(Lowering *l, Value *value);
Value *emit_binary(Lowering *l, Opcode op, bool is_signed, Value *a, Value *b);
Value *emit_convert(Lowering *l, Value *value, Kind kind, bool is_signed);
Value *emit_narrow(Lowering *l, Value *value, const Type *type);
Value *emit_offset(Lowering *l, Value *address, uint64_t offset);
// With no type, it is a pointer that the source does not show.
Value *emit_parameter(Lowering *l, size_t index, const Type *type);
Value *emit_call(Lowering *l, Value *callee, Kind result, size_t count,
                 Value *const *arguments);
Value *call_runtime(Lowering *l, const char *name, const char *signature,
                    Value *const *arguments);
Value *emit_alloca(Lowering *l, Value *size, Object *described); // or NULL
void emit_jump(Lowering *l, Block *target);
void emit_branch(Lowering *l, Value *predicate, Block *yes, Block *no);
void emit_trap(Lowering *l);
// Puts the block after all others. Control falls into it from the one before.
void begin_block(Lowering *l, Block *block);

// ---- accesses.c

Place place_at(Value *address, const Type *type);
Place part_of(Lowering *l, Place whole, uint64_t offset, const Type *type);
Place new_temporary(const char *name, const Type *type);
Value *read_place(Lowering *l, Place place);
Value *write_place(Lowering *l, Place place, Value *value); // as it reads back

// ---- aggregates.c

void copy_object(Lowering *l, Place to, Place from);
void clear_object(Lowering *l, Place place);
void store_expression(Lowering *l, Place to, const Expression *value);
void initialise_object(Lowering *l, Place place,
                       const Initialiser *initialiser);

// ---- places.c

Value *local_address(Lowering *l, const Symbol *symbol);
// For an expression that designates an object, or whose type is a record.
Place lower_place(Lowering *l, const Expression *expression, Purpose purpose);

// ---- expressions.c

// NULL unless its type is a scalar.
Value *lower_value(Lowering *l, const Expression *expression);
void lower_effects(Lowering *l, const Expression *expression);
void lower_condition(Lowering *l, const Expression *condition, Block *yes,
                     Block *no);
void lower_conditional(Lowering *l, const Expression *expression,
                       const Place *result); // NULL if it is not wanted
Value *move_pointer(Lowering *l, Value *pointer, const Type *element,
                    Value *count, Opcode op);

// ---- calls.c

Value *lower_call(Lowering *l, const Expression *call); // a record's address
bool calls_atomic(const Expression *expression);
void lower_launch(Lowering *l, const Expression *launch);
void lower_asm(Lowering *l, const Asm *assembly);

// ---- statements.c

void lower_statement(Lowering *l, const Statement *statement);
// For a block whose locals outlast it, as the value of a ({ }) may use them.
void lower_body(Lowering *l, const Statement *block);
