// Arithmetic as an x86-64 processor does it, whatever we are running on.
#pragma once
#include "cpu/code.h"
#include <math.h>

// A NaN among the sources is passed on, and a new one has its sign bit set.
static inline uint64_t float_result(float result, uint64_t a, uint64_t b) {
    if (__builtin_expect(!isnan(result), true))
        return cpu_float_bits(result);
    return (isnan(cpu_float(a))   ? a
            : isnan(cpu_float(b)) ? b
                                  : 0xFF800000u) |
           1u << 22;
}

static inline uint64_t double_result(double result, uint64_t a, uint64_t b) {
    if (__builtin_expect(!isnan(result), true))
        return cpu_double_bits(result);
    return (isnan(cpu_double(a))   ? a
            : isnan(cpu_double(b)) ? b
                                   : 0xFFFull << 52) |
           1ull << 51;
}

// What is out of range becomes the least integer.
static inline uint64_t truncated_s32(double value) {
    return value > -0x1p31 - 1 && value < 0x1p31 ? (uint64_t)(int32_t)value
                                                 : (uint64_t)INT32_MIN;
}

static inline uint64_t truncated_s64(double value) {
    return value >= -0x1p63 && value < 0x1p63 ? (uint64_t)(int64_t)value
                                              : 1ull << 63;
}

static inline uint64_t truncated_u64(double value) {
    return value >= 0x1p63 ? truncated_s64(value - 0x1p63) ^ 1ull << 63
                           : truncated_s64(value);
}

// Each gives the position of the outcome's bit in a set of outcomes.
static inline unsigned signed_order(int64_t a, int64_t b) {
    return (a >= b) + (a > b);
}

static inline unsigned unsigned_order(uint64_t a, uint64_t b) {
    return (a >= b) + (a > b);
}

static inline unsigned real_order(double a, double b) {
    return 3 - (a <= b) - 2 * (a < b) - (a >= b);
}
