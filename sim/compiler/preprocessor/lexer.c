#include "compiler/preprocessor/lexer.h"

#define MAX_RAW_DELIMITER 16

// What follows the newline, if this backslash ends its line; otherwise NULL.
// Like gcc, this forgives spaces between the two, which cannot be seen.
static const char *after_splice(const char *backslash) {
    const char *next = backslash + 1 + strspn(backslash + 1, " \t");
    return *next == '\n' ? next + 1 : NULL;
}

static const char *find_splice(const char *from, const char *end) {
    while ((from = memchr(from, '\\', end - from)) && !after_splice(from))
        from++;
    return from;
}

static void splice_lines(Lexer *lexer) {
    const char *from = lexer->text, *end = lexer->end;
    size_t count = 0;
    for (const char *at = from; (at = find_splice(at, end)); at++)
        count++;
    if (!count)
        return;
    Splice *splice = compiler_take(count * sizeof *splice);
    char *to = compiler_take(end - from + 1);
    lexer->text = to;
    lexer->splice = splice;
    for (const char *at; (at = find_splice(from, end));) {
        memcpy(to, from, at - from);
        to += at - from;
        from = after_splice(at);
        *splice++ = (Splice){to, from};
    }
    memcpy(to, from, end - from);
    lexer->end = to + (end - from);
    lexer->splices_end = splice;
}

Lexer start_lexer(const Source *source, Language language) {
    Lexer lexer = {.source = source,
                   .language = language,
                   .text = source->text,
                   .end = source->text + source->length,
                   .original_line_start = source->text,
                   .line = 1,
                   .begins_line = true};
    splice_lines(&lexer);
    lexer.next = lexer.counted = lexer.line_start = lexer.text;
    return lexer;
}

// A place must not lie before the last that was asked about.
static Location locate(Lexer *lexer, const char *place) {
    for (const char *c = lexer->counted;; c++) {
        for (;
             lexer->splice != lexer->splices_end && lexer->splice->joined == c;
             lexer->splice++) {
            lexer->line++;
            lexer->line_start = c;
            lexer->original_line_start = lexer->splice->original;
        }
        if (c == place)
            break;
        if (*c == '\n') {
            lexer->line++;
            lexer->original_line_start += c + 1 - lexer->line_start;
            lexer->line_start = c + 1;
        }
    }
    lexer->counted = place;
    return (Location){lexer->source, lexer->line + lexer->source->renumbered,
                      place - lexer->line_start + 1};
}

uint32_t current_line(Lexer *lexer) {
    locate(lexer, lexer->next);
    return lexer->line;
}

static const char *after_block_comment(Lexer *lexer, const char *start) {
    for (const char *star = start + 2;
         (star = memchr(star, '*', lexer->end - star)); star++)
        if (star[1] == '/')
            return star + 2;
    error_at(locate(lexer, start), "this comment never ends; it needs a */");
}

static const char *line_end(const Lexer *lexer, const char *from) {
    const char *newline = memchr(from, '\n', lexer->end - from);
    return newline ? newline : lexer->end;
}

bool is_at_line_end(Lexer *lexer) {
    for (;; lexer->follows_space = true) {
        const char *c = lexer->next;
        if (*c == ' ' || *c == '\t' || *c == '\f' || *c == '\v')
            lexer->next++;
        else if (c[0] == '/' && c[1] == '/')
            lexer->next = line_end(lexer, c);
        else if (c[0] == '/' && c[1] == '*')
            lexer->next = after_block_comment(lexer, c);
        else
            return *c == '\n' || c == lexer->end;
    }
}

static void skip_space(Lexer *lexer) {
    for (; is_at_line_end(lexer) && lexer->next != lexer->end; lexer->next++)
        lexer->begins_line = lexer->follows_space = true;
}

bool is_at_parenthesis(Lexer *lexer) {
    skip_space(lexer);
    return *lexer->next == '(';
}

uint32_t read_code_point(const char **text) {
    uint8_t first = *(*text)++;
    if (first < 0x80)
        return first;
    if (first < 0xc2 || first > 0xf4)
        return INVALID_UTF8;
    int more = first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : 1;
    uint32_t code = first & (0x3f >> more);
    for (int i = 0; i < more; i++) {
        uint8_t byte = (*text)[i];
        if ((byte & 0xc0) != 0x80)
            return INVALID_UTF8;
        code = code << 6 | (byte & 0x3f);
    }
    *text += more;
    return code;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_ascii_in_name(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) ||
           c == '_' || c == '$';
}

// Leaves out the blocks of Unicode that hold spaces, punctuation and signs.
static bool is_foreign_letter(uint32_t code) {
    if (code < 0x100)
        return code == 0xb5 || (code >= 0xc0 && code != 0xd7 && code != 0xf7);
    return code != 0x37e && !(code >= 0x2000 && code < 0x3040) &&
           !(code >= 0xfb00 && code < 0x10000) && code != INVALID_UTF8;
}

static const char *after_name(const char *c) {
    for (;;) {
        while (is_ascii_in_name(*c))
            c++;
        const char *next = c;
        if ((uint8_t)*c < 0x80 || !is_foreign_letter(read_code_point(&next)))
            return c;
        c = next;
    }
}

