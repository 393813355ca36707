// Stage numbers in shared memory, and reverse them.
#include "../../programs/expect.h"
#include <cuda_pipeline_primitives.h>

__global__ void stage(int *data) {
    __shared__ int tile[64];
    int t = threadIdx.x;
    __pipeline_memcpy_async(&tile[t], &data[t], sizeof(int));
    __pipeline_commit();
#ifdef FIXED
    __pipeline_wait_prior(0);
    __syncthreads();
#else
    __syncthreads();
    __pipeline_wait_prior(0);
#endif
    data[64 + t] = tile[63 - t]; /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
    stage<<<1, 64>>>(data.data);
    EXPECT(data.at(64) == 0);
    return finish(__FILE__);
}
