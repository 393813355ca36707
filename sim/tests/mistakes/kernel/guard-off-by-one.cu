// Number the elements.
#include "../../programs/expect.h"

__global__ void number(int *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (i < n)
#else
    if (i <= n)
#endif
        data[i] = i; /* MISTAKE */
}

int main(void) {
    DeviceInts data(100);
    number<<<4, 32>>>(data.data, 100);
    return finish(__FILE__);
}
