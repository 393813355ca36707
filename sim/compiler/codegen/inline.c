// Puts the bodies of functions in place of their calls.
#include "compiler/codegen/passes.h"

// In instructions. Past the first, a caller takes in only small functions, and
// past the second none.
#define LARGE_CALLER 20000
#define HUGE_CALLER 100000
#define SMALL_CALLEE 40
#define LARGE_CALLEE 10000

// A call through a cast pointer may not fit its function.
static bool fits(const Value *call, const Function *callee) {
    if (call->operand_count != 1 + callee->inputs.count ||
        call->kind != callee->result)
        return false;
    for (unsigned i = 0; i < callee->inputs.count; i++)
        if (operand(call, 1 + i)->kind != callee->inputs.items[i].kind)
            return false;
    return true;
}

// Reports name the user's functions, so those stay unless all is optimised.
static bool should_inline(const Function *caller, const Value *call,
                          const Target *target) {
    const Function *callee = callee_of(call);
    if (!callee || !callee->definition || !callee->is_optimised ||
        callee->is_kernel || callee->uses_stack || !fits(call, callee))
        return false;
    const Symbol *symbol = callee->definition;
    if (symbol->is_noinline ||
        !(target->is_optimised || is_builtin(symbol->location)))
        return false;
    return caller->size < HUGE_CALLER &&
           callee->size <=
               (caller->size < LARGE_CALLER ? LARGE_CALLEE : SMALL_CALLEE);
}

// Moves the instructions up to the call into a new block before its own, and
// gives that. Moving those after it would be quadratic.
static Block *split_before(Function *function, Value *call) {
    Block *block = call->block, *front = NEW(Block);
    insert_block(function, block->previous, front);
    front->unroll = block->unroll;
    front->predecessors = block->predecessors;
    memset(&block->predecessors, 0, sizeof block->predecessors);
    EACH (from, front->predecessors)
        (*from)->successors[(*from)->successors[1] == block] = front;
    while (block->first != call) {
        Value *value = block->first;
        remove_value(value);
        append_value(front, value);
    }
    return front;
}

static void bind_parameters(const Function *callee, const Value *call,
                            unsigned stamp) {
    EACH_VALUE(value, callee->first)
    if (value->op == OP_PARAMETER) {
        value->stamp = stamp;
        value->link = operand(call, 1 + (unsigned)value->bits);
    }
}

// The code of a built-in header counts as part of the line that calls it.
static void inline_call(Function *function, Value *call) {
    const Function *callee = callee_of(call);
    Block *back = call->block, *front = split_before(function, call);
    Copying copying = {new_stamp(), true};
    bind_parameters(callee, call, copying.stamp);
    copy_blocks(function, callee->first, callee->last, front, &copying);
    end_with_jump(front, front->next);
    front->last->location = call->location;
    Value *result = constant_of(call->kind, 0);
    for (Block *block = front->next; block != back; block = block->next) {
        EACH_VALUE(value, block)
        if (is_builtin(value->location))
            value->location = call->location;
        Value *last = block->last;
        if (last->op != OP_RETURN)
            continue;
        result = last->operand_count ? operand(last, 0) : result;
        last->op = OP_JUMP;
        last->operand_count = 0;
        add_edge(block, back);
    }
    replace_value(call, result);
    function->size += callee->size;
}

bool inline_calls(Function *function, const Target *target) {
    bool has_changed = false;
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block)
    if (value->op == OP_CALL && should_inline(function, value, target)) {
        inline_call(function, value);
        has_changed = true;
    }
    return has_changed;
}
