// Moves instructions across branches: up or down if both sides have them, and
// down into one side if only that needs them.
#include "compiler/codegen/passes.h"

// How far into a side a twin is looked for, and how many uses in all.
#define MAX_SEARCH 40
#define MAX_WORK 2000000

static void move_before(Value *next, Value *value) {
    remove_value(value);
    insert_before(next, value);
}

static bool is_plain_load(const Value *value) {
    return value->op == OP_LOAD && !value->is_volatile && !value->width;
}

static bool needs_nothing_from_its_block(const Value *value) {
    for (unsigned i = 0; i < value->operand_count; i++)
        if (operand(value, i)->block == value->block)
            return false;
    return true;
}

// A load stays behind anything that has an effect.
static bool is_barrier(const Value *value) {
    return !is_pure(value) && !is_plain_load(value);
}

// One side may be there for addresses that are aligned, and the other for the
// rest.
static bool are_aligned_alike(const Value *a, const Value *b) {
    return a->alignment == b->alignment && a->phase == b->phase;
}

static Value *twin_in(const Block *block, const Value *value) {
    Value *other = block->first;
    for (int i = 0; i < MAX_SEARCH && !is_barrier(other);
         i++, other = other->next)
        if (needs_nothing_from_its_block(other) &&
            is_same_operation(other, value) && are_aligned_alike(other, value))
            return other;
    return NULL;
}

static void hoist_twins(Block *block) {
    Value *value = block->successors[0]->first;
    for (int i = 0; i < MAX_SEARCH && !is_barrier(value); i++) {
        Value *next = value->next;
        Value *twin = (is_harmless(value) || is_plain_load(value)) &&
                              needs_nothing_from_its_block(value)
                          ? twin_in(block->successors[1], value)
                          : NULL;
        if (twin) {
            move_before(block->last, value);
            replace_value(twin, value);
        }
        value = next;
    }
}

static Value *last_store(const Block *block) {
    Value *value = block->last->previous;
    while (value && is_harmless(value))
        value = value->previous;
    return block->last->op == OP_JUMP && value && value->op == OP_STORE &&
                   !value->is_volatile
               ? value
               : NULL;
}

// An if and its else that end by storing to one place share one store.
static bool sink_twin_stores(Block *join) {
    if (join->predecessors.count != 2)
        return false;
    Block *const *from = join->predecessors.items;
    Value *a = last_store(from[0]), *b = last_store(from[1]);
    if (!a || !b || !is_same_location(a, b) || !are_aligned_alike(a, b) ||
        larger(from[0]->position, from[1]->position) >= join->position)
        return false;
    Value *first = after_phis(join);
    a->operands[1] = insert_before(
        first, value_of(OP_PHI, kind_moved(a), operand(a, 1), operand(b, 1)));
    remove_value(b);
    move_before(first, a);
    return true;
}

void share_between_sides(Function *function) {
    for (Block *block = function->last; block; block = block->previous)
        if (block->last->op == OP_BRANCH &&
            block->successors[0]->predecessors.count == 1 &&
            block->successors[1]->predecessors.count == 1)
            hoist_twins(block);
    EACH_BLOCK(block, function)
    while (sink_twin_stores(block))
        continue;
}

// Each instruction's `number` is its place in the list of their users.
static Values *find_users(const Function *function, unsigned *count) {
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block)
    value->number = (*count)++;
    Values *users = allocate(*count * sizeof(Values));
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block)
    for (unsigned i = 0; i < value->operand_count; i++)
        if (operand(value, i)->block)
            *PUSH(users[operand(value, i)->number]) = value;
    return users;
}

static bool has_all_users(const Block *side, const Values *users) {
    EACH (user, *users)
        if (!dominates(side, (*user)->block))
            return false;
    return side->predecessors.count == 1 && side->first->op != OP_PHI;
}

static void sink_from(Block *block, const Values *users, int *work) {
    bool is_overwritten = false;
    for (Value *value = block->last->previous, *previous; value;
         value = previous) {
        previous = value->previous;
        is_overwritten |= writes_memory(value) || value->is_volatile;
        if (!(is_harmless(value) && value->op != OP_PARAMETER) &&
            !(is_plain_load(value) && !is_overwritten))
            continue;
        *work += (int)users[value->number].count;
        for (int i = 0; i < 2 && value->block == block; i++)
            if (has_all_users(block->successors[i], &users[value->number]))
                move_before(block->successors[i]->first, value);
    }
}

void sink_into_sides(Function *function) {
    unsigned count = 0;
    Values *users = find_users(function, &count);
    int work = 0;
    EACH_BLOCK(block, function)
    if (block->last->op == OP_BRANCH && work < MAX_WORK)
        sink_from(block, users, &work);
    for (unsigned i = 0; i < count; i++)
        free((void *)users[i].items);
    free(users);
}
