// math.h, and the functions that CUDA adds to it on the host.
#include "base/fused.h"
#include "base/special_functions.h"
#include "libc/parts.h"
#include "machine/numbers.h"

// Not every C library sets errno, so it is worked out from the result.
static void note_range(double result, double a, double b) {
    if (isfinite(result) || isnan(a) || isnan(b))
        return;
    if (isnan(result))
        set_errno(EDOM);
    else if (isfinite(a) && isfinite(b))
        set_errno(ERANGE);
}

static uint64_t give_double(double result, double a, double b) {
    note_range(result, a, b);
    return cpu_double_bits(result);
}

static uint64_t give_float(float result, double a, double b) {
    note_range(result, a, b);
    return cpu_float_bits(result);
}

// What is out of range gives what it does on x86-64.
static uint64_t whole(double value) {
    return fabs(value) < 0x1p63 ? (int64_t)value : INT64_MIN;
}

static int exponent_within(int64_t exponent) {
    return exponent > 9999 ? 9999 : exponent < -9999 ? -9999 : (int)exponent;
}

static double reciprocal_root(double x) {
    return 1 / sqrt(x);
}

// clang-format off
#define UNARY_FUNCTIONS(X) \
    X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(ceil) X(cos) \
    X(cosh) X(erf) X(erfc) X(exp) X(exp2) X(exp10) X(expm1) X(fabs) X(floor) \
    X(j0) X(j1) X(lgamma) X(log) X(log10) X(log1p) X(log2) X(logb) \
    X(nearbyint) X(rint) X(round) X(sin) X(sinh) X(sqrt) X(tan) X(tanh) \
    X(tgamma) X(trunc) X(y0) X(y1)
#define BINARY_FUNCTIONS(X) \
    X(atan2) X(copysign) X(fdim) X(fmax) X(fmin) X(fmod) X(hypot) X(nextafter) \
    X(pow) X(remainder)
#define CUDA_FUNCTIONS(X) SPECIAL_FUNCTIONS(X) X(rsqrt, reciprocal_root)
#define OTHER_FUNCTIONS(X) \
    X(fma) X(ldexp) X(scalbn) X(scalbln) X(jn) X(yn) X(ilogb) X(lrint) \
    X(llrint) X(lround) X(llround) X(frexp) X(modf) X(remquo) X(sincos) X(nan)

// The expression is of the first two arguments, a and b, if they are reals.
#define REAL(name, T, reals, expression) EXTERN(name) { \
        T a = (reals) > 0 ? cpu_##T(in[0]) : 0; \
        T b = (reals) > 1 ? cpu_##T(in[1]) : 0; \
        return give_##T((T)(expression), a, b); \
    }
#define UNARY(name) REAL(name, double, 1, name(a)) \
    REAL(name##f, float, 1, name##f(a))
#define BINARY(name) REAL(name, double, 2, name(a, b)) \
    REAL(name##f, float, 2, name##f(a, b))
#define CUDA(name, function) REAL(name, double, 1, function(a)) \
    REAL(name##f, float, 1, function(a))
#define INTEGER(name, T, function) \
    EXTERN(name) { return whole(function(cpu_##T(in[0]))); }

#define OTHERS(T, f) \
    EXTERN(fma##f) { \
        return cpu_##T##_bits( \
            fused_##T(cpu_##T(in[0]), cpu_##T(in[1]), cpu_##T(in[2]))); \
    } \
    REAL(ldexp##f, T, 1, ldexp##f(a, (int)in[1])) \
    REAL(scalbn##f, T, 1, ldexp##f(a, (int)in[1])) \
    REAL(scalbln##f, T, 1, ldexp##f(a, exponent_within((int64_t)in[1]))) \
    REAL(jn##f, T, 0, jn##f((int)in[0], cpu_##T(in[1]))) \
    REAL(yn##f, T, 0, yn##f((int)in[0], cpu_##T(in[1]))) \
    INTEGER(ilogb##f, T, ilogb##f) \
    INTEGER(lrint##f, T, rint##f) INTEGER(llrint##f, T, rint##f) \
    INTEGER(lround##f, T, round##f) INTEGER(llround##f, T, round##f) \
    EXTERN(frexp##f) { \
        int exponent = 0; \
        T fraction = frexp##f(cpu_##T(in[0]), &exponent); \
        cpu_store(in[1], exponent, 4); \
        return cpu_##T##_bits(fraction); \
    } \
    EXTERN(modf##f) { \
        T integer, fraction = modf##f(cpu_##T(in[0]), &integer); \
        cpu_store(in[1], cpu_##T##_bits(integer), sizeof integer); \
        return cpu_##T##_bits(fraction); \
    } \
    EXTERN(remquo##f) { \
        int quotient = 0; \
        T rest = remquo##f(cpu_##T(in[0]), cpu_##T(in[1]), &quotient); \
        cpu_store(in[2], quotient % 8, 4); \
        return cpu_##T##_bits(rest); \
    } \
    EXTERN(sincos##f) { \
        cpu_store(in[1], call_sin##f(in), sizeof(T)); \
        cpu_store(in[2], call_cos##f(in), sizeof(T)); \
        return 0; \
    } \
    EXTERN(nan##f) { return cpu_##T##_bits(nan##f(cpu_string(in[0]))); }

UNARY_FUNCTIONS(UNARY)
BINARY_FUNCTIONS(BINARY)
CUDA_FUNCTIONS(CUDA)
OTHERS(double, )
OTHERS(float, f)

// The conversions on which cuda_fp16.h and cuda_bf16.h build.
#define NARROW(name, type) \
    EXTERN(__##name##_bits) { return narrow(cpu_float(in[0]), type, NEAREST); } \
    EXTERN(__##name##_value) { return cpu_float_bits((float)widen(in[0], type)); }
NARROW(half, F16)
NARROW(bfloat16, BF16)

#define ROWS(name) ROW(name), ROW(name##f),
#define CUDA_ROWS(name, function) ROWS(name)

const Extern libc_math[] = {
    UNARY_FUNCTIONS(ROWS) BINARY_FUNCTIONS(ROWS) CUDA_FUNCTIONS(CUDA_ROWS)
    OTHER_FUNCTIONS(ROWS) ROW(__half_bits), ROW(__half_value),
    ROW(__bfloat16_bits), ROW(__bfloat16_value), {0}};
