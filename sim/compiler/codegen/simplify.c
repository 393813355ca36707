// One sweep over a function that folds constants and branches, applies
// identities, and computes nothing again that a dominator has computed.
#include "compiler/codegen/passes.h"

struct Simplifier {
    const Target *target;
    Value *current;
    Value **table; // the latest instruction of each form
    size_t count, capacity;
    bool has_changed_flow;
};

static uint64_t hash_of(const Value *value) {
    uint64_t hash = value->op + (value->bits << 8) + (uintptr_t)value->name;
    for (unsigned i = 0; i < value->operand_count; i++)
        hash = (hash ^ (uintptr_t)value->operands[i]) * 0x9E3779B97F4A7C15u;
    return (hash ^ hash >> 29) * 0x9E3779B97F4A7C15u >> 32;
}

static Value **entry_for(const Simplifier *s, const Value *value) {
    for (uint64_t hash = hash_of(value);; hash++) {
        Value **entry = &s->table[hash & (s->capacity - 1)];
        if (!*entry || is_same_operation(*entry, value))
            return entry;
    }
}

static void grow_table(Simplifier *s) {
    Value **old = s->table;
    size_t old_capacity = s->capacity;
    s->capacity = old ? 4 * old_capacity : 128;
    s->table = (Value **)allocate(s->capacity * sizeof(Value *));
    for (size_t i = 0; old && i < old_capacity; i++)
        if (old[i])
            *entry_for(s, old[i]) = old[i];
    free((void *)old);
}

// The host runs a comparison and the branch after it as one instruction, and an
// asm may hide a load.
static bool is_worth_sharing(const Value *value, const Target *target) {
    if (value->op == OP_ASM &&
        (!target->is_optimised || value->assembly->outputs.count > 1))
        return false;
    return is_pure(value) && !(target->is_host && is_comparison(value->op));
}

static Value *earlier_equal(Simplifier *s, Value *value) {
    if (2 * s->count >= s->capacity)
        grow_table(s);
    Value **entry = entry_for(s, value);
    if (*entry && dominates((*entry)->block, value->block))
        return *entry;
    s->count += !*entry;
    return *entry = value;
}

// The one value, besides itself, that a phi can have; or else the phi.
static Value *only_value(Value *phi) {
    Value *only = NULL;
    for (unsigned i = 0; i < phi->operand_count; i++) {
        Value *value = operand(phi, i);
        if (value != phi && only && value != only)
            return phi;
        only = value == phi ? only : value;
    }
    // In a loop that has just been cut off, the value may depend on the phi.
    if (!only || (only->block && only->block->entered >= phi->block->entered))
        return phi;
    return only;
}

static Value *constant_loaded(Value *load) {
    int64_t offset;
    const Value *base = base_of(operand(load, 0), &offset);
    const Object *object = base->op == OP_ADDRESS ? base->object : NULL;
    if (!object || !object->is_read_only || !object->is_filled ||
        object->pointers.count || load->is_volatile || offset < 0 ||
        offset % load->size || (uint64_t)offset + load->size > object->size)
        return load;
    uint64_t bits = 0;
    unsigned spare = 64 - 8 * load->size;
    if (object->bytes)
        memcpy(&bits, object->bytes + offset, load->size);
    if (load->is_signed)
        bits = (uint64_t)((int64_t)(bits << spare) >> spare);
    return constant_of(load->kind, bits);
}

static Value *simplified(Simplifier *s, Value *value) {
    for (unsigned i = 0; i < value->operand_count; i++)
        operand(value, i);
    if (value->op == OP_PHI)
        return only_value(value);
    if (value->op == OP_LOAD)
        return constant_loaded(value);
    Value *better = folded(value);
    if (!better)
        better = apply_identities(s, s->target, value);
    if (better == value && is_worth_sharing(value, s->target))
        better = earlier_equal(s, value);
    return better;
}

static Value *simplify_in_place(Simplifier *s, Value *value) {
    Value *outer = s->current;
    s->current = value;
    Value *better = simplified(s, value);
    s->current = outer;
    if (better != value)
        replace_value(value, better);
    return better;
}

Value *add_simplified(Simplifier *s, Value *value) {
    return simplify_in_place(s, insert_before(s->current, value));
}

// Whether the way into a block says what a predicate is, as in the second of
// two nested tests of one thing.
static Value *known_truth(Value *predicate, const Block *block) {
    for (int depth = 0; depth < 8 && block->dominator; depth++) {
        const Block *above = block->dominator;
        if (block->predecessors.count == 1 &&
            block->predecessors.items[0] == above &&
            above->last->op == OP_BRANCH &&
            operand(above->last, 0) == predicate)
            return constant_of(PREDICATE, above->successors[0] == block);
        block = above;
    }
    return predicate;
}

static void simplify_branch(Simplifier *s, Block *block) {
    Value *predicate = operand(block->last, 0);
    if (predicate->op == OP_NOT) {
        Block *first = block->successors[0];
        block->successors[0] = block->successors[1];
        block->successors[1] = first;
        predicate = block->last->operands[0] = operand(predicate, 0);
    }
    predicate = known_truth(predicate, block);
    if (predicate->op == OP_CONSTANT) {
        keep_successor(block, !predicate->bits);
        s->has_changed_flow = true;
    }
}

static bool is_cut_off(const Block *block) {
    EACH (from, block->predecessors)
        if (!dominates(block, *from))
            return false;
    return block->dominator != NULL;
}

bool simplify(Function *function, const Target *target) {
    Simplifier s = {.target = target};
    EACH_BLOCK(block, function) {
        if (is_cut_off(block)) {
            while (block->successors[0])
                remove_edge(block, 0);
            continue;
        }
        EACH_VALUE(value, block)
        simplify_in_place(&s, value);
        if (block->last->op == OP_BRANCH)
            simplify_branch(&s, block);
    }
    free((void *)s.table);
    return s.has_changed_flow;
}
