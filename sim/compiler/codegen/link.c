// Finds the one object that each symbol stands for, whichever file names it.
#include "compiler/codegen/link.h"
#include "compiler/diagnostics.h"

Kind kind_of(const Type *type) {
    if (!is_scalar(type))
        return NOTHING;
    if (is_real(type))
        return size_of(type) == 4 ? F32 : F64;
    return size_of(type) == 8 ? I64 : I32;
}

unsigned rank_of(const Type *type) {
    unsigned rank = 0;
    for (; type->kind == TYPE_ARRAY; type = type->base)
        rank++;
    return rank;
}

// Every file's copy of an inline function has the same static variables.
static bool is_shared_by_files(const Symbol *symbol) {
    const Symbol *function = symbol->function;
    return symbol->linkage == LINKAGE_EXTERNAL ||
           (function && function->is_inline &&
            function->linkage == LINKAGE_EXTERNAL && symbol->link_name &&
            starts_with(symbol->link_name, "_Z"));
}

static bool has_definition(const Program *program, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_VARIABLE)
        return symbol->is_defined;
    return symbol->body && !(program->target.is_host && symbol->is_host_extern);
}

static bool may_be_repeated(const Symbol *symbol) {
    return symbol->is_inline || symbol->is_builtin || symbol->function;
}

static void define(Program *program, Symbol *symbol) {
    const char *name = intern(symbol->link_name);
    const Symbol *earlier = map_get(&program->definitions, name);
    if (earlier && !may_be_repeated(earlier) && !may_be_repeated(symbol)) {
        note_at(earlier->location, "the other definition is here");
        error_at(symbol->location,
                 "'%s' is defined in two of the program's files; define it in "
                 "one and only declare it in the other, or make it static",
                 symbol->name);
    }
    if (!earlier || !may_be_repeated(symbol))
        map_put(&program->definitions, name, symbol);
}

void link_units(Program *program) {
    uintptr_t number = 0;
    EACH (unit, *program->units) {
        number++;
        EACH (symbol, (*unit)->symbols) {
            if (!is_shared_by_files(*symbol))
                map_put(&program->unit_numbers, *symbol, (void *)number);
            else if (has_definition(program, *symbol))
                define(program, *symbol);
        }
    }
}

const Symbol *definition_for(const Program *program, const Symbol *symbol) {
    const Symbol *definition =
        is_shared_by_files(symbol)
            ? map_get(&program->definitions, intern(symbol->link_name))
            : NULL;
    return definition ? definition : symbol;
}

const char *device_name(const Program *program, const Symbol *symbol) {
    uintptr_t number = (uintptr_t)map_get(&program->unit_numbers, symbol);
    return number > 1
               ? intern_format("%s_%u", symbol->link_name, (unsigned)number)
               : symbol->link_name;
}

bool is_known_to_runtime(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_FUNCTION)
        return symbol->body && symbol->runs & RUNS_AS_KERNEL;
    return symbol->is_defined && !symbol->function &&
           symbol->memory != MEMORY_DEFAULT && symbol->memory != MEMORY_SHARED;
}

// The likeliest reason is a declaration that differs from the definition.
static void note_namesake(const Program *program, const Symbol *symbol) {
    EACH (unit, *program->units)
        EACH (other, (*unit)->symbols)
            if ((*other)->name && same((*other)->name, symbol->name) &&
                has_definition(program, *other) && !(*other)->function) {
                note_at((*other)->location,
                        (*other)->linkage == LINKAGE_INTERNAL
                            ? "this one is static, so other files cannot use it"
                        : !(*unit)->is_cuda
                            ? "this one is C, so CUDA code must declare it "
                              "extern \"C\""
                            : "this one has the same name, but other "
                              "parameters or another linkage");
                return;
            }
}

static void require_definition(const Program *program, const Symbol *symbol,
                               Location use) {
    bool is_provided = symbol->kind == SYMBOL_FUNCTION
                           ? symbol->is_builtin
                           : symbol->memory == MEMORY_SHARED;
    if (is_provided || has_definition(program, symbol))
        return;
    note_namesake(program, symbol);
    error_at(use,
             "undefined reference to '%s': it is declared, but none of the "
             "program's files defines it",
             symbol->name);
}

// A record is passed, and returned, through a pointer.
static void add_input(Function *function, const Type *type) {
    Input *input = PUSH(function->inputs);
    input->kind = is_scalar(type) ? kind_of(type) : I64;
    input->size = kind_size(input->kind);
    input->is_restricted = type->qualifiers & QUALIFIER_RESTRICT;
    input->points_to_const = type->kind == TYPE_POINTER &&
                             qualifiers_of(type->base) & QUALIFIER_CONST;
    if (function->is_kernel && is_scalar(type))
        input->size = (unsigned)size_of(type);
    else if (function->is_kernel)
        input->kind = NOTHING;
}

static void set_signature(Function *function, const Symbol *symbol) {
    const Type *pointer = basic_type(TYPE_NULLPTR);
    const Type *result =
        function->definition ? symbol->result : symbol->type->base;
    function->result = kind_of(result);
    if (result->kind == TYPE_RECORD)
        add_input(function, pointer);
    if (function->definition)
        EACH (parameter, symbol->parameters)
            add_input(function, (*parameter)->type);
    else
        EACH (parameter, symbol->type->parameters)
            add_input(function, parameter->type);
    if (symbol->type->is_variadic)
        add_input(function, pointer);
}

