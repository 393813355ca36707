// Calls of functions, and launches of kernels.
#include "compiler/syntax/declarations.h"

bool is_passed_by_pointer(const Type *type) {
    return is_record(type) &&
           (type->record->needs_copying || type->record->needs_destruction);
}

Expressions one_argument(Expression *argument) {
    Expressions arguments = {0};
    *PUSH(arguments) = argument;
    return arguments;
}

Expressions parse_arguments(void) {
    Expressions arguments = {0};
    const Token *opening = parser.token;
    bool was_in_angles = parser.in_angles;
    parser.in_angles = false;
    expect_token("(");
    if (!looking_at(")"))
        do {
            Expression *argument =
                translation.is_cuda ? parse_initialiser() : parse_assignment();
            *PUSH(arguments) = argument;
        } while (consume(","));
    expect_closing(opening);
    parser.in_angles = was_in_angles;
    return arguments;
}

void use_function(Symbol *function, Location at) {
    if (function->is_deleted) {
        note_declaration(function);
        error_at(at, "'%s' has been deleted", function_words(function));
    }
    if (function->owner)
        check_access(function->scope, function->access, function->name, at);
    function->is_used = true;
    list_function(function);
    if (is_deduced(function->type->base))
        read_body(function, at);
    if (is_deduced(function->type->base))
        error_at(at, "'%s' is used before its return type is known",
                 function->name);
}

// What is being called: `function` is NULL for a pointer.
typedef struct {
    Symbol *function;
    const Type *type;
    Location at;
    bool is_launch;
} Callee;

static const char *callee_words(const Callee *callee) {
    return callee->function ? intern_format("'%s'", callee->function->name)
                            : "this function";
}

static NO_RETURN void report_count(const Callee *callee, size_t given) {
    size_t count = callee->type->parameters.count;
    if (callee->function)
        note_declaration(callee->function);
    error_at(callee->at,
             "too %s arguments: %s takes %s%zu (%s), but is given %zu",
             given < count ? "few" : "many", callee_words(callee),
             callee->type->is_variadic ? "at least " : "", count,
             count ? parameter_words(callee->type) : "void", given);
}

static Expression *default_argument(const Parameter *parameter, Location at) {
    Parser saved = jump_to(parameter->initialiser);
    Expression *value = parse_initialiser();
    if (!is_among(parser.token, ", )"))
        expect_token(")");
    value = convert(value, parameter->type, "in a default argument");
    parser = saved;
    return copy_expression(value, at);
}

static Expression *fixed_argument(const Callee *callee, size_t i,
                                  Expression *argument) {
    const Type *type = callee->type->parameters.items[i].type;
    if (translation.is_cuda && callee->function &&
        argument->kind != EXPRESSION_BRACES &&
        match_argument(argument, type, USER_IMPLICIT).rank == RANK_NONE)
        note_declaration(callee->function);
    return convert(
        argument, type,
        intern_format("argument %zu of %s", i + 1, callee_words(callee)));
}

static Expression *extra_argument(Expression *argument) {
    Expression *value = as_value(argument);
    if (is_record(value->type))
        refuse_at(value->location,
                  "passing a whole struct ('%s') to printf or any other "
                  "variadic function",
                  type_words(unqualified(value->type)));
    require_complete(value->type, value->location, "an argument");
    if (is_scoped_enum(value->type))
        value = cast_to(value, value->type->enumeration->underlying);
    return is_real(value->type) ? cast_to(value, basic_type(TYPE_DOUBLE))
                                : promote(value);
}

static void pass(Expression *call, Expression *argument) {
    *PUSH(call->arguments) = argument;
    deepen(call, argument->depth);
}

static void pass_arguments(Expression *call, const Callee *callee,
                           Expressions arguments) {
    const Type *type = callee->type;
    size_t count = type->parameters.count;
    if (arguments.count && type->is_unprototyped)
        refuse_at(callee->at,
                  "passing arguments to a function that is declared "
                  "without its parameters");
    if (arguments.count > count && !type->is_variadic)
        report_count(callee, arguments.count);
    for (size_t i = 0; i < count; i++) {
        const Parameter *parameter = &type->parameters.items[i];
        if (i >= arguments.count && !parameter->initialiser)
            report_count(callee, arguments.count);
        Expression *value = i < arguments.count
                                ? fixed_argument(callee, i, arguments.items[i])
                                : default_argument(parameter, callee->at);
        if (is_passed_by_pointer(parameter->type) && !callee->is_launch)
            value = address_of(value);
        pass(call, value);
    }
    call->fixed_count = (unsigned)call->arguments.count;
    call->is_variadic = type->is_variadic;
    for (size_t i = count; i < arguments.count; i++)
        pass(call, extra_argument(arguments.items[i]));
}

