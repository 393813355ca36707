// The parser's state, its view of the tokens, and what names mean.
//
// The parser makes one pass, by recursive descent, and checks types as it goes.
// What cannot be understood where it stands (a template, a member function, a
// default argument) is skipped, and its tokens are read when they are needed.
#pragma once
#include "compiler/constant.h"
#include "compiler/diagnostics.h"
#include "compiler/tree.h"

enum {
    MAX_CONSTRUCT_NESTING = 256,
    MAX_TYPE_DEPTH = 256,
    MAX_NODES = 1000000,
};
#define MAX_OBJECT_BYTES ((uint64_t)1 << 40)

// ---- Names

typedef enum {
    ENTITY_VARIABLE,
    ENTITY_FUNCTIONS,
    ENTITY_TYPE,
    ENTITY_NAMESPACE,
    ENTITY_FIELD,
    // An enumerator or a template's argument; or an object that is reached
    // through `variable`: an anonymous union's member, or a function's result.
    ENTITY_VALUE,
} EntityKind;

typedef struct {
    EntityKind kind;
    const char *name;
    Location location;
    Scope *scope; // where it was declared
    unsigned serial;
    Access access;
    Symbol *variable;
    Symbols functions;
    const Type *type;
    const struct TemplateText *alias; // a template that gives the type
    Scope *contents;                  // of a namespace
    Expression *value; // NULL for a template's parameter in its signature
    // A field's index, or that of the anonymous member that holds it; or a
    // template parameter's position.
    size_t index;
} Entity;

typedef enum {
    SCOPE_NAMESPACE,
    SCOPE_RECORD,
    SCOPE_ENUM,
    SCOPE_TEMPLATE,
    SCOPE_BLOCK,
} ScopeKind;

struct Scope {
    ScopeKind kind;
    Scope *parent;
    const char *name;
    const Type *type;   // of a record
    Access access;      // of the members being declared
    bool is_controlled; // the body of an if or a loop
    Map names, tags;
    LIST(Entity *) entities;
    Map dynamic_shared; // the extern __shared__ arrays of its functions
    LIST(Scope *) used; // by using directives
};

// A name as written, perhaps qualified.
typedef struct {
    const char *text;
    Location at;
    Scope *qualifier;
    const Type *conversion; // of `operator type`, whose text is CONVERSION_NAME
} Name;

#define CONVERSION_NAME "operator type"

// ---- State

struct Deferred {
    const Token *token;
    Scope *scope;
    const Type *type; // for a function's body, with the parameters' names
    unsigned horizon;
};

typedef struct Body Body;

// Where the parser is. To read other tokens, save it and put it back.
typedef struct {
    const Token *token;
    Scope *scope;
    Body *body;       // of the function being read, or NULL
    Expression *self; // *this, or NULL
    unsigned autos;   // how many parameters of a lambda have been `auto`
    // Deferred tokens do not see what namespaces declare after them: that is,
    // from this serial number on. It is 0 if nothing is hidden.
    unsigned horizon;
    bool in_lambda_parameters;
    bool is_between_angles; // halfway through a >>
    bool in_angles;         // so > ends an expression
    bool in_signature;      // of a template, whose arguments are unknown
    bool in_static_initialiser, is_unevaluated, has_c_linkage;
    bool is_extern; // after extern "C" with no braces
} Parser;

// A function whose body is wanted.
typedef struct {
    Symbol *function;
    Location at;
    unsigned depth; // of requests that led to it
} Request;

// What is known of the whole file.
typedef struct {
    Unit *unit;
    Scope *globals;
    const Token *first;
    bool is_cuda, has_destructors;
    unsigned serial, nesting, nodes, instances, open_classes;
    Map local_type_names;
    Symbols unread_members; // of the classes that are being defined
    LIST(Request) requests;
    Request request;           // the one being met
    Statement *initialisation; // of globals
} Translation;

extern Parser parser;
extern Translation translation;

// ---- cursor.c

static inline Location here(void) {
    return parser.token->at;
}

static inline bool looking_at(const char *text) {
    return token_is(parser.token, text);
}

const Token *following(const Token *token); // stops at the end
const Token *take_token(void);              // gives the token passed
bool next_is(const char *text);
bool consume(const char *text);
bool consume_cuda(const char *keyword); // one that C lacks
void expect_token(const char *text);
void expect_closing(const Token *opening);
void expect_closing_angle(void);
NO_RETURN void expected(const char *what);
bool is_among(const Token *token, const char *words);
bool is_identifier(const Token *token);
const Token *expect_identifier(const char *what);
const Token *after_brackets(const Token *opening)
    __attribute__((returns_nonnull));
const Token *after_angles(const Token *opening);
void skip_brackets(void);
// Passes tokens, and whole brackets, up to one of the words.
Deferred *defer_until(const char *words);
Deferred *defer_here(void);
Parser jump_to(const Deferred *deferred);
void enter_construct(void);
void leave_construct(void);

// ---- scopes.c

Scope *new_scope(ScopeKind kind, Scope *parent);
void enter_scope(ScopeKind kind);
void leave_scope(void);
Scope *declaring_scope(void);
Scope *enclosing_namespace(Scope *scope);
// It is an error if the scope already has the name.
Entity *declare_name(Scope *scope, EntityKind kind, const char *name,
                     Location at);
void declare_tag(Scope *scope, const char *name, Location at, const Type *type);
void add_function(Symbols *functions, Symbol *function);
bool is_beyond_horizon(const Scope *scope, unsigned serial);
const Entity *look_in(const Scope *scope, const char *name);
const Entity *look_up_name(const char *name);
const Entity *look_up_tag(const char *name);
const Entity *find(const Name *name);
// Passes "a::b::", and gives that scope, or NULL if there is no qualifier.
Scope *pass_qualifier(const Token **token);
const Entity *peek_entity(const Token *token, const Token **after);
bool is_operator_name(const char *name); // but not a conversion's
Name read_name(const char *what);
void check_access(const Scope *owner, Access access, const char *name,
                  Location at);

// ---- hints.c

NO_RETURN void report_undeclared(const Name *name, const char *noun);
NO_RETURN void report_no_member(const Type *record, const Name *name);
void refuse_unsupported_keyword(const Token *token);
const char *coordinate_advice(const Type *type); // for a bare threadIdx
const char *function_words(const Symbol *function);
void note_declaration(const Symbol *symbol);

// ---- mangle.c

const char *local_type_name(Location at);
const char *mangled_type(const Type *type);
void give_link_name(Symbol *symbol);
