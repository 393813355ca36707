// One thread passes a number to another, and sets a flag when it is ready.
#include "../../programs/expect.h"

__global__ void pass(volatile int *message, int *flag, int *out) {
    if (blockIdx.x == 1) {
        *message = 42;
#ifdef FIXED
        __threadfence();
#endif
        *(volatile int *)flag = 1;
    } else if (threadIdx.x == 0) {
        while (*(volatile int *)flag == 0)
            continue;
        *out = *message; /* MISTAKE */
    }
}

int main(void) {
    DeviceInts data(256);
    pass<<<2, 1>>>(data.data, data.data + 1, data.data + 2);
    EXPECT(data.at(2) == 42);
    return finish(__FILE__);
}
