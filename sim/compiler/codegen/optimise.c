// The order of the passes.
#include "compiler/codegen/passes.h"

// Each repetition is worth less than the last, and code is correct after any.
#define MAX_ROUNDS 6

// Promoting a pointer may show that what it points to can be promoted too.
static void clean_up(Function *function, const Target *target) {
    tidy_flow(function);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        bool has_promoted = promote_locals(function);
        if (has_promoted)
            remove_dead_code(function, target);
        unsigned size = function->size;
        bool has_changed_flow = simplify(function, target);
        if (has_changed_flow)
            tidy_flow(function);
        remove_dead_code(function, target);
        if (!has_promoted && !has_changed_flow && function->size == size)
            break;
    }
}

static void optimise_memory(Function *function, const Target *target) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
        hoist_invariants(function, target);
        simplify(function, target);
        analyse_flow(function);
        unsigned size = function->size;
        reuse_accesses(function);
        bool has_changed = keep_in_registers_through_loops(function);
        clean_up(function, target);
        if (!has_changed && function->size == size)
            break;
    }
}

void optimise_function(Function *function, const Target *target) {
    inline_calls(function, target);
    clean_up(function, target);
    if (target->is_optimised) {
        // A function that was passed by its address may now be known.
        if (inline_calls(function, target))
            clean_up(function, target);
        for (int round = 0; round < MAX_ROUNDS && unroll_loops(function);
             round++)
            clean_up(function, target);
        optimise_memory(function, target);
    }
    function->is_optimised = true;
}

static void reduce_branches(Function *function, const Target *target) {
    bool has_changed = true;
    for (int round = 0; round < MAX_ROUNDS && has_changed; round++) {
        share_between_sides(function);
        has_changed = convert_branches(function);
        clean_up(function, target);
    }
}

void finish_function(Function *function, const Target *target) {
    if (target->is_optimised)
        reduce_branches(function, target);
    hoist_invariants(function, target);
    if (target->is_optimised)
        unroll_partly(function);
    clean_up(function, target);
    if (!target->is_host)
        form_vectors(function, target);
    if (target->is_optimised) {
        remove_dead_code(function, target);
        sink_into_sides(function);
    }
    combine_instructions(function, target);
}
