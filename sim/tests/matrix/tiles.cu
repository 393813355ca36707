// A tiled FP16 product by ldmatrix, mma.sync and stmatrix, for sm_90. Its
// argument may name a mistake to make.
#include "../programs/buffer.h"
#include <cstring>
#include <cuda_fp16.h>

// A's last rows are missing, so part of its tile is never written, or used.
const int M = 27, N = 16, K = 48, TILE_ROWS = 32;

enum Mistake {
    NONE,
    UNPADDED,
    NO_BARRIER,
    PAST_THE_END,
    ODD_ADDRESS,
    UNSET_A,
    UNSET_B,
    UNSET_SUM,
    HALF_A_WARP,
    GLOBAL_MEMORY
};

__device__ unsigned in_shared(const void *pointer) {
    return (unsigned)__cvta_generic_to_shared(pointer);
}

// Two warps, each with 16 rows of C. All three matrices are row-major.
template <Mistake MISTAKE>
__global__ void multiply(const half *a, const half *b, half *c) {
    const int A_PITCH = MISTAKE == UNPADDED ? 64 : K + 8, PITCH = N + 8;
    __shared__ __align__(16) half left[TILE_ROWS * A_PITCH];
    __shared__ __align__(16) half right[K * PITCH], result[TILE_ROWS * PITCH];
    for (int e = threadIdx.x; e < M * K - (MISTAKE == UNSET_A); e += 64)
        left[e / K * A_PITCH + e % K] = a[e];
    for (int e = threadIdx.x; e < K * N - (MISTAKE == UNSET_B); e += 64)
        right[e / N * PITCH + e % N] = b[e];
    if (MISTAKE != NO_BARRIER)
        __syncthreads();

    int lane = threadIdx.x % 32, row = threadIdx.x / 32 * 16 + lane % 16;
    int shift = MISTAKE == PAST_THE_END  ? A_PITCH
                : MISTAKE == ODD_ADDRESS ? 4
                                         : 0;
    unsigned x[4], y[2], sums[2][2];
    for (int i = 0; i < 4 - (MISTAKE == UNSET_SUM); i++)
        sums[i / 2][i % 2] = 0;
    // Each is on one line, so that the test knows which a report should name.
    // clang-format off
    for (int k = 0; k < K; k += 16) {
        unsigned from = in_shared(left + row * A_PITCH + k + lane / 16 * 8 + shift);
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];" : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3]) : "r"(from) : "memory"); // at:A
        for (int j = 0; j < 2; j++) {
            const half *part = (MISTAKE == GLOBAL_MEMORY ? b : right) + (k + lane % 16) * PITCH + 8 * j;
            asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0,%1}, [%2];" : "=r"(y[0]), "=r"(y[1]) : "l"(part) : "memory"); // at:B
            if (MISTAKE != HALF_A_WARP || lane < 16)
                asm volatile("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3,%4,%5}, {%6,%7}, {%0,%1};" : "+r"(sums[j][0]), "+r"(sums[j][1]) : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1])); // at:mma
        }
    }
    unsigned to = in_shared(result + row * PITCH + lane / 16 * 8);
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1,%2,%3,%4};" : : "r"(to), "r"(sums[0][0]), "r"(sums[0][1]), "r"(sums[1][0]), "r"(sums[1][1]) : "memory"); // at:C
    // clang-format on
    __syncthreads();
    for (int e = threadIdx.x; e < M * N; e += 64)
        c[e] = result[e / N * PITCH + e % N];
}

// Only three rows have values, and only what comes of those is looked at. The
// lanes that give no address for one matrix may hold anything.
__global__ void transpose(bool when_storing) {
    __shared__ __align__(16) unsigned short from[8][8], to[8][8];
    int lane = threadIdx.x;
    if (lane < 24)
        from[lane / 8][lane % 8] = 100 + lane;
    __syncwarp();
    unsigned pair, source = lane < 8 ? in_shared(from[lane]) : 1;
    unsigned target = lane < 8 ? in_shared(to[lane]) : 1;
    if (when_storing)
        asm volatile(
            "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
            "stmatrix.sync.aligned.m8n8.x1.trans.shared.b16 [%2], {%0};"
            : "=&r"(pair)
            : "r"(source), "r"(target)
            : "memory");
    else
        asm volatile(
            "ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%0}, [%1];"
            "stmatrix.sync.aligned.m8n8.x1.shared.b16 [%2], {%0};"
            : "=&r"(pair)
            : "r"(source), "r"(target)
            : "memory");
    __syncwarp();
    if (lane < 24)
        DEVICE_EXPECT(to[lane % 8][lane / 8] == 100 + lane);
}

static std::vector<half> numbers(size_t count) {
    std::vector<half> result(count);
    for (half &x : result)
        x = rand() % 7 - 3;
    return result;
}

int main(int argc, char **argv) {
    std::vector<half> a = numbers(M * K), b = numbers(K * N);
    Buffer<half> da(a), db(b), dc(M * N);
#define CASE(mistake)                                                          \
    if (!strcmp(argc > 1 ? argv[1] : "NONE", #mistake))                        \
    multiply<mistake><<<1, 64>>>(da.data, db.data, dc.data)
    CASE(NONE);
    CASE(UNPADDED);
    CASE(NO_BARRIER);
    CASE(PAST_THE_END);
    CASE(ODD_ADDRESS);
    CASE(UNSET_A);
    CASE(UNSET_B);
    CASE(UNSET_SUM);
    CASE(HALF_A_WARP);
    CASE(GLOBAL_MEMORY);
    std::vector<half> got = dc.read();
    for (int e = 0; e < M * N; e++) {
        float sum = 0;
        for (int k = 0; k < K; k++)
            sum += (float)a[e / N * K + k] * (float)b[k * N + e % N];
        EXPECT((float)got[e] == sum);
    }
    transpose<<<1, 32>>>(false);
    transpose<<<1, 32>>>(true);
    return finish(__FILE__);
}
