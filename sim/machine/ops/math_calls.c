// Calls of the math library, such as __nv_sinf, which nvcc would have replaced
// with libdevice's code. Each is one operation on registers. A float's function
// is worked out in double, so it hardly depends on whose C library we have.
#include "base/special_functions.h"
#include "machine/decode.h"
#include "machine/numbers.h"
#include <limits.h>

#define PREFIX "__nv_"

typedef struct {
    const char *name;
    double (*unary)(double);
    double (*binary)(double, double);
    int integer_at; // which argument is an int, counting from 1; or 0
} MathFunction;

static double scaled(double x, double exponent) {
    return ldexp(x, (int)exponent);
}

static double exponent_of(double x) {
    return x == 0 || isnan(x) ? INT_MIN : isinf(x) ? INT_MAX : logb(x);
}

static double bessel_j(double order, double x) {
    return order < 0 ? NAN : jn((int)order, x);
}

static double bessel_y(double order, double x) {
    return order < 0 ? NAN : yn((int)order, x);
}

static double next_float(double from, double towards) {
    return nextafterf((float)from, (float)towards);
}

// clang-format off
#define NAMED(name, function) {#name, function, NULL, 0},
#define UNARY(name) NAMED(name, name)
#define BINARY(name) {#name, NULL, name, 0},

static const MathFunction functions[] = {
    UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh)
    UNARY(cbrt) UNARY(cos) UNARY(cosh) UNARY(erf) UNARY(erfc) UNARY(exp)
    UNARY(exp2) UNARY(exp10) UNARY(expm1) UNARY(j0) UNARY(j1) UNARY(lgamma)
    UNARY(log) UNARY(log10) UNARY(log1p) UNARY(log2) UNARY(logb) UNARY(round)
    UNARY(sin) UNARY(sinh) UNARY(tan) UNARY(tanh) UNARY(tgamma) UNARY(y0)
    UNARY(y1) SPECIAL_FUNCTIONS(NAMED) NAMED(ilogb, exponent_of)
    NAMED(cyl_bessel_i0, modified_bessel_0)
    NAMED(cyl_bessel_i1, modified_bessel_1)
    BINARY(atan2) BINARY(fdim) BINARY(fmod) BINARY(hypot) BINARY(pow)
    BINARY(remainder) {"nextafterf", NULL, next_float, 0}, BINARY(nextafter)
    {"ldexp", NULL, scaled, 2}, {"jn", NULL, bessel_j, 1},
    {"yn", NULL, bessel_y, 1}};
// clang-format on

static double value_of(uint64_t bits, Type type) {
    return type == S32   ? (int32_t)bits
           : type == F32 ? as_float(bits)
                         : as_double(bits);
}

static uint64_t bits_of(double value, Type type) {
    if (type == S32)
        return (uint32_t)(int32_t)value;
    if (type == F32)
        return from_float((float)value);
    return isnan(value) ? 0xFFF8000000000000 : from_double(value);
}

static bool run_math(Warp *warp, const Op *op, uint32_t mask) {
    const MathFunction *function = &functions[op->mode];
    const Lanes *a = input(warp, op, 0), *b = input(warp, op, 1);
    Lanes *result = output(warp, op, 0);
    Type a_type = function->integer_at == 1 ? S32 : op->source_type;
    Type b_type = function->integer_at == 2 ? S32 : op->source_type;
    EACH_LANE (lane, mask) {
        double x = value_of(a->lane[lane], a_type);
        double y = function->unary
                       ? function->unary(x)
                       : function->binary(x, value_of(b->lane[lane], b_type));
        result->lane[lane] = bits_of(y, op->type);
    }
    return true;
}

// A float's function has an f after the name of the double's.
static const MathFunction *function_named(const char *name, Type *type) {
    for (size_t i = 0; i < COUNT(functions); i++) {
        if (!starts_with(name, functions[i].name))
            continue;
        const char *rest = name + strlen(functions[i].name);
        *type = *rest || functions[i].binary == next_float ? F32 : F64;
        if (!*rest || same(rest, "f"))
            return &functions[i];
    }
    return NULL;
}

// call (result), function, (arguments)
static bool decode_math(Decoder *d, const Form *form) {
    (void)form;
    Op *op = d->op;
    const Operand *operands = d->statement->operands;
    unsigned count = d->statement->operand_count;
    if (count < 3 || operands[0].kind != REGISTER ||
        operands[1].kind != FUNCTION || operands[1].function->is_defined ||
        !starts_with(operands[1].function->name, PREFIX))
        return false;
    const MathFunction *function = function_named(
        operands[1].function->name + strlen(PREFIX), &op->source_type);
    // The function itself is bound as the first input, and then dropped.
    if (!function || !bind(d, true, function->unary ? 2 : 3))
        return false;
    op->in++;
    op->in_count--;
    take(d, "uni");
    op->type = function->unary == exponent_of ? S32 : op->source_type;
    op->mode = (int)(function - functions);
    op->role = COMPUTES;
    op->run = run_math;
    return true;
}

const Form math_forms[] = {{"call", decode_math, 0, NULL, 0}, {0}};
