// Removes a load whose value is already at hand, and a store that changes
// nothing or is overwritten before anything could read it.
#include "compiler/codegen/passes.h"

// How many instructions are looked at for one access, and for a whole function.
#define MAX_SEARCH 4000
#define MAX_TOTAL_SEARCH 8000000
#define MAX_CANDIDATES 16

typedef struct {
    Function *function;
    const Value *access;
    int budget, total_budget;
    Blocks pending;
} Search;

static void begin_search(Search *s, const Value *access) {
    s->access = access;
    s->budget = s->total_budget > 0 ? MAX_SEARCH : 0;
}

// Looks back from `from`, as far as `limit` or the start of the block.
static bool is_changed_in(Search *s, const Value *from, const Value *limit) {
    for (; from && from != limit; from = from->previous) {
        s->total_budget--;
        if (--s->budget < 0 || may_change(s->function, from, s->access))
            return true;
    }
    return false;
}

static void queue_predecessors(Search *s, const Block *block, unsigned stamp) {
    EACH (from, block->predecessors)
        if ((*from)->stamp != stamp) {
            (*from)->stamp = stamp;
            *PUSH(s->pending) = *from;
        }
}

// On any path from the earlier access to a point that it dominates.
static bool is_changed_between(Search *s, const Value *earlier,
                               const Value *point) {
    if (is_changed_in(s, point->previous, earlier))
        return true;
    if (earlier->block == point->block)
        return false;
    unsigned stamp = new_stamp();
    s->pending.count = 0;
    queue_predecessors(s, point->block, stamp);
    for (size_t i = 0; i < s->pending.count; i++) {
        const Block *block = s->pending.items[i];
        if (is_changed_in(s, block->last, earlier))
            return true;
        if (block != earlier->block)
            queue_predecessors(s, block, stamp);
    }
    return false;
}

// The accesses to one address are chained by `link`, the latest first.
static Value *value_at(Search *s, const Value *point, Value *earlier) {
    for (int i = 0; earlier && i < MAX_CANDIDATES; i++, earlier = earlier->link)
        if (earlier->block && is_same_location(earlier, s->access) &&
            dominates(earlier->block, point->block)) {
            if (is_changed_between(s, earlier, point))
                return NULL;
            return earlier->op == OP_LOAD ? earlier : operand(earlier, 1);
        }
    return NULL;
}

// Just after an if, each side may have a value of its own.
static Value *joined_value(Search *s, Value *earlier) {
    Block *join = s->access->block;
    if (join->predecessors.count != 2 || operand(s->access, 0)->block == join ||
        is_changed_in(s, s->access->previous, NULL))
        return NULL;
    Value *values[2];
    for (int i = 0; i < 2; i++) {
        const Block *from = join->predecessors.items[i];
        values[i] = from->position < join->position
                        ? value_at(s, from->last, earlier)
                        : NULL;
        if (!values[i])
            return NULL;
    }
    return insert_before(
        join->first, value_of(OP_PHI, s->access->kind, values[0], values[1]));
}

static Value *known_value(Search *s, const Value *load, Value *earlier) {
    begin_search(s, load);
    Value *known = value_at(s, load, earlier);
    return known || !earlier ? known : joined_value(s, earlier);
}

// As when a struct is read, changed in part, and written back. A vector's
// members stay, so that it is still stored in one piece.
static bool restores_same_value(Search *s, const Value *store) {
    const Value *stored = operand(store, 1);
    begin_search(s, store);
    return stored->op == OP_LOAD && store->alignment <= store->size &&
           is_same_location(stored, store) &&
           !is_changed_between(s, stored, store);
}

static bool is_overwritten_unread(Search *s, const Value *earlier,
                                  const Value *store) {
    if (!earlier || earlier->op != OP_STORE || earlier->block != store->block ||
        !is_same_location(earlier, store))
        return false;
    for (const Value *at = earlier->next; at != store; at = at->next)
        if (--s->total_budget < 0 || may_read(s->function, at, store))
            return false;
    return true;
}

void reuse_accesses(Function *function) {
    Search s = {.function = function, .total_budget = MAX_TOTAL_SEARCH};
    Map latest = {0};
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block) {
        if (!is_access(value) || value->is_volatile)
            continue;
        Value *earlier = map_get(&latest, operand(value, 0));
        Value *known =
            value->op == OP_LOAD ? known_value(&s, value, earlier) : NULL;
        if (known) {
            replace_value(value, known);
            continue;
        }
        if (value->op == OP_STORE && restores_same_value(&s, value)) {
            remove_value(value);
            continue;
        }
        if (value->op == OP_STORE && is_overwritten_unread(&s, earlier, value))
            remove_value(earlier);
        value->link = earlier;
        map_put(&latest, operand(value, 0), value);
    }
    free((void *)s.pending.items);
}
