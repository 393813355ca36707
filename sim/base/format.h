// printf's conversions, for a program whose long has 64 bits. They print what
// glibc's do, whichever C library we have.
#pragma once
#include "base/base.h"

typedef struct {
    char flags[6];        // each of "-+ #0" at most once
    int width, precision; // a negative width pads on the right
    unsigned bits;        // of an integer
    bool is_long_double;
    char kind; // the letter that ends it, or 0 if the format ended first
} Conversion;

// Reads what follows a %, and returns where that ends. The precision is
// negative if there is none. Each * takes its value from next_int(context).
const char *read_conversion(const char *format, Conversion *conversion,
                            int (*next_int)(void *), void *context);

// The size of the argument of %d, %f, %c, %p and their kin; otherwise 0.
unsigned value_size(const Conversion *conversion);
void add_value(Text *text, const Conversion *conversion, uint64_t bits);

// Pads the characters to the conversion's width.
void add_padded(Text *text, const Conversion *conversion, const char *chars,
                size_t length);
