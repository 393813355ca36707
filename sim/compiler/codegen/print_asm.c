// Writes inline assembly, with registers in place of its %0, %1 and so on.
#include "compiler/codegen/print.h"
#include "compiler/diagnostics.h"
#include <ctype.h>

typedef struct {
    Kind kind;
    const Value *value; // what it holds at the start, or NULL
    bool is_output;
    // It has a register of its own in the asm's braces: because it has 16 bits,
    // or is a constant where the text may need a register.
    bool is_local, is_short;
} Binding;

// The built-in headers take an integer either way.
static bool may_be_immediate(const AsmOperand *given, char letter) {
    return letter == 'n' || letter == 'i' ||
           (letter == 'r' && is_builtin(given->value->location));
}

static Binding binding_for(const Value *value, size_t number,
                           unsigned *operand_index) {
    const Asm *assembly = value->assembly;
    size_t outputs = assembly->outputs.count;
    const AsmOperand *given = number < outputs
                                  ? &assembly->outputs.items[number]
                                  : &assembly->inputs.items[number - outputs];
    char letter = given->constraint[strlen(given->constraint) - 1];
    Binding binding = {.kind = kind_of(given->value->type),
                       .is_output = number < outputs,
                       .is_short = letter == 'h'};
    if (!binding.is_output || given->constraint[0] == '+')
        binding.value = operand(value, (*operand_index)++);
    bool is_constant = !binding.is_output && binding.value->op == OP_CONSTANT;
    if ((letter == 'n' || letter == 'i') && !is_constant)
        error_at(value->location, "the asm constraint \"%c\" needs a constant",
                 letter);
    binding.is_local =
        binding.is_short || (is_constant && !may_be_immediate(given, letter));
    return binding;
}

static void put_binding(Printer *p, const Value *value, const Binding *binding,
                        unsigned number) {
    if (binding->is_local)
        put(p, "%%asm%u", number);
    else if (binding->is_output)
        put(p, "%r", binding->kind, value->number + number);
    else
        put(p, "%v", binding->value);
}

static void set_up(Printer *p, const Value *value, const Binding *binding,
                   unsigned number) {
    if (binding->is_local)
        put(p, ".reg .%s %%asm%u;\n",
            binding->is_short ? "b16" : bits_name(binding->kind), number);
    if (!binding->value || !(binding->is_local || binding->is_output))
        return;
    if (binding->is_short)
        put(p, "cvt.u16.u32 ");
    else
        put(p, "mov.%s ", type_name(binding->kind, false));
    put_binding(p, value, binding, number);
    put(p, ", %v;\n", binding->value);
}

static void put_text(Printer *p, const Value *value, const Binding *bindings,
                     size_t count) {
    for (const char *at = value->assembly->text; *at;) {
        if (at[0] != '%' || !isdigit((unsigned char)at[1])) {
            put_bytes(p, at, 1);
            at += at[0] == '%' && at[1] == '%' ? 2 : 1;
            continue;
        }
        char *end;
        unsigned long number = strtoul(at + 1, &end, 10);
        if (number >= count)
            error_at(value->location,
                     "this asm mentions %%%lu, but has only %zu operands",
                     number, count);
        put_binding(p, value, &bindings[number], (unsigned)number);
        at = end;
    }
}

// Braces would hide a register that one asm declares from the next.
void print_asm(Printer *p, const Value *value) {
    size_t count =
        value->assembly->outputs.count + value->assembly->inputs.count;
    Binding *bindings = allocate(count * sizeof(Binding));
    bool needs_braces = false;
    for (unsigned i = 0, operand_index = 0; i < count; i++) {
        bindings[i] = binding_for(value, i, &operand_index);
        needs_braces |= bindings[i].is_local;
    }
    put(p, needs_braces ? "{\n" : "");
    for (unsigned i = 0; i < count; i++)
        set_up(p, value, &bindings[i], i);
    put_text(p, value, bindings, count);
    put(p, "\n");
    for (unsigned i = 0; i < count; i++)
        if (bindings[i].is_output && bindings[i].is_short)
            put(p, "cvt.u32.u16 %r, %%asm%u;\n", I32, value->number + i, i);
    put(p, needs_braces ? "}\n" : "");
    free(bindings);
}
