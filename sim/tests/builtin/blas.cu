// cuBLAS's calls give the CPU's answers, which are exact here.
#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <stdio.h>

#define M 11
#define N 9
#define K 5

static void expect(bool holds, int line) {
    if (holds)
        return;
    printf("line %d failed\n", line);
    exit(1);
}

#define EXPECT(...) expect(__VA_ARGS__, __LINE__)
#define CALL(...) EXPECT(!(__VA_ARGS__) && !cudaDeviceSynchronize())

template <class Real> static Real *numbers(int count) {
    Real *x;
    CALL(cudaMallocManaged(&x, count * sizeof *x));
    for (int i = 0; i < count; i++)
        x[i] = (Real)(rand() % 17 - 8);
    return x;
}

// Whether c is twice the product of a and the transpose of b.
template <class Real> static bool is_product(Real *c, Real *a, Real *b, int n) {
    for (int i = 0; i < M * n; i++) {
        double sum = 0;
        for (int k = 0; k < K; k++)
            sum += (float)a[i % M + k * M] * (float)b[i / M + k * n];
        if ((float)c[i] != 2 * sum)
            return false;
    }
    return true;
}

static void floats(cublasHandle_t blas) {
    float *a = numbers<float>(M * K), *b = numbers<float>(N * K),
          *c = numbers<float>(M * N), two = 2, zero = 0, result, copy[K];
    CALL(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, M, N, K, &two, a, M, b, N,
                     &zero, c, M));
    EXPECT(is_product(c, a, b, N));
    CALL(cublasSgemv(blas, CUBLAS_OP_N, M, K, &two, a, M, b, 1, &zero, c, 1));
    EXPECT(is_product(c, a, b, 1));
    CALL(cublasSgeam_64(blas, CUBLAS_OP_T, CUBLAS_OP_N, K, M, &two, a, M, &zero,
                        c, K, c, K));
    for (int i = 0; i < M * K; i++)
        EXPECT(c[i] == 2 * a[i / K + i % K * M]);
    CALL(cublasScopy(blas, K, a, 1, c, -1));
    CALL(cublasSaxpy_64(blas, K, &two, b, 1, c, 1));
    CALL(cublasGetVector(K, sizeof *c, c, 1, copy, 1));
    for (int i = 0; i < K; i++)
        EXPECT(copy[i] == a[K - 1 - i] + 2 * b[i]);
    a[0] = 3, a[1] = -4;
    CALL(cublasSnrm2(blas, 2, a, 1, &result));
    EXPECT(result == 5);
    CALL(cublasSasum(blas, 2, a, 1, &result));
    EXPECT(result == 7);
}

static void doubles(cublasHandle_t blas) {
    double *a = numbers<double>(2 * M * K), *b = numbers<double>(N * K),
           *c = numbers<double>(2 * M * N), two = 2, zero = 0;
    CALL(cublasGemmStridedBatchedEx(
        blas, CUBLAS_OP_N, CUBLAS_OP_T, M, N, K, &two, a, CUDA_R_64F, M, M * K,
        b, CUDA_R_64F, N, 0, &zero, c, CUDA_R_64F, M, M * N, 2,
        CUBLAS_COMPUTE_64F, CUBLAS_GEMM_DEFAULT));
    EXPECT(is_product(c, a, b, N) && is_product(c + M * N, a + M * K, b, N));
    cublasPointerMode_t mode;
    CALL(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
    CALL(cublasGetPointerMode(blas, &mode));
    EXPECT(mode == CUBLAS_POINTER_MODE_DEVICE);
    CALL(cublasDdot(blas, 2, a, 1, b, 1, c));
    EXPECT(*c == a[0] * b[0] + a[1] * b[1]);
    double before = a[1];
    CALL(cublasDscal(blas, 2, b, a, 1));
    EXPECT(a[1] == before * b[0]);
}

static void halves(cublasHandle_t blas) {
    half *a = numbers<half>(M * K), *b = numbers<half>(N * K),
         *c = numbers<half>(M * N), two = 2.0f, zero = 0.0f;
    CALL(cublasHgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, M, N, K, &two, a, M, b, N,
                     &zero, c, M));
    EXPECT(is_product(c, a, b, N));
}

int main(int argc, char **) {
    cublasHandle_t blas;
    CALL(cublasCreate(&blas));
    float host[4] = {0};
    if (argc > 1)
        return cublasSscal(blas, 4, host, host, 1); // at:host
    floats(blas);
    halves(blas);
    doubles(blas);
    CALL(cublasDestroy(blas));
    puts("ok");
    return 0;
}
