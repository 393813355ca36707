// The flow of control: which blocks are reached, and which dominate which.
#include "compiler/codegen/passes.h"

// Gives the reachable blocks in postorder, stamped, with their `number` set to
// their place in it.
static Blocks search_from(Block *entry, unsigned stamp) {
    Blocks order = {0}, stack = {0};
    *PUSH(stack) = entry;
    entry->stamp = stamp;
    while (stack.count) {
        Block *block = stack.items[stack.count - 1], *next = NULL;
        for (int i = 0; i < 2; i++)
            if (block->successors[i] && block->successors[i]->stamp != stamp)
                next = block->successors[i];
        if (next) {
            next->stamp = stamp;
            *PUSH(stack) = next;
        } else {
            block->number = (unsigned)order.count;
            *PUSH(order) = block;
            stack.count--;
        }
    }
    free((void *)stack.items);
    return order;
}

static Block *common_dominator(Block *a, Block *b) {
    while (a != b) {
        while (a->number < b->number)
            a = a->dominator;
        while (b->number < a->number)
            b = b->dominator;
    }
    return a;
}

// Starting from the deepest keeps a long chain of early exits linear.
static Block *dominator_so_far(const Block *block) {
    Block *found = NULL;
    for (size_t i = block->predecessors.count; i-- > 0;) {
        Block *from = block->predecessors.items[i];
        if (from->dominator)
            found = found ? common_dominator(found, from) : from;
    }
    return found;
}

// The iteration of Cooper, Harvey and Kennedy.
static void find_dominators(Block *entry, const Blocks *order) {
    entry->dominator = entry;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = order->count - 1; i-- > 0;) {
            Block *block = order->items[i], *found = dominator_so_far(block);
            has_changed |= found != block->dominator;
            block->dominator = found;
        }
    }
    entry->dominator = NULL;
}

static void number_tree(Function *function) {
    for (Block *block = function->last; block; block = block->previous)
        if (block->dominator) {
            block->sibling = block->dominator->first_child;
            block->dominator->first_child = block;
        }
    unsigned clock = 0;
    for (Block *block = function->first; block;) {
        block->entered = clock++;
        if (block->first_child) {
            block = block->first_child;
            continue;
        }
        for (; block && !block->sibling; block = block->dominator)
            block->left = clock++;
        if (block) {
            block->left = clock++;
            block = block->sibling;
        }
    }
}

void analyse_flow(Function *function) {
    unsigned stamp = new_stamp(), position = 0;
    Blocks order = search_from(function->first, stamp);
    EACH_BLOCK(block, function) {
        block->dominator = block->first_child = block->sibling = NULL;
        block->position = position;
        position += 2;
    }
    for (Block *block = function->last; block; block = block->previous)
        if (block->stamp != stamp) {
            while (block->successors[0])
                remove_edge(block, 0);
            remove_block(function, block);
        }
    find_dominators(function->first, &order);
    number_tree(function);
    free((void *)order.items);
}

// Only neighbours are joined, so that no code moves into or out of a loop.
static bool absorb_next(Function *function, Block *block) {
    Block *next = block->next;
    if (block->last->op != OP_JUMP || block->successors[0] != next ||
        next->predecessors.count != 1)
        return false;
    remove_value(block->last);
    EACH_VALUE(value, next) {
        if (value->op == OP_PHI)
            replace_value(value, operand(value, 0));
        else
            append_value(block, value);
    }
    for (int i = 0; i < 2; i++) {
        block->successors[i] = next->successors[i];
        if (next->successors[i])
            replace_predecessor(next->successors[i], next, block);
    }
    remove_block(function, next);
    return true;
}

static bool is_loop_head(const Block *block) {
    EACH (from, block->predecessors)
        if ((*from)->position >= block->position)
            return true;
    return false;
}

// A loop keeps its preheader and its latch, however empty.
static void skip_if_empty(Function *function, Block *block) {
    Block *target = block->successors[0];
    if (block->first->op != OP_JUMP || block->predecessors.count != 1 ||
        target->position <= block->position ||
        (target->predecessors.count == 2 && is_loop_head(target)))
        return;
    Block *from = block->predecessors.items[0];
    bool is_repeated =
        from->successors[0] == target || from->successors[1] == target;
    if (is_repeated && target->first->op == OP_PHI)
        return;
    unsigned side = from->successors[1] == block;
    if (is_repeated) {
        keep_successor(from, 1 - side);
        remove_edge(block, 0);
    } else {
        from->successors[side] = target;
        replace_predecessor(target, block, from);
    }
    remove_block(function, block);
}

void tidy_flow(Function *function) {
    analyse_flow(function);
    EACH_BLOCK(block, function)
    while (absorb_next(function, block))
        continue;
    for (Block *block = function->last; block; block = block->previous)
        skip_if_empty(function, block);
    EACH_BLOCK(block, function)
    while (absorb_next(function, block))
        continue;
    analyse_flow(function);
}
