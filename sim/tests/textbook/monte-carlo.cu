// Estimates pi with a generator in each thread, and atomics made from
// atomicCAS.
#include "common.h"
#include <cstdint>

class Generator {
  public:
    __host__ __device__ explicit Generator(uint64_t seed)
        : state(seed * 0x9e3779b97f4a7c15ULL) {
    }
    __host__ __device__ double uniform() {
        return next() * 0x1p-32;
    }

  private:
    static const uint64_t MULTIPLIER = 6364136223846793005ULL;
    uint64_t state;

    __host__ __device__ uint32_t next() {
        state = state * MULTIPLIER + 1;
        uint32_t mixed = ((state >> 18) ^ state) >> 27, turn = state >> 59;
        return mixed >> turn | mixed << (-turn & 31);
    }
};

__host__ __device__ int hits(int seed, int throws) {
    Generator generator(seed);
    int count = 0;
    while (throws--) {
        double x = generator.uniform(), y = generator.uniform();
        count += x * x + y * y <= 1;
    }
    return count;
}

__device__ void add_double(double *address, double value) {
    auto bits = (unsigned long long *)address;
    unsigned long long old = *bits, assumed;
    do {
        assumed = old;
        old = atomicCAS(
            bits, assumed,
            __double_as_longlong(value + __longlong_as_double(assumed)));
    } while (assumed != old);
}

__device__ double total;
__device__ float best;

__global__ void estimate(int throws) {
    int count = hits(blockIdx.x * blockDim.x + threadIdx.x, throws);
    add_double(&total, count);
    atomicMax((int *)&best, __float_as_int(count));
}

int main() {
    estimate<<<2, 48>>>(100);
    double sum, expected = 0;
    float most, expected_most = 0;
    CHECK(cudaMemcpyFromSymbol(&sum, total, sizeof sum));
    CHECK(cudaMemcpyFromSymbol(&most, best, sizeof most));
    for (int seed = 0; seed < 96; seed++) {
        expected += hits(seed, 100);
        expected_most = fmax(expected_most, hits(seed, 100));
    }
    EXPECT(sum == expected && most == expected_most);
    EXPECT(is_close(4 * sum / 9600, M_PI, 0.02));
    return finish(__FILE__);
}
