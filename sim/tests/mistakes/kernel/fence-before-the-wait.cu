// One thread passes a number to another, and sets a flag when it is ready.
#include "../../programs/expect.h"

__global__ void pass(int *message, int *flag, int *out) {
    if (blockIdx.x == 1) {
        *message = 42;
        __threadfence();
        atomicExch(flag, 1);
    } else if (threadIdx.x == 0) {
#ifndef FIXED
        __threadfence();
#endif
        while (atomicAdd(flag, 0) == 0)
            continue;
#ifdef FIXED
        __threadfence();
#endif
        *out = *message; /* MISTAKE */
    }
}

int main(void) {
    DeviceInts data(256);
    pass<<<2, 1>>>(data.data, data.data + 1, data.data + 2);
    EXPECT(data.at(2) == 42);
    return finish(__FILE__);
}
