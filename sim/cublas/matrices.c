// gemv, which multiplies a matrix by a vector, and geam, which adds or
// transposes matrices.
#include "cublas/blas.h"

static Status check_increment(const Array *vector) {
    if (vector->step != 0)
        return SUCCESS;
    return reject(INVALID_VALUE, words("'%s' is 0", vector->step_name),
                  "the increment is 1 for elements that lie side by side");
}

// Unlike gemm's, its m and n are those of A as it is stored.
static Status gemv(BlasHandle handle, Type type, Operation trans, int64_t m,
                   int64_t n, ConstPointer alpha, ConstPointer a, int64_t lda,
                   ConstPointer x, int64_t incx, ConstPointer beta, Pointer y,
                   int64_t incy) {
    Blas *blas;
    REQUIRE(find_ready_blas(handle, &blas));
    int64_t rows = trans == OP_N ? m : n, columns = trans == OP_N ? n : m;
    Array matrix = matrix_of("A", "lda", a, type, trans, rows, columns, lda),
          from = vector_of("x", "incx", x, type, columns, incx),
          to = vector_of("y", "incy", y, type, rows, incy);
    REQUIRE(check_operation("trans", trans));
    REQUIRE(check_size("m", m));
    REQUIRE(check_size("n", n));
    REQUIRE(check_leading_dimension(&matrix));
    REQUIRE(check_increment(&from));
    REQUIRE(check_increment(&to));
    if (m == 0 || n == 0)
        return SUCCESS;
    Work work = {layout_of(&matrix), layout_of(&from), layout_of(&to),
                 .m = rows,          .n = 1,           .k = columns,
                 .batches = 1};
    REQUIRE(read_factor(blas, "alpha", alpha, type, &work.alpha));
    REQUIRE(read_factor(blas, "beta", beta, type, &work.beta));
    if (!is_operand_usable(&matrix, work.alpha) ||
        !is_operand_usable(&from, work.alpha) || !is_usable(&to))
        return SUCCESS;
    check_apart(&to, &from, work.alpha);
    return start_kernel(blas, "gemv", type, rows, work);
}

static Status check_in_place(const Array *from, const Array *to) {
    if (!to->start || from->start != to->start ||
        (!from->is_transposed && from->step == to->step))
        return SUCCESS;
    return reject(INVALID_VALUE,
                  words("'C' is the same matrix as '%s', which %s", from->name,
                        from->is_transposed
                            ? "cannot be transposed in place"
                            : "has a different leading dimension"),
                  "give the result memory of its own");
}

static Status geam(BlasHandle handle, Type type, Operation transa,
                   Operation transb, ConstPointer alpha, Array a,
                   ConstPointer beta, Array b, Array c) {
    Blas *blas;
    REQUIRE(find_ready_blas(handle, &blas));
    REQUIRE(check_operation("transa", transa));
    REQUIRE(check_operation("transb", transb));
    REQUIRE(check_size("m", c.rows));
    REQUIRE(check_size("n", c.columns));
    REQUIRE(check_leading_dimension(&a));
    REQUIRE(check_leading_dimension(&b));
    REQUIRE(check_leading_dimension(&c));
    REQUIRE(check_in_place(&a, &c));
    REQUIRE(check_in_place(&b, &c));
    if (c.rows == 0 || c.columns == 0)
        return SUCCESS;
    Work work = {layout_of(&a), layout_of(&b), layout_of(&c), .m = c.rows,
                 .n = c.columns};
    REQUIRE(read_factor(blas, "alpha", alpha, type, &work.alpha));
    REQUIRE(read_factor(blas, "beta", beta, type, &work.beta));
    if (!is_operand_usable(&a, work.alpha) ||
        !is_operand_usable(&b, work.beta) || !is_usable(&c))
        return SUCCESS;
    return start_kernel(blas, "geam", type, work.m * work.n, work);
}

#define MATRIX_CALLS(Size, wide, letter, type)                                 \
    BLAS_CALL(letter##gemv, _v2##wide,                                         \
              (BlasHandle handle, Operation trans, Size m, Size n,             \
               ConstPointer alpha, ConstPointer a, Size lda, ConstPointer x,   \
               Size incx, ConstPointer beta, Pointer y, Size incy),            \
              gemv(handle, type, trans, m, n, alpha, a, lda, x, incx, beta, y, \
                   incy))                                                      \
    BLAS_CALL(letter##geam, wide,                                              \
              (BlasHandle handle, Operation transa, Operation transb, Size m,  \
               Size n, ConstPointer alpha, ConstPointer a, Size lda,           \
               ConstPointer beta, ConstPointer b, Size ldb, Pointer c,         \
               Size ldc),                                                      \
              geam(handle, type, transa, transb, alpha,                        \
                   matrix_of("A", "lda", a, type, transa, m, n, lda), beta,    \
                   matrix_of("B", "ldb", b, type, transb, m, n, ldb),          \
                   matrix_of("C", "ldc", c, type, OP_N, m, n, ldc)))

BOTH_TYPES(MATRIX_CALLS)
