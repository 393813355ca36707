// The intrinsics, on values that differ from thread to thread.
#include "results.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_pipeline_primitives.h>

namespace cg = cooperative_groups;
typedef unsigned long long Wide;

#define ALL 0xFFFFFFFF
#define OPERANDS                                                               \
    unsigned t = threadIdx.x, u = t * 2654435761u, v = (u ^ u >> 7) * 40503;   \
    int i = (int)v, j = (int)u >> (t % 32);                                    \
    Wide w = (Wide)v << (t % 40);                                              \
    long long l = (long long)w * j;                                            \
    float x = (float)j / 1024, y = (float)(i % 1000) / 64 + 0.01f;             \
    double d = (double)l / 3, e = i / 7.0 + 0.1

// clang-format off
__device__ void integers(int &column) {
    OPERANDS;
    KEEP(__popc(u)); KEEP(__popcll(w)); KEEP(__clz(j)); KEEP(__clzll(l));
    KEEP(__ffs(i)); KEEP(__ffsll(l)); KEEP(__brev(u)); KEEP(__brevll(w));
    KEEP(__mulhi(i, j)); KEEP(__umulhi(u, v)); KEEP(__mul64hi(l, l + 5));
    KEEP(__umul64hi(w, l)); KEEP(__mul24(i, j)); KEEP(__umul24(u, v));
    KEEP(__sad(i, j, t)); KEEP(__usad(u, v, t)); KEEP(__fns(u, t % 32, 2));
    KEEP(__byte_perm(u, v, j)); KEEP(__hadd(i, j)); KEEP(__rhadd(i, j));
    KEEP(__uhadd(u, v)); KEEP(__urhadd(u, v)); KEEP(__funnelshift_l(u, v, t));
    KEEP(__funnelshift_lc(u, v, t)); KEEP(__funnelshift_r(u, v, t));
    KEEP(__funnelshift_rc(u, v, t)); KEEP(__dp4a(i, j, 3));
    KEEP(__dp2a_lo(u, v, t)); KEEP(__dp2a_hi(i, j, 3));
    KEEP(__dp4a(make_char4(i, j, 1, -2), make_char4(j, 3, i, 4), 5));
    KEEP(min(i, j)); KEEP(max(u, j)); KEEP(min(l, w)); KEEP(max(l, 5ll));
    KEEP(umin(u, v)); KEEP(llmax(l, i)); KEEP(min(x, e)); KEEP(max(x, y));
    KEEP(abs(j)); KEEP(abs(l)); KEEP(abs(x)); KEEP(labs(l));
}

#define PACKED(name) KEEP(name##2(u, v)); KEEP(name##4(u, v & ~0xFF | u & 0xFF))
#define SIGNS(name) PACKED(name##s); PACKED(name##u)

__device__ void packed(int &column) {
    OPERANDS;
    PACKED(__vadd); PACKED(__vsub); PACKED(__vaddss); PACKED(__vaddus);
    PACKED(__vsubss); PACKED(__vsubus); PACKED(__vhaddu); PACKED(__vcmpeq);
    PACKED(__vsetne); SIGNS(__vavg); SIGNS(__vabsdiff); SIGNS(__vsad);
    SIGNS(__vmin); SIGNS(__vmax); SIGNS(__vcmpge); SIGNS(__vcmplt);
    SIGNS(__vsetgt); SIGNS(__vsetle);
    KEEP(__vneg4(u)); KEEP(__vnegss4(u)); KEEP(__vabs2(u)); KEEP(__vabsss4(u));
}

