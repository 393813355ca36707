// Atomic operations and the synchronisation idioms built from them.
#include "buffer.h"
#include <cuda/atomic>

constexpr int blocks = 4, threads = 64, n = blocks * threads;

struct Totals {
    int add, sub, low, high, exchanged, displaced, lock, guarded, message,
        counted;
    unsigned up, down, all, any, odd, tickets;
    unsigned long long wide;
    float single, largest;
    double twice;
};

__device__ void float_max(float *address, float value) {
    int old = 0, assumed;
    do {
        assumed = old;
        float larger = fmaxf(value, __int_as_float(assumed));
        old = atomicCAS((int *)address, assumed, __float_as_int(larger));
    } while (old != assumed);
}

__global__ void every_kind(Totals *t) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&t->add, i);
    atomicSub(&t->sub, 2);
    atomicMin(&t->low, 5 - i);
    atomicMax(&t->high, i - 5);
    atomicAdd(&t->displaced, atomicExch(&t->exchanged, i));
    atomicInc(&t->up, 9);
    atomicDec(&t->down, 9);
    atomicAnd(&t->all, ~(1u << i % 8));
    atomicOr(&t->any, 1u << i % 20);
    atomicXor(&t->odd, i + 1);
    atomicAdd(&t->wide, 1ull << 33);
    atomicAdd(&t->single, 0.5f);
    atomicAdd_system(&t->twice, 0.25);
    float_max(&t->largest, i * 0.5f);
    cuda::atomic_ref<int, cuda::thread_scope_device>(t->counted)++;
}

__global__ void spin_lock(Totals *t) {
    while (atomicCAS(&t->lock, 0, 1) != 0) {
    }
    __threadfence();
    t->guarded += 1;
    __threadfence();
    atomicExch(&t->lock, 0);
}

__global__ void last_block_sums(Totals *t, volatile int *partial, int *sum) {
    __shared__ int subtotal;
    if (threadIdx.x == 0)
        subtotal = 0;
    __syncthreads();
    atomicAdd_block(&subtotal, blockIdx.x * blockDim.x + threadIdx.x);
    __syncthreads();
    if (threadIdx.x != 0)
        return;
    partial[blockIdx.x] = subtotal;
    __threadfence();
    if (atomicInc(&t->tickets, gridDim.x) != gridDim.x - 1)
        return;
    __threadfence();
    for (int b = 0; b < gridDim.x; b++)
        *sum += partial[b];
}

__device__ cuda::atomic<int, cuda::thread_scope_device> ready{0};

// The reader is the earlier warp, so the waiting must let others run.
__global__ void pass_message(Totals *t) {
    if (threadIdx.x == 0) {
        while (!ready.load(cuda::memory_order_acquire)) {
        }
        DEVICE_EXPECT(t->message == 42);
    } else if (threadIdx.x == 32) {
        t->message = 42;
        ready.store(1, cuda::memory_order_release);
    }
}

int main() {
    std::vector<Totals> start(1);
    start[0].all = 0xfff;
    Buffer<Totals> totals(start);
    Buffer<int> partial(blocks), sum(1);
    every_kind<<<blocks, threads>>>(totals.data);
    spin_lock<<<2, 40>>>(totals.data);
    last_block_sums<<<blocks, threads>>>(totals.data, partial.data, sum.data);
    pass_message<<<1, 64>>>(totals.data);

    Totals t = totals.read()[0];
    int triangle = n * (n - 1) / 2;
    EXPECT(t.add == triangle && t.sub == -2 * n);
    EXPECT(t.low == 6 - n && t.high == n - 6);
    EXPECT(t.displaced + t.exchanged == triangle);
    EXPECT(t.up == n % 10 && t.down == 10 - n % 10);
    EXPECT(t.all == 0xf00 && t.any == 0xfffff && t.odd == n);
    EXPECT(t.wide == (1ull << 33) * n);
    EXPECT(t.single == n * 0.5f && t.twice == n * 0.25);
    EXPECT(t.largest == (n - 1) * 0.5f && t.counted == n);
    EXPECT(t.guarded == 80);
    EXPECT(sum.read()[0] == triangle);
    return finish(__FILE__);
}
