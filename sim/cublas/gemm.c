// The many spellings of C = alpha A B + beta C.
#include "cublas/blas.h"

// The values of cublasComputeType_t. After each of the first three comes its
// PEDANTIC twin.
enum {
    COMPUTE_16F = 64,
    COMPUTE_32F = 68,
    COMPUTE_64F = 70,
    FAST_16F = 74,
    FAST_16BF = 75,
    FAST_TF32 = 77,
    EMULATED_32F = 78,
    EMULATED_64F = 79
};

typedef struct {
    ConstPointer start;
    cudaDataType type;
    int64_t step, batch_step;
} Given;

typedef struct {
    Operation transa, transb;
    int64_t m, n, k, batches;
    ConstPointer alpha, beta;
    Given a, b, c;
    int compute;
} Product;

static Type type_of(cudaDataType type) {
    return type == CUDA_R_16F    ? F16
           : type == CUDA_R_16BF ? BF16
           : type == CUDA_R_32F  ? F32
           : type == CUDA_R_64F  ? F64
                                 : NO_TYPE;
}

static bool asks_for_speed(int compute) {
    return compute == FAST_16F || compute == FAST_16BF || compute == FAST_TF32;
}

// The type of alpha and beta. Older programs give a cudaDataType.
static Type factor_type(int compute) {
    if (asks_for_speed(compute) || compute == EMULATED_32F)
        return F32;
    if (compute == EMULATED_64F)
        return F64;
    switch (compute & ~1) {
    case COMPUTE_16F:
        return F16;
    case COMPUTE_32F:
        return F32;
    case COMPUTE_64F:
        return F64;
    default:
        return compute == CUDA_R_16BF ? NO_TYPE
                                      : type_of((cudaDataType)compute);
    }
}

static Status check_types(const Product *p) {
    Type in = type_of(p->a.type), out = type_of(p->c.type),
         factors = factor_type(p->compute);
    if (!in || !out)
        refuse_cublas_call(
            words("%s with integer, complex or 8-bit matrices", current_call));
    if (p->b.type != p->a.type)
        return reject(NOT_SUPPORTED, "'Atype' and 'Btype' differ",
                      "convert one matrix to the other's type");
    bool is_narrow = type_size(in) == 2;
    if (out != in && !(is_narrow && out == F32))
        return reject(NOT_SUPPORTED, "'Ctype' does not go with 'Atype'",
                      "C must have the type of A and B, or be CUDA_R_32F if "
                      "they are FP16 or BF16");
    if (factors == out || (is_narrow && factors == F32))
        return SUCCESS;
    return reject(NOT_SUPPORTED,
                  "'computeType' does not go with the matrices' types",
                  out == F64 ? "use CUBLAS_COMPUTE_64F, with alpha and beta of "
                               "type double"
                             : "use CUBLAS_COMPUTE_32F, with alpha and beta of "
                               "type float");
}

// Floats are rounded to TF32 wherever cuBLAS has been allowed to.
static Type input_type(const Blas *blas, const Product *p) {
    bool may_round = asks_for_speed(p->compute) ||
                     ((blas->math_mode & ~NO_REDUCED_PRECISION) == TF32_MATH &&
                      p->compute != COMPUTE_32F + 1);
    return p->a.type == CUDA_R_32F && may_round ? TF32 : type_of(p->a.type);
}

static Array batch_of(const char *name, const char *step_name, Given given,
                      Operation operation, int64_t rows, int64_t columns,
                      int64_t batches) {
    Array array = matrix_of(name, step_name, given.start, type_of(given.type),
                            operation, rows, columns, given.step);
    array.batches = batches;
    array.batch_step = given.batch_step;
    return array;
}

static Status check_product(const Product *p) {
    REQUIRE(check_operation("transa", p->transa));
    REQUIRE(check_operation("transb", p->transb));
    REQUIRE(check_size("m", p->m));
    REQUIRE(check_size("n", p->n));
    REQUIRE(check_size("k", p->k));
    REQUIRE(check_size("batchCount", p->batches));
    return check_types(p);
}

static int64_t tiles(int64_t size) {
    return (size + TILE - 1) / TILE;
}

