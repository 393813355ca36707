// One stream fills an array, and another reads it much later.
#include "../../programs/expect.h"

__global__ void fill(int *data) {
    data[0] = 7;
}

__global__ void idle(void) {
}

__global__ void copy(int *data) {
    data[1] = data[0]; /* MISTAKE */
}

int main(void) {
    DeviceInts data(256);
    cudaStream_t streams[2];
    for (cudaStream_t &stream : streams)
        cudaStreamCreate(&stream);
    fill<<<1, 1, 0, streams[0]>>>(data.data);
    for (int i = 0; i < 600; i++)
        idle<<<1, 1, 0, streams[i % 2]>>>();
#ifdef FIXED
    cudaStreamSynchronize(streams[0]);
#endif
    copy<<<1, 1, 0, streams[1]>>>(data.data);
    return finish(__FILE__);
}
