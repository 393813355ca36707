// Fill two small tables.
#include "../../programs/expect.h"

__global__ void tables(int *out, int n) {
    int low[4], high[4];
    for (int k = 0; k < n; k++)
        high[k] = 9;
#ifdef FIXED
    for (int k = 0; k < n; k++)
#else
    for (int k = 0; k <= n; k++)
#endif
        low[k] = k; /* MISTAKE */
    out[0] = low[n - 1] + high[n - 4];
}

int main(void) {
    DeviceInts data(256);
    tables<<<1, 1>>>(data.data, 4);
    EXPECT(data.at(0) == 12);
    return finish(__FILE__);
}
