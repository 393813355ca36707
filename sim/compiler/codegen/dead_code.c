// Knows what effects instructions have, and removes those that nothing needs.
#include "compiler/codegen/passes.h"

bool is_pure(const Value *value) {
    if (value->op == OP_CALL)
        return callee_of(value) && callee_of(value)->is_pure;
    if (value->op == OP_ASM)
        return !value->is_volatile && !value->clobbers_memory;
    return value->op <= OP_PART;
}

static bool may_divide_wrongly(const Value *value) {
    if ((value->op != OP_DIVIDE && value->op != OP_REMAINDER) ||
        is_real_kind(value->kind))
        return false;
    const Value *divisor = operand(value, 1);
    return divisor->op != OP_CONSTANT || signed_bits(divisor) == 0 ||
           signed_bits(divisor) == -1;
}

bool is_harmless(const Value *value) {
    return value->op < OP_PART && !may_divide_wrongly(value);
}

bool writes_memory(const Value *value) {
    if (value->op == OP_ASM)
        return value->clobbers_memory;
    return value->op == OP_STORE || (value->op == OP_CALL && !is_pure(value));
}

static bool reads_kernel_parameter(const Value *load) {
    int64_t offset;
    const Value *base = base_of(operand(load, 0), &offset);
    return base->op == OP_ADDRESS && base->object->space == SPACE_PARAMETER;
}

// Unless it is optimised, whatever might be a mistake is done even if its
// result is not used.
static bool is_needed(const Value *value, const Target *target) {
    switch (value->op) {
    case OP_UNDEFINED:
    case OP_PHI:
    case OP_SAVE_STACK:
        return false;
    case OP_LOAD:
        return value->is_volatile ||
               (!target->is_optimised && !reads_kernel_parameter(value));
    case OP_ASM:
        return !is_pure(value) || !target->is_optimised;
    default:
        return !is_pure(value) ||
               (!target->is_optimised && may_divide_wrongly(value));
    }
}

static void keep(Values *pending, Value *value, unsigned stamp) {
    if (value->stamp == stamp)
        return;
    value->stamp = stamp;
    value->use_count = 0;
    *PUSH(*pending) = value;
}

void remove_dead_code(Function *function, const Target *target) {
    unsigned stamp = new_stamp();
    Values kept = {0};
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block)
    if (is_needed(value, target))
        keep(&kept, value, stamp);
    for (size_t next = 0; next < kept.count; next++)
        for (unsigned i = 0; i < kept.items[next]->operand_count; i++) {
            Value *used = operand(kept.items[next], i);
            keep(&kept, used, stamp);
            used->use_count++;
        }
    free((void *)kept.items);
    function->size = 0;
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block) {
        if (value->stamp == stamp)
            function->size++;
        else
            remove_value(value);
    }
}