static Status gemm(BlasHandle handle, Product p) {
    Blas *blas;
    REQUIRE(find_ready_blas(handle, &blas));
    REQUIRE(check_product(&p));
    Array a = batch_of("A", "lda", p.a, p.transa, p.m, p.k, p.batches),
          b = batch_of("B", "ldb", p.b, p.transb, p.k, p.n, p.batches),
          c = batch_of("C", "ldc", p.c, OP_N, p.m, p.n, p.batches);
    REQUIRE(check_leading_dimension(&a));
    REQUIRE(check_leading_dimension(&b));
    REQUIRE(check_leading_dimension(&c));
    if (p.m == 0 || p.n == 0 || p.batches == 0)
        return SUCCESS;
    Work work = {layout_of(&a),
                 layout_of(&b),
                 layout_of(&c),
                 .m = p.m,
                 .n = p.n,
                 .k = p.k,
                 .batches = p.batches,
                 .c_is_narrow = c.element_size == 2};
    Type factors = factor_type(p.compute);
    REQUIRE(read_factor(blas, "alpha", p.alpha, factors, &work.alpha));
    REQUIRE(read_factor(blas, "beta", p.beta, factors, &work.beta));
    if (!is_operand_usable(&a, work.alpha) ||
        !is_operand_usable(&b, work.alpha) || !is_usable(&c))
        return SUCCESS;
    check_apart(&c, &a, work.alpha);
    check_apart(&c, &b, work.alpha);
    return start_kernel(blas, "gemm", input_type(blas, &p),
                        tiles(p.m) * tiles(p.n) * p.batches, work);
}

#define OPENING(Size)                                                          \
    BlasHandle handle, Operation transa, Operation transb, Size m, Size n,     \
        Size k, ConstPointer alpha
#define GEMM(batches, ...)                                                     \
    gemm(handle, (Product){transa, transb, m, n, k, batches, alpha, beta,      \
                           __VA_ARGS__})

#define TYPED_CALLS(Size, wide, letter, version, type, compute)                \
    BLAS_CALL(letter##gemm, version##wide,                                     \
              (OPENING(Size), ConstPointer a, Size lda, ConstPointer b,        \
               Size ldb, ConstPointer beta, Pointer c, Size ldc),              \
              GEMM(1, {a, type, lda, 0}, {b, type, ldb, 0}, {c, type, ldc, 0}, \
                   compute))                                                   \
    BLAS_CALL(letter##gemmStridedBatched, wide,                                \
              (OPENING(Size), ConstPointer a, Size lda, int64_t stride_a,      \
               ConstPointer b, Size ldb, int64_t stride_b, ConstPointer beta,  \
               Pointer c, Size ldc, int64_t stride_c, Size batches),           \
              GEMM(batches, {a, type, lda, stride_a},                          \
                   {b, type, ldb, stride_b}, {c, type, ldc, stride_c},         \
                   compute))

BOTH_SIZES(TYPED_CALLS, H, , CUDA_R_16F, COMPUTE_16F)
BOTH_SIZES(TYPED_CALLS, S, _v2, CUDA_R_32F, COMPUTE_32F)
BOTH_SIZES(TYPED_CALLS, D, _v2, CUDA_R_64F, COMPUTE_64F)

#define MIXED_MATRICES(Size)                                                   \
    ConstPointer a, cudaDataType a_type, Size lda, ConstPointer b,             \
        cudaDataType b_type, Size ldb, ConstPointer beta, Pointer c,           \
        cudaDataType c_type, Size ldc

// There is only one algorithm here, whichever is asked for.
#define MIXED_CALLS(Size, wide)                                                \
    BLAS_CALL(SgemmEx, wide, (OPENING(Size), MIXED_MATRICES(Size)),            \
              GEMM(1, {a, a_type, lda, 0}, {b, b_type, ldb, 0},                \
                   {c, c_type, ldc, 0}, COMPUTE_32F))                          \
    BLAS_CALL(GemmEx, wide,                                                    \
              (OPENING(Size), MIXED_MATRICES(Size), int compute,               \
               UNUSED int algorithm),                                          \
              GEMM(1, {a, a_type, lda, 0}, {b, b_type, ldb, 0},                \
                   {c, c_type, ldc, 0}, compute))                              \
    BLAS_CALL(GemmStridedBatchedEx, wide,                                      \
              (OPENING(Size), ConstPointer a, cudaDataType a_type, Size lda,   \
               int64_t stride_a, ConstPointer b, cudaDataType b_type,          \
               Size ldb, int64_t stride_b, ConstPointer beta, Pointer c,       \
               cudaDataType c_type, Size ldc, int64_t stride_c, Size batches,  \
               int compute, UNUSED int algorithm),                             \
              GEMM(batches, {a, a_type, lda, stride_a},                        \
                   {b, b_type, ldb, stride_b}, {c, c_type, ldc, stride_c},     \
                   compute))

MIXED_CALLS(int, )
MIXED_CALLS(int64_t, _64)
