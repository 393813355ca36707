// One thread passes a number to another, and sets a flag when it is ready.
#include "../../programs/expect.h"

__global__ void pass(int *message, int *flag, int *out) {
    if (threadIdx.x == 32) {
        *message = 42;
#ifdef FIXED
        __threadfence_block();
#endif
        atomicExch(flag, 1);
    } else if (threadIdx.x == 0) {
        while (atomicAdd(flag, 0) == 0)
            continue;
#ifdef FIXED
        __threadfence_block();
#endif
        *out = *message; /* MISTAKE */
    }
}

int main(void) {
    DeviceInts data(256);
    pass<<<1, 64>>>(data.data, data.data + 1, data.data + 2);
    EXPECT(data.at(2) == 42);
    return finish(__FILE__);
}
