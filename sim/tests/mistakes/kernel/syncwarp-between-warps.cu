// Two warps swap their numbers.
#include "../../programs/expect.h"

__global__ void swap(int *out) {
    __shared__ int slots[64];
    slots[threadIdx.x] = threadIdx.x;
#ifdef FIXED
    __syncthreads();
#else
    __syncwarp();
#endif
    out[threadIdx.x] = slots[threadIdx.x ^ 32]; /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
    swap<<<1, 64>>>(data.data);
    EXPECT(data.at(0) == 32);
    return finish(__FILE__);
}
