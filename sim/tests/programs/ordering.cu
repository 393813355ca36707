// Threads that order their accesses soundly without a barrier for all.
#include "buffer.h"
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/semaphore>
#include <cuda_pipeline_primitives.h>

namespace cg = cooperative_groups;

__device__ unsigned tickets;

// As in NVIDIA's threadFenceReduction: no fence after the ticket.
__global__ void last_block(int *parts, int *total) {
    __shared__ bool is_last;
    if (threadIdx.x == 0)
        parts[blockIdx.x] = 1;
    __threadfence();
    if (threadIdx.x == 0)
        is_last = atomicInc(&tickets, gridDim.x) == gridDim.x - 1;
    __syncthreads();
    if (!is_last)
        return;
    for (int b = threadIdx.x; b < gridDim.x; b += blockDim.x)
        atomicAdd(total, parts[b]);
    if (threadIdx.x == 0)
        tickets = 0;
}

// Every thread fences its own write, and the ticket is tested by all.
__global__ void fence_then_barrier(int *parts, int *total) {
    __shared__ unsigned ticket;
    parts[blockIdx.x * blockDim.x + threadIdx.x] = 1;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0)
        ticket = atomicAdd(&tickets, 1);
    __syncthreads();
    if (ticket != gridDim.x - 1)
        return;
    __threadfence();
    DEVICE_EXPECT(tickets == gridDim.x);
    for (int i = threadIdx.x; i < gridDim.x * blockDim.x; i += blockDim.x)
        atomicAdd(total, parts[i]);
    __syncthreads();
    if (threadIdx.x == 40)
        tickets = 0;
}

__global__ void last_thread(int *parts, int *total) {
    int n = gridDim.x * blockDim.x;
    parts[blockIdx.x * blockDim.x + threadIdx.x] = 1;
    __threadfence();
    if (atomicAdd(&tickets, 1) != n - 1)
        return;
    for (int i = 0; i < n; i++)
        *total += parts[i];
    tickets = 0;
}

// Each block hears only from its successor, and yet reads what all have
// written.
__global__ void chain(int *sums, volatile int *flags) {
    int b = blockIdx.x, sum = 1;
    if (b + 1 < gridDim.x)
        while (!flags[b + 1])
            continue;
    __threadfence();
    for (int later = b + 1; later < gridDim.x; later++)
        sum += sums[later];
    sums[b] = sum;
    __threadfence();
    flags[b] = 1;
}

__global__ void lock_for_block(int *lock, int *totals) {
    if (threadIdx.x == 0) {
        while (atomicCAS(lock, 0, 1))
            continue;
        __threadfence();
    }
    __syncthreads();
    totals[(threadIdx.x + blockIdx.x) % blockDim.x]++;
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicExch(lock, 0);
    }
}

__global__ void lock_in_shared(void) {
    __shared__ int lock, total;
    if (threadIdx.x == 0)
        lock = total = 0;
    __syncthreads();
    while (atomicExch_block(&lock, 1))
        continue;
    __threadfence_block();
    total++;
    __threadfence_block();
    atomicExch_block(&lock, 0);
    __syncthreads();
    DEVICE_EXPECT(total == blockDim.x);
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> semaphore(1);

__global__ void with_semaphore(int *total) {
    semaphore.acquire();
    ++*total;
    semaphore.release();
}

__global__ void make_barrier(cuda::barrier<cuda::thread_scope_device> *barrier,
                             int count) {
    init(barrier, count);
}

__global__ void across_blocks(cuda::barrier<cuda::thread_scope_device> *barrier,
                              int *slots) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, n = gridDim.x * blockDim.x;
    slots[i] = i;
    barrier->arrive_and_wait();
    DEVICE_EXPECT(slots[n - 1 - i] == n - 1 - i);
}

