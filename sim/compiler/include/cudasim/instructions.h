// Macros that define a device function as one instruction.
#pragma once
#include <cudasim/common.h>

// A type must be one word, so that its register's constraint can be looked up.
typedef unsigned short __u16;
typedef long long __s64;
typedef unsigned long long __u64;
#define __IN___u16 "h"
#define __IN_int "r"
#define __IN_unsigned "r"
#define __IN_long "l"
#define __IN___s64 "l"
#define __IN___u64 "l"
#define __IN_float "f"
#define __IN_double "d"

// The head is all that comes before the result's type.
// clang-format off
#define __RETURN_RESULT(R, text, ...) \
    { R r; asm(text : "=" __IN_##R(r) : __VA_ARGS__); return r; }
#define __DEFINE_1(head, R, name, text, A) head R name(A a) \
    __RETURN_RESULT(R, text " %0, %1;", __IN_##A(a))
#define __DEFINE_2(head, R, name, text, A) head R name(A a, A b) \
    __RETURN_RESULT(R, text " %0, %1, %2;", __IN_##A(a), __IN_##A(b))
#define __DEFINE_3(head, R, name, text, A, C) head R name(A a, A b, C c) \
    __RETURN_RESULT(R, text " %0, %1, %2, %3;", __IN_##A(a), __IN_##A(b), __IN_##C(c))
// clang-format on

#define __UNARY(R, name, text, A) __DEFINE_1(__INTRINSIC, R, name, text, A)
#define __BINARY(R, name, text, A) __DEFINE_2(__INTRINSIC, R, name, text, A)
#define __TERNARY(R, name, text, A, C)                                         \
    __DEFINE_3(__INTRINSIC, R, name, text, A, C)
