// printf and its kin. A va_list is the same as the last argument of a variadic
// call, so each of them also serves as its form that begins with v.
#include "base/format.h"
#include "libc/parts.h"

#define MAX_FIELD (1 << 24)

uint64_t next_slot(uint64_t *slots) {
    if (!cpu_peek(*slots, 8)) {
        report_misuse("is given fewer arguments than its format asks for");
        advise("each conversion, such as %%d, takes one argument; write %%%% "
               "for a per cent sign");
        end_after_misuse();
    }
    *slots += 8;
    return *slots - 8;
}

static int next_int(void *slots) {
    return (int)cpu_load(next_slot(slots), 4);
}

static void refuse_unsupported(const Conversion *conversion) {
    bool is_wide = conversion->bits == 64 &&
                   (conversion->kind == 's' || conversion->kind == 'c');
    const char *what =
        conversion->is_long_double ? "long double"
        : is_wide                  ? "wide characters"
        : conversion->kind == '$'  ? "numbered arguments, such as %1$d"
        : abs(conversion->width) > MAX_FIELD ||
                (conversion->precision > MAX_FIELD && conversion->kind != 's')
            ? "a width or precision of more than 16,777,216"
            : NULL;
    if (what)
        cannot_simulate(cpu_spot(), "cudasim's own %s does not support %s",
                        cpu_extern_name(), what);
}

static void add_string(Text *text, const Conversion *conversion,
                       uint64_t address) {
    uint64_t limit = conversion->precision < 0
                         ? UINT64_MAX
                         : (uint64_t)conversion->precision;
    size_t length = limit < strlen("(null)") ? 0 : strlen("(null)");
    const char *chars = "(null)";
    if (address)
        chars = cpu_string_within(address, limit, &length);
    else if (is_news("null string", cpu_spot()))
        report(WARNING, cpu_spot(),
               "%s is given a null pointer for %%s, which may crash",
               cpu_extern_name());
    add_padded(text, conversion, length ? chars : "", length);
}

// Prints the conversion that begins after a %, and returns where it ends.
static const char *convert(Text *text, const char *format, uint64_t *slots) {
    Conversion conversion;
    const char *end = read_conversion(format, &conversion, next_int, slots);
    refuse_unsupported(&conversion);
    unsigned size = value_size(&conversion);
    if (size)
        add_value(text, &conversion, cpu_load(next_slot(slots), size));
    else if (conversion.kind == 's')
        add_string(text, &conversion, cpu_load(next_slot(slots), 8));
    else if (conversion.kind == 'n')
        cpu_store(cpu_load(next_slot(slots), 8), text->length,
                  conversion.bits / 8);
    else if (conversion.kind == 'm')
        text_add(text, "%s", errno_words());
    else if (conversion.kind)
        text_add(text, "%%%.*s",
                 conversion.kind == '%' ? 0 : (int)(end - format), format);
    return end;
}

// The text lasts until the next is made.
static const Text *formatted(uint64_t format, uint64_t slots) {
    static Text text;
    text.length = 0;
    for (const char *at = cpu_string(format); *at;) {
        size_t plain = strcspn(at, "%");
        text_append(&text, at, plain);
        at = at[plain] ? convert(&text, at + plain + 1, &slots) : at + plain;
    }
    return &text;
}

static uint64_t print(FILE *file, const Text *text) {
    return write_bytes(file, text->chars, text->length) == text->length
               ? text->length
               : FAILED;
}

EXTERN(printf) {
    return print(standard_stream(1), formatted(in[0], in[1]));
}

EXTERN(fprintf) {
    FILE *file = stream_at(in[0]);
    return print(file, formatted(in[1], in[2]));
}

EXTERN(snprintf) {
    const Text *text = formatted(in[2], in[3]);
    if (in[1])
        put_string(in[0], text->chars, smaller(text->length, in[1] - 1));
    return text->length;
}

EXTERN(sprintf) {
    return call_snprintf((uint64_t[]){in[0], UINT64_MAX, in[1], in[2]});
}

EXTERN(asprintf) {
    const Text *text = formatted(in[1], in[2]);
    uint64_t copy = heap_string(text->chars, text->length);
    cpu_store(in[0], copy, 8);
    return copy ? text->length : FAILED;
}

const Extern libc_printing[] = {BOTH_FORMS(printf),   BOTH_FORMS(fprintf),
                                BOTH_FORMS(snprintf), BOTH_FORMS(sprintf),
                                BOTH_FORMS(asprintf), {0}};
