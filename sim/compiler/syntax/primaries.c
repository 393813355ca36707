// Literals and names.
#include "compiler/syntax/declarations.h"

static const Type *literal_type(const Token *token) {
    static const TypeKind kinds[] = {
        [LITERAL_INT] = TYPE_INT,
        [LITERAL_UNSIGNED] = TYPE_UNSIGNED,
        [LITERAL_LONG] = TYPE_LONG,
        [LITERAL_UNSIGNED_LONG] = TYPE_UNSIGNED_LONG,
        [LITERAL_LONG_LONG] = TYPE_LONG_LONG,
        [LITERAL_UNSIGNED_LONG_LONG] = TYPE_UNSIGNED_LONG_LONG,
        [LITERAL_FLOAT] = TYPE_FLOAT,
        [LITERAL_DOUBLE] = TYPE_DOUBLE,
        [LITERAL_CHAR] = TYPE_CHAR,
        [LITERAL_WCHAR] = TYPE_INT,
        [LITERAL_CHAR16] = TYPE_UNSIGNED_SHORT,
        [LITERAL_CHAR32] = TYPE_UNSIGNED,
    };
    if (token->literal == LITERAL_LONG_DOUBLE)
        refuse_at(token->at, "long double");
    return basic_type(kinds[token->literal]);
}

static Expression *parse_literal(void) {
    const Token *token = take_token();
    const Type *type = literal_type(token);
    if (token->kind == TOKEN_STRING) {
        if (translation.is_cuda)
            type = qualified(type, QUALIFIER_CONST);
        return string_node(token->string.bytes,
                           array_of(type, token->string.count), token->at);
    }
    if (token->kind != TOKEN_REAL)
        return integer_node(token->integer, type, token->at);
    Expression *node = new_expression(EXPRESSION_REAL, type, token->at);
    node->real = token->real;
    return node;
}

static Expression *parse_function_name(void) {
    const Token *token = take_token();
    const Symbol *function = parser.body ? parser.body->function : NULL;
    const char *name = function ? function->name : "";
    if (function && translation.is_cuda &&
        token_is(token, "__PRETTY_FUNCTION__"))
        name = intern_format("%s %s", type_words(function->type->base),
                             function_words(function));
    const Type *element = qualified(basic_type(TYPE_CHAR), QUALIFIER_CONST);
    return string_node(name, array_of(element, (int64_t)strlen(name) + 1),
                       token->at);
}

// The library's own calls, in particular, must not reach a program's functions.
static bool is_declared_later(const Symbol *function, const Name *name) {
    return is_builtin(name->at)
               ? !function->is_builtin && !function->owner
               : is_beyond_horizon(function->scope, function->serial);
}

Expression *overloads_node(const Name *name, Symbols functions,
                           Expression *object) {
    Unresolved *set = NEW(Unresolved);
    *set = (Unresolved){.name = *name, .object = object};
    bool has_template = false;
    EACH (function, functions) {
        if (function != functions.items && is_declared_later(*function, name))
            continue;
        *PUSH(set->functions) = *function;
        has_template = has_template || (*function)->generic;
    }
    if (has_template && looking_at("<")) {
        set->has_template_arguments = true;
        set->template_arguments = parse_template_arguments();
    }
    Expression *node =
        new_expression(EXPRESSION_OVERLOADS, basic_type(TYPE_VOID), name->at);
    node->unresolved = set;
    if (object)
        deepen(node, object->depth);
    return node;
}

static NO_RETURN void report_not_captured(const Name *name) {
    error_at(name->at,
             "'%s' belongs to an enclosing function; a lambda must capture it, "
             "with [=] or [&]",
             name->text);
}

static bool is_foreign(const Symbol *variable) {
    return !variable->is_static && variable->function &&
           !(parser.body && parser.body->function == variable->function);
}

static Expression *variable_expression(Symbol *variable, const Name *name) {
    variable->is_used = true;
    if (is_deduced(variable->type))
        error_at(name->at, "'%s' is used before its type is known", name->text);
    if (is_foreign(variable) && variable->folded)
        return copy_expression(variable->folded, name->at);
    if (is_foreign(variable) && !parser.is_unevaluated)
        report_not_captured(name);
    return through_reference(variable_node(variable, name->at));
}

