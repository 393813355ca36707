// Spares a short counted loop most of its tests. A new loop before it does
// several iterations at a time, for as long as more than that many remain.
//
// Loops that use memory are left alone: where lanes need different numbers of
// iterations, two loops would make more requests than the source suggests.
#include "compiler/codegen/passes.h"

#define FACTOR 4
#define MAX_BODY 24
#define MAX_STEP (1 << 20)

typedef struct {
    Loop loop;
    unsigned entry;           // the preheader's place among the predecessors
    Value *counter, *test;    // a phi, and what keeps the loop going
    Value *current[MAX_BODY]; // of each phi
    unsigned phi_count;
} Counted;

static bool is_short_and_pure(const Block *block) {
    unsigned count = 0;
    for (const Value *value = block->first; value != block->last;
         value = value->next)
        if (++count > MAX_BODY || (value->op != OP_PHI && !is_harmless(value)))
            return false;
    return true;
}

// It goes on while counter + step < bound, or <= or !=.
static bool find_counter(Counted *c) {
    const Block *head = c->loop.head;
    if (head != c->loop.latch || head->unroll == 1 ||
        head->last->op != OP_BRANCH || head->successors[0] != head ||
        !is_short_and_pure(head))
        return false;
    c->entry = predecessor_index(head, c->loop.preheader);
    c->test = operand(head->last, 0);
    if (c->test->op < OP_NOT_EQUAL || c->test->op > OP_LESS_EQUAL ||
        operand(c->test, 1)->block == head)
        return false;
    const Value *next = operand(c->test, 0);
    if (next->op != OP_ADD || is_real_kind(next->kind))
        return false;
    const Value *step = operand(next, 1);
    c->counter = operand(next, 0);
    return c->counter->op == OP_PHI && c->counter->block == head &&
           operand(c->counter, 1 - c->entry) == next &&
           step->op == OP_CONSTANT && step->bits < MAX_STEP;
}

static Value *add_to(Block *block, Opcode op, Kind kind, Value *a, Value *b) {
    return append_value(block, value_of(op, kind, a, b));
}

static Value *has_room(const Counted *c, Block *block, Value *counter) {
    Kind kind = counter->kind;
    uint64_t step = operand(operand(c->test, 0), 1)->bits;
    Value *left =
        add_to(block, OP_SUBTRACT, kind, operand(c->test, 1), counter);
    left->location = c->test->location;
    return add_to(block, OP_GREATER, PREDICATE, left,
                  constant_of(kind, FACTOR * step));
}

static void end_with_branch(Block *block, Value *predicate, Block *yes,
                            Block *no) {
    add_to(block, OP_BRANCH, NOTHING, predicate, NULL);
    add_edge(block, yes);
    add_edge(block, no);
}

static Value *in_copy(const Counted *c, Value *value) {
    return value->block == c->loop.head ? value->link : value;
}

static void add_iteration(Counted *c, Block *block) {
    const Block *head = c->loop.head;
    Value *value = head->first;
    for (unsigned i = 0; i < c->phi_count; i++, value = value->next)
        value->link = c->current[i];
    for (; value != head->last; value = value->next) {
        value->link = append_value(block, duplicate(value));
        for (unsigned i = 0; i < value->operand_count; i++)
            value->link->operands[i] = in_copy(c, operand(value, i));
    }
    value = head->first;
    for (unsigned i = 0; i < c->phi_count; i++, value = value->next)
        c->current[i] = in_copy(c, operand(value, 1 - c->entry));
}

// Both new blocks are entered first from the preheader, and then from the
// faster loop, so their phis are alike.
static void fill_blocks(Counted *c, Block *faster, Block *join) {
    Value *phi = c->loop.head->first;
    for (; phi->op == OP_PHI; phi = phi->next)
        c->current[c->phi_count++] =
            add_to(faster, OP_PHI, phi->kind, operand(phi, c->entry), phi);
    for (int i = 0; i < FACTOR; i++)
        add_iteration(c, faster);
    phi = c->loop.head->first;
    Value *twin = faster->first;
    for (unsigned i = 0; i < c->phi_count; i++) {
        twin->operands[1] = c->current[i];
        phi->operands[c->entry] = append_value(join, duplicate(twin));
        phi = phi->next;
        twin = twin->next;
    }
}

static void add_faster_loop(Function *function, Counted *c) {
    Block *before = c->loop.preheader, *head = c->loop.head;
    Block *faster = NEW(Block), *join = NEW(Block);
    insert_block(function, head->previous, faster);
    insert_block(function, faster, join);
    Value *first = operand(c->counter, c->entry);
    remove_value(before->last);
    before->successors[0] = NULL;
    Value *room = has_room(c, before, first);
    Value *is_below =
        add_to(before, OP_LESS, PREDICATE, first, operand(c->test, 1));
    is_below->is_signed = c->test->is_signed;
    end_with_branch(before, add_to(before, OP_AND, PREDICATE, room, is_below),
                    faster, join);
    fill_blocks(c, faster, join);
    Value *last = operand(operand(c->counter, c->entry), 1);
    end_with_branch(faster, has_room(c, faster, last), faster, join);
    add_to(join, OP_JUMP, NOTHING, NULL, NULL);
    join->successors[0] = head;
    replace_predecessor(head, before, join);
}

void unroll_partly(Function *function) {
    EACH_BLOCK(head, function) {
        Counted counted = {0};
        if (find_loop(head, &counted.loop) && find_counter(&counted))
            add_faster_loop(function, &counted);
    }
}
