// Sorts records by a bitonic network with a functor, and merges two runs by
// their co-ranks.
#include "common.h"

struct Record {
    short key;
    unsigned char tag;
    double weight;
};

struct ByKey {
    __host__ __device__ bool operator()(const Record &a,
                                        const Record &b) const {
        return a.key < b.key;
    }
};

template <class T> __device__ inline void exchange(T &a, T &b) {
    T old = a;
    a = b;
    b = old;
}

template <int N, class T, class Less>
__global__ void bitonic(T *items, Less less) {
    __shared__ T own[N];
    const unsigned t = threadIdx.x;
    items += blockIdx.x * N;
    own[t] = items[t];
    __syncthreads();
    for (unsigned k = 2; k <= N; k <<= 1)
        for (unsigned j = k / 2; j > 0; j /= 2) {
            unsigned other = t ^ j;
            if (other > t &&
                (t & k ? less(own[t], own[other]) : less(own[other], own[t])))
                exchange(own[t], own[other]);
            __syncthreads();
        }
    items[t] = own[t];
}

__device__ int co_rank(int k, const Record *a, const Record *b, int n) {
    int low = max(0, k - n), high = min(k, n);
    while (low < high) {
        int i = (low + high) / 2;
        if (ByKey()(b[k - i - 1], a[i]))
            high = i;
        else
            low = i + 1;
    }
    return low;
}

__global__ void merge(const Record *a, const Record *b, int n, Record *out) {
    int k = threadIdx.x * 4, i = co_rank(k, a, b, n), j = k - i;
    for (int end = k + 4; k < end;)
        out[k++] = j == n || (i < n && a[i].key <= b[j].key) ? a[i++] : b[j++];
}

int main() {
    enum { N = 64 };
    Record *in = managed<Record>(2 * N), *out = managed<Record>(2 * N);
    for (int i = 0; i < 2 * N; i++) {
        short key = rand() % 200 - 100;
        in[i] = {key, (unsigned char)i, key * 0.5};
    }
    bitonic<N><<<2, N>>>(in, ByKey{});
    merge<<<1, N / 2>>>(in, in + N, N, out);
    wait_for_gpu();
    bool seen[2 * N] = {};
    for (Record *r = out; r != out + 2 * N; ++r) {
        EXPECT(!seen[r->tag] && r->weight * 2 == r->key);
        EXPECT(r == out || r[-1].key <= r->key);
        seen[r->tag] = true;
    }
    return finish(__FILE__);
}
