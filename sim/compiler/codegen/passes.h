// What is done to a function's instructions between lowering and printing.
// Those passes that give a bool say whether they changed anything.
#pragma once
#include "compiler/codegen/ir.h"

typedef LIST(Value *) Values;
typedef LIST(Block *) Blocks;

// ---- flow.c

// Removes the blocks that cannot be reached, and numbers and finds the
// dominators of the rest.
void analyse_flow(Function *function);
// Does that too, after joining blocks and skipping empty ones.
void tidy_flow(Function *function);

static inline bool dominates(const Block *a, const Block *b) {
    return a->entered <= b->entered && b->left <= a->left;
}

// ---- promote.c

bool promote_locals(Function *function);

// ---- simplify.c and algebra.c

bool simplify(Function *function, const Target *target); // true if flow changed

typedef struct Simplifier Simplifier;
// Simplifies a new instruction, and puts it before the one in hand if needed.
Value *add_simplified(Simplifier *s, Value *value);
// A simpler value that is equal to the instruction, or else the instruction,
// which may have been rewritten.
Value *apply_identities(Simplifier *s, const Target *target, Value *value);

// ---- dead_code.c

bool is_pure(const Value *value);     // it depends on its operands alone
bool is_harmless(const Value *value); // also, it may be run when not needed
bool writes_memory(const Value *value);
// Also sets each instruction's use_count, and the function's size.
void remove_dead_code(Function *function, const Target *target);

// ---- copies.c

// Copies the blocks from first to last, and puts the copies after `previous`.
// Each block's `copy` and each instruction's `link` is then its copy. Edges
// that leave the range are copied, and those that enter it are not.
typedef struct {
    unsigned stamp; // on each value whose `link` stands for it in the copy
    bool copies_locals;
} Copying;
void copy_blocks(Function *function, Block *first, Block *last, Block *previous,
                 const Copying *copying);

// ---- inline.c

bool inline_calls(Function *function, const Target *target);

// ---- loops.c, unroll.c and partial_unroll.c

// The blocks from head to latch. Only the preheader leads into them, and only
// the latch leads back to the head.
typedef struct {
    Block *preheader, *head, *latch;
} Loop;

// The flow must have been analysed.
bool find_loop(Block *head, Loop *loop);

static inline bool is_in_loop(const Block *block, const Loop *loop) {
    return block && block->position >= loop->head->position &&
           block->position <= loop->latch->position;
}

#define EACH_BLOCK_IN(block, loop)                                             \
    for (Block *block = (loop)->head; block != (loop)->latch->next;            \
         block = block->next)

bool unroll_loops(Function *function);
void unroll_partly(Function *function);
void hoist_invariants(Function *function, const Target *target);
// Gives true if there are new locals to promote.
bool keep_in_registers_through_loops(Function *function);

// ---- aliases.c and reuse.c

bool is_same_location(const Value *a, const Value *b); // of two accesses
// Whether an instruction may change, or may read, what an access reaches.
bool may_change(const Function *function, const Value *value,
                const Value *access);
bool may_read(const Function *function, const Value *value,
              const Value *access);
void reuse_accesses(Function *function);

// ---- motion.c

void share_between_sides(Function *function);
void sink_into_sides(Function *function);

// ---- selects.c

bool convert_branches(Function *function);

// ---- vectors.c and combine.c

void form_vectors(Function *function, const Target *target);
// Chooses the machine's compound instructions and ways of addressing.
void combine_instructions(Function *function, const Target *target);

// ---- registers.c

// Sets each instruction's `number` to its register, and returns how many there
// are. One with several results has consecutive registers.
unsigned choose_registers(Function *function);

// ---- optimise.c

void optimise_function(Function *function, const Target *target);
// Leaves it fit only for printing, so it must first be inlined where it will
// be.
void finish_function(Function *function, const Target *target);