static Expression *field_expression(const Entity *field, const Name *name) {
    const Type *record = field->scope->type;
    Expression *object = object_in_scope(field->scope, name->at);
    if (!object && parser.is_unevaluated)
        object = dereference(integer_node(0, pointer_to(record), name->at),
                             name->at);
    if (!object && record->record->is_closure)
        report_not_captured(name);
    if (!object && name->qualifier && token_is(parser.token - 4, "&"))
        refuse_at(name->at, "pointers to members");
    if (!object)
        error_at(name->at, "'%s' is a member of '%s', so it needs an object",
                 name->text, type_words(record));
    return field_of(object, field, name->at);
}

Expression *entity_expression(const Entity *entity, const Name *name) {
    if (entity->kind != ENTITY_FUNCTIONS)
        check_access(entity->scope, entity->access, name->text, name->at);
    switch (entity->kind) {
    case ENTITY_VARIABLE:
        return variable_expression(entity->variable, name);
    case ENTITY_FUNCTIONS:
        return overloads_node(name, entity->functions,
                              object_in_scope(entity->scope, name->at));
    case ENTITY_FIELD:
        return field_expression(entity, name);
    case ENTITY_VALUE:
        if (!entity->value)
            refuse_at(
                name->at,
                "a template's parameter as an argument in its own signature");
        if (entity->variable && is_foreign(entity->variable) &&
            !parser.is_unevaluated)
            report_not_captured(name);
        return copy_expression(entity->value, name->at);
    default:
        error_at(name->at, "expected a value, but '%s' is a %s", name->text,
                 entity->kind == ENTITY_TYPE ? "type" : "namespace");
    }
}

static Expression *parse_name(void) {
    static const char prefix[] = "__builtin_";
    Name name = read_name("an expression");
    const Entity *entity = find(&name);
    if (!entity && starts_with(name.text, prefix))
        entity =
            look_in(translation.globals, intern(name.text + strlen(prefix)));
    if (entity)
        return entity_expression(entity, &name);
    // The function may yet be found in the namespace of an argument.
    if (translation.is_cuda && looking_at("(") && !name.qualifier &&
        !unsupported_words(name.text))
        return overloads_node(&name, (Symbols){0}, NULL);
    report_undeclared(&name, looking_at("(")               ? "function"
                             : is_identifier(parser.token) ? "type"
                                                           : "name");
}

static Expression *parse_this(void) {
    Location at = take_token()->at;
    Expression *object = this_object(at);
    if (!object)
        error_at(at, "'this' exists only in a member function that is not "
                     "static, or a lambda that captures it");
    return address_of(object);
}

// NULL if none of C++'s own forms begins here.
static Expression *parse_cuda_primary(void) {
    Location at = here();
    if (is_among(parser.token, "true false"))
        return integer_node(token_is(take_token(), "true"), truth_type(), at);
    if (consume("nullptr"))
        return integer_node(0, basic_type(TYPE_NULLPTR), at);
    if (looking_at("this"))
        return parse_this();
    if (looking_at("["))
        return parse_lambda();
    if (is_among(parser.token, "static_cast reinterpret_cast const_cast"))
        return parse_named_cast();
    if (looking_at("noexcept"))
        refuse_at(at, "the noexcept operator");
    if (looking_at("::") || looking_at("operator") || starts_type(parser.token))
        return starts_type(parser.token) ? parse_functional_cast()
                                         : parse_name();
    return NULL;
}

Expression *parse_primary(void) {
    if (parser.token->kind >= TOKEN_INTEGER &&
        parser.token->kind <= TOKEN_STRING)
        return parse_literal();
    if (looking_at("(")) {
        Expression *node = parse_parenthesised();
        node->is_parenthesised = true;
        return node;
    }
    if (is_among(parser.token, "__func__ __FUNCTION__ __PRETTY_FUNCTION__"))
        return parse_function_name();
    if (looking_at("_Generic"))
        return parse_generic_selection();
    Expression *node = parse_builtin();
    if (!node && translation.is_cuda)
        node = parse_cuda_primary();
    if (node)
        return node;
    if (!is_identifier(parser.token))
        expected("an expression");
    return parse_name();
}
