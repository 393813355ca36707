// Stage numbers in shared memory, and reverse them.
#include "../../programs/expect.h"
#include <cuda/barrier>

__global__ void stage(int *data) {
#pragma nv_diag_suppress static_var_with_dynamic_init
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ int tile[64];
    int t = threadIdx.x;
    if (t == 0)
        init(&barrier, 64);
    __syncthreads();
    cuda::memcpy_async(&tile[t], &data[t], cuda::aligned_size_t<4>(4), barrier);
#ifdef FIXED
    barrier.arrive_and_wait();
#else
    __syncthreads();
#endif
    data[64 + t] = tile[63 - t]; /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
    stage<<<1, 64>>>(data.data);
    EXPECT(data.at(64) == 0);
    return finish(__FILE__);
}
