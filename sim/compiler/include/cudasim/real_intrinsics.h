// Arithmetic with a chosen rounding, conversions, and the fast approximations.
#pragma once
#include <cudasim/instructions.h>

// clang-format off
#define __ROUNDED_ARITHMETIC(T, letter, mode, text) \
    __BINARY(T, __##letter##add_##mode, "add" text, T) \
    __BINARY(T, __##letter##sub_##mode, "sub" text, T) \
    __BINARY(T, __##letter##mul_##mode, "mul" text, T) \
    __BINARY(T, __##letter##div_##mode, "div" text, T) \
    __UNARY(T, __##letter##rcp_##mode, "rcp" text, T) \
    __UNARY(T, __##letter##sqrt_##mode, "sqrt" text, T)
#define __TO_INTEGERS(T, mode, rounding, type) \
    __UNARY(int, __##T##2int_##mode, "cvt" rounding "i.s32" type, T) \
    __UNARY(unsigned, __##T##2uint_##mode, "cvt" rounding "i.u32" type, T) \
    __UNARY(__s64, __##T##2ll_##mode, "cvt" rounding "i.s64" type, T) \
    __UNARY(__u64, __##T##2ull_##mode, "cvt" rounding "i.u64" type, T) \
    __UNARY(T, __ll2##T##_##mode, "cvt" rounding type ".s64", __s64) \
    __UNARY(T, __ull2##T##_##mode, "cvt" rounding type ".u64", __u64)
#define __ROUNDED(mode, rounding) \
    __ROUNDED_ARITHMETIC(float, f, mode, rounding ".f32") \
    __ROUNDED_ARITHMETIC(double, d, mode, rounding ".f64") \
    __TERNARY(float, __fmaf_##mode, "fma" rounding ".f32", float, float) \
    __TERNARY(float, __fmaf_ieee_##mode, "fma" rounding ".f32", float, float) \
    __TERNARY(double, __fma_##mode, "fma" rounding ".f64", double, double) \
    __TO_INTEGERS(float, mode, rounding, ".f32") \
    __TO_INTEGERS(double, mode, rounding, ".f64") \
    __UNARY(float, __int2float_##mode, "cvt" rounding ".f32.s32", int) \
    __UNARY(float, __uint2float_##mode, "cvt" rounding ".f32.u32", unsigned) \
    __UNARY(float, __double2float_##mode, "cvt" rounding ".f32.f64", double)
// clang-format on
__ROUNDED(rn, ".rn")
__ROUNDED(rz, ".rz")
__ROUNDED(ru, ".rp")
__ROUNDED(rd, ".rm")
__UNARY(double, __int2double_rn, "cvt.rn.f64.s32", int)
__UNARY(double, __uint2double_rn, "cvt.rn.f64.u32", unsigned)

__UNARY(int, __float_as_int, "mov.b32", float)
__UNARY(unsigned, __float_as_uint, "mov.b32", float)
__UNARY(float, __int_as_float, "mov.b32", int)
__UNARY(float, __uint_as_float, "mov.b32", unsigned)
__UNARY(__s64, __double_as_longlong, "mov.b64", double)
__UNARY(double, __longlong_as_double, "mov.b64", __s64)
__INTRINSIC int __double2loint(double x) {
    return (int)__double_as_longlong(x);
}
__INTRINSIC int __double2hiint(double x) {
    return (int)(__double_as_longlong(x) >> 32);
}
__INTRINSIC double __hiloint2double(int high, int low) {
    return __longlong_as_double((__u64)high << 32 | (unsigned)low);
}

__UNARY(float, __saturatef, "cvt.sat.f32.f32", float)
__UNARY(float, __sinf, "sin.approx.f32", float)
__UNARY(float, __cosf, "cos.approx.f32", float)
__UNARY(float, __tanhf, "tanh.approx.f32", float)
__UNARY(float, __log2f, "lg2.approx.f32", float)
__UNARY(float, __fast_exp2f, "ex2.approx.f32", float)
__BINARY(float, __fdividef, "div.approx.f32", float)
__INTRINSIC float __expf(float x) {
    return __fast_exp2f(x * 0x1.715476p0f);
}
__INTRINSIC float __exp10f(float x) {
    return __fast_exp2f(x * 0x1.a934fp1f);
}
__INTRINSIC float __logf(float x) {
    return __log2f(x) * 0x1.62e43p-1f;
}
__INTRINSIC float __log10f(float x) {
    return __log2f(x) * 0x1.344136p-2f;
}
__INTRINSIC float __powf(float x, float y) {
    return __fast_exp2f(__log2f(x) * y);
}
__INTRINSIC float __tanf(float x) {
    return __fdividef(__sinf(x), __cosf(x));
}
__INTRINSIC float __frsqrt_rn(float x) {
    return (float)__drcp_rn(__dsqrt_rn(x));
}
__INTRINSIC void __sincosf(float x, float *sine, float *cosine) {
    *sine = __sinf(x);
    *cosine = __cosf(x);
}
