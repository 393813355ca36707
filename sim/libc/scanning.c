// scanf and its kin. Like glibc's, they look only one character ahead.
#include "libc/parts.h"
#include <ctype.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

typedef struct {
    FILE *file; // NULL if a string is being read
    const char *string;
    uint64_t slots, consumed;
    LIST(char) field;
    uint64_t room; // how many more characters the field may take
} Scanner;

typedef struct {
    bool is_skipped, allocates, has_width;
    unsigned size; // of an integer
    char kind;
    bool in_set[256]; // the characters that %c, %s or %[ takes
} Directive;

static int peek(Scanner *s) {
    if (s->file)
        return ungetc(getc(s->file), s->file);
    return s->string[s->consumed] ? (uint8_t)s->string[s->consumed] : EOF;
}

static char advance(Scanner *s) {
    s->consumed++;
    return (char)(s->file ? getc(s->file) : s->string[s->consumed - 1]);
}

static void skip_spaces(Scanner *s) {
    while (isspace(peek(s)))
        advance(s);
}

static void extend_field(Scanner *s) {
    *PUSH(s->field) = advance(s);
    s->room--;
}

static bool take(Scanner *s, const char *choices) {
    int next = s->room ? peek(s) : EOF;
    bool is_taken = next > 0 && strchr(choices, next);
    if (is_taken)
        extend_field(s);
    return is_taken;
}

static bool take_all(Scanner *s, const char *choices) {
    bool any = false;
    while (take(s, choices))
        any = true;
    return any;
}

static bool take_word(Scanner *s, const char *word) {
    while (*word && take(s, (char[]){*word, (char)toupper(*word), '\0'}))
        word++;
    return !*word;
}

static bool scan_integer(Scanner *s, char kind, uint64_t *value) {
    int base = kind == 'o' ? 8 : strchr("xXp", kind) ? 16 : 10;
    take(s, "+-");
    bool has_zero = take(s, "0");
    if (has_zero && (kind == 'i' || base == 16))
        base = take(s, "xX") || base == 16 ? 16 : 8;
    bool has_digits = take_all(s, base == 16  ? HEX_DIGITS
                                  : base == 8 ? "01234567"
                                              : DIGITS);
    *PUSH(s->field) = '\0';
    *value = strchr("di", kind) ? (uint64_t)strtoll(s->field.items, NULL, base)
                                : strtoull(s->field.items, NULL, base);
    return has_zero || has_digits;
}

static bool take_real(Scanner *s) {
    take(s, "+-");
    if (take(s, "nN"))
        return take_word(s, "an");
    if (take(s, "iI"))
        return take_word(s, "nf") && (!take(s, "iI") || take_word(s, "nity"));
    bool has_digits = take(s, "0"), is_hex = has_digits && take(s, "xX");
    const char *digits = is_hex ? HEX_DIGITS : DIGITS;
    has_digits = take_all(s, digits) || (has_digits && !is_hex);
    if (take(s, "."))
        has_digits |= take_all(s, digits);
    if (has_digits && take(s, is_hex ? "pP" : "eE")) {
        take(s, "+-");
        take_all(s, DIGITS);
    }
    return has_digits;
}

static bool scan_real(Scanner *s, unsigned size, uint64_t *value) {
    bool is_real = take_real(s);
    *PUSH(s->field) = '\0';
    *value = size == 8 ? cpu_double_bits(strtod(s->field.items, NULL))
                       : cpu_float_bits(strtof(s->field.items, NULL));
    return is_real;
}

// A variable given without its & seldom has a value yet, so that is not asked.
static uint64_t next_target(Scanner *s) {
    uint64_t address;
    memcpy(&address, cpu_read(next_slot(&s->slots), 8), 8);
    if (cpu_object_near(address).kind == NO_OBJECT && !memory_at(address)) {
        report_misuse("is given something that is not an address to store at");
        advise("to read into a variable, give its address, as in &n");
        end_after_misuse();
    }
    return address;
}

static bool scan_text(Scanner *s, const Directive *directive) {
    if (directive->kind == 'c' && !directive->has_width)
        s->room = 1;
    while (s->room && peek(s) != EOF && directive->in_set[(uint8_t)peek(s)])
        extend_field(s);
    size_t length = s->field.count;
    if (!length || directive->is_skipped)
        return length;
    uint64_t target = next_target(s);
    if (directive->allocates)
        cpu_store(target, heap_string(s->field.items, length), 8);
    else if (directive->kind == 'c')
        memcpy(cpu_write(target, length), s->field.items, length);
    else
        put_string(target, s->field.items, length);
    return true;
}

