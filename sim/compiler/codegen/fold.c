// Works out instructions whose operands are constants. Wherever a GPU and a CPU
// might differ, or the operation is a mistake, it is left for them.
#include "compiler/codegen/ir.h"
#include <math.h>

static double real_in(const Value *constant) {
    uint32_t low = (uint32_t)constant->bits;
    float single;
    double real;
    memcpy(&single, &low, sizeof single);
    memcpy(&real, &constant->bits, sizeof real);
    return constant->kind == F32 ? single : real;
}

Value *real_constant(Kind kind, double real) {
    float single = (float)real;
    uint32_t low;
    uint64_t bits;
    memcpy(&low, &single, sizeof low);
    memcpy(&bits, &real, sizeof bits);
    return constant_of(kind, kind == F32 ? low : bits);
}

// A double has so many more digits than a float that rounding twice is exact.
static Value *fold_reals(Opcode op, Kind kind, double a, double b) {
    double result = op == OP_ADD        ? a + b
                    : op == OP_SUBTRACT ? a - b
                    : op == OP_MULTIPLY ? a * b
                                        : a / b;
    return isnan(result) ? NULL : real_constant(kind, result);
}

static Value *fold_division(const Value *value, const Value *a,
                            const Value *b) {
    bool divides = value->op == OP_DIVIDE;
    int64_t x = signed_bits(a), y = signed_bits(b);
    if (y == 0 || (value->is_signed && y == -1))
        return NULL;
    if (value->is_signed)
        return constant_of(value->kind, (uint64_t)(divides ? x / y : x % y));
    return constant_of(value->kind,
                       divides ? a->bits / b->bits : a->bits % b->bits);
}

static Value *fold_shift(const Value *value, const Value *a, uint64_t count) {
    if (count >= 8 * kind_size(value->kind))
        return NULL;
    if (value->op == OP_SHIFT_LEFT)
        return constant_of(value->kind, a->bits << count);
    return constant_of(value->kind, value->is_signed
                                        ? (uint64_t)(signed_bits(a) >> count)
                                        : a->bits >> count);
}

static Value *fold_integers(const Value *value, const Value *a,
                            const Value *b) {
    switch (value->op) {
    case OP_ADD:
        return constant_of(value->kind, a->bits + b->bits);
    case OP_SUBTRACT:
        return constant_of(value->kind, a->bits - b->bits);
    case OP_MULTIPLY:
        return constant_of(value->kind, a->bits * b->bits);
    case OP_AND:
        return constant_of(value->kind, a->bits & b->bits);
    case OP_OR:
        return constant_of(value->kind, a->bits | b->bits);
    case OP_XOR:
        return constant_of(value->kind, a->bits ^ b->bits);
    case OP_DIVIDE:
    case OP_REMAINDER:
        return fold_division(value, a, b);
    default:
        return fold_shift(value, a, b->bits);
    }
}

static bool is_less(const Value *a, const Value *b, bool is_signed) {
    if (is_real_kind(a->kind))
        return real_in(a) < real_in(b);
    return is_signed ? signed_bits(a) < signed_bits(b) : a->bits < b->bits;
}

static bool holds(const Value *value, const Value *a, const Value *b) {
    bool is_equal =
        is_real_kind(a->kind) ? real_in(a) == real_in(b) : a->bits == b->bits;
    switch (value->op) {
    case OP_EQUAL:
        return is_equal;
    case OP_NOT_EQUAL:
        return !is_equal;
    case OP_LESS:
        return is_less(a, b, value->is_signed);
    case OP_LESS_EQUAL:
        return is_equal || is_less(a, b, value->is_signed);
    case OP_GREATER:
        return is_less(b, a, value->is_signed);
    default:
        return is_equal || is_less(b, a, value->is_signed);
    }
}

static Value *real_to_integer(const Value *value, double real) {
    double limit = value->kind == I32 ? 0x1p32 : 0x1p64;
    if (value->is_signed)
        return fabs(real) < limit / 2
                   ? constant_of(value->kind, (uint64_t)(int64_t)real)
                   : NULL;
    return real > -1 && real < limit ? constant_of(value->kind, (uint64_t)real)
                                     : NULL;
}

static Value *fold_conversion(const Value *value, const Value *a) {
    Kind kind = value->kind;
    if (is_real_kind(a->kind))
        return is_real_kind(kind) ? real_constant(kind, real_in(a))
                                  : real_to_integer(value, real_in(a));
    if (kind == F32)
        return real_constant(kind, value->is_signed ? (float)signed_bits(a)
                                                    : (float)a->bits);
    if (kind == F64)
        return real_constant(kind, value->is_signed ? (double)signed_bits(a)
                                                    : (double)a->bits);
    return constant_of(kind,
                       value->is_signed ? (uint64_t)signed_bits(a) : a->bits);
}

static Value *fold_unary(const Value *value, const Value *a) {
    Kind kind = value->kind;
    unsigned spare = 64 - 8 * value->size;
    switch (value->op) {
    case OP_NEGATE:
        return constant_of(kind,
                           is_real_kind(kind)
                               ? a->bits ^ 1ull << (8 * kind_size(kind) - 1)
                               : -a->bits);
    case OP_NOT:
        return constant_of(kind, ~a->bits);
    case OP_CONVERT:
        return fold_conversion(value, a);
    case OP_NARROW:
        return constant_of(
            kind, value->is_signed
                      ? (uint64_t)((int64_t)(a->bits << spare) >> spare)
                      : a->bits << spare >> spare);
    default:
        return constant_of(kind, a->bits);
    }
}

Value *fold_constants(const Value *value, Value *const *constants) {
    if (value->op < OP_ADD || value->op > OP_SELECT)
        return NULL;
    const Value *a = constants[0];
    if (value->op == OP_SELECT)
        return constants[a->bits ? 1 : 2];
    if (value->op >= OP_NEGATE)
        return fold_unary(value, a);
    const Value *b = constants[1];
    if (is_comparison(value->op))
        return constant_of(PREDICATE, holds(value, a, b));
    return is_real_kind(value->kind)
               ? fold_reals(value->op, value->kind, real_in(a), real_in(b))
               : fold_integers(value, a, b);
}

Value *folded(const Value *value) {
    for (unsigned i = 0; i < value->operand_count; i++)
        if (operand(value, i)->op != OP_CONSTANT)
            return NULL;
    return fold_constants(value, value->operands);
}
