// Conversions and operators, on constants.
#include "compiler/evaluator/evaluator.h"
#include <math.h>

uint64_t extend_bits(uint64_t bits, unsigned width, bool is_signed) {
    if (width == 0 || width >= 64)
        return bits;
    uint64_t top = (uint64_t)1 << (width - 1);
    bits &= 2 * top - 1;
    return is_signed ? (bits ^ top) - top : bits;
}

static Value integer_of(uint64_t bits, const Type *type) {
    return (Value){.integer =
                       extend_bits(bits, 8 * size_of(type), is_signed(type))};
}

static Value real_of(double real, const Type *type) {
    return (Value){.real = type->kind == TYPE_FLOAT ? (float)real : real};
}

bool is_true(Value value, const Type *type) {
    return is_real(type) ? value.real != 0 : value.integer || value.object;
}

// Out of range it is undefined, and gcc and the GPU both give the nearest.
static Value truncated(double real, const Type *type) {
    int width = 8 * (int)size_of(type) - is_signed(type);
    uint64_t largest = extend_bits(UINT64_MAX, width, false);
    double limit = ldexp(1, width);
    if (real >= limit)
        return (Value){.integer = largest};
    if (isnan(real) || (real < 0 && !is_signed(type)))
        return (Value){0};
    if (real <= -limit)
        return (Value){.integer = ~largest};
    return (Value){.integer =
                       real < 0 ? (uint64_t)(int64_t)real : (uint64_t)real};
}

Value convert_value(Evaluation *evaluation, Value value, const Type *from,
                    const Type *to) {
    if (to->kind == TYPE_VOID)
        return (Value){0};
    if (to->kind == TYPE_BOOL)
        return (Value){.integer = is_true(value, from)};
    if (value.object)
        return size_of(to) == 8 && !is_real(to)
                   ? value
                   : not_constant(evaluation,
                                  "it converts an address to a number");
    if (is_real(from))
        return is_real(to) ? real_of(value.real, to)
                           : truncated(value.real, to);
    if (!is_real(to))
        return integer_of(value.integer, to);
    // By way of a double, a float would be rounded twice.
    int64_t as_signed = (int64_t)value.integer;
    if (to->kind == TYPE_FLOAT)
        return real_of(
            is_signed(from) ? (float)as_signed : (float)value.integer, to);
    return real_of(is_signed(from) ? (double)as_signed : (double)value.integer,
                   to);
}

static Value compared(ExpressionKind kind, bool is_less, bool is_equal,
                      bool is_greater) {
    bool truths[] = {is_equal,   !is_equal,
                     is_less,    is_less || is_equal,
                     is_greater, is_greater || is_equal};
    return (Value){.integer = truths[kind - EXPRESSION_EQUAL]};
}

static bool is_comparison(ExpressionKind kind) {
    return kind >= EXPRESSION_EQUAL && kind <= EXPRESSION_GREATER_EQUAL;
}

// A double has enough digits that rounding its result to float is exact.
static Value apply_to_reals(ExpressionKind kind, const Type *type, double a,
                            double b) {
    if (is_comparison(kind))
        return compared(kind, (a < b), a == b, (a > b));
    double result = kind == EXPRESSION_ADD        ? a + b
                    : kind == EXPRESSION_SUBTRACT ? a - b
                    : kind == EXPRESSION_MULTIPLY ? a * b
                                                  : a / b;
    // Processors differ over the sign of a new NaN.
    return real_of(isnan(result) ? NAN : result, type);
}

