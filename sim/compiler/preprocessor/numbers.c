// The values and types of integer and floating literals.
#include "compiler/preprocessor/preprocessor.h"
#include <ctype.h>
#include <math.h>

int digit_value(char c) {
    if (c >= '0' && c <= '9')
        return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : 16;
}

static const char *without_separators(const char *text) {
    if (!strchr(text, '\''))
        return text;
    char *plain = compiler_take(strlen(text)), *to = plain;
    for (; *text; text++)
        if (*text != '\'')
            *to++ = *text;
    return plain;
}

static NO_RETURN void reject_suffix(const Token *token, const char *suffix) {
    if (word_index("i j if fi q Q f16 f32 f64 f128 bf16", suffix) >= 0 &&
        token->kind == TOKEN_REAL)
        refuse_at(token->at, "the suffix '%s' on a number", suffix);
    if (suffix[0] == '_' && isalpha((unsigned char)suffix[1]))
        refuse_at(token->at, "user-defined literals");
    if (token->kind == TOKEN_INTEGER &&
        (same(suffix, "f") || same(suffix, "F")))
        error_at(token->at, "a float needs a decimal point: write %.*s.0f",
                 (int)strlen(token->text) - 1, token->text);
    error_at(token->at,
             "'%s' is not a number, since it ends in '%s', and a name cannot "
             "begin with a digit",
             token->text, suffix);
}

static void read_real(Token *token, const char *text, bool is_hexadecimal) {
    token->kind = TOKEN_REAL;
    char *suffix;
    token->real = strtod(text, &suffix);
    if (is_hexadecimal && !strpbrk(text, "pP"))
        error_at(token->at, "a hexadecimal real needs an exponent, as 0x1.8p0");
    if (!*suffix) {
        token->literal = LITERAL_DOUBLE;
    } else if (same(suffix, "f") || same(suffix, "F")) {
        token->literal = LITERAL_FLOAT;
        token->real = strtof(text, NULL); // so that it is rounded only once
    } else if (same(suffix, "l") || same(suffix, "L")) {
        token->literal = LITERAL_LONG_DOUBLE;
    } else {
        reject_suffix(token, suffix);
    }
    if (isinf(token->real) && token->literal != LITERAL_LONG_DOUBLE)
        warn_at(token->at, "%s is too large for a %s, and becomes infinity",
                token->text, *suffix ? "float" : "double");
}

// The first of the types that the suffix allows that can hold the value.
static LiteralType integer_type(const Token *token, const char *suffix,
                                bool is_decimal) {
    const char *c = suffix;
    bool is_unsigned = (*c | 0x20) == 'u';
    c += is_unsigned;
    int longs = (*c | 0x20) != 'l' ? 0 : c[1] == c[0] ? 2 : 1;
    c += longs;
    if (!is_unsigned && (*c | 0x20) == 'u') {
        is_unsigned = true;
        c++;
    }
    if (*c)
        reject_suffix(token, suffix);

    uint64_t value = token->integer;
    if (!longs && !is_unsigned && value <= INT32_MAX)
        return LITERAL_INT;
    if (!longs && (is_unsigned || !is_decimal) && value <= UINT32_MAX)
        return LITERAL_UNSIGNED;
    if (!is_unsigned && value <= INT64_MAX)
        return longs == 2 ? LITERAL_LONG_LONG : LITERAL_LONG;
    if (!is_unsigned && is_decimal)
        warn_at(token->at, "%s is so large that it is unsigned", token->text);
    return longs == 2 ? LITERAL_UNSIGNED_LONG_LONG : LITERAL_UNSIGNED_LONG;
}

static void read_integer(Token *token, const char *c, int base) {
    token->kind = TOKEN_INTEGER;
    for (; digit_value(*c) < (base == 16 ? 16 : 10); c++) {
        int digit = digit_value(*c);
        if (digit >= base)
            error_at(token->at,
                     "a number that begins with %s, so it cannot "
                     "have the digit %c",
                     base == 8 ? "0 is octal" : "0b is binary", *c);
        if (token->integer > (UINT64_MAX - digit) / base)
            error_at(token->at, "this integer does not fit in 64 bits");
        token->integer = token->integer * base + digit;
    }
    token->literal = integer_type(token, c, base == 10);
}

static int base_of(const char *text) {
    if (text[0] != '0')
        return 10;
    if ((text[1] | 0x20) == 'x' &&
        (digit_value(text[2]) < 16 || text[2] == '.'))
        return 16;
    return (text[1] | 0x20) == 'b' && digit_value(text[2]) < 10 ? 2 : 8;
}

Token number_token(const Lexeme *lexeme) {
    Token token = {.text = lexeme->text, .at = lexeme->at};
    const char *text = without_separators(lexeme->text);
    int base = base_of(text);
    const char *digits = text + (base == 16 || base == 2 ? 2 : 0),
               *end = digits;
    while (digit_value(*end) < (base == 16 ? 16 : 10))
        end++;
    if (base != 2 && (*end == '.' || (*end | 0x20) == (base == 16 ? 'p' : 'e')))
        read_real(&token, text, base == 16);
    else
        read_integer(&token, digits, base);
    return token;
}
