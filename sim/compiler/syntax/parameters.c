// A function's list of parameters, and what may follow it.
#include "compiler/syntax/declarations.h"

enum { MAX_PARAMETERS = 1024 };

// In C++, "T x(" may begin either parameters or an initialiser.
bool starts_parameters(const Token *opening) {
    const Token *token = opening + 1, *after;
    const Type *owner = declaring_scope()->type;
    if (!translation.is_cuda || (owner && owner->record->is_being_defined) ||
        parser.scope->kind == SCOPE_TEMPLATE || is_among(token, ") ...") ||
        starts_declaration(token) || is_among(after_brackets(opening), "{"))
        return true;
    // Then an unknown name is reported as a type.
    return is_identifier(token) && !peek_entity(token, &after) &&
           (is_identifier(after) || is_among(after, "* & <"));
}

static void check_untyped_parameter(const Token *opening) {
    if (!is_identifier(parser.token) || !(next_is(",") || next_is(")")) ||
        starts_type(parser.token))
        return;
    if (!translation.is_cuda && parser.token == opening + 1 &&
        starts_type(after_brackets(opening)))
        refuse_at(here(), "old-style (K&R) function definitions");
    error_at(here(),
             "the parameter '%s' needs a type before it; each has its own",
             parser.token->text);
}

static Parameter parse_parameter(void) {
    Specifiers specifiers = parse_specifiers();
    if (!specifiers.type)
        expected("a type");
    Declarator declarator = parse_declarator(&specifiers);
    const Type *type = declarator.type;
    Location at = declarator.name.at;
    if (!declarator.name.text && type->kind == TYPE_ARRAY &&
        is_identifier(parser.token))
        error_at(at, "an array's brackets go after its name: int numbers[]");
    if (type->kind == TYPE_VOID)
        error_at(at, "a parameter cannot have the type 'void'");
    if (is_deduced(type) && !parser.in_signature)
        error_at(at, "a parameter cannot be 'auto'; write a template");
    if (declarator.attributes.flags &
        (FLAG_SHARED | FLAG_CONSTANT | FLAG_DEVICE))
        error_at(at,
                 "a parameter cannot be given a memory space; a plain pointer "
                 "can point to any");
    if (declarator.attributes.flags &
        (FLAG_STATIC | FLAG_EXTERN | FLAG_TYPEDEF | FLAG_CONSTEXPR))
        error_at(at,
                 "a parameter cannot be static, extern, typedef or constexpr");
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        type = decayed(type);
    Parameter parameter = {declarator.name.text, at, type, NULL,
                           new_variable(declarator.name.text, type, at)};
    parameter.variable->is_maybe_unused =
        declarator.attributes.flags & FLAG_UNUSED;
    if (parameter.name)
        declare_name(parser.scope, ENTITY_VARIABLE, parameter.name, at)
            ->variable = parameter.variable;
    if (looking_at("..."))
        refuse_at(here(), "variadic templates");
    if (looking_at("=") && !translation.is_cuda)
        error_at(here(), "C has no default arguments");
    if (consume("=")) {
        Deferred *argument = defer_until(",");
        argument->scope = parser.scope->parent; // it cannot use the parameters
        parameter.initialiser = argument;
    }
    return parameter;
}

// A parameter with parameters of its own counts in full. Otherwise a type could
// double in size with each typedef, and stay within the limit.
static unsigned depth_with(unsigned depth, const Type *parameter) {
    for (const Type *type = parameter; type; type = type->base)
        if (type->kind == TYPE_FUNCTION)
            return depth + parameter->depth;
    return (unsigned)larger(depth, parameter->depth + 1);
}

static bool at_lone_void(void) {
    const Token *after;
    const Entity *entity =
        next_is(")") ? peek_entity(parser.token, &after) : NULL;
    return next_is(")") &&
           (looking_at("void") ||
            (entity && entity->type && entity->type->kind == TYPE_VOID));
}

static void parse_parameters(Type *function) {
    const Token *opening = take_token();
    function->is_unprototyped = !translation.is_cuda && looking_at(")");
    if (at_lone_void())
        take_token();
    else if (!looking_at(")"))
        do {
            function->is_variadic = consume("...");
            if (function->is_variadic)
                break;
            check_untyped_parameter(opening);
            if (function->parameters.count == MAX_PARAMETERS)
                refuse_at(here(), "more than %d parameters", MAX_PARAMETERS);
            Parameter parameter = parse_parameter();
            *PUSH(function->parameters) = parameter;
            function->depth = depth_with(function->depth, parameter.type);
        } while (consume(","));
    expect_closing(opening);
}

static void parse_trailing_words(Type *function, Attributes *attributes) {
    for (;;) {
        if (is_among(parser.token, "const volatile __restrict__")) {
            function->is_const_method = consume_qualifiers() & QUALIFIER_CONST;
        } else if (consume("mutable")) {
            attributes->flags |= FLAG_MUTABLE;
        } else if (consume("constexpr")) {
            attributes->flags |= FLAG_CONSTEXPR;
        } else if (consume("noexcept") || consume("throw")) {
            if (looking_at("("))
                skip_brackets();
        } else if (is_among(parser.token, "& &&")) {
            refuse_at(here(), "& or && after a member function's parameters");
        } else if (!consume_trailing_attributes(attributes)) {
            return;
        }
    }
}

Type *parse_function_suffix(const Type *result, Attributes *attributes) {
    Type *function = function_returning(result);
    enter_construct();
    enter_scope(SCOPE_BLOCK);
    parse_parameters(function);
    if (translation.is_cuda)
        parse_trailing_words(function, attributes);
    if (result->kind == TYPE_PLACEHOLDER && consume_cuda("->")) {
        parser.in_lambda_parameters = false;
        const Type *type = parse_specifiers().type;
        if (!type)
            expected("a type");
        function->base = parse_pointers(type);
        function->depth += function->base->depth;
    }
    leave_scope();
    leave_construct();
    return function;
}
