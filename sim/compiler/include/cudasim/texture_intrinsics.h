// Reading from texture objects, and describing their texels.
#pragma once
#include <cuda_runtime_api.h>
#include <cudasim/instructions.h>

// The instruction always gives four values of 32 bits. The type of the first
// argument chooses theirs, and the others choose the texture's shape.
// clang-format off
#define __FETCH(T, text, coordinates, parameters, ...) \
    __INTRINSIC void __fetch parameters { \
        T x, y, z, w; \
        asm volatile("tex." text " {%0, %1, %2, %3}, [%4, {" coordinates "}];" \
                     : "=" __IN_##T(x), "=" __IN_##T(y), "=" __IN_##T(z), \
                       "=" __IN_##T(w) : "l"(texture), __VA_ARGS__); \
        texel = {x, y, z, w}; \
    }
#define __FETCHES(V, T, type) \
    __FETCH(T, "1d.v4" type ".s32", "%5", \
            (V &texel, __u64 texture, int i), "r"(i)) \
    __FETCH(T, "1d.v4" type ".f32", "%5", \
            (V &texel, __u64 texture, float u), "f"(u)) \
    __FETCH(T, "2d.v4" type ".f32", "%5, %6", \
            (V &texel, __u64 texture, float u, float v), "f"(u), "f"(v))
__FETCHES(int4, int, ".s32")
__FETCHES(uint4, unsigned, ".u32")
__FETCHES(float4, float, ".f32")

// For each type of texel: what is fetched for it, its format, and how it is
// taken from what was fetched.
#define __TEXEL(V, T, Fetched, kind, count, ...) \
    __INTRINSIC Fetched __fetched_for(V *) { return {}; } \
    __INTRINSIC void __take_texel(V *texel, Fetched f) { *texel = __VA_ARGS__; } \
    __INLINE cudaChannelFormatDesc __format_of(V *) { \
        return __format(8 * sizeof(T), count, cudaChannelFormatKind##kind); \
    }
#define __TEXELS(V, T, Fetched, kind) \
    __TEXEL(T, T, Fetched, kind, 1, (T)f.x) \
    __TEXEL(V##1, T, Fetched, kind, 1, V##1{(T)f.x}) \
    __TEXEL(V##2, T, Fetched, kind, 2, V##2{(T)f.x, (T)f.y}) \
    __TEXEL(V##4, T, Fetched, kind, 4, V##4{(T)f.x, (T)f.y, (T)f.z, (T)f.w})

#define __TEXTURE_FUNCTION(name, parameters, ...) \
    template <class _T> __INTRINSIC _T name parameters { \
        _T texel; \
        auto fetched = __fetched_for((_T *)0); \
        __fetch(fetched, texture, __VA_ARGS__); \
        __take_texel(&texel, fetched); \
        return texel; \
    }
// clang-format on

__INLINE cudaChannelFormatDesc __format(int bits, int count,
                                        cudaChannelFormatKind kind) {
    return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
            count > 2 ? bits : 0, kind};
}

__TEXEL(char, char, int4, Signed, 1, (char)f.x)
__TEXELS(char, signed char, int4, Signed)
__TEXELS(short, short, int4, Signed)
__TEXELS(int, int, int4, Signed)
__TEXELS(uchar, unsigned char, uint4, Unsigned)
__TEXELS(ushort, unsigned short, uint4, Unsigned)
__TEXELS(uint, unsigned, uint4, Unsigned)
__TEXELS(float, float, float4, Float)

__TEXTURE_FUNCTION(tex1Dfetch, (cudaTextureObject_t texture, int i), i)
__TEXTURE_FUNCTION(tex1D, (cudaTextureObject_t texture, float u), u)
__TEXTURE_FUNCTION(tex2D, (cudaTextureObject_t texture, float u, float v), u, v)

template <class _T> __INLINE cudaChannelFormatDesc cudaCreateChannelDesc() {
    return __format_of((_T *)0);
}

// clang-format off
#pragma cudasim unsupported( \
    tex1DL*, tex2DL*, tex3D*, texCubemap*, tex2DGrad, tex2Dgather, tex1DGrad)
// clang-format on
// clang-format off
#pragma cudasim unsupported( \
    surf1D*, surf2D*, surf3D*, surfCubemap*, "surfaces")
// clang-format on