static Expression *build_call(const Callee *callee, Expression *pointer,
                              Expression *object, Expressions arguments) {
    const Type *result = unqualified(callee->type->base);
    if (result->kind != TYPE_VOID)
        require_complete(result, callee->at, "the result of this call");
    Expression *call =
        pointer ? unary_node(EXPRESSION_CALL, result, pointer, callee->at)
                : new_expression(EXPRESSION_CALL, result, callee->at);
    call->symbol = callee->function;
    if (call->symbol && call->symbol->is_constexpr && parser.body &&
        !parser.is_unevaluated)
        *PUSH(parser.body->function->constexpr_calls) = call;
    Symbol *place = NULL;
    if (is_passed_by_pointer(result)) {
        place = new_variable(NULL, result, callee->at);
        call->type = basic_type(TYPE_VOID);
        pass(call, address_of(variable_node(place, callee->at)));
    }
    if (object)
        pass(call, address_of(object));
    call->ordered_count = (unsigned)call->arguments.count;
    pass_arguments(call, callee, arguments);
    if (callee->function && is_operator_name(callee->function->name))
        call = in_operator_order(call);
    if (!place)
        return through_reference(call);
    place->serial = translation.serial++;
    add_effect(variable_target(place), call);
    return temporary_node(place);
}

static void check_object(const Symbol *function, const Expression *object,
                         Location at) {
    if (!object)
        error_at(at,
                 "'%s' is a member function, so it needs an object to work on",
                 function->name);
    if (is_const(object->type) && !function->type->is_const_method &&
        !function->is_constructor && !function->is_destructor) {
        note_declaration(function);
        error_at(at,
                 "the object is const, but '%s' is not a const member function",
                 function->name);
    }
}

Expression *call_function(Symbol *function, Expression *object,
                          Expressions arguments, Location at) {
    use_function(function, at);
    if (function->runs == RUNS_AS_KERNEL) {
        note_at(at, "launch a kernel as %s<<<blocks, threads>>>(...)",
                function->name);
        error_at(at, "a __global__ function call must be configured");
    }
    if (function->is_constexpr)
        read_body(function, at);
    if (function->has_this)
        check_object(function, object, at);
    if (function->is_defaulted && !function->is_constructor &&
        arguments.count == 1)
        return assign_members(object, arguments.items[0], at);
    Expression *call =
        build_call(&(Callee){function, function->type, at, false}, NULL,
                   function->has_this ? object : NULL, arguments);
    return function->has_this ? call : after_object(object, call);
}

Expression *call_library(const char *name, Expression *argument) {
    const Entity *entity = look_in(translation.globals, intern(name));
    if (!entity || entity->kind != ENTITY_FUNCTIONS)
        error_at(argument->location, "this needs the library's '%s'", name);
    return call_function(entity->functions.items[0], NULL,
                         one_argument(argument), argument->location);
}

static Expression *callable_pointer(Expression *callee) {
    Expression *pointer = as_value(scalar_operand(callee, NULL));
    if (pointer->type->kind == TYPE_POINTER &&
        pointer->type->base->kind == TYPE_FUNCTION)
        return pointer;
    if (callee->kind == EXPRESSION_VARIABLE && callee->symbol->name) {
        note_declaration(callee->symbol);
        error_at(callee->location,
                 "'%s' is a variable of type '%s', not a function",
                 callee->symbol->name, type_words(callee->type));
    }
    error_at(callee->location,
             "a value of type '%s' cannot be called; is an operator or a ';' "
             "missing before the '('?",
             type_words(callee->type));
}

