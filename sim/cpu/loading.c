// Gives a module's variables their objects and its functions their code.
#include "cpu/code.h"

CpuHooks cpu_hooks;

const char *procedure_name(const Procedure *procedure) {
    const char *symbol = procedure->function->name;
    return plain_name(words("%.*s", (int)strcspn(symbol, "$"), symbol));
}

uint64_t number_as(const Operand *number, Type type) {
    if (type == PRED)
        return number->value != 0;
    if (!is_real(type) || number->kind == (type == F32 ? REAL32 : REAL64))
        return number->value;
    double value = number->kind == REAL32   ? cpu_float(number->value)
                   : number->kind == REAL64 ? cpu_double(number->value)
                                            : (double)(int64_t)number->value;
    return type == F32 ? cpu_float_bits((float)value) : cpu_double_bits(value);
}

uint64_t address_of_symbol(const Operand *operand) {
    if (operand->kind == VARIABLE)
        return cpu.addresses[operand->variable->index] + operand->value;
    const Procedure *procedure = &cpu.procedures[operand->function->index];
    if (!procedure->function->is_defined && !procedure->external)
        cannot_simulate((Spot){0},
                        "cudasim's own library does not have the function %s",
                        procedure_name(procedure));
    return CODE_START + (uint64_t)CODE_STEP * operand->function->index +
           operand->value;
}

static Object *make_static(Site *site, uint64_t size, uint64_t alignment) {
    void *data = size < SIZE_MAX ? calloc(1, size + !size) : NULL;
    Object *object = data ? object_make(site, size, alignment) : NULL;
    if (!object)
        cannot_simulate(site->spots[0] ? *site->spots[0] : (Spot){0},
                        "there is no room for the %llu bytes of '%s'",
                        (unsigned long long)size, site->name);
    object->data = data;
    return object;
}

uint64_t cpu_static(uint64_t size, const char *name) {
    Site site = {.kind = GLOBAL_OBJECT, .name = name};
    return make_static(arena_copy(&cpu.arena, &site, sizeof site), size, 0)
        ->base;
}

static uint64_t initial_value(const Variable *variable,
                              const Initial *initial) {
    const Operand *value = &initial->value;
    bool is_number = value->kind >= INTEGER && value->kind <= REAL64;
    if (!is_number && value->kind != FUNCTION &&
        (value->kind != VARIABLE || value->variable->space > CONSTANT))
        cannot_simulate((Spot){0}, "the initial value of %s is not a constant",
                        variable->name);
    uint64_t bits =
        is_number ? number_as(value, variable->type) : address_of_symbol(value);
    return initial->mask
               ? (bits & initial->mask) >> __builtin_ctzll(initial->mask)
               : bits;
}

static void initialise(const Variable *variable) {
    uint8_t *data = object_near(cpu.addresses[variable->index])->data;
    unsigned size = type_size(variable->type);
    for (size_t i = 0; i < variable->initial_count; i++) {
        uint64_t value = initial_value(variable, &variable->initials[i]);
        memcpy(data + i * size, &value, size);
    }
}

static void load_variables(const Module *module) {
    cpu.addresses = allocate(module->variables.count * sizeof(uint64_t));
    EACH (entry, module->variables) {
        const Variable *variable = *entry;
        if (variable->space > CONSTANT)
            continue;
        if (variable->is_extern)
            cannot_simulate(
                (Spot){0},
                "cudasim's own library does not have the variable %s",
                variable->name);
        Site *site = site_of_symbol(variable->name, variable->space == CONSTANT
                                                        ? CONSTANT_OBJECT
                                                        : GLOBAL_OBJECT);
        cpu.addresses[variable->index] =
            make_static(site, variable->size, variable->alignment)->base;
    }
    EACH (entry, module->variables)
        if ((*entry)->space <= CONSTANT)
            initialise(*entry);
}

static const Extern *extern_named(const Extern *const *tables,
                                  const char *name) {
    for (; *tables; tables++)
        for (const Extern *entry = *tables; entry->name; entry++)
            if (same(entry->name, name))
                return entry;
    return NULL;
}

static void declare_procedure(const Function *function,
                              const Extern *const *tables) {
    Procedure *procedure = &cpu.procedures[function->index];
    procedure->function = function;
    procedure->parameter_count = (unsigned)function->parameters.count;
    if (!function->is_defined &&
        procedure->parameter_count <= MAX_EXTERN_ARGUMENTS)
        procedure->external = extern_named(tables, function->name);
    EACH (parameter, function->parameters)
        if ((*parameter)->size - 1 >= 8)
            cannot_simulate((Spot){0}, "a parameter of %s is not a scalar",
                            procedure_name(procedure));
    EACH (statement, function->statements)
        remember_file(statement->place);
}

void cpu_load_program(const Module *module, const Extern *const *tables,
                      Mode mode, bool finds_leaks) {
    cpu.module = module;
    cpu.mode = mode;
    cpu.procedures = allocate(module->functions.count * sizeof(Procedure));
    prepare_ending(finds_leaks);
    stack_start();
    EACH (function, module->functions)
        declare_procedure(*function, tables);
    load_variables(module);
    EACH (function, module->functions)
        if ((*function)->is_defined)
            translate_procedure(&cpu.procedures[(*function)->index]);
}

void cpu_start(int argc, char **argv) {
    uint64_t list = cpu_static(8 * (argc + 1ull), "argv");
    for (int i = 0; i < argc; i++) {
        size_t size = strlen(argv[i]) + 1;
        const char *name = words("argv[%d]", i);
        uint64_t text =
            cpu_static(size, arena_string(&cpu.arena, name, strlen(name)));
        memcpy(cpu_write(text, size), argv[i], size);
        cpu_store(list + 8ull * i, text, 8);
    }
    EACH (function, cpu.module->functions)
        if (same((*function)->name, "__start"))
            cpu_call(address_of_symbol(
                         &(Operand){.kind = FUNCTION, .function = *function}),
                     (uint64_t[]){argc, list}, 2);
}
