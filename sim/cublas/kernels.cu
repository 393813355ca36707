// cuBLAS's arithmetic. These run on the simulator like any other kernels, so
// streams, graphs and every check apply to them.
#include "cublas/work.h"

// Elements that are computed with as floats. Both nvcc and our own compiler
// compile this file, so it uses no header of NVIDIA's.
struct Tf32 {
    float value;
};

struct Half {
    uint16_t bits;
};

struct Bfloat {
    uint16_t bits;
};

template <class Real> __device__ Real load(const Real *from) {
    return *from;
}

__device__ float load(const Tf32 *from) {
    unsigned bits;
    asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(from->value));
    return __uint_as_float(bits);
}

__device__ float load(const Half *from) {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(from->bits));
    return value;
}

__device__ float load(const Bfloat *from) {
    return __uint_as_float((unsigned)from->bits << 16);
}

template <class Real> __device__ void store(Real *to, Real value) {
    *to = value;
}

__device__ void store(Half *to, float value) {
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(to->bits) : "f"(value));
}

__device__ void store(Bfloat *to, float value) {
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(to->bits) : "f"(value));
}

template <class T>
__device__ T *at(Layout matrix, int64_t row, int64_t column,
                 int64_t batch = 0) {
    return (T *)matrix.start + row * matrix.row_step +
           column * matrix.column_step + batch * matrix.batch_step;
}

// Only a product of FP16 matrices that is computed in FP16 has FP16 factors.
template <class Real> __device__ Real value_of(Factor factor) {
    if (!factor.pointer)
        return (Real)factor.value;
    return factor.is_half ? (Real)load((const Half *)factor.pointer)
                          : *(const Real *)factor.pointer;
}

__device__ int64_t thread_number() {
    return (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
}

template <class T> __device__ void copy(Work w) {
    int64_t i = thread_number();
    if (i < w.m)
        *at<T>(w.c, i, 0) = *at<T>(w.a, i, 0);
}

// C = alpha A + beta B. BLAS does not read a matrix whose factor is 0.
template <class Real> __device__ void add(Work w) {
    int64_t i = thread_number(), row = i % w.m, column = i / w.m;
    if (column >= w.n)
        return;
    Real alpha = value_of<Real>(w.alpha), beta = value_of<Real>(w.beta);
    Real sum = beta != 0 ? beta * *at<Real>(w.b, row, column) : 0;
    if (alpha != 0)
        sum = fma(alpha, *at<Real>(w.a, row, column), sum);
    *at<Real>(w.c, row, column) = sum;
}

template <class Real, class T>
__device__ void update(T *c, Real product, Real beta) {
    store(c, beta != 0 ? fma(beta, load((const T *)c), product) : product);
}

// At the edges, a tile reads the last row or column again, and stores nothing
// for it.
template <class Real, class In, int SIZE>
__device__ void sum_tile(const Work &w, int64_t row, int64_t column,
                         int64_t batch, Real sums[SIZE][SIZE]) {
    const In *a[SIZE], *b[SIZE];
#pragma unroll
    for (int i = 0; i < SIZE; i++) {
        a[i] = at<In>(w.a, min(row + i, w.m - 1), 0, batch);
        b[i] = at<In>(w.b, 0, min(column + i, w.n - 1), batch);
    }
#pragma unroll 1
    for (int64_t k = 0; k < w.k; k++) {
        Real x[SIZE], y[SIZE];
#pragma unroll
        for (int i = 0; i < SIZE; i++) {
            x[i] = load(a[i] + k * w.a.column_step);
            y[i] = load(b[i] + k * w.b.row_step);
        }
#pragma unroll
        for (int i = 0; i < SIZE * SIZE; i++)
            sums[i / SIZE][i % SIZE] =
                fma(x[i / SIZE], y[i % SIZE], sums[i / SIZE][i % SIZE]);
    }
}

// C = alpha A B + beta C, where C holds Reals, or else Narrows.
template <class Real, class In, class Narrow, int SIZE>
__device__ void multiply(Work w) {
    int64_t down = (w.m + SIZE - 1) / SIZE, across = (w.n + SIZE - 1) / SIZE;
    int64_t i = thread_number(), batch = i / down / across;
    int64_t row = i % down * SIZE, column = i / down % across * SIZE;
    if (batch >= w.batches)
        return;
    Real alpha = value_of<Real>(w.alpha), beta = value_of<Real>(w.beta);
    Real sums[SIZE][SIZE] = {}, products[SIZE * SIZE];
    if (alpha != 0)
        sum_tile<Real, In, SIZE>(w, row, column, batch, sums);

    // The copy can be indexed by a loop, while the sums stay in registers.
#pragma unroll
    for (int e = 0; e < SIZE * SIZE; e++)
        products[e] = alpha * sums[e / SIZE][e % SIZE];
#pragma unroll 1
    for (int e = 0; e < SIZE * SIZE; e++) {
        int64_t r = row + e / SIZE, c = column + e % SIZE;
        if (r >= w.m || c >= w.n)
            continue;
        if (w.c_is_narrow)
            update(at<Narrow>(w.c, r, c, batch), products[e], beta);
        else
            update(at<Real>(w.c, r, c, batch), products[e], beta);
    }
}

enum Sum { PRODUCTS, MAGNITUDES, LENGTH };

// Squares could overflow where the length does not.
template <Sum SUM> __device__ double join(double x, double y) {
    return SUM == LENGTH ? hypot(x, y) : x + y;
}

// For one warp. Its long runs of additions would lose more than cuBLAS's trees
// do, were they not in double.
template <class Real, Sum SUM> __device__ void reduce(Work w) {
    double sum = 0;
    for (int64_t i = threadIdx.x; i < w.m; i += 32) {
        double x = *at<Real>(w.a, i, 0);
        sum = join<SUM>(sum,
                        SUM == PRODUCTS ? x * *at<Real>(w.b, i, 0) : fabs(x));
    }
    for (int apart = 16; apart > 0; apart /= 2)
        sum = join<SUM>(sum, __shfl_xor_sync(~0u, sum, apart));
    if (threadIdx.x == 0)
        *(Real *)w.c.start = (Real)sum;
}

#define KERNEL(name, ...)                                                      \
    extern "C" __global__ void name(Work w) {                                  \
        __VA_ARGS__(w);                                                        \
    }

#define KERNELS(type, Real)                                                    \
    KERNEL(copy_##type, copy<Real>)                                            \
    KERNEL(geam_##type, add<Real>)                                             \
    KERNEL(dot_##type, reduce<Real, PRODUCTS>)                                 \
    KERNEL(asum_##type, reduce<Real, MAGNITUDES>)                              \
    KERNEL(nrm2_##type, reduce<Real, LENGTH>)                                  \
    KERNEL(gemv_##type, multiply<Real, Real, Real, 1>)                         \
    KERNEL(gemm_##type, multiply<Real, Real, Real, TILE>)

KERNELS(f32, float)
KERNELS(f64, double)
KERNEL(gemm_tf32, multiply<float, Tf32, float, TILE>)
KERNEL(gemm_f16, multiply<float, Half, Half, TILE>)
KERNEL(gemm_bf16, multiply<float, Bfloat, Bfloat, TILE>)
