// Apply a function that is chosen at run time.
#include "../../programs/expect.h"

__host__ __device__ int twice(int x) {
    return 2 * x;
}
__device__ int (*on_device)(int) = twice;

__global__ void apply(int (*function)(int), int *out) {
    *out = function(4); /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
    int (*function)(int) = twice;
#ifdef FIXED
    cudaMemcpyFromSymbol(&function, on_device, sizeof function);
#endif
    apply<<<1, 1>>>(function, data.data);
    return finish(__FILE__);
}
