// Lowers calls, launches and inline assembly.
#include "compiler/codegen/lower.h"
#include "compiler/diagnostics.h"

static Value **new_values(size_t count) {
    return (Value **)compiler_take(count * sizeof(Value *));
}

static Value *copy_of(Lowering *l, const Expression *expression) {
    Place copy = new_temporary("", expression->type);
    store_expression(l, copy, expression);
    return copy.address;
}

static bool is_builtin_named(const Symbol *callee, const char *start) {
    return callee && callee->is_builtin && starts_with(callee->name, start);
}

bool calls_atomic(const Expression *expression) {
    return expression->kind == EXPRESSION_CALL &&
           is_builtin_named(expression->symbol, "atomic");
}

static Value *lower_argument(Lowering *l, const Expression *call, size_t i) {
    const Expression *argument = call->arguments.items[i];
    if (!is_scalar(argument->type))
        return copy_of(l, argument);
    if (i == 0 && argument->kind == EXPRESSION_ADDRESS && calls_atomic(call))
        return lower_place(l, argument->left, FOR_ATOMIC).address;
    return lower_value(l, argument);
}

// Where the language leaves the order open, the host goes backwards as GCC
// does, so that f(rand(), rand()) has the same result with either compiler.
static void lower_arguments(Lowering *l, const Expression *call,
                            Value **values) {
    size_t count = call->arguments.count;
    size_t forwards = l->target->is_host ? call->ordered_count : count;
    for (size_t i = 0; i < forwards; i++)
        values[i] = lower_argument(l, call, i);
    for (size_t i = count; i-- > forwards;)
        values[i] = lower_argument(l, call, i);
}

// A GPU's printf takes each argument at its own alignment, and all other
// functions take them in slots of 8 bytes.
static Value *pack_arguments(Lowering *l, const Expression *call,
                             Value *const *values, bool is_tight) {
    Object *buffer = new_object("$arguments", SPACE_LOCAL, 0, 8);
    for (size_t i = call->fixed_count; i < call->arguments.count; i++) {
        const Type *type = call->arguments.items[i]->type;
        Value *value = values[i];
        if (value->kind == I32 && !is_tight) {
            value = emit_convert(l, value, I64, is_signed(type));
            type = basic_type(TYPE_LONG);
        }
        uint64_t offset = round_up(buffer->size, is_tight ? size_of(type) : 8);
        Place slot = place_at(emit_offset(l, buffer->address, offset),
                              unqualified(type));
        if (is_scalar(type))
            write_place(l, slot, value);
        else
            copy_object(l, slot, place_at(value, type));
        buffer->size = round_up(offset + size_of(type), is_tight ? 1 : 8);
    }
    return buffer->size || l->target->is_host ? buffer->address
                                              : constant_of(I64, 0);
}

static Value *lower_callee(Lowering *l, const Expression *call,
                           bool is_device_printf) {
    if (is_device_printf)
        return runtime_function(l->program, "vprintf", "ill")->address;
    return call->symbol
               ? object_for(l->program, call->symbol, l->location)->address
               : lower_value(l, call->left);
}

Value *lower_call(Lowering *l, const Expression *call) {
    bool is_device_printf = !l->target->is_host &&
                            is_builtin_named(call->symbol, "printf") &&
                            call->is_variadic;
    bool gives_record = call->type->kind == TYPE_RECORD;
    size_t count = call->arguments.count;
    Value **all = new_values(count + 2), **values = all + gives_record;
    Value *callee = lower_callee(l, call, is_device_printf);
    lower_arguments(l, call, values);
    if (call->is_variadic) {
        count = call->fixed_count + 1;
        values[count - 1] = pack_arguments(l, call, values, is_device_printf);
    }
    if (gives_record)
        all[0] = new_temporary("", call->type).address;
    Value *result =
        emit_call(l, callee, kind_of(call->type), count + gives_record, all);
    return gives_record ? all[0] : result;
}

void lower_launch(Lowering *l, const Expression *launch) {
    if (!l->target->is_host)
        refuse_at(l->location, "launching a kernel from device code");
    Value *values[6] = {lower_callee(l, launch, false)};
    for (int i = 0; i < 4; i++)
        values[1 + i] = i < 2 ? copy_of(l, launch->configuration[i])
                              : lower_value(l, launch->configuration[i]);
    size_t count = launch->arguments.count;
    values[5] = new_object("", SPACE_LOCAL, 8 * count, 8)->address;
    for (size_t i = count; i-- > 0;) {
        Value *argument = copy_of(l, launch->arguments.items[i]);
        emit(l, slot_store(emit_offset(l, values[5], 8 * i), argument));
    }
    call_runtime(l, "__launch", "vllllll", values);
}

// The kind of register that a constraint asks for.
static Kind constrained_kind(const Lowering *l, const AsmOperand *given) {
    const char *letter = given->constraint + strspn(given->constraint, "=+&");
    const Type *type = given->value->type;
    if (!*letter || letter[1] || !strchr("hrlfdni", *letter))
        refuse_at(l->location, "the asm constraint \"%s\"", given->constraint);
    if (!is_scalar(type))
        error_at(l->location,
                 "an operand of asm must be a number or a pointer");
    if (*letter == 'n' || *letter == 'i')
        return kind_of(type);
    if (strchr("ld", *letter) ? size_of(type) != 8 : size_of(type) > 4)
        error_at(l->location,
                 "the asm constraint \"%s\" does not fit a value of type '%s'",
                 given->constraint, type_words(type));
    return kind_of(type);
}

void lower_asm(Lowering *l, const Asm *assembly) {
    size_t output_count = assembly->outputs.count;
    Place *places = compiler_take(output_count * sizeof(Place));
    Value **parts = new_values(output_count);
    Value *value = new_value(OP_ASM, NOTHING,
                             (unsigned)(output_count + assembly->inputs.count));
    value->assembly = assembly;
    value->is_volatile = assembly->is_volatile || output_count == 0;
    // As with nvcc, a volatile asm may write memory without saying so. Those of
    // the built-in headers do say.
    value->clobbers_memory = assembly->clobbers_memory ||
                             (value->is_volatile && !is_builtin(l->location));
    value->operand_count = 0;
    for (size_t i = 0; i < output_count; i++) {
        const AsmOperand *output = &assembly->outputs.items[i];
        parts[i] = value_of(OP_PART, constrained_kind(l, output), value, NULL);
        parts[i]->bits = i;
        places[i] = lower_place(l, output->value, FOR_WRITING);
        if (output->constraint[0] == '+')
            value->operands[value->operand_count++] = read_place(l, places[i]);
    }
    EACH (input, assembly->inputs) {
        constrained_kind(l, input);
        value->operands[value->operand_count++] = lower_value(l, input->value);
    }
    emit(l, value);
    for (size_t i = 0; i < output_count; i++)
        emit(l, parts[i]);
    for (size_t i = 0; i < output_count; i++)
        write_place(l, places[i], emit_narrow(l, parts[i], places[i].type));
}
