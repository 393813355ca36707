// Loads and stores that name a cache, and questions about addresses.
#pragma once
#include <cudasim/instructions.h>
#include <stddef.h>
#include <vector_types.h>

// What is narrower than a word is loaded into a register of the type Held.
// clang-format off
#define __LOAD_1(T, Held, type) \
    __INTRINSIC T __ldg(const T *address) { \
        Held x; \
        asm volatile("ld.global.nc" type " %0, [%1];" \
                     : "=" __IN_##Held(x) : "l"(address)); \
        return (T)x; \
    }
#define __LOAD_2(V, T, Held, type) __LOAD_1(T, Held, type) \
    __INTRINSIC V##2 __ldg(const V##2 *address) { \
        Held x, y; \
        asm volatile("ld.global.nc.v2" type " {%0, %1}, [%2];" \
                     : "=" __IN_##Held(x), "=" __IN_##Held(y) : "l"(address)); \
        return V##2{(T)x, (T)y}; \
    }
#define __LOAD_4(V, T, Held, type) __LOAD_2(V, T, Held, type) \
    __INTRINSIC V##4 __ldg(const V##4 *address) { \
        Held x, y, z, w; \
        asm volatile("ld.global.nc.v4" type " {%0, %1, %2, %3}, [%4];" \
                     : "=" __IN_##Held(x), "=" __IN_##Held(y), \
                       "=" __IN_##Held(z), "=" __IN_##Held(w) : "l"(address)); \
        return V##4{(T)x, (T)y, (T)z, (T)w}; \
    }
// clang-format on
__LOAD_1(char, int, ".s8")
__LOAD_1(long, long, ".s64")
__LOAD_1(unsigned long, long, ".u64")
__LOAD_2(longlong, long long, __s64, ".s64")
__LOAD_2(ulonglong, unsigned long long, __u64, ".u64")
__LOAD_2(double, double, double, ".f64")
__LOAD_4(char, signed char, int, ".s8")
__LOAD_4(uchar, unsigned char, unsigned, ".u8")
__LOAD_4(short, short, int, ".s16")
__LOAD_4(ushort, unsigned short, unsigned, ".u16")
__LOAD_4(int, int, int, ".s32")
__LOAD_4(uint, unsigned, unsigned, ".u32")
__LOAD_4(float, float, float, ".f32")

// The simulator has no caches, so it makes no difference which is named.
#define __HINTED_LOAD(name)                                                    \
    template <class _T> __INTRINSIC _T name(const _T *address) {               \
        return __ldg(address);                                                 \
    }
#define __HINTED_STORE(name)                                                   \
    template <class _T, class _V>                                              \
    __INTRINSIC void name(_T *address, _V value) {                             \
        *address = value;                                                      \
    }
__HINTED_LOAD(__ldca)
__HINTED_LOAD(__ldcg)
__HINTED_LOAD(__ldcs)
__HINTED_LOAD(__ldcv)
__HINTED_LOAD(__ldlu)
__HINTED_STORE(__stcg)
__HINTED_STORE(__stcs)
__HINTED_STORE(__stwb)
__HINTED_STORE(__stwt)

#define __SPACE(test, name, space)                                             \
    __INTRINSIC unsigned test(const void *address) __RETURN_RESULT(            \
        unsigned,                                                              \
        "{ .reg .pred p; isspacep." space " p, %1; selp.u32 %0, 1, 0, p; }",   \
        "l"(address))                                                          \
        __INTRINSIC size_t __cvta_generic_to_##name(const void *address)       \
            __RETURN_RESULT(long, "cvta.to." space ".u64 %0, %1;",             \
                            "l"(address))                                      \
                __INTRINSIC void *__cvta_##name##_to_generic(size_t offset) {  \
        void *address;                                                         \
        asm("cvta." space ".u64 %0, %1;" : "=l"(address) : "l"(offset));       \
        return address;                                                        \
    }
__SPACE(__isGlobal, global, "global")
__SPACE(__isShared, shared, "shared")
__SPACE(__isConstant, constant, "const")
__SPACE(__isLocal, local, "local")
