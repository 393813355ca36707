// Each kind of argument that the runtime takes, in a program that both
// compilers accept. With no argument it checks their answers;
// test_builtin_runtime.py says what each other case must do.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void expect(bool holds, int line) {
    if (holds)
        return;
    printf("line %d failed: %s\n", line, cudaGetErrorName(cudaGetLastError()));
    exit(1);
}

#define EXPECT(...) expect(__VA_ARGS__, __LINE__)
#define CHECK(...) EXPECT((__VA_ARGS__) == cudaSuccess)

__constant__ int table[4];
__device__ int total;
__managed__ int count = 5;

__global__ void add(int *x, int amount) {
    x[threadIdx.x] += amount;
}

__global__ void tally() {
    total = table[0] + table[3] + count++;
}

__global__ void raise_flag(volatile int *flag) {
    *flag = 1;
}

__global__ void answer(volatile int *flags) {
    flags[0] = 1;
    while (!flags[1]) // at:handshake
        continue;
}

__global__ void sample(cudaTextureObject_t texture, float *result) {
    *result = tex2D<float>(texture, 2.5f, 1.5f);
}

static void devices() {
    cudaDeviceProp gpu;
    size_t unused, all, heap;
    int lanes, blocks;
    char bus[16];
    CHECK(cudaGetDeviceProperties(&gpu, 0));
    CHECK(cudaMemGetInfo(&unused, &all));
    EXPECT(all == gpu.totalGlobalMem && unused <= all && unused > 1ull << 32);
    CHECK(cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0));
    EXPECT(lanes == 32 && gpu.warpSize == 32);
    CHECK(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
    EXPECT(strlen(bus) == 12);
    CHECK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 5ull << 30));
    CHECK(cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize));
    EXPECT(heap == 5ull << 30);
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add, 256, 0));
    EXPECT(blocks == gpu.maxThreadsPerMultiProcessor / 256);
}

static void symbols() {
    int values[4] = {1, 2, 3, 40}, result;
    CHECK(cudaMemcpyToSymbol(table, values, sizeof values));
    count += 2;
    tally<<<1, 1>>>();
    CHECK(cudaMemcpyFromSymbol(&result, total, sizeof result));
    EXPECT(result == 48 && count == 8);
    CHECK(cudaMemcpyFromSymbol(&result, count, sizeof result));
    EXPECT(result == 8);
}

static void boxes() {
    char from[2][3][5], to[2][3][5];
    for (int i = 0; i < 30; i++)
        ((char *)from)[i] = (char)i;
    cudaPitchedPtr box;
    cudaExtent extent = make_cudaExtent(5, 3, 2);
    CHECK(cudaMalloc3D(&box, extent));
    CHECK(cudaMemset3D(box, 9, extent));
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(from, 5, 5, 3);
    copy.dstPtr = box;
    copy.extent = make_cudaExtent(4, 3, 2);
    copy.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&copy));
    CHECK(cudaMemcpy2D(to, 5, box.ptr, box.pitch, 5, 6, cudaMemcpyDefault));
    for (int i = 0; i < 30; i++)
        EXPECT(((char *)to)[i] == (i % 5 < 4 ? i : 9));
    CHECK(cudaFree(box.ptr));
}

static void memory_of_every_kind() {
    int *managed, *pinned, *mapped, *own = (int *)calloc(4, sizeof(int));
    CHECK(cudaMallocManaged(&managed, 16));
    CHECK(cudaMallocHost(&pinned, 16));
    CHECK(cudaHostRegister(own, 16, cudaHostRegisterMapped));
    CHECK(cudaHostGetDevicePointer(&mapped, own, 0));
    cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
    CHECK(cudaMemPrefetchAsync(managed, 16, gpu, 0));
    int *all[] = {managed, pinned, mapped};
    for (int *x : all) {
        for (int i = 0; i < 4; i++)
            x[i] = i;
        add<<<1, 4>>>(x, 10);
        CHECK(cudaDeviceSynchronize());
        EXPECT(x[0] == 10 && x[3] == 13);
    }
    cudaPointerAttributes about;
    CHECK(cudaPointerGetAttributes(&about, pinned + 1));
    EXPECT(about.type == cudaMemoryTypeHost && about.hostPointer == pinned + 1);
    CHECK(cudaHostUnregister(own));
    CHECK(cudaFreeHost(pinned));
    CHECK(cudaFree(managed));
    free(own);
}

static void pools() {
    cudaMemPool_t pool;
    unsigned long long given = 1ull << 40, kept;
    CHECK(cudaDeviceGetDefaultMemPool(&pool, 0));
    CHECK(
        cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &given));
    CHECK(
        cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept));
    EXPECT(kept == given);
}

static void triple(void *x) {
    *(int *)x *= 3;
}

static void note_stream(cudaStream_t stream, cudaError_t error, void *seen) {
    *(cudaStream_t *)seen = error ? NULL : stream;
}