static Object *function_object(const char *name) {
    Object *object = new_object(name, SPACE_CODE, 0, 1);
    object->function = NEW(Function);
    object->function->object = object;
    return object;
}

static Object *new_function(Program *program, const Symbol *symbol) {
    bool is_defined = has_definition(program, symbol);
    Object *object = function_object(
        !is_defined ? symbol->name
        : program->target.is_host
            ? intern_format("%s$%u", symbol->link_name, ++program->serial)
            : device_name(program, symbol));
    Function *function = object->function;
    function->definition = is_defined ? symbol : NULL;
    function->is_kernel =
        symbol->runs & RUNS_AS_KERNEL && !program->target.is_host;
    function->is_pure = !is_defined && starts_with(symbol->name, "__nv_");
    set_signature(function, symbol);
    return object;
}

static bool has_mutable_part(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    if (type->kind == TYPE_RECORD)
        EACH (member, type->record->members)
            if (member->is_mutable || has_mutable_part(member->type))
                return true;
    return false;
}

// The host's copy of a device variable is only a handle for the runtime,
// but for the numbers in a const one, which the host may read.
static bool is_twin(const Program *program, const Symbol *symbol) {
    return program->target.is_host && symbol->memory != MEMORY_DEFAULT;
}

static bool is_string(const Symbol *symbol) {
    const Initialiser *initialiser = symbol->initialiser;
    return initialiser && initialiser->parts.count == 1 &&
           initialiser->parts.items[0].value->kind == EXPRESSION_STRING &&
           initialiser->parts.items[0].value->symbol == symbol;
}

static bool is_read_only(const Program *program, const Symbol *symbol) {
    unsigned qualifiers = qualifiers_of(symbol->type);
    return is_string(symbol) ||
           (qualifiers & QUALIFIER_CONST &&
            !(qualifiers & QUALIFIER_VOLATILE) && symbol->initialiser &&
            !has_mutable_part(symbol->type) && !is_twin(program, symbol));
}

static Object *new_variable(Program *program, const Symbol *symbol) {
    Object *object = new_object(
        symbol->name
            ? device_name(program, symbol)
            : intern_format("$%s%u", is_string(symbol) ? "string" : "static",
                            ++program->serial),
        SPACE_GLOBAL, size_of(symbol->type),
        larger(symbol->alignment, alignment_of(symbol->type)));
    object->is_read_only = is_read_only(program, symbol);
    object->is_extern = symbol->memory == MEMORY_SHARED && !symbol->is_defined;
    if (program->target.is_host ? object->is_read_only
                                : symbol->memory == MEMORY_CONSTANT)
        object->space = SPACE_CONSTANT;
    else if (!program->target.is_host && symbol->memory == MEMORY_SHARED)
        object->space = SPACE_SHARED;
    return object;
}

Object *object_for(Program *program, const Symbol *symbol, Location use) {
    symbol = definition_for(program, symbol);
    bool is_outside =
        symbol->kind == SYMBOL_FUNCTION && !has_definition(program, symbol);
    const void *key = symbol;
    if (is_outside || (!symbol->is_defined && symbol->link_name)) {
        require_definition(program, symbol, use);
        key = intern(is_outside ? symbol->name : device_name(program, symbol));
    }
    Object *object = map_get(&program->objects, key);
    if (object)
        return object;
    object = symbol->kind == SYMBOL_FUNCTION ? new_function(program, symbol)
                                             : new_variable(program, symbol);
    object->symbol = symbol;
    map_put(&program->objects, key, object);
    return object;
}

Object *string_object(Program *program, const char *text) {
    Object *object = new_object(intern_format("$string%u", ++program->serial),
                                SPACE_CONSTANT, strlen(text) + 1, 1);
    object->bytes = (const uint8_t *)text;
    object->is_filled = true;
    return object;
}

Object *runtime_function(Program *program, const char *name,
                         const char *signature) {
    name = intern(name);
    Object *object = map_get(&program->objects, name);
    if (object)
        return object;
    object = function_object(name);
    for (const char *at = signature; *at; at++) {
        Kind kind = *at == 'l' ? I64 : *at == 'i' ? I32 : NOTHING;
        if (at == signature)
            object->function->result = kind;
        else
            *PUSH(object->function->inputs) =
                (Input){.kind = kind, .size = kind_size(kind)};
    }
    map_put(&program->objects, name, object);
    return object;
}

void fill_object(Program *program, Object *object) {
    const Symbol *symbol = object->symbol;
    if (object->is_filled || !symbol || !symbol->initialiser ||
        (is_twin(program, symbol) &&
         !(qualifiers_of(symbol->type) & QUALIFIER_CONST)))
        return;
    object->is_filled = true;
    StaticData data = {0};
    if (!evaluate_initialiser(symbol, &data))
        error_at(symbol->location, "the first value of '%s' must be a constant",
                 symbol->name);
    object->bytes = data.bytes;
    if (is_twin(program, symbol))
        return;
    EACH (relocation, data.relocations) {
        Object *target =
            object_for(program, relocation->symbol, symbol->location);
        *PUSH(object->pointers) =
            (Pointer){relocation->offset, target, relocation->addend};
    }
}
