// Saying what is wrong with the input, and where.
#pragma once
#include <stddef.h>

// A line of a file, or, if `line` is 0, a change made with --set.
struct origin {
    const char *source;
    int line;
};

// Prints "file:line: cause", and ends the program with status 2.
_Noreturn void refuse(struct origin at, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Of two things at odds, the one to blame: a, unless only b came from --set.
struct origin either(struct origin a, struct origin b);

// The place of a word in a list such as "speed pressure", or -1.
int place_in(const char *list, const char *word);

// The same, but a word that is not there is refused as an unknown `what`.
int choose(struct origin at, const char *what, const char *list,
           const char *word);

// Zeroed memory, never NULL.
void *allocate(size_t count, size_t size);

// Makes room for one more in a list that has only ever grown by this means.
void *grow(void *items, size_t count, size_t size);

// Adds an item to a list's `items` and `count`.
#define APPEND(list, ...)                                                      \
    ((list).items = grow((list).items, (list).count, sizeof *(list).items),    \
     (list).items[(list).count++] = __VA_ARGS__)

// A whole file with a 0 after it, or NULL with errno set.
char *read_file(const char *path, size_t limit, size_t *size);

// Where a file that a case names is. The caller frees it.
char *path_beside(const char *case_path, const char *name);
