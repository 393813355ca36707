// CUB's device-wide and block-wide algorithms.
#include "buffer.h"
#include <algorithm>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <numeric>

using Ints = std::vector<int>;
constexpr int n = 20000;

// The scratch space stays uninitialised, as it does in real programs.
template <class Algorithm> void with_scratch(Algorithm run) {
    void *scratch = nullptr;
    size_t bytes = 0;
    CHECK(run(scratch, bytes));
    CHECK(cudaMalloc(&scratch, bytes));
    CHECK(run(scratch, bytes));
    CHECK(cudaFree(scratch));
}

void reduce_and_scan(const Ints &host, const int *in) {
    Buffer<int> total(1), sums(n);
    with_scratch([&](void *scratch, size_t &bytes) {
        return cub::DeviceReduce::Sum(scratch, bytes, in, total.data, n);
    });
    with_scratch([&](void *scratch, size_t &bytes) {
        return cub::DeviceScan::InclusiveSum(scratch, bytes, in, sums.data, n);
    });
    Ints want(n);
    std::partial_sum(host.begin(), host.end(), want.begin());
    EXPECT(total.read()[0] == want.back());
    EXPECT(sums.read() == want);
}

void sort_pairs(const Ints &host, const int *in) {
    Ints order(n);
    std::iota(order.begin(), order.end(), 0);
    Buffer<int> places(order), keys(n), values(n);
    // The keys have ten bits, and fewer passes keep the test short.
    with_scratch([&](void *scratch, size_t &bytes) {
        return cub::DeviceRadixSort::SortPairs(
            scratch, bytes, in, keys.data, places.data, values.data, n, 0, 10);
    });
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return host[a] < host[b]; });
    EXPECT(values.read() == order);
    Ints sorted = keys.read();
    for (int i = 0; i < n; i++)
        EXPECT(sorted[i] == host[order[i]]);
}

struct IsOdd {
    __host__ __device__ bool operator()(int x) const {
        return x % 2;
    }
};

void select_odd(const Ints &host, const int *in) {
    Buffer<int> out(n), count(1);
    with_scratch([&](void *scratch, size_t &bytes) {
        return cub::DeviceSelect::If(scratch, bytes, in, out.data, count.data,
                                     n, IsOdd());
    });
    Ints want, got = out.read();
    std::copy_if(host.begin(), host.end(), std::back_inserter(want), IsOdd());
    got.resize(count.read()[0]);
    EXPECT(got == want);
}

void histogram(const Ints &host, const int *in) {
    Buffer<int> bins(10);
    with_scratch([&](void *scratch, size_t &bytes) {
        return cub::DeviceHistogram::HistogramEven(scratch, bytes, in,
                                                   bins.data, 11, 0, 1000, n);
    });
    Ints want(10);
    for (int x : host)
        want[x / 100]++;
    EXPECT(bins.read() == want);
}

__global__ void within_block() {
    using Scan = cub::BlockScan<int, 128>;
    using Reduce = cub::BlockReduce<int, 128>;
    __shared__ union {
        Scan::TempStorage scan;
        Reduce::TempStorage reduce;
    } storage;
    int t = threadIdx.x, before;
    Scan(storage.scan).ExclusiveSum(t, before);
    DEVICE_EXPECT(before == t * (t - 1) / 2);
    __syncthreads();
    int total = Reduce(storage.reduce).Sum(t);
    DEVICE_EXPECT(t != 0 || total == 128 * 127 / 2);
}

int main() {
    Ints host(n);
    for (int i = 0; i < n; i++)
        host[i] = (i * 2654435761u >> 8) % 1000;
    Buffer<int> in(host);
    reduce_and_scan(host, in.data);
    sort_pairs(host, in.data);
    select_odd(host, in.data);
    histogram(host, in.data);
    within_block<<<2, 128>>>();
    return finish(__FILE__);
}
