// Memory, strings and tables that last as long as the compilation does.
#pragma once
#include "base/base.h"

void *compiler_take(size_t bytes) __attribute__((returns_nonnull)); // zeroed
#define NEW(type) ((type *)compiler_take(sizeof(type)))

// Equal texts give the same pointer, so that == compares them.
const char *intern(const char *text);
const char *intern_bytes(const char *text, size_t length);
const char *intern_format(const char *format, ...) PRINTF_LIKE(1);

// A hash table whose keys are pointers, such as interned strings. A zeroed Map
// is empty, and an absent key gives NULL.
typedef struct {
    struct MapEntry *entries;
    uint32_t count, capacity;
} Map;

void *map_get(const Map *map, const void *key);
void map_put(Map *map, const void *key, void *value);
