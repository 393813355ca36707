// Finds the variable or parameter that each address was derived from, by
// following moves and additions. A pointer that has been in memory, or that may
// come from two places, has no provenance.
#include "machine/decode.h"

typedef struct {
    enum { UNSEEN, KNOWN, MIXED } state;
    bool is_frame; // it is the address of the function's locals as a whole
    Provenance from;
} Value;

static const Value mixed = {.state = MIXED};

static Value merged(Value a, Value b) {
    if (a.state == UNSEEN || b.state == UNSEEN)
        return a.state == UNSEEN ? b : a;
    bool agree = a.state == b.state && a.is_frame == b.is_frame &&
                 a.from.variable == b.from.variable &&
                 a.from.declaration == b.from.declaration &&
                 a.from.parameter == b.from.parameter;
    return agree ? a : mixed;
}

static Value operand_value(const Value *values, const Operand *operand) {
    if (operand->kind == REGISTER)
        return values[FIRST_FREE_SLOT + operand->index];
    if (operand->kind != VARIABLE || operand->variable->space > LOCAL)
        return mixed;
    if (operand->variable->space == LOCAL)
        return (Value){.state = KNOWN,
                       .is_frame = !operand->variable->declaration,
                       .from.declaration = operand->variable->declaration};
    return (Value){
        .state = KNOWN,
        .from = {operand->variable, operand->variable->declaration, 0}};
}

// Variables of different scopes may share a place, and then the largest stands
// for all.
static Value local_at(const Function *function, const Operand *offset) {
    const Declaration *found = NULL;
    EACH (local, function->locals)
        if (offset->kind == INTEGER && local->offset == offset->value &&
            (!found || local->size > found->size))
            found = local;
    return found ? (Value){.state = KNOWN, .from.declaration = found} : mixed;
}

static Value parameter_value(const Function *function, const Op *op) {
    const Variable *variable = parameter_named(op);
    for (unsigned i = 0; i < function->parameters.count; i++)
        if (function->parameters.items[i] == variable && variable->size == 8)
            return (Value){.state = KNOWN, .from.parameter = i + 1};
    return mixed;
}

static Value result_of(const Function *function, const Value *values,
                       const Op *op) {
    const Operand *operands = op->statement->operands;
    if (op->out_count != 1 || op->in_count + 1u != op->statement->operand_count)
        return mixed;
    if (is_named(op, "ld.param"))
        return parameter_value(function, op);
    if (op->in_count == 1 && is_integer(op->type) &&
        (is_named(op, "mov") || is_named(op, "cvt")))
        return operand_value(values, &operands[1]);
    if (op->in_count == 3 && is_named(op, "selp"))
        return merged(operand_value(values, &operands[1]),
                      operand_value(values, &operands[2]));
    if (op->in_count != 2 || !is_named(op, "add."))
        return mixed;
    Value base = operand_value(values, &operands[1]);
    return base.is_frame ? local_at(function, &operands[2]) : base;
}

static void spread_values(const Routine *routine, Value *values) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 0; i < routine->op_count; i++) {
            const Op *op = &routine->ops[i];
            Value result = result_of(routine->function, values, op);
            for (unsigned o = 0; o < op->out_count; o++) {
                Value *value = &values[op->out[o]], old = *value;
                *value = merged(old, result);
                has_changed |= value->state != old.state;
            }
        }
    }
}

static bool is_known(Value value) {
    return value.state == KNOWN && !value.is_frame;
}

static Value address_value(const Value *values, const Op *op) {
    const Statement *statement = op->statement;
    for (unsigned i = 0; i < statement->operand_count; i++)
        if (statement->operands[i].is_address)
            return operand_value(values, &statement->operands[i]);
    return mixed;
}

// The arguments are stored just before the call.
static const Provenance *of_arguments(const Routine *routine,
                                      const Value *values, const Op *call,
                                      Arena *arena) {
    Provenance *all = arena_take(arena, call->argument_count * sizeof *all);
    for (const Op *after = call; after > routine->ops && !after[-1].flow;
         after--) {
        const Op *op = after - 1;
        const Variable *argument = parameter_named(op);
        if (op->role != STORES || !argument || argument->size != 8 ||
            op->in_count != 2 || type_size(op->type) != 8)
            continue;
        Value value = operand_value(values, &op->statement->operands[1]);
        for (unsigned i = 0; i < call->argument_count; i++)
            if (call->arguments[i].variable == argument && is_known(value))
                all[i] = value.from;
    }
    return all;
}

void find_provenance(Routine *routine, size_t virtual_count, Arena *arena) {
    Value *values = allocate(virtual_count * sizeof(Value));
    spread_values(routine, values);
    for (size_t i = 0; i < routine->op_count; i++) {
        Op *op = &routine->ops[i];
        Value value = mixed;
        if (op->role >= LOADS)
            value = address_value(values, op);
        else if (is_named(op, "add.") && op->out_count == 1)
            value = values[op->out[0]];
        if (op->flow == flow_call && op->argument_count)
            op->provenance = of_arguments(routine, values, op, arena);
        else if (is_known(value))
            op->provenance = arena_copy(arena, &value.from, sizeof value.from);
    }
    free(values);
}

const Provenance *provenance_of(const Frame **frame, const Op *op) {
    const Provenance *from = op->flow ? NULL : op->provenance;
    for (; from && from->parameter && (*frame)->caller;
         *frame = (*frame)->caller)
        from = &(*frame)->call->provenance[from->parameter - 1];
    return from && (from->variable || from->declaration) ? from : NULL;
}
