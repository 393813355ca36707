// Moves locals from memory to registers. A local qualifies if its address is
// used only to load and store at constant offsets within it. Each scalar in it
// then becomes a variable of its own, with phis where its values meet.
#include "compiler/codegen/passes.h"

#define MAX_PROMOTED_BYTES 4096

typedef struct Local Local;

typedef struct {
    Local *local;
    unsigned offset, size;
    Kind kind;
    bool is_signed, mixes_signs;
    bool crosses_blocks; // it is read in a block that has not yet written it
    Blocks writers;
    Value *current;
} Scalar;

struct Local {
    Object *object;
    bool must_stay;
    bool has_expired, is_used_after; // in the order of the source
    Scalar **at;                     // for each byte
    LIST(Scalar *) scalars;
};

typedef struct {
    Scalar *scalar;
    Value *value;
} Change;

typedef struct {
    Function *function;
    unsigned stamp; // on the locals' objects, and on the new phis
    LIST(Local *) locals;
    LIST(Scalar *) scalars; // a new phi's `number` is its index here
    LIST(Change) undo;
    Arena arena;
} Promoter;

// NULL unless the address is a constant distance from a local.
static Local *local_at(Promoter *p, Value *address, int64_t *offset) {
    Value *base = base_of(address, offset);
    if (!is_local_address(base))
        return NULL;
    Object *object = base->object;
    if (object->stamp != p->stamp) {
        Local *local = arena_take(&p->arena, sizeof *local);
        *local = (Local){.object = object,
                         .must_stay = object->size > MAX_PROMOTED_BYTES};
        object->stamp = p->stamp;
        object->number = (unsigned)p->locals.count;
        *PUSH(p->locals) = local;
    }
    return p->locals.items ? p->locals.items[object->number] : NULL;
}

// NULL if the access straddles others.
static Scalar *scalar_for(Promoter *p, Local *local, unsigned offset,
                          const Value *access) {
    if (!local->at)
        local->at = (Scalar **)arena_take(&p->arena, local->object->size *
                                                         sizeof(Scalar *));
    Scalar *scalar = local->at[offset];
    if (scalar)
        return scalar->offset == offset && scalar->size == access->size ? scalar
                                                                        : NULL;
    scalar = arena_take(&p->arena, sizeof *scalar);
    *scalar = (Scalar){.local = local,
                       .offset = offset,
                       .size = access->size,
                       .kind = kind_moved(access),
                       .is_signed = access->is_signed};
    *PUSH(local->scalars) = scalar;
    for (unsigned i = offset; i < offset + scalar->size; i++) {
        if (local->at[i])
            return NULL;
        local->at[i] = scalar;
    }
    return scalar;
}

static bool has_written(const Scalar *scalar, const Block *block) {
    return scalar->writers.count &&
           scalar->writers.items[scalar->writers.count - 1] == block;
}

static void note_writer(Scalar *scalar, Block *block) {
    if (!has_written(scalar, block))
        *PUSH(scalar->writers) = block;
}

static void note_access(Promoter *p, Local *local, int64_t offset,
                        const Value *access) {
    bool fits =
        offset >= 0 && (uint64_t)offset + access->size <= local->object->size;
    Scalar *scalar = fits && !access->is_volatile
                         ? scalar_for(p, local, (unsigned)offset, access)
                         : NULL;
    local->must_stay |= !scalar;
    local->is_used_after = local->has_expired;
    if (!scalar)
        return;
    scalar->mixes_signs |= scalar->is_signed != access->is_signed;
    if (access->op == OP_STORE)
        note_writer(scalar, access->block);
    else
        scalar->crosses_blocks |= !has_written(scalar, access->block);
}

static void note_uses(Promoter *p, const Value *value) {
    for (unsigned i = 0; i < value->operand_count; i++) {
        int64_t offset;
        Local *local = local_at(p, operand(value, i), &offset);
        if (!local || local->must_stay || value->op == OP_FORGET)
            continue;
        if (value->op == OP_EXPIRE) {
            local->has_expired = true;
            local->is_used_after = false;
        } else if (i == 0 && is_access(value)) {
            note_access(p, local, offset, value);
        } else if (value->op != OP_ADD ||
                   operand(value, 1)->op != OP_CONSTANT) {
            local->must_stay = true;
        }
    }
}

// Declaring a variable writes all of it, in that it takes its value away.
static void note_declaration(Promoter *p, const Value *value) {
    int64_t offset;
    Local *local = local_at(p, operand(value, 0), &offset);
    if (local && !local->must_stay)
        EACH (scalar, local->scalars)
            note_writer(*scalar, value->block);
}

// A block's frontier is where its dominance ends. They are listed by position.
static Blocks *find_frontiers(const Function *function) {
    Blocks *frontiers =
        allocate((function->last->position + 1) * sizeof(Blocks));
    EACH_BLOCK(block, function)
    EACH (from, block->predecessors)
        for (Block *at = *from; at != block->dominator; at = at->dominator) {
            Blocks *frontier = &frontiers[at->position];
            if (frontier->count &&
                frontier->items[frontier->count - 1] == block)
                break;
            *PUSH(*frontier) = block;
        }
    return frontiers;
}

