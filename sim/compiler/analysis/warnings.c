// Warns of what is allowed, but is almost certainly a mistake.
#include "compiler/analysis/analysis.h"

typedef struct {
    const Symbol *function;
    Map is_set;    // the locals that are given a value somewhere
    Map first_use; // of each local
} Body;

static void check_condition(const Expression *condition) {
    if (!condition)
        return;
    const Expression *test = without_conversions(condition);
    if (test->kind == EXPRESSION_ASSIGN && !test->is_parenthesised &&
        test->left->kind != EXPRESSION_TEMPORARY &&
        (test->left->kind != EXPRESSION_VARIABLE || test->left->symbol->name))
        warn_at(test->location,
                "this condition assigns a value; to compare, write ==, and if "
                "you do mean =, add another pair of parentheses");
}

static void check_result(const Expression *value) {
    while (value->kind == EXPRESSION_CONVERT ||
           value->kind == EXPRESSION_POINTER_ADD)
        value = value->left;
    if (value->kind != EXPRESSION_ADDRESS && value->kind != EXPRESSION_DECAY)
        return;
    const Expression *whole = whole_object(value->left);
    if (whole->kind == EXPRESSION_VARIABLE && !whole->symbol->is_static &&
        whole->symbol->name)
        warn_at(whole->location,
                "this returns the address of '%s', a local variable, which "
                "ends when the function does",
                whole->symbol->name);
}

static void check_effect(const Expression *value) {
    if (value->kind == EXPRESSION_EQUAL && !value->is_parenthesised)
        warn_at(value->location, "the result of this comparison is not used; "
                                 "to assign, write =");
}

static bool is_literal(const Expression *value) {
    value = without_conversions(value);
    return value->kind == EXPRESSION_INTEGER && !value->is_folded;
}

// A named constant may rule out the very code that it would spoil.
static void check_operation(const Expression *operation, ExpressionKind kind,
                            const Type *type) {
    if (!is_integer(type) || !is_literal(operation->right))
        return;
    uint64_t right = without_conversions(operation->right)->integer;
    if ((kind == EXPRESSION_DIVIDE || kind == EXPRESSION_REMAINDER) && !right)
        warn_at(operation->location, "this divides by zero");
    if ((kind == EXPRESSION_SHIFT_LEFT || kind == EXPRESSION_SHIFT_RIGHT) &&
        right >= 8 * size_of(type))
        warn_at(operation->location,
                "'%s' has only %u bits, so it cannot be shifted this far",
                type_words(type), 8 * (unsigned)size_of(type));
}

static bool is_string(const Expression *value) {
    value = without_conversions(value);
    return value->kind == EXPRESSION_DECAY &&
           value->left->kind == EXPRESSION_STRING;
}

static void check_equality(const Expression *comparison) {
    const Expression *left = comparison->left, *right = comparison->right;
    if ((is_string(left) || is_string(right)) &&
        without_conversions(left)->kind != EXPRESSION_INTEGER &&
        without_conversions(right)->kind != EXPRESSION_INTEGER)
        warn_at(comparison->location,
                "this compares two addresses, and not the characters at them; "
                "use strcmp");
}

static void mark_as_set(Body *body, const Expression *object) {
    const Expression *whole = whole_object(object);
    if (whole->kind == EXPRESSION_VARIABLE)
        map_put(&body->is_set, whole->symbol, body);
}

static void check_expression(Expression *expression, void *data) {
    Body *body = data;
    switch (expression->kind) {
    case EXPRESSION_VARIABLE:
        if (!map_get(&body->first_use, expression->symbol))
            map_put(&body->first_use, expression->symbol, expression);
        break;
    case EXPRESSION_CONVERT: // "(void)unused;" reads nothing
        if (expression->type->kind == TYPE_VOID)
            mark_as_set(body, expression->left);
        break;
    case EXPRESSION_ASSIGN:
    case EXPRESSION_ADDRESS:
        mark_as_set(body, expression->left);
        break;
    case EXPRESSION_MODIFY:
        check_operation(expression, expression->operation,
                        expression->operation_type);
        break;
    case EXPRESSION_DIVIDE:
    case EXPRESSION_REMAINDER:
    case EXPRESSION_SHIFT_LEFT:
    case EXPRESSION_SHIFT_RIGHT:
        check_operation(expression, expression->kind, expression->type);
        break;
    case EXPRESSION_EQUAL:
    case EXPRESSION_NOT_EQUAL:
        check_equality(expression);
        break;
    case EXPRESSION_CALL:
        check_format_arguments(expression);
        break;
    default:
        break;
    }
}

static void check_statement(Statement *statement, void *data) {
    Body *body = data;
    check_condition(statement->condition);
    if (statement->kind == STATEMENT_EXPRESSION)
        check_effect(statement->value);
    if (statement->kind == STATEMENT_RETURN && statement->value &&
        is_pointer(statement->value->type))
        check_result(statement->value);
    if (statement->kind == STATEMENT_ASM)
        EACH (output, statement->assembly->outputs)
            mark_as_set(body, output->value);
}

static void check_locals_are_set(const Body *body) {
    EACH (item, body->function->locals) {
        const Symbol *local = *item;
        const Expression *use = map_get(&body->first_use, local);
        if (!use || !local->name || local->initialiser ||
            !is_scalar(local->type) || map_get(&body->is_set, local))
            continue;
        note_at(local->location, "it is declared here, with no first value");
        warn_at(use->location, "'%s' is used before its value is set",
                local->name);
    }
}

static void check_function(const Symbol *function) {
    Body body = {.function = function};
    visit_statement(function->body,
                    &(Visitor){check_expression, check_statement, &body});
    check_locals_are_set(&body);
    if (function->type->base->kind != TYPE_VOID &&
        !same(function->name, "main") && can_reach_end(function->body))
        warn_at(function->end,
                "'%s' can reach its end without returning a value",
                function->name);
}

void give_warnings(const Unit *unit) {
    EACH (item, unit->symbols) {
        const Symbol *symbol = *item;
        if (symbol->body && !is_builtin(symbol->location) &&
            !symbol->is_implicit)
            check_function(symbol);
    }
}
