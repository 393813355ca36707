#include "ptx/parser.h"
#include <ctype.h>
#include <inttypes.h>

void refuse(Parser *p, const char *format, ...) {
    if (p->is_refused)
        return;
    va_list arguments;
    va_start(arguments, format);
    text_add(p->error, "line %u of its PTX: ", p->line);
    text_add_list(p->error, format, arguments);
    va_end(arguments);
    p->is_refused = true;
    p->at = "";
    p->kind = END;
    p->token.length = 0;
    text_add(&p->token, "%s", "");
}

static void skip_blanks(Parser *p) {
    for (;;) {
        const char *end = p->at + 1;
        if (p->at[0] == '/' && p->at[1] == '/') {
            end = p->at + strcspn(p->at, "\n");
        } else if (p->at[0] == '/' && p->at[1] == '*') {
            end = strstr(p->at + 2, "*/");
            if (!end) {
                refuse(p, "a comment is never closed");
                return;
            }
            end += 2;
        } else if (!isspace((unsigned char)*p->at)) {
            return;
        }
        for (; p->at < end; p->at++)
            p->line += *p->at == '\n';
    }
}

static bool is_letter(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || c == '%';
}

// An opcode keeps its dots, as in ld.shared::cta.f32; a directive has one.
static const char *end_of_word(const char *at, bool with_dots) {
    for (at++;; at++) {
        if (at[0] == ':' && at[1] == ':')
            at++;
        else if (*at == '%' || (!is_letter(*at) && !(with_dots && *at == '.')))
            return at;
    }
}

static const char *end_of_number(const char *at) {
    const char *end = end_of_word(at, true);
    bool is_decimal = !isalpha((unsigned char)at[1]) || tolower(at[1]) == 'e';
    if (is_decimal && tolower(end[-1]) == 'e' && (*end == '-' || *end == '+'))
        return end_of_word(end, false);
    return end;
}

// NULL if it has none.
static const char *end_of_string(const char *at) {
    for (at++; *at != '"'; at += at[0] == '\\' && at[1] ? 2 : 1)
        if (*at == '\0')
            return NULL;
    return at + 1;
}

void advance(Parser *p) {
    skip_blanks(p);
    const char *start = p->at;
    if (*start == '\0')
        p->kind = END;
    else if (isdigit((unsigned char)*start))
        p->kind = NUMBER, p->at = end_of_number(start);
    else if (is_letter(*start))
        p->kind = WORD, p->at = end_of_word(start, true);
    else if (*start == '.')
        p->kind = DIRECTIVE, p->at = end_of_word(start, false);
    else if (*start == '"')
        p->kind = STRING, p->at = end_of_string(start);
    else
        p->kind = MARK, p->at++;
    if (!p->at) {
        refuse(p, "a string is never closed");
        return;
    }

    Text *token = &p->token;
    token->length = p->at - start;
    if (token->length >= token->capacity) {
        token->capacity = 2 * token->length + 64;
        token->chars = resize(token->chars, token->capacity);
    }
    memcpy(token->chars, start, token->length);
    token->chars[token->length] = '\0';
}

bool looking_at(const Parser *p, const char *text) {
    return p->token.chars[0] == text[0] && same(p->token.chars, text);
}

bool skip_if(Parser *p, const char *text) {
    if (!looking_at(p, text))
        return false;
    advance(p);
    return true;
}

bool ends_at(Parser *p, const char *text) {
    return p->is_refused || skip_if(p, text);
}

static void unexpected(Parser *p, const char *wanted) {
    refuse(p, "expected %s, but found '%.60s'", wanted,
           p->kind == END ? "the end" : p->token.chars);
}

void expect(Parser *p, const char *text) {
    if (!skip_if(p, text))
        unexpected(p, text);
}

const char *expect_word(Parser *p) {
    if (p->kind != WORD)
        unexpected(p, "a name");
    char *word =
        arena_string(&p->module->arena, p->token.chars, p->token.length);
    advance(p);
    return word;
}

static Operand read_number(Parser *p) {
    const char *text = p->token.chars;
    int prefix = text[0] == '0' ? tolower(text[1]) : 0;
    Operand number = {.kind = INTEGER};
    char *end;
    if (prefix == 'f' || prefix == 'd') {
        number.kind = prefix == 'f' ? REAL32 : REAL64;
        number.value = strtoull(text + 2, &end, 16);
    } else if (prefix == 'b') {
        number.value = strtoull(text + 2, &end, 2);
    } else if (prefix != 'x' && strpbrk(text, ".eE")) {
        double real = strtod(text, &end);
        number.kind = REAL64;
        memcpy(&number.value, &real, sizeof real);
    } else {
        number.value = strtoull(text, &end, 0);
    }
    if (*end && !same(end, "U"))
        unexpected(p, "a number");
    return number;
}

Operand expect_number(Parser *p) {
    bool is_negative = skip_if(p, "-");
    if (p->kind != NUMBER)
        unexpected(p, "a number");
    Operand number = read_number(p);
    advance(p);
    if (is_negative && number.kind == INTEGER)
        number.value = -number.value;
    else if (is_negative)
        number.value ^= 1ull << (number.kind == REAL32 ? 31 : 63);
    return number;
}

uint64_t expect_count(Parser *p, uint64_t most) {
    Operand number = expect_number(p);
    if (number.kind == INTEGER && number.value <= most)
        return number.value;
    refuse(p, "expected a whole number no larger than %" PRIu64, most);
    return 0;
}

void skip_past(Parser *p, const char *text) {
    while (!ends_at(p, text)) {
        if (p->kind == END)
            unexpected(p, text);
        advance(p);
    }
}
