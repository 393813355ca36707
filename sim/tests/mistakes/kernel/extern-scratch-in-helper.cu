// A helper needs scratch space while its caller keeps numbers in shared memory.
#include "../../programs/expect.h"

__device__ int neighbour(int value) {
    extern __shared__ int scratch[];
#ifdef FIXED
    int base = 32;
#else
    int base = 0;
#endif
    scratch[base + threadIdx.x] = value; /* MISTAKE */
    __syncthreads();
    return scratch[base + (threadIdx.x ^ 1)];
}

__global__ void add(int *out) {
    extern __shared__ int kept[];
    kept[threadIdx.x] = 100;
    int other = neighbour(threadIdx.x);
    out[threadIdx.x] = other + kept[threadIdx.x];
}

int main(void) {
    DeviceInts data(256);
    add<<<1, 32, 256>>>(data.data);
    EXPECT(data.at(0) == 101);
    return finish(__FILE__);
}
