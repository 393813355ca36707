// Patterns of rows for ldmatrix and stmatrix, whose wavefronts were counted on a GPU.
// Each kernel is one warp, which stores its matrices and then loads them.
#include <cstdio>

// `row` is where a lane's row starts, in units of 16 bytes.
#define PATTERN(name, shape, registers, row)                                   \
    extern "C" __global__ void name(unsigned *out) {                           \
        __shared__ uint4 tile[512];                                            \
        unsigned t = threadIdx.x, r[4] = {t, t, t, t};                         \
        unsigned at = __cvta_generic_to_shared(&tile[row]);                    \
        asm volatile("stmatrix.sync.aligned.m8n8.shared.b16" shape " [%4], " registers ";" \
                     : : "r"(r[0]), "r"(r[1]), "r"(r[2]), "r"(r[3]), "r"(at) : "memory"); \
        __syncwarp();                                                          \
        asm volatile("ldmatrix.sync.aligned.m8n8.shared.b16" shape " " registers ", [%4];" \
                     : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3]) : "r"(at) : "memory"); \
        out[t] = r[0] + r[1] + r[2] + r[3];                                    \
    }

#define PATTERNS(X) \
    X(one_packed, ".x1", "{%0}", t) \
    X(one_pitch128, ".x1", "{%0}", 8 * t) \
    X(two_packed, ".x2", "{%0,%1}", t) \
    X(two_pitch64, ".x2", "{%0,%1}", 4 * t) \
    X(four_packed, ".x4", "{%0,%1,%2,%3}", t) \
    X(four_pitch32, ".x4", "{%0,%1,%2,%3}", 2 * t) \
    X(four_pitch64, ".x4", "{%0,%1,%2,%3}", 4 * t) \
    X(four_pitch128, ".x4", "{%0,%1,%2,%3}", 8 * t) \
    X(four_pitch144, ".x4", "{%0,%1,%2,%3}", 9 * t) \
    X(four_swizzled, ".x4", "{%0,%1,%2,%3}", t % 16 * 8 + (t / 16 ^ t % 8)) \
    X(four_side_by_side, ".x4", "{%0,%1,%2,%3}", t % 8 * 8 + t / 8) \
    X(four_rows_in_pairs, ".x4", "{%0,%1,%2,%3}", t / 2) \
    X(four_one_row, ".x4", "{%0,%1,%2,%3}", t / 32) \
    X(transposed_packed, ".x4.trans", "{%0,%1,%2,%3}", t) \
    X(transposed_pitch128, ".x4.trans", "{%0,%1,%2,%3}", 8 * t)

PATTERNS(PATTERN)

int main() {
    unsigned *out;
    cudaMalloc(&out, 32 * sizeof *out);
#define LAUNCH(name, ...) name<<<1, 32>>>(out);
    PATTERNS(LAUNCH)
    cudaError_t error = cudaDeviceSynchronize();
    puts(error ? cudaGetErrorString(error) : "ok");
    cudaFree(out);
    return error != cudaSuccess;
}
