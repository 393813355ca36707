// Read the left-hand neighbour in a tile.
#include "../../programs/expect.h"

__global__ void shift(int *out) {
    __shared__ int tile[9][6];
    unsigned x = threadIdx.x, y = threadIdx.y + 1;
    tile[y][x] = x;
    __syncthreads();
#ifdef FIXED
    out[6 * y + x] = tile[y][(x + 5) % 6];
#else
    out[6 * y + x] = tile[y][x - 1]; /* MISTAKE */
#endif
}

int main(void) {
    DeviceInts data(256);
    shift<<<1, dim3(6, 8)>>>(data.data);
    EXPECT(data.at(6) == 5);
    return finish(__FILE__);
}
