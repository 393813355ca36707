// What C++ adds to math.h. As with nvcc, the forms for integers and for mixed
// arguments are the host's alone, apart from pow's.
#pragma once
#include <stdlib.h>

#define __OVERLOAD __INLINE __host__ __device__
#define __SHARE_WITH_STD(name)                                                 \
    namespace std {                                                            \
    using ::name;                                                              \
    using ::name##f;                                                           \
    }
#define __OVERLOAD_UNARY(name)                                                 \
    __OVERLOAD float name(float __x) {                                         \
        return name##f(__x);                                                   \
    }                                                                          \
    template <class _T> inline double name(_T __x) {                           \
        return name((double)__x);                                              \
    }                                                                          \
    __SHARE_WITH_STD(name)
#define __OVERLOAD_BINARY(name, sides)                                         \
    __OVERLOAD float name(float __a, float __b) {                              \
        return name##f(__a, __b);                                              \
    }                                                                          \
    template <class _A, class _B> inline sides double name(_A __a, _B __b) {   \
        return name((double)__a, (double)__b);                                 \
    }                                                                          \
    __SHARE_WITH_STD(name)
#define __OVERLOAD_HOST_BINARY(name) __OVERLOAD_BINARY(name, __host__)
#define __OVERLOAD_WITH(name, T)                                               \
    __OVERLOAD float name(float __x, T __y) {                                  \
        return name##f(__x, __y);                                              \
    }                                                                          \
    template <class _T> inline double name(_T __x, T __y) {                    \
        return name((double)__x, __y);                                         \
    }                                                                          \
    __SHARE_WITH_STD(name)
#define __OVERLOAD_GIVING(name, T)                                             \
    __OVERLOAD T name(float __x) {                                             \
        return name##f(__x);                                                   \
    }                                                                          \
    template <class _T> inline T name(_T __x) {                                \
        return name((double)__x);                                              \
    }                                                                          \
    __SHARE_WITH_STD(name)
#define __OVERLOAD_TEST(name, T, of_float, of_double)                          \
    __OVERLOAD T name(float __x) {                                             \
        return of_float;                                                       \
    }                                                                          \
    __OVERLOAD T name(double __x) {                                            \
        return of_double;                                                      \
    }                                                                          \
    template <class _T> inline T name(_T __x) {                                \
        return name((double)__x);                                              \
    }                                                                          \
    namespace std {                                                            \
    using ::name;                                                              \
    }

__UNARY_MATH(__OVERLOAD_UNARY)
__BINARY_MATH(__OVERLOAD_HOST_BINARY)
__OVERLOAD_BINARY(pow, __host__ __device__)
__OVERLOAD_WITH(ldexp, int)
__OVERLOAD_WITH(scalbn, int)
__OVERLOAD_WITH(scalbln, long)
__OVERLOAD_WITH(frexp, int *)
__OVERLOAD_GIVING(ilogb, int)
__OVERLOAD_GIVING(lrint, long)
__OVERLOAD_GIVING(lround, long)
__OVERLOAD_GIVING(llrint, long long)
__OVERLOAD_GIVING(llround, long long)
__OVERLOAD_TEST(isnan, bool, __x != __x, __x != __x)
__OVERLOAD_TEST(isinf, bool, fabsf(__x) == INFINITY, fabs(__x) == HUGE_VAL)
__OVERLOAD_TEST(isfinite, bool, fabsf(__x) < INFINITY, fabs(__x) < HUGE_VAL)
__OVERLOAD_TEST(signbit, bool, copysignf(1, __x) < 0, copysign(1.0, __x) < 0)
__OVERLOAD_TEST(fpclassify, int, __class_of(__x, 0x1p-126),
                __class_of(__x, 0x1p-1022))
__OVERLOAD_TEST(isnormal, bool, fpclassify(__x) == FP_NORMAL,
                fpclassify(__x) == FP_NORMAL)

__OVERLOAD float fma(float __a, float __b, float __c) {
    return fmaf(__a, __b, __c);
}
template <class _A, class _B, class _C>
inline double fma(_A __a, _B __b, _C __c) {
    return fma((double)__a, (double)__b, (double)__c);
}
__OVERLOAD float modf(float __x, float *__whole) {
    return modff(__x, __whole);
}
__OVERLOAD float remquo(float __a, float __b, int *__quotient) {
    return remquof(__a, __b, __quotient);
}
__SHARE_WITH_STD(fma)
__SHARE_WITH_STD(modf)
__SHARE_WITH_STD(remquo)
__SHARE_WITH_STD(nan)

__OVERLOAD long abs(long __x) {
    return labs(__x);
}
__OVERLOAD long long abs(long long __x) {
    return llabs(__x);
}
__OVERLOAD float abs(float __x) {
    return fabsf(__x);
}
__OVERLOAD double abs(double __x) {
    return fabs(__x);
}

namespace std {
using ::abs;
using ::isunordered;
} // namespace std
