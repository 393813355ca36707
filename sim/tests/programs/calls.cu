// Direct, recursive and indirect calls, and the device heap.
#include "buffer.h"

__host__ __device__ int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__device__ int add(int a, int b) {
    return a + b;
}
__device__ int multiply(int a, int b) {
    return a * b;
}
__device__ int (*operations[2])(int, int) = {add, multiply};

struct Shape {
    __device__ virtual int area() const = 0;
    __device__ virtual ~Shape() {
    }
};

struct Square : Shape {
    int side;
    __device__ Square(int side) : side(side) {
    }
    __device__ int area() const override {
        return side * side;
    }
};

struct Strip : Shape {
    int length;
    __device__ Strip(int length) : length(length) {
    }
    __device__ int area() const override {
        return 2 * length;
    }
};

struct Division {
    char sign;
    long long quotient;
    short rest;
};

__device__ __noinline__ Division divide(long long a, int b) {
    return {a < 0 ? '-' : '+', a / b, (short)(a % b)};
}

__host__ __device__ int choose(int x) {
    switch (x % 9) {
    case 0:
        return x + 7;
    case 1:
        return x * x;
    case 2:
        x += 3; // Falls through.
    case 3:
        return x << 2;
    case 4:
        return -x;
    case 5:
        return x / 3;
    case 7:
        return x ^ 21;
    default:
        return 99;
    }
}

__global__ void call(int *out) {
    int t = threadIdx.x;
    out[t] = fibonacci(t % 8) + choose(t);
    DEVICE_EXPECT(operations[t % 2](t, 3) == (t % 2 ? t * 3 : t + 3));
    Division d = divide(-10LL * t - 3, 10);
    DEVICE_EXPECT(d.sign == '-' && d.quotient == -t && d.rest == -3);
    Shape *shape = t % 3 ? (Shape *)new Square(t) : new Strip(t);
    DEVICE_EXPECT(shape->area() == (t % 3 ? t * t : 2 * t));
    delete shape;
}

// Heap memory outlives the kernel that allocated it.
__global__ void allocate(int **rows) {
    int t = threadIdx.x;
    rows[t] = (int *)malloc((t + 1) * sizeof(int));
    for (int i = 0; i <= t; i++)
        rows[t][i] = i;
}

__global__ void release(int **rows) {
    int row = blockDim.x - 1 - threadIdx.x;
    int *copy = new int[row + 1];
    memcpy(copy, rows[row], (row + 1) * sizeof(int));
    free(rows[row]);
    DEVICE_EXPECT(copy[row] == row);
    delete[] copy;
}

int main() {
    // The compiler cannot size the stack of a recursive kernel.
    CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    Buffer<int> out(48);
    call<<<1, 48>>>(out.data);
    auto got = out.read();
    for (int t = 0; t < 48; t++)
        EXPECT(got[t] == fibonacci(t % 8) + choose(t));
    Buffer<int *> rows(40);
    allocate<<<1, 40>>>(rows.data);
    release<<<1, 40>>>(rows.data);
    return finish(__FILE__);
}
