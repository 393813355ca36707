// Keeps host code and device code apart. The errors begin with nvcc's words,
// which are what a reader will search for and meet again.
#include "compiler/analysis/analysis.h"

typedef struct {
    const Symbol *function;
    Location called_at; // by the user's code, on the way here
} Reached;

typedef struct {
    const CompilerOptions *options;
    unsigned side; // RUNS_ON_HOST or RUNS_ON_DEVICE
    Map is_reached;
    LIST(Reached) waiting;
    Reached current; // its function is NULL in a global's initialiser
    bool may_run;    // device code that a kernel can reach
    Map parents;     // what needs a variable's address, and not just its value
} Walk;

static const char *space_words(const Symbol *function) {
    if (function->runs == RUNS_AS_KERNEL)
        return "__global__";
    if (function->runs == RUNS_ON_DEVICE)
        return "__device__";
    return function->runs == RUNS_ON_HOST ? "__host__" : "__host__ __device__";
}

static const char *memory_words(const Symbol *variable) {
    if (variable->memory == MEMORY_SHARED)
        return "__shared__";
    return variable->memory == MEMORY_CONSTANT ? "__constant__" : "__device__";
}

static const char *qualified_name(const Symbol *function) {
    const char *owner = function->owner ? function->owner->record->name : NULL;
    return owner ? intern_format("%s::%s", owner, function->name)
                 : function->name;
}

static const char *call_words(const Walk *walk, const Symbol *callee) {
    const Symbol *caller = walk->current.function;
    const char *space = space_words(caller);
    return intern_format(
        "calling a %s%s function(\"%s%s\") from a %s function(\"%s\") is not "
        "allowed",
        callee->is_constexpr ? "constexpr " : "", space_words(callee),
        qualified_name(callee),
        callee->has_c_linkage
            ? ""
            : intern_format("(%s)", parameter_words(callee->type)),
        space, qualified_name(caller));
}

static void reach(Walk *walk, const Symbol *function, Location at) {
    if (!function->body || map_get(&walk->is_reached, function) ||
        (function->is_host_extern && walk->side == RUNS_ON_HOST))
        return;
    map_put(&walk->is_reached, function, walk);
    *PUSH(walk->waiting) =
        (Reached){function, is_builtin(at) ? walk->current.called_at : at};
}

static void note_cure(const Walk *walk, const Symbol *callee, Location at) {
    bool is_device = walk->side == RUNS_ON_DEVICE;
    if (callee->is_builtin)
        note_at(at, "'%s' can be called only %s", callee->name,
                is_device ? "by the CPU, outside any kernel"
                          : "on the GPU: in a kernel or a __device__ function");
    else
        note_at(callee->location,
                "'%s' is compiled only for the %s; to have it on both, declare "
                "it __host__ __device__",
                callee->name, is_device ? "CPU" : "GPU");
}

static void check_call(Walk *walk, const Expression *call) {
    const Symbol *callee = call->symbol;
    if (!callee || !walk->current.function)
        return;
    if (callee->runs & walk->side ||
        (callee->is_constexpr && walk->options->relaxed_constexpr)) {
        reach(walk, callee, call->location);
        return;
    }
    if (callee->is_builtin &&
        word_index("cudaMalloc cudaFree cudaMemcpyAsync", callee->name) >= 0)
        refuse_at(call->location, "%s in device code (the device runtime)",
                  callee->name);
    note_cure(walk, callee, call->location);
    // nvcc only warns of this, and leaves the call out. That is harmless only
    // if no kernel can come here.
    if (!walk->may_run && walk->current.function->runs & RUNS_ON_HOST)
        warn_at(call->location, "%s", call_words(walk, callee));
    else
        error_at(call->location, "%s", call_words(walk, callee));
}

static NO_RETURN void reject_on_device(const Expression *use) {
    error_at(use->location, "identifier \"%s\" is undefined in device code",
             use->symbol->name);
}

