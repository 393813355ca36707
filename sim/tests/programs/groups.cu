// Cooperative groups, from tiles up to the whole grid.
#include "buffer.h"
#include <algorithm>
#include <cuda/barrier>
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;
constexpr int threads = 64;

__global__ void tiles() {
    auto block = cg::this_thread_block();
    auto tile = cg::tiled_partition<8>(block);
    int rank = tile.thread_rank();
    DEVICE_EXPECT(tile.meta_group_rank() * 8 + rank == block.thread_rank());
    DEVICE_EXPECT(tile.shfl(rank, 3) == 3);
    DEVICE_EXPECT(tile.ballot(rank < 2) == 3);
    DEVICE_EXPECT(cg::reduce(tile, rank, cg::plus<int>()) == 28);
    DEVICE_EXPECT(cg::reduce(tile, rank * 0.5f, cg::greater<float>()) == 3.5f);
    DEVICE_EXPECT(cg::inclusive_scan(tile, rank) == rank * (rank + 1) / 2);
    DEVICE_EXPECT(cg::exclusive_scan(tile, 2) == 2 * rank);
    auto warp = cg::tiled_partition<32>(block);
    DEVICE_EXPECT(cg::binary_partition(warp, rank < 4).size() == 16);
    DEVICE_EXPECT(cg::labeled_partition(warp, rank).size() == 4);
}

// Which threads coalesce is not promised, only that their slots are distinct.
__global__ void take_slots(int *next, int *taken) {
    if (threadIdx.x % 4 != 1)
        return;
    auto active = cg::coalesced_threads();
    int first = 0;
    if (active.thread_rank() == 0)
        first = atomicAdd(next, active.size());
    taken[active.shfl(first, 0) + active.thread_rank()] += 1;
}

__global__ void staged(const int *ramp) {
    __shared__ __align__(16) int tile[256];
    auto block = cg::this_thread_block();
    cg::memcpy_async(block, tile, ramp, sizeof tile);
    cg::wait(block);
    DEVICE_EXPECT(tile[255 - threadIdx.x] == 255 - threadIdx.x);
    block.sync();
    cg::memcpy_async(block, tile, ramp + 256,
                     cuda::aligned_size_t<16>(sizeof tile));
    cg::wait(block);
    DEVICE_EXPECT(tile[threadIdx.x * 3] == 256 + threadIdx.x * 3);
}

__global__ void mirror(int *data) {
    auto grid = cg::this_grid();
    DEVICE_EXPECT(grid.is_valid());
    int i = grid.thread_rank(), opposite = grid.size() - 1 - i;
    for (int round = 0; round < 3; round++) {
        data[i] = i + round;
        grid.sync();
        DEVICE_EXPECT(data[opposite] == opposite + round);
        grid.sync();
    }
}

void launch_mirror() {
    int units, each;
    CHECK(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, mirror, threads,
                                                        0));
    int blocks = std::min(64, units * each);
    Buffer<int> data(blocks * threads);
    void *arguments[] = {&data.data};
    CHECK(cudaLaunchCooperativeKernel((void *)mirror, blocks, threads,
                                      arguments));
    EXPECT(data.read().back() == blocks * threads + 1);
}

int main() {
    tiles<<<2, dim3(16, 4)>>>();
    Buffer<int> next(1), taken(32);
    take_slots<<<2, threads>>>(next.data, taken.data);
    EXPECT(taken.read() == std::vector<int>(32, 1));
    std::vector<int> host(512);
    for (int i = 0; i < 512; i++)
        host[i] = i;
    Buffer<int> ramp(host);
    staged<<<2, threads>>>(ramp.data);
    launch_mirror();
    return finish(__FILE__);
}
