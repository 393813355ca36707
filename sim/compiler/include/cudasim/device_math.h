// The device's forms of math.h's functions, and those that CUDA adds. What is
// not an instruction is a call, such as __nv_sinf, that the simulator answers.
#pragma once
#include <cudasim/instructions.h>
#include <math.h>

// clang-format off
#define __CALL(head, R, name, parameters, arguments) \
    extern "C" __device__ R __nv_##name parameters; \
    head R name parameters { return __nv_##name arguments; }
#define __CALLS_1(head, name) \
    __CALL(head, double, name, (double x), (x)) \
    __CALL(head, float, name##f, (float x), (x))
#define __CALLS_2(head, name) \
    __CALL(head, double, name, (double x, double y), (x, y)) \
    __CALL(head, float, name##f, (float x, float y), (x, y))
#define __STANDARD_1(name) __CALLS_1(__DEVICE_FORM, name)
#define __STANDARD_2(name) __CALLS_2(__DEVICE_FORM, name)
#define __EXTRA_1(name) __STANDARD_1(name) \
    __OVERLOAD float name(float x) { return name##f(x); }

#define __STANDARD_OTHERS(T, f, type) \
    __DEFINE_1(__DEVICE_FORM, T, fabs##f, "abs" type, T) \
    __DEFINE_1(__DEVICE_FORM, T, sqrt##f, "sqrt.rn" type, T) \
    __DEFINE_1(__DEVICE_FORM, T, rsqrt##f, "rsqrt.approx" type, T) \
    __DEFINE_1(__DEVICE_FORM, T, floor##f, "cvt.rmi" type type, T) \
    __DEFINE_1(__DEVICE_FORM, T, ceil##f, "cvt.rpi" type type, T) \
    __DEFINE_1(__DEVICE_FORM, T, trunc##f, "cvt.rzi" type type, T) \
    __DEFINE_1(__DEVICE_FORM, T, rint##f, "cvt.rni" type type, T) \
    __DEFINE_1(__DEVICE_FORM, T, nearbyint##f, "cvt.rni" type type, T) \
    __DEFINE_1(__DEVICE_FORM, long, lrint##f, "cvt.rni.s64" type, T) \
    __DEFINE_1(__DEVICE_FORM, __s64, llrint##f, "cvt.rni.s64" type, T) \
    __DEFINE_2(__DEVICE_FORM, T, fmin##f, "min" type, T) \
    __DEFINE_2(__DEVICE_FORM, T, fmax##f, "max" type, T) \
    __DEFINE_3(__DEVICE_FORM, T, fma##f, "fma.rn" type, T, T) \
    __DEVICE_FORM T copysign##f(T x, T sign) __RETURN_RESULT( \
        T, "copysign" type " %0, %1, %2;", __IN_##T(sign), __IN_##T(x)) \
    __CALL(__DEVICE_FORM, int, ilogb##f, (T x), (x)) \
    __CALL(__DEVICE_FORM, T, ldexp##f, (T x, int n), (x, n)) \
    __CALL(__DEVICE_FORM, T, jn##f, (int n, T x), (n, x)) \
    __CALL(__DEVICE_FORM, T, yn##f, (int n, T x), (n, x)) \
    __DEVICE_FORM T scalbn##f(T x, int n) { return ldexp##f(x, n); } \
    __DEVICE_FORM T scalbln##f(T x, long n) { \
        return ldexp##f(x, n > 9999 ? 9999 : n < -9999 ? -9999 : (int)n); \
    } \
    __DEVICE_FORM long lround##f(T x) { return (long)round##f(x); } \
    __DEVICE_FORM __s64 llround##f(T x) { return (__s64)round##f(x); } \
    __DEVICE_FORM T nan##f(const char *) { return NAN; }

// The functions that have a second result.
#define __WITH_POINTERS(T, f) \
    __DEVICE_FORM T frexp##f(T x, int *exponent) { \
        int n = x != 0 && isfinite(x) ? ilogb##f(x) + 1 : 0; \
        *exponent = n; \
        return ldexp##f(x, -n); \
    } \
    __DEVICE_FORM T modf##f(T x, T *whole) { \
        *whole = trunc##f(x); \
        return copysign##f(isinf(x) ? 0 : x - trunc##f(x), x); \
    } \
    __DEVICE_FORM T remquo##f(T x, T y, int *quotient) { \
        T rest = remainder##f(x, y), part = fmod##f(x, 8 * y); \
        int n = (int)rint##f(fabs##f(part / y - rest / y)) & 7; \
        *quotient = (x < 0) == (y < 0) ? n : -n; \
        return rest; \
    } \
    __DEVICE_FORM void sincos##f(T x, T *sine, T *cosine) { \
        *sine = sin##f(x); \
        *cosine = cos##f(x); \
    } \
    __OVERLOAD void sincospi##f(T x, T *sine, T *cosine) { \
        *sine = sinpi##f(x); \
        *cosine = cospi##f(x); \
    }

#define __LENGTHS(T, f) \
    __INTRINSIC T rhypot##f(T a, T b) { \
        return (T)(1 / hypot((double)a, (double)b)); \
    } \
    __INTRINSIC T norm4d##f(T a, T b, T c, T d) { \
        return (T)hypot(hypot((double)a, (double)b), \
                        hypot((double)c, (double)d)); \
    } \
    __INTRINSIC T norm##f(int count, const T *parts) { \
        double length = 0; \
        for (int i = 0; i < count; i++) \
            length = hypot(length, (double)parts[i]); \
        return (T)length; \
    } \
    __INTRINSIC T norm3d##f(T a, T b, T c) { return norm4d##f(a, b, c, 0); } \
    __INTRINSIC T rnorm3d##f(T a, T b, T c) { return 1 / norm3d##f(a, b, c); } \
    __INTRINSIC T rnorm4d##f(T a, T b, T c, T d) { \
        return 1 / norm4d##f(a, b, c, d); \
    } \
    __INTRINSIC T rnorm##f(int count, const T *parts) { \
        return 1 / norm##f(count, parts); \
    }

__UNARY_CALLS(__STANDARD_1)
__BINARY_CALLS(__STANDARD_2)
__STANDARD_2(pow)
__UNARY_EXTENSIONS(__EXTRA_1)
__EXTRA_1(rcbrt) __EXTRA_1(sinpi) __EXTRA_1(cospi) __EXTRA_1(erfinv)
__EXTRA_1(erfcinv) __EXTRA_1(erfcx) __EXTRA_1(normcdf) __EXTRA_1(normcdfinv)
__CALLS_1(__INTRINSIC, cyl_bessel_i0) __CALLS_1(__INTRINSIC, cyl_bessel_i1)
    // clang-format on
    __STANDARD_OTHERS(double, , ".f64") __STANDARD_OTHERS(float, f, ".f32")
        __WITH_POINTERS(double, ) __WITH_POINTERS(float, f) __LENGTHS(double, )
            __LENGTHS(float, f)

                __INTRINSIC float fdividef(float a, float b) {
    return a / b;
}
__OVERLOAD float rsqrt(float x) {
    return rsqrtf(x);
}
__OVERLOAD float jn(int n, float x) {
    return jnf(n, x);
}
__OVERLOAD float yn(int n, float x) {
    return ynf(n, x);
}
__OVERLOAD void sincos(float x, float *sine, float *cosine) {
    sincosf(x, sine, cosine);
}
__OVERLOAD void sincospi(float x, float *sine, float *cosine) {
    sincospif(x, sine, cosine);
}