static uint64_t quotient(uint64_t a, uint64_t b, const Type *type) {
    if (!is_signed(type))
        return a / b;
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static Value apply_to_integers(Evaluation *evaluation, ExpressionKind kind,
                               const Type *type, uint64_t a, uint64_t b) {
    if ((kind == EXPRESSION_DIVIDE || kind == EXPRESSION_REMAINDER) && !b)
        return not_constant(evaluation, "it divides by zero");
    if ((kind == EXPRESSION_SHIFT_LEFT || kind == EXPRESSION_SHIFT_RIGHT) &&
        b >= 8 * size_of(type))
        return not_constant(evaluation,
                            "it shifts by more bits than there are");
    uint64_t sign = is_signed(type) && (int64_t)a < 0 ? UINT64_MAX : 0;
    bool is_less = is_signed(type) ? (int64_t)a < (int64_t)b : a < b;
    switch (kind) {
    case EXPRESSION_ADD:
        return integer_of(a + b, type);
    case EXPRESSION_SUBTRACT:
        return integer_of(a - b, type);
    case EXPRESSION_MULTIPLY:
        return integer_of(a * b, type);
    case EXPRESSION_DIVIDE:
        return integer_of(quotient(a, b, type), type);
    case EXPRESSION_REMAINDER:
        return integer_of(a - quotient(a, b, type) * b, type);
    case EXPRESSION_BIT_AND:
        return integer_of(a & b, type);
    case EXPRESSION_BIT_OR:
        return integer_of(a | b, type);
    case EXPRESSION_BIT_XOR:
        return integer_of(a ^ b, type);
    case EXPRESSION_SHIFT_LEFT:
        return integer_of(a << b, type);
    case EXPRESSION_SHIFT_RIGHT:
        return integer_of(((a ^ sign) >> b) ^ sign, type);
    default:
        return compared(kind, is_less, a == b, !is_less && a != b);
    }
}

static Value apply_to_pointer(Evaluation *evaluation, ExpressionKind kind,
                              const Type *type, Value left, Value right) {
    uint64_t size = larger(size_of(type->base), 1);
    if (right.object !=
        (kind == EXPRESSION_POINTER_DIFFERENCE ? left.object : NULL))
        return not_constant(evaluation,
                            "it mixes the addresses of different objects");
    if (kind == EXPRESSION_POINTER_DIFFERENCE)
        return (Value){.integer = (int64_t)(left.integer - right.integer) /
                                  (int64_t)size};
    left.integer +=
        (kind == EXPRESSION_POINTER_ADD ? size : -size) * right.integer;
    return left;
}

// One of them, at least, is an address, though it may be cast to an integer.
static Value apply_to_addresses(Evaluation *evaluation, ExpressionKind kind,
                                const Type *type, Value left, Value right) {
    if (left.object == right.object &&
        (is_comparison(kind) || kind == EXPRESSION_SUBTRACT))
        return apply_to_integers(evaluation, kind, type, left.integer,
                                 right.integer);
    if (kind == EXPRESSION_EQUAL || kind == EXPRESSION_NOT_EQUAL) {
        if (!is_true(left, type) || !is_true(right, type) ||
            (left.object && right.object && !left.integer && !right.integer))
            return (Value){.integer = kind == EXPRESSION_NOT_EQUAL};
    } else if (kind == EXPRESSION_ADD && !(left.object && right.object)) {
        return (Value){.integer = left.integer + right.integer,
                       .object = left.object ? left.object : right.object};
    } else if (kind == EXPRESSION_SUBTRACT && !right.object) {
        left.integer -= right.integer;
        return left;
    }
    return not_constant(evaluation,
                        "an address is not known until the program runs");
}

Value apply_operator(Evaluation *evaluation, ExpressionKind kind,
                     const Type *type, Value left, Value right) {
    if (kind >= EXPRESSION_POINTER_ADD && kind <= EXPRESSION_POINTER_DIFFERENCE)
        return apply_to_pointer(evaluation, kind, type, left, right);
    if (left.object || right.object)
        return apply_to_addresses(evaluation, kind, type, left, right);
    if (is_real(type))
        return apply_to_reals(kind, type, left.real, right.real);
    return apply_to_integers(evaluation, kind, type, left.integer,
                             right.integer);
}

static bool is_version_of(const Symbol *function, const char *name) {
    if (!starts_with(function->name, name))
        return false;
    const char *suffix = function->name + strlen(name);
    return !*suffix || same(suffix, "f");
}

// gcc lets a C global be initialised with 4 * atan(1), and programs do so.
bool apply_maths(const Symbol *function, const double *arguments,
                 double *result) {
    static const struct {
        const char *name;
        double (*function)(double);
    } table[] = {
        {"sqrt", sqrt}, {"cbrt", cbrt}, {"sin", sin},     {"cos", cos},
        {"tan", tan},   {"asin", asin}, {"acos", acos},   {"atan", atan},
        {"exp", exp},   {"log", log},   {"log2", log2},   {"log10", log10},
        {"fabs", fabs}, {"ceil", ceil}, {"floor", floor}, {"round", round}};
    *result =
        is_version_of(function, "pow") ? pow(arguments[0], arguments[1]) : NAN;
    for (size_t i = 0; i < COUNT(table); i++)
        if (is_version_of(function, table[i].name))
            *result = table[i].function(arguments[0]);
    return isfinite(*result);
}
