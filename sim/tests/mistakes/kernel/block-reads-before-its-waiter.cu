// The second block copies what the first has made.
#include "../../programs/expect.h"

__global__ void relay(int *data, int *flag) {
    int t = threadIdx.x;
    if (blockIdx.x == 0) {
        data[t] = t;
        __syncthreads();
        if (t == 0) {
            __threadfence();
            atomicExch(flag, 1);
        }
        return;
    }
    if (t == 0) {
        while (atomicAdd(flag, 0) == 0)
            continue;
        __threadfence();
    }
#ifdef FIXED
    __syncthreads();
#endif
    data[64 + t] = data[t]; /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
    relay<<<2, 64>>>(data.data, data.data + 200);
    EXPECT(data.at(127) == 63);
    return finish(__FILE__);
}
