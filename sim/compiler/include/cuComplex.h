// Complex numbers, as pairs of floats or of doubles.
#pragma once
#include <math.h>
#include <vector_functions.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

// clang-format off
#define __COMPLEX(C, T, f) \
    __INLINE __BOTH_SIDES C make_##C(T __x, T __y) { return make_##T##2(__x, __y); } \
    __INLINE __BOTH_SIDES T cuCreal##f(C __a) { return __a.x; } \
    __INLINE __BOTH_SIDES T cuCimag##f(C __a) { return __a.y; } \
    __INLINE __BOTH_SIDES T cuCabs##f(C __a) { return hypot##f(__a.x, __a.y); } \
    __INLINE __BOTH_SIDES C cuConj##f(C __a) { return make_##C(__a.x, -__a.y); } \
    __INLINE __BOTH_SIDES C cuCadd##f(C __a, C __b) { \
        return make_##C(__a.x + __b.x, __a.y + __b.y); \
    } \
    __INLINE __BOTH_SIDES C cuCsub##f(C __a, C __b) { \
        return make_##C(__a.x - __b.x, __a.y - __b.y); \
    } \
    __INLINE __BOTH_SIDES C cuCmul##f(C __a, C __b) { \
        return make_##C(__a.x * __b.x - __a.y * __b.y, \
                        __a.x * __b.y + __a.y * __b.x); \
    } \
    __INLINE __BOTH_SIDES C cuCfma##f(C __a, C __b, C __c) { \
        return cuCadd##f(cuCmul##f(__a, __b), __c); \
    } \
    __INLINE __BOTH_SIDES C cuCdiv##f(C __a, C __b) { \
        T __size = cuCabs##f(__b); \
        C __turned = cuCmul##f(__a, make_##C(__b.x / __size, -__b.y / __size)); \
        return make_##C(__turned.x / __size, __turned.y / __size); \
    }
// clang-format on
__COMPLEX(cuFloatComplex, float, f)
__COMPLEX(cuDoubleComplex, double, )

__INLINE __BOTH_SIDES cuComplex make_cuComplex(float __x, float __y) {
    return make_float2(__x, __y);
}
__INLINE __BOTH_SIDES cuDoubleComplex cuComplexFloatToDouble(cuComplex __a) {
    return make_double2(__a.x, __a.y);
}
__INLINE __BOTH_SIDES cuComplex cuComplexDoubleToFloat(cuDoubleComplex __a) {
    return make_float2((float)__a.x, (float)__a.y);
}
