// Number the elements.
#include "../../programs/expect.h"

__global__ void number(int *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        data[i] = i; /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
    int *numbers;
#ifdef FIXED
    cudaMalloc(&numbers, 100 * sizeof(int));
#else
    cudaMalloc(&numbers, 100);
#endif
    number<<<4, 32>>>(numbers, 100);
    return finish(__FILE__);
}
