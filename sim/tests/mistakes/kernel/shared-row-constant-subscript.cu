// Clear the last column of a tile.
#include "../../programs/expect.h"

__global__ void edge(int *out) {
    __shared__ int tile[8][4];
#ifdef FIXED
    tile[threadIdx.x][3] = 1;
#else
    tile[threadIdx.x][4] = 1; /* MISTAKE */
#endif
    out[threadIdx.x] = tile[threadIdx.x][3];
}

int main(void) {
    DeviceInts data(256);
    edge<<<1, 4>>>(data.data);
    EXPECT(data.at(0) == 1);
    return finish(__FILE__);
}
