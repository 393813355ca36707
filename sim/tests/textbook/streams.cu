// Overlaps copies with kernels in streams, ordered by events, and calls the
// GPU's functions through a table.
#include "common.h"

typedef float (*Operation)(float);
__device__ float twice(float x) {
    return 2 * x;
}
__device__ __noinline__ float square(float x) {
    return x * x;
}
__device__ Operation operations[] = {twice, square};

__global__ void apply(float *values, int n, Operation operation) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] = operations[i & 1](operation(values[i]));
}

struct Stream {
    cudaStream_t handle;
    cudaEvent_t done;
    Stream() {
        CHECK(cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking));
        CHECK(cudaEventCreateWithFlags(&done, cudaEventDisableTiming));
    }
    ~Stream() {
        CHECK(cudaEventDestroy(done));
        CHECK(cudaStreamDestroy(handle));
    }
    operator cudaStream_t() const {
        return handle;
    }
};

static void CUDART_CB note(void *count) {
    ++*static_cast<int *>(count);
}

int main() {
    const int part = 100, parts = 3, n = part * parts;
    float *host, *device;
    CHECK(
        cudaHostAlloc((void **)&host, n * sizeof(float), cudaHostAllocDefault));
    CHECK(cudaMalloc(&device, n * sizeof(float)));
    for (int i = 0; i < n; i++)
        host[i] = i;
    Operation first;
    CHECK(cudaMemcpyFromSymbol(&first, operations, sizeof first));
    Stream workers[parts], collector;
    int offset = 0, notes = 0;
    for (Stream &stream : workers) {
        CHECK(cudaMemcpyAsync(&device[offset], &host[offset],
                              part * sizeof(float), cudaMemcpyHostToDevice,
                              stream));
        apply<<<2, 64, 0, stream>>>(device + offset, part, first);
        CHECK(cudaEventRecord(stream.done, stream));
        CHECK(cudaStreamWaitEvent(collector, stream.done));
        offset += part;
    }
    CHECK(cudaMemcpyAsync(host, device, n * sizeof(float), cudaMemcpyDefault,
                          collector));
    CHECK(cudaLaunchHostFunc(collector, note, &notes));
    while (cudaStreamQuery(collector) == cudaErrorNotReady)
        continue;
    EXPECT(notes == 1);
    for (int i = 0; i < n; i++)
        EXPECT(host[i] == (i % 2 ? 4 * i * i : 4 * i));
    CHECK(cudaFreeHost(host));
    CHECK(cudaFree(device));
    return finish(__FILE__);
}
