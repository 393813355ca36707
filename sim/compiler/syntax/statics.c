// How variables with static storage get their first values, and are destroyed.
#include "compiler/syntax/declarations.h"

void list_variable(Symbol *variable) {
    give_link_name(variable);
    *PUSH(translation.unit->symbols) = variable;
}

static Symbol *hidden_static(const Type *type, Location at) {
    Symbol *variable = new_variable(NULL, type, at);
    variable->is_static = true;
    variable->linkage = LINKAGE_INTERNAL;
    variable->name = variable->link_name =
        intern_format("__hidden%u", variable->serial);
    *PUSH(translation.unit->symbols) = variable;
    return variable;
}

Symbol *static_literal(const Type *type, Expression *braces) {
    Symbol *literal = hidden_static(type, braces->location);
    literal->type = initialise(variable_target(literal), braces, false);
    finish_static(literal);
    return literal;
}

static bool is_on_device(const Symbol *variable) {
    return variable->memory != MEMORY_DEFAULT ||
           (variable->function && in_device_code());
}

static Expression *dynamic_initialisation(Symbol *variable) {
    Location at = variable->location;
    if (!translation.is_cuda)
        error_at(
            at, "in C, a global or static variable must start with a constant; "
                "assign to it inside a function instead");
    if (is_on_device(variable))
        error_at(at,
                 "dynamic initialization is not supported for a %s variable; "
                 "it must "
                 "start with a constant",
                 variable->memory == MEMORY_CONSTANT ? "__constant__"
                                                     : "__device__");
    Target target = target_for(variable_node(variable, at));
    target.into = variable->initialiser;
    target.into->is_zeroed = false; // it is already
    variable->initialiser = NULL;
    variable->is_set_dynamically = true;
    return initialisation_of(target);
}

static Expression *destruction_at_exit(Symbol *variable) {
    Location at = variable->location;
    Statement *body = new_statement(STATEMENT_BLOCK, at);
    add_statement(body, expression_statement(
                            destruction_of(variable_node(variable, at), at)));
    return call_library("atexit",
                        function_address(synthesise_function(body), at));
}

static Statement *first_time_only(Statement *steps, const Symbol *variable) {
    Location at = steps->location;
    const Type *type = basic_type(TYPE_BOOL);
    Symbol *guard = hidden_static(type, at);
    guard->link_name = intern_format("%s_guard", variable->link_name);
    guard->linkage = variable->linkage;
    guard->is_inline = variable->is_inline;
    Expression *is_done = variable_node(guard, at);
    Statement *check = new_statement(STATEMENT_IF, at);
    check->condition = unary_node(EXPRESSION_NOT, type, is_done, at);
    check->body = new_statement(STATEMENT_BLOCK, at);
    add_statement(check->body, steps);
    add_statement(check->body, expression_statement(assign_node(
                                   is_done, integer_node(1, type, at), at)));
    return measured(check);
}

void finish_static(Symbol *variable) {
    Expression *steps = NULL;
    const Initialiser *initialiser = variable->initialiser;
    request_bodies_in(initialiser);
    if (initialiser && initialiser->parts.count &&
        !evaluate_initialiser(variable, &(StaticData){0}))
        steps = full_expression(dynamic_initialisation(variable));
    if (needs_destruction(variable->type) && !is_on_device(variable))
        steps = sequence(steps, destruction_at_exit(variable));
    if (!steps)
        return;
    Statement *statement = expression_statement(steps);
    if (variable->function || variable->is_inline)
        statement = first_time_only(statement, variable);
    if (variable->function) {
        emit_statement(statement);
        return;
    }
    if (!translation.initialisation)
        translation.initialisation =
            new_statement(STATEMENT_BLOCK, variable->location);
    add_statement(translation.initialisation, statement);
}
