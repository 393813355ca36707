// Prefix sums by Blelloch's method and with two buffers, and compaction with
// one atomic a warp.
#include "common.h"

#define PADDED(i) ((i) + ((i) >> 5))
constexpr int N = 256;

__global__ void blelloch(int *out, const int *in, int n) {
    extern __shared__ int tree[];
    int t = threadIdx.x, offset = 1;
    tree[PADDED(t)] = in[t];
    tree[PADDED(t + n / 2)] = in[t + n / 2];
    for (int d = n >> 1; d > 0; d >>= 1, offset *= 2) {
        __syncthreads();
        if (t < d)
            tree[PADDED(offset * (2 * t + 2) - 1)] +=
                tree[PADDED(offset * (2 * t + 1) - 1)];
    }
    if (t == 0)
        tree[PADDED(n - 1)] = 0;
    for (int d = 1; d < n; d *= 2) {
        offset >>= 1;
        __syncthreads();
        if (t < d) {
            int &left = tree[PADDED(offset * (2 * t + 1) - 1)],
                &right = tree[PADDED(offset * (2 * t + 2) - 1)];
            int old = left;
            left = right;
            right += old;
        }
    }
    __syncthreads();
    out[t] = tree[PADDED(t)];
    out[t + n / 2] = tree[PADDED(t + n / 2)];
}

__global__ void two_buffers(int *__restrict__ out, const int *__restrict__ in) {
    __shared__ int a[N], b[N];
    int *from = a, *to = b, t = threadIdx.x;
    from[t] = t ? in[t - 1] : 0;
    for (int stride = 1; stride < N; stride *= 2) {
        __syncthreads();
        to[t] = t >= stride ? from[t] + from[t - stride] : from[t];
        int *spare = from;
        from = to;
        to = spare;
    }
    out[t] = from[t];
}

__device__ int next_place(int *counter, unsigned mask) {
    int lane = threadIdx.x & 31, leader = __ffs(mask) - 1, first;
    if (lane == leader)
        first = atomicAdd(counter, __popc(mask));
    return __shfl_sync(mask, first, leader) + __popc(mask & ((1u << lane) - 1));
}

__global__ void keep_odd(int *out, int *count, const int *in, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    bool keeps = i < n && in[i] % 2;
    unsigned mask = __ballot_sync(~0u, keeps);
    if (!keeps)
        return;
    out[next_place(count, mask)] = in[i];
}

int main() {
    int *in = managed<int>(N), *a = managed<int>(N), *b = managed<int>(N),
        *count = managed<int>(1);
    for (int i = 0; i < N; i++)
        in[i] = rand() % 50;
    blelloch<<<1, N / 2, PADDED(N) * sizeof(int)>>>(a, in, N);
    two_buffers<<<1, N>>>(b, in);
    wait_for_gpu();
    for (int i = 0, sum = 0; i < N; sum += in[i++])
        EXPECT(a[i] == sum && b[i] == sum);
    keep_odd<<<4, 64>>>(a, count, in, 250);
    wait_for_gpu();
    int balance = 0;
    for (int i = 0; i < 250; i++)
        balance += in[i] & 1 ? in[i] : 0;
    while (*count)
        balance -= a[--*count];
    EXPECT(balance == 0);
    return finish(__FILE__);
}
