// Upload an array, double it, and fetch it into the same buffer.
#include <stdio.h>
#include <stdlib.h>
#define N 1000

__global__ void twice(int *a) {
    a[threadIdx.x] *= 2;
}

int main(void) {
    int *h = (int *)calloc(N, sizeof(int)), *d;
    cudaMalloc(&d, N * sizeof(int));
    cudaMemcpy(d, h, N * sizeof(int), cudaMemcpyHostToDevice);
    twice<<<1, N>>>(d);
    cudaDeviceSynchronize();
    free(h);
#ifdef FIXED
    h = (int *)malloc(N * sizeof(int));
#endif
    cudaMemcpy(h, d, N * sizeof(int), cudaMemcpyDeviceToHost); /* MISTAKE */
    puts("ok");
    return 0;
}
