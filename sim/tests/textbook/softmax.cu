// Softmax in one pass and layer normalisation, with a warp to each row.
#include "common.h"
#include <cfloat>

struct __align__(8) Running {
    float largest, sum;
};

__device__ __forceinline__ Running join(Running a, Running b) {
    bool is_first = a.largest > b.largest;
    Running big = is_first ? a : b, small = is_first ? b : a;
    return {big.largest,
            big.sum + small.sum * __expf(small.largest - big.largest)};
}

__global__ void softmax(float *out, const float *in, int columns) {
    in += threadIdx.y * columns, out += threadIdx.y * columns;
    Running all = {-FLT_MAX, 0};
    for (int i = threadIdx.x; i < columns; i += 32)
        all = join(all, {in[i], 1});
    for (int mask = 16; mask; mask >>= 1)
        all = join(all, {__shfl_xor_sync(~0u, all.largest, mask),
                         __shfl_xor_sync(~0u, all.sum, mask)});
    for (int i = threadIdx.x; i < columns; i += 32)
        out[i] = expf(in[i] - all.largest) / all.sum;
}

template <typename Term> __device__ float mean_of(int count, Term term) {
    float sum = 0;
    for (int i = threadIdx.x; i < count; i += warpSize)
        sum += term(i);
    for (int mask = 1; mask < warpSize; mask *= 2)
        sum += __shfl_xor_sync(~0u, sum, mask);
    return sum / count;
}

__global__ void normalise(float *rows, int columns, float epsilon = 1e-5f) {
    float *x = rows + blockIdx.x * columns;
    float mean = mean_of(columns, [=](int i) { return x[i]; });
    float variance =
        mean_of(columns, [&](int i) { return powf(x[i] - mean, 2); });
    for (int i = threadIdx.x; i < columns; i += 32)
        x[i] = (x[i] - mean) * rsqrtf(variance + epsilon);
}

int main() {
    const int rows = 3, columns = 70;
    float *in = managed<float>(rows * columns),
          *out = managed<float>(rows * columns);
    for (int i = 0; i < rows * columns; i++)
        in[i] = i % 11 ? 100 + sinf(i) : -INFINITY;
    softmax<<<1, dim3(32, rows)>>>(out, in, columns);
    wait_for_gpu();
    for (int r = 0; r < rows; r++) {
        double sum = 0;
        for (int c = 0; c < columns; c++)
            sum += exp((double)in[r * columns + c]);
        for (int i = r * columns; i < (r + 1) * columns; i++)
            EXPECT(is_close(out[i], exp((double)in[i]) / sum, 1e-6));
    }
    for (int i = 0; i < rows * columns; i++)
        in[i] = i;
    normalise<<<rows, 32>>>(in, columns);
    wait_for_gpu();
    for (int i = 0; i < rows * columns; i++)
        EXPECT(is_close(in[i], (i % columns - 34.5) /
                                   sqrt((columns * columns - 1) / 12.)));
    return finish(__FILE__);
}
