// Multiplies matrices that are passed by value, tile by tile, and transposes
// the product.
#include "common.h"

#define BLOCK 8

typedef struct {
    int width, height, stride;
    float *elements;
} Matrix;

__host__ __device__ float &at(const Matrix &m, int row, int column) {
    return m.elements[row * m.stride + column];
}

__device__ Matrix tile_of(Matrix m, int row, int column) {
    m.elements = &at(m, BLOCK * row, BLOCK * column);
    m.width = m.height = BLOCK;
    return m;
}

__global__ void __launch_bounds__(BLOCK *BLOCK)
    multiply(const Matrix a, const Matrix b, Matrix c) {
    int row = threadIdx.y, column = threadIdx.x;
    float sum = 0;
    for (int m = 0; m < a.width / BLOCK; ++m) {
        __shared__ float left[BLOCK][BLOCK], right[BLOCK][BLOCK];
        left[row][column] = at(tile_of(a, blockIdx.y, m), row, column);
        right[row][column] = at(tile_of(b, m, blockIdx.x), row, column);
        __syncthreads();
        for (int e = 0; e < BLOCK; ++e)
            sum += left[row][e] * right[e][column];
        __syncthreads();
    }
    c = tile_of(c, blockIdx.y, blockIdx.x);
    at(c, row, column) = sum;
}

template <int SIDE, int ROWS> __global__ void transpose(Matrix out, Matrix in) {
    __shared__ float tile[SIDE][SIDE + 1];
    for (int j = 0; j < SIDE; j += ROWS)
        tile[threadIdx.y + j][threadIdx.x] =
            at(in, blockIdx.y * SIDE + threadIdx.y + j,
               blockIdx.x * SIDE + threadIdx.x);
    __syncthreads();
    for (int j = 0; j < SIDE; j += ROWS)
        at(out, blockIdx.x * SIDE + threadIdx.y + j,
           blockIdx.y * SIDE + threadIdx.x) =
            tile[threadIdx.x][threadIdx.y + j];
}

Matrix random_matrix(int height, int width) {
    Matrix m = {width, height, width, managed<float>(width * height)};
    for (int i = 0; i < width * height; i++)
        m.elements[i] = rand() % 9 - 4;
    return m;
}

int main() {
    Matrix a = random_matrix(16, 24), b = random_matrix(24, 32),
           c = random_matrix(16, 32), t = random_matrix(32, 16);
    multiply<<<dim3(c.width / BLOCK, c.height / BLOCK), dim3(BLOCK, BLOCK)>>>(
        a, b, c);
    transpose<16, 4><<<{2, 1}, {16, 4}>>>(t, c);
    wait_for_gpu();
    for (int i = 0; i < c.height; i++)
        for (int j = 0; j < c.width; j++) {
            float sum = 0;
            for (int k = 0; k < a.width; k++)
                sum += at(a, i, k) * at(b, k, j);
            EXPECT(at(t, j, i) == sum);
        }
    return finish(__FILE__);
}
