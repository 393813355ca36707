// What the preprocessor gives the parser: an array that ends with TOKEN_END.
#pragma once
#include "compiler/compiler.h"
#include "compiler/source.h"
#include "compiler/store.h"

typedef enum {
    TOKEN_END,
    TOKEN_NAME, // an identifier or a keyword
    // The longest is taken, so ">>", "<<<" and ">>>" are each one token.
    // Digraphs, and C++'s "and", "not" and so on, have their usual spellings.
    TOKEN_PUNCTUATOR,
    TOKEN_INTEGER,
    TOKEN_REAL,
    TOKEN_CHARACTER,
    TOKEN_STRING, // neighbouring literals have been joined
    // "#pragma unroll". The tokens of its count follow, if it has one, and
    // then TOKEN_PRAGMA_END. No other pragma reaches the parser.
    TOKEN_PRAGMA_UNROLL,
    TOKEN_PRAGMA_END,
} TokenKind;

// The type of a number or a character, or of a string's elements.
typedef enum {
    LITERAL_INT,
    LITERAL_UNSIGNED,
    LITERAL_LONG,
    LITERAL_UNSIGNED_LONG,
    LITERAL_LONG_LONG,
    LITERAL_UNSIGNED_LONG_LONG,
    LITERAL_FLOAT,
    LITERAL_DOUBLE,
    LITERAL_LONG_DOUBLE,
    LITERAL_CHAR,   // 'a' in C++ only: in C it is LITERAL_INT
    LITERAL_WCHAR,  // L: 4 bytes, signed
    LITERAL_CHAR16, // u
    LITERAL_CHAR32, // U
} LiteralType;

typedef struct {
    TokenKind kind;
    LiteralType literal;
    uint8_t packing;  // the #pragma pack in force; 0 if none
    const char *text; // the spelling, interned
    // For a token of a macro's body, this is where the macro was used.
    Location at;
    union {
        uint64_t integer; // a character's is sign-extended
        double real;      // a float's has been rounded to float
        struct {
            const char *bytes; // the elements, little-endian
            uint32_t count;    // of elements, the closing zero included
        } string;
    };
} Token;

typedef enum { LANGUAGE_C, LANGUAGE_CUDA } Language;

typedef struct {
    Token *tokens;
    size_t count; // TOKEN_END included
    Language language;
    bool is_device_pass; // __CUDA_ARCH__ was defined
    bool looks_at_arch;  // the text asked about __CUDA_ARCH__
} Tokens;

Tokens preprocess(const char *path, const CompilerOptions *options,
                  bool is_device_pass);

// The words that "#pragma cudasim unsupported(NAME, words)" gave for an
// interned name, or NULL. They suit refuse_at(at, "%s", words). The pragma may
// list several names, and NAME* covers all that begin so. Without words, the
// name itself serves.
const char *unsupported_words(const char *name);

// Whether a name or a punctuator is spelt so.
static inline bool token_is(const Token *token, const char *text) {
    return token->text[0] == text[0] && same(token->text, text);
}
