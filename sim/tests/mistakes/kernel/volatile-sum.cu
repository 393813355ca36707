// Count the blocks.
#include "../../programs/expect.h"

__global__ void count(int *total) {
#ifdef FIXED
    atomicAdd(total, 1);
#else
    *(volatile int *)total += 1; /* MISTAKE */
#endif
}

int main(void) {
    DeviceInts data(256);
    count<<<4, 1>>>(data.data);
    EXPECT(data.at(0) == 4);
    return finish(__FILE__);
}
