// Cooperative groups, as far as they go without class templates: tiles of every
// size have one type, and carry their size with them.
#pragma once
#include <cuda_runtime.h>

#define __MEMBER __device__ __attribute__((always_inline))
#define __SIZE_AND_RANK(T, count, rank)                                        \
    __MEMBER T size() const {                                                  \
        return count;                                                          \
    }                                                                          \
    __MEMBER T num_threads() const {                                           \
        return count;                                                          \
    }                                                                          \
    __MEMBER T thread_rank() const {                                           \
        return rank;                                                           \
    }

// clang-format off
#define __SHUFFLED_TYPES(X) X(int) X(unsigned) X(long) X(unsigned long) \
    X(long long) X(unsigned long long) X(float) X(double)
// clang-format on

namespace cooperative_groups {

__INTRINSIC unsigned __rank_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__INTRINSIC unsigned __block_size() {
    return blockDim.x * blockDim.y * blockDim.z;
}
__INTRINSIC unsigned __lane() {
    return __rank_in_block() % 32;
}

// A whole block if it has no lanes, and otherwise those lanes of a warp.
struct thread_group {
    unsigned __lanes;

    __SIZE_AND_RANK(unsigned long long,
                    __lanes ? __popc(__lanes) : __block_size(),
                    __lanes ? __popc(__lanes & ~(~0u << __lane()))
                            : __rank_in_block())
    __MEMBER void sync() const {
        if (__lanes)
            __syncwarp(__lanes);
        else
            asm volatile("barrier.sync 0;" ::: "memory");
    }
};

struct thread_block {
    __SIZE_AND_RANK(unsigned, __block_size(), __rank_in_block())
    __MEMBER dim3 group_index() const {
        return dim3(blockIdx);
    }
    __MEMBER dim3 thread_index() const {
        return dim3(threadIdx);
    }
    __MEMBER dim3 group_dim() const {
        return blockDim;
    }
    __MEMBER dim3 dim_threads() const {
        return blockDim;
    }
    __MEMBER void sync() const {
        asm volatile("barrier.sync 0;" ::: "memory");
    }
    __MEMBER operator thread_group() const {
        return thread_group{0};
    }
};

#define __VOTES                                                                \
    __MEMBER void sync() const {                                               \
        __syncwarp(__lanes);                                                   \
    }                                                                          \
    __MEMBER int any(int __holds) const {                                      \
        return __any_sync(__lanes, __holds);                                   \
    }                                                                          \
    __MEMBER int all(int __holds) const {                                      \
        return __all_sync(__lanes, __holds);                                   \
    }                                                                          \
    __MEMBER unsigned ballot(int __holds) const {                              \
        return __by_rank(__ballot_sync(__lanes, __holds));                     \
    }                                                                          \
    __MEMBER operator thread_group() const {                                   \
        return thread_group{__lanes};                                          \
    }
#define __MATCH(T)                                                             \
    __MEMBER unsigned match_any(T __x) const {                                 \
        return __by_rank(__match_any_sync(__lanes, __x));                      \
    }

#define __TILE_SHUFFLES(T)                                                     \
    __MEMBER T shfl(T __x, int __rank) const {                                 \
        return __shfl_sync(__lanes, __x, __rank, __size);                      \
    }                                                                          \
    __MEMBER T shfl_up(T __x, unsigned __by) const {                           \
        return __shfl_up_sync(__lanes, __x, __by, __size);                     \
    }                                                                          \
    __MEMBER T shfl_down(T __x, unsigned __by) const {                         \
        return __shfl_down_sync(__lanes, __x, __by, __size);                   \
    }                                                                          \
    __MEMBER T shfl_xor(T __x, unsigned __bits) const {                        \
        return __shfl_xor_sync(__lanes, __x, __bits, __size);                  \
    }

struct __tile {
    unsigned __lanes, __size, __parent_rank, __parent_size;

    __SIZE_AND_RANK(unsigned, __size, __parent_rank % __size)
    __MEMBER unsigned meta_group_rank() const {
        return __parent_rank / __size;
    }
    __MEMBER unsigned meta_group_size() const {
        return (__parent_size + __size - 1) / __size;
    }
    __MEMBER unsigned __by_rank(unsigned __bits) const {
        return (__bits & __lanes) >> (__lane() & -__size);
    }
    __VOTES
    __SHUFFLED_TYPES(__MATCH)
    __SHUFFLED_TYPES(__TILE_SHUFFLES)
};

template <unsigned _Size, class _Parent = void>
using thread_block_tile = __tile;

#define __COALESCED_SHUFFLES(T)                                                \
    __MEMBER T shfl(T __x, unsigned __rank) const {                            \
        return __shfl_sync(__lanes, __x,                                       \
                           __fns(__lanes, 0, __rank % size() + 1));            \
    }                                                                          \
    __MEMBER T shfl_up(T __x, unsigned __by) const {                           \
        return shfl(__x, thread_rank() - (__by <= thread_rank() ? __by : 0));  \
    }                                                                          \
    __MEMBER T shfl_down(T __x, unsigned __by) const {                         \
        return shfl(__x, thread_rank() +                                       \
                             (__by < size() - thread_rank() ? __by : 0));      \
    }

struct coalesced_group {
    unsigned __lanes;

