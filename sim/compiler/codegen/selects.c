// Does away with a branch round a few harmless instructions. They are done
// either way, and then their results are selected or their tests are combined.
#include "compiler/codegen/passes.h"

#define MAX_SPECULATED 4

static bool is_cheap(const Block *block) {
    int count = 0;
    for (const Value *value = block->first; value != block->last;
         value = value->next)
        if (!is_harmless(value) || value->op == OP_DIVIDE ||
            value->op == OP_REMAINDER || ++count > MAX_SPECULATED)
            return false;
    return block->predecessors.count == 1;
}

static void speculate(Block *block, Value *branch) {
    while (block->first != block->last) {
        Value *value = block->first;
        remove_value(value);
        insert_before(branch, value);
    }
}

static bool is_arm(const Block *block) {
    return block->last->op == OP_JUMP && is_cheap(block) &&
           block->successors[0]->position > block->position;
}

static bool has_predicate_phi(const Block *block) {
    for (const Value *phi = block->first; phi->op == OP_PHI; phi = phi->next)
        if (phi->kind == PREDICATE)
            return true;
    return false;
}

// Both ways into the join are given the value that the branch would choose.
static void select_phis(Value *branch, Block *join, Block *const *ends) {
    unsigned yes = predecessor_index(join, ends[0]);
    unsigned no = predecessor_index(join, ends[1]);
    for (Value *phi = join->first; phi->op == OP_PHI; phi = phi->next) {
        if (operand(phi, yes) == operand(phi, no))
            continue;
        Value *select = new_value(OP_SELECT, phi->kind, 3);
        select->operands[0] = operand(branch, 0);
        select->operands[1] = operand(phi, yes);
        select->operands[2] = operand(phi, no);
        phi->operands[yes] = phi->operands[no] = insert_before(branch, select);
    }
}

static void discard(Function *function, Block *block) {
    while (block->successors[0])
        remove_edge(block, 0);
    remove_block(function, block);
}

static bool convert_arms(Function *function, Block *block) {
    Block *ends[2], *joins[2];
    for (int i = 0; i < 2; i++) {
        Block *next = block->successors[i];
        ends[i] = is_arm(next) ? next : block;
        joins[i] = is_arm(next) ? next->successors[0] : next;
    }
    if (joins[0] != joins[1] || has_predicate_phi(joins[0]))
        return false;
    for (int i = 0; i < 2; i++)
        if (ends[i] != block)
            speculate(ends[i], block->last);
    select_phis(block->last, joins[0], ends);
    unsigned dropped = ends[1] != block;
    keep_successor(block, 1 - dropped);
    discard(function, ends[dropped]);
    return true;
}

static Value *predicate_for(Value *branch, Value *next, bool is_negated) {
    Value *predicate = operand(branch, 0);
    return is_negated ? insert_before(
                            next, value_of(OP_NOT, PREDICATE, predicate, NULL))
                      : predicate;
}

// The second test of a && b or a || b shares one of the first's targets.
static bool combine_tests(Function *function, Block *block) {
    Block *second = block->next;
    unsigned side = block->successors[1] == second;
    Block *shared = block->successors[1 - side];
    if (block->successors[side] != second || second->last->op != OP_BRANCH ||
        !is_cheap(second) || has_predicate_phi(shared) ||
        (second->successors[0] != shared && second->successors[1] != shared))
        return false;
    unsigned onward = second->successors[0] == shared;
    Value *branch = block->last;
    speculate(second, branch);
    select_phis(branch, shared,
                (Block *[]){side ? block : second, side ? second : block});
    bool uses_or = side && onward;
    Value *first_test = predicate_for(branch, branch, side && !uses_or);
    Value *second_test =
        predicate_for(second->last, branch, onward && !uses_or);
    branch->operands[0] =
        insert_before(branch, value_of(uses_or ? OP_OR : OP_AND, PREDICATE,
                                       first_test, second_test));
    remove_edge(second, 1 - onward);
    replace_predecessor(second->successors[0], second, block);
    block->successors[uses_or] = second->successors[0];
    block->successors[!uses_or] = shared;
    remove_block(function, second);
    return true;
}

bool convert_branches(Function *function) {
    bool has_changed = false;
    for (Block *block = function->last; block; block = block->previous)
        if (block->last->op == OP_BRANCH && block->next)
            has_changed |=
                convert_arms(function, block) || combine_tests(function, block);
    return has_changed;
}