static const char *after_number(const Lexer *lexer, const char *c) {
    for (c++;; c++) {
        bool is_sign = (*c == '+' || *c == '-') && strchr("eEpP", c[-1]);
        bool is_separator = *c == '\'' && lexer->language == LANGUAGE_CUDA &&
                            is_ascii_in_name(c[1]);
        if (!is_ascii_in_name(*c) && *c != '.' && !is_sign && !is_separator)
            return c;
    }
}

// An unclosed quote may be an apostrophe in prose that #if leaves out.
static LexemeKind scan_quoted(Lexer *lexer, const char *quote) {
    for (const char *c = quote + 1; *c && *c != '\n'; c++) {
        if (*c == *quote) {
            lexer->next = c + 1;
            return *quote == '"' ? LEXEME_STRING : LEXEME_CHARACTER;
        }
        c += *c == '\\' && c[1] && c[1] != '\n';
    }
    lexer->next = line_end(lexer, quote);
    return LEXEME_STRAY;
}

static const char *in_original(Lexer *lexer, const char *place) {
    uint32_t column = locate(lexer, place).column;
    return lexer->original_line_start + column - 1;
}

// Lines are not spliced in a raw string, so its text is the original's.
static void scan_raw_string(Lexer *lexer, const char *quote, Lexeme *lexeme) {
    const char *start = in_original(lexer, lexer->next);
    const char *delimiter = quote + 1;
    size_t length = strcspn(delimiter, "() \\\t\n");
    if (delimiter[length] != '(' || length > MAX_RAW_DELIMITER)
        error_at(lexeme->at, "a raw string is written R\"(text)\"");
    const char *closing = intern_format(")%.*s\"", (int)length, delimiter);
    const char *end = strstr(delimiter + length, closing);
    if (!end)
        error_at(lexeme->at, "this raw string never ends; it needs %s",
                 closing);
    lexer->next = end + strlen(closing);
    lexeme->kind = LEXEME_STRING;
    lexeme->text =
        intern_bytes(start, in_original(lexer, lexer->next - 1) + 1 - start);
}

static size_t punctuator_length(const char *c, Language language) {
    bool is_cuda = language == LANGUAGE_CUDA;
    switch (c[0]) {
    case '(':
    case ')':
    case '[':
    case ']':
    case '{':
    case '}':
    case ',':
    case ';':
    case '?':
    case '~':
        return 1;
    case '*':
    case '/':
    case '^':
    case '!':
    case '=':
        return 1 + (c[1] == '=');
    case '+':
    case '&':
    case '|':
        return 1 + (c[1] == '=' || c[1] == c[0]);
    case '-':
        if (c[1] == '>')
            return 2 + (is_cuda && c[2] == '*');
        return 1 + (c[1] == '=' || c[1] == '-');
    case '<':
    case '>':
        if (c[1] == c[0])
            return 2 + (c[2] == '=' || (is_cuda && c[2] == c[0]));
        if (is_cuda && starts_with(c, "<::") && c[3] != ':' && c[3] != '>')
            return 1; // a template's argument begins with ::
        return 1 +
               (c[1] == '=' || (c[0] == '<' && (c[1] == ':' || c[1] == '%')));
    case '%':
        if (starts_with(c, "%:%:"))
            return 4;
        return 1 + (c[1] == '=' || c[1] == '>' || c[1] == ':');
    case ':':
        return 1 + (c[1] == '>' || (is_cuda && c[1] == ':'));
    case '.':
        return starts_with(c, "...") ? 3 : 1 + (is_cuda && c[1] == '*');
    case '#':
        return 1 + (c[1] == '#');
    default:
        return 0;
    }
}

static bool is_prefix(const char *start, const char *end, const char *words) {
    return end - start <= 3 &&
           word_index(words, intern_bytes(start, end - start)) >= 0;
}

static void scan(Lexer *lexer, Lexeme *lexeme) {
    const char *start = lexer->next;
    if (is_digit(start[0]) || (start[0] == '.' && is_digit(start[1]))) {
        lexeme->kind = LEXEME_NUMBER;
        lexer->next = after_number(lexer, start);
        return;
    }
    const char *end = after_name(start);
    if (*end == '"' && is_prefix(start, end, "R LR uR UR u8R")) {
        scan_raw_string(lexer, end, lexeme);
    } else if ((*end == '"' || *end == '\'') &&
               (end == start || is_prefix(start, end, "L u U u8"))) {
        lexeme->kind = scan_quoted(lexer, end);
    } else if (end != start) {
        lexeme->kind = LEXEME_NAME;
        lexer->next = end;
    } else {
        size_t length = punctuator_length(start, lexer->language);
        lexeme->kind = length ? LEXEME_PUNCTUATOR : LEXEME_STRAY;
        lexer->next += length;
        if (!length)
            read_code_point(&lexer->next);
    }
}

Lexeme next_lexeme(Lexer *lexer) {
    skip_space(lexer);
    const char *start = lexer->next;
    Lexeme lexeme = {.at = locate(lexer, start),
                     .follows_space = lexer->follows_space,
                     .begins_line = lexer->begins_line};
    lexer->follows_space = lexer->begins_line = false;
    if (start != lexer->end)
        scan(lexer, &lexeme);
    if (!lexeme.text)
        lexeme.text = intern_bytes(start, lexer->next - start);
    return lexeme;
}
