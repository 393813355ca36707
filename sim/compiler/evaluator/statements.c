// Runs the statements of a constexpr function.
#include "compiler/evaluator/evaluator.h"

static Flow execute_block(Evaluation *evaluation, const Statement *block) {
    EACH (statement, block->statements) {
        Flow flow = execute_statement(evaluation, *statement);
        if (flow != FLOW_NEXT)
            return flow;
    }
    return FLOW_NEXT;
}

static Flow execute_loop(Evaluation *evaluation, const Statement *loop) {
    for (bool skips_test = loop->kind == STATEMENT_DO;
         skips_test || !loop->condition ||
         evaluate_truth(evaluation, loop->condition);
         skips_test = false) {
        Flow flow = execute_statement(evaluation, loop->body);
        if (flow == FLOW_RETURN ||
            (flow != FLOW_NEXT && evaluation->frame->target != loop))
            return flow;
        if (flow == FLOW_BREAK)
            break;
        if (loop->step)
            evaluate_value(evaluation, loop->step);
    }
    return FLOW_NEXT;
}

static Flow execute_switch(Evaluation *evaluation, const Statement *choice) {
    Frame *frame = evaluation->frame;
    uint64_t value = evaluate_value(evaluation, choice->value).integer;
    evaluation->steps += choice->cases.count;
    EACH (item, choice->cases) {
        const Statement *mark = *item;
        if (mark->is_default ? !frame->sought
                             : value - mark->low <= mark->high - mark->low)
            frame->sought = mark;
    }
    if (!frame->sought)
        return FLOW_NEXT;
    Flow flow = execute_statement(evaluation, choice->body);
    if (frame->sought)
        not_constant(evaluation, "it jumps into the middle of a statement");
    return flow == FLOW_BREAK && frame->target == choice ? FLOW_NEXT : flow;
}

static Flow execute_by_kind(Evaluation *evaluation,
                            const Statement *statement) {
    Frame *frame = evaluation->frame;
    if (frame->sought == statement)
        frame->sought = NULL;
    if (frame->sought && statement->kind != STATEMENT_BLOCK)
        return FLOW_NEXT;
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        return execute_block(evaluation, statement);
    case STATEMENT_EXPRESSION:
        evaluate_value(evaluation, statement->value);
        return FLOW_NEXT;
    case STATEMENT_DECLARATION:
        run_constant_initialiser(
            evaluation, declare_local(evaluation, frame, statement->variable));
        return FLOW_NEXT;
    case STATEMENT_IF:
        return execute_statement(
            evaluation, evaluate_truth(evaluation, statement->condition)
                            ? statement->body
                            : statement->otherwise);
    case STATEMENT_FOR:
    case STATEMENT_DO:
        return execute_loop(evaluation, statement);
    case STATEMENT_SWITCH:
        return execute_switch(evaluation, statement);
    case STATEMENT_CASE:
    case STATEMENT_LABEL:
        return FLOW_NEXT;
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
        frame->target = statement->target;
        return statement->kind == STATEMENT_BREAK ? FLOW_BREAK : FLOW_CONTINUE;
    case STATEMENT_RETURN:
        if (statement->value)
            frame->result = evaluate_value(evaluation, statement->value);
        return FLOW_RETURN;
    default:
        evaluation->at = statement->location;
        not_constant(evaluation, "this can be done only when the program runs");
        return FLOW_RETURN;
    }
}

// A failure unwinds as a return does.
Flow execute_statement(Evaluation *evaluation, const Statement *statement) {
    if (!descend(evaluation))
        return FLOW_RETURN;
    Flow flow = statement ? execute_by_kind(evaluation, statement) : FLOW_NEXT;
    evaluation->depth--;
    return flow;
}
