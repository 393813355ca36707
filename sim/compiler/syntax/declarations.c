// Declarations, and the file that is a list of them.
#include "compiler/syntax/declarations.h"

void declare_typedef(const Declarator *declarator) {
    const Name *name = &declarator->name;
    Scope *scope = declaring_scope();
    const Entity *earlier = map_get(&scope->names, name->text);
    if (earlier && earlier->kind == ENTITY_TYPE &&
        same_type(earlier->type, declarator->type))
        return;
    if (is_deduced(declarator->type))
        error_at(name->at, "'auto' cannot be used here");
    Type *type = copy_type(declarator->type);
    type->alias = name->text;
    if (declarator->attributes.alignment)
        type->alignment = declarator->attributes.alignment;
    if (type->record && !type->record->name)
        type->record->name = name->text;
    if (type->enumeration && !type->enumeration->name)
        type->enumeration->name = name->text;
    declare_name(scope, ENTITY_TYPE, name->text, name->at)->type = type;
    Expression *sizes = evaluate_sizes(type);
    if (sizes && parser.body)
        emit_statement(expression_statement(sizes));
}

static void parse_static_assertion(void) {
    Location at = take_token()->at;
    expect_token("(");
    Expression *condition = condition_of(parse_conditional());
    const char *message = NULL;
    if (consume(",")) {
        if (parser.token->kind != TOKEN_STRING)
            expected("a message in quotes");
        message = take_token()->string.bytes;
    }
    expect_token(")");
    expect_token(";");
    if (!require_integer(cast_to(condition, basic_type(TYPE_BOOL)),
                         "a static assertion"))
        error_at(at, "static assertion failed%s%s", message ? ": " : "",
                 message ? message : "");
}

static bool consume_cuda_declaration(void) {
    if (looking_at("using"))
        parse_using();
    else if (looking_at("namespace") ||
             (looking_at("inline") && next_is("namespace")))
        parse_namespace();
    else if (looking_at("template") ||
             (looking_at("extern") && next_is("template")))
        parse_template();
    else if (looking_at("extern") && parser.token[1].kind == TOKEN_STRING)
        parse_linkage();
    else
        return false;
    return true;
}

bool consume_special_declaration(void) {
    if (looking_at("_Static_assert") ||
        (translation.is_cuda && looking_at("static_assert"))) {
        parse_static_assertion();
        return true;
    }
    return consume(";") || (translation.is_cuda && consume_cuda_declaration());
}

// What stands outside every function but belongs inside one.
static void check_stray_statement(void) {
    const Token *after;
    const Entity *entity = peek_entity(parser.token, &after);
    if (looking_at("}"))
        error_at(here(), "this '}' has no matching '{'");
    if (looking_at("{"))
        error_at(
            here(),
            "this block is not in a function; is there a stray ';' before it?");
    if (is_among(parser.token, "for while if do switch return") ||
        (entity &&
         (entity->kind == ENTITY_VARIABLE ||
          entity->kind == ENTITY_FUNCTIONS) &&
         is_among(after, "( = [ . <<<") && !token_is(after - 2, "::")))
        error_at(here(),
                 "a statement must be inside a function; is there one '}' too "
                 "many above?");
    if (is_among(parser.token, "public private"))
        error_at(here(),
                 "'%s' belongs only inside a class; functions, even main, need "
                 "no class around them",
                 parser.token->text);
    if (is_among(parser.token, "asm __asm__"))
        refuse_at(here(), "assembly outside a function");
}

// True if it was a function with a body.
static bool parse_one_declarator(const Specifiers *specifiers) {
    Declarator declarator = parse_named_declarator(specifiers);
    if (declarator.attributes.flags & FLAG_FRIEND)
        error_at(declarator.name.at, "'friend' belongs inside a class");
    if (declarator.attributes.flags & FLAG_TYPEDEF)
        declare_typedef(&declarator);
    else if (declarator.type->kind == TYPE_FUNCTION)
        return parse_function_ending(declare_function(&declarator, NULL),
                                     &declarator);
    else
        declare_variable(&declarator, NULL);
    return false;
}

// Its members are used as if they were variables.
static void declare_anonymous_union(const Specifiers *specifiers, Location at) {
    Declarator declarator = {
        .name = {.text = intern_format("__union%u", translation.serial++),
                 .at = at},
        .type = specifiers->type,
        .attributes = specifiers->attributes};
    Symbol *variable = declare_variable(&declarator, NULL);
    variable->is_used = true;
    EACH (member, specifiers->type->record->scope->entities) {
        if ((*member)->kind != ENTITY_FIELD)
            continue;
        Entity *entity = declare_name(parser.scope, ENTITY_VALUE,
                                      (*member)->name, (*member)->location);
        entity->value = field_of(variable_node(variable, at), *member, at);
        entity->variable = variable;
    }
}

void parse_any_declaration(void) {
    if (consume_special_declaration())
        return;
    if (!parser.body)
        check_stray_statement();
    Location at = here();
    Specifiers specifiers = parse_specifiers();
    if (specifiers.type && consume(";")) {
        const Record *record = specifiers.type->record;
        if (translation.is_cuda && record && record->is_union && !record->name)
            declare_anonymous_union(&specifiers, at);
        return;
    }
    if (specifiers.defines_type && is_identifier(parser.token) &&
        starts_type(parser.token) && is_identifier(parser.token + 1))
        expect_token(";");
    do
        if (parse_one_declarator(&specifiers))
            return;
    while (consume(","));
    expect_token(";");
}

Unit *parse(const Tokens *tokens) {
    translation = (Translation){.unit = NEW(Unit),
                                .globals = new_scope(SCOPE_NAMESPACE, NULL),
                                .first = tokens->tokens,
                                .is_cuda = tokens->language == LANGUAGE_CUDA};
    translation.unit->is_cuda = translation.is_cuda;
    parser = (Parser){.token = tokens->tokens, .scope = translation.globals};
    while (parser.token->kind != TOKEN_END)
        parse_any_declaration();
    if (translation.initialisation)
        translation.unit->initialise =
            synthesise_function(translation.initialisation);
    read_requested_bodies();
    return translation.unit;
}
