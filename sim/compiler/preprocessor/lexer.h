// Cuts a source into what the standard calls preprocessing tokens.
#pragma once
#include "compiler/diagnostics.h"
#include "compiler/token.h"

typedef enum {
    LEXEME_END,
    LEXEME_NAME,
    LEXEME_NUMBER,
    LEXEME_CHARACTER,
    LEXEME_STRING,
    LEXEME_PUNCTUATOR,
    LEXEME_STRAY, // an error, unless the preprocessor drops it
    // The lexer gives none of the rest.
    LEXEME_PLACEMARKER, // an empty argument, while a macro's body is filled in
    LEXEME_PRAGMA_UNROLL,
    LEXEME_PRAGMA_END,
} LexemeKind;

typedef struct {
    const char *text; // interned
    Location at;
    uint8_t kind; // a LexemeKind
    bool follows_space, begins_line;
    bool never_expands; // a macro's name that was met in its own expansion
    uint16_t parameter; // in a macro's body, counting from 1; or 0
} Lexeme;

typedef LIST(Lexeme) Lexemes;

// Where a backslash and a newline have been taken out.
typedef struct {
    const char *joined, *original; // what follows them, in each text
} Splice;

typedef struct {
    const Source *source;
    Language language;
    const char *text, *next, *end;      // of the source with its lines spliced
    const Splice *splice, *splices_end; // those that lie ahead
    const char *counted;                // lines are counted as far as this
    const char *line_start, *original_line_start;
    uint32_t line;
    bool follows_space, begins_line;
} Lexer;

Lexer start_lexer(const Source *source, Language language);
Lexeme next_lexeme(Lexer *lexer);
uint32_t current_line(Lexer *lexer); // whatever #line has said

// These skip spaces and comments. A comment does not end a line.
bool is_at_line_end(Lexer *lexer);
bool is_at_parenthesis(Lexer *lexer);

// Decodes UTF-8 and steps past it. A byte that is out of place stands alone.
#define INVALID_UTF8 0xffffffffu
uint32_t read_code_point(const char **text);

static inline bool is_punctuator(const Lexeme *lexeme, const char *text) {
    return lexeme->kind == LEXEME_PUNCTUATOR && lexeme->text[0] == text[0] &&
           same(lexeme->text, text);
}

static inline bool is_hash(const Lexeme *lexeme) {
    return is_punctuator(lexeme, "#") || is_punctuator(lexeme, "%:");
}

static inline bool is_paste(const Lexeme *lexeme) {
    return is_punctuator(lexeme, "##") || is_punctuator(lexeme, "%:%:");
}
