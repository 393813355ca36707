// cuBLAS's answers, against loops on the CPU. The data are small whole numbers,
// so that every type holds them, and any order of summing is exact.
#include "../programs/buffer.h"
#include <cmath>
#include <cstring>
#include <cublas_v2.h>

#define BLAS(...) EXPECT((__VA_ARGS__) == CUBLAS_STATUS_SUCCESS)

static cublasHandle_t handle;
static const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;

template <class E> std::vector<E> numbers(size_t count) {
    std::vector<E> result(count);
    for (E &x : result)
        x = (E)(float)(rand() % 7 - 3);
    return result;
}

template <class E>
double element(const E *matrix, cublasOperation_t op, int row, int column,
               int ld) {
    return (double)(op == N ? matrix[row + column * ld]
                            : matrix[column + row * ld]);
}

template <class E> bool same(const Buffer<E> &got, const std::vector<E> &want) {
    std::vector<E> host = got.read();
    for (size_t i = 0; i < want.size(); i++)
        if (!((double)host[i] == (double)want[i]))
            return false;
    return true;
}

// The gaps that the leading dimensions and strides leave must stay as they are.
const int M = 19, COLUMNS = 11, K = 13, LDA = 23, LDB = 17, LDC = 21;
const int STRIDE = 500;

template <class In, class Out, class Call>
void products(int batches, Call call) {
    for (cublasOperation_t ta : {N, T})
        for (cublasOperation_t tb : {N, T}) {
            auto a = numbers<In>(batches * STRIDE);
            auto b = numbers<In>(batches * STRIDE);
            auto c = numbers<Out>(batches * STRIDE);
            Buffer<In> da(a), db(b);
            Buffer<Out> dc(c);
            BLAS(call(ta, tb, da.data, db.data, dc.data));
            for (int at = 0; at < batches * STRIDE; at += STRIDE)
                for (int e = 0; e < M * COLUMNS; e++) {
                    int i = e % M, j = e / M;
                    double sum = 0;
                    for (int k = 0; k < K; k++)
                        sum += element(&a[at], ta, i, k, LDA) *
                               element(&b[at], tb, k, j, LDB);
                    Out &out = c[at + i + j * LDC];
                    out = (Out)(2 * sum - 3 * (double)out);
                }
            EXPECT(same(dc, c));
        }
}

template <class E, class Gemm, class Batched>
void typed_products(Gemm gemm, Batched batched) {
    const E alpha = 2.0f, beta = -3.0f;
    products<E, E>(1, [&](auto ta, auto tb, E *a, E *b, E *c) {
        return gemm(handle, ta, tb, M, COLUMNS, K, &alpha, a, LDA, b, LDB,
                    &beta, c, LDC);
    });
    products<E, E>(3, [&](auto ta, auto tb, E *a, E *b, E *c) {
        return batched(handle, ta, tb, M, COLUMNS, K, &alpha, a, LDA, STRIDE, b,
                       LDB, STRIDE, &beta, c, LDC, STRIDE, 3);
    });
}

