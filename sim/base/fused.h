// a * b + c, rounded once. WebAssembly has no such instruction, and its C
// library's fma is slow, so there it is made from ordinary arithmetic.
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

// What rounding took from a + b, exactly.
static inline double lost_from_sum(double a, double b) {
    double sum = a + b, b_taken = sum - a;
    return (a - (sum - b_taken)) + (b - b_taken);
}

typedef union {
    double value;
    uint64_t bits;
} DoubleBits;

// Given a rounded result and the sign of what it lost, returns a double that
// any narrower type will round just as it would the exact result.
static inline double round_to_odd(double rounded, double lost) {
    DoubleBits odd = {rounded};
    if (lost < 0 || lost > 0)
        odd.bits = (odd.bits - ((lost < 0) != (rounded < 0))) | 1;
    return odd.value;
}

static inline double sum_rounded_to_odd(double a, double b) {
    return round_to_odd(a + b, lost_from_sum(a, b));
}

// The product is exact in double. Rounding the sum twice can only go wrong if
// the first rounding lands half way between two floats.
static inline float emulated_fmaf(float a, float b, float c) {
    double product = (double)a * b;
    DoubleBits sum = {product + c};
    return (float)(sum.bits & 0xFFFFFFF ? sum.value
                                        : sum_rounded_to_odd(product, c));
}

static inline double upper_half(double value) {
    double spread = value * (0x1p27 + 1);
    return spread - (spread - value);
}

// Boldo and Melquiond's method, on Dekker's exact product. It holds while
// nothing overflows or underflows.
static inline double emulated_fma(double a, double b, double c) {
    double product = a * b;
    if (a == 0 || b == 0)
        return product + c;
    if (c == 0)
        return product; // the library gets the sign of an underflow wrong
    if (!(fabs(product) > 0x1p-900 &&
          fabs(a) + fabs(b) + fabs(c) + fabs(product) < 0x1p900))
        return fma(a, b, c);
    double a_high = upper_half(a), a_low = a - a_high;
    double b_high = upper_half(b), b_low = b - b_high;
    double lost = a_high * b_high - product + a_high * b_low + a_low * b_high +
                  a_low * b_low;
    return (product + c) + sum_rounded_to_odd(lost_from_sum(product, c), lost);
}

#ifdef __wasm__
#define fused_float emulated_fmaf
#define fused_double emulated_fma
#else
#define fused_float fmaf
#define fused_double fma
#endif
