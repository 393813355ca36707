// Works out expressions while compiling.
#pragma once
#include "compiler/tree.h"

typedef enum { CONSTANT_INTEGER, CONSTANT_REAL, CONSTANT_ADDRESS } ConstantKind;

typedef struct {
    ConstantKind kind;
    // Extended to 64 bits as its type's sign asks. A null pointer is an
    // integer, and for an address this is the offset in bytes.
    uint64_t integer;
    double real;          // a float's has been rounded to float
    const Symbol *symbol; // the function, string or static variable addressed
} Constant;

// Whether a scalar expression is constant, and if so its value. It may read
// const and constexpr variables, and call constexpr functions.
bool evaluate_constant(const Expression *expression, Constant *value);

// The value of an integer expression that has to be constant. The error says
// why it is not, and `what` begins it: "the size of an array".
int64_t require_integer(const Expression *expression, const char *what);

// Where an address goes among a variable's first bytes.
typedef struct {
    uint64_t offset;
    const Symbol *symbol;
    int64_t addend;
} Relocation;

typedef struct {
    uint8_t *bytes; // as many as the variable's size; NULL if all are zero
    LIST(Relocation) relocations;
} StaticData;

// Whether a variable's initialiser is constant, and if so the bytes it gives.
bool evaluate_initialiser(const Symbol *variable, StaticData *data);
