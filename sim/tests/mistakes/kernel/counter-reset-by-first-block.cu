// Draw tickets, and leave the counter ready for the next launch.
#include "../../programs/expect.h"

__global__ void draw(int *counter) {
    int ticket = atomicAdd(counter, 1);
#ifdef FIXED
    if (ticket == gridDim.x - 1)
#else
    if (ticket == 0)
#endif
        *counter = 0; /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
    draw<<<4, 1>>>(data.data);
    EXPECT(data.at(0) == 0);
    return finish(__FILE__);
}
