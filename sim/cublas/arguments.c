// The arguments that cuBLAS itself checks, and those that follow the pointer
// mode.
#include "cublas/blas.h"
#include "machine/numbers.h"

Status check_size(const char *name, int64_t size) {
    if (size >= 0)
        return SUCCESS;
    return reject(INVALID_VALUE,
                  words("'%s' is %jd, and must not be negative", name, size),
                  NULL);
}

Status check_operation(const char *name, Operation operation) {
    if ((unsigned)operation <= OP_C)
        return SUCCESS;
    return reject(INVALID_VALUE,
                  words("'%s' is %d, and must be CUBLAS_OP_N, CUBLAS_OP_T or "
                        "CUBLAS_OP_C",
                        name, (int)operation),
                  NULL);
}

Status check_leading_dimension(const Array *matrix) {
    int64_t least = matrix->rows > 1 ? matrix->rows : 1;
    if (matrix->step >= least)
        return SUCCESS;
    return reject(
        INVALID_VALUE,
        words("the leading dimension '%s' is %jd, and must be at least %jd, "
              "since '%s' is stored as %jd rows by %jd columns",
              matrix->step_name, matrix->step, least, matrix->name,
              matrix->rows, matrix->columns),
        "cuBLAS is column-major: a leading dimension is the number of elements "
        "from one column to the next, and a row-major matrix looks to it like "
        "its transpose");
}

Status check_scalar(const Blas *blas, const char *name, ConstPointer pointer) {
    if (!pointer)
        return reject(INVALID_VALUE, words("'%s' is a null pointer", name),
                      "pass the address of a variable");
    if (blas->pointer_mode == POINTERS_ON_HOST &&
        is_device_address((uint64_t)pointer))
        return reject(INVALID_VALUE,
                      words("'%s' points to GPU memory, and the handle's "
                            "pointer mode is CUBLAS_POINTER_MODE_HOST",
                            name),
                      "pass the address of a host variable, or first call "
                      "cublasSetPointerMode with CUBLAS_POINTER_MODE_DEVICE");
    if (blas->pointer_mode == POINTERS_ON_DEVICE &&
        !memory_at((uint64_t)pointer))
        return reject(INVALID_VALUE,
                      words("'%s' does not point to GPU memory, and the "
                            "handle's pointer mode is "
                            "CUBLAS_POINTER_MODE_DEVICE",
                            name),
                      "pass memory from cudaMalloc, or first call "
                      "cublasSetPointerMode with CUBLAS_POINTER_MODE_HOST");
    return SUCCESS;
}

// A factor on the host is read at once, and one on the GPU when its turn comes.
Status read_factor(const Blas *blas, const char *name, ConstPointer pointer,
                   Type type, Factor *factor) {
    REQUIRE(check_scalar(blas, name, pointer));
    if (blas->pointer_mode == POINTERS_ON_DEVICE) {
        *factor =
            (Factor){.pointer = (uint64_t)pointer, .is_half = type == F16};
        return SUCCESS;
    }
    uint64_t bits = 0;
    memcpy(&bits, host_source((uint64_t)pointer, type_size(type)),
           type_size(type));
    *factor = (Factor){.value = widen(bits, type)};
    return SUCCESS;
}
