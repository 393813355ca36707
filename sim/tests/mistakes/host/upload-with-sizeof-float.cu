// Halve an array that was once of floats, and is now of doubles.
#include <stdio.h>
#define N 64

__global__ void halve(double *a) {
    a[threadIdx.x] = a[threadIdx.x] > 0 ? a[threadIdx.x] / 2 : 0;
}

int main(void) {
    double h[N] = {0};
    double *d;
    cudaMalloc(&d, sizeof h);
#ifdef FIXED
    cudaMemcpy(d, h, N * sizeof(double), cudaMemcpyHostToDevice);
#else
    cudaMemcpy(d, h, N * sizeof(float), cudaMemcpyHostToDevice); /* MISTAKE */
#endif
    halve<<<1, N>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    puts("ok");
    return 0;
}
