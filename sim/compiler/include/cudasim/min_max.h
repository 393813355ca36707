// The min and max that CUDA gives to both host and device code.
#pragma once
#include <math.h>

// A signed argument beside an unsigned one is converted, as in a comparison.
// clang-format off
#define __EXTREME(name, text, T, constraint) __OVERLOAD T name(T a, T b) { \
        T r; \
        asm(text " %0, %1, %2;" : "=" constraint(r) : constraint(a), constraint(b)); \
        return r; \
    }
#define __MIXED(name, T, Other) \
    __OVERLOAD T name(T a, Other b) { return name(a, (T)b); } \
    __OVERLOAD T name(Other a, T b) { return name((T)a, b); }
#define __EXTREMES_OF(name, T, bits, constraint) \
    __EXTREME(name, #name ".s" bits, T, constraint) \
    __EXTREME(name, #name ".u" bits, unsigned T, constraint) \
    __MIXED(name, unsigned T, T)
#define __EXTREMES(name) \
    __EXTREMES_OF(name, int, "32", "r") \
    __EXTREMES_OF(name, long, "64", "l") \
    __EXTREMES_OF(name, long long, "64", "l") \
    __EXTREME(u##name, #name ".u32", unsigned, "r") \
    __EXTREME(ll##name, #name ".s64", long long, "l") \
    __EXTREME(ull##name, #name ".u64", unsigned long long, "l") \
    __OVERLOAD float name(float a, float b) { return f##name##f(a, b); } \
    __OVERLOAD double name(double a, double b) { return f##name(a, b); } \
    __MIXED(name, double, float)
// clang-format on
__EXTREMES(min)
__EXTREMES(max)
