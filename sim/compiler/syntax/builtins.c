// _Generic, and those of gcc's built-in functions that are not ordinary calls.
#include "compiler/syntax/declarations.h"
#include <math.h>

enum { VARIADIC_SLOT_BYTES = 8 };

static Expression *parse_last(void) {
    expect_token(",");
    return parse_assignment();
}

static Expression *parse_va_list(void) {
    Expression *list = parse_assignment();
    if (!same_type(list->type, pointer_to(basic_type(TYPE_CHAR))))
        error_at(list->location, "expected a va_list, but this is '%s'",
                 type_words(list->type));
    return list;
}

static Expression *as_void(Expression *value) {
    return cast_to(as_value(value), basic_type(TYPE_VOID));
}

static Expression *parse_va_start(Location at) {
    Expression *list = parse_va_list();
    parse_last();
    if (!parser.body || !parser.body->function->type->is_variadic)
        error_at(at,
                 "va_start belongs in a function whose parameters end in ...");
    return as_void(builtin_assign(
        list, new_expression(EXPRESSION_VARIADIC_ARGUMENTS, list->type, at),
        at));
}

static Expression *parse_va_arg(Location at) {
    Expression *list = parse_va_list();
    expect_token(",");
    const Type *type = parse_type_name();
    if (!is_scalar(type) || type->is_reference)
        refuse_at(at, "va_arg of the type '%s'", type_words(type));
    if (type->kind == TYPE_FLOAT)
        error_at(at, "a float is passed through ... as a double; ask for that");
    Expression *slot = builtin_modify(binary_operator("+"), list,
                                      size_node(VARIADIC_SLOT_BYTES, at), at);
    slot->gives_old_value = true;
    slot->is_lvalue = false;
    return explicit_cast(dereference(cast_to(slot, pointer_to(type)), at), type,
                         at);
}

static Expression *parse_va_end(Location at) {
    (void)at;
    return as_void(parse_va_list());
}

static Expression *parse_va_copy(Location at) {
    Expression *list = parse_va_list();
    return as_void(builtin_assign(list, parse_last(), at));
}

static uint64_t parse_member_offset(const Type **type) {
    Name name = read_name("the name of a member");
    if (!is_record(*type))
        error_at(name.at, "only a struct has members");
    require_complete(*type, name.at, "this object");
    for (uint64_t offset = 0;;) {
        const Entity *field = look_in((*type)->record->scope, name.text);
        if (!field || field->kind != ENTITY_FIELD)
            report_no_member(*type, &name);
        const Member *member = &(*type)->record->members.items[field->index];
        if (member->is_bit_field)
            error_at(name.at, "a bit-field has no offset in bytes");
        offset += member->offset;
        *type = member->type;
        if (member->name)
            return offset;
    }
}

static Expression *parse_offsetof(Location at) {
    const Type *type = parse_type_name();
    expect_token(",");
    uint64_t offset = parse_member_offset(&type);
    for (;;) {
        if (consume(".")) {
            offset += parse_member_offset(&type);
        } else if (type->kind == TYPE_ARRAY && consume("[")) {
            type = type->base;
            offset += (uint64_t)parse_integer("this index") * size_of(type);
            expect_token("]");
        } else {
            return size_node(offset, at);
        }
    }
}

static Expression *parse_expect(Location at) {
    (void)at;
    Expression *value =
        convert(parse_assignment(), basic_type(TYPE_LONG), NULL);
    parse_last();
    return value;
}

static Expression *parse_unreachable(Location at) {
    return new_expression(EXPRESSION_UNREACHABLE, basic_type(TYPE_VOID), at);
}

static Expression *parse_alloca(Location at) {
    if (!parser.body)
        error_at(at, "alloca belongs in a function");
    return unary_node(EXPRESSION_ALLOCA, pointer_to(basic_type(TYPE_VOID)),
                      convert(parse_assignment(), size_type(), NULL), at);
}

static Expression *parse_assume(Location at) {
    parse_unevaluated(parse_assignment);
    return nothing(at);
}

