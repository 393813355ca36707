#include "compiler/evaluator/evaluator.h"

#define MAX_STEPS 4000000
#define MAX_STEPS_IN_ALL 40000000
#define MAX_DEPTH 3000

Value not_constant(Evaluation *evaluation, const char *reason) {
    if (!evaluation->failure) {
        evaluation->failure = reason;
        evaluation->failed_at = evaluation->at;
    }
    return (Value){0};
}

void exceed_limit(Evaluation *evaluation) {
    evaluation->is_over_limit |= !evaluation->failure;
    not_constant(evaluation,
                 "a constant that takes so many steps, calls or bytes to "
                 "work out");
}

bool descend(Evaluation *evaluation) {
    if (++evaluation->steps > MAX_STEPS || evaluation->depth == MAX_DEPTH)
        exceed_limit(evaluation);
    evaluation->depth += !evaluation->failure;
    return !evaluation->failure;
}

static bool finish(Evaluation *evaluation, Location at, bool is_required) {
    static uint64_t steps_in_all;
    arena_free(&evaluation->arena);
    steps_in_all += evaluation->steps + evaluation->bytes / 64;
    if (steps_in_all > MAX_STEPS_IN_ALL)
        refuse_at(at, "constants that take more than %d steps to work out",
                  MAX_STEPS_IN_ALL);
    if (is_required && evaluation->is_over_limit)
        refuse_at(at, "%s", evaluation->failure);
    return !evaluation->failure;
}

// Whether the linker would know its address.
static bool has_fixed_address(const Object *object) {
    const Symbol *symbol = object->symbol;
    if (object->is_local)
        return false;
    return symbol->kind == SYMBOL_FUNCTION ||
           (symbol->is_static && symbol->memory != MEMORY_SHARED &&
            symbol->memory != MEMORY_MANAGED);
}

static Constant constant_of(Evaluation *evaluation,
                            const Expression *expression) {
    evaluation->at = expression->location;
    if (!is_scalar(expression->type))
        not_constant(evaluation, "it is not a number or a pointer");
    Frame frame = {0};
    evaluation->frame = &frame;
    Value value = evaluate_value(evaluation, expression);
    evaluation->frame = NULL;
    if (value.object && !has_fixed_address(value.object))
        not_constant(evaluation,
                     "this address is not known until the program runs");
    if (value.object)
        return (Constant){.kind = CONSTANT_ADDRESS,
                          .integer = value.integer,
                          .symbol = value.object->symbol};
    if (is_real(expression->type))
        return (Constant){.kind = CONSTANT_REAL, .real = value.real};
    return (Constant){.kind = CONSTANT_INTEGER, .integer = value.integer};
}

bool evaluate_constant(const Expression *expression, Constant *value) {
    Evaluation evaluation = {0};
    *value = constant_of(&evaluation, expression);
    return finish(&evaluation, expression->location, false);
}

int64_t require_integer(const Expression *expression, const char *what) {
    if (!is_integer(expression->type))
        error_at(expression->location,
                 "%s must be an integer, but this is '%s'", what,
                 type_words(expression->type));
    Evaluation evaluation = {0};
    Constant constant = constant_of(&evaluation, expression);
    if (constant.kind == CONSTANT_ADDRESS)
        not_constant(&evaluation,
                     "an address is not known until the program runs");
    if (finish(&evaluation, expression->location, true))
        return (int64_t)constant.integer;
    error_at(is_builtin(evaluation.failed_at) ? expression->location
                                              : evaluation.failed_at,
             "%s must be a constant, but %s", what, evaluation.failure);
}

static bool list_relocations(const Object *object, StaticData *data) {
    for (uint64_t i = 0; object->targets && i < object->size / 8; i++) {
        if (!object->targets[i])
            continue;
        if (!has_fixed_address(object->targets[i]))
            return false;
        Relocation *relocation = PUSH(data->relocations);
        *relocation = (Relocation){8 * i, object->targets[i]->symbol, 0};
        memcpy(&relocation->addend, object->bytes + 8 * i, 8);
    }
    return true;
}

bool evaluate_initialiser(const Symbol *variable, StaticData *data) {
    *data = (StaticData){0};
    if (!variable->initialiser)
        return true;
    Evaluation evaluation = {.at = variable->location,
                             .may_call_maths =
                                 variable->is_static &&
                                 variable->memory == MEMORY_DEFAULT};
    Object *object = lasting_object(variable);
    initialise_lasting_object(&evaluation, object);
    if (!finish(&evaluation, variable->location, variable->is_constexpr))
        return false;
    data->bytes = object->bytes;
    return list_relocations(object, data);
}