#define ROUNDED(name, ...) KEEP(name##_rn(__VA_ARGS__)); \
    KEEP(name##_rz(__VA_ARGS__)); KEEP(name##_ru(__VA_ARGS__)); \
    KEEP(name##_rd(__VA_ARGS__))

__device__ void reals(int &column) {
    OPERANDS;
    ROUNDED(__fadd, x, y); ROUNDED(__fsub, x, y); ROUNDED(__fmul, x, y);
    ROUNDED(__fdiv, x, y); ROUNDED(__frcp, y); ROUNDED(__fsqrt, fabsf(x));
    ROUNDED(__fmaf, x, y, y); ROUNDED(__dadd, d, e); ROUNDED(__dsub, d, e);
    ROUNDED(__dmul, d, e); ROUNDED(__ddiv, d, e); ROUNDED(__drcp, e);
    ROUNDED(__dsqrt, fabs(d)); ROUNDED(__fma, d, e, e);
    ROUNDED(__float2int, y); ROUNDED(__float2uint, y); ROUNDED(__float2ll, x);
    ROUNDED(__float2ull, x); ROUNDED(__double2int, e); ROUNDED(__double2uint, e);
    ROUNDED(__double2ll, d); ROUNDED(__double2ull, d); ROUNDED(__int2float, i);
    ROUNDED(__uint2float, u); ROUNDED(__ll2float, l); ROUNDED(__ull2double, l);
    ROUNDED(__double2float, e);
    KEEP(__float_as_int(x)); KEEP(__uint_as_float(u >> 2));
    KEEP(__double_as_longlong(d)); KEEP(__double2hiint(d));
    KEEP(__double2loint(d)); KEEP(__hiloint2double(u >> 2, j));
    KEEP(__saturatef(y)); KEEP(__sinf(y)); KEEP(__cosf(y)); KEEP(__tanf(y));
    KEEP(__expf(y)); KEEP(__exp10f(y)); KEEP(__logf(y)); KEEP(__log2f(y));
    KEEP(__log10f(y)); KEEP(__powf(y, 1.5f)); KEEP(__fdividef(x, y));
    KEEP(__frsqrt_rn(fabsf(y))); KEEP(rsqrtf(y)); KEEP(sqrtf(y));
}

#define SHUFFLES(value) KEEP(__shfl_sync(ALL, value, j)); \
    KEEP(__shfl_up_sync(ALL, value, 3, 8)); \
    KEEP(__shfl_down_sync(ALL, value, 5)); \
    KEEP(__shfl_xor_sync(ALL, value, 2, 16))

__device__ void warps(int &column) {
    OPERANDS;
    int agreed;
    SHUFFLES(i); SHUFFLES(u); SHUFFLES(l); SHUFFLES(x); SHUFFLES(d);
    SHUFFLES((size_t)w); SHUFFLES((short)i);
    KEEP(__ballot_sync(ALL, i & 4)); KEEP(__all_sync(ALL, t < 40));
    KEEP(__any_sync(ALL, t == 40)); KEEP(__uni_sync(ALL, t < 40));
    KEEP(__match_any_sync(ALL, i % 3)); KEEP(__match_any_sync(ALL, t / 5 * 1.0));
    KEEP(__match_all_sync(ALL, t / 40, &agreed)); KEEP(agreed);
    KEEP(__reduce_add_sync(ALL, u)); KEEP(__reduce_min_sync(ALL, i));
    KEEP(__reduce_max_sync(ALL, v)); KEEP(__reduce_xor_sync(ALL, v));
    KEEP(__syncthreads_count(i & 4)); KEEP(__syncthreads_and(t < 63));
    KEEP(__syncthreads_or(t == 63));
}

#define ATOMIC(name, cell, ...) \
    KEEP(name(&cell, __VA_ARGS__)); KEEP(name##_block(&cell, __VA_ARGS__)); \
    KEEP(name##_system(&cell, __VA_ARGS__)); KEEP(cell)

struct Cells {
    int i; unsigned u; long long l; Wide w; float x; double d; half2 h;
    nv_bfloat162 b;
};
__device__ Cells cells[THREADS];
__device__ float4 vectors[THREADS];

__device__ void memory(int &column) {
    OPERANDS;
    __shared__ float4 staged[THREADS];
    Cells &c = cells[t];
    ATOMIC(atomicAdd, c.i, i); ATOMIC(atomicSub, c.i, j);
    ATOMIC(atomicMin, c.i, j); ATOMIC(atomicExch, c.u, u);
    ATOMIC(atomicMax, c.u, v); ATOMIC(atomicInc, c.u, u);
    ATOMIC(atomicDec, c.u, v); ATOMIC(atomicCAS, c.u, v, u);
    ATOMIC(atomicMin, c.l, l); ATOMIC(atomicOr, c.w, w);
    ATOMIC(atomicXor, c.w, l); ATOMIC(atomicAnd, c.w, w);
    ATOMIC(atomicExch, c.x, y); ATOMIC(atomicAdd, c.x, x);
    ATOMIC(atomicAdd, c.d, d);
    atomicAdd(&c.h, __floats2half2_rn(y, 2)); atomicAdd(&c.h.y, (half)y);
    atomicAdd(&c.b.x, (nv_bfloat16)y); KEEP(c.h); KEEP(c.b);
    vectors[t] = make_float4(x, y, 1, 2);
    KEEP(__ldg(&vectors[t]).y); KEEP(__ldg(&c.d)); KEEP(__ldg((char *)&c.u));
    __stcg(&c.i, j); KEEP(__ldcg(&c.i)); KEEP(__ldg((ushort2 *)&c.w));
    __pipeline_memcpy_async(&staged[t], &vectors[t], 16, 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    KEEP(staged[t].y); KEEP(staged[t].w); KEEP(__isShared(staged));
    KEEP(__isGlobal(staged)); KEEP(__isGlobal(cells));
}

template <class H, class H2> __device__ void narrow(int &column) {
    OPERANDS;
    H a = y, b = (int)(t % 9) - 4, c = e / 1e6;
    H2 p = {a, b}, q = {c, a};
    KEEP(a); KEEP(b); KEEP(c); KEEP(a + c); KEEP(a - c); KEEP(a * c);
    KEEP(c / a); KEEP(-a); KEEP(__hfma(a, b, c)); KEEP(__hmax(a, b));
    KEEP(a < b); KEEP(__hge(a, c)); KEEP((float)c); KEEP((int)a); KEEP(p * q);
    KEEP(__hfma2(p, q, p)); KEEP(__high2float(p)); KEEP(hfloor(c));
    KEEP(__shfl_down_sync(ALL, p, 1)); KEEP(a += b);
}

__device__ unsigned rank_in(cg::thread_group group) {
    group.sync();
    return group.thread_rank() * 100 + group.size();
}

__device__ void groups(int &column) {
    OPERANDS;
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
    auto side = cg::binary_partition(cg::tiled_partition<32>(block), i & 4);
    KEEP(rank_in(block)); KEEP(rank_in(tile)); KEEP(rank_in(side));
    KEEP(rank_in(cg::tiled_partition(block, 4))); KEEP(tile.meta_group_rank());
    KEEP(tile.meta_group_size()); KEEP(tile.shfl(x, 3)); KEEP(tile.any(t == 9));
    KEEP(tile.shfl_down(l, 2)); KEEP(tile.ballot(i & 8));
    KEEP(side.shfl(i, 1)); KEEP(side.ballot(i & 8));
    KEEP(cg::reduce(tile, j / 8, cg::plus<int>()));
    KEEP(cg::reduce(side, x, cg::greater<float>()));
    cg::grid_group grid = cg::this_grid();
    grid.sync();
    KEEP(grid.thread_rank()); KEEP(grid.size());
}
// clang-format on

__global__ void try_all() {
    int column = 0;
    integers(column);
    packed(column);
    reals(column);
    warps(column);
    memory(column);
    narrow<half, half2>(column);
    narrow<nv_bfloat16, nv_bfloat162>(column);
    groups(column);
}

#define LAYOUT(T) printf(#T " %zu %zu\n", sizeof(T), alignof(T))
#define LAYOUTS(T) LAYOUT(T##1), LAYOUT(T##2), LAYOUT(T##3), LAYOUT(T##4)

int main() {
    cudaLaunchCooperativeKernel(try_all, 1, THREADS, NULL);
    print_results();
    LAYOUTS(char), LAYOUTS(ushort), LAYOUTS(int), LAYOUTS(long), LAYOUTS(float);
    LAYOUTS(double), LAYOUT(double4_32a), LAYOUT(dim3), LAYOUT(half2);
    printf("%g %g %g\n", __half2float(__float2half(0.1f)), (float)(half)65520.0,
           (float)(nv_bfloat16)257);
    return 0;
}
