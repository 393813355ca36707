// Unrolls innermost loops whose number of iterations is known, completely. The
// values that pass into, round and out of the loop are first put in locals, so
// that its blocks can simply be repeated.
#include "compiler/codegen/passes.h"

// In instructions, before the copies have been simplified.
#define MAX_UNROLLED 1500
#define MAX_UNROLLED_ON_REQUEST 30000
#define MAX_UNROLLED_FUNCTION 100000
#define MAX_UNASKED_ITERATIONS 64
#define MAX_EVALUATION_DEPTH 6

typedef struct {
    Loop loop;
    unsigned iterations;
} Plan;

typedef LIST(Plan) Plans;

// What a value is on this iteration, where each of the head's phis has its own
// in `link`. NULL if that is not known.
static Value *evaluate(Value *value, const Loop *loop, int depth) {
    if (value->op == OP_CONSTANT)
        return value;
    if (value->op == OP_PHI && value->block == loop->head)
        return value->link;
    if (value->op < OP_ADD || value->op > OP_SELECT ||
        depth == MAX_EVALUATION_DEPTH)
        return NULL;
    Value *constants[3];
    for (unsigned i = 0; i < value->operand_count; i++) {
        constants[i] = evaluate(operand(value, i), loop, depth + 1);
        if (!constants[i])
            return NULL;
    }
    return fold_constants(value, constants);
}

static void enter_from(const Loop *loop, const Block *from) {
    unsigned index = predecessor_index(loop->head, from);
    Values next = {0};
    Value *phi = loop->head->first;
    for (; phi->op == OP_PHI; phi = phi->next)
        *PUSH(next) = evaluate(operand(phi, index), loop, 0);
    phi = loop->head->first;
    EACH (value, next) {
        phi->link = *value;
        phi = phi->next;
    }
    free((void *)next.items);
}

// 0 if they are unknown, or more than the limit.
static unsigned count_iterations(const Loop *loop, unsigned limit) {
    if (loop->latch->last->op != OP_BRANCH)
        return 0;
    enter_from(loop, loop->preheader);
    for (unsigned count = 1; count <= limit; count++) {
        const Value *truth = evaluate(operand(loop->latch->last, 0), loop, 0);
        if (!truth)
            return 0;
        if (loop->latch->successors[!truth->bits] != loop->head)
            return count;
        enter_from(loop, loop->latch);
    }
    return 0;
}

static unsigned size_of_loop(const Loop *loop) {
    unsigned size = 0;
    EACH_BLOCK_IN(block, loop)
    EACH_VALUE(value, block)
    size += value->op != OP_PHI && value->op != OP_FORGET;
    return (unsigned)larger(size, 1);
}

static unsigned iteration_limit(const Loop *loop, unsigned size) {
    int asked = loop->head->unroll;
    if (asked == UNROLL_UNSPECIFIED)
        return (unsigned)smaller(MAX_UNROLLED / size, MAX_UNASKED_ITERATIONS);
    return (unsigned)smaller(MAX_UNROLLED_ON_REQUEST / size, (unsigned)asked);
}

// A loop waits for a later round if one inside it is unrolled in this.
static Plans make_plans(Function *function) {
    Plans plans = {0};
    unsigned next_head = UINT32_MAX, total = function->size;
    Loop loop;
    for (Block *head = function->last; head; head = head->previous) {
        if (!find_loop(head, &loop) || loop.latch->position >= next_head)
            continue;
        unsigned size = size_of_loop(&loop);
        unsigned count = count_iterations(&loop, iteration_limit(&loop, size));
        if (!count || total + count * size > MAX_UNROLLED_FUNCTION)
            continue;
        total += count * size;
        next_head = head->position;
        *PUSH(plans) = (Plan){loop, count};
    }
    return plans;
}

static void demote_phis(Block *block) {
    Value *first = after_phis(block);
    while (block->first->op == OP_PHI) {
        Value *phi = block->first, *slot = new_slot();
        for (unsigned i = 0; i < phi->operand_count; i++)
            insert_before(block->predecessors.items[i]->last,
                          slot_store(slot, operand(phi, i)));
        replace_value(phi, insert_before(first, slot_load(slot, phi->kind)));
    }
}

static void demote_boundary_phis(const Loop *loop) {
    demote_phis(loop->head);
    EACH_BLOCK_IN(block, loop)
    for (int i = 0; i < 2 && block->successors[i]; i++)
        if (!is_in_loop(block->successors[i], loop))
            demote_phis(block->successors[i]);
}

// It is stored at the end of its block, and every use outside comes after that.
static Value *slot_of(Value *value, unsigned stamp) {
    if (value->stamp != stamp) {
        value->stamp = stamp;
        value->link = new_slot();
        insert_before(value->block->last, slot_store(value->link, value));
    }
    return value->link;
}

// Each block's `number` says which of the chosen loops it is in, or is 0.
static void demote_escaping_operands(Value *user, unsigned stamp) {
    for (unsigned i = 0; i < user->operand_count; i++) {
        Value *value = operand(user, i);
        if (!value->block || !value->block->number ||
            value->block->number == user->block->number)
            continue;
        Value *load = slot_load(slot_of(value, stamp), value->kind);
        user->operands[i] = insert_before(
            user->op == OP_PHI ? user->block->predecessors.items[i]->last
                               : user,
            load);
    }
}

static void demote(Function *function, const Plans *plans) {
    EACH_BLOCK(block, function)
    block->number = 0;
    EACH (plan, *plans) {
        demote_boundary_phis(&plan->loop);
        EACH_BLOCK_IN(block, &plan->loop)
        block->number = 1 + (unsigned)(plan - plans->items);
    }
    unsigned stamp = new_stamp();
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block)
    demote_escaping_operands(value, stamp);
}

static void redirect(Block *block, Block *target) {
    remove_edge(block, 0);
    add_edge(block, target);
}

// The copies go before the loop itself, which becomes the last iteration.
static void repeat(Function *function, const Plan *plan) {
    Block *head = plan->loop.head, *latch = plan->loop.latch;
    Block *from = plan->loop.preheader;
    keep_successor(latch, latch->successors[0] == head);
    for (unsigned i = 1; i < plan->iterations; i++) {
        copy_blocks(function, head, latch, head->previous,
                    &(Copying){new_stamp(), false});
        redirect(from, head->copy);
        from = latch->copy;
    }
    redirect(from, head);
}

bool unroll_loops(Function *function) {
    Plans plans = make_plans(function);
    if (plans.count)
        demote(function, &plans);
    EACH (plan, plans)
        repeat(function, plan);
    free(plans.items);
    return plans.count > 0;
}
