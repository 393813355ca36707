// One thread passes a number to another, and sets a flag when it is ready.
#include "../../programs/expect.h"
#include <cuda/atomic>

__global__ void pass(int *message, int *flag, int *out) {
    if (blockIdx.x == 1) {
        *message = 42;
        cuda::atomic_ref<int, cuda::thread_scope_device> ready(*flag);
#ifdef FIXED
        ready.store(1, cuda::memory_order_release);
#else
        ready.store(1, cuda::memory_order_relaxed);
#endif
    } else if (threadIdx.x == 0) {
        cuda::atomic_ref<int, cuda::thread_scope_device> ready(*flag);
        while (!ready.load(cuda::memory_order_acquire))
            continue;
        *out = *message; /* MISTAKE */
    }
}

int main(void) {
    DeviceInts data(256);
    pass<<<2, 1>>>(data.data, data.data + 1, data.data + 2);
    EXPECT(data.at(2) == 42);
    return finish(__FILE__);
}
