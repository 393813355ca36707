// Copy an array two numbers at a time.
#include "../../programs/expect.h"

__global__ void copy(int2 *to, const int2 *from) {
    to[threadIdx.x] = from[threadIdx.x]; /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
#ifdef FIXED
    int offset = 64;
#else
    int offset = 65;
#endif
    copy<<<1, 8>>>((int2 *)data.data, (int2 *)(data.data + offset));
    return finish(__FILE__);
}
