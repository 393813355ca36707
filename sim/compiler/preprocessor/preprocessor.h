// What the parts of the preprocessor share.
#pragma once
#include "compiler/preprocessor/lexer.h"

typedef enum {
    MACRO_OBJECT,
    MACRO_FUNCTION,
    MACRO_FILE,
    MACRO_LINE,
    MACRO_COUNTER,
    MACRO_PRAGMA,
    MACRO_QUERY, // __has_include and its kin, which only #if understands
} MacroKind;

typedef struct {
    MacroKind kind;
    Lexeme name;
    size_t parameter_count;
    bool is_variadic; // the last parameter takes all that are left
    bool is_expanding;
    const Lexeme *body;
    size_t body_count;
} Macro;

// Lexemes that are read before any more of the file.
typedef struct {
    Lexemes lexemes; // freed when they have been read
    size_t next;
    Macro *macro;     // which is not expanded again meanwhile; or NULL
    bool is_isolated; // LEXEME_END follows them, until end_isolation
} Expansion;

typedef struct {
    Lexeme directive;
    bool is_decided; // one of its groups has been taken
    bool has_else;
} Conditional;

typedef struct {
    Lexer lexer;
    const Source *source;      // as it was opened, whatever #line says
    size_t outer_conditionals; // those of the files that include it
    bool is_read_once;
} OpenFile;

typedef struct SavedMacro {
    Macro *macro;
    struct SavedMacro *earlier;
} SavedMacro;

typedef struct {
    const CompilerOptions *options;
    Language language;
    Map macros, saved_macros;
    LIST(OpenFile) files;
    LIST(Expansion) expansions;
    LIST(Conditional) conditionals;
    LIST(const Source *) read_once;
    LIST(uint8_t) saved_packings;
    uint8_t packing;
    bool owes_space; // a macro that followed a space stood for nothing
    unsigned counter, files_opened;
    uint64_t bytes_opened, expansion_work;
    const char *arch_name;
    bool looks_at_arch;
} Preprocessor;

static inline OpenFile *current_file(const Preprocessor *preprocessor) {
    return &preprocessor->files.items[preprocessor->files.count - 1];
}

// macros.c
Macro *find_macro(Preprocessor *preprocessor, const char *name);
void define_macro(Preprocessor *preprocessor, Location at, Lexemes line);
const char *macro_name_in(Lexemes line, Location at);
// Where the parenthesis after a body's __VA_OPT__ closes; or 0 if none is here.
size_t end_of_optional(const Macro *macro, size_t index);

// predefined.c
void define_special_macros(Preprocessor *preprocessor);
Source *predefined_macros(const CompilerOptions *options, Language language,
                          bool is_device_pass);
Source *command_line_macros(const CompilerOptions *options);

// expansion.c
Lexeme next_unexpanded(Preprocessor *preprocessor);
Lexeme next_expanded(Preprocessor *preprocessor);
void push_lexemes(Preprocessor *preprocessor, Lexemes lexemes);
void begin_isolation(Preprocessor *preprocessor, Lexemes lexemes);
void end_isolation(Preprocessor *preprocessor);
Lexemes expand_alone(Preprocessor *preprocessor, Lexemes lexemes);
void count_expansion_work(Preprocessor *preprocessor, Location at, size_t work);

// substitution.c
typedef struct {
    Lexemes written, expanded;
    bool is_expanded;
    bool is_omitted; // a variadic macro's last, without so much as a comma
} Argument;

Lexemes substitute(Preprocessor *preprocessor, const Macro *macro,
                   const Lexeme *name, Argument *arguments);
const char *spelling_of(const Lexeme *lexemes, size_t count);
const char *string_literal_of(const char *text);

// directives.c
Lexeme next_from_file(Preprocessor *preprocessor);
Lexemes rest_of_line(Lexer *lexer);

// condition.c
bool is_condition_true(Preprocessor *preprocessor, Location at, Lexemes line);

// includes.c
void open_file(Preprocessor *preprocessor, const Source *source);
void include_file(Preprocessor *preprocessor, Location at, Lexemes line);
bool can_include(Preprocessor *preprocessor, Location at, Lexemes operand);
Source *forced_include(const Preprocessor *preprocessor, const char *name);

// pragmas.c
void obey_pragma(Preprocessor *preprocessor, Location at, Lexemes line);
void obey_pragma_operator(Preprocessor *preprocessor, Location at);

// numbers.c and strings.c
Token number_token(const Lexeme *lexeme);
Token character_token(const Lexeme *lexeme, Language language);
Token string_token(const Lexeme *lexemes, size_t count);
int digit_value(char c); // in bases up to 16; or 16

// tokens.c. Any lexeme but a string's.
Token token_of(const Lexeme *lexeme, Language language);

// strays.c
NO_RETURN void reject_stray(const Lexeme *lexeme);