template <class In, class Out, class Scale>
void mixed_products(cudaDataType in, cudaDataType out,
                    cublasComputeType_t compute) {
    const Scale alpha = 2.0f, beta = -3.0f;
    products<In, Out>(1, [&](auto ta, auto tb, In *a, In *b, Out *c) {
        return cublasGemmEx(handle, ta, tb, M, COLUMNS, K, &alpha, a, in, LDA,
                            b, in, LDB, &beta, c, out, LDC, compute,
                            CUBLAS_GEMM_DEFAULT);
    });
    Buffer<Scale> factors(std::vector<Scale>{alpha, beta});
    BLAS(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    products<In, Out>(2, [&](auto ta, auto tb, In *a, In *b, Out *c) {
        return cublasGemmStridedBatchedEx(
            handle, ta, tb, M, COLUMNS, K, factors.data, a, in, LDA, STRIDE, b,
            in, LDB, STRIDE, factors.data + 1, c, out, LDC, STRIDE, 2, compute,
            CUBLAS_GEMM_DEFAULT);
    });
    BLAS(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
}

static int place(int i, int n, int step) {
    return step > 0 ? i * step : (n - 1 - i) * -step;
}

template <class E, class Axpy, class Dot>
void vector_pairs(Axpy axpy, Dot dot) {
    const int n = 301;
    const E alpha = 2;
    for (int incx : {1, 3, -2}) {
        auto x = numbers<E>(3 * n), y = numbers<E>(2 * n);
        Buffer<E> dx(x), dy(y);
        E got = -1, want = 0;
        BLAS(axpy(handle, n, &alpha, dx.data, incx, dy.data, 2));
        BLAS(dot(handle, n, dx.data, incx, dy.data, 2, &got));
        for (int i = 0; i < n; i++) {
            y[2 * i] += alpha * x[place(i, n, incx)];
            want += x[place(i, n, incx)] * y[2 * i];
        }
        EXPECT(got == want && same(dy, y));
    }
}

static void single_vectors() {
    Buffer<double> x(std::vector<double>{3e200, 7, -4e200, 7}), y(2);
    const double half = 0.5;
    double length, sum;
    BLAS(cublasDcopy(handle, 2, x.data, 2, y.data, -1));
    BLAS(cublasDscal(handle, 2, &half, y.data, 1));
    BLAS(cublasDnrm2(handle, 2, y.data, 1, &length));
    BLAS(cublasDasum(handle, 2, y.data, 1, &sum));
    EXPECT(same(y, {-2e200, 1.5e200}));
    EXPECT(fabs(length / 2.5e200 - 1) < 1e-14);
    EXPECT(fabs(sum / 3.5e200 - 1) < 1e-14);
    BLAS(cublasDnrm2(handle, 0, y.data, 1, &length));
    EXPECT(length == 0);
}

template <class E, class Gemv> void matrix_times_vector(Gemv gemv) {
    const E alpha = 2, beta = -3;
    for (cublasOperation_t op : {N, T}) {
        int rows = op == N ? M : K, columns = op == N ? K : M;
        auto a = numbers<E>(LDA * K), x = numbers<E>(2 * columns),
             y = numbers<E>(rows);
        Buffer<E> da(a), dx(x), dy(y);
        BLAS(gemv(handle, op, M, K, &alpha, da.data, LDA, dx.data, 2, &beta,
                  dy.data, -1));
        for (int i = 0; i < rows; i++) {
            E &out = y[place(i, rows, -1)];
            out *= beta;
            for (int j = 0; j < columns; j++)
                out += alpha * element(&a[0], op, i, j, LDA) * x[2 * j];
        }
        EXPECT(same(dy, y));
    }
}

template <class E, class Geam> void sums(Geam geam) {
    const E alpha = 2, beta = -3, zero = 0;
    auto a = numbers<E>(STRIDE), c = numbers<E>(STRIDE);
    Buffer<E> da(a), dc(c);
    BLAS(geam(handle, T, N, M, K, &alpha, da.data, LDA, &beta, dc.data, LDC,
              dc.data, LDC));
    for (int e = 0; e < M * K; e++) {
        E &out = c[e % M + e / M * LDC];
        out = alpha * element(&a[0], T, e % M, e / M, LDA) + beta * out;
    }
    EXPECT(same(dc, c));
    BLAS(geam(handle, N, N, M, K, &alpha, da.data, LDA, &zero, nullptr, M,
              dc.data, LDC));
    for (int e = 0; e < M * K; e++)
        c[e % M + e / M * LDC] = alpha * a[e % M + e / M * LDA];
    EXPECT(same(dc, c));
}

// With a beta of 0, C may be uninitialised, or hold NaN.
static void unread_result() {
    Buffer<float> a(std::vector<float>{1, 2, 3, 4});
    Buffer<float> c(std::vector<float>(4, NAN));
    const float one = 1, zero = 0;
    float *fresh, got[4];
    CHECK(cudaMalloc(&fresh, sizeof got));
    for (float *out : {c.data, fresh}) {
        BLAS(cublasSgemm(handle, N, N, 2, 2, 2, &one, a.data, 2, a.data, 2,
                         &zero, out, 2));
        BLAS(cublasGetVector(4, sizeof(float), out, 1, got, 1));
        EXPECT(got[0] == 7 && got[1] == 10 && got[2] == 15 && got[3] == 22);
    }
    CHECK(cudaFree(fresh));
}

static void copies() {
    auto from = numbers<short>(LDA * K);
    std::vector<short> back(LDC * K, 9);
    Buffer<short> there(M * K);
    BLAS(cublasSetMatrix(M, K, sizeof(short), &from[0], LDA, there.data, M));
    BLAS(cublasGetMatrix(M, K, sizeof(short), there.data, M, &back[0], LDC));
    for (int e = 0; e < LDC * K; e++)
        EXPECT(back[e] == (e % LDC < M ? from[e % LDC + e / LDC * LDA] : 9));
    BLAS(cublasSetVectorAsync(5, sizeof(short), &from[0], 3, there.data, 2, 0));
    BLAS(cublasGetVector_64(5, sizeof(short), there.data, 2, &back[0], 1));
    for (int i = 0; i < 5; i++)
        EXPECT(back[i] == from[3 * i]);
}

__global__ void increment(float *x) {
    x[threadIdx.x] += 1;
}

// Each run of the graph does x = 2 (x + 1), and then measures it.
static void streams_and_graphs() {
    Buffer<float> x(32), two(std::vector<float>{2}), square(1);
    cudaStream_t stream, got;
    cudaGraph_t graph;
    cudaGraphExec_t runner;
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    BLAS(cublasSetStream(handle, stream));
    BLAS(cublasGetStream(handle, &got));
    EXPECT(got == stream);
    BLAS(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    increment<<<1, 32, 0, stream>>>(x.data);
    BLAS(cublasSscal(handle, 32, two.data, x.data, 1));
    BLAS(cublasSdot(handle, 32, x.data, 1, x.data, 1, square.data));
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&runner, graph, 0));
    for (int i = 0; i < 3; i++)
        CHECK(cudaGraphLaunch(runner, stream));
    CHECK(cudaStreamSynchronize(stream));
    EXPECT(same(square, {32 * 14 * 14}));
    BLAS(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
    BLAS(cublasSetStream(handle, 0));
    CHECK(cudaStreamDestroy(stream));
}

static void descriptions() {
    int version = 0;
    cublasMath_t math;
    BLAS(cublasGetVersion(handle, &version));
    EXPECT(version / 10000 == CUBLAS_VER_MAJOR);
    BLAS(cublasSetMathMode(handle, CUBLAS_PEDANTIC_MATH));
    BLAS(cublasGetMathMode(handle, &math));
    EXPECT(math == CUBLAS_PEDANTIC_MATH);
    EXPECT(!strcmp(cublasGetStatusName(CUBLAS_STATUS_INVALID_VALUE),
                   "CUBLAS_STATUS_INVALID_VALUE"));
    EXPECT(!strcmp(cublasGetStatusString(CUBLAS_STATUS_SUCCESS), "success"));
}

int main() {
    typedef __nv_bfloat16 bf16;
    BLAS(cublasCreate(&handle));
    typed_products<float>(cublasSgemm, cublasSgemmStridedBatched_64);
    typed_products<double>(cublasDgemm_64, cublasDgemmStridedBatched);
    typed_products<half>(cublasHgemm, cublasHgemmStridedBatched);
    mixed_products<half, half, half>(CUDA_R_16F, CUDA_R_16F,
                                     CUBLAS_COMPUTE_16F);
    mixed_products<half, float, float>(CUDA_R_16F, CUDA_R_32F,
                                       CUBLAS_COMPUTE_32F);
    mixed_products<bf16, bf16, float>(CUDA_R_16BF, CUDA_R_16BF,
                                      CUBLAS_COMPUTE_32F);
    mixed_products<bf16, float, float>(CUDA_R_16BF, CUDA_R_32F,
                                       CUBLAS_COMPUTE_32F_PEDANTIC);
    mixed_products<float, float, float>(CUDA_R_32F, CUDA_R_32F,
                                        CUBLAS_COMPUTE_32F_FAST_TF32);
    mixed_products<double, double, double>(CUDA_R_64F, CUDA_R_64F,
                                           CUBLAS_COMPUTE_64F);
    vector_pairs<float>(cublasSaxpy, cublasSdot_64);
    vector_pairs<double>(cublasDaxpy_64, cublasDdot);
    single_vectors();
    matrix_times_vector<float>(cublasSgemv);
    matrix_times_vector<double>(cublasDgemv_64);
    sums<float>(cublasSgeam_64);
    sums<double>(cublasDgeam);
    unread_result();
    copies();
    streams_and_graphs();
    descriptions();
    BLAS(cublasDestroy(handle));
    return finish(__FILE__);
}
