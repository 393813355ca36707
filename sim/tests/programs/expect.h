// Checks shared by the test programs, which print "ok" or the failing line.
#pragma once
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

inline void fail_at(const char *file, int line, const char *what) {
    printf("%s:%d: failed: %s\n", file, line, what);
    exit(1);
}

inline void check_status(cudaError_t status, const char *file, int line) {
    if (status != cudaSuccess)
        fail_at(file, line, cudaGetErrorName(status));
}

#define EXPECT(...)                                                            \
    ((__VA_ARGS__) ? (void)0 : fail_at(__FILE__, __LINE__, #__VA_ARGS__))
#define CHECK(...) check_status((__VA_ARGS__), __FILE__, __LINE__)

// Kernels record a line instead of printing, so as not to depend on printf.
static __device__ int failed_line;
#define DEVICE_EXPECT(...)                                                     \
    ((__VA_ARGS__) ? (void)0 : (void)atomicCAS(&failed_line, 0, __LINE__))

// Device memory that starts as zeros. Unlike buffer.h, it needs no template, so
// cudasim's own compiler takes it.
struct DeviceInts {
    int *data;

    explicit DeviceInts(size_t count) {
        CHECK(cudaMalloc(&data, count * sizeof(int)));
        CHECK(cudaMemset(data, 0, count * sizeof(int)));
        // Non-blocking streams would not wait for the memset.
        CHECK(cudaStreamSynchronize(0));
    }
    DeviceInts(const DeviceInts &) = delete;
    ~DeviceInts() {
        CHECK(cudaFree(data));
    }

    int at(size_t index) const {
        int value;
        CHECK(cudaMemcpy(&value, data + index, sizeof value,
                         cudaMemcpyDeviceToHost));
        return value;
    }
};

static int finish(const char *file) {
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
    int line;
    CHECK(cudaMemcpyFromSymbol(&line, failed_line, sizeof line));
    if (line != 0)
        fail_at(file, line, "in a kernel");
    puts("ok");
    return 0;
}
