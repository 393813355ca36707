// Spells operands, names and types.
#include "compiler/codegen/print.h"
#include <ctype.h>

void put_bytes(Printer *p, const char *bytes, size_t length) {
    Text *text = &p->text;
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * (text->length + length + 1);
        text->chars = resize(text->chars, text->capacity);
    }
    memcpy(text->chars + text->length, bytes, length);
    text->length += length;
    text->chars[text->length] = '\0';
}

static void put_digits(Printer *p, uint64_t number, unsigned base,
                       unsigned least) {
    char digits[20];
    unsigned count = 0;
    for (; number || count < least; number /= base)
        digits[sizeof digits - ++count] = "0123456789ABCDEF"[number % base];
    put_bytes(p, digits + sizeof digits - count, count);
}

static void put_signed(Printer *p, int64_t number) {
    put_bytes(p, "-", number < 0);
    put_digits(p, number < 0 ? -(uint64_t)number : (uint64_t)number, 10, 1);
}

unsigned file_number(Printer *p, const Source *source) {
    if (!source)
        return 0;
    for (size_t i = p->paths.count; i > 0; i--)
        if (p->paths.items[i - 1] == source->path)
            return (unsigned)i;
    *PUSH(p->paths) = source->path;
    return (unsigned)p->paths.count;
}

void put_location(Printer *p, Location location) {
    if (!location.source || (location.source == p->location.source &&
                             location.line == p->location.line))
        return;
    p->location = location;
    put(p, ".loc %u %u %u\n", file_number(p, location.source), location.line,
        location.column);
}

static void put_identifier(Printer *p, const char *name) {
    for (; *name; name++)
        put_bytes(p, isalnum((unsigned char)*name) ? name : "_", 1);
}

// The host reads a variable's name and place of declaration out of its name.
static void put_name(Printer *p, Object *object) {
    const Symbol *symbol = object->symbol;
    bool is_named = symbol && symbol->name;
    if (object->space == SPACE_PARAMETER) {
        put(p, "$parameter%u", object->number);
        return;
    }
    if (object->space == SPACE_CODE ||
        (object->space != SPACE_LOCAL && !(p->target->is_host && is_named))) {
        put(p, "%s", object->name);
        return;
    }
    if (!object->serial)
        object->serial = ++p->serial;
    if (is_named) {
        put_identifier(p, symbol->name);
        put(p, "$%u$%u", file_number(p, symbol->location.source),
            symbol->location.line);
    } else {
        put(p, "%s", *object->name ? object->name : "$temporary");
    }
    put(p, "$%u", object->serial);
}

// The host's registers are all alike.
static void put_register(Printer *p, Kind kind, unsigned number) {
    const char *prefix = p->target->is_host     ? "%r"
                         : kind == PREDICATE    ? "%p"
                         : kind_size(kind) == 8 ? "%rd"
                                                : "%r";
    put_bytes(p, prefix, strlen(prefix));
    put_digits(p, number, 10, 1);
}

static void put_operand(Printer *p, const Value *value) {
    if (value->op == OP_ADDRESS) {
        put_name(p, value->object);
    } else if (value->op != OP_CONSTANT) {
        put_register(p, value->kind, value->number);
    } else if (is_real_kind(value->kind)) {
        put_bytes(p, value->kind == F32 ? "0f" : "0d", 2);
        put_digits(p, value->bits, 16, 2 * kind_size(value->kind));
    } else {
        put_signed(p, signed_bits(value));
    }
}

static void put_address(Printer *p, const Value *access) {
    put_bytes(p, "[", 1);
    put_operand(p, operand(access, 0));
    if (access->bits) {
        put_bytes(p, "+", 1);
        put_signed(p, (int64_t)access->bits);
    }
    put_bytes(p, "]", 1);
}

static void convert(Printer *p, char letter, va_list *arguments) {
    if (letter == 's') {
        const char *text = va_arg(*arguments, const char *);
        put_bytes(p, text, strlen(text));
    } else if (letter == 'i') {
        put_identifier(p, va_arg(*arguments, const char *));
    } else if (letter == 'u') {
        put_digits(p, va_arg(*arguments, unsigned), 10, 1);
    } else if (letter == 'U') {
        put_digits(p, va_arg(*arguments, uint64_t), 10, 1);
    } else if (letter == 'v') {
        put_operand(p, va_arg(*arguments, const Value *));
    } else if (letter == 'o') {
        put_name(p, va_arg(*arguments, Object *));
    } else if (letter == 'r') {
        Kind kind = (Kind)va_arg(*arguments, int);
        put_register(p, kind, va_arg(*arguments, unsigned));
    } else if (letter == 'b') {
        put(p, "$L%u", va_arg(*arguments, const Block *)->position);
    } else if (letter == 'a') {
        put_address(p, va_arg(*arguments, const Value *));
    } else {
        put_bytes(p, &letter, 1);
    }
}

void put(Printer *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    while (*format) {
        size_t plain = 0;
        while (format[plain] && format[plain] != '%')
            plain++;
        put_bytes(p, format, plain);
        format += plain;
        if (*format) {
            convert(p, format[1], &arguments);
            format += 2;
        }
    }
    va_end(arguments);
}

const char *type_name(Kind kind, bool is_signed) {
    static const char *const names[][2] = {[PREDICATE] = {"pred", "pred"},
                                           [I32] = {"u32", "s32"},
                                           [I64] = {"u64", "s64"},
                                           [F32] = {"f32", "f32"},
                                           [F64] = {"f64", "f64"}};
    return names[kind][is_signed];
}

const char *bits_name(Kind kind) {
    return kind == PREDICATE ? "pred" : kind_size(kind) == 8 ? "b64" : "b32";
}

const char *sized_name(Kind kind, unsigned size, bool is_signed) {
    if (size >= 4)
        return type_name(kind, false);
    return size == 1 ? (is_signed ? "s8" : "u8") : (is_signed ? "s16" : "u16");
}

const char *space_name(Space space) {
    static const char *const names[] = {"local", "global", "const", "shared",
                                        "param"};
    return names[space];
}
