// Gives each value a register. A phi shares one with those of its operands
// whose lives do not overlap its own, so that most need no move.
#include "compiler/codegen/passes.h"

// Past this many steps the remaining phis just have their moves.
#define MAX_WORK 20000000

// From one instruction's time, which is its `number`, to just before another's.
typedef struct {
    unsigned start, end;
} Span;

typedef struct {
    Block *block;
    unsigned time;
} Use;

// Values that share a register.
typedef struct Web {
    struct Web *joined;
    Value *value;
    LIST(Use) uses;
    LIST(Span) life; // in order
    unsigned number; // its register, plus one
} Web;

typedef struct {
    Map webs; // for each phi, and each operand of one
    LIST(Web *) all;
    Blocks pending;
    int64_t work;
} Allocator;

static Web *web_of(const Allocator *a, const Value *value) {
    Web *web = map_get(&a->webs, value);
    for (; web && web->joined; web = web->joined)
        if (web->joined->joined)
            web->joined = web->joined->joined;
    return web;
}

// The results of an asm or a vector have registers side by side.
static void start_web(Allocator *a, Value *value) {
    if (!value->block || value->op == OP_PART || map_get(&a->webs, value))
        return;
    Web *web = *PUSH(a->all) = NEW(Web);
    web->value = value;
    map_put(&a->webs, value, web);
}

// Setting the register before a branch saves a block on one of its edges.
static void set_constants_early(Value *phi) {
    for (unsigned i = 0; i < phi->operand_count; i++) {
        Value *next = phi->block->predecessors.items[i]->last;
        if (operand(phi, i)->block || next->op != OP_BRANCH)
            continue;
        if (next->previous == operand(next, 0) &&
            is_comparison(next->previous->op))
            next = next->previous;
        phi->operands[i] = insert_before(
            next, value_of(OP_COPY, phi->kind, operand(phi, i), NULL));
    }
}

static void start_webs(Allocator *a, Function *function) {
    EACH_BLOCK(block, function)
    for (Value *phi = block->first; phi->op == OP_PHI; phi = phi->next) {
        set_constants_early(phi);
        start_web(a, phi);
        for (unsigned i = 0; i < phi->operand_count; i++)
            start_web(a, operand(phi, i));
    }
}

// A block's `number` is the time at which it begins, and its phis are set.
static void set_times(Function *function) {
    unsigned time = 0;
    EACH_BLOCK(block, function) {
        block->number = time += 2;
        EACH_VALUE(value, block)
        value->number = value->op == OP_PHI ? time : (time += 2);
    }
}

static unsigned end_time(const Block *block) {
    return block->last->number + 1;
}

static void note_uses(Allocator *a, const Value *user) {
    for (unsigned i = 0; i < user->operand_count; i++) {
        Web *web = web_of(a, operand(user, i));
        if (!web)
            continue;
        Block *block = user->op == OP_PHI ? user->block->predecessors.items[i]
                                          : user->block;
        *PUSH(web->uses) =
            (Use){block, user->op == OP_PHI ? end_time(block) : user->number};
    }
}

// A stamped block is one into which the value is known to live.
static void live_until(Allocator *a, Web *web, Block *block, unsigned time,
                       unsigned stamp) {
    bool is_home = block == web->value->block;
    a->work++;
    *PUSH(web->life) =
        (Span){is_home ? web->value->number : block->number, time};
    if (is_home || block->stamp == stamp)
        return;
    block->stamp = stamp;
    EACH (from, block->predecessors)
        *PUSH(a->pending) = *from;
}

static int by_start(const void *a, const void *b) {
    unsigned left = ((const Span *)a)->start, right = ((const Span *)b)->start;
    return (left > right) - (left < right);
}

static void tidy_life(Web *web) {
    Span *spans = web->life.items;
    size_t count = 0;
    qsort(spans, web->life.count, sizeof *spans, by_start);
    EACH (span, web->life) {
        if (count && span->start <= spans[count - 1].end + 1)
            spans[count - 1].end = larger(spans[count - 1].end, span->end);
        else
            spans[count++] = *span;
    }
    web->life.count = count;
}

static void find_life(Allocator *a, Web *web) {
    unsigned stamp = new_stamp();
    *PUSH(web->life) = (Span){web->value->number, web->value->number + 1};
    if (a->work > MAX_WORK)
        web->life.items[0] = (Span){0, UINT32_MAX};
    else
        EACH (use, web->uses)
            live_until(a, web, use->block, use->time, stamp);
    while (a->pending.count) {
        Block *block = a->pending.items[--a->pending.count];
        live_until(a, web, block, end_time(block), stamp);
    }
    tidy_life(web);
}

static bool overlap(const Web *a, const Web *b) {
    for (size_t i = 0, j = 0; i < a->life.count && j < b->life.count;) {
        Span x = a->life.items[i], y = b->life.items[j];
        if (x.start < y.end && y.start < x.end)
            return true;
        i += x.end <= y.end;
        j += x.end > y.end;
    }
    return false;
}

static void try_joining(Allocator *a, Web *web, Web *other) {
    if (!other || web == other || a->work > MAX_WORK)
        return;
    a->work += 8 * (int64_t)(web->life.count + other->life.count);
    if (overlap(web, other))
        return;
    EACH (span, other->life)
        *PUSH(web->life) = *span;
    tidy_life(web);
    other->joined = web;
}

// Moves on an edge back are made most often, so those are removed first.
static void join_webs(Allocator *a, const Function *function, bool goes_back) {
    for (const Block *block = function->last; block; block = block->previous)
        for (Value *phi = block->first; phi->op == OP_PHI; phi = phi->next)
            for (unsigned i = 0; i < phi->operand_count; i++)
                if (goes_back ==
                    (block->predecessors.items[i]->number >= block->number))
                    try_joining(a, web_of(a, phi), web_of(a, operand(phi, i)));
}

static unsigned result_count(const Value *value) {
    if (value->op == OP_ASM)
        return (unsigned)value->assembly->outputs.count;
    if (value->op == OP_LOAD && value->width)
        return value->width;
    return value->kind != NOTHING && value->op != OP_PART;
}

static unsigned number_registers(const Allocator *a, const Function *function) {
    unsigned count = 0;
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block) {
        Web *web = web_of(a, value);
        if (web && !web->number)
            web->number = ++count;
        value->number = web ? web->number - 1 : count;
        count += web ? 0 : result_count(value);
    }
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block)
    if (value->op == OP_PART)
        value->number = operand(value, 0)->number + (unsigned)value->bits;
    return count;
}

unsigned choose_registers(Function *function) {
    Allocator a = {0};
    start_webs(&a, function);
    set_times(function);
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block)
    note_uses(&a, value);
    EACH (web, a.all)
        find_life(&a, *web);
    join_webs(&a, function, true);
    join_webs(&a, function, false);
    unsigned count = number_registers(&a, function);
    EACH (web, a.all) {
        free((*web)->uses.items);
        free((*web)->life.items);
    }
    free((void *)a.all.items);
    free((void *)a.pending.items);
    return count;
}
