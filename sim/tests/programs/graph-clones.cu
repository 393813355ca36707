// Cloned graphs, and graphs with more branches than there are queues.
#include "buffer.h"

__global__ void append(int *number, int digit) {
    *number = *number * 10 + digit;
}

__global__ void sum(int *v, int n) {
    for (int i = 0; i < n; i++)
        v[n] += v[i];
}

cudaGraphNode_t add(cudaGraph_t graph, void *kernel, int *data, int number,
                    std::vector<cudaGraphNode_t> after) {
    cudaGraphNode_t node;
    void *arguments[] = {&data, &number};
    cudaKernelNodeParams p = {kernel, 1, 1, 0, arguments, nullptr};
    CHECK(cudaGraphAddKernelNode(&node, graph, after.data(), after.size(), &p));
    return node;
}

cudaGraphExec_t instantiate(cudaGraph_t graph) {
    cudaGraphExec_t ready;
    CHECK(cudaGraphInstantiate(&ready, graph, 0));
    CHECK(cudaGraphDestroy(graph));
    return ready;
}

void clone() {
    Buffer<int> number(1);
    cudaGraph_t graph, copy;
    CHECK(cudaGraphCreate(&graph, 0));
    cudaGraphNode_t second = add(graph, (void *)append, number.data, 2, {}),
                    first = add(graph, (void *)append, number.data, 1, {}),
                    twin;
#if CUDART_VERSION >= 13000
    CHECK(cudaGraphAddDependencies(graph, &first, &second, nullptr, 1));
#else
    CHECK(cudaGraphAddDependencies(graph, &first, &second, 1));
#endif
    CHECK(cudaGraphClone(&copy, graph));
    CHECK(cudaGraphNodeFindInClone(&twin, second, copy));
    add(copy, (void *)append, number.data, 3, {twin});
    CHECK(cudaGraphLaunch(instantiate(graph), 0));
    CHECK(cudaGraphLaunch(instantiate(copy), 0));
    EXPECT(number.read()[0] == 12123);
}

// Two launches of one graph take turns, even in different streams.
void wide() {
    const int n = 100;
    Buffer<int> v(n + 1);
    cudaGraph_t graph;
    CHECK(cudaGraphCreate(&graph, 0));
    std::vector<cudaGraphNode_t> branches;
    for (int i = 0; i < n; i++)
        branches.push_back(add(graph, (void *)append, v.data + i, 1, {}));
    add(graph, (void *)sum, v.data, n, branches);
    cudaGraphExec_t ready = instantiate(graph);
    for (int i = 0; i < 2; i++) {
        cudaStream_t stream;
        CHECK(cudaStreamCreate(&stream));
        CHECK(cudaGraphLaunch(ready, stream));
    }
    EXPECT(v.read()[n] == 12 * n);
}

int main() {
    clone();
    wide();
    return finish(__FILE__);
}
