#pragma once
#include "expect.h"
#include <vector>

// Device memory that starts as zeros or as a copy of a vector.
template <class T> struct Buffer {
    T *data;
    size_t bytes;

    explicit Buffer(size_t count) : bytes(count * sizeof(T)) {
        CHECK(cudaMalloc(&data, bytes));
        CHECK(cudaMemset(data, 0, bytes));
        // Non-blocking streams would not wait for the memset.
        CHECK(cudaStreamSynchronize(0));
    }
    explicit Buffer(const std::vector<T> &host)
        : bytes(host.size() * sizeof(T)) {
        CHECK(cudaMalloc(&data, bytes));
        CHECK(cudaMemcpy(data, host.data(), bytes, cudaMemcpyHostToDevice));
    }
    Buffer(const Buffer &) = delete;
    ~Buffer() {
        CHECK(cudaFree(data));
    }

    std::vector<T> read() const {
        std::vector<T> host(bytes / sizeof(T));
        CHECK(cudaMemcpy(host.data(), data, bytes, cudaMemcpyDeviceToHost));
        return host;
    }
};
