// What the parts of the C library share.
#pragma once
#include "libc/libc.h"
#include <errno.h>
#include <stdio.h>

// Defines the program's function of this name, whose arguments are in[].
#define EXTERN(name)                                                           \
    static uint64_t call_##name(__attribute__((unused)) const uint64_t *in)
#define ROW(name) {#name, call_##name}
#define ALIAS(name, of) {#name, call_##of}
#define BOTH_FORMS(name) ROW(name), ALIAS(v##name, name)

#define FAILED UINT64_MAX // -1, and EOF

// errors.c
int linux_error(int ours);
void set_errno(int ours);
const char *errno_words(void);
// Gives FAILED, having passed our errno on, if the result is negative.
uint64_t with_errno(int64_t result);
// Reports a call that would crash. The words follow the function's name.
void report_misuse(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void end_after_misuse(void);

// files.c: the open stream that the program's FILE * stands for.
FILE *stream_at(uint64_t address);
FILE *standard_stream(int number);

// transfers.c: returns how many were written, and sets errno if not all were.
uint64_t write_bytes(FILE *file, const void *bytes, size_t count);

// strings.c
void put_string(uint64_t to, const char *chars, size_t length); // and a zero
uint64_t static_string(const char *chars, const char *name);
uint64_t skip_characters(uint64_t address, const char *set, bool wanted);

// heap.c: these set errno if they fail.
uint64_t heap_allocate(uint64_t size);
uint64_t heap_string(const char *chars, size_t length);

// printing.c: the address of the next slot of a variadic call's arguments.
uint64_t next_slot(uint64_t *slots);
