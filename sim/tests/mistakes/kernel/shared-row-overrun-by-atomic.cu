// Keep a histogram for each warp.
#include "../../programs/expect.h"

__global__ void count(int *out) {
    __shared__ int bins[2][8];
    int t = threadIdx.x;
    if (t < 16)
        bins[t / 8][t % 8] = 0;
    __syncthreads();
#ifdef FIXED
    atomicAdd(&bins[t / 32][t % 8], 1);
#else
    atomicAdd(&bins[t / 32][t % 9], 1); /* MISTAKE */
#endif
    __syncthreads();
    out[t] = bins[0][0];
}

int main(void) {
    DeviceInts data(256);
    count<<<1, 64>>>(data.data);
    EXPECT(data.at(0) == 4);
    return finish(__FILE__);
}
