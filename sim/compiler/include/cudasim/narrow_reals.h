// A 16-bit floating-point type H, and a pair of them, H2. A float has over
// twice the digits, so arithmetic that is done in float rounds correctly. N is
// the type's name in functions such as __float2half.
#pragma once
#include <cuda_runtime.h>

// clang-format off
#define __FROM_NUMBER(H, N, T) \
    __host__ __device__ H(T __n) : __x(__##N##_bits((float)__n)) {}
#define __NARROW_TYPES(H, H2, N, type) \
    __DEFINE_1(__DEVICE_FORM, __u16, __##N##_bits, "cvt.rn" type ".f32", float) \
    __DEFINE_1(__DEVICE_FORM, float, __##N##_value, "cvt.f32" type, __u16) \
    struct H { \
        unsigned short __x; \
        H() = default; \
        __FROM_NUMBER(H, N, float) \
        __FROM_WIDE(H, N, double) __FROM_WIDE(H, N, int) \
        __FROM_WIDE(H, N, unsigned) __FROM_WIDE(H, N, long) \
        __FROM_WIDE(H, N, unsigned long) __FROM_WIDE(H, N, long long) \
        __FROM_WIDE(H, N, unsigned long long) \
        __host__ __device__ operator float() const { return __##N##_value(__x); } \
    }; \
    struct __attribute__((aligned(4))) H2 { H x, y; };
#define __FROM_WIDE(H, N, T) \
    __host__ __device__ H(T __n) : __x(__##N##_bits(__odd_float((double)__n))) {}

#define __NARROW_CONVERSIONS(H, H2, N, type) \
    __OVERLOAD H __float2##N(float __n) { return H(__n); } \
    __OVERLOAD H __float2##N##_rn(float __n) { return H(__n); } \
    __OVERLOAD H __double2##N(double __n) { return H(__n); } \
    __OVERLOAD H __int2##N##_rn(int __n) { return H(__n); } \
    __OVERLOAD H __uint2##N##_rn(unsigned __n) { return H(__n); } \
    __OVERLOAD float __##N##2float(H __a) { return __a; } \
    __INTRINSIC int __##N##2int_rn(H __a) { return __float2int_rn(__a); } \
    __OVERLOAD int __##N##2int_rz(H __a) { return (int)(float)__a; } \
    __OVERLOAD __u16 __##N##_as_ushort(H __a) { return __a.__x; } \
    __OVERLOAD short __##N##_as_short(H __a) { return (short)__a.__x; } \
    __OVERLOAD H __ushort_as_##N(__u16 __bits) { H __a; __a.__x = __bits; return __a; } \
    __OVERLOAD H __short_as_##N(short __bits) { return __ushort_as_##N(__bits); } \
    __OVERLOAD H2 make_##N##2(H __a, H __b) { return H2{__a, __b}; } \
    __OVERLOAD H2 __halves2##N##2(H __a, H __b) { return H2{__a, __b}; } \
    __OVERLOAD H2 __##N##2##N##2(H __a) { return H2{__a, __a}; } \
    __OVERLOAD H2 __floats2##N##2_rn(float __a, float __b) { return H2{H(__a), H(__b)}; } \
    __OVERLOAD H2 __float2##N##2_rn(float __a) { return H2{H(__a), H(__a)}; } \
    __OVERLOAD H2 __float22##N##2_rn(float2 __a) { return H2{H(__a.x), H(__a.y)}; } \
    __OVERLOAD float2 __##N##22float2(H2 __a) { return float2{(float)__a.x, (float)__a.y}; } \
    __OVERLOAD H __low2##N(H2 __a) { return __a.x; } \
    __OVERLOAD H __high2##N(H2 __a) { return __a.y; } \
    __OVERLOAD float __low2float(H2 __a) { return __a.x; } \
    __OVERLOAD float __high2float(H2 __a) { return __a.y; } \
    __INTRINSIC unsigned __word_of(H2 __a) { return __a.x.__x | (unsigned)__a.y.__x << 16; } \
    __INTRINSIC H2 __word_as_##N##2(unsigned __bits) { \
        return H2{__ushort_as_##N(__bits), __ushort_as_##N(__bits >> 16)}; \
    }

#define __NARROW_BINARY(H, H2, name, result) \
    __OVERLOAD H name(H __a, H __b) { return H(result); } \
    __OVERLOAD H2 __PAIRED_##name(H2 __a, H2 __b) { \
        return H2{name(__a.x, __b.x), name(__a.y, __b.y)}; \
    }
#define __PAIRED___hadd __hadd2
#define __PAIRED___hsub __hsub2
#define __PAIRED___hmul __hmul2
#define __PAIRED___hdiv __h2div
#define __PAIRED___hmin __hmin2
#define __PAIRED___hmax __hmax2
#define __NARROW_OPERATOR(H, H2, name, op) \
    __NARROW_BINARY(H, H2, name, (float)__a op (float)__b) \
    __OVERLOAD H operator op(H __a, H __b) { return name(__a, __b); } \
    __OVERLOAD H2 operator op(H2 __a, H2 __b) { return __PAIRED_##name(__a, __b); } \
    __OVERLOAD H &operator op##=(H &__a, H __b) { return __a = __a op __b; } \
    __OVERLOAD H2 &operator op##=(H2 &__a, H2 __b) { return __a = __a op __b; }
#define __NARROW_TEST(H, name, op) \
    __OVERLOAD bool operator op(H __a, H __b) { return (float)__a op (float)__b; } \
    __OVERLOAD bool name(H __a, H __b) { return __a op __b && !isunordered((float)__a, (float)__b); }
#define __NARROW_FUNCTION(H, H2, name) \
    __INTRINSIC H h##name(H __a) { return H(name##f((float)__a)); } \
    __INTRINSIC H2 h2##name(H2 __a) { return H2{h##name(__a.x), h##name(__a.y)}; }

#define __NARROW_ARITHMETIC(H, H2, N, type) \
    __NARROW_OPERATOR(H, H2, __hadd, +) __NARROW_OPERATOR(H, H2, __hsub, -) \
    __NARROW_OPERATOR(H, H2, __hmul, *) __NARROW_OPERATOR(H, H2, __hdiv, /) \
    __NARROW_BINARY(H, H2, __hmin, fminf(__a, __b)) \
    __NARROW_BINARY(H, H2, __hmax, fmaxf(__a, __b)) \
    __NARROW_TEST(H, __heq, ==) __NARROW_TEST(H, __hne, !=) \
    __NARROW_TEST(H, __hlt, <) __NARROW_TEST(H, __hle, <=) \
    __NARROW_TEST(H, __hgt, >) __NARROW_TEST(H, __hge, >=) \
    __NARROW_FUNCTION(H, H2, sqrt) __NARROW_FUNCTION(H, H2, rsqrt) \
    __NARROW_FUNCTION(H, H2, exp) __NARROW_FUNCTION(H, H2, exp2) \
    __NARROW_FUNCTION(H, H2, log) __NARROW_FUNCTION(H, H2, log2) \
    __NARROW_FUNCTION(H, H2, sin) __NARROW_FUNCTION(H, H2, cos) \
    __NARROW_FUNCTION(H, H2, floor) __NARROW_FUNCTION(H, H2, ceil) \
    __NARROW_FUNCTION(H, H2, trunc) __NARROW_FUNCTION(H, H2, rint) \
    __INTRINSIC H hrcp(H __a) { return H(1 / (float)__a); } \
    __OVERLOAD H __hneg(H __a) { return H(-(float)__a); } \
    __OVERLOAD H __habs(H __a) { return H(fabsf(__a)); } \
    __OVERLOAD H2 __hneg2(H2 __a) { return H2{__hneg(__a.x), __hneg(__a.y)}; } \
    __OVERLOAD H2 __habs2(H2 __a) { return H2{__habs(__a.x), __habs(__a.y)}; } \
    __OVERLOAD H operator-(H __a) { return __hneg(__a); } \
    __OVERLOAD H2 operator-(H2 __a) { return __hneg2(__a); } \
    __OVERLOAD bool __hisnan(H __a) { return __a != __a; } \
    __OVERLOAD int __hisinf(H __a) { return ((float)__a == INFINITY) - ((float)__a == -INFINITY); } \
    __TERNARY(__u16, __##N##_fma, "fma.rn" type, __u16, __u16) \
    __INTRINSIC H __hfma(H __a, H __b, H __c) { \
        return __ushort_as_##N(__##N##_fma(__a.__x, __b.__x, __c.__x)); \
    } \
    __INTRINSIC H2 __hfma2(H2 __a, H2 __b, H2 __c) { \
        return H2{__hfma(__a.x, __b.x, __c.x), __hfma(__a.y, __b.y, __c.y)}; \
    }

#define __NARROW_SHUFFLE(H, H2, N, name, Lane) \
    __INTRINSIC H name(unsigned __mask, H __a, Lane __lane, int __width = 32) { \
        return __ushort_as_##N(name(__mask, (unsigned)__a.__x, __lane, __width)); \
    } \
    __INTRINSIC H2 name(unsigned __mask, H2 __a, Lane __lane, int __width = 32) { \
        return __word_as_##N##2(name(__mask, __word_of(__a), __lane, __width)); \
    }
#define __NARROW_MOVES(H, H2, N, type) \
    __NARROW_SHUFFLE(H, H2, N, __shfl_sync, int) \
    __NARROW_SHUFFLE(H, H2, N, __shfl_up_sync, unsigned) \
    __NARROW_SHUFFLE(H, H2, N, __shfl_down_sync, unsigned) \
    __NARROW_SHUFFLE(H, H2, N, __shfl_xor_sync, int) \
    __INTRINSIC H __ldg(const H *__at) { return __ushort_as_##N(__ldg((const __u16 *)__at)); } \
    __INTRINSIC H2 __ldg(const H2 *__at) { return __word_as_##N##2(__ldg((const unsigned *)__at)); }

#define __NARROW_REAL(...) __NARROW_TYPES(__VA_ARGS__) __NARROW_CONVERSIONS(__VA_ARGS__) \
    __NARROW_ARITHMETIC(__VA_ARGS__) __NARROW_MOVES(__VA_ARGS__)
// clang-format on

// A float that a narrower type will round just as it would the double.
__OVERLOAD float __odd_float(double __n) {
    union {
        float __value;
        unsigned __bits;
    } __near = {(float)__n};
    if (__near.__value < __n || __near.__value > __n)
        __near.__bits =
            (__near.__bits - (fabsf(__near.__value) > fabs(__n))) | 1;
    return __near.__value;
}

// clang-format off
#pragma cudasim unsupported( \
    __hadd_*, __hadd2_*, __hsub_*, __hsub2_*, __hmul_*, __hmul2_*, __hfma_*, \
    __hfma2_*, __hb*, __heq*, __hne*, __hlt*, __hle*, __hgt*, __hge*, __hmax*, \
    __hmin*, htanh*, h2tanh*, __hisnan2, __lowhigh2highlow, hexp10, hlog10, \
    h2rcp, __hcmadd, h2exp10, h2log10)
// clang-format on
