// make_float4 and its kin.
#pragma once
#include <vector_types.h>

#define __MAKER(name, parameters, ...)                                         \
    __INLINE __BOTH_SIDES name make_##name parameters {                        \
        name __made = {__VA_ARGS__};                                           \
        return __made;                                                         \
    }
#define __MAKER_OF_FOUR(name, T) __MAKER(name, (T x, T y, T z, T w), x, y, z, w)
#define __MAKERS(name, T)                                                      \
    __MAKER(name##1, (T x), x)                                                 \
    __MAKER(name##2, (T x, T y), x, y)                                         \
    __MAKER(name##3, (T x, T y, T z), x, y, z)                                 \
    __MAKER_OF_FOUR(name##4, T)
#define __ALIGNED_MAKERS(name, T)                                              \
    __MAKER_OF_FOUR(name##4_16a, T)                                            \
    __MAKER_OF_FOUR(name##4_32a, T)

__NARROW_ELEMENTS(__MAKERS)
__WIDE_ELEMENTS(__MAKERS)
__WIDE_ELEMENTS(__ALIGNED_MAKERS)
