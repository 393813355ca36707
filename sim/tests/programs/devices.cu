// What a device says about itself, and using more than one.
#include "buffer.h"

constexpr int words = 16 * 1024; // 64 KB, above the default limit.
__device__ int generation = 1;

__global__ void large_shared(int *out) {
    extern __shared__ int tile[];
    for (int i = threadIdx.x; i < words; i += blockDim.x)
        tile[i] = i;
    __syncthreads();
    out[threadIdx.x] = tile[words - 1 - threadIdx.x];
}

__global__ void increment(int *data) {
    data[threadIdx.x] += 1;
}

int attribute(cudaDeviceAttr which) {
    int value;
    CHECK(cudaDeviceGetAttribute(&value, which, 0));
    return value;
}

void properties() {
    cudaDeviceProp p;
    CHECK(cudaGetDeviceProperties(&p, 0));
    EXPECT(p.name[0] != 0 && p.major >= 8 && p.warpSize == 32);
    EXPECT(p.maxThreadsPerBlock == 1024 && p.maxThreadsDim[2] == 64);
    EXPECT(p.maxGridSize[0] == 0x7fffffff && p.maxGridSize[1] == 65535);
    EXPECT(p.sharedMemPerBlock == 48 * 1024 && p.totalConstMem == 64 * 1024);
    EXPECT(p.major == attribute(cudaDevAttrComputeCapabilityMajor));
    EXPECT(p.multiProcessorCount == attribute(cudaDevAttrMultiProcessorCount));
    size_t available, total;
    CHECK(cudaMemGetInfo(&available, &total));
    EXPECT(available > 0 && available <= total);
}

void occupancy() {
    int blocks, grid, threads;
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, increment, 256,
                                                        0));
    EXPECT(blocks * 256 == attribute(cudaDevAttrMaxThreadsPerMultiProcessor));
    CHECK(cudaOccupancyMaxPotentialBlockSize(&grid, &threads, increment));
    EXPECT(grid > 0 && threads > 0 && threads <= 1024 && threads % 32 == 0);
    cudaFuncAttributes kernel;
    CHECK(cudaFuncGetAttributes(&kernel, increment));
    EXPECT(kernel.sharedSizeBytes == 0 && kernel.numRegs > 0);
}

void limits() {
    size_t heap;
    CHECK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    CHECK(cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize));
    EXPECT(heap >= 16 << 20);
    int bytes = words * sizeof(int);
    EXPECT(attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) >= bytes);
    CHECK(cudaFuncSetAttribute(
        large_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    Buffer<int> out(128);
    large_shared<<<1, 128, bytes>>>(out.data);
    EXPECT(out.read()[127] == words - 128);
}

void peers() {
    Buffer<int> first(std::vector<int>(32, 5));
    CHECK(cudaSetDevice(1));
    Buffer<int> second(32);
    CHECK(cudaMemcpyPeer(second.data, 1, first.data, 0, first.bytes));
    increment<<<1, 32>>>(second.data);
    EXPECT(second.read() == std::vector<int>(32, 6));
    int reachable;
    CHECK(cudaDeviceCanAccessPeer(&reachable, 1, 0));
    if (reachable) {
        CHECK(cudaDeviceEnablePeerAccess(0, 0));
        increment<<<1, 32>>>(first.data);
        CHECK(cudaDeviceSynchronize());
        CHECK(cudaDeviceDisablePeerAccess(0));
    }
    CHECK(cudaSetDevice(0));
    EXPECT(first.read()[31] == (reachable ? 6 : 5));
}

// An event may be waited for anywhere, but recorded only on its own device.
void events_have_owners() {
    cudaStream_t streams[2];
    cudaEvent_t events[2];
    for (int d = 0; d < 2; d++) {
        CHECK(cudaSetDevice(d));
        CHECK(cudaStreamCreate(&streams[d]));
        CHECK(cudaEventCreate(&events[d]));
    }
    for (int d = 0; d < 2; d++) {
        CHECK(cudaEventRecord(events[d], streams[d]));
        CHECK(cudaStreamWaitEvent(streams[1 - d], events[d]));
        CHECK(cudaEventSynchronize(events[d]));
    }
    for (int d = 0; d < 2; d++) {
        CHECK(cudaEventDestroy(events[d]));
        CHECK(cudaStreamDestroy(streams[d]));
    }
    CHECK(cudaSetDevice(0));
}

void reset_restores_variables() {
    int value = 2;
    CHECK(cudaMemcpyToSymbol(generation, &value, sizeof value));
    CHECK(cudaDeviceReset());
    CHECK(cudaMemcpyFromSymbol(&value, generation, sizeof value));
    EXPECT(value == 1);
}

int main() {
    int count, current;
    CHECK(cudaGetDeviceCount(&count));
    CHECK(cudaGetDevice(&current));
    EXPECT(count >= 1 && current == 0);
    properties();
    occupancy();
    limits();
    if (count >= 2) {
        peers();
        events_have_owners();
    }
    reset_restores_variables();
    return finish(__FILE__);
}
