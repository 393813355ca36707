// For programs whose output is recorded on a GPU, and compared by
// test_hardware.py. A line is a name, then each result and its allowed error.
#pragma once
#include "../programs/buffer.h"
#include <cmath>
#include <cstring>
#include <random>

// The standard fixes this engine's numbers, but not those of its distributions.
inline uint64_t random_bits() {
    static std::mt19937_64 engine(1);
    return engine();
}

inline double random_fraction() {
    return ldexp((double)(random_bits() >> 11), -53);
}

template <class T> T any_value() {
    uint64_t bits = random_bits();
    T value;
    memcpy((void *)&value, &bits, sizeof value);
    return value;
}

inline void print_result(double value, double allowed) {
    printf(" %a %a", value, allowed);
}
