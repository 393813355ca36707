// The maths library and intrinsics, against the host or plain arithmetic.
#include "buffer.h"
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <limits.h>
#include <math.h>

constexpr int samples = 32, functions = 28;

template <class T> __host__ __device__ void evaluate(T x, T *out) {
    T unit = x / 9;
    T results[functions] = {
        sin(x),           cos(x),         tan(unit),    sin(x * 1048576),
        asin(unit),       acos(unit),     atan(x),      atan2(x, -unit),
        sinh(x),          cosh(x),        tanh(x),      exp(x),
        exp2(x),          expm1(unit),    log(x),       log2(x),
        log10(x),         log1p(x),       pow(x, unit), sqrt(x),
        cbrt(x),          hypot(x, unit), erf(x),       tgamma(x),
        fmod(x, T(0.75)), floor(-x),      rint(x),      fma(x, x, unit)};
    for (int i = 0; i < functions; i++)
        out[i] = results[i];
}

__host__ __device__ float sample(int i) {
    return 0.125f + 0.25f * i;
}

__host__ __device__ bool near(double got, double want, double tolerance) {
    return fabs(got - want) <= tolerance * (1 + fabs(want));
}

template <class T> __global__ void library(T *out) {
    evaluate<T>(sample(threadIdx.x), out + threadIdx.x * functions);
}

template <class T> void compare_library(double tolerance) {
    Buffer<T> out(samples * functions);
    library<<<1, samples>>>(out.data);
    auto got = out.read();
    for (int i = 0; i < samples; i++) {
        T want[functions];
        evaluate<T>(sample(i), want);
        for (int f = 0; f < functions; f++)
            EXPECT(near(got[i * functions + f], want[f], tolerance));
    }
}

__global__ void fast() {
    float x = sample(threadIdx.x);
    double wide = x;
    DEVICE_EXPECT(near(__sinf(x), sin(wide), 1e-5));
    DEVICE_EXPECT(near(__cosf(x), cos(wide), 1e-5));
    DEVICE_EXPECT(near(__expf(x), exp(wide), 1e-5));
    DEVICE_EXPECT(near(__logf(x), log(wide), 1e-5));
    DEVICE_EXPECT(near(__powf(x, 1.5f), pow(wide, 1.5), 1e-5));
    DEVICE_EXPECT(near(__fdividef(3, x), 3 / wide, 1e-5));
    DEVICE_EXPECT(near(rsqrtf(x), rsqrt(wide), 1e-5));
    DEVICE_EXPECT(__saturatef(x) == (x < 1 ? x : 1));
}

// Operands depend on an argument so that the compiler cannot fold them.
__global__ void rounding(float one) {
    DEVICE_EXPECT(__fadd_ru(one, 1e-10f) == nextafterf(one, 2));
    DEVICE_EXPECT(__fadd_rz(one, -1e-10f) == nextafterf(one, 0));
    DEVICE_EXPECT(__fdiv_rd(one, 3) < __fdiv_ru(one, 3));
    DEVICE_EXPECT(__dmul_rd(one / 3.0, 0.1) < __dmul_ru(one / 3.0, 0.1));
    DEVICE_EXPECT(__float2int_rn(2.5f * one) == 2 && roundf(2.5f * one) == 3);
    DEVICE_EXPECT(__float2int_rz(1e20f * one) == INT_MAX);
    DEVICE_EXPECT(__float2uint_rz(-one) == 0);
    DEVICE_EXPECT(isnan(sqrtf(-one)) && isinf(logf(one - 1)));
    DEVICE_EXPECT(fminf(sqrtf(-one), 2) == 2);
}

__global__ void integers(int one) {
    unsigned x = 0x80ff0110u * one;
    DEVICE_EXPECT(__popc(x) == 11 && __ffs(x) == 5 && __clz(one) == 31);
    DEVICE_EXPECT(__brev(x) == 0x0880ff01);
    DEVICE_EXPECT(__byte_perm(x, 0x77, 0x0124) == 0x1001ff77);
    DEVICE_EXPECT(__funnelshift_l(x, 1, 8) == 0x180);
    DEVICE_EXPECT(__umulhi(x, 256) == 0x80 && __mulhi(x, 256) == -128);
    DEVICE_EXPECT(__umul64hi(x, 1ull << 40) == 0x80);
    DEVICE_EXPECT(__mul24(-one, 7) == -7 && __sad(one, 5, 2) == 6);
    DEVICE_EXPECT(__dp4a(x, 0x01010101u, 0u) == 400);
    DEVICE_EXPECT(__vadd4(x, 0x01010101) == 0x81000211);
    DEVICE_EXPECT(__vaddus4(x, 0x01010101) == 0x81ff0211);
    DEVICE_EXPECT(__vsub2(x, 0x00010111) == 0x80feffff);
    DEVICE_EXPECT(__vmaxs4(x, 0) == 0x0110 && __vabs4(x) == 0x80010110);
    DEVICE_EXPECT(__vcmpeq4(x, 0x80000100) == 0xff00ff00);
    DEVICE_EXPECT(__vabsdiffu4(x, 0x10101010) == 0x70ef0f00);
    DEVICE_EXPECT(__vsadu4(x, 0) == 400);
}

__global__ void narrow_floats(float one) {
    half h = __float2half(1.5f * one);
    DEVICE_EXPECT(__half_as_ushort(h) == 0x3e00);
    DEVICE_EXPECT(__half2float(__hfma(h, h, __hneg(h))) == 0.75f);
    DEVICE_EXPECT(__half2float(__float2half(2049 * one)) == 2048);
    DEVICE_EXPECT(__hisinf(__float2half(70000 * one)));
    DEVICE_EXPECT(near(__half2float(hexp(h)), exp(1.5), 2e-3));
    DEVICE_EXPECT(near(__half2float(hsqrt(h)), sqrt(1.5), 2e-3));
    half2 pair = __floats2half2_rn(one, -3 * one);
    float2 result = __half22float2(__hadd2(__hmul2(pair, pair), pair));
    DEVICE_EXPECT(result.x == 2 && result.y == 6);
    DEVICE_EXPECT(__hlt(__high2half(pair), __low2half(pair)));
    __nv_bfloat16 b = __float2bfloat16(257 * one);
    DEVICE_EXPECT(__bfloat162float(__hadd(b, b)) == 512);
    __nv_bfloat162 both = __floats2bfloat162_rn(one, 3 * one);
    DEVICE_EXPECT(__high2float(__hfma2(both, both, both)) == 12);
}

int main() {
    compare_library<float>(1e-5);
    compare_library<double>(1e-13);
    fast<<<1, samples>>>();
    rounding<<<1, 1>>>(1);
    integers<<<1, 1>>>(1);
    narrow_floats<<<1, 1>>>(1);
    return finish(__FILE__);
}
