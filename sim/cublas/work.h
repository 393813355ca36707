// The arguments of the kernels in kernels.cu, as both C and CUDA see them.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// Where each element of a matrix is. The steps count elements, so transposing
// is only a matter of exchanging two of them. A vector is a single column.
typedef struct {
    uint64_t start;
    int64_t row_step, column_step, batch_step;
} Layout;

// Alpha or beta. The value is used if there is no pointer to GPU memory.
typedef struct {
    double value;
    uint64_t pointer;
    bool is_half;
} Factor;

// C is m by n. A product's inner dimension is k.
typedef struct {
    Layout a, b, c;
    Factor alpha, beta;
    int64_t m, n, k, batches;
    bool c_is_narrow; // C is FP16 or BF16, like A and B, and not float
} Work;

// A thread of gemm sums this many rows and columns of C in registers, which
// leaves the simulator far fewer loads to run.
#define TILE 8