static bool scan_field(Scanner *s, const Directive *directive) {
    uint64_t value = s->consumed; // which is what %n stores
    char kind = directive->kind;
    if (strchr("cs[", kind))
        return scan_text(s, directive);
    if (strchr("diouxXp", kind)    ? !scan_integer(s, kind, &value)
        : strchr("eEfFgGaA", kind) ? !scan_real(s, directive->size, &value)
                                   : kind != 'n')
        return false;
    if (!directive->is_skipped)
        cpu_store(next_target(s), value, directive->size);
    return true;
}

// Reads what follows a [. It returns NULL if there is no ] to end it.
static const char *read_set(const char *format, bool *in_set) {
    bool is_negated = *format == '^';
    const uint8_t *first = (const uint8_t *)format + is_negated, *at = first;
    memset(in_set, is_negated, 256);
    for (; *at && (*at != ']' || at == first); at++) {
        bool is_range =
            *at == '-' && at > first && at[1] != ']' && at[-1] <= at[1];
        for (int c = is_range ? at[-1] : *at; c <= at[is_range]; c++)
            in_set[c] = !is_negated;
    }
    return *at ? (const char *)at + 1 : NULL;
}

// Reads what follows a %. It returns NULL if the format ends too soon.
static const char *read_directive(Scanner *s, const char *format,
                                  Directive *directive) {
    directive->is_skipped = *format == '*';
    format += directive->is_skipped;
    uint64_t width =
        isdigit((uint8_t)*format) ? strtoull(format, (char **)&format, 10) : 0;
    directive->has_width = width > 0;
    s->room = width ? width : UINT64_MAX;
    directive->allocates = *format == 'm';
    format += directive->allocates;
    size_t shorts = strspn(format, "h"), longs = strspn(format, "lzjtqL");
    char kind = directive->kind = format[shorts + longs];
    if (!kind)
        return NULL;
    if (kind == '$' || (longs && strchr("cs[", kind)) ||
        (*format == 'L' && strchr("eEfFgGaA", kind)))
        cannot_simulate(cpu_spot(),
                        "cudasim's own %s does not support long double, wide "
                        "characters or numbered arguments",
                        cpu_extern_name());
    directive->size = longs || kind == 'p' ? 8
                      : shorts > 1         ? 1
                      : shorts             ? 2
                                           : 4;
    format += shorts + longs + 1;
    if (kind == '[')
        return read_set(format, directive->in_set);
    for (int c = 0; (kind == 'c' || kind == 's') && c < 256; c++)
        directive->in_set[c] = kind == 'c' || !isspace(c);
    return format;
}

// Follows the first part of a format, and returns the rest; or NULL if it
// fails. The count is of the values stored.
static const char *follow(Scanner *s, const char *format, int *count) {
    Directive directive;
    bool is_literal = *format != '%' || format[1] == '%';
    if (isspace((uint8_t)*format)) {
        skip_spaces(s);
        return format + 1;
    }
    const char *rest = is_literal ? format + 1 + (*format == '%')
                                  : read_directive(s, format + 1, &directive);
    if (!rest)
        return NULL;
    if (is_literal ? *format == '%' : !strchr("c[n", directive.kind))
        skip_spaces(s);
    if ((is_literal || directive.kind != 'n') && peek(s) == EOF) {
        *count = *count ? *count : EOF;
        return NULL;
    }
    if (is_literal)
        return peek(s) == (uint8_t)*format && advance(s) ? rest : NULL;
    bool is_read = scan_field(s, &directive);
    free(s->field.items);
    s->field.items = NULL;
    s->field.count = 0;
    *count += is_read && !directive.is_skipped && directive.kind != 'n';
    return is_read ? rest : NULL;
}

static uint64_t scan(Scanner s, uint64_t format) {
    int count = 0;
    for (const char *at = cpu_string(format); at && *at;)
        at = follow(&s, at, &count);
    return count;
}

EXTERN(scanf) {
    return scan((Scanner){.file = standard_stream(0), .slots = in[1]}, in[0]);
}
EXTERN(fscanf) {
    return scan((Scanner){.file = stream_at(in[0]), .slots = in[2]}, in[1]);
}
EXTERN(sscanf) {
    return scan((Scanner){.string = cpu_string(in[0]), .slots = in[2]}, in[1]);
}

const Extern libc_scanning[] = {
    BOTH_FORMS(scanf), BOTH_FORMS(fscanf), BOTH_FORMS(sscanf), {0}};
