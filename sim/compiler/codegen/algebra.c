// Identities, such as x * 1 = x. They also move constants outwards in sums, so
// that addresses that differ by a constant are seen to.
#include "compiler/codegen/passes.h"

static bool is_constant(const Value *value) {
    return value->op == OP_CONSTANT;
}

static bool is_number(const Value *value, int64_t number) {
    return value == constant_of(value->kind, (uint64_t)number);
}

static bool has_constant(const Value *value, Opcode op) {
    return value->op == op && is_constant(operand(value, 1));
}

static Value *make(Simplifier *s, Opcode op, bool is_signed, Value *a,
                   Value *b) {
    Value *value = value_of(op, a->kind, a, b);
    value->is_signed = is_signed;
    return add_simplified(s, value);
}

static void put_constant_last(Value *value) {
    static const Opcode mirrored[] = {[OP_ADD] = OP_ADD,
                                      [OP_MULTIPLY] = OP_MULTIPLY,
                                      [OP_AND] = OP_AND,
                                      [OP_OR] = OP_OR,
                                      [OP_XOR] = OP_XOR,
                                      [OP_EQUAL] = OP_EQUAL,
                                      [OP_NOT_EQUAL] = OP_NOT_EQUAL,
                                      [OP_LESS] = OP_GREATER,
                                      [OP_LESS_EQUAL] = OP_GREATER_EQUAL,
                                      [OP_GREATER] = OP_LESS,
                                      [OP_GREATER_EQUAL] = OP_LESS_EQUAL};
    Value *a = value->operands[0], *b = value->operands[1];
    if (!mirrored[value->op] || !is_constant(a))
        return;
    value->op = mirrored[value->op];
    value->operands[0] = b;
    value->operands[1] = a;
}

static Value *add_constants(Simplifier *s, const Value *outer,
                            const Value *inner) {
    const Value *a = operand(inner, 1), *b = operand(outer, 1);
    Value *sum = constant_of(outer->kind, a->bits + b->bits);
    bool is_exact = (uint64_t)signed_bits(sum) ==
                    (uint64_t)signed_bits(a) + (uint64_t)signed_bits(b);
    return make(s, OP_ADD, outer->is_signed && inner->is_signed && is_exact,
                operand(inner, 0), sum);
}

static Value *simplify_sum(Simplifier *s, const Target *target, Value *sum) {
    Value *a = sum->operands[0], *b = sum->operands[1];
    if (is_number(b, 0))
        return a;
    if (is_constant(b))
        return has_constant(a, OP_ADD) ? add_constants(s, sum, a) : sum;
    if (!target->is_optimised || sum->kind != I64)
        return sum;
    if (has_constant(a, OP_ADD))
        return make(s, OP_ADD, false,
                    make(s, OP_ADD, sum->is_signed, operand(a, 0), b),
                    operand(a, 1));
    if (has_constant(b, OP_ADD))
        return make(s, OP_ADD, false,
                    make(s, OP_ADD, sum->is_signed, a, operand(b, 0)),
                    operand(b, 1));
    return sum;
}

static Value *simplify_difference(Simplifier *s, Value *value) {
    Value *a = value->operands[0], *b = value->operands[1];
    if (a == b)
        return constant_of(value->kind, 0);
    if (!is_constant(b))
        return value;
    Value *negated = constant_of(value->kind, -b->bits);
    return make(s, OP_ADD, value->is_signed && negated != b, a, negated);
}

static Value *simplify_product(Simplifier *s, const Target *target,
                               Value *product) {
    Value *a = product->operands[0], *b = product->operands[1];
    if (is_number(b, 0) || is_number(b, 1))
        return b->bits ? a : b;
    if (!is_constant(b) || a->operand_count != 2 || a->op > OP_MULTIPLY ||
        !is_constant(operand(a, 1)))
        return product;
    Value *factor = constant_of(a->kind, operand(a, 1)->bits * b->bits);
    if (a->op == OP_MULTIPLY)
        return make(s, OP_MULTIPLY, false, operand(a, 0), factor);
    if (a->op == OP_ADD && a->kind == I64 && target->is_optimised)
        return make(s, OP_ADD, false,
                    make(s, OP_MULTIPLY, false, operand(a, 0), b), factor);
    return product;
}

static Value *simplify_division(Simplifier *s, Value *value) {
    Value *a = value->operands[0], *b = value->operands[1];
    bool divides = value->op == OP_DIVIDE;
    if (is_number(b, 1))
        return divides ? a : constant_of(value->kind, 0);
    if (value->is_signed || !is_constant(b) || !b->bits ||
        b->bits & (b->bits - 1))
        return value;
    return divides
               ? make(s, OP_SHIFT_RIGHT, false, a,
                      constant_of(I32, __builtin_ctzll(b->bits)))
               : make(s, OP_AND, false, a, constant_of(a->kind, b->bits - 1));
}

