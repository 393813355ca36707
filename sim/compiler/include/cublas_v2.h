// The part of cuBLAS that cudasim has.
#pragma once
#include "cuda_runtime_api.h"
#include "library_types.h"
#include <stdint.h>
#ifdef __cplusplus
struct __half;
#endif

#define CUBLAS_VER_MAJOR 13

typedef struct cublasContext *cublasHandle_t;

typedef enum {
    CUBLAS_STATUS_SUCCESS,
    CUBLAS_STATUS_NOT_INITIALIZED,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR,
    CUBLAS_STATUS_NOT_SUPPORTED,
    CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;

typedef enum {
    CUBLAS_OP_N,
    CUBLAS_OP_T,
    CUBLAS_OP_C,
    CUBLAS_OP_HERMITAN = 2,
    CUBLAS_OP_CONJG
} cublasOperation_t;

typedef enum {
    CUBLAS_FILL_MODE_LOWER,
    CUBLAS_FILL_MODE_UPPER,
    CUBLAS_FILL_MODE_FULL
} cublasFillMode_t;

typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;

typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;

typedef enum {
    CUBLAS_POINTER_MODE_HOST,
    CUBLAS_POINTER_MODE_DEVICE
} cublasPointerMode_t;

typedef enum {
    CUBLAS_ATOMICS_NOT_ALLOWED,
    CUBLAS_ATOMICS_ALLOWED
} cublasAtomicsMode_t;

typedef enum {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH,
    CUBLAS_FP32_EMULATED_BF16X9_MATH,
    CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH = 8,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC,
    CUBLAS_COMPUTE_32F_FAST_16F = 74,
    CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
    CUBLAS_COMPUTE_32F_EMULATED_16BFX9,
    CUBLAS_COMPUTE_64F = 70,
    CUBLAS_COMPUTE_64F_PEDANTIC,
    CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT = 79,
    CUBLAS_COMPUTE_32I = 72,
    CUBLAS_COMPUTE_32I_PEDANTIC
} cublasComputeType_t;

typedef enum {
    CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_DEFAULT = -1,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
    CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    CUBLAS_GEMM_AUTOTUNE = 999
} cublasGemmAlgo_t;

// clang-format off
#pragma cudasim unsupported(cublas*, CUBLAS_GEMM_ALGO*, cuComplex, cuDoubleComplex)
// clang-format on

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace,
                                  size_t bytes);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle,
                                    cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle,
                                    cublasPointerMode_t *mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle,
                                    cublasAtomicsMode_t mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle,
                                    cublasAtomicsMode_t *mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);

#define __COPIES(Size, wide, verb)                                             \
    cublasStatus_t cublas##verb##Vector##wide(                                 \
        Size n, Size size, const void *x, Size incx, void *y, Size incy);      \
    cublasStatus_t cublas##verb##VectorAsync##wide(                            \
        Size n, Size size, const void *x, Size incx, void *y, Size incy,       \
        cudaStream_t stream);                                                  \
    cublasStatus_t cublas##verb##Matrix##wide(Size rows, Size cols, Size size, \
                                              const void *a, Size lda,         \
                                              void *b, Size ldb);              \
    cublasStatus_t cublas##verb##MatrixAsync##wide(                            \
        Size rows, Size cols, Size size, const void *a, Size lda, void *b,     \
        Size ldb, cudaStream_t stream);

#define __PRODUCTS(Size, wide, letter, Real)                                   \
    cublasStatus_t cublas##letter##gemm##wide(                                 \
        cublasHandle_t handle, cublasOperation_t transa,                       \
        cublasOperation_t transb, Size m, Size n, Size k, const Real *alpha,   \
        const Real *a, Size lda, const Real *b, Size ldb, const Real *beta,    \
        Real *c, Size ldc);                                                    \
    cublasStatus_t cublas##letter##gemmStridedBatched##wide(                   \
        cublasHandle_t handle, cublasOperation_t transa,                       \
        cublasOperation_t transb, Size m, Size n, Size k, const Real *alpha,   \
        const Real *a, Size lda, long long stride_a, const Real *b, Size ldb,  \
        long long stride_b, const Real *beta, Real *c, Size ldc,               \
        long long stride_c, Size batches);

#define __ROUTINES(Size, wide, letter, Real)                                   \
    cublasStatus_t cublas##letter##axpy##wide(                                 \
        cublasHandle_t handle, Size n, const Real *alpha, const Real *x,       \
        Size incx, Real *y, Size incy);                                        \
    cublasStatus_t cublas##letter##scal##wide(                                 \
        cublasHandle_t handle, Size n, const Real *alpha, Real *x, Size incx); \
    cublasStatus_t cublas##letter##copy##wide(cublasHandle_t handle, Size n,   \
                                              const Real *x, Size incx,        \
                                              Real *y, Size incy);             \
    cublasStatus_t cublas##letter##dot##wide(                                  \
        cublasHandle_t handle, Size n, const Real *x, Size incx,               \
        const Real *y, Size incy, Real *result);                               \
    cublasStatus_t cublas##letter##asum##wide(cublasHandle_t handle, Size n,   \
                                              const Real *x, Size incx,        \
                                              Real *result);                   \
    cublasStatus_t cublas##letter##nrm2##wide(cublasHandle_t handle, Size n,   \
                                              const Real *x, Size incx,        \
                                              Real *result);                   \
    cublasStatus_t cublas##letter##gemv##wide(                                 \
        cublasHandle_t handle, cublasOperation_t trans, Size m, Size n,        \
        const Real *alpha, const Real *a, Size lda, const Real *x, Size incx,  \
        const Real *beta, Real *y, Size incy);                                 \
    cublasStatus_t cublas##letter##geam##wide(                                 \
        cublasHandle_t handle, cublasOperation_t transa,                       \
        cublasOperation_t transb, Size m, Size n, const Real *alpha,           \
        const Real *a, Size lda, const Real *beta, const Real *b, Size ldb,    \
        Real *c, Size ldc);                                                    \
    __PRODUCTS(Size, wide, letter, Real)

