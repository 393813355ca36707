// Whole matrix products by mma.sync, with each fragment gathered by the PTX
// ISA's formula for it. The data are small whole numbers, so the sums are
// exact.
#include "../programs/buffer.h"
#include "forms.h"
#include <climits>

const int ROWS = 32, COLUMNS = 24, DEPTH = 64;

// One warp for each tile of C. All three matrices are row-major.
template <class F>
__global__ void multiply(const typename F::A *a, const typename F::B *b,
                         typename F::C *c) {
    int g = threadIdx.x / 4, t = threadIdx.x % 4;
    a += blockIdx.y * F::M * DEPTH;
    b += blockIdx.x * 8;
    c += (blockIdx.y * F::M + g) * COLUMNS + blockIdx.x * 8 + 2 * t;
    Fragment<typename F::A> left;
    Fragment<typename F::B> right;
    Fragment<typename F::C> sums;
    for (int i = 0; i < F::M / 4; i++)
        sums.elements[i] = c[i / 2 * 8 * COLUMNS + i % 2];
    for (int k = 0; k < DEPTH; k += F::K) {
        for (int i = 0; i < F::M * F::K / 32; i++) {
            At at = F::in_a(g, t, i);
            left.elements[i] = a[at.row * DEPTH + k + at.column];
        }
        for (int i = 0; i < F::K / 4; i++) {
            At at = F::in_b(g, t, i);
            right.elements[i] = b[(k + at.row) * COLUMNS + at.column];
        }
        F::mma(left, right, sums);
    }
    for (int i = 0; i < F::M / 4; i++)
        c[i / 2 * 8 * COLUMNS + i % 2] = sums.elements[i];
}

// Bytes take their whole range.
template <class T> std::vector<T> numbers(size_t count) {
    std::vector<T> result(count);
    for (T &x : result)
        x = (T)(sizeof(T) == 1 ? rand() : rand() % 7 - 3);
    return result;
}

template <class F> void try_form(const char *name) {
    auto a = numbers<typename F::A>(ROWS * DEPTH);
    auto b = numbers<typename F::B>(DEPTH * COLUMNS);
    auto c = numbers<typename F::C>(ROWS * COLUMNS);
    Buffer<typename F::A> da(a);
    Buffer<typename F::B> db(b);
    Buffer<typename F::C> dc(c);
    multiply<F>
        <<<dim3(COLUMNS / 8, ROWS / F::M), 32>>>(da.data, db.data, dc.data);
    auto got = dc.read();
    for (int e = 0; e < ROWS * COLUMNS; e++) {
        double sum = (double)c[e];
        for (int k = 0; k < DEPTH; k++)
            sum += (double)a[e / COLUMNS * DEPTH + k] *
                   (double)b[k * COLUMNS + e % COLUMNS];
        if ((double)got[e] != sum)
            fail_at(__FILE__, __LINE__, name);
    }
}

// m8n8k4 makes four products of FP16 matrices at once. This makes each of them
// twice, with opposite layouts, and compares both with a loop.
__global__ void quarters(const half (*a)[8][4], const half (*b)[4][8]) {
    int lane = threadIdx.x, n = lane / 4 % 4, high = lane < 16 ? 0 : 4;
    Fragment<half> a_rows, a_columns, b_rows, b_columns, halves;
    Fragment<float> c;
    for (int i = 0; i < 4; i++) {
        a_rows.elements[i] = a[n][lane % 4 + high][i];
        a_columns.elements[i] = a[n][i + high][lane % 4];
        b_rows.elements[i] = b[n][lane % 4][i + high];
        b_columns.elements[i] = b[n][i][lane % 4 + high];
        c.f[i] = c.f[i + 4] = 0;
    }
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32 "
                 "{%0,%1,%2,%3,%4,%5,%6,%7}, {%8,%9}, {%10,%11}, "
                 "{%0,%1,%2,%3,%4,%5,%6,%7};"
                 : SUM_F8
                 : R2(a_rows), R2(b_columns));
    asm volatile("mma.sync.aligned.m8n8k4.col.row.f16.f16.f16.f16 "
                 "{%0,%1,%2,%3}, {%4,%5}, {%6,%7}, {%8,%8,%8,%8};"
                 : "=r"(halves.r[0]), "=r"(halves.r[1]), "=r"(halves.r[2]),
                   "=r"(halves.r[3])
                 : R2(a_columns), R2(b_rows), "r"(0));
    for (int i = 0; i < 8; i++) {
        int row = (lane & 1) + (i & 2) + high;
        int column = (i & 4) + (lane & 2) + (i & 1);
        float wide = 0, narrow = 0;
        for (int k = 0; k < 4; k++) {
            wide += (float)a[n][row][k] * (float)b[n][k][column];
            narrow += (float)a[n][lane % 4 + high][k] * (float)b[n][k][i];
        }
        DEVICE_EXPECT(c.f[i] == wide && (float)halves.elements[i] == narrow);
    }
}

__global__ void overflow() {
    int wrapped[2] = {INT_MAX, 0}, clamped[2] = {INT_MAX, 0};
    asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32" SINGLE
                 : "+r"(wrapped[0]), "+r"(wrapped[1])
                 : "r"(0x01010101), "r"(0x01010101));
    asm volatile(
        "mma.sync.aligned.m8n8k16.row.col.satfinite.s32.s8.s8.s32" SINGLE
        : "+r"(clamped[0]), "+r"(clamped[1])
        : "r"(0x01010101), "r"(0x01010101));
    DEVICE_EXPECT(wrapped[0] == INT_MIN + 15 && wrapped[1] == 16);
    DEVICE_EXPECT(clamped[0] == INT_MAX && clamped[1] == 16);
}

int main() {
    EACH_FORM(try_form);
    Buffer<half> a(numbers<half>(128)), b(numbers<half>(128));
    quarters<<<1, 32>>>((half(*)[8][4])a.data, (half(*)[4][8])b.data);
    overflow<<<1, 32>>>();
    return finish(__FILE__);
}
