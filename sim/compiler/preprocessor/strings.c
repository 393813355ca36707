// The values and types of character and string literals.
#include "compiler/preprocessor/preprocessor.h"

typedef struct {
    LiteralType type;
    uint8_t *bytes;
    uint32_t count; // of elements
} Elements;

static unsigned width_of(LiteralType type) {
    return type == LITERAL_CHAR ? 1 : type == LITERAL_CHAR16 ? 2 : 4;
}

static LiteralType type_of_prefix(const char *text) {
    if (text[0] == 'u' && text[1] != '8')
        return LITERAL_CHAR16;
    if (text[0] == 'U')
        return LITERAL_CHAR32;
    return text[0] == 'L' ? LITERAL_WCHAR : LITERAL_CHAR;
}

static void add_element(Elements *elements, uint32_t value) {
    size_t width = width_of(elements->type);
    memcpy(elements->bytes + width * elements->count++, &value, width);
}

// In UTF-8, UTF-16 or UTF-32, as the elements' width asks.
static void add_code_point(Elements *elements, uint32_t code) {
    if (elements->type == LITERAL_CHAR && code >= 0x80) {
        int more = code >= 0x10000 ? 3 : code >= 0x800 ? 2 : 1;
        add_element(elements, (0xff80 >> more) | code >> 6 * more);
        while (more-- > 0)
            add_element(elements, 0x80 | (code >> 6 * more & 0x3f));
    } else if (elements->type == LITERAL_CHAR16 && code >= 0x10000) {
        add_element(elements, 0xd800 | (code - 0x10000) >> 10);
        add_element(elements, 0xdc00 | (code & 0x3ff));
    } else {
        add_element(elements, code);
    }
}

// A value too large for 32 bits stays too large.
static uint64_t read_digits(const char **c, int base, size_t most) {
    uint64_t value = 0;
    for (; most && digit_value(**c) < base; most--)
        value = smaller(value * base + digit_value(*(*c)++), 1ull << 32);
    return value;
}

static const char *add_universal(Elements *elements, const char *letter,
                                 Location at) {
    size_t digits = *letter == 'u' ? 4 : 8;
    const char *end = letter + 1;
    uint64_t code = read_digits(&end, 16, digits);
    if (end != letter + 1 + digits || code > 0x10ffff ||
        (code >= 0xd800 && code < 0xe000))
        error_at(at,
                 "\\%c must be followed by the %zu hexadecimal digits of a "
                 "character; for a backslash, write \\\\",
                 *letter, digits);
    add_code_point(elements, code);
    return end;
}

static const char *add_numbered(Elements *elements, const char *c,
                                Location at) {
    bool is_hexadecimal = *c == 'x';
    c += is_hexadecimal;
    if (digit_value(*c) == 16)
        error_at(at, "\\x must be followed by hexadecimal digits; for a "
                     "backslash, write \\\\");
    uint64_t value =
        is_hexadecimal ? read_digits(&c, 16, SIZE_MAX) : read_digits(&c, 8, 3);
    if (value >> 8 * width_of(elements->type))
        warn_at(at, "an escape sequence here is too large for one character");
    add_element(elements, value);
    return c;
}

// Takes what follows the backslash, and gives what follows the sequence.
static const char *add_escape(Elements *elements, const char *c, Location at) {
    static const char letters[] = "abefnrtv\\'\"?";
    static const char values[] = "\a\b\033\f\n\r\t\v\\'\"?";
    if (*c == 'u' || *c == 'U')
        return add_universal(elements, c, at);
    if (*c == 'x' || digit_value(*c) < 8)
        return add_numbered(elements, c, at);
    const char *letter = strchr(letters, *c);
    if (!letter) {
        warn_at(at,
                "\\%c is not an escape sequence; for a backslash, write "
                "\\\\",
                (uint8_t)*c < 0x80 ? *c : '?');
        return c;
    }
    add_element(elements, (uint8_t)values[letter - letters]);
    return c + 1;
}

static void add_contents(Elements *elements, const Lexeme *lexeme) {
    const char *quote = strpbrk(lexeme->text, "\"'");
    const char *c = quote + 1, *end = quote + strlen(quote) - 1;
    bool is_raw = quote != lexeme->text && quote[-1] == 'R';
    if (is_raw) {
        size_t fence = strcspn(c, "(") + 1;
        c += fence;
        end -= fence;
    }
    while (c < end)
        if (*c == '\\' && !is_raw) {
            c = add_escape(elements, c + 1, lexeme->at);
        } else if (elements->type == LITERAL_CHAR) {
            add_element(elements, (uint8_t)*c++);
        } else {
            uint32_t code = read_code_point(&c);
            if (code == INVALID_UTF8)
                error_at(lexeme->at, "this text is not valid UTF-8");
            add_code_point(elements, code);
        }
}

// No spelling has more elements than it has bytes.
static Elements elements_of(const Lexeme *lexemes, size_t count) {
    Elements elements = {.type = LITERAL_CHAR};
    size_t room = 0;
    for (size_t i = 0; i < count; i++) {
        LiteralType type = type_of_prefix(lexemes[i].text);
        if (type != LITERAL_CHAR && elements.type != LITERAL_CHAR &&
            type != elements.type)
            error_at(lexemes[i].at, "strings with different prefixes cannot "
                                    "be joined");
        if (type != LITERAL_CHAR)
            elements.type = type;
        room += strlen(lexemes[i].text);
    }
    elements.bytes = compiler_take(room * width_of(elements.type));
    for (size_t i = 0; i < count; i++)
        add_contents(&elements, &lexemes[i]);
    return elements;
}

Token string_token(const Lexeme *lexemes, size_t count) {
    Elements elements = elements_of(lexemes, count);
    return (Token){.kind = TOKEN_STRING,
                   .literal = elements.type,
                   .text = lexemes->text,
                   .at = lexemes->at,
                   .string = {(char *)elements.bytes, elements.count + 1}};
}

Token character_token(const Lexeme *lexeme, Language language) {
    Elements elements = elements_of(lexeme, 1);
    Token token = {.kind = TOKEN_CHARACTER,
                   .literal = elements.type,
                   .text = lexeme->text,
                   .at = lexeme->at};
    if (!elements.count)
        error_at(token.at, "there must be a character between single quotes; "
                           "the zero character is '\\0'");
    if (elements.count > 1 && elements.type != LITERAL_CHAR)
        error_at(token.at, "single quotes hold only one character");

    uint32_t value = 0;
    if (elements.count > 1) {
        warn_at(token.at, "single quotes hold one character, of one byte; a "
                          "string needs double quotes");
        for (uint32_t i = 0; i < elements.count; i++)
            value = value << 8 | elements.bytes[i];
        token.literal = LITERAL_INT;
    } else {
        memcpy(&value, elements.bytes, width_of(elements.type));
    }
    if (token.literal == LITERAL_CHAR)
        token.integer = (uint64_t)(int8_t)value;
    else if (token.literal == LITERAL_CHAR32)
        token.integer = value;
    else
        token.integer = (uint64_t)(int32_t)value;
    if (token.literal == LITERAL_CHAR && language == LANGUAGE_C)
        token.literal = LITERAL_INT;
    return token;
}