static Symbol *resolve_name(Expression *callee, Expressions arguments) {
    Unresolved *set = callee->unresolved;
    if (translation.is_cuda && !set->name.qualifier && !set->object &&
        !callee->is_parenthesised && !is_builtin(callee->location))
        add_associated_functions(set, arguments);
    if (!set->functions.count)
        report_undeclared(&set->name, "function");
    return resolve(
        &(Call){.set = set, .arguments = arguments, .at = callee->location});
}

Expression *parse_call(Expression *callee) {
    Location at = callee->location;
    Expressions arguments = parse_arguments();
    if (is_record(callee->type)) {
        Name name = {.text = intern("operator()"), .at = at};
        const Entity *entity = look_in(callee->type->record->scope, name.text);
        name.qualifier = callee->type->record->scope;
        if (entity)
            callee = overloads_node(&name, entity->functions, callee);
    }
    if (callee->kind == EXPRESSION_OVERLOADS)
        return call_function(resolve_name(callee, arguments),
                             callee->unresolved->object, arguments, at);
    Expression *pointer = callable_pointer(callee);
    return build_call(&(Callee){NULL, pointer->type->base, at, false}, pointer,
                      NULL, arguments);
}

// Some editors write the brackets as << < and >> >.
bool at_launch(void) {
    return looking_at("<<<") || (looking_at("<<") && next_is("<"));
}

// Otherwise >> would be read as a shift, and the error would be a riddle.
static void require_closing(Location at) {
    const Token *token = parser.token;
    for (; !token_is(token, ">>>") &&
           !(token_is(token, ">>") && token_is(token + 1, ">"));
         token++)
        if (token->kind == TOKEN_END || token_is(token, ";"))
            error_at(at, "this launch needs three closing brackets, >>>, "
                         "before its arguments");
}

static Expression **parse_configuration(void) {
    static const char *const purposes[] = {
        "the grid's size", "the block's size", "the bytes of shared memory",
        "the stream"};
    Location at = here();
    const Entity *dim3 = look_in(translation.globals, intern("dim3"));
    if (!dim3 || dim3->kind != ENTITY_TYPE)
        error_at(at, "a kernel can be launched only from a .cu file");
    const Type *stream = pointer_to(basic_type(TYPE_VOID));
    const Type *types[] = {dim3->type, dim3->type, size_type(), stream};
    Expression **values = compiler_take(COUNT(types) * sizeof(Expression *));
    values[2] = size_node(0, at);
    values[3] = integer_node(0, stream, at);
    if (token_is(take_token(), "<<"))
        take_token();
    require_closing(at);
    size_t count = 0;
    do {
        Expression *value = parse_initialiser();
        values[count] = convert(value, types[count], purposes[count]);
    } while (++count < COUNT(types) && consume(","));
    if (count < 2)
        error_at(here(), "a launch needs two sizes: <<<blocks, threads>>>");
    values[0] = as_object(values[0]);
    values[1] = as_object(values[1]);
    if (looking_at(">>") && next_is(">"))
        parser.token += 2;
    else
        expect_token(">>>");
    return values;
}

Expression *parse_launch(Expression *kernel) {
    Location at = kernel->location;
    Expression *launch =
        new_expression(EXPRESSION_LAUNCH, basic_type(TYPE_VOID), at);
    launch->configuration = parse_configuration();
    for (int i = 0; i < 4; i++)
        deepen(launch, launch->configuration[i]->depth);
    Expressions arguments = parse_arguments();
    if (in_device_code())
        refuse_at(at,
                  "launching a kernel from device code (dynamic parallelism)");
    Callee callee = {.at = at, .is_launch = true};
    if (kernel->kind == EXPRESSION_OVERLOADS) {
        launch->symbol = callee.function = resolve_name(kernel, arguments);
        if (callee.function->runs != RUNS_AS_KERNEL) {
            note_declaration(callee.function);
            error_at(at,
                     "a %s function call cannot be configured; only a "
                     "__global__ function is launched with <<< >>>",
                     callee.function->runs & RUNS_ON_HOST ? "host" : "device");
        }
        use_function(callee.function, at);
        callee.type = callee.function->type;
    } else {
        launch->left = callable_pointer(kernel);
        deepen(launch, launch->left->depth);
        callee.type = launch->left->type->base;
    }
    pass_arguments(launch, &callee, arguments);
    return launch;
}
