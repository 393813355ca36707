// Level 1 of BLAS. It has nothing to do, and no error, if n is not positive.
#include "cublas/blas.h"

#define X(type) vector_of("x", "incx", x, type, n, incx)
#define Y(type) vector_of("y", "incy", y, type, n, incy)

// to = alpha from + beta to
static Status add(BlasHandle handle, Type type, ConstPointer alpha, Array from,
                  double beta, Array to) {
    Blas *blas;
    REQUIRE(find_ready_blas(handle, &blas));
    if (to.rows <= 0)
        return SUCCESS;
    Work work = {.a = layout_of(&from),
                 .b = layout_of(&to),
                 .c = layout_of(&to),
                 .beta = {.value = beta},
                 .m = to.rows,
                 .n = 1};
    REQUIRE(read_factor(blas, "alpha", alpha, type, &work.alpha));
    if (!is_usable(&from) || !is_usable(&to))
        return SUCCESS;
    return start_kernel(blas, "geam", type, work.m, work);
}

static Status copy(BlasHandle handle, Type type, Array from, Array to) {
    Blas *blas;
    REQUIRE(find_ready_blas(handle, &blas));
    if (to.rows <= 0 || !is_usable(&from) || !is_usable(&to))
        return SUCCESS;
    return start_kernel(
        blas, "copy", type, to.rows,
        (Work){.a = layout_of(&from), .c = layout_of(&to), .m = to.rows});
}

// A result for the host is waited for.
static Status reduce(BlasHandle handle, const char *routine, Type type, Array x,
                     Array y, Pointer result) {
    Blas *blas;
    REQUIRE(find_ready_blas(handle, &blas));
    REQUIRE(check_scalar(blas, "result", result));
    // On a GPU, a fault comes to light as the result is copied to the host.
    bool is_for_host = blas->pointer_mode == POINTERS_ON_HOST;
    if (x.rows > 0 && (!is_usable(&x) || !is_usable(&y)))
        return is_for_host ? MAPPING_ERROR : SUCCESS;
    Work work = {
        .a = layout_of(&x),
        .b = layout_of(&y),
        .c = {.start = (uint64_t)(is_for_host ? blas->result : result)},
        .m = x.rows};
    REQUIRE(start_kernel(blas, routine, type, 32, work));
    if (is_for_host && (cudaMemcpyAsync(result, blas->result, type_size(type),
                                        cudaMemcpyDefault, blas->stream) ||
                        cudaStreamSynchronize(blas->stream)))
        return MAPPING_ERROR;
    return SUCCESS;
}

// A routine with only one vector takes it to be empty if it runs backwards.
static Array forwards(Array vector) {
    if (vector.step <= 0)
        vector.rows = 0;
    return vector;
}

#define MEASURE(Size, wide, letter, type, routine)                             \
    BLAS_CALL(letter##routine, _v2##wide,                                      \
              (BlasHandle handle, Size n, ConstPointer x, Size incx,           \
               Pointer result),                                                \
              reduce(handle, #routine, type, forwards(X(type)),                \
                     forwards(X(type)), result))

#define LEVEL_1(Size, wide, letter, type)                                      \
    BLAS_CALL(letter##axpy, _v2##wide,                                         \
              (BlasHandle handle, Size n, ConstPointer alpha, ConstPointer x,  \
               Size incx, Pointer y, Size incy),                               \
              add(handle, type, alpha, X(type), 1, Y(type)))                   \
    BLAS_CALL(                                                                 \
        letter##scal, _v2##wide,                                               \
        (BlasHandle handle, Size n, ConstPointer alpha, Pointer x, Size incx), \
        add(handle, type, alpha, X(type), 0, forwards(X(type))))               \
    BLAS_CALL(letter##copy, _v2##wide,                                         \
              (BlasHandle handle, Size n, ConstPointer x, Size incx,           \
               Pointer y, Size incy),                                          \
              copy(handle, type, X(type), Y(type)))                            \
    BLAS_CALL(letter##dot, _v2##wide,                                          \
              (BlasHandle handle, Size n, ConstPointer x, Size incx,           \
               ConstPointer y, Size incy, Pointer result),                     \
              reduce(handle, "dot", type, X(type), Y(type), result))           \
    MEASURE(Size, wide, letter, type, asum)                                    \
    MEASURE(Size, wide, letter, type, nrm2)

BOTH_TYPES(LEVEL_1)
