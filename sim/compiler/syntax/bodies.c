// Reads the bodies of functions, and decides which of the rest are wanted.
#include "compiler/syntax/declarations.h"

enum { MAX_KERNEL_PARAMETER_BYTES = 32764, MAX_INSTANTIATION_DEPTH = 900 };

bool in_device_code(void) {
    return parser.body && !(parser.body->function->runs & RUNS_ON_HOST);
}

static Symbol *as_parameter(Symbol *variable) {
    variable->is_parameter = true;
    variable->function = parser.body->function;
    return variable;
}

void set_result_type(const Type *type) {
    Symbol *function = parser.body->function;
    if (is_deduced(function->type->base)) {
        Type *known = copy_type(function->type);
        known->base = type;
        function->type = known;
    }
    if (type->kind != TYPE_VOID)
        require_complete(type, function->location, "the result");
    function->result = unqualified(type);
    if (!is_passed_by_pointer(type))
        return;
    parser.body->result = as_parameter(
        new_variable(NULL, pointer_to(function->result), function->location));
    function->result = basic_type(TYPE_VOID);
    Symbols others = function->parameters;
    function->parameters = (Symbols){0};
    *PUSH(function->parameters) = parser.body->result;
    EACH (parameter, others)
        *PUSH(function->parameters) = *parameter;
}

static void declare_this(Symbol *function) {
    Location at = function->location;
    const Type *type = qualified(
        function->owner, function->type->is_const_method ? QUALIFIER_CONST : 0);
    Symbol *this =
        as_parameter(new_variable(intern("this"), pointer_to(type), at));
    this->is_implicit = this->is_used = true;
    *PUSH(function->parameters) = this;
    parser.self = dereference(variable_node(this, at), at);
}

static void declare_parameter(Symbol *function, const Parameter *parameter) {
    Location at = parameter->location;
    require_complete(parameter->type, at, "this parameter");
    // The lengths of other parameters may refer to this variable already.
    Symbol *variable = parameter->variable;
    if (variable->function)
        variable = new_variable(parameter->name, parameter->type, at);
    if (is_passed_by_pointer(parameter->type) &&
        function->runs != RUNS_AS_KERNEL)
        variable->type = reference_to(parameter->type);
    variable->alignment = alignment_of(variable->type);
    *PUSH(function->parameters) = as_parameter(variable);
    if (parameter->name)
        declare_name(parser.scope, ENTITY_VARIABLE, parameter->name, at)
            ->variable = variable;
    Expression *sizes = evaluate_sizes(parameter->type);
    if (sizes && in_device_code())
        error_at(at,
                 "the length of an array in device code must be a constant");
    if (sizes)
        emit_statement(expression_statement(sizes));
}

static void check_kernel_parameters(const Symbol *kernel) {
    uint64_t bytes = 0;
    EACH (parameter, kernel->parameters)
        bytes = round_up(bytes, (*parameter)->alignment) +
                size_of((*parameter)->type);
    if (bytes > MAX_KERNEL_PARAMETER_BYTES)
        error_at(kernel->location,
                 "this kernel's parameters take %llu bytes, and the limit is "
                 "%d; pass a pointer",
                 (unsigned long long)bytes, MAX_KERNEL_PARAMETER_BYTES);
}

void request_body(Symbol *function, Location at) {
    if (function->is_queued || function->body)
        return;
    function->is_queued = true;
    *PUSH(translation.requests) =
        (Request){function, is_builtin(at) ? translation.request.at : at,
                  translation.request.depth + 1};
}

static void note_expression(Expression *node, void *data) {
    Symbol *function = data, *symbol = node->symbol;
    if (!symbol)
        return;
    if (symbol->kind == SYMBOL_FUNCTION)
        request_body(symbol, node->location);
    if (function && node->kind == EXPRESSION_TEMPORARY && !symbol->function) {
        symbol->function = function;
        *PUSH(function->locals) = symbol;
    }
}

static void note_statement(Statement *statement, void *data) {
    Symbol *function = data;
    if (statement->kind != STATEMENT_DECLARATION)
        return;
    statement->variable->function = function;
    *PUSH(function->locals) = statement->variable;
}

