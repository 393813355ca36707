// What the parts of the parser share.
#pragma once
#include "ptx/ptx.h"

typedef enum { END, WORD, DIRECTIVE, NUMBER, STRING, MARK } TokenKind;

typedef struct {
    const char *text;
    unsigned scope;
    unsigned count; // of registers, if declared as %r<count>
    Operand meaning;
} Name;

// A use of a name that may be declared further on.
typedef struct {
    Operand *operand;
    unsigned scope;
    bool is_callee;
} Pending;

typedef struct {
    unsigned number;
    const char *path;
} SourceFile;

typedef struct {
    const char *at;
    unsigned line;
    TokenKind kind;
    Text token;

    Name *names; // a hash table
    size_t name_count, name_capacity;
    LIST(unsigned) parent_scopes;
    unsigned scope;
    LIST(Pending) pending;

    Module *module;
    Function *function;
    uint64_t parameter_top;
    Place *place;
    LIST(Place *) places;
    LIST(SourceFile) files;
    LIST(Operand) operands;
    LIST(Initial) initials;
    const char *debug_abbrev, *debug_info; // where those sections' text begins

    Text *error;
    bool is_refused;
} Parser;

// lexer.c
// After a refusal the text seems to end, so that every caller soon returns.
void refuse(Parser *p, const char *format, ...) PRINTF_LIKE(2);
void advance(Parser *p);
bool looking_at(const Parser *p, const char *text);
bool skip_if(Parser *p, const char *text);
bool ends_at(Parser *p, const char *text); // skips it, or has been refused
void expect(Parser *p, const char *text);
const char *expect_word(Parser *p);
Operand expect_number(Parser *p);
uint64_t expect_count(Parser *p, uint64_t most);
void skip_past(Parser *p, const char *text);

// names.c
void open_scope(Parser *p);
void close_scope(Parser *p);
void declare(Parser *p, const char *text, Operand meaning, unsigned count);
bool look_up(Parser *p, const char *text, unsigned scope, Operand *meaning);
void resolve_later(Parser *p, Operand *operand, bool is_callee);
void resolve_pending(Parser *p);

// places.c
void parse_loc(Parser *p);
void parse_file(Parser *p);
void name_places(Parser *p);

// declarations.c
void read_declarations(Parser *p);
void parse_declaration(Parser *p); // from a pragma

// variables.c
bool at_variable(const Parser *p);
Variable *parse_parameter(Parser *p, Space space);
void parse_variables(Parser *p, bool is_extern);
void declare_reserved_memory(Parser *p);
void parse_registers(Parser *p);

// statements.c
Operand parse_value(Parser *p);
void parse_body(Parser *p, unsigned depth);
