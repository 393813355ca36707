// Namespaces, using, and extern "C".
#include "compiler/syntax/declarations.h"

#define MAX_USED_NAMESPACES 64

static void use_namespace(Scope *scope) {
    EACH (used, parser.scope->used)
        if (*used == scope)
            return;
    if (parser.scope->used.count == MAX_USED_NAMESPACES)
        refuse_at(here(), "using more than %d namespaces at once",
                  MAX_USED_NAMESPACES);
    *PUSH(parser.scope->used) = scope;
}

static void parse_declarations_in_braces(void) {
    const Token *opening = parser.token;
    enter_construct();
    expect_token("{");
    while (!looking_at("}") && parser.token->kind != TOKEN_END)
        parse_any_declaration();
    expect_closing(opening);
    leave_construct();
}

static Scope *parse_namespace_name(void) {
    Name name = read_name("the name of a namespace");
    const Entity *entity = find(&name);
    if (!entity)
        report_undeclared(&name, "namespace");
    if (entity->kind != ENTITY_NAMESPACE)
        error_at(name.at, "'%s' is not a namespace", name.text);
    return entity->contents;
}

// The names in an unnamed or an inline namespace are seen from outside it.
static void open_namespace(const Token *name, bool is_transparent) {
    const char *key = name ? name->text : intern("(unnamed)");
    Entity *entity = map_get(&parser.scope->names, key);
    if (!entity || entity->kind != ENTITY_NAMESPACE) {
        entity = declare_name(parser.scope, ENTITY_NAMESPACE, key,
                              name ? name->at : here());
        entity->contents = new_scope(SCOPE_NAMESPACE, parser.scope);
        entity->contents->name = name ? key : NULL;
        if (is_transparent)
            use_namespace(entity->contents);
    }
    parser.scope = entity->contents;
}

static void parse_namespace_alias(void) {
    const Token *name = expect_identifier("a name");
    take_token();
    Scope *contents = parse_namespace_name();
    const Entity *earlier = map_get(&parser.scope->names, name->text);
    if (!earlier || earlier->contents != contents)
        declare_name(parser.scope, ENTITY_NAMESPACE, name->text, name->at)
            ->contents = contents;
    expect_token(";");
}

void parse_namespace(void) {
    bool is_inline = consume("inline");
    Location at = take_token()->at;
    if (next_is("=")) {
        parse_namespace_alias();
        return;
    }
    if (parser.scope->kind != SCOPE_NAMESPACE)
        error_at(at, "a namespace cannot be inside a function or a class");
    Scope *outer = parser.scope;
    unsigned nesting = translation.nesting;
    if (looking_at("{"))
        open_namespace(NULL, true);
    else
        do {
            enter_construct();
            open_namespace(expect_identifier("a name"), is_inline);
        } while (consume("::"));
    parse_declarations_in_braces();
    translation.nesting = nesting;
    parser.scope = outer;
}

static void parse_using_declaration(void) {
    consume("typename");
    Name name = read_name("a name");
    const Entity *entity = find(&name);
    if (!entity)
        report_undeclared(&name, "name");
    if (entity->scope->kind == SCOPE_RECORD ||
        parser.scope->kind == SCOPE_RECORD)
        error_at(name.at, "'using' cannot take a name into or out of a class");
    Entity *own = map_get(&parser.scope->names, name.text);
    if (own && own->kind == ENTITY_FUNCTIONS &&
        entity->kind == ENTITY_FUNCTIONS) {
        Symbols functions = entity->functions;
        for (size_t i = 0; own != entity && i < functions.count; i++)
            add_function(&own->functions, functions.items[i]);
        return;
    }
    if (own && own->kind == entity->kind && own->variable == entity->variable &&
        own->value == entity->value &&
        (!own->type || same_type(own->type, entity->type)))
        return;
    own = declare_name(parser.scope, entity->kind, name.text, name.at);
    *own = *entity;
    own->functions = (Symbols){0};
    EACH (function, entity->functions)
        *PUSH(own->functions) = *function;
}

void parse_using(void) {
    take_token();
    if (consume("namespace")) {
        use_namespace(parse_namespace_name());
    } else if (is_identifier(parser.token) && next_is("=")) {
        Declarator declarator = {.name = read_name("a name")};
        take_token();
        declarator.type = parse_type_name();
        declare_typedef(&declarator);
    } else {
        do
            parse_using_declaration();
        while (consume(","));
    }
    expect_token(";");
}

void parse_linkage(void) {
    take_token();
    const Token *language = take_token();
    if (!same(language->string.bytes, "C") &&
        !same(language->string.bytes, "C++"))
        error_at(language->at,
                 "the language after 'extern' must be \"C\" or \"C++\"");
    if (parser.scope->kind != SCOPE_NAMESPACE)
        error_at(language->at,
                 "extern \"C\" cannot be inside a function or a class");
    Parser outer = parser;
    parser.has_c_linkage = same(language->string.bytes, "C");
    parser.is_extern = !looking_at("{");
    enter_construct();
    if (looking_at("{"))
        parse_declarations_in_braces();
    else
        parse_any_declaration();
    leave_construct();
    outer.token = parser.token;
    parser = outer;
}
