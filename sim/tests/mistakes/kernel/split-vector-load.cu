// Add a pair of numbers.
#include "../../programs/expect.h"

__global__ void add(float *data, int at) {
    float2 pair = *(float2 *)(data + at); /* MISTAKE */
    data[0] = pair.x + pair.y;
}

int main(void) {
    DeviceInts data(256);
#ifdef FIXED
    add<<<1, 1>>>((float *)data.data, 2);
#else
    add<<<1, 1>>>((float *)data.data, 3);
#endif
    return finish(__FILE__);
}
