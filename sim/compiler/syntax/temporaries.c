// The hidden variables and loops that expressions need.
#include "compiler/syntax/declarations.h"

Symbol *new_variable(const char *name, const Type *type, Location at) {
    Symbol *variable = NEW(Symbol);
    *variable = (Symbol){.kind = SYMBOL_VARIABLE,
                         .name = name,
                         .location = at,
                         .type = type,
                         .is_defined = true,
                         .is_builtin = is_builtin(at),
                         .is_implicit = !name,
                         .is_used = !name,
                         .alignment = alignment_of(type),
                         .serial = translation.serial++};
    return variable;
}

Expression *temporary_node(Symbol *variable) {
    Expression *node = new_expression(EXPRESSION_TEMPORARY, variable->type,
                                      variable->location);
    node->symbol = variable;
    if (variable->initialiser)
        EACH (part, variable->initialiser->parts)
            deepen(node, part->value->depth);
    return node;
}

// The copy is of bytes, so it is not an object to be destroyed.
Expression *temporary_holding(Expression *value) {
    Symbol *variable =
        new_variable(NULL, unqualified(value->type), value->location);
    variable->is_managed = true;
    store(variable_target(variable), value);
    return temporary_node(variable);
}

Expression *reusable_value(Expression *value, Expression **setup) {
    Expression *temporary = temporary_holding(value);
    *setup = sequence(*setup, cast_to(temporary, basic_type(TYPE_VOID)));
    return variable_node(temporary->symbol, value->location);
}

Expression *reusable_object(Expression *object, Expression **setup) {
    if (object->kind == EXPRESSION_VARIABLE)
        return object;
    if (object->kind == EXPRESSION_MEMBER)
        return member_node(reusable_object(object->left, setup), object->member,
                           object->location);
    return dereference(reusable_value(address_of(object), setup),
                       object->location);
}

static Symbol *temporary_at(const Expression *address) {
    while (address->kind == EXPRESSION_CONVERT)
        address = address->left;
    if (address->kind != EXPRESSION_ADDRESS)
        return NULL;
    const Expression *object = outermost_object(address->left);
    if (object->kind == EXPRESSION_DEREFERENCE &&
        object->left->type->is_reference)
        return temporary_at(object->left);
    return object->kind == EXPRESSION_TEMPORARY ? object->symbol : NULL;
}

// A temporary lives as long as a reference that is bound to it or to its
// member, even if that reference is itself a member in braces.
void extend_temporaries(const Symbol *variable) {
    if (!variable->initialiser)
        return;
    EACH (part, variable->initialiser->parts) {
        Symbol *temporary =
            part->type->is_reference ? temporary_at(part->value) : NULL;
        if (temporary && variable->is_static)
            refuse_at(variable->location, "a static reference to a temporary");
        if (temporary && !temporary->is_managed) {
            temporary->is_managed = true;
            add_live(temporary, false);
        }
    }
}

static void collect_temporary(Expression *node, void *data) {
    if (node->kind != EXPRESSION_TEMPORARY || node->symbol->is_managed ||
        !needs_destruction(node->type))
        return;
    node->symbol->is_managed = true;
    *PUSH(*(Symbols *)data) = node->symbol;
}

static int latest_first(const void *a, const void *b) {
    return (*(Symbol *const *)a)->serial < (*(Symbol *const *)b)->serial ? 1
                                                                         : -1;
}

// A temporary under ?:, && or || may never be made, so each sets a flag.
static Expression *destroy_temporaries(Symbols temporaries, Expression **setup,
                                       Location at) {
    const Type *flag_type = basic_type(TYPE_BOOL);
    Expression *ending = NULL;
    qsort((void *)temporaries.items, temporaries.count, sizeof(Symbol *),
          latest_first);
    EACH (temporary, temporaries) {
        Expression *flag =
            reusable_value(integer_node(0, flag_type, at), setup);
        add_effect((Target){.into = (*temporary)->initialiser},
                   assign_node(flag, integer_node(1, flag_type, at), at));
        Expression *destruction =
            destruction_of(variable_node(*temporary, at), at);
        ending = sequence(ending,
                          conditional_node(flag, destruction, nothing(at), at));
    }
    return ending;
}

Expression *full_expression(Expression *expression) {
    Symbols temporaries = {0};
    if (translation.has_destructors)
        visit_expression(expression,
                         &(Visitor){collect_temporary, NULL, &temporaries});
    if (!temporaries.count)
        return expression;
    Expression *setup = NULL, *result = NULL;
    Expression *ending =
        destroy_temporaries(temporaries, &setup, expression->location);
    if (expression->type->kind == TYPE_VOID)
        setup = sequence(setup, expression);
    else
        result = reusable_value(expression, &setup);
    return sequence(sequence(setup, ending), result);
}

void finish_initialiser(Initialiser *initialiser, Location at) {
    Symbols temporaries = {0};
    if (translation.has_destructors)
        visit_initialiser(initialiser,
                          &(Visitor){collect_temporary, NULL, &temporaries});
    if (!temporaries.count)
        return;
    Initialiser original = *initialiser;
    Target target = {.into = initialiser};
    Expression *setup = NULL;
    Expression *ending = destroy_temporaries(temporaries, &setup, at);
    initialiser->parts.items = NULL;
    initialiser->parts.count = 0;
    add_effect(target, setup);
    EACH (part, original.parts)
        *PUSH(initialiser->parts) = *part;
    add_effect(target, ending);
}

static Expression *step_by_one(Expression *index, ExpressionKind operation) {
    Location at = index->location;
    Expression *step = binary_node(EXPRESSION_MODIFY, size_type(), index,
                                   size_node(1, at), at);
    step->operation = operation;
    step->operation_type = size_type();
    step->gives_old_value = true;
    return step;
}

static Repetition repeat_from(Expression *start) {
    Location at = start->location;
    Symbol *counter = temporary_holding(start)->symbol;
    Repetition repetition = {new_statement(STATEMENT_BLOCK, at),
                             new_statement(STATEMENT_FOR, at),
                             variable_node(counter, at)};
    add_statement(repetition.block, declaration_statement(counter));
    return repetition;
}

Repetition repeat_up(uint64_t first, Expression *count) {
    Repetition repetition = repeat_from(size_node(first, count->location));
    repetition.loop->condition =
        binary_node(EXPRESSION_LESS, truth_type(), repetition.index, count,
                    count->location);
    repetition.loop->step = step_by_one(repetition.index, EXPRESSION_ADD);
    return repetition;
}

Repetition repeat_down(Expression *count) {
    Repetition repetition = repeat_from(count);
    repetition.loop->condition =
        step_by_one(repetition.index, EXPRESSION_SUBTRACT);
    return repetition;
}

Expression *repeated(Repetition repetition, Expression *action) {
    repetition.loop->body = expression_statement(action);
    add_statement(repetition.block, measured(repetition.loop));
    Expression *node =
        new_expression(EXPRESSION_STATEMENTS, basic_type(TYPE_VOID),
                       repetition.loop->location);
    node->body = repetition.block;
    deepen(node, node->body->depth);
    return node;
}
