// Whether a function can run off its end. In doubt the answer is no, since it
// leads to a warning.
#include "compiler/analysis/analysis.h"

static bool is_always(const Expression *condition, bool truth) {
    Constant constant;
    return evaluate_constant(condition, &constant) &&
           constant.kind == CONSTANT_INTEGER &&
           (constant.integer != 0) == truth;
}

static bool can_finish(const Statement *statement, bool is_reached,
                       Map *targets);

static bool can_return(const Expression *expression, Map *targets) {
    if (!expression)
        return true;
    const Expression *left = expression->left, *right = expression->right;
    switch (expression->kind) {
    case EXPRESSION_UNREACHABLE:
        return false;
    case EXPRESSION_CALL:
        return !expression->symbol || !expression->symbol->is_noreturn;
    case EXPRESSION_CONVERT:
    case EXPRESSION_COMMA:
        return can_return(left, targets) && can_return(right, targets);
    case EXPRESSION_CONDITIONAL: // as in assert(0)
        return (!is_always(expression->condition, false) &&
                can_return(left, targets)) ||
               (!is_always(expression->condition, true) &&
                can_return(right, targets));
    case EXPRESSION_OR:
        return !is_always(left, false) || can_return(right, targets);
    case EXPRESSION_STATEMENTS:
        return can_finish(expression->body, true, targets) &&
               can_return(left, targets);
    default:
        return true;
    }
}

static bool covers_every_value(const Statement *choice) {
    EACH (mark, choice->cases)
        if ((*mark)->is_default)
            return true;
    TypeKind kind = without_conversions(choice->value)->type->kind;
    return kind == TYPE_ENUM || kind == TYPE_BOOL;
}

static bool can_finish_if(const Statement *statement, bool is_reached,
                          Map *targets) {
    const Expression *test = statement->condition;
    bool first = can_finish(statement->body,
                            is_reached && !is_always(test, false), targets);
    bool second = can_finish(statement->otherwise,
                             is_reached && !is_always(test, true), targets);
    return first || second;
}

static bool can_finish_loop(const Statement *loop, bool is_reached,
                            Map *targets) {
    bool is_tested = can_finish(loop->body, is_reached, targets) ||
                     (is_reached && loop->kind == STATEMENT_FOR);
    return map_get(targets, loop) ||
           (is_tested && loop->condition && !is_always(loop->condition, true));
}

// `targets` gathers the labels that are gone to, and what a break leaves.
static bool can_finish(const Statement *statement, bool is_reached,
                       Map *targets) {
    if (!statement)
        return is_reached;
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        EACH (inner, statement->statements)
            is_reached = can_finish(*inner, is_reached, targets);
        return is_reached;
    case STATEMENT_EXPRESSION:
        return is_reached && can_return(statement->value, targets);
    case STATEMENT_DECLARATION:
        return is_reached;
    case STATEMENT_IF:
        return can_finish_if(statement, is_reached, targets);
    case STATEMENT_FOR:
    case STATEMENT_DO:
        return can_finish_loop(statement, is_reached, targets);
    case STATEMENT_SWITCH:
        return can_finish(statement->body, false, targets) ||
               map_get(targets, statement) ||
               (is_reached && !covers_every_value(statement));
    case STATEMENT_CASE:
        return true;
    case STATEMENT_LABEL:
        return is_reached || map_get(targets, statement->label);
    case STATEMENT_GOTO:
        if (is_reached)
            map_put(targets, statement->label, targets);
        return false;
    case STATEMENT_BREAK:
        if (is_reached)
            map_put(targets, statement->target, targets);
        return false;
    case STATEMENT_ASM:
        return is_reached && !strstr(statement->assembly->text, "trap");
    default:
        return false;
    }
}

bool can_reach_end(const Statement *body) {
    Map targets = {0};
    return can_finish(body, true, &targets);
}
