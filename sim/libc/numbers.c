// Numbers from text, and the few functions of integers.
#include "libc/parts.h"

#define SPACES " \t\n\v\f\r"

// A copy of as much of the text as a number could take up, since the rest may
// be long. It lasts until the next is made.
static const char *number_text(uint64_t address) {
    static char *copy;
    uint64_t start = skip_characters(address, SPACES, true);
    size_t length = skip_characters(start, SPACES ",;", false) - address;
    free(copy);
    copy = allocate(length + 1);
    if (length)
        memcpy(copy, cpu_read(address, length), length);
    errno = 0;
    return copy;
}

// Some C libraries set errno if there is no number, but glibc does not.
static uint64_t finish(const uint64_t *in, size_t length, uint64_t value) {
    if (errno == ERANGE)
        set_errno(ERANGE);
    if (in[1])
        cpu_store(in[1], in[0] + length, 8);
    return value;
}

static uint64_t read_integer(const uint64_t *in, bool is_signed) {
    int base = (int)in[2];
    if (base < 0 || base == 1 || base > 36) {
        set_errno(EINVAL);
        return 0;
    }
    char *end;
    const char *text = number_text(in[0]);
    uint64_t value = is_signed ? (uint64_t)strtoll(text, &end, base)
                               : strtoull(text, &end, base);
    return finish(in, end - text, value);
}

static uint64_t read_real(const uint64_t *in, bool is_double) {
    char *end;
    const char *text = number_text(in[0]);
    uint64_t bits = is_double ? cpu_double_bits(strtod(text, &end))
                              : cpu_float_bits(strtof(text, &end));
    return finish(in, end - text, bits);
}

EXTERN(strtol) {
    return read_integer(in, true);
}
EXTERN(strtoul) {
    return read_integer(in, false);
}
EXTERN(atol) {
    return read_integer((uint64_t[]){in[0], 0, 10}, true);
}
EXTERN(strtod) {
    return read_real(in, true);
}
EXTERN(strtof) {
    return read_real(in, false);
}
EXTERN(atof) {
    return read_real((uint64_t[]){in[0], 0}, true);
}
EXTERN(abs) {
    return (int32_t)in[0] < 0 ? -in[0] : in[0];
}
EXTERN(labs) {
    return (int64_t)in[0] < 0 ? -in[0] : in[0];
}
EXTERN(ffs) {
    return __builtin_ffs((int)in[0]);
}

// clang-format off
const Extern libc_numbers[] = {
    ROW(strtol), ALIAS(strtoll, strtol), ALIAS(strtoimax, strtol), ROW(strtoul),
    ALIAS(strtoull, strtoul), ALIAS(strtoumax, strtoul), ROW(atol),
    ALIAS(atoi, atol), ALIAS(atoll, atol), ROW(strtod), ROW(strtof), ROW(atof),
    ROW(abs), ROW(labs), ALIAS(llabs, labs), ALIAS(imaxabs, labs), ROW(ffs),
    {0}};
