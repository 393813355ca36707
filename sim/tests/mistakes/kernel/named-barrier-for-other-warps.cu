// Four warps work in pairs, and each pair has its own barrier.
#include "../../programs/expect.h"

__global__ void swap(int *out) {
    __shared__ int slots[128];
    int t = threadIdx.x;
    slots[t] = t;
    asm volatile("bar.sync %0, 64;" ::"r"(1 + t / 64) : "memory");
#ifdef FIXED
    out[t] = slots[t ^ 32];
#else
    out[t] = slots[t ^ 64]; /* MISTAKE */
#endif
}

int main(void) {
    DeviceInts data(256);
    swap<<<1, 128>>>(data.data);
    EXPECT(data.at(0) == 32);
    return finish(__FILE__);
}