#define __CALLS(Size, wide)                                                    \
    __COPIES(Size, wide, Set)                                                  \
    __COPIES(Size, wide, Get)                                                  \
    __ROUTINES(Size, wide, S, float)                                           \
    __ROUTINES(Size, wide, D, double)                                          \
    cublasStatus_t cublasSgemmEx##wide(                                        \
        cublasHandle_t handle, cublasOperation_t transa,                       \
        cublasOperation_t transb, Size m, Size n, Size k, const float *alpha,  \
        const void *a, cudaDataType a_type, Size lda, const void *b,           \
        cudaDataType b_type, Size ldb, const float *beta, void *c,             \
        cudaDataType c_type, Size ldc);                                        \
    cublasStatus_t cublasGemmEx##wide(                                         \
        cublasHandle_t handle, cublasOperation_t transa,                       \
        cublasOperation_t transb, Size m, Size n, Size k, const void *alpha,   \
        const void *a, cudaDataType a_type, Size lda, const void *b,           \
        cudaDataType b_type, Size ldb, const void *beta, void *c,              \
        cudaDataType c_type, Size ldc, cublasComputeType_t compute,            \
        cublasGemmAlgo_t algorithm);                                           \
    cublasStatus_t cublasGemmStridedBatchedEx##wide(                           \
        cublasHandle_t handle, cublasOperation_t transa,                       \
        cublasOperation_t transb, Size m, Size n, Size k, const void *alpha,   \
        const void *a, cudaDataType a_type, Size lda, long long stride_a,      \
        const void *b, cudaDataType b_type, Size ldb, long long stride_b,      \
        const void *beta, void *c, cudaDataType c_type, Size ldc,              \
        long long stride_c, Size batches, cublasComputeType_t compute,         \
        cublasGemmAlgo_t algorithm);

__CALLS(int, )
__CALLS(int64_t, _64)

#ifdef __cplusplus
__PRODUCTS(int, , H, __half)
__PRODUCTS(int64_t, _64, H, __half)
}
#endif

static inline const char *cublasGetStatusName(cublasStatus_t status) {
    switch (status) {
    case CUBLAS_STATUS_SUCCESS:
        return "CUBLAS_STATUS_SUCCESS";
    case CUBLAS_STATUS_NOT_INITIALIZED:
        return "CUBLAS_STATUS_NOT_INITIALIZED";
    case CUBLAS_STATUS_ALLOC_FAILED:
        return "CUBLAS_STATUS_ALLOC_FAILED";
    case CUBLAS_STATUS_INVALID_VALUE:
        return "CUBLAS_STATUS_INVALID_VALUE";
    case CUBLAS_STATUS_ARCH_MISMATCH:
        return "CUBLAS_STATUS_ARCH_MISMATCH";
    case CUBLAS_STATUS_MAPPING_ERROR:
        return "CUBLAS_STATUS_MAPPING_ERROR";
    case CUBLAS_STATUS_EXECUTION_FAILED:
        return "CUBLAS_STATUS_EXECUTION_FAILED";
    case CUBLAS_STATUS_INTERNAL_ERROR:
        return "CUBLAS_STATUS_INTERNAL_ERROR";
    case CUBLAS_STATUS_NOT_SUPPORTED:
        return "CUBLAS_STATUS_NOT_SUPPORTED";
    case CUBLAS_STATUS_LICENSE_ERROR:
        return "CUBLAS_STATUS_LICENSE_ERROR";
    default:
        return "unrecognized status";
    }
}

static inline const char *cublasGetStatusString(cublasStatus_t status) {
    switch (status) {
    case CUBLAS_STATUS_SUCCESS:
        return "success";
    case CUBLAS_STATUS_NOT_INITIALIZED:
        return "the library was not initialized";
    case CUBLAS_STATUS_ALLOC_FAILED:
        return "the resource allocation failed";
    case CUBLAS_STATUS_INVALID_VALUE:
        return "an unsupported value or parameter was passed to the function";
    case CUBLAS_STATUS_ARCH_MISMATCH:
        return "the function requires an architectural feature absent from the "
               "device";
    case CUBLAS_STATUS_MAPPING_ERROR:
        return "an access to GPU memory space failed";
    case CUBLAS_STATUS_EXECUTION_FAILED:
        return "the function failed to launch on the GPU";
    case CUBLAS_STATUS_INTERNAL_ERROR:
        return "an internal operation failed";
    case CUBLAS_STATUS_NOT_SUPPORTED:
        return "the requested functionality is not supported";
    case CUBLAS_STATUS_LICENSE_ERROR:
        return "the license check failed";
    default:
        return "unrecognized status";
    }
}
