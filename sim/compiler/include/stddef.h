#pragma once
#include <cudasim/common.h>

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef struct __attribute__((aligned(16))) {
    char __bytes[32];
} max_align_t;

#ifdef __cplusplus
#define NULL __null
#else
#define NULL ((void *)0)
typedef int wchar_t;
#endif

#define offsetof(type, member) __builtin_offsetof(type, member)
