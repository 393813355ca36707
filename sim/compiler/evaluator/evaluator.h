// What the parts of the constant evaluator share. It interprets the tree, with
// a little memory of its own. After a failure every function returns at once,
// with a value that means nothing.
#pragma once
#include "compiler/constant.h"
#include "compiler/diagnostics.h"

typedef struct Object {
    const Symbol *symbol;
    uint64_t size;
    uint8_t *bytes;          // NULL while all are zero
    struct Object **targets; // of the address in each 8 bytes; or NULL
    bool is_known;           // or else only its address may be used
    bool is_being_initialised, is_string;
    bool is_local;       // it lasts only as long as the evaluation
    struct Object *next; // in its frame
} Object;

// An address is an object and an offset, which is `integer`. The value of a
// record or an array is its address.
typedef struct {
    uint64_t integer;
    double real;
    Object *object;
} Value;

typedef enum { FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

typedef struct {
    Object *locals;
    Value result;
    const Statement *target; // of a break or continue that is under way
    const Statement *sought; // the case that a switch is going to
} Frame;

typedef struct {
    Arena arena;
    Frame *frame;
    Location at; // of the expression in hand
    uint64_t steps, bytes;
    unsigned depth;
    bool may_call_maths;
    const char *failure; // why it is not constant; NULL so far
    Location failed_at;
    bool is_over_limit; // so it might be constant, for a more patient compiler
} Evaluation;

// constant.c
Value not_constant(Evaluation *evaluation, const char *reason);
void exceed_limit(Evaluation *evaluation);
// Counts a step and a level of recursion. If true, `depth` must be restored.
bool descend(Evaluation *evaluation);

// objects.c
Object *lasting_object(const Symbol *symbol);
Object *find_object(Evaluation *evaluation, const Symbol *symbol);
Object *declare_local(Evaluation *evaluation, Frame *frame,
                      const Symbol *symbol);
void run_constant_initialiser(Evaluation *evaluation, Object *object);
void initialise_lasting_object(Evaluation *evaluation, Object *object);
Value load_value(Evaluation *evaluation, Value address, const Type *type,
                 const Member *bit_field);
void store_value(Evaluation *evaluation, Value address, const Type *type,
                 const Member *bit_field, Value value);

// arithmetic.c
uint64_t extend_bits(uint64_t bits, unsigned width, bool is_signed);
bool is_true(Value value, const Type *type);
Value convert_value(Evaluation *evaluation, Value value, const Type *from,
                    const Type *to);
// `type` is the left operand's.
Value apply_operator(Evaluation *evaluation, ExpressionKind kind,
                     const Type *type, Value left, Value right);
bool apply_maths(const Symbol *function, const double *arguments,
                 double *result);

// expressions.c
Value evaluate_value(Evaluation *evaluation, const Expression *expression);
bool evaluate_truth(Evaluation *evaluation, const Expression *condition);

// statements.c
Flow execute_statement(Evaluation *evaluation, const Statement *statement);