    __SIZE_AND_RANK(unsigned, __popc(__lanes),
                    __popc(__lanes & ~(~0u << __lane())))
    __MEMBER unsigned __by_rank(unsigned __bits) const {
        unsigned __packed = 0;
        for (unsigned __rank = 0; __rank < size(); __rank++)
            __packed |= (__bits >> __fns(__lanes, 0, __rank + 1) & 1) << __rank;
        return __packed;
    }
    __VOTES
    __SHUFFLED_TYPES(__MATCH)
    __SHUFFLED_TYPES(__COALESCED_SHUFFLES)
};

struct grid_group {
    unsigned *__arrivals; // null unless the launch was cooperative

    __MEMBER bool is_valid() const {
        return __arrivals != 0;
    }
    __MEMBER dim3 dim_blocks() const {
        return gridDim;
    }
    __MEMBER dim3 group_dim() const {
        return gridDim;
    }
    __MEMBER dim3 block_index() const {
        return dim3(blockIdx);
    }
    __MEMBER unsigned long long num_blocks() const {
        return 1ull * gridDim.x * gridDim.y * gridDim.z;
    }
    __MEMBER unsigned long long block_rank() const {
        return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x +
               blockIdx.x;
    }
    __SIZE_AND_RANK(unsigned long long, num_blocks() * __block_size(),
                    block_rank() * __block_size() + __rank_in_block())

    // The arrivals are counted for ever, and a block waits for the next
    // multiple of the number of blocks.
    __MEMBER void sync() const {
        if (!is_valid())
            asm volatile("trap;");
        thread_block().sync();
        if (__rank_in_block() == 0) {
            unsigned __before, __now, __blocks = (unsigned)num_blocks();
            asm volatile("atom.add.release.gpu.u32 %0, [%1], 1;"
                         : "=r"(__before)
                         : "l"(__arrivals)
                         : "memory");
            do
                asm volatile("ld.acquire.gpu.u32 %0, [%1];"
                             : "=r"(__now)
                             : "l"(__arrivals)
                             : "memory");
            while (__now / __blocks == __before / __blocks);
        }
        thread_block().sync();
    }
};

__INTRINSIC thread_block this_thread_block() {
    return thread_block();
}
__INTRINSIC coalesced_group coalesced_threads() {
    return coalesced_group{__activemask()};
}

__INTRINSIC grid_group this_grid() {
    unsigned __high, __low;
    asm("mov.u32 %0, %%envreg1;" : "=r"(__high));
    asm("mov.u32 %0, %%envreg2;" : "=r"(__low));
    return grid_group{(unsigned *)((size_t)__high << 32 | __low)};
}

__INTRINSIC unsigned __tile_lanes(unsigned __size) {
    return ~0u >> (32 - __size) << (__lane() & -__size);
}

template <unsigned _Size, class _Group>
__INTRINSIC __tile tiled_partition(const _Group &__parent) {
    static_assert(_Size && !(_Size & (_Size - 1)),
                  "a tile's size must be a power of two");
    if constexpr (_Size > 32)
        __tile_of_several_warps(__parent);
    return __tile{__tile_lanes(_Size), _Size, __parent.thread_rank(),
                  __parent.size()};
}

__INTRINSIC thread_group tiled_partition(thread_group __parent,
                                         unsigned __size) {
    if (!__size || __size > 32 || __size & (__size - 1))
        asm volatile("trap;");
    if (!__parent.__lanes)
        return thread_group{__tile_lanes(__size)};
    unsigned __tile_rank = (unsigned)__parent.thread_rank() / __size;
    return thread_group{__match_any_sync(__parent.__lanes, __tile_rank)};
}

template <class _Group>
__INTRINSIC coalesced_group labeled_partition(const _Group &__parent,
                                              int __label) {
    return coalesced_group{__match_any_sync(__parent.__lanes, __label)};
}

template <class _Group>
__INTRINSIC coalesced_group binary_partition(const _Group &__parent,
                                             bool __side) {
    return labeled_partition(__parent, __side);
}

template <class _Group> __INTRINSIC void sync(const _Group &__group) {
    __group.sync();
}

} // namespace cooperative_groups

#pragma cudasim unsupported(__tile_of_several_warps,                           \
                            "tiles of more than 32 threads")
#pragma cudasim unsupported(this_thread, this_cluster, cluster_group,          \
                            block_tile_memory, invoke_one, match_all)
