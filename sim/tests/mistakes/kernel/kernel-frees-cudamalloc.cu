// Use an array, and free it.
#include "../../programs/expect.h"

__global__ void consume(int *data) {
    data[0] = 1;
#ifndef FIXED
    free(data); /* MISTAKE */
#endif
}

int main(void) {
    DeviceInts data(256);
    consume<<<1, 1>>>(data.data);
    return finish(__FILE__);
}
