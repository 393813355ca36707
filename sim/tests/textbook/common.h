// What the textbook programs share. Each checks the GPU's answer on the CPU.
#pragma once
#include "../programs/expect.h"
#include <cmath>
#include <cstring>

template <typename T> T *managed(size_t count) {
    T *items;
    CHECK(cudaMallocManaged(&items, count * sizeof(T)));
    memset(items, 0, count * sizeof(T));
    return items;
}

inline void wait_for_gpu() {
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
}

inline bool is_close(double a, double b, double tolerance = 1e-4) {
    return fabs(a - b) <= tolerance * (1 + fabs(b));
}
