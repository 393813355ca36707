// Upload a table that a function has made.
#include <stdio.h>
#include <vector>
#define N 100000

static const float *table() {
#ifdef FIXED
    static std::vector<float> ones(N, 1);
#else
    std::vector<float> ones(N, 1);
#endif
    return ones.data();
}

int main(void) {
    float *d;
    cudaMalloc(&d, N * sizeof(float));
    const float *h = table();
    cudaMemcpy(d, h, N * sizeof(float), cudaMemcpyHostToDevice); /* MISTAKE */
    puts("ok");
    return 0;
}
