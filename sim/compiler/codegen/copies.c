// Copies a run of blocks, for inlining and unrolling.
#include "compiler/codegen/passes.h"

static Value *counterpart(Value *value, const Copying *copying) {
    if (value->stamp != copying->stamp && copying->copies_locals &&
        is_local_address(value)) {
        const Object *old = value->object;
        Object *local =
            new_object(old->name, SPACE_LOCAL, old->size, old->alignment);
        local->symbol = old->symbol;
        value->stamp = copying->stamp;
        value->link = local->address;
    }
    return value->stamp == copying->stamp ? value->link : value;
}

static void copy_instructions(Block *block, const Copying *copying) {
    EACH_VALUE(value, block) {
        if (value->stamp == copying->stamp)
            continue;
        value->stamp = copying->stamp;
        value->link = append_value(block->copy, duplicate(value));
    }
}

static void connect_copy(const Block *block, const Copying *copying) {
    Block *copy = block->copy;
    EACH_VALUE(value, copy)
    for (unsigned i = 0; i < value->operand_count; i++)
        value->operands[i] = counterpart(value->operands[i], copying);
    EACH (from, block->predecessors)
        if ((*from)->stamp == copying->stamp)
            *PUSH(copy->predecessors) = (*from)->copy;
    for (int i = 0; i < 2 && block->successors[i]; i++) {
        Block *to = block->successors[i];
        if (to->stamp == copying->stamp)
            copy->successors[i] = to->copy;
        else
            add_edge(copy, to);
    }
}

void copy_blocks(Function *function, Block *first, Block *last, Block *previous,
                 const Copying *copying) {
    for (Block *block = first;; block = block->next) {
        block->stamp = copying->stamp;
        block->copy = NEW(Block);
        block->copy->unroll = block->unroll;
        copy_instructions(block, copying);
        insert_block(function, previous, block->copy);
        previous = block->copy;
        if (block == last)
            break;
    }
    for (Block *block = first;; block = block->next) {
        connect_copy(block, copying);
        if (block == last)
            break;
    }
}
