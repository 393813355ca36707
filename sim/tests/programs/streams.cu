// Ordering work between streams, and the host's ways of waiting for it.
#include "expect.h"

// Each step appends a digit, so the result spells out the order.
__global__ void append(int *number, int digit) {
    *number = *number * 10 + digit;
}

__global__ void publish(volatile int *value, volatile int *flag) {
    *value = 42;
    __threadfence_system();
    *flag = 1;
}

void events(cudaStream_t first, cudaStream_t second) {
    DeviceInts number(1);
    cudaEvent_t start, handover, stop;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreateWithFlags(&handover, cudaEventDisableTiming));
    CHECK(cudaEventCreate(&stop));
    CHECK(cudaEventRecord(start, first));
    append<<<1, 1, 0, first>>>(number.data, 1);
    CHECK(cudaEventRecord(handover, first));
    CHECK(cudaStreamWaitEvent(second, handover));
    append<<<1, 1, 0, second>>>(number.data, 2);
    CHECK(cudaEventRecord(stop, second));
    CHECK(cudaEventSynchronize(stop));
    float milliseconds;
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    EXPECT(milliseconds > 0 && number.at(0) == 12);
    for (cudaEvent_t event : {start, handover, stop})
        CHECK(cudaEventDestroy(event));
}

// The default stream and an ordinary stream wait for each other.
void implicit_order(cudaStream_t blocking) {
    DeviceInts number(1);
    append<<<1, 1, 0, blocking>>>(number.data, 1);
    append<<<1, 1>>>(number.data, 2);
    append<<<1, 1, 0, blocking>>>(number.data, 3);
    EXPECT(number.at(0) == 123);
}

void polling(cudaStream_t stream, int *pinned) {
    cudaEvent_t done;
    CHECK(cudaEventCreate(&done));
    *pinned = 0;
    append<<<1, 1, 0, stream>>>(pinned, 1);
    while (cudaStreamQuery(stream) == cudaErrorNotReady) {
    }
    EXPECT(*pinned == 1);
    append<<<1, 1, 0, stream>>>(pinned, 2);
    CHECK(cudaEventRecord(done, stream));
    while (cudaEventQuery(done) == cudaErrorNotReady) {
    }
    EXPECT(*pinned == 12);
    CHECK(cudaEventDestroy(done));
}

void append_two(void *number) {
    *(int *)number = *(int *)number * 10 + 2;
}

void callback(cudaStream_t, cudaError_t status, void *number) {
    if (status == cudaSuccess)
        append_two(number);
}

void host_work(cudaStream_t stream, int *pinned) {
    *pinned = 0;
    append<<<1, 1, 0, stream>>>(pinned, 1);
    CHECK(cudaLaunchHostFunc(stream, append_two, pinned));
    append<<<1, 1, 0, stream>>>(pinned, 3);
    CHECK(cudaStreamAddCallback(stream, callback, pinned, 0));
    CHECK(cudaStreamSynchronize(stream));
    EXPECT(*pinned == 1232);
}

// The kernel must run although the host makes no call while it waits.
void spin_on_flag(cudaStream_t stream, volatile int *pinned) {
    pinned[1] = 0;
    publish<<<1, 1, 0, stream>>>(pinned, pinned + 1);
    CHECK(cudaGetLastError());
    while (pinned[1] == 0) {
    }
    __sync_synchronize();
    EXPECT(pinned[0] == 42);
    CHECK(cudaStreamSynchronize(stream));
}

int main() {
    cudaStream_t blocking, independent;
    CHECK(cudaStreamCreate(&blocking));
    CHECK(cudaStreamCreateWithFlags(&independent, cudaStreamNonBlocking));
    int *pinned;
    CHECK(cudaHostAlloc(&pinned, 2 * sizeof(int), cudaHostAllocMapped));
    events(independent, blocking);
    implicit_order(blocking);
    polling(independent, pinned);
    host_work(blocking, pinned);
    spin_on_flag(independent, pinned);
    CHECK(cudaFreeHost(pinned));
    CHECK(cudaStreamDestroy(blocking));
    CHECK(cudaStreamDestroy(independent));
    return finish(__FILE__);
}
