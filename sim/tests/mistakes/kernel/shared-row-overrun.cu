// Read the right-hand neighbour in a tile.
#include "../../programs/expect.h"

__global__ void shift(int *out) {
    __shared__ int tile[9][8];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = x;
    __syncthreads();
#ifdef FIXED
    out[8 * y + x] = tile[y][(x + 1) % 8];
#else
    out[8 * y + x] = tile[y][x + 1]; /* MISTAKE */
#endif
}

int main(void) {
    DeviceInts data(256);
    shift<<<1, dim3(8, 8)>>>(data.data);
    EXPECT(data.at(0) == 1);
    return finish(__FILE__);
}
