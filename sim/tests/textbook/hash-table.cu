// A table of linked lists, with a spin lock to each bucket and nodes from the
// GPU's heap.
#include "common.h"

struct Lock {
    int is_held;
    __device__ void acquire() {
        while (atomicCAS(&is_held, 0, 1) != 0)
            continue;
        __threadfence();
    }
    __device__ void release() {
        __threadfence();
        atomicExch(&is_held, 0);
    }
};

class Guard {
    Lock &lock;

  public:
    __device__ Guard(Lock &lock) : lock(lock) {
        lock.acquire();
    }
    __device__ ~Guard() {
        lock.release();
    }
    Guard(const Guard &) = delete;
};

struct Entry {
    unsigned key, count;
    Entry *next;
};

const int BUCKETS = 5, KEYS = 23;
__device__ Entry *buckets[BUCKETS];
__device__ Lock locks[BUCKETS];

__global__ void count_keys() {
    unsigned key = (blockIdx.x * blockDim.x + threadIdx.x) % KEYS;
    Guard guard(locks[key % BUCKETS]);
    Entry **link = &buckets[key % BUCKETS];
    for (; *link; link = &(*link)->next)
        if ((*link)->key == key) {
            (*link)->count++;
            return;
        }
    *link = new Entry{key, 1, nullptr};
}

__global__ void drain(unsigned *counts) {
    while (Entry *entry = buckets[threadIdx.x]) {
        buckets[threadIdx.x] = entry->next;
        counts[entry->key] += entry->count;
        delete entry;
    }
}

int main() {
    unsigned *counts = managed<unsigned>(KEYS);
    count_keys<<<3, 2 * KEYS>>>();
    drain<<<1, BUCKETS>>>(counts);
    wait_for_gpu();
    for (int key = 0; key < KEYS; key++)
        EXPECT(counts[key] == 6);
    return finish(__FILE__);
}
