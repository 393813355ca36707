// Reading declarations and statements.
#pragma once
#include "compiler/syntax/expressions.h"

// ---- attributes.c

enum {
    FLAG_TYPEDEF = 1 << 0,
    FLAG_EXTERN = 1 << 1,
    FLAG_STATIC = 1 << 2,
    FLAG_REGISTER = 1 << 3,
    FLAG_INLINE = 1 << 4,
    FLAG_CONSTEXPR = 1 << 5,
    FLAG_FRIEND = 1 << 6,
    FLAG_EXPLICIT = 1 << 7,
    FLAG_MUTABLE = 1 << 8,
    FLAG_HOST = 1 << 9,
    FLAG_DEVICE = 1 << 10,
    FLAG_GLOBAL = 1 << 11,
    FLAG_SHARED = 1 << 12,
    FLAG_CONSTANT = 1 << 13,
    FLAG_MANAGED = 1 << 14,
    FLAG_ALWAYS_INLINE = 1 << 15,
    FLAG_NOINLINE = 1 << 16,
    FLAG_NORETURN = 1 << 17,
    FLAG_UNUSED = 1 << 18,
    FLAG_PACKED = 1 << 19,
    FLAG_HOST_EXTERN = 1 << 20,
    FLAG_SCANF = 1 << 21,
};

// All that a declaration says besides a type and a name.
typedef struct {
    unsigned flags;
    uint64_t alignment;
    unsigned max_threads, min_blocks, format_position;
} Attributes;

bool starts_attribute(const Token *token);
bool consume_attributes(Attributes *attributes);
bool consume_trailing_attributes(Attributes *attributes);
void skip_attributes(void);

// ---- specifiers.c

typedef struct {
    const Type *type; // NULL before a constructor, destructor or conversion
    Attributes attributes;
    bool defines_type;
} Specifiers;

const Type *placeholder(int position);
bool is_deduced(const Type *type); // it has a placeholder in it
unsigned consume_qualifiers(void);
bool starts_type(const Token *token);
// As starts_type, but false for a cast in C++'s form: float(x).
bool starts_type_name(const Token *token);
bool starts_declaration(const Token *token);
Specifiers parse_specifiers(void);
const Type *parse_simple_type(void);

// ---- declarators.c

typedef struct {
    Name name; // its text is NULL if there is none
    const Type *type;
    Attributes attributes;
    bool has_template_arguments;
    TemplateArguments template_arguments;
} Declarator;

Declarator parse_declarator(const Specifiers *specifiers);
Declarator parse_named_declarator(const Specifiers *specifiers);
const Type *parse_pointers(const Type *type);
const Type *parse_array_suffixes(const Type *element);
const Type *parse_type_name(void);
// Works out the sizes of a type's new variable-length arrays; NULL if none.
Expression *evaluate_sizes(const Type *type);

// ---- parameters.c

bool starts_parameters(const Token *opening);
Type *parse_function_suffix(const Type *result, Attributes *attributes);

// ---- records.c, classes.c and enums.c

Type *new_record(const char *name, Location at);
void add_member(const Type *record, Member member);
void lay_out(Record *record);
const Type *parse_record(bool *defines_type);
const Type *find_tag(const Name *tag, TypeKind kind, bool declares_here);
void parse_member_declaration(const Type *record);
void complete_class(const Type *record);
void parse_member_initialisers(void);
const Type *parse_enum(bool *defines_type);

// ---- declarations.c and namespaces.c

void parse_any_declaration(void);
// One that needs no specifiers: using, static_assert, a template and so on.
bool consume_special_declaration(void);
void declare_typedef(const Declarator *declarator);
void parse_namespace(void);
void parse_using(void);
void parse_linkage(void);

// ---- variables.c, globals.c and statics.c

bool at_initialiser(void);
// Reads the initialiser, unless one is given, and emits the statements.
Symbol *declare_variable(const Declarator *declarator, Expression *given);
Symbol *declare_global(Symbol *variable, const Declarator *declarator);
void declare_dynamic_shared(Symbol *variable);
void define_static(Symbol *variable);
void finish_static(Symbol *variable);
void list_variable(Symbol *variable);
Symbol *static_literal(const Type *type, Expression *braces);

// ---- functions.c, signatures.c and bodies.c

