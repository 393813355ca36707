// Adds instructions to the end of the function that is being lowered.
#include "compiler/codegen/lower.h"
#include "compiler/diagnostics.h"

// What follows a jump can be reached only by a label, but needs a block too.
static Block *open_block(Lowering *l) {
    if (!l->block)
        begin_block(l, NEW(Block));
    return l->block;
}

Value *emit(Lowering *l, Value *value) {
    Value *constant = folded(value);
    if (constant)
        return constant;
    value->location = l->location;
    return append_value(open_block(l), value);
}

Value *emit_binary(Lowering *l, Opcode op, bool is_signed, Value *a, Value *b) {
    Value *value = value_of(op, is_comparison(op) ? PREDICATE : a->kind, a, b);
    value->is_signed = is_signed;
    return emit(l, value);
}

Value *emit_convert(Lowering *l, Value *value, Kind kind, bool is_signed) {
    if (value->kind == kind)
        return value;
    Value *conversion = value_of(OP_CONVERT, kind, value, NULL);
    conversion->is_signed = is_signed && (value->kind != I64 || kind != I32);
    return emit(l, conversion);
}

Value *emit_narrow(Lowering *l, Value *value, const Type *type) {
    if (size_of(type) >= 4)
        return value;
    Value *narrow = value_of(OP_NARROW, I32, value, NULL);
    narrow->size = (uint8_t)size_of(type);
    narrow->is_signed = is_signed(type);
    return emit(l, narrow);
}

Value *emit_offset(Lowering *l, Value *address, uint64_t offset) {
    return offset ? emit_binary(l, OP_ADD, false, address,
                                constant_of(I64, offset))
                  : address;
}

Value *emit_parameter(Lowering *l, size_t index, const Type *type) {
    Value *value = new_value(OP_PARAMETER, type ? kind_of(type) : I64, 0);
    value->bits = index;
    value->is_signed = type && is_signed(type);
    return emit(l, value);
}

Value *emit_call(Lowering *l, Value *callee, Kind result, size_t count,
                 Value *const *arguments) {
    Value *call = new_value(OP_CALL, result, 1 + (unsigned)count);
    call->operands[0] = callee;
    for (size_t i = 0; i < count; i++)
        call->operands[1 + i] = arguments[i];
    return emit(l, call);
}

Value *call_runtime(Lowering *l, const char *name, const char *signature,
                    Value *const *arguments) {
    const Object *callee = runtime_function(l->program, name, signature);
    return emit_call(l, callee->address, callee->function->result,
                     strlen(signature) - 1, arguments);
}

Value *emit_alloca(Lowering *l, Value *size, Object *described) {
    if (!l->target->is_host)
        refuse_at(l->location,
                  "alloca, or an array of variable length, in device code");
    Value *memory = value_of(OP_ALLOCA, I64, size, NULL);
    memory->object = described;
    l->function->uses_stack = true;
    return emit(l, memory);
}

void emit_jump(Lowering *l, Block *target) {
    if (!l->block)
        return;
    emit(l, new_value(OP_JUMP, NOTHING, 0));
    add_edge(l->block, target);
    l->block = NULL;
}

void emit_branch(Lowering *l, Value *predicate, Block *yes, Block *no) {
    if (predicate->op == OP_CONSTANT) {
        emit_jump(l, predicate->bits ? yes : no);
        return;
    }
    emit(l, value_of(OP_BRANCH, NOTHING, predicate, NULL));
    add_edge(l->block, yes);
    add_edge(l->block, no);
    l->block = NULL;
}

void emit_trap(Lowering *l) {
    emit(l, new_value(OP_TRAP, NOTHING, 0));
    l->block = NULL;
}

void begin_block(Lowering *l, Block *block) {
    emit_jump(l, block);
    insert_block(l->function, l->function->last, block);
    l->block = block;
}