// Half of a warp hands its writes to one lane, which publishes them.
__global__ void through_syncwarp(int *slots, int *flag) {
    cuda::atomic_ref<int, cuda::thread_scope_device> ready(*flag);
    int t = threadIdx.x;
    if (blockIdx.x == 1 && t < 16) {
        slots[t] = t;
        __syncwarp(0xffff);
        if (t == 3)
            ready.store(1, cuda::memory_order_release);
    } else if (blockIdx.x == 0) {
        while (t == 5 && !ready.load(cuda::memory_order_acquire))
            continue;
        __syncwarp();
        DEVICE_EXPECT(slots[t % 16] == t % 16);
    }
}

__device__ int fetch(volatile int *flag) {
    return *flag;
}

__global__ void stop_early(volatile int *found) {
    __shared__ int stop;
    for (int round = 0; round < 4; round++) {
        if (threadIdx.x == 0)
            stop = fetch(found);
        __syncthreads();
        if (stop)
            return;
        __syncthreads();
        if (blockIdx.x == 1 && round == 2)
            *found = 1;
    }
}

// The first warp's writes reach the third by way of the second.
__global__ void named_barriers(void) {
    __shared__ int slots[32];
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    if (warp == 0) {
        slots[lane] = lane;
        asm volatile("bar.arrive 1, 64;" ::: "memory");
    } else if (warp == 1) {
        asm volatile("bar.sync 1, 64;" ::: "memory");
        asm volatile("bar.arrive 2, 64;" ::: "memory");
    } else {
        asm volatile("bar.sync 2, 64;" ::: "memory");
        DEVICE_EXPECT(slots[31 - lane] == 31 - lane);
    }
}

__global__ void wide_tiles(void) {
    __shared__ int slots[128];
    auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    for (int round = 0; round < 3; round++) {
        slots[threadIdx.x] = round;
        tile.sync();
        DEVICE_EXPECT(slots[threadIdx.x ^ 32] == round);
        tile.sync();
    }
}

__global__ void double_buffered(const int *rows, int count) {
    __shared__ int stages[2][64];
    int t = threadIdx.x;
    __pipeline_memcpy_async(&stages[0][t], &rows[t], sizeof(int));
    __pipeline_commit();
    for (int row = 0; row < count; row++) {
        if (row + 1 < count)
            __pipeline_memcpy_async(&stages[(row + 1) % 2][t],
                                    &rows[64 * (row + 1) + t], sizeof(int));
        __pipeline_commit();
        __pipeline_wait_prior(1);
        __syncthreads();
        DEVICE_EXPECT(stages[row % 2][63 - t] == 64 * row + 63 - t);
        __syncthreads();
    }
}

int main() {
    Buffer<int> parts(600), totals(4), sums(8), flags(8), words(3), counts(64);
    last_block<<<300, 64>>>(parts.data, totals.data);
    fence_then_barrier<<<5, 80>>>(parts.data, totals.data + 1);
    last_thread<<<3, 50>>>(parts.data, totals.data + 2);
    with_semaphore<<<3, 4>>>(totals.data + 3);
    EXPECT(totals.read() == std::vector<int>{300, 400, 150, 12});

    chain<<<8, 1>>>(sums.data, flags.data);
    EXPECT(sums.read()[0] == 128);
    lock_for_block<<<6, 64>>>(words.data, counts.data);
    EXPECT(counts.read() == std::vector<int>(64, 6));
    lock_in_shared<<<2, 70>>>();
    through_syncwarp<<<2, 32>>>(parts.data, words.data + 1);
    stop_early<<<4, 64>>>(words.data + 2);

    Buffer<cuda::barrier<cuda::thread_scope_device>> barrier(1);
    make_barrier<<<1, 1>>>(barrier.data, 120);
    across_blocks<<<3, 40>>>(barrier.data, parts.data);
    named_barriers<<<2, 96>>>();
    wide_tiles<<<2, 128>>>();

    std::vector<int> ramp(320);
    for (int i = 0; i < 320; i++)
        ramp[i] = i;
    Buffer<int> rows(ramp);
    double_buffered<<<2, 64>>>(rows.data, 5);
    return finish(__FILE__);
}
