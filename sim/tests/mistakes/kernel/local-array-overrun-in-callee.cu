// Fill two small tables with a helper.
#include "../../programs/expect.h"

__device__ void fill(int *table, int n) {
    for (int *at = table; at < table + n; at++)
        *at = n; /* MISTAKE */
}

__global__ void tables(int *out) {
    int low[4], high[6];
    fill(high, 6);
#ifdef FIXED
    fill(low, 4);
#else
    fill(low, 6);
#endif
    out[0] = low[0] + high[0];
}

int main(void) {
    DeviceInts data(256);
    tables<<<1, 1>>>(data.data);
    EXPECT(data.at(0) == 10);
    return finish(__FILE__);
}
