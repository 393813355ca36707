// The part of a declaration around its name: *p, a[3], (*f)(int).
#include "compiler/syntax/declarations.h"

static const Type *checked(const Type *type) {
    if (type->depth > MAX_TYPE_DEPTH)
        refuse_at(here(), "types nested more than %d deep", MAX_TYPE_DEPTH);
    return type;
}

// auto && and a template's T && refer to whatever they are given, and since
// nothing here can move an object, that is all there is to them.
static const Type *parse_forwarding_reference(const Type *type) {
    const Token *previous = parser.token - 1;
    const Entity *entity =
        is_identifier(previous) ? look_up_name(previous->text) : NULL;
    if (!token_is(previous, "auto") &&
        !(entity && entity->scope->kind == SCOPE_TEMPLATE))
        refuse_at(here(), "rvalue references (&&)");
    Location at = take_token()->at;
    if (type->kind == TYPE_VOID)
        error_at(at, "there is no such thing as a reference to void");
    if (type->is_reference)
        return type;
    Type *reference = copy_type(reference_to(type));
    reference->takes_any_value = true;
    return reference;
}

static const Type *parse_pointers_with(const Type *type,
                                       Attributes *attributes) {
    for (;; consume_attributes(attributes)) {
        Location at = here();
        if (translation.is_cuda && looking_at("&&"))
            return parse_forwarding_reference(type);
        if (!translation.is_cuda && looking_at("&"))
            error_at(at, "C has no references; use a pointer");
        if (consume("&")) {
            if (type->kind == TYPE_VOID)
                error_at(at, "there is no such thing as a reference to void");
            type = checked(reference_to(type));
            consume_qualifiers();
        } else if (consume("*")) {
            if (type->is_reference)
                error_at(at, "a pointer cannot point to a reference");
            type = qualified(checked(pointer_to(type)), consume_qualifiers());
        } else {
            return type;
        }
    }
}

const Type *parse_pointers(const Type *type) {
    return parse_pointers_with(type, &(Attributes){0});
}

typedef struct {
    Expression *length; // NULL if it is not given
    int position;       // as in Type
    Location at;
} Bound;

// In a template's signature, a length may depend on what is not yet known.
static int dependent_position(const Token *opening) {
    const Token *closing = after_brackets(opening) - 1;
    for (const Token *token = opening + 1; token < closing; token++) {
        const Entity *entity =
            is_identifier(token) ? look_up_name(token->text) : NULL;
        if (entity && entity->scope->kind == SCOPE_TEMPLATE)
            return closing == opening + 2 ? (int)entity->index : -1;
    }
    return 0;
}

static Bound parse_bound(void) {
    Bound bound = {.at = here()};
    bound.position = parser.in_signature ? dependent_position(parser.token) : 0;
    if (bound.position) {
        skip_brackets();
        return bound;
    }
    const Token *opening = take_token();
    while (consume("static") || consume_qualifiers())
        continue;
    bool was_in_angles = parser.in_angles;
    parser.in_angles = false;
    if (looking_at("*") && next_is("]"))
        take_token();
    else if (!looking_at("]"))
        bound.length = as_value(scalar_operand(parse_assignment(), NULL));
    parser.in_angles = was_in_angles;
    if (looking_at(","))
        error_at(here(),
                 "each length has brackets of its own: [rows][columns]");
    expect_closing(opening);
    return bound;
}

static const Type *variable_array(const Type *element, Expression *length,
                                  Location at) {
    if (declaring_scope()->kind != SCOPE_BLOCK)
        integer_value(length, "the length of an array outside a function");
    if (in_device_code())
        integer_value(length, "the length of an array in device code");
    Type *type = array_of(element, -1);
    Expression *bytes =
        builtin_binary(binary_operator("*"), cast_to(length, size_type()),
                       size_in_bytes(element, at), at);
    type->size_variable = temporary_holding(bytes)->symbol;
    type->size_variable->is_defined = false;
    return type;
}

static const Type *array_with_bound(const Type *element, Bound bound) {
    if (element->is_reference || element->kind == TYPE_FUNCTION)
        error_at(bound.at, "an array cannot hold references or functions");
    if (element->kind == TYPE_ARRAY && !is_complete(element) &&
        !element->position)
        error_at(bound.at,
                 "every length of an array but the first must be given");
    if (!is_deduced(element))
        require_complete(element, bound.at, "an array's element");
    Type *type = array_of(element, -1);
    type->position = bound.position;
    if (!bound.length)
        return type;
    Location at = bound.length->location;
    if (!is_integer(bound.length->type))
        error_at(at,
                 "the length of an array must be an integer, and this is '%s'",
                 type_words(unqualified(bound.length->type)));
    Constant length;
    if (is_variable_length(element) ||
        !evaluate_constant(bound.length, &length) ||
        length.kind != CONSTANT_INTEGER)
        return variable_array(element, bound.length, at);
    if (is_signed(bound.length->type) && (int64_t)length.integer < 0)
        error_at(at, "the length of an array cannot be negative");
    if (length.integer > MAX_OBJECT_BYTES / larger(size_of(element), 1))
        refuse_at(at, "arrays of more than a terabyte");
    type->length = (int64_t)length.integer;
    return type;
}

