// Functions of integers and their bits.
#pragma once
#include <cudasim/instructions.h>
#include <vector_types.h>

__UNARY(int, __popc, "popc.b32", unsigned)
__UNARY(int, __popcll, "popc.b64", __u64)
__UNARY(int, __clz, "clz.b32", int)
__UNARY(int, __clzll, "clz.b64", __s64)
__UNARY(unsigned, __brev, "brev.b32", unsigned)
__UNARY(__u64, __brevll, "brev.b64", __u64)
__UNARY(int, __leading_zeros_or_minus_one, "bfind.shiftamt.u32", unsigned)
__BINARY(int, __mulhi, "mul.hi.s32", int)
__BINARY(unsigned, __umulhi, "mul.hi.u32", unsigned)
__BINARY(__s64, __mul64hi, "mul.hi.s64", __s64)
__BINARY(__u64, __umul64hi, "mul.hi.u64", __u64)
__BINARY(int, __mul24, "mul24.lo.s32", int)
__BINARY(unsigned, __umul24, "mul24.lo.u32", unsigned)
__TERNARY(unsigned, __sad, "sad.s32", int, unsigned)
__TERNARY(unsigned, __usad, "sad.u32", unsigned, unsigned)
__TERNARY(unsigned, __fns, "fns.b32", unsigned, int)
__TERNARY(unsigned, __permute_bytes, "prmt.b32", unsigned, unsigned)
__TERNARY(unsigned, __funnelshift_l, "shf.l.wrap.b32", unsigned, unsigned)
__TERNARY(unsigned, __funnelshift_lc, "shf.l.clamp.b32", unsigned, unsigned)
__TERNARY(unsigned, __funnelshift_r, "shf.r.wrap.b32", unsigned, unsigned)
__TERNARY(unsigned, __funnelshift_rc, "shf.r.clamp.b32", unsigned, unsigned)

#define __DOT_PRODUCT(name, text, T, Left, Right)                              \
    __TERNARY(T, name, text, T, T)                                             \
    __INTRINSIC T name(Left a, Right b, T c) {                                 \
        return name(*(T *)&a, *(T *)&b, c);                                    \
    }
__DOT_PRODUCT(__dp4a, "dp4a.s32.s32", int, char4, char4)
__DOT_PRODUCT(__dp4a, "dp4a.u32.u32", unsigned, uchar4, uchar4)
__DOT_PRODUCT(__dp2a_lo, "dp2a.lo.s32.s32", int, short2, char4)
__DOT_PRODUCT(__dp2a_lo, "dp2a.lo.u32.u32", unsigned, ushort2, uchar4)
__DOT_PRODUCT(__dp2a_hi, "dp2a.hi.s32.s32", int, short2, char4)
__DOT_PRODUCT(__dp2a_hi, "dp2a.hi.u32.u32", unsigned, ushort2, uchar4)

__INTRINSIC int __ffs(int x) {
    return __leading_zeros_or_minus_one(__brev(x)) + 1;
}
__INTRINSIC int __ffsll(long long x) {
    return 64 - __clzll(x & -(__u64)x);
}
__INTRINSIC unsigned __byte_perm(unsigned a, unsigned b, unsigned choice) {
    return __permute_bytes(a, b, choice & 0x7777);
}

// Averages that cannot overflow, rounded down and up.
#define __AVERAGES(T, down, up)                                                \
    __INTRINSIC T down(T a, T b) {                                             \
        return (a & b) + ((a ^ b) >> 1);                                       \
    }                                                                          \
    __INTRINSIC T up(T a, T b) {                                               \
        return (a | b) - ((a ^ b) >> 1);                                       \
    }
__AVERAGES(int, __hadd, __rhadd)
__AVERAGES(unsigned, __uhadd, __urhadd)

// These treat a word as four bytes or as two halves. Their instructions take
// only registers.
#define __PACKED(name, text)                                                   \
    __INTRINSIC unsigned name(unsigned a, unsigned b)                          \
        __RETURN_RESULT(unsigned,                                              \
                        "{ .reg .b32 a, b, c; mov.b32 a, %1; mov.b32 b, %2; "  \
                        "mov.b32 c, 0; " text " %0, a, b, c; }",               \
                        "r"(a), "r"(b))
// clang-format off
#define __PACKED_OF(n, sign) \
    __PACKED(__vadd##sign##s##n, "vadd" #n __THRICE_##sign ".sat") \
    __PACKED(__vsub##sign##s##n, "vsub" #n __THRICE_##sign ".sat") \
    __PACKED(__vavg##sign##n, "vavrg" #n __THRICE_##sign) \
    __PACKED(__vabsdiff##sign##n, "vabsdiff" #n __THRICE_##sign) \
    __PACKED(__vsad##sign##n, "vabsdiff" #n __THRICE_##sign ".add") \
    __PACKED(__vmin##sign##n, "vmin" #n __THRICE_##sign) \
    __PACKED(__vmax##sign##n, "vmax" #n __THRICE_##sign)
#define __THRICE_s ".s32.s32.s32"
#define __THRICE_u ".u32.u32.u32"

// __vcmp gives all ones in each part where the test holds, and __vset gives 1.
#define __PACKED_TEST(name, n, holds) \
    __INTRINSIC unsigned __vset##name##n(unsigned a, unsigned b) { return holds; } \
    __INTRINSIC unsigned __vcmp##name##n(unsigned a, unsigned b) { \
        return __vsub##n(0, __vset##name##n(a, b)); \
    }
#define __PACKED_ORDER(n, sign, ones) \
    __PACKED_TEST(ge##sign, n, __vseteq##n(a, __vmax##sign##n(a, b))) \
    __PACKED_TEST(le##sign, n, __vsetge##sign##n(b, a)) \
    __PACKED_TEST(lt##sign, n, __vsetge##sign##n(a, b) ^ ones) \
    __PACKED_TEST(gt##sign, n, __vsetge##sign##n(b, a) ^ ones)
#define __ALL_PACKED(n, ones) \
    __PACKED(__vadd##n, "vadd" #n __THRICE_u) \
    __PACKED(__vsub##n, "vsub" #n __THRICE_u) \
    __PACKED_OF(n, s) __PACKED_OF(n, u) \
    __PACKED_TEST(ne, n, __vminu##n(a ^ b, ones)) \
    __PACKED_TEST(eq, n, __vsetne##n(a, b) ^ ones) \
    __PACKED_ORDER(n, s, ones) __PACKED_ORDER(n, u, ones) \
    __INTRINSIC unsigned __vneg##n(unsigned a) { return __vsub##n(0, a); } \
    __INTRINSIC unsigned __vnegss##n(unsigned a) { return __vsubss##n(0, a); } \
    __INTRINSIC unsigned __vabs##n(unsigned a) { return __vabsdiffs##n(a, 0); } \
    __INTRINSIC unsigned __vabsss##n(unsigned a) { return __vmaxs##n(a, __vnegss##n(a)); } \
    __INTRINSIC unsigned __vhaddu##n(unsigned a, unsigned b) { \
        return __vavgu##n(a, b) - ((a ^ b) & ones); \
    }
// clang-format on
__ALL_PACKED(2, 0x00010001)
__ALL_PACKED(4, 0x01010101)
