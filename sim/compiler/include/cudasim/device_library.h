// The device's forms of the C library's functions, apart from the mathematics.
// printf, malloc and free are the simulator's own.
#pragma once
#include <cudasim/sync_intrinsics.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

extern "C" __device__ void __assertfail(const char *, const char *, unsigned,
                                        const char *, size_t) __NO_RETURN;

__DEVICE_FORM void __assert_fail(const char *condition, const char *file,
                                 unsigned line, const char *function) {
    __assertfail(condition, file, line, function, sizeof(char));
}

__DEVICE_FORM void *memcpy(void *to, const void *from, size_t count) {
    for (size_t i = 0; i < count; i++)
        ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

__DEVICE_FORM void *memset(void *to, int byte, size_t count) {
    for (size_t i = 0; i < count; i++)
        ((char *)to)[i] = (char)byte;
    return to;
}

// What the compiler calls for new and delete.
#define __NEW_AND_DELETE(suffix)                                               \
    __DEVICE_FORM void *__new##suffix(size_t size) {                           \
        return malloc(size);                                                   \
    }                                                                          \
    __DEVICE_FORM void __delete##suffix(void *object) {                        \
        free(object);                                                          \
    }
__NEW_AND_DELETE()
__NEW_AND_DELETE(_array)

__DEVICE_FORM clock_t clock() {
    return clock64();
}

__DEFINE_1(__DEVICE_FORM, int, abs, "abs.s32", int)
__DEFINE_1(__DEVICE_FORM, long, labs, "abs.s64", long)
__DEFINE_1(__DEVICE_FORM, __s64, llabs, "abs.s64", __s64)
