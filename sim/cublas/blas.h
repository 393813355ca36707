// The common calls of cuBLAS. They are found before those of NVIDIA's library,
// which is loaded too. Its headers may be installed after we are built, so we
// have our own names for its numbers.
#pragma once
#include "api/tasks.h"
#include "cublas/work.h"

typedef enum {
    SUCCESS = 0,
    NOT_INITIALIZED = 1,
    INVALID_VALUE = 7,
    MAPPING_ERROR = 11,
    EXECUTION_FAILED = 13,
    NOT_SUPPORTED = 15
} Status;

typedef enum { OP_N, OP_T, OP_C } Operation;

// What a handle stands for.
typedef struct {
    int device;
    cudaStream_t stream;
    int pointer_mode, math_mode, atomics_mode;
    Pointer result; // in GPU memory, on its way to the host; 0 once destroyed
} Blas;

enum { POINTERS_ON_HOST, POINTERS_ON_DEVICE };
enum { TF32_MATH = 3, NO_REDUCED_PRECISION = 16 };

typedef uint64_t BlasHandle;

// A matrix or vector as a call describes it, with its arguments' names.
typedef struct {
    const char *name, *step_name;
    uint64_t start;
    unsigned element_size;
    int64_t rows, columns; // as it is stored
    int64_t step;          // its leading dimension, or a vector's increment
    int64_t batches, batch_step;
    bool is_vector, is_transposed;
} Array;

#define REQUIRE(call)                                                          \
    do {                                                                       \
        Status required = (call);                                              \
        if (required != SUCCESS)                                               \
            return required;                                                   \
    } while (0)

// Defines a call. Its symbol has an ending, such as _v2, that nobody wrote.
#define BLAS_CALL(name, ending, parameters, ...)                               \
    EXPORT Status cublas##name##ending parameters {                            \
        ENTER();                                                               \
        current_call = "cublas" #name;                                         \
        return __VA_ARGS__;                                                    \
    }                                                                          \
    OFFER(cublas##name##ending, parameters)

// Most calls come for float and double, with 32-bit and 64-bit sizes.
#define BOTH_SIZES(DEFINE, ...)                                                \
    DEFINE(int, , __VA_ARGS__) DEFINE(int64_t, _64, __VA_ARGS__)
#define BOTH_TYPES(DEFINE) BOTH_SIZES(DEFINE, S, F32) BOTH_SIZES(DEFINE, D, F64)

// reports.c. cuBLAS itself prints a line about a bad argument, so these report
// in every mode. The advice may be NULL.
Status reject(Status status, const char *reason, const char *advice);
void complain(const char *mistake, const Region *region, const char *advice);
_Noreturn void refuse_cublas_call(const char *name);

// handles.c. The second is for calls that give the GPU work.
Status find_blas(BlasHandle handle, Blas **blas);
Status find_ready_blas(BlasHandle handle, Blas **blas);

// arguments.c
Status check_size(const char *name, int64_t size);
Status check_operation(const char *name, Operation operation);
Status check_leading_dimension(const Array *matrix);
Status check_scalar(const Blas *blas, const char *name, ConstPointer pointer);
Status read_factor(const Blas *blas, const char *name, ConstPointer pointer,
                   Type type, Factor *factor);

// arrays.c. A matrix is rows by columns once the operation has been applied.
Array vector_of(const char *name, const char *step_name, ConstPointer start,
                Type type, int64_t count, int64_t step);
Array matrix_of(const char *name, const char *step_name, ConstPointer start,
                Type type, Operation operation, int64_t rows, int64_t columns,
                int64_t step);
Layout layout_of(const Array *array);
bool is_in_gpu_memory(const Array *array); // or else it reports why not
bool is_usable(const Array *array);        // or else the GPU faults too
bool is_operand_usable(const Array *operand, Factor factor);
void check_apart(const Array *result, const Array *operand, Factor factor);

// launch.c
Status start_kernel(const Blas *blas, const char *routine, Type type,
                    int64_t threads, Work work);
