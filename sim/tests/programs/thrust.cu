// Thrust's algorithms, against the standard library's.
#include "buffer.h"
#include <algorithm>
#include <numeric>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

using Ints = std::vector<int>;
constexpr int n = 6000;

struct ByLastDigit {
    __host__ __device__ bool operator()(int a, int b) const {
        return a % 10 != b % 10 ? a % 10 < b % 10 : a < b;
    }
};

struct Affine {
    __host__ __device__ int operator()(int x) const {
        return 3 * x - 700;
    }
};

Ints fetch(const thrust::device_vector<int> &device) {
    Ints host(device.size());
    thrust::copy(device.begin(), device.end(), host.begin());
    return host;
}

int main() {
    Ints host(n);
    for (int i = 0; i < n; i++)
        host[i] = (i * 2654435761u >> 8) % 1000;
    thrust::device_vector<int> device(host.begin(), host.end());

    thrust::sort(device.begin(), device.end(), ByLastDigit());
    std::sort(host.begin(), host.end(), ByLastDigit());
    EXPECT(fetch(device) == host);

    thrust::transform(device.begin(), device.end(), device.begin(), Affine());
    std::transform(host.begin(), host.end(), host.begin(), Affine());
    EXPECT(fetch(device) == host);

    thrust::sort(device.begin(), device.end());
    std::sort(host.begin(), host.end());
    EXPECT(fetch(device) == host);

    int total = thrust::reduce(device.begin(), device.end());
    thrust::inclusive_scan(device.begin(), device.end(), device.begin());
    std::partial_sum(host.begin(), host.end(), host.begin());
    EXPECT(fetch(device) == host);
    EXPECT(total == host.back() && device[n - 1] == total);
    return finish(__FILE__);
}
