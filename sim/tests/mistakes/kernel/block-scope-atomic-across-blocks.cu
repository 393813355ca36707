// Count the threads.
#include "../../programs/expect.h"

__global__ void count(int *total) {
#ifdef FIXED
    atomicAdd(total, 1);
#else
    atomicAdd_block(total, 1); /* MISTAKE */
#endif
}

int main(void) {
    DeviceInts data(256);
    count<<<2, 32>>>(data.data);
    EXPECT(data.at(0) == 64);
    return finish(__FILE__);
}
