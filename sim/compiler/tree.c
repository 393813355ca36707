// Walks the tree.
#include "compiler/tree.h"

void visit_initialiser(const Initialiser *initialiser, const Visitor *visitor) {
    if (!initialiser)
        return;
    EACH (part, initialiser->parts)
        visit_expression(part->value, visitor);
}

void visit_expression(Expression *expression, const Visitor *visitor) {
    if (!expression)
        return;
    if (visitor->expression)
        visitor->expression(expression, visitor->data);
    if (expression->kind == EXPRESSION_TEMPORARY)
        visit_initialiser(expression->symbol->initialiser, visitor);
    if (expression->kind == EXPRESSION_STATEMENTS)
        visit_statement(expression->body, visitor);
    if (expression->kind == EXPRESSION_LAUNCH)
        for (int i = 0; i < 4; i++)
            visit_expression(expression->configuration[i], visitor);
    visit_expression(expression->condition, visitor);
    visit_expression(expression->left, visitor);
    visit_expression(expression->right, visitor);
    EACH (argument, expression->arguments)
        visit_expression(*argument, visitor);
}

void visit_statement(Statement *statement, const Visitor *visitor) {
    if (!statement)
        return;
    if (visitor->statement)
        visitor->statement(statement, visitor->data);
    if (statement->kind == STATEMENT_DECLARATION)
        visit_initialiser(statement->variable->initialiser, visitor);
    if (statement->kind == STATEMENT_ASM) {
        EACH (output, statement->assembly->outputs)
            visit_expression(output->value, visitor);
        EACH (input, statement->assembly->inputs)
            visit_expression(input->value, visitor);
    }
    visit_expression(statement->value, visitor);
    visit_expression(statement->condition, visitor);
    visit_statement(statement->body, visitor);
    visit_expression(statement->step, visitor);
    visit_statement(statement->otherwise, visitor);
    EACH (inner, statement->statements)
        visit_statement(*inner, visitor);
}