void request_bodies_in(const Initialiser *initialiser) {
    visit_initialiser(initialiser, &(Visitor){note_expression, NULL, NULL});
}

// What a function needs is found from its finished tree, so that nothing counts
// that was read only for its type.
static void attach_body(Symbol *function, Statement *body) {
    function->body = body;
    visit_statement(body,
                    &(Visitor){note_expression, note_statement, function});
}

static void add_return_from_main(const Symbol *function) {
    if (!same(function->link_name, "main") ||
        function->type->base->kind != TYPE_INT)
        return;
    Statement *statement = new_statement(STATEMENT_RETURN, function->end);
    statement->value = integer_node(0, function->result, function->end);
    emit_statement(measured(statement));
}

static void parse_body(Symbol *function) {
    Body body = {.function = function,
                 .block = new_statement(STATEMENT_BLOCK, here())};
    parser.body = &body;
    enter_scope(SCOPE_BLOCK);
    body.outermost = parser.scope;
    parser.scope->name = function->name;
    if (function->has_this)
        declare_this(function);
    EACH (parameter, function->deferred_body->type->parameters)
        declare_parameter(function, parameter);
    if (function->runs == RUNS_AS_KERNEL)
        check_kernel_parameters(function);
    if (!is_deduced(function->type->base))
        set_result_type(function->type->base);
    if (function->is_constructor)
        parse_member_initialisers();
    body.start = parser.token;
    expect_token("{");
    parse_block_items(body.start);
    function->end = parser.token[-1].at;
    if (!function->result)
        set_result_type(basic_type(TYPE_VOID));
    destroy_down_to(body.block, body.live, NULL, function->end);
    add_return_from_main(function);
    resolve_jumps();
    attach_body(function, body.block);
    parser.body = NULL;
}

const Token *read_body(Symbol *function, Location at) {
    if (function->instance && !function->deferred_body)
        find_instance_body(function);
    if (function->body || function->is_being_read || !function->deferred_body)
        return NULL;
    function->is_being_read = true;
    list_function(function);
    bool is_instance =
        function->instance && !function->instance->is_specialised;
    bool has_context = is_instance || function->is_builtin;
    if (has_context)
        enter_context(at, is_instance
                              ? intern_format("in '%s', which is needed here",
                                              function_words(function))
                              : NULL);
    unsigned open_classes = translation.open_classes;
    Symbols unread = translation.unread_members;
    translation.open_classes = 0;
    translation.unread_members = (Symbols){0};
    enter_construct();
    Parser saved = jump_to(function->deferred_body);
    parse_body(function);
    const Token *end = parser.token;
    parser = saved;
    leave_construct();
    translation.open_classes = open_classes;
    translation.unread_members = unread;
    if (has_context)
        leave_context();
    return end;
}

Symbol *synthesise_function(Statement *body) {
    const char *name = intern_format("__implicit%u", translation.serial++);
    Declarator declarator = {.name = {.text = name, .at = body->location},
                             .type = function_returning(basic_type(TYPE_VOID)),
                             .attributes = {.flags = FLAG_STATIC}};
    Symbol *function = new_function(&declarator, translation.globals);
    function->is_defined = function->is_implicit = function->is_used = true;
    function->result = function->type->base;
    function->end = body->location;
    list_function(function);
    function->name = intern("(the setting up of a global variable)");
    attach_body(function, body);
    return function;
}

// A program that only declares one of the library's inline functions means the
// library's.
static void borrow_body(Symbol *function) {
    const Symbol *builtin = function->replaced;
    if (!builtin || function->is_defined ||
        !are_compatible(function->type, builtin->type))
        return;
    function->deferred_body = builtin->deferred_body;
    function->runs = builtin->runs;
    function->is_host_extern = builtin->is_host_extern;
    function->is_defined = function->is_inline = function->is_builtin = true;
}

void read_requested_bodies(void) {
    for (size_t i = 0; i < translation.requests.count; i++) {
        Request request = translation.request = translation.requests.items[i];
        if (request.depth > MAX_INSTANTIATION_DEPTH)
            error_at(request.at,
                     "templates call each other more than %d deep; does the "
                     "recursion ever stop?",
                     MAX_INSTANTIATION_DEPTH);
        borrow_body(request.function);
        read_body(request.function, request.at);
    }
}
