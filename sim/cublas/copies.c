// cublasSetVector and its kin, which are copies with other arguments.
#include "cublas/blas.h"

typedef struct {
    bool is_to_gpu, is_async;
    cudaStream_t stream;
} Way;

static Status check_positive(const char *name, int64_t value) {
    if (value > 0)
        return SUCCESS;
    return reject(INVALID_VALUE,
                  words("'%s' is %jd, and must be positive", name, value),
                  NULL);
}

static Status check_array(const Array *array) {
    REQUIRE(check_size(array->is_vector ? "n" : "rows", array->rows));
    REQUIRE(check_size("cols", array->columns));
    return array->is_vector ? check_positive(array->step_name, array->step)
                            : check_leading_dimension(array);
}

// Each element of a vector, or column of a matrix, is a row of the copy.
static cudaError_t copy_rows(const Array *from, const Array *to, Way way) {
    uint64_t size = to->element_size;
    uint64_t width = to->is_vector ? size : size * to->rows,
             height = to->is_vector ? to->rows : to->columns;
    uint64_t to_pitch = to->step * size, from_pitch = from->step * size;
    if (to_pitch == width && from_pitch == width) {
        to_pitch = from_pitch = width *= height;
        height = 1;
    }
    Pointer target = (Pointer)to->start;
    ConstPointer source = (ConstPointer)from->start;
    if (way.is_async)
        return cudaMemcpy2DAsync(target, to_pitch, source, from_pitch, width,
                                 height, cudaMemcpyDefault, way.stream);
    return cudaMemcpy2D(target, to_pitch, source, from_pitch, width, height,
                        cudaMemcpyDefault);
}

static bool are_exchanged(const Array *on_gpu, const Array *on_host) {
    if (memory_at(on_gpu->start) || !on_gpu->start ||
        !is_device_address(on_host->start))
        return false;
    reject(MAPPING_ERROR,
           words("'%s' is in the CPU's memory and '%s' in the GPU's, which is "
                 "the wrong way round",
                 on_gpu->name, on_host->name),
           "unlike cudaMemcpy, this takes the source before the destination");
    return true;
}

static Status copy(int64_t element_size, Array from, Array to, Way way) {
    REQUIRE(check_positive("elemSize", element_size));
    from.element_size = to.element_size = (unsigned)element_size;
    REQUIRE(check_array(&from));
    REQUIRE(check_array(&to));
    if (to.rows == 0 || to.columns == 0)
        return SUCCESS;
    const Array *on_gpu = way.is_to_gpu ? &to : &from,
                *on_host = way.is_to_gpu ? &from : &to;
    if (sticky_error() || are_exchanged(on_gpu, on_host) ||
        !is_in_gpu_memory(on_gpu) || copy_rows(&from, &to, way))
        return MAPPING_ERROR;
    return SUCCESS;
}

#define VECTORS(Size)                                                          \
    Size n, Size size, ConstPointer x, Size incx, Pointer y, Size incy
#define COPY_VECTOR(...)                                                       \
    copy(size, vector_of("x", "incx", x, B8, n, incx),                         \
         vector_of("y", "incy", y, B8, n, incy), (Way){__VA_ARGS__})

#define MATRICES(Size)                                                         \
    Size rows, Size cols, Size size, ConstPointer a, Size lda, Pointer b,      \
        Size ldb
#define COPY_MATRIX(...)                                                       \
    copy(size, matrix_of("A", "lda", a, B8, OP_N, rows, cols, lda),            \
         matrix_of("B", "ldb", b, B8, OP_N, rows, cols, ldb),                  \
         (Way){__VA_ARGS__})

#define COPIES(Size, wide, verb, is_to_gpu)                                    \
    BLAS_CALL(verb##Vector, wide, (VECTORS(Size)),                             \
              COPY_VECTOR(is_to_gpu, false, 0))                                \
    BLAS_CALL(verb##VectorAsync, wide, (VECTORS(Size), cudaStream_t stream),   \
              COPY_VECTOR(is_to_gpu, true, stream))                            \
    BLAS_CALL(verb##Matrix, wide, (MATRICES(Size)),                            \
              COPY_MATRIX(is_to_gpu, false, 0))                                \
    BLAS_CALL(verb##MatrixAsync, wide, (MATRICES(Size), cudaStream_t stream),  \
              COPY_MATRIX(is_to_gpu, true, stream))

BOTH_SIZES(COPIES, Set, true)
BOTH_SIZES(COPIES, Get, false)
