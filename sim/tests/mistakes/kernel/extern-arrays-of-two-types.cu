// Keep a weight and a tag for each thread.
#include "../../programs/expect.h"

__global__ void tag(int *out) {
    extern __shared__ int weights[];
#ifdef FIXED
    char *tags = (char *)(weights + 32);
#else
    extern __shared__ char tags[];
#endif
    weights[threadIdx.x] = 5;
    tags[threadIdx.x] = 1; /* MISTAKE */
    __syncthreads();
    out[threadIdx.x] = weights[threadIdx.x] + tags[threadIdx.x];
}

int main(void) {
    DeviceInts data(256);
    tag<<<1, 32, 160>>>(data.data);
    EXPECT(data.at(0) == 6);
    return finish(__FILE__);
}