static void place_phis(Promoter *p, Scalar *scalar, const Blocks *frontiers) {
    unsigned stamp = new_stamp(), number = (unsigned)p->scalars.count;
    *PUSH(p->scalars) = scalar;
    for (size_t i = 0; i < scalar->writers.count; i++)
        EACH (join, frontiers[scalar->writers.items[i]->position]) {
            if ((*join)->stamp == stamp)
                continue;
            (*join)->stamp = stamp;
            Value *phi = new_value(OP_PHI, scalar->kind,
                                   (unsigned)(*join)->predecessors.count);
            phi->stamp = p->stamp;
            phi->number = number;
            insert_before((*join)->first, phi);
            *PUSH(scalar->writers) = *join;
        }
}

static void set_current(Promoter *p, Scalar *scalar, Value *value) {
    *PUSH(p->undo) = (Change){scalar, scalar->current};
    scalar->current = value;
}

static Value *undefined_before(Value *next, const Scalar *scalar) {
    Value *undefined = new_value(OP_UNDEFINED, scalar->kind, 0);
    undefined->object = scalar->local->object;
    return insert_before(next, undefined);
}

static Value *current_value(Promoter *p, Scalar *scalar) {
    if (!scalar->current)
        scalar->current = undefined_before(p->function->first->first, scalar);
    return scalar->current;
}

static Value *as_kind(Value *value, Kind kind, Value *next) {
    return value->kind == kind
               ? value
               : insert_before(next, value_of(OP_COPY, kind, value, NULL));
}

static void replace_load(Promoter *p, Scalar *scalar, Value *load) {
    Value *value = as_kind(current_value(p, scalar), load->kind, load);
    if (scalar->mixes_signs) {
        value = insert_before(load, value_of(OP_NARROW, I32, value, NULL));
        value->size = load->size;
        value->is_signed = load->is_signed;
    }
    replace_value(load, value);
}

static void rename_access(Promoter *p, Value *value) {
    int64_t offset;
    Value *base = base_of(operand(value, 0), &offset);
    Local *local = p->locals.items[base->object->number];
    if (value->op == OP_LOAD) {
        replace_load(p, local->at[offset], value);
        return;
    }
    if (value->op == OP_STORE)
        set_current(p, local->at[offset],
                    as_kind(operand(value, 1), local->at[offset]->kind, value));
    else if (value->op == OP_FORGET)
        EACH (scalar, local->scalars)
            set_current(p, *scalar, undefined_before(value, *scalar));
    remove_value(value);
}

static void rename_block(Promoter *p, Block *block) {
    block->number = (unsigned)p->undo.count;
    EACH_VALUE(value, block) {
        if (value->stamp == p->stamp && value->op == OP_PHI)
            set_current(p, p->scalars.items[value->number], value);
        else if (value->stamp == p->stamp)
            rename_access(p, value);
    }
    for (int i = 0; i < 2 && block->successors[i]; i++) {
        Value *phi = block->successors[i]->first;
        if (phi->stamp != p->stamp || phi->op != OP_PHI)
            continue;
        unsigned index = predecessor_index(block->successors[i], block);
        for (; phi->op == OP_PHI && phi->stamp == p->stamp; phi = phi->next)
            phi->operands[index] =
                current_value(p, p->scalars.items[phi->number]);
    }
}

static void leave_block(Promoter *p, const Block *block) {
    while (p->undo.count > block->number) {
        Change change = p->undo.items[--p->undo.count];
        change.scalar->current = change.value;
    }
}

// Goes down the tree of dominators, knowing each scalar's latest value.
static void rename_all(Promoter *p) {
    for (Block *block = p->function->first; block;) {
        rename_block(p, block);
        if (block->first_child) {
            block = block->first_child;
            continue;
        }
        for (; block && !block->sibling; block = block->dominator)
            leave_block(p, block);
        if (block) {
            leave_block(p, block);
            block = block->sibling;
        }
    }
}

// Stamps the instructions that are to go. They are chosen before any does, for
// an address that was in a promoted local may turn out to be another local's.
static bool choose_accesses(Promoter *p) {
    bool has_any = false;
    EACH_BLOCK(block, p->function)
    EACH_VALUE(value, block) {
        int64_t offset;
        if (!is_access(value) && value->op != OP_FORGET &&
            value->op != OP_EXPIRE)
            continue;
        const Local *local = local_at(p, operand(value, 0), &offset);
        if (!local || local->must_stay)
            continue;
        value->stamp = p->stamp;
        has_any = true;
        if (value->op == OP_FORGET)
            note_declaration(p, value);
    }
    return has_any;
}

static void promote_chosen(Promoter *p) {
    Blocks *frontiers = find_frontiers(p->function);
    EACH (local, p->locals)
        EACH (scalar, (*local)->scalars)
            if (!(*local)->must_stay && (*scalar)->crosses_blocks)
                place_phis(p, *scalar, frontiers);
    rename_all(p);
    EACH_BLOCK(block, p->function)
    free((void *)frontiers[block->position].items);
    free(frontiers);
}

bool promote_locals(Function *function) {
    Promoter p = {.function = function, .stamp = new_stamp()};
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block)
    note_uses(&p, value);
    // Only in memory can a use after the end of its block be seen.
    EACH (local, p.locals)
        (*local)->must_stay |= (*local)->is_used_after;
    bool has_any = choose_accesses(&p);
    if (has_any)
        promote_chosen(&p);
    EACH (local, p.locals) {
        EACH (scalar, (*local)->scalars)
            free((void *)(*scalar)->writers.items);
        free((void *)(*local)->scalars.items);
    }
    free((void *)p.locals.items);
    free((void *)p.scalars.items);
    free(p.undo.items);
    arena_free(&p.arena);
    return has_any;
}
