// Each program here checks itself, and prints "ok" or the lines that failed.
#pragma once
#include <stdio.h>
#include <string.h>

static int failures;

#define CHECK(...)                                                             \
    ((__VA_ARGS__) ? (void)0                                                   \
                   : (void)(failures++, printf("line %d\n", __LINE__)))

static inline int finish(void) {
    if (!failures)
        puts("ok");
    return failures != 0;
}