static Value *simplify_logic(Value *value) {
    Value *a = value->operands[0], *b = value->operands[1];
    if (value->op == OP_XOR)
        return is_number(b, 0) ? a : value;
    int64_t neutral = value->op == OP_AND ? -1 : 0;
    if (a == b || is_number(b, neutral))
        return a;
    return is_number(b, ~neutral) ? b : value;
}

static bool selects_constants(const Value *value) {
    return value->op == OP_SELECT && is_constant(operand(value, 1)) &&
           is_constant(operand(value, 2));
}

// Undoes the turning of a predicate into a number.
static Value *simplify_comparison(Simplifier *s, Value *value) {
    Value *a = value->operands[0], *b = value->operands[1];
    if (!is_constant(b) || !selects_constants(a))
        return value;
    Value *if_true = fold_constants(value, (Value *[]){operand(a, 1), b});
    Value *if_false = fold_constants(value, (Value *[]){operand(a, 2), b});
    if (if_true == if_false)
        return if_true;
    return if_true->bits ? operand(a, 0)
                         : make(s, OP_NOT, false, operand(a, 0), NULL);
}

static Value *simplify_integers(Simplifier *s, const Target *target,
                                Value *value) {
    switch (value->op) {
    case OP_ADD:
        return simplify_sum(s, target, value);
    case OP_SUBTRACT:
        return simplify_difference(s, value);
    case OP_MULTIPLY:
        return simplify_product(s, target, value);
    case OP_DIVIDE:
    case OP_REMAINDER:
        return simplify_division(s, value);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return is_number(value->operands[1], 0) ? value->operands[0] : value;
    default:
        return simplify_logic(value);
    }
}

// What -ffast-math allows: these hold for real numbers, and not for floats.
static Value *reassociate(Value *value) {
    Value *a = value->operands[0], *b = value->operands[1];
    if (value->op == OP_ADD && b->op == OP_SUBTRACT && operand(b, 1) == a)
        return operand(b, 0);
    if (value->op == OP_ADD && a->op == OP_SUBTRACT && operand(a, 1) == b)
        return operand(a, 0);
    if (value->op == OP_SUBTRACT && a == b)
        return constant_of(value->kind, 0);
    if (value->op == OP_SUBTRACT && a->op == OP_ADD)
        for (unsigned i = 0; i < 2; i++)
            if (operand(a, i) == b)
                return operand(a, 1 - i);
    return value->op <= OP_SUBTRACT && is_number(b, 0) ? a : value;
}

static Value *simplify_reals(const Target *target, Value *value) {
    if (value->op >= OP_MULTIPLY && target->is_optimised &&
        value->operands[1] == real_constant(value->kind, 1))
        return value->operands[0];
    return target->reassociates_reals ? reassociate(value) : value;
}

static Value *simplify_conversion(Simplifier *s, const Target *target,
                                  Value *value) {
    Value *a = value->operands[0];
    if (value->kind == I32 && a->kind == I64 && a->op == OP_CONVERT &&
        operand(a, 0)->kind == I32)
        return operand(a, 0);
    if (!target->is_optimised || value->kind != I64 || a->kind != I32 ||
        !value->is_signed || !has_constant(a, OP_ADD) || !a->is_signed)
        return value;
    Value *wide = value_of(OP_CONVERT, I64, operand(a, 0), NULL);
    wide->is_signed = true;
    return make(s, OP_ADD, false, add_simplified(s, wide),
                constant_of(I64, (uint64_t)signed_bits(operand(a, 1))));
}

static bool is_narrow_already(const Value *narrow) {
    const Value *a = narrow->operands[0];
    if (selects_constants(a))
        return operand(a, 1)->bits < 128 && operand(a, 2)->bits < 128;
    return (a->op == OP_NARROW || a->op == OP_LOAD) &&
           a->size == narrow->size && a->is_signed == narrow->is_signed;
}

static Value *simplify_select(Value *select) {
    Value *predicate = select->operands[0];
    Value *a = select->operands[1], *b = select->operands[2];
    if (is_constant(predicate) || a == b)
        return predicate->bits ? a : b;
    if (predicate->op == OP_NOT) {
        select->operands[0] = operand(predicate, 0);
        select->operands[1] = b;
        select->operands[2] = a;
    }
    return select;
}

Value *apply_identities(Simplifier *s, const Target *target, Value *value) {
    if (value->op > OP_SELECT)
        return value;
    Value *a = value->operands[0];
    switch (value->op) {
    case OP_NEGATE:
    case OP_NOT:
        return a->op == value->op ? operand(a, 0) : value;
    case OP_CONVERT:
        return simplify_conversion(s, target, value);
    case OP_NARROW:
        return is_narrow_already(value) ? a : value;
    case OP_COPY:
        a = a->op == OP_COPY ? operand(a, 0) : a;
        return a->kind == value->kind ? a : value;
    case OP_SELECT:
        return simplify_select(value);
    default:
        put_constant_last(value);
        if (is_comparison(value->op))
            return simplify_comparison(s, value);
        return is_real_kind(value->kind) ? simplify_reals(target, value)
                                         : simplify_integers(s, target, value);
    }
}
