// Fill an array four numbers at a time.
#include "../../programs/expect.h"

__global__ void fill(float4 *out) {
    out[threadIdx.x] = make_float4(1, 2, 3, 4); /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
#ifdef FIXED
    fill<<<1, 8>>>((float4 *)(data.data + 4));
#else
    fill<<<1, 8>>>((float4 *)(data.data + 2));
#endif
    return finish(__FILE__);
}
