// The conversions that a program asks for.
#include "compiler/syntax/declarations.h"

static NO_RETURN void report_cast(const char *cast, const Type *from,
                                  const Type *to, const char *advice,
                                  Location at) {
    error_at(at, "%s cannot turn '%s' into '%s'%s", cast,
             type_words(decayed(from)), type_words(to), advice);
}

static Expression *cast_node(Expression *value, const Type *type, Location at) {
    Expression *node =
        unary_node(EXPRESSION_CONVERT, unqualified(type), value, at);
    node->is_cast = true;
    return node;
}

static Expression *reinterpret_object(Expression *object, const Type *type,
                                      Location at) {
    if (!object->is_lvalue)
        error_at(at,
                 "only a variable, an element or a member can be cast to '%s'",
                 type_words(type));
    return dereference(
        cast_node(address_of(object), pointer_to(type->base), at), at);
}

static Expression *cast_to_scalar(Expression *value, const Type *type,
                                  Location at) {
    if (value->kind == EXPRESSION_OVERLOADS &&
        match_argument(value, type, USER_NONE).rank != RANK_NONE)
        value = convert(value, type, NULL);
    Symbol *conversion = is_record(value->type)
                             ? best_conversion(value, type, USER_EXPLICIT)
                             : NULL;
    value = as_value(
        conversion ? call_function(conversion, value, (Expressions){0}, at)
                   : scalar_operand(value, NULL));
    const Type *from = value->type;
    if (!is_scalar(from) || !is_scalar(type) ||
        (is_pointer(from) && is_real(type)) ||
        (is_real(from) && is_pointer(type)))
        report_cast("a cast", from, type, "", at);
    if (translation.is_cuda && is_pointer(from) &&
        size_of(type) < size_of(from) && type->kind != TYPE_BOOL)
        report_cast("a cast", from, type, ", which is too small; use uintptr_t",
                    at);
    return cast_node(value, type, at);
}

Expression *explicit_cast(Expression *value, const Type *type, Location at) {
    if (type->kind == TYPE_VOID)
        return cast_node(as_value(value), type, at);
    if (type->is_reference) {
        if (match_argument(value, type, USER_IMPLICIT).rank != RANK_NONE)
            return dereference(convert(value, type, NULL), at);
        return reinterpret_object(value, type, at);
    }
    if (!is_record(type))
        return cast_to_scalar(value, type, at);
    if (!translation.is_cuda && !same_unqualified(value->type, type))
        report_cast("a cast", value->type, type, "", at);
    return make_temporary(unqualified(type), value, true);
}

static bool loses_const(const Type *from, const Type *to) {
    return from->kind == TYPE_POINTER && to->kind == TYPE_POINTER &&
           is_const(from->base) && !is_const(to->base);
}

static bool is_static_cast(Expression *value, const Type *from,
                           const Type *to) {
    if (to->kind == TYPE_VOID || is_record(to) || is_record(from) ||
        match_argument(value, to, USER_EXPLICIT).rank != RANK_NONE)
        return true;
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER)
        return from->base->kind == TYPE_VOID && !to->is_reference;
    return is_arithmetic(from) && is_arithmetic(to);
}

Expression *parse_named_cast(void) {
    const Token *keyword = take_token();
    Location at = keyword->at;
    expect_token("<");
    const Type *type = parse_type_name();
    expect_closing_angle();
    Expression *value = parse_parenthesised();
    const Type *from =
        type->is_reference ? pointer_to(value->type) : decayed(value->type);
    if (!token_is(keyword, "const_cast") && loses_const(from, type))
        report_cast(keyword->text, value->type, type,
                    "; only const_cast removes const", at);
    if (token_is(keyword, "static_cast")) {
        if (!is_static_cast(value, from, type))
            report_cast(keyword->text, value->type, type,
                        is_pointer(type) ? "; that takes reinterpret_cast" : "",
                        at);
        return explicit_cast(value, type, at);
    }
    if (type->is_reference)
        return reinterpret_object(value, type, at);
    value = as_value(value);
    if (!is_pointer(value->type) && !is_pointer(type) &&
        !same_unqualified(value->type, type))
        report_cast(keyword->text, value->type, type,
                    "; it is for pointers and references", at);
    return explicit_cast(value, type, at);
}

Expression *parse_functional_cast(void) {
    Location at = here();
    const Type *type = parse_simple_type();
    if (is_deduced(type))
        error_at(at, "'auto' cannot be used here");
    if (looking_at("{"))
        return make_temporary(type, parse_braces(), true);
    if (!looking_at("("))
        error_at(at, "expected a value, but '%s' is a type", type_words(type));
    Expressions arguments = parse_arguments();
    if (arguments.count == 1 && arguments.items[0]->kind != EXPRESSION_BRACES)
        return explicit_cast(arguments.items[0], type, at);
    if (type->kind == TYPE_VOID && !arguments.count)
        return nothing(at);
    require_complete(type, at, "this value");
    Symbol *variable = new_variable(NULL, type, at);
    initialise_with_arguments(variable_target(variable), arguments, at);
    return through_reference(temporary_node(variable));
}