// The second stream's handle does not fit in 32 bits.
static void callbacks() {
    cudaStream_t old, stream, seen = NULL;
    int *x;
    CHECK(cudaStreamCreate(&old));
    CHECK(cudaStreamDestroy(old));
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaMallocHost(&x, 4));
    *x = 1;
    int amount = 4;
    void *arguments[] = {&x, &amount};
    CHECK(
        cudaLaunchKernel((void *)add, dim3(1), dim3(1), arguments, 0, stream));
    CHECK(cudaLaunchHostFunc(stream, triple, x));
    CHECK(cudaStreamAddCallback(stream, note_stream, &seen, 0));
    CHECK(cudaStreamSynchronize(stream));
    EXPECT(*x == 15 && seen == stream);
    CHECK(cudaFreeHost(x));
}

static void graphs() {
    int *x, amount = 2;
    CHECK(cudaMallocHost(&x, 4));
    *x = 1;
    cudaGraph_t graph;
    cudaGraphNode_t first, second, nodes[3];
    CHECK(cudaGraphCreate(&graph, 0));
    void *arguments[] = {&x, &amount};
    cudaKernelNodeParams launch = {(void *)add, dim3(1), dim3(1), 0, arguments};
    cudaHostNodeParams call = {triple, x};
    CHECK(cudaGraphAddKernelNode(&first, graph, NULL, 0, &launch));
    CHECK(cudaGraphAddHostNode(&second, graph, &first, 1, &call));
    size_t node_count = 3;
    CHECK(cudaGraphGetNodes(graph, nodes, &node_count));
    EXPECT(node_count == 2 && nodes[1] == second && !nodes[2]);
    cudaGraphExec_t runner;
    CHECK(cudaGraphInstantiate(&runner, graph));
    CHECK(cudaGraphLaunch(runner, 0));
    CHECK(cudaGraphLaunch(runner, 0));
    CHECK(cudaDeviceSynchronize());
    EXPECT(*x == 33);
    CHECK(cudaFreeHost(x));
}

static void textures() {
    float texels[2][3] = {{1, 2, 3}, {4, 5, 6}}, *result;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaTextureDesc sampling = {};
    cudaTextureObject_t texture;
    CHECK(cudaMallocArray(&resource.res.array.array, &format, 3, 2));
    CHECK(cudaMemcpy2DToArray(resource.res.array.array, 0, 0, texels, 12, 12, 2,
                              cudaMemcpyHostToDevice));
    CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    CHECK(cudaMallocManaged(&result, 4));
    sample<<<1, 1>>>(texture, result);
    CHECK(cudaDeviceSynchronize());
    EXPECT(*result == 6);
    CHECK(cudaFree(result));
    CHECK(cudaFreeArray(resource.res.array.array));
}

static void polling() {
    int *flag;
    CHECK(cudaMallocHost(&flag, 4));
    for (int sleeps = 0; sleeps < 2; sleeps++) {
        *flag = 0;
        raise_flag<<<1, 1>>>(flag);
        while (!*(volatile int *)flag)
            if (sleeps)
                usleep(50000);
        CHECK(cudaDeviceSynchronize());
    }
    CHECK(cudaFreeHost(flag));
}

static void handshake() {
    int *flags;
    CHECK(cudaMallocHost(&flags, 8));
    flags[0] = flags[1] = 0;
    answer<<<1, 1>>>(flags);
    while (!((volatile int *)flags)[0])
        continue;
    ((volatile int *)flags)[1] = 1;
    CHECK(cudaDeviceSynchronize());
}

// Only the last of many writes meets the kernel's.
static void late_race(int reach) {
    int *x, n = 100000;
    CHECK(cudaMallocManaged(&x, n * sizeof *x));
    memset(x, 0, n * sizeof *x);
    add<<<1, 1>>>(x + n - 1, 1);
    for (int i = 0; i < reach; i++)
        x[i] = i; // at:race
    CHECK(cudaDeviceSynchronize());
}

int main(int argc, char **argv) {
    const char *name = argc > 1 ? argv[1] : "";
    int *d, narrow, few[15], spare[64], *h = spare;
    CHECK(cudaMalloc(&d, 256)); // at:leak
    CHECK(cudaMemset(d, 0, 256));
#define CASE(text) else if (strcmp(name, text) == 0)
    if (!*name) {
        devices(), symbols(), boxes(), memory_of_every_kind(), pools();
        callbacks(), graphs(), textures(), polling();
        // Copying bytes that have no values is no mistake.
        CHECK(cudaMemcpy(d, spare, 256, cudaMemcpyHostToDevice));
        CHECK(cudaFree(d));
    }
    CASE("narrow") cudaMalloc((void **)&narrow, 4);               // at:narrow
    CASE("answer") cudaGetDevice(d);                              // at:answer
    CASE("array") cudaMemcpy(few, d, 64, cudaMemcpyDeviceToHost); // at:array
    CASE("pointer") cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost); // at:pointer
    CASE("text") cudaDeviceGetPCIBusId((char *)"four", 4, 0);     // at:text
    CASE("wide") cudaMemset(d, 0, (1ull << 32) + 4);              // at:wide
    CASE("list") cudaLaunchKernel(add, 1, 1, (void **)&h, 0, 0);  // at:list
    CASE("large") cudaMalloc(&d, 12ull << 30);                    // at:large
    CASE("race") late_race(100000);
    CASE("beside") late_race(99999);
    CASE("handshake") handshake();
    puts("ok");
    return 0;
}
