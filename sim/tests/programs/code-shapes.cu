// Code that a compiler must take care over: what it may keep in registers, move
// whole or leave out decides both the answers and the memory counts.
#include "expect.h"

struct Flags {
    unsigned low : 3;
    int middle : 7;
    unsigned long long high : 40;
};

struct __attribute__((packed)) Packed {
    char tag;
    double real;
    short half;
};

union Bits {
    float real;
    unsigned whole;
    unsigned char bytes[4];
};

struct Table {
    int values[300];
};

__device__ int numbers[4] = {10, 20, 30, 40};
__device__ int *third = &numbers[2];
__constant__ float weights[3] = {0.25f, 0.5f, 0.25f};

__device__ int twice(int x) {
    return 2 * x;
}

__device__ int negative(int x) {
    return -x;
}

__device__ int (*operations[2])(int) = {twice, negative};

__device__ int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__device__ int classify(int x) {
    switch (x) {
    case -5:
        return 1;
    case 0:
    case 1:
        x += 10;
        // fall through
    case 2:
        return x;
    case 7:
    case 100:
        break;
    default:
        return -1;
    }
    return 99;
}

__global__ void language(Table table, Packed packed, signed char small) {
    int t = threadIdx.x;
    Flags flags = {};
    flags.low = 13 + t;
    flags.middle = -3 - t;
    flags.high = (1ull << 39) + t;
    DEVICE_EXPECT(flags.low == (5u + t) % 8 && flags.middle == -3 - t);
    DEVICE_EXPECT(flags.high == (1ull << 39) + t);
    DEVICE_EXPECT(packed.tag == 'p' && packed.real == 2.5 && packed.half == -2);
    Bits bits;
    bits.real = 1 + t % 2;
    DEVICE_EXPECT(bits.bytes[3] == 0x3F + t % 2 && bits.whole % 65536 == 0);
    DEVICE_EXPECT(table.values[9 * t] == 9 * t && small == -7);
    DEVICE_EXPECT(operations[t % 2](t) == (t % 2 ? -t : 2 * t));
    DEVICE_EXPECT(fibonacci(t % 2 + 6) == (t % 2 ? 13 : 8));
    int wanted[] = {1, -1, -1, -1, -1, 10, 11, 2, -1, -1, -1, -1, 99};
    DEVICE_EXPECT(classify(t % 13 - 5) == wanted[t % 13]);
    unsigned low, high = 1;
    unsigned short half;
    asm("{ .reg .b32 top; mov.b64 {%0, top}, %2; add.u32 %1, %1, top; }"
        : "=r"(low), "+r"(high)
        : "l"((5ull << 32) + t));
    asm("add.u16 %0, %1, %2;" : "=h"(half) : "h"((unsigned short)t), "n"(7));
    DEVICE_EXPECT(low == (unsigned)t && high == 6 && half == t + 7);
}

__global__ void through_pointer(int *out) {
    out[threadIdx.x] = *third;
}

// Without __restrict__, each store may change what has been loaded.
__global__ void may_overlap(int *out, const int *in) {
    out[threadIdx.x] = in[threadIdx.x] + 1;
    out[32 + threadIdx.x] = in[threadIdx.x];
}

__global__ void apart(int *__restrict__ out, const int *__restrict__ in) {
    out[threadIdx.x] = in[threadIdx.x] + 1;
    out[32 + threadIdx.x] = in[threadIdx.x];
}

__global__ void sum_in_place(int *__restrict__ out, const int *__restrict__ in,
                             int n) {
    for (int i = 0; i < n; i++)
        out[threadIdx.x] += in[i];
}

__global__ void take_turns(int *__restrict__ a, int *__restrict__ b, int turn) {
    int *both[2] = {a, b};
    a[0] = 1;
    both[turn][0] = 2;
    DEVICE_EXPECT(a[0] == 2);
}

__global__ void read_again(int *out, volatile int *in) {
    out[threadIdx.x] = in[0] + in[0];
}

__global__ void reverse_members(int4 *quads) {
    int4 quad = quads[threadIdx.x];
    quads[threadIdx.x] = make_int4(quad.w, quad.z, quad.y, quad.x);
}

__global__ void add_members(int4 *to, const int4 *from) {
    to[threadIdx.x].x += from[threadIdx.x].x;
    to[threadIdx.x].y += from[threadIdx.x].y;
    to[threadIdx.x].z += from[threadIdx.x].z;
    to[threadIdx.x].w += from[threadIdx.x].w;
}

__global__ void clamp(int *values) {
    if (values[threadIdx.x] < 20)
        values[threadIdx.x] = 20;
    values[32 + threadIdx.x] = min(values[threadIdx.x], 100);
}

__global__ void smooth(int *out) {
    __shared__ float row[34];
    int t = threadIdx.x;
    row[t + 1] = 4 * t;
    if (t < 2)
        row[33 * t] = 0;
    __syncthreads();
    float sums[2] = {0, 0};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 2; j++)
            sums[j] += (j + 1) * weights[i] * row[t + i];
    out[t] = sums[0] + sums[1];
}

int main(void) {
    Table table;
    for (int i = 0; i < 300; i++)
        table.values[i] = i;
    language<<<1, 32>>>(table, Packed{'p', 2.5, -2}, -7);
    DeviceInts a(128), b(128);
    through_pointer<<<1, 32>>>(a.data);
    may_overlap<<<1, 32>>>(a.data, a.data);
    EXPECT(a.at(0) == 31 && a.at(32) == 31);
    apart<<<1, 32>>>(b.data, a.data);
    sum_in_place<<<1, 32>>>(b.data, a.data, 8);
    EXPECT(b.at(0) == 32 + 8 * 31 && b.at(32) == 31);
    read_again<<<1, 32>>>(b.data, a.data);
    EXPECT(b.at(5) == 62);
    smooth<<<1, 32>>>(a.data);
    reverse_members<<<1, 32>>>((int4 *)a.data);
    EXPECT(a.at(4) == 3 * 4 * 7 && a.at(7) == 3 * 4 * 4);
    add_members<<<1, 32>>>((int4 *)a.data, (int4 *)a.data);
    clamp<<<1, 32>>>(a.data);
    EXPECT(a.at(3) == 20 && a.at(36) == 100 && a.at(39) == 96);
    take_turns<<<1, 1>>>(a.data, b.data, 0);
    return finish(__FILE__);
}
