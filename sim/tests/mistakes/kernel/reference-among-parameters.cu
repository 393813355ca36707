// Scale an array.
#include "../../programs/expect.h"

template <class T>
#ifdef FIXED
__global__ void scale(T *data, T factor, int n) {
#else
__global__ void scale(T *data, const T &factor, int n) {
#endif
    if (threadIdx.x < n)
        data[threadIdx.x] *= factor; /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
    int factor = 2;
    scale<<<1, 32>>>(data.data, factor, 20);
    return finish(__FILE__);
}
