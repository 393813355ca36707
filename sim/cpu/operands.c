// The parts that operations are made of.
#include "cpu/translator.h"

void refuse_statement(const Translator *t) {
    cannot_simulate(spot_of(t->statement->place),
                    "cudasim's CPU does not support this form of the "
                    "instruction %s",
                    t->statement->name);
}

Operation *emit_operation(Translator *t, Action action, Type type) {
    *PUSH(t->places) = t->statement->place;
    Operation *operation = PUSH(t->code);
    uint8_t size = type ? type_size(type) : 8;
    *operation = (Operation){.action = action,
                             .size = size,
                             .result_size = size,
                             .d = SINK_REGISTER};
    return operation;
}

// A parameter's register holds its value, and a local's holds its address.
uint32_t register_of_variable(Procedure *procedure, Variable *variable) {
    if (variable->index)
        return variable->index;
    variable->index = procedure->register_count++;
    if (variable->space == LOCAL)
        *PUSH(procedure->locals) =
            (LocalSlot){site_of_symbol(variable->name, LOCAL_OBJECT),
                        variable->size, variable->alignment, variable->index};
    return variable->index;
}

const Operand *operand_at(const Translator *t, unsigned position) {
    if (position >= t->statement->operand_count ||
        t->statement->operands[position].negated)
        refuse_statement(t);
    return &t->statement->operands[position];
}

bool is_parameter(const Operand *operand) {
    return operand->kind == VARIABLE && operand->variable->space == PARAMETER;
}

Source source_at(Translator *t, unsigned position, Type type) {
    const Operand *operand = operand_at(t, position);
    if (operand->kind == REGISTER)
        return (Source){operand->value, FIRST_REGISTER + operand->index};
    if (operand->kind >= INTEGER && operand->kind <= REAL64)
        return (Source){number_as(operand, type), ZERO_REGISTER};
    if (operand->kind != VARIABLE && operand->kind != FUNCTION)
        refuse_statement(t);
    if (operand->kind == FUNCTION || operand->variable->space <= CONSTANT)
        return (Source){address_of_symbol(operand), ZERO_REGISTER};
    if (operand->variable->space != LOCAL &&
        (!is_parameter(operand) || operand->value ||
         operand->variable->size > 8))
        refuse_statement(t);
    return (Source){operand->value,
                    register_of_variable(t->procedure, operand->variable)};
}

void emit_move(Translator *t, uint32_t d, Source source, Type type) {
    Operation *move = emit_operation(t, DO_MOVE, type);
    move->d = d;
    move->b = source.index;
    move->number = source.number;
}

uint32_t register_with(Translator *t, Source source) {
    if (!source.number)
        return source.index;
    emit_move(t, t->next_scratch, source, B64);
    return t->next_scratch++;
}

uint32_t destination_at(Translator *t, unsigned position) {
    const Operand *operand = operand_at(t, position);
    if (operand->kind == SINK)
        return SINK_REGISTER;
    if (operand->kind != REGISTER && !is_parameter(operand))
        refuse_statement(t);
    return source_at(t, position, B64).index;
}
