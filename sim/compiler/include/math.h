#pragma once
#include <cudasim/common.h>

typedef float float_t;
typedef double double_t;

#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define HUGE_VAL (__builtin_inf())
#define HUGE_VALF INFINITY
#define MAXFLOAT 0x1.fffffep127f
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define FP_ILOGB0 (-2147483647 - 1)
#define FP_ILOGBNAN FP_ILOGB0
#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#define math_errhandling MATH_ERRNO

#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_2_PI 0.6366197723675814
#define M_2_SQRTPI 1.1283791670955126
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476

// Each name stands for two functions, such as sin and sinf. They are grouped
// by their parameters, and by whether a GPU has an instruction for them.
// clang-format off
#define __UNARY_CALLS(X) \
    X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(cos) X(cosh) \
    X(erf) X(erfc) X(exp) X(exp2) X(expm1) X(lgamma) X(log) X(log10) X(log1p) \
    X(log2) X(logb) X(round) X(sin) X(sinh) X(tan) X(tanh) X(tgamma)
#define __UNARY_MATH(X) __UNARY_CALLS(X) \
    X(ceil) X(fabs) X(floor) X(nearbyint) X(rint) X(sqrt) X(trunc)
#define __UNARY_EXTENSIONS(X) X(exp10) X(j0) X(j1) X(y0) X(y1)
#define __BINARY_CALLS(X) \
    X(atan2) X(fdim) X(fmod) X(hypot) X(nextafter) X(remainder)
#define __BINARY_MATH(X) __BINARY_CALLS(X) X(copysign) X(fmax) X(fmin)
// clang-format on

#define __DECLARE_UNARY(name)                                                  \
    __BOTH_SIDES double name(double);                                          \
    __BOTH_SIDES float name##f(float);
#define __DECLARE_BINARY(name)                                                 \
    __BOTH_SIDES double name(double, double);                                  \
    __BOTH_SIDES float name##f(float, float);
#define __DECLARE_OTHERS(T, f)                                                 \
    __BOTH_SIDES T fma##f(T, T, T), ldexp##f(T, int), scalbn##f(T, int),       \
        scalbln##f(T, long), frexp##f(T, int *), modf##f(T, T *),              \
        remquo##f(T, T, int *), nan##f(const char *), jn##f(int, T),           \
        yn##f(int, T);                                                         \
    __BOTH_SIDES int ilogb##f(T);                                              \
    __BOTH_SIDES long lrint##f(T), lround##f(T);                               \
    __BOTH_SIDES long long llrint##f(T), llround##f(T);                        \
    __BOTH_SIDES void sincos##f(T, T *, T *);

__BEGIN_C
__UNARY_MATH(__DECLARE_UNARY)
__UNARY_EXTENSIONS(__DECLARE_UNARY)
__BINARY_MATH(__DECLARE_BINARY)
__DECLARE_BINARY(pow)
__DECLARE_OTHERS(double, )
__DECLARE_OTHERS(float, f)
__END_C

__INLINE __BOTH_SIDES int __class_of(double __x, double __least_normal) {
    double __size = fabs(__x);
    return __x != __x                ? FP_NAN
           : __size == HUGE_VAL      ? FP_INFINITE
           : __x == 0                ? FP_ZERO
           : __size < __least_normal ? FP_SUBNORMAL
                                     : FP_NORMAL;
}

__INLINE __BOTH_SIDES int isunordered(double __a, double __b) {
    return __a != __a || __b != __b;
}
__INLINE __BOTH_SIDES int isgreater(double __a, double __b) {
    return __a > __b;
}
__INLINE __BOTH_SIDES int isgreaterequal(double __a, double __b) {
    return __a >= __b;
}
__INLINE __BOTH_SIDES int isless(double __a, double __b) {
    return __a < __b;
}
__INLINE __BOTH_SIDES int islessequal(double __a, double __b) {
    return __a <= __b;
}
__INLINE __BOTH_SIDES int islessgreater(double __a, double __b) {
    return __a < __b || __a > __b;
}

#ifdef __cplusplus
#include <cudasim/math_overloads.h>
#else
__INLINE int __is_nan(double __x) {
    return __x != __x;
}
__INLINE int __infinite_sign(double __x) {
    return (__x == HUGE_VAL) - (__x == -HUGE_VAL);
}

#define fpclassify(x) __class_of(x, sizeof(x) == 4 ? 0x1p-126 : 0x1p-1022)
#define isnan(x) __is_nan(x)
#define isinf(x) __infinite_sign(x)
#define isfinite(x) (fabs(x) < HUGE_VAL)
#define isnormal(x) (fpclassify(x) == FP_NORMAL)
#define signbit(x) (copysign(1, x) < 0)
#endif

#pragma cudasim unsupported(                                                   \
    acosl, asinl, atanl, atan2l, cbrtl, ceill, cosl, coshl, expl, exp2l,       \
    fabsl, floorl, fmal, fmaxl, fminl, fmodl, frexpl, hypotl, ldexpl, logl,    \
    log2l, log10l, powl, roundl, sinl, sinhl, sqrtl, tanl, tanhl, truncl,      \
    nexttoward, nexttowardf, "long double")
