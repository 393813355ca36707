// Searches a sparse graph breadth first, one frontier a launch.
#include "common.h"
#include <climits>

struct Graph {
    unsigned *starts, *targets;
};

__managed__ unsigned next_count;

__global__ void expand(Graph graph, unsigned *levels, const unsigned *frontier,
                       unsigned count, unsigned *next, unsigned level) {
    __shared__ unsigned found[8], found_count, first;
    if (threadIdx.x == 0)
        found_count = 0;
    __syncthreads();
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        for (unsigned e = graph.starts[frontier[i]];
             e < graph.starts[frontier[i] + 1]; ++e) {
            unsigned vertex = graph.targets[e];
            if (atomicCAS(&levels[vertex], UINT_MAX, level) != UINT_MAX)
                continue;
            unsigned place = atomicAdd(&found_count, 1);
            *(place < 8 ? &found[place] : &next[atomicAdd(&next_count, 1)]) =
                vertex;
        }
    __syncthreads();
    unsigned kept = min(found_count, 8u);
    if (threadIdx.x == 0)
        first = atomicAdd(&next_count, kept);
    __syncthreads();
    if (threadIdx.x < kept)
        next[first + threadIdx.x] = found[threadIdx.x];
}

int main() {
    const unsigned n = 300;
    Graph graph{managed<unsigned>(n + 1), managed<unsigned>(5 * n)};
    for (unsigned v = 0, e = 0; v < n; graph.starts[++v] = e)
        for (int degree = 1 + rand() % 5; degree--;)
            graph.targets[e++] = rand() % n;
    unsigned *levels = managed<unsigned>(n),
             *frontiers[] = {managed<unsigned>(n), managed<unsigned>(n)};
    CHECK(cudaMemset(levels + 1, 0xff, (n - 1) * sizeof *levels));
    for (unsigned level = 1, count = 1; count; level++, count = next_count) {
        next_count = 0;
        expand<<<(count + 31) / 32, 32>>>(graph, levels, frontiers[level % 2],
                                          count, frontiers[!(level % 2)],
                                          level);
        wait_for_gpu();
    }

    unsigned *expected = new unsigned[n], queue[n] = {0}, tail = 1;
    for (unsigned v = 0; v < n; v++)
        expected[v] = v ? UINT_MAX : 0;
    for (unsigned head = 0; head < tail; head++)
        for (unsigned v = queue[head], e = graph.starts[v];
             e < graph.starts[v + 1]; e++)
            if (expected[graph.targets[e]] == UINT_MAX)
                expected[queue[tail++] = graph.targets[e]] = expected[v] + 1;
    EXPECT(tail > n / 2 && memcmp(levels, expected, n * sizeof *levels) == 0);
    delete[] expected;
    return finish(__FILE__);
}