static void check_function_address(Walk *walk, const Expression *use) {
    const Symbol *function = use->symbol;
    if (function->runs & walk->side) {
        reach(walk, function, use->location);
    } else if (function->runs == RUNS_ON_HOST) {
        note_cure(walk, function, use->location);
        reject_on_device(use);
    } else if (function->runs == RUNS_ON_DEVICE) {
        note_at(use->location,
                "such an address is of no use to a kernel; store it in a "
                "__device__ pointer, and fetch that with cudaMemcpyFromSymbol");
        refuse_at(use->location,
                  "taking the address of a __device__ function in host code");
    }
}

static bool is_addressed(const Walk *walk, const Expression *variable) {
    const Expression *parent = map_get(&walk->parents, variable);
    return parent && (parent->kind == EXPRESSION_ADDRESS ||
                      parent->kind == EXPRESSION_DECAY);
}

static bool is_thread_variable(const Symbol *variable) {
    return variable->is_builtin && variable->name &&
           word_index("threadIdx blockIdx blockDim gridDim warpSize",
                      variable->name) >= 0;
}

static void check_variable_on_host(const Walk *walk, const Expression *use) {
    const Symbol *variable = use->symbol;
    if (is_thread_variable(variable))
        error_at(use->location,
                 "'%s' exists only on the GPU, in a kernel or a __device__ "
                 "function, and this code runs on the CPU",
                 variable->name);
    if (variable->memory == MEMORY_SHARED && variable->function)
        error_at(variable->location,
                 "a static \"__shared__\" variable declaration is not allowed "
                 "inside a host function body");
    if (variable->memory == MEMORY_DEFAULT ||
        variable->memory == MEMORY_MANAGED || is_addressed(walk, use) ||
        qualifiers_of(variable->type) & QUALIFIER_CONST)
        return;
    bool is_written = map_get(&walk->parents, use);
    if (variable->memory != MEMORY_SHARED)
        note_at(variable->location,
                "'%s' is in the GPU's memory; use cudaMemcpy%sSymbol",
                variable->name, is_written ? "To" : "From");
    warn_at(use->location,
            "a %s variable \"%s\" cannot be directly %s in a host function",
            memory_words(variable), variable->name,
            is_written ? "written" : "read");
}

static bool is_host_variable(const Expression *object) {
    const Symbol *symbol = object->symbol;
    return object->kind == EXPRESSION_VARIABLE && symbol->is_static &&
           symbol->memory == MEMORY_DEFAULT && symbol->name &&
           (!symbol->function || !symbol->is_defined);
}

static void find_call(Expression *expression, void *is_found) {
    *(bool *)is_found |= expression->kind == EXPRESSION_CALL &&
                         expression->symbol &&
                         !expression->symbol->is_constexpr;
}

// The evaluator knows more values than nvcc lets the device have: those of an
// array's elements, and of such things as atan(1).
static bool is_known_to_device(const Symbol *variable) {
    bool has_call = false;
    if (!variable->is_constexpr)
        visit_initialiser(
            variable->initialiser,
            &(Visitor){.expression = find_call, .data = &has_call});
    return variable->type->kind != TYPE_ARRAY && !has_call;
}

static void put_value_of_constant(const Walk *walk, Expression *object) {
    const Expression *whole = whole_object(object);
    Constant constant;
    if (!is_host_variable(whole) || !is_known_to_device(whole->symbol) ||
        map_get(&walk->parents, whole) ||
        !evaluate_constant(object, &constant) ||
        constant.kind == CONSTANT_ADDRESS)
        return;
    *object = (Expression){.kind = EXPRESSION_INTEGER,
                           .type = unqualified(object->type),
                           .location = object->location,
                           .integer = constant.integer,
                           .is_folded = true};
    if (constant.kind == CONSTANT_REAL) {
        object->kind = EXPRESSION_REAL;
        object->real = constant.real;
    }
}

static void check_variable_on_device(const Walk *walk, const Expression *use) {
    const Symbol *variable = use->symbol;
    if (!is_host_variable(use) ||
        (variable->is_constant && variable->type->kind != TYPE_ARRAY &&
         !map_get(&walk->parents, use)))
        return;
    note_at(variable->is_builtin ? use->location : variable->location,
            "'%s' is in the CPU's memory; pass its value to the kernel, or "
            "declare it __device__ or __constant__",
            variable->name);
    reject_on_device(use);
}

