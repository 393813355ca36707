// Graphs, captured from streams or built node by node.
#include "buffer.h"

__global__ void add(int *total, int amount) {
    *total += amount;
}

__global__ void combine(int *v) {
    v[2] = v[0] * v[1];
}

cudaGraph_t capture_diamond(cudaStream_t stream, int *v, int amount) {
    cudaStream_t side;
    cudaEvent_t fork, join;
    cudaGraph_t graph;
    CHECK(cudaStreamCreate(&side));
    CHECK(cudaEventCreate(&fork));
    CHECK(cudaEventCreate(&join));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    add<<<1, 1, 0, stream>>>(v + 1, 1);
    CHECK(cudaEventRecord(fork, stream));
    CHECK(cudaStreamWaitEvent(side, fork));
    add<<<1, 1, 0, stream>>>(v, amount);
    add<<<1, 1, 0, side>>>(v + 1, 2);
    CHECK(cudaEventRecord(join, side));
    CHECK(cudaStreamWaitEvent(stream, join));
    combine<<<1, 1, 0, stream>>>(v);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaEventDestroy(fork));
    CHECK(cudaEventDestroy(join));
    CHECK(cudaStreamDestroy(side));
    return graph;
}

void captured(cudaStream_t stream) {
    Buffer<int> v(3);
    cudaGraph_t graph = capture_diamond(stream, v.data, 5);
    size_t nodes;
    CHECK(cudaGraphGetNodes(graph, nullptr, &nodes));
    EXPECT(nodes == 4);
    EXPECT(v.read()[0] == 0); // Capturing runs nothing.
    cudaGraphExec_t runnable;
    CHECK(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
    CHECK(cudaGraphDestroy(graph));
    for (int i = 0; i < 3; i++)
        CHECK(cudaGraphLaunch(runnable, stream));
    EXPECT(v.read() == std::vector<int>{15, 9, 135});

    graph = capture_diamond(stream, v.data, 85);
    cudaGraphExecUpdateResultInfo update;
    CHECK(cudaGraphExecUpdate(runnable, graph, &update));
    EXPECT(update.result == cudaGraphExecUpdateSuccess);
    CHECK(cudaGraphLaunch(runnable, stream));
    EXPECT(v.read() == std::vector<int>{100, 12, 1200});
    CHECK(cudaGraphExecDestroy(runnable));
    CHECK(cudaGraphDestroy(graph));
}

void negate(void *value) {
    *(int *)value = -*(int *)value;
}

void built(cudaStream_t stream) {
    Buffer<int> total(1);
    int *result, amount = 7;
    CHECK(cudaMallocHost(&result, sizeof(int)));
    void *arguments[] = {&total.data, &amount};
    cudaMemsetParams fill = {total.data, 0, 1000, sizeof(int), 1, 1};
    cudaKernelNodeParams kernel = {(void *)add, 1, 1, 0, arguments, nullptr};
    cudaHostNodeParams host = {negate, result};

    cudaGraph_t graph;
    cudaGraphNode_t filled, added, copied, negated;
    CHECK(cudaGraphCreate(&graph, 0));
    CHECK(cudaGraphAddMemsetNode(&filled, graph, nullptr, 0, &fill));
    CHECK(cudaGraphAddKernelNode(&added, graph, &filled, 1, &kernel));
    CHECK(cudaGraphAddMemcpyNode1D(&copied, graph, &added, 1, result,
                                   total.data, sizeof(int),
                                   cudaMemcpyDeviceToHost));
    CHECK(cudaGraphAddHostNode(&negated, graph, &copied, 1, &host));
    amount = 9; // Too late: the node has copied its arguments.

    cudaGraphExec_t runnable;
    CHECK(cudaGraphInstantiate(&runnable, graph, 0));
    CHECK(cudaGraphLaunch(runnable, stream));
    CHECK(cudaStreamSynchronize(stream));
    EXPECT(*result == -1007);
    CHECK(cudaGraphExecKernelNodeSetParams(runnable, added, &kernel));
    CHECK(cudaGraphLaunch(runnable, stream));
    CHECK(cudaStreamSynchronize(stream));
    EXPECT(*result == -1009);
    CHECK(cudaGraphExecDestroy(runnable));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaFreeHost(result));
}

int main() {
    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    captured(stream);
    built(stream);
    CHECK(cudaStreamDestroy(stream));
    return finish(__FILE__);
}
