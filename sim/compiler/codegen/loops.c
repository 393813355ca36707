// Finds loops, and takes out of them what is the same on every iteration.
#include "compiler/codegen/passes.h"

// Each access in a loop is compared with all of them, so there is a limit.
#define MAX_MEMORY_USERS 600

bool find_loop(Block *head, Loop *loop) {
    if (head->predecessors.count != 2)
        return false;
    Block *const *from = head->predecessors.items;
    bool latch_is_first = from[0]->position >= head->position;
    *loop = (Loop){from[latch_is_first], head, from[!latch_is_first]};
    if (loop->preheader->position >= head->position ||
        loop->latch->position < head->position ||
        loop->preheader->last->op != OP_JUMP)
        return false;
    EACH_BLOCK_IN(block, loop)
    EACH (predecessor, block->predecessors)
        if (block != head && !is_in_loop(*predecessor, loop))
            return false;
    return true;
}

static bool has_invariant_operands(const Value *value, const Loop *loop) {
    for (unsigned i = 0; i < value->operand_count; i++)
        if (is_in_loop(operand(value, i)->block, loop))
            return false;
    return true;
}

// The host's comparison costs nothing if it is just before its branch.
static bool is_worth_hoisting(const Value *value, const Target *target) {
    return is_harmless(value) && !(target->is_host && is_comparison(value->op));
}

void hoist_invariants(Function *function, const Target *target) {
    Loop loop;
    for (Block *head = function->last; head; head = head->previous) {
        if (!find_loop(head, &loop))
            continue;
        EACH_BLOCK_IN(block, &loop)
        EACH_VALUE(value, block)
        if (is_worth_hoisting(value, target) &&
            has_invariant_operands(value, &loop)) {
            remove_value(value);
            insert_before(loop.preheader->last, value);
        }
    }
}

typedef struct {
    Function *function;
    Loop loop;
    Values users;      // what may read or write memory
    Values certain;    // the accesses that every iteration makes
    bool leaves_early; // there is a way out besides the latch's
} Survey;

static bool leaves(const Block *block, const Loop *loop) {
    for (int i = 0; i < 2 && block->successors[i]; i++)
        if (!is_in_loop(block->successors[i], loop))
            return true;
    return false;
}

static void survey_loop(Survey *s) {
    EACH_BLOCK_IN(block, &s->loop) {
        bool is_certain = !s->leaves_early && dominates(block, s->loop.latch);
        EACH_VALUE(value, block) {
            if (is_access(value) || value->op == OP_ASM || writes_memory(value))
                *PUSH(s->users) = value;
            if (is_access(value) && is_certain && !value->is_volatile &&
                !is_in_loop(operand(value, 0)->block, &s->loop))
                *PUSH(s->certain) = value;
        }
        s->leaves_early |= block != s->loop.latch && leaves(block, &s->loop);
    }
}

static Value *copy_of_access(const Value *access, Opcode op, Kind kind,
                             Value *stored) {
    Value *copy = value_of(op, kind, operand(access, 0), stored);
    copy->size = access->size;
    copy->is_signed = access->is_signed;
    copy->is_whole = access->is_whole;
    copy->alignment = access->alignment;
    copy->phase = access->phase;
    copy->location = access->location;
    return copy;
}

// A block of its own on the way out of the latch.
static Block *exit_block(Survey *s) {
    Block *latch = s->loop.latch;
    unsigned side = latch->successors[0] == s->loop.head;
    Block *after = latch->successors[side];
    if (after == latch->next && after->predecessors.count == 1 &&
        after->first->op != OP_PHI)
        return after;
    Block *block = NEW(Block);
    *block = (Block){.position = latch->position + 1,
                     .entered = latch->entered,
                     .left = latch->left};
    insert_block(s->function, latch, block);
    append_value(block, new_value(OP_JUMP, NOTHING, 0))->location =
        latch->last->location;
    replace_predecessor(after, latch, block);
    block->successors[0] = after;
    latch->successors[side] = block;
    *PUSH(block->predecessors) = latch;
    return block;
}

// The location is read before the loop, and followed in a new local. If nothing
// else looks at it, it is written only after the loop.
static void follow_in_local(Survey *s, const Value *access, bool delays_store) {
    Kind kind = kind_moved(access);
    Value *slot = new_slot(), *end = s->loop.preheader->last;
    Value *first =
        insert_before(end, copy_of_access(access, OP_LOAD, kind, NULL));
    insert_before(end, slot_store(slot, first));
    if (delays_store) {
        Value *next = exit_block(s)->first;
        Value *last = insert_before(next, slot_load(slot, kind));
        insert_before(next, copy_of_access(access, OP_STORE, NOTHING, last));
    }
    EACH (user, s->users) {
        if (!(*user)->block || !is_same_location(*user, access))
            continue;
        if ((*user)->op == OP_LOAD) {
            replace_value(*user, insert_before(*user, slot_load(slot, kind)));
            continue;
        }
        insert_before(*user, slot_store(slot, operand(*user, 1)));
        if (delays_store)
            remove_value(*user);
    }
}

static bool try_location(Survey *s, const Value *access) {
    bool is_read_otherwise = false;
    EACH (user, s->users) {
        if (!(*user)->block || is_same_location(*user, access))
            continue;
        if (may_change(s->function, *user, access))
            return false;
        is_read_otherwise |= may_read(s->function, *user, access);
    }
    bool delays_store = access->op == OP_STORE && !is_read_otherwise &&
                        !s->leaves_early && leaves(s->loop.latch, &s->loop);
    if (access->op == OP_STORE && !delays_store)
        return false;
    follow_in_local(s, access, delays_store);
    return true;
}

bool keep_in_registers_through_loops(Function *function) {
    bool has_changed = false;
    for (Block *head = function->last; head; head = head->previous) {
        Survey s = {.function = function};
        if (find_loop(head, &s.loop))
            survey_loop(&s);
        if (s.users.count <= MAX_MEMORY_USERS)
            EACH (access, s.certain)
                has_changed |= (*access)->block && try_location(&s, *access);
        free((void *)s.users.items);
        free((void *)s.certain.items);
    }
    return has_changed;
}