static void check_expression(Expression *expression, void *data) {
    Walk *walk = data;
    bool is_device = walk->side == RUNS_ON_DEVICE;
    if (is_device)
        put_value_of_constant(walk, expression);
    switch (expression->kind) {
    case EXPRESSION_ADDRESS:
    case EXPRESSION_DECAY:
    case EXPRESSION_ASSIGN:
    case EXPRESSION_MODIFY:
        map_put(&walk->parents, whole_object(expression->left), expression);
        break;
    case EXPRESSION_INDEX:
        if (is_device && expression->left->type->kind == TYPE_ARRAY)
            map_put(&walk->parents, whole_object(expression), expression);
        break;
    case EXPRESSION_VARIABLE:
        if (is_device)
            check_variable_on_device(walk, expression);
        else
            check_variable_on_host(walk, expression);
        break;
    case EXPRESSION_FUNCTION:
        check_function_address(walk, expression);
        break;
    case EXPRESSION_CALL:
        check_call(walk, expression);
        break;
    case EXPRESSION_LAUNCH:
        if (is_device)
            refuse_at(expression->location, "launching a kernel from device "
                                            "code (dynamic parallelism)");
        break;
    default:
        break;
    }
}

// nvcc objects to such a call even in an array's size or a static_assert.
static void check_constexpr_calls(Walk *walk) {
    const Symbol *function = walk->current.function;
    if (!(function->runs & RUNS_ON_HOST))
        EACH (call, function->constexpr_calls)
            if ((*call)->symbol->runs == RUNS_ON_HOST)
                check_call(walk, *call);
}

static void check_reached(Walk *walk) {
    Visitor visitor = {.expression = check_expression, .data = walk};
    while (walk->waiting.count) {
        walk->current = walk->waiting.items[--walk->waiting.count];
        enter_context(
            walk->current.called_at,
            walk->current.function->runs == (RUNS_ON_HOST | RUNS_ON_DEVICE)
                ? walk->side == RUNS_ON_HOST ? "host code calls it here"
                                             : "device code calls it here"
                : NULL);
        visit_statement(walk->current.function->body, &visitor);
        check_constexpr_calls(walk);
        leave_context();
    }
    walk->current = (Reached){0};
}

// nvcc compiles such a function whether or not it is called.
static bool is_always_compiled(const Symbol *function) {
    return function->linkage == LINKAGE_EXTERNAL && !function->is_inline &&
           !function->instance;
}

static bool is_host_root(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_VARIABLE)
        return symbol->memory == MEMORY_DEFAULT && !symbol->function;
    return symbol->runs == RUNS_ON_HOST ||
           (symbol->runs & RUNS_ON_HOST && is_always_compiled(symbol));
}

static bool is_device_root(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_VARIABLE)
        return symbol->memory != MEMORY_DEFAULT;
    return symbol->runs == RUNS_AS_KERNEL;
}

static bool is_spare_device_root(const Symbol *symbol) {
    return symbol->kind == SYMBOL_FUNCTION && symbol->runs & RUNS_ON_DEVICE &&
           is_always_compiled(symbol);
}

static void check_from(Walk *walk, const Unit *unit,
                       bool (*is_root)(const Symbol *)) {
    Visitor visitor = {.expression = check_expression, .data = walk};
    EACH (item, unit->symbols) {
        const Symbol *symbol = *item;
        if (symbol->is_builtin || !is_root(symbol))
            continue;
        if (symbol->kind == SYMBOL_FUNCTION)
            reach(walk, symbol, (Location){0});
        else
            visit_initialiser(symbol->initialiser, &visitor);
        check_reached(walk);
    }
}

void check_host_code(const Unit *unit, const CompilerOptions *options) {
    Walk walk = {.options = options, .side = RUNS_ON_HOST, .may_run = true};
    check_from(&walk, unit, is_host_root);
    free(walk.waiting.items);
}

void check_device_code(const Unit *unit, const CompilerOptions *options) {
    Walk walk = {.options = options, .side = RUNS_ON_DEVICE, .may_run = true};
    check_from(&walk, unit, is_device_root);
    walk.may_run = false;
    check_from(&walk, unit, is_spare_device_root);
    free(walk.waiting.items);
}