static Expression *parse_assume_aligned(Location at) {
    Expression *pointer = parse_assignment();
    while (looking_at(","))
        parse_last();
    return explicit_cast(pointer, pointer_to(basic_type(TYPE_VOID)), at);
}

static Expression *parse_constant_p(Location at) {
    Expression *value = as_value(parse_unevaluated(parse_assignment));
    Constant constant;
    return integer_node(is_scalar(value->type) &&
                            evaluate_constant(value, &constant),
                        basic_type(TYPE_INT), at);
}

static Expression *parse_types_compatible_p(Location at) {
    const Type *first = unqualified(parse_type_name());
    expect_token(",");
    return integer_node(are_compatible(first, unqualified(parse_type_name())),
                        basic_type(TYPE_INT), at);
}

static const struct {
    const char *name;
    Expression *(*parse_operands)(Location at);
    TypeKind type; // of a constant, which has no such function
    double value;
} builtins[] = {
    {"va_start", .parse_operands = parse_va_start},
    {"va_arg", .parse_operands = parse_va_arg},
    {"va_end", .parse_operands = parse_va_end},
    {"va_copy", .parse_operands = parse_va_copy},
    {"offsetof", .parse_operands = parse_offsetof},
    {"expect", .parse_operands = parse_expect},
    {"unreachable", .parse_operands = parse_unreachable},
    {"alloca", .parse_operands = parse_alloca},
    {"assume", .parse_operands = parse_assume},
    {"assume_aligned", .parse_operands = parse_assume_aligned},
    {"constant_p", .parse_operands = parse_constant_p},
    {"types_compatible_p", .parse_operands = parse_types_compatible_p},
    {"inf", NULL, TYPE_DOUBLE, INFINITY},
    {"inff", NULL, TYPE_FLOAT, INFINITY},
    {"huge_val", NULL, TYPE_DOUBLE, INFINITY},
    {"huge_valf", NULL, TYPE_FLOAT, INFINITY},
    {"nan", NULL, TYPE_DOUBLE, NAN},
    {"nanf", NULL, TYPE_FLOAT, NAN},
};

Expression *parse_builtin(void) {
    static const char prefix[] = "__builtin_";
    Location at = here();
    if (consume("__null"))
        return integer_node(0, basic_type(TYPE_LONG), at);
    if (!starts_with(parser.token->text, prefix))
        return NULL;
    for (size_t i = 0; i < COUNT(builtins); i++) {
        if (!same(parser.token->text + strlen(prefix), builtins[i].name))
            continue;
        take_token();
        const Token *opening = parser.token;
        expect_token("(");
        if (!builtins[i].parse_operands && parser.token->kind == TOKEN_STRING)
            take_token();
        Expression *node =
            builtins[i].parse_operands
                ? builtins[i].parse_operands(at)
                : constant_node((Constant){.real = builtins[i].value},
                                basic_type(builtins[i].type), at);
        expect_closing(opening);
        return node;
    }
    return NULL;
}

Expression *parse_generic_selection(void) {
    Location at = take_token()->at;
    expect_token("(");
    const Type *type =
        decayed(as_value(parse_unevaluated(parse_assignment))->type);
    Expression *chosen = NULL, *fallback = NULL;
    while (consume(",")) {
        // No value has this type, but lists of every arithmetic type name it.
        bool is_long_double = looking_at("long") && next_is("double");
        if (is_long_double) {
            defer_until(",");
            continue;
        }
        const Type *option = consume("default") ? NULL : parse_type_name();
        expect_token(":");
        Expression *value = parse_assignment();
        Expression **slot = !option                        ? &fallback
                            : are_compatible(option, type) ? &chosen
                                                           : NULL;
        if (slot && *slot)
            error_at(value->location, "_Generic has two choices for one type");
        if (slot)
            *slot = value;
    }
    expect_token(")");
    if (!chosen && !fallback)
        error_at(at, "_Generic has no choice for the type '%s'",
                 type_words(type));
    return chosen ? chosen : fallback;
}
