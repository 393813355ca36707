// Memory and text, for every layer.
#pragma once
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])
#define UNUSED __attribute__((unused))
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

// These stop the process if the host runs out of memory. Sizes have 64 bits
// even where size_t has 32, so that one that is too large is not cut short.
void *allocate(uint64_t bytes) __attribute__((returns_nonnull)); // zeroed
void *resize(void *memory, uint64_t bytes) __attribute__((returns_nonnull));

// Zeroed memory that costs nothing until it is touched; NULL if refused.
void *reserve(uint64_t bytes);
void release(void *memory, uint64_t bytes);

// A growing array. Its capacity is always its count rounded up to a power of
// two, so the two fields are all the state there is.
#define LIST(type)                                                             \
    struct {                                                                   \
        type *items;                                                           \
        size_t count;                                                          \
    }
#define PUSH(list)                                                             \
    ((list).items = room_for_one_more((void *)(list).items, (list).count,      \
                                      sizeof(__typeof__(*(list).items))),      \
     &(list).items[(list).count++])
#define EACH(item, list)                                                       \
    for (__typeof__(&*(list).items) item = (list).items;                       \
         item && item < (list).items + (list).count; item++)
void *room_for_one_more(void *items, size_t count, size_t size);

// Many small zeroed allocations that are freed together.
typedef struct {
    LIST(void *) pieces;
    uint8_t *next;
    size_t left;
} Arena;

void *arena_take(Arena *arena, size_t bytes) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *source, size_t bytes);
char *arena_string(Arena *arena, const char *text, size_t length);
void arena_free(Arena *arena);

typedef struct {
    char *chars; // NULL until something is added, then always terminated
    size_t length, capacity;
} Text;

void text_add(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_add_list(Text *text, const char *format, va_list arguments);
void text_append(Text *text, const char *chars, size_t length);
void text_free(Text *text);

// The whole of a file, with a zero after it; NULL if it cannot be read.
char *read_file(const char *path, size_t *size);

// Where a line begins, counting from 1; NULL if there is none, or no text.
const char *line_numbered(const char *text, unsigned number);

// The position of word among the space-separated words, or -1.
int word_index(const char *words, const char *word);

static inline uint64_t round_up(uint64_t value, uint64_t step) {
    return (value + step - 1) / step * step;
}

static inline uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}
