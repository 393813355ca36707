// Messages on the standard error, and the ways in which the program can end.
#pragma once
#include <stddef.h>

#define LIKE_PRINTF(n) __attribute__((format(printf, n, (n) + 1)))
#define NEVER_RETURNS __attribute__((noreturn)) // in C and in C++

enum status { DONE, FAILED, REFUSED, BLOWN_UP, INTERRUPTED = 130 };

#ifdef __cplusplus
extern "C" {
#endif

LIKE_PRINTF(1) void note(const char *format, ...);
LIKE_PRINTF(3)
void note_at(const char *file, int line, const char *format, ...);
LIKE_PRINTF(2) NEVER_RETURNS void quit(enum status s, const char *format, ...);

// On a terminal, whatever is said next takes the place of this line.
LIKE_PRINTF(1) void show_line(const char *format, ...);
void clear_line(void);

void *zeroed(size_t count, size_t size); // quits, rather than return NULL
const char *plural(long long count);     // "s", or ""

#ifdef __cplusplus
}
#endif
