// The last block adds what the first two have made.
#include "../../programs/expect.h"

__device__ int flags[2];

__global__ void combine(int *parts) {
    if (blockIdx.x < 2) {
        parts[blockIdx.x] = 1;
        __threadfence();
        if (blockIdx.x == 0)
            atomicExch(&flags[0], 1);
#ifdef FIXED
        else
            atomicExch(&flags[1], 1);
#endif
        return;
    }
#ifdef FIXED
    while (!atomicAdd(&flags[0], 0) || !atomicAdd(&flags[1], 0))
#else
    while (!atomicAdd(&flags[0], 0))
#endif
        continue;
    __threadfence();
    parts[2] = parts[0] + parts[1]; /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
    combine<<<3, 1>>>(data.data);
    EXPECT(data.at(2) == 2);
    return finish(__FILE__);
}
