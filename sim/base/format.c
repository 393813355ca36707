#include "base/format.h"
#include <limits.h>
#include <math.h>

#define INTEGERS "diouxX"
#define REALS "eEfFgGaA"

static bool is_one_of(const char *kinds, char kind) {
    return kind && strchr(kinds, kind);
}

static int read_amount(const char **format, int (*next_int)(void *),
                       void *context) {
    if (**format == '*') {
        ++*format;
        int amount = next_int(context);
        return amount == INT_MIN ? -INT_MAX : amount;
    }
    uint64_t amount = 0;
    for (; **format >= '0' && **format <= '9'; ++*format)
        amount = smaller(10 * amount + (**format - '0'), INT_MAX);
    return (int)amount;
}

const char *read_conversion(const char *format, Conversion *conversion,
                            int (*next_int)(void *), void *context) {
    *conversion = (Conversion){.precision = -1};
    // The flag ' asks for a locale's separators, and the C locale has none.
    for (size_t count = 0; is_one_of("-+ #0'", *format); format++)
        if (*format != '\'' && !strchr(conversion->flags, *format))
            conversion->flags[count++] = *format;
    conversion->width = read_amount(&format, next_int, context);
    if (*format == '.') {
        format++;
        conversion->precision = read_amount(&format, next_int, context);
    }
    size_t shorts = strspn(format, "h"), longs = strspn(format, "lzjtqL");
    conversion->bits = longs ? 64 : shorts > 1 ? 8 : shorts ? 16 : 32;
    conversion->is_long_double = *format == 'L';
    format += shorts + longs;
    conversion->kind = *format;
    conversion->is_long_double &= is_one_of(REALS, *format);
    return format + (*format != '\0');
}

unsigned value_size(const Conversion *conversion) {
    if (is_one_of(INTEGERS, conversion->kind))
        return conversion->bits == 64 ? 8 : 4;
    if (is_one_of(REALS "p", conversion->kind))
        return 8;
    return conversion->kind == 'c' ? 4 : 0;
}

void add_padded(Text *text, const Conversion *conversion, const char *chars,
                size_t length) {
    size_t width = abs(conversion->width);
    int padding = width > length ? (int)(width - length) : 0;
    bool pads_right = conversion->width < 0 || strchr(conversion->flags, '-');
    if (padding && !pads_right)
        text_add(text, "%*s", padding, "");
    text_append(text, chars, length);
    if (padding && pads_right)
        text_add(text, "%*s", padding, "");
}

// Our own printf sees only a specification that was put together here. The
// other arguments are its width, its precision and its value.
static void add_number(Text *text, const Conversion *conversion, ...) {
    char specification[16] = "%";
    char *end = stpcpy(specification + 1, conversion->flags);
    *stpcpy(end, is_one_of(INTEGERS, conversion->kind) ? "*.*ll" : "*.*") =
        conversion->kind;
    va_list arguments;
    va_start(arguments, conversion);
    text_add_list(text, specification, arguments);
    va_end(arguments);
}

static void add_integer(Text *text, const Conversion *conversion,
                        uint64_t bits) {
    unsigned spare = 64 - conversion->bits;
    bits <<= spare;
    bits = is_one_of("di", conversion->kind)
               ? (uint64_t)((int64_t)bits >> spare)
               : bits >> spare;
    add_number(text, conversion, conversion->width, conversion->precision,
               (unsigned long long)bits);
}

// glibc writes a subnormal number as 0x0.8p-1022, and others as 0x1p-1023. So
// it is printed with the least normal number added, which is then taken away.
static void add_real(Text *text, const Conversion *conversion, double value) {
    bool is_lifted =
        is_one_of("aA", conversion->kind) && fpclassify(value) == FP_SUBNORMAL;
    size_t start = text->length;
    add_number(text, conversion, conversion->width, conversion->precision,
               is_lifted ? value + copysign(0x1p-1022, value) : value);
    if (is_lifted)
        --*strpbrk(text->chars + start, "12");
}

void add_value(Text *text, const Conversion *conversion, uint64_t bits) {
    if (conversion->kind == 'c') {
        add_padded(text, conversion, &(char){(char)bits}, 1);
    } else if (conversion->kind == 'p' && bits == 0) {
        add_padded(text, conversion, "(nil)", 5);
    } else if (conversion->kind == 'p') {
        Conversion hexadecimal = *conversion;
        if (!strchr(hexadecimal.flags, '#'))
            hexadecimal.flags[strlen(hexadecimal.flags)] = '#';
        hexadecimal.kind = 'x';
        hexadecimal.bits = 64;
        add_integer(text, &hexadecimal, bits);
    } else if (is_one_of(INTEGERS, conversion->kind)) {
        add_integer(text, conversion, bits);
    } else {
        double value;
        memcpy(&value, &bits, sizeof value);
        add_real(text, conversion, value);
    }
}