const Type *parse_array_suffixes(const Type *element) {
    if (!looking_at("[") || starts_attribute(parser.token))
        return element;
    enter_construct();
    Bound bound = parse_bound();
    const Type *type =
        checked(array_with_bound(parse_array_suffixes(element), bound));
    leave_construct();
    return type;
}

static const Type *parse_suffixes(const Type *type, Attributes *attributes) {
    if (!looking_at("(") || !starts_parameters(parser.token))
        return parse_array_suffixes(type);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        error_at(here(), "a function cannot return an array or a function");
    return checked(parse_function_suffix(type, attributes));
}

static bool at_nested_declarator(void) {
    const Token *next = following(parser.token);
    return looking_at("(") &&
           (is_among(next, "* & && ( [") ||
            (is_identifier(next) && !starts_type(next)) ||
            (is_identifier(next) && token_is(next + 1, "::") &&
             token_is(next + 2, "*")));
}

static bool names_template(const Name *name) {
    const Entity *entity = find(name);
    if (entity)
        EACH (function, entity->functions)
            if ((*function)->generic)
                return true;
    return false;
}

static void parse_declared_name(Declarator *declarator) {
    const Token *token = parser.token;
    if (pass_qualifier(&token) && token_is(token, "*"))
        refuse_at(here(), "pointers to members");
    if (!is_identifier(parser.token) &&
        !(translation.is_cuda && is_among(parser.token, ":: operator ~")))
        return;
    Name *name = &declarator->name;
    *name = read_name("a name");
    if (name->qualifier && parser.scope->kind == SCOPE_TEMPLATE)
        parser.scope->parent = name->qualifier;
    else if (name->qualifier)
        parser.scope = name->qualifier;
    if (looking_at("<") && names_template(name)) {
        declarator->has_template_arguments = true;
        declarator->template_arguments = parse_template_arguments();
    }
    consume_trailing_attributes(&declarator->attributes);
}

// What follows a pair of parentheses applies before what is inside them.
static void parse_within(Declarator *declarator, const Type *type) {
    consume_attributes(&declarator->attributes);
    type = parse_pointers_with(type, &declarator->attributes);
    if (!at_nested_declarator()) {
        parse_declared_name(declarator);
        if (declarator->name.conversion)
            type = declarator->name.conversion;
        declarator->type = parse_suffixes(type, &declarator->attributes);
        return;
    }
    enter_construct();
    const Token *opening = parser.token;
    skip_brackets();
    type = parse_suffixes(type, &declarator->attributes);
    const Token *end = parser.token;
    parser.token = opening + 1;
    parse_within(declarator, type);
    expect_closing(opening);
    parser.token = end;
    leave_construct();
}

Declarator parse_declarator(const Specifiers *specifiers) {
    Declarator declarator = {.name.at = here(),
                             .attributes = specifiers->attributes};
    Scope *scope = parser.scope;
    parse_within(&declarator,
                 specifiers->type ? specifiers->type : basic_type(TYPE_VOID));
    parser.scope = scope;
    if (!specifiers->type && declarator.type->kind != TYPE_FUNCTION)
        expected("a list of parameters");
    if (is_among(parser.token, "asm __asm __asm__") && declarator.name.text)
        refuse_at(here(), "giving a declaration an assembler name");
    consume_trailing_attributes(&declarator.attributes);
    return declarator;
}

Declarator parse_named_declarator(const Specifiers *specifiers) {
    const Token *start = parser.token + looking_at("&");
    if (token_is(start, "[") && !starts_attribute(start)) {
        if (specifiers->type && is_deduced(specifiers->type))
            refuse_at(here(), "structured bindings");
        error_at(here(),
                 "an array's brackets go after its name: int numbers[10]");
    }
    Declarator declarator = parse_declarator(specifiers);
    if (!declarator.name.text) {
        if (specifiers->defines_type)
            expect_token(";");
        expect_identifier("a name");
        error_at(declarator.name.at,
                 "this declaration's name is in the wrong place");
    }
    return declarator;
}

const Type *parse_type_name(void) {
    Specifiers specifiers = parse_specifiers();
    if (!specifiers.type)
        expected("a type");
    Declarator declarator = parse_declarator(&specifiers);
    if (declarator.name.text)
        error_at(declarator.name.at,
                 "only a type belongs here, with no name after it");
    if (is_deduced(declarator.type) && !parser.in_signature)
        error_at(declarator.name.at, "'auto' cannot be used here");
    return declarator.type;
}

Expression *evaluate_sizes(const Type *type) {
    if (!type->base || type->kind == TYPE_FUNCTION)
        return NULL;
    Expression *inner = evaluate_sizes(type->base);
    Symbol *size = type->size_variable;
    if (!size || size->is_defined)
        return inner;
    size->is_defined = true;
    return sequence(inner,
                    cast_to(temporary_node(size), basic_type(TYPE_VOID)));
}