Symbol *new_function(const Declarator *declarator, Scope *scope);
void apply_attributes(Symbol *function, const Attributes *attributes);
void check_signature(const Symbol *function, unsigned flags);
void list_function(Symbol *function);
Symbol *declare_function(const Declarator *declarator, Template *generic);
const Type *with_defaults_of(const Type *later, const Type *earlier);
void mark_defined(Symbol *function, Location at);
bool at_function_body(void);
void skip_function_body(void);
// Reads what follows a function's declarator. True if that was a body.
bool parse_function_ending(Symbol *function, const Declarator *declarator);

// A local variable that is in scope. Jumps must mind these.
typedef struct Live {
    const struct Live *previous;
    size_t count; // this and those before
    Symbol *variable;
    bool bars_entry; // a jump may not pass its declaration
} Live;

typedef struct {
    Statement *statement;
    Label *label;
    const Live *live;
} Jump;

// What break, continue or a case belongs to.
typedef struct {
    Statement *statement;
    const Live *live;
} Enclosing;

struct Body {
    Symbol *function;
    const Token *start;
    Scope *outermost;
    Statement *block; // that statements are being added to
    Symbol *result;   // the hidden pointer to it
    bool has_named_result;
    const Live *live;
    Enclosing breakable, loop, choice;
    Map labels, live_at_label;
    LIST(Jump) jumps;
    unsigned statics;
};

bool in_device_code(void);
// Gives the token after the body, or NULL if there was none to read.
const Token *read_body(Symbol *function, Location at);
void set_result_type(const Type *type);
void request_bodies_in(const Initialiser *initialiser);
Symbol *synthesise_function(Statement *body);
void request_body(Symbol *function, Location at);
void read_requested_bodies(void);

// ---- templates.c and deduction.c

typedef struct {
    const char *name;
    Location at;
    bool is_value;
    const Token *type; // of a value
    const Deferred *fallback;
} TemplateParameter;
typedef LIST(TemplateParameter) TemplateParameters;

// One declaration of a template.
typedef struct TemplateText {
    TemplateParameters parameters;
    const Deferred *signature;
} TemplateText;

typedef struct Instance {
    Symbol *pattern;
    TemplateArguments arguments;
    const char *key; // the arguments, mangled
    bool is_specialised;
} Instance;

struct Template {
    TemplateText declaration, definition;
    bool is_lambda;
    Map instances;
};

void parse_template(void);
TemplateArguments parse_template_arguments(void);
// NULL if the arguments do not suit, or leave a parameter without a value.
Symbol *instantiate(Symbol *pattern, TemplateArguments arguments, Location at);
const Type *parse_alias_instance(const Entity *alias, Location at);
void find_instance_body(Symbol *function);
Declarator parse_lambda_declarator(void);

Symbol *deduce_from_call(Symbol *pattern, const Unresolved *set,
                         Expressions arguments, Location at);
Symbol *deduce_from_type(Symbol *pattern, const Unresolved *set,
                         const Type *type);
bool is_more_specialised(const Symbol *a, const Symbol *b);
const Type *deduce_auto(const Type *pattern, Expression *value);

// ---- statements.c, loops.c, jumps.c and assembly.c

// What to put back at the end of a block.
typedef struct {
    Statement *outer;
    const Live *live;
} OpenBlock;

Statement *new_statement(StatementKind kind, Location at);
Statement *measured(Statement *statement);
void add_statement(Statement *block, Statement *statement);
void emit_statement(Statement *statement);
Statement *expression_statement(Expression *value);
Statement *declaration_statement(Symbol *variable);
OpenBlock open_block(void);
Statement *close_block(OpenBlock open);
void parse_block_items(const Token *opening);
Statement *parse_substatement(void);
void parse_statement(void);
Expression *parse_condition(void);
Expression *parse_heading(void); // a condition in parentheses
Expression *parse_statement_expression(void);

void parse_loop(void);
void parse_switch(void);
void parse_case(void);

void add_live(Symbol *variable, bool bars_entry);
void destroy_down_to(Statement *block, const Live *from, const Live *to,
                     Location at);
void check_entry(const Live *from, const Live *to, bool is_lenient,
                 Location at);
Statement *break_statement(Location at);
void parse_jump(void);
void parse_label(void);
void resolve_jumps(void);
void parse_asm(void);
