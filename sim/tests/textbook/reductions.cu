// Sums by a tree in shared memory, by shuffles, and in one launch whose last
// block adds up the rest.
#include "common.h"

template <unsigned block_size, typename T>
__global__ void tree_sum(const T *in, T *out, unsigned n) {
    extern __shared__ __align__(8) unsigned char bytes[];
    T *partial = reinterpret_cast<T *>(bytes);
    unsigned tid = threadIdx.x, i = blockIdx.x * block_size * 2 + tid;
    T sum = 0;
    while (i < n) {
        sum += in[i];
        if (i + block_size < n)
            sum += in[i + block_size];
        i += block_size * 2 * gridDim.x;
    }
    partial[tid] = sum;
    __syncthreads();
#pragma unroll
    for (unsigned s = block_size / 2; s >= 32; s >>= 1) {
        if (tid < s)
            partial[tid] = sum = sum + partial[tid + s];
        __syncthreads();
    }
    if (tid < 32) {
        volatile T *v = partial;
        for (int s = 16; s; s /= 2) {
            sum += v[tid ^ s];
            __syncwarp();
            v[tid] = sum;
            __syncwarp();
        }
    }
    if (tid == 0)
        out[blockIdx.x] = sum;
}

__inline__ __device__ int warp_sum(int value) {
    for (int offset = warpSize / 2; offset > 0; offset /= 2)
        value += __shfl_down_sync(0xffffffff, value, offset);
    return value;
}

__inline__ __device__ int block_sum(int value) {
    static __shared__ int sums[32];
    int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
    value = warp_sum(value);
    if (lane == 0)
        sums[warp] = value;
    __syncthreads();
    value = threadIdx.x < blockDim.x / warpSize ? sums[lane] : 0;
    if (warp == 0)
        value = warp_sum(value);
    return value;
}

__device__ unsigned finished = 0;

__global__ void single_pass(const int *in, volatile int *out, int n) {
    __shared__ bool is_last;
    int sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n / 4;
         i += blockDim.x * gridDim.x) {
        int4 four = reinterpret_cast<const int4 *>(in)[i];
        sum += four.x + four.y + four.z + four.w;
    }
    sum = block_sum(sum);
    if (threadIdx.x == 0) {
        out[blockIdx.x] = sum;
        __threadfence();
        is_last = atomicInc(&finished, gridDim.x - 1) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last) {
        __threadfence();
        sum = block_sum(threadIdx.x < gridDim.x ? out[threadIdx.x] : 0);
        if (threadIdx.x == 0)
            out[0] = sum;
    }
}

template <typename T> void try_tree(int n) {
    T *in = managed<T>(n), *out = managed<T>(4), expected = 0;
    for (int i = 0; i < n; i++)
        expected += in[i] = T(rand() % 100) / 4;
    tree_sum<128><<<3, 128, 128 * sizeof(T)>>>(in, out, n);
    tree_sum<32, T><<<1, 32, 32 * sizeof(T)>>>(out, out + 3, 3);
    wait_for_gpu();
    EXPECT(out[3] == expected);
}

int main() {
    try_tree<int>(1001);
    try_tree<double>(777);
    const int n = 2000;
    int *in = managed<int>(n), *out = managed<int>(5);
    for (int i = 0; i < n; i++)
        in[i] = i;
    for (int round = 0; round < 2; round++) {
        single_pass<<<5, 96>>>(in, out, n);
        wait_for_gpu();
        EXPECT(out[0] == n * (n - 1) / 2);
    }
    return finish(__FILE__);
}
