// Writes the function with which the host's program begins. It introduces the
// kernels and device variables to the runtime, and then calls main.
#include "compiler/codegen/lower.h"
#include "compiler/diagnostics.h"

static void register_symbol(Lowering *l, const Symbol *symbol) {
    bool is_kernel = symbol->runs & RUNS_AS_KERNEL;
    if (!is_known_to_runtime(symbol) ||
        definition_for(l->program, symbol) != symbol)
        return;
    const Object *handle = object_for(l->program, symbol, symbol->location);
    Value *arguments[] = {
        handle->address,
        string_object(l->program, device_name(l->program, symbol))->address,
        constant_of(I64, handle->size)};
    call_runtime(l, is_kernel ? "__register_kernel" : "__register_variable",
                 is_kernel ? "vll" : "vlll", arguments);
}

static Value *call_main(Lowering *l, Value *count, Value *words) {
    const Symbol *symbol = map_get(&l->program->definitions, intern("main"));
    if (!symbol || symbol->kind != SYMBOL_FUNCTION)
        error_at((Location){0}, "the program has no function called main, "
                                "which is where it would begin");
    const Function *function =
        object_for(l->program, symbol, symbol->location)->function;
    if (function->inputs.count > 2)
        refuse_at(symbol->location,
                  "a third parameter of main (getenv gives the environment)");
    Value *status =
        emit_call(l, function->object->address, function->result,
                  function->inputs.count, (Value *[]){count, words});
    return function->result == I32 ? status : constant_of(I32, 0);
}

Object *make_entry_point(Program *program) {
    Object *start = runtime_function(program, "__start", "vil");
    Lowering *l = &(Lowering){.program = program,
                              .target = &program->target,
                              .function = start->function};
    Value *count = emit_parameter(l, 0, basic_type(TYPE_INT));
    Value *words = emit_parameter(l, 1, NULL);
    EACH (unit, *program->units)
        EACH (symbol, (*unit)->symbols)
            register_symbol(l, *symbol);
    EACH (unit, *program->units)
        if ((*unit)->initialise)
            emit_call(
                l,
                object_for(program, (*unit)->initialise, l->location)->address,
                NOTHING, 0, NULL);
    Value *status = call_main(l, count, words);
    call_runtime(l, "exit", "vi", &status);
    emit_trap(l);
    return start;
}
