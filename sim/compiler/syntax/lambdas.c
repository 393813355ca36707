// A lambda is an object of a class of its own, whose members are what it
// captures and whose operator() is its body.
#include "compiler/syntax/declarations.h"

typedef enum { CAPTURE_NONE, CAPTURE_COPY, CAPTURE_REFERENCE } CaptureMode;

typedef struct {
    Type *type;
    Expressions values; // one for each member
} Closure;

static void add_capture(Closure *closure, const char *name, Expression *value,
                        const Type *type) {
    if (is_variable_length(without_reference(type)))
        refuse_at(value->location, "capturing a variable-length array");
    add_member(
        closure->type,
        (Member){.name = name, .location = value->location, .type = type});
    *PUSH(closure->values) = value;
}

static void capture(Closure *closure, const char *name, Expression *value,
                    CaptureMode mode) {
    add_capture(closure, name, value,
                mode == CAPTURE_COPY ? value->type : reference_to(value->type));
}

static bool has_captured(const Closure *closure, const char *name) {
    return look_in(closure->type->record->scope, name) != NULL;
}

static void capture_this(Closure *closure, CaptureMode mode, Location at) {
    Expression *object = this_object(at);
    if (object && !has_captured(closure, intern("this")))
        capture(closure, intern("this"), object, mode);
}

static bool is_capturable(const Entity *entity) {
    if (entity->variable)
        return !entity->variable->is_static &&
               !is_deduced(entity->variable->type);
    return entity->kind == ENTITY_FIELD &&
           entity->scope->type->record->is_closure;
}

static void parse_capture(Closure *closure) {
    if (looking_at("this") || (looking_at("*") && next_is("this"))) {
        CaptureMode mode = consume("*") ? CAPTURE_COPY : CAPTURE_REFERENCE;
        capture_this(closure, mode, take_token()->at);
        return;
    }
    CaptureMode mode = consume("&") ? CAPTURE_REFERENCE : CAPTURE_COPY;
    Name name = read_name("a variable to capture");
    if (consume("=")) {
        Expression *value = parse_assignment();
        const Type *pattern = placeholder(0);
        add_capture(
            closure, name.text, value,
            deduce_auto(mode == CAPTURE_COPY ? pattern : reference_to(pattern),
                        value));
        return;
    }
    const Entity *entity = find(&name);
    if (!entity)
        report_undeclared(&name, "variable");
    if (!is_capturable(entity))
        error_at(name.at,
                 "only a local variable can be captured; '%s' can be "
                 "used without that",
                 name.text);
    // A constant's value is known inside the lambda anyway.
    if (mode == CAPTURE_REFERENCE || !entity->variable ||
        !entity->variable->folded)
        capture(closure, name.text, entity_expression(entity, &name), mode);
}

// Gives the mode for variables that are not named.
static CaptureMode parse_captures(Closure *closure) {
    const Token *opening = take_token();
    CaptureMode mode = CAPTURE_NONE;
    if (is_among(parser.token, "= &") && (next_is(",") || next_is("]"))) {
        mode = token_is(take_token(), "=") ? CAPTURE_COPY : CAPTURE_REFERENCE;
        consume(",");
    }
    if (!looking_at("]"))
        do
            parse_capture(closure);
        while (consume(","));
    expect_closing(opening);
    return mode;
}

static bool is_parameter(const Type *function, const char *name) {
    EACH (parameter, function->parameters)
        if (parameter->name == name)
            return true;
    return false;
}

// The body may be a template, to be read later, so what it uses is found from
// its tokens. At worst that captures a variable that it only hides.
static void capture_implicitly(Closure *closure, CaptureMode mode,
                               const Type *function) {
    const Token *end = after_brackets(parser.token);
    for (const Token *token = parser.token + 1; token < end; token++) {
        if (token_is(token, "this"))
            capture_this(closure, CAPTURE_REFERENCE, token->at);
        if (!is_identifier(token) || is_among(token - 1, ". -> ::") ||
            is_parameter(function, token->text) ||
            has_captured(closure, token->text))
            continue;
        Name name = {.text = token->text, .at = token->at};
        const Entity *entity = find(&name);
        if (!entity || (entity->variable && entity->variable->folded))
            continue;
        if (is_capturable(entity))
            capture(closure, name.text, entity_expression(entity, &name), mode);
        else if (entity->scope->kind == SCOPE_RECORD)
            capture_this(closure, CAPTURE_REFERENCE, token->at);
    }
}

Declarator parse_lambda_declarator(void) {
    Declarator declarator = {
        .name = {.text = intern("operator()"), .at = here()}};
    consume_attributes(&declarator.attributes);
    parser.in_lambda_parameters = true;
    parser.autos = 0;
    Type *type = looking_at("(") ? parse_function_suffix(placeholder(0),
                                                         &declarator.attributes)
                                 : function_returning(placeholder(0));
    parser.in_lambda_parameters = false;
    type->is_const_method = !(declarator.attributes.flags & FLAG_MUTABLE);
    declarator.type = type;
    if (!looking_at("{"))
        expect_token("{");
    return declarator;
}

// Each parameter that is `auto` makes a parameter of a template.
static Template *generic_lambda(const Deferred *signature, unsigned count) {
    Template *generic = NEW(Template);
    generic->is_lambda = true;
    generic->declaration.signature = signature;
    for (unsigned i = 1; i <= count; i++)
        PUSH(generic->declaration.parameters)->name =
            intern_format("auto %u", i);
    generic->definition = generic->declaration;
    return generic;
}

static Symbol *parse_call_operator(Closure *closure, CaptureMode mode) {
    Scope *inside = closure->type->record->scope;
    Deferred *signature = defer_here();
    signature->scope = inside;
    Parser saved = parser;
    parser.in_angles = false;
    parser.in_signature = false;
    Declarator declarator = parse_lambda_declarator();
    unsigned autos = parser.autos;
    saved.token = parser.token;
    parser = saved;
    if (mode != CAPTURE_NONE)
        capture_implicitly(closure, mode, declarator.type);
    Symbol *function = new_function(&declarator, inside);
    // Unless it says otherwise, it runs where the function around it does.
    if (!(declarator.attributes.flags & (FLAG_HOST | FLAG_DEVICE)) &&
        parser.body)
        function->runs =
            in_device_code() ? RUNS_ON_DEVICE : parser.body->function->runs;
    if (function->runs == RUNS_ON_DEVICE && !in_device_code())
        EACH (member, closure->type->record->members)
            if (member->type->is_reference && !same(member->name, "this"))
                error_at(member->location,
                         "an extended __device__ lambda cannot capture "
                         "variables by reference; write [=]");
    function->is_inline = function->is_defined = function->is_constexpr = true;
    add_function(&declare_name(inside, ENTITY_FUNCTIONS, function->name, here())
                      ->functions,
                 function);
    if (autos) {
        function->generic = generic_lambda(signature, autos);
    } else {
        Deferred *body = defer_here();
        body->scope = inside;
        body->type = declarator.type;
        function->deferred_body = body;
        list_function(function);
    }
    skip_brackets();
    return function;
}

Expression *parse_lambda(void) {
    Location at = here();
    Closure closure = {.type = new_record(NULL, at)};
    closure.type->record->is_closure = true;
    CaptureMode mode = parse_captures(&closure);
    Symbol *function = parse_call_operator(&closure, mode);
    lay_out(closure.type->record);
    complete_class(closure.type);
    read_body(function, at);
    Symbol *object = new_variable(NULL, closure.type, at);
    Target target = variable_target(object);
    for (size_t i = 0; i < closure.values.count; i++) {
        Target member =
            member_target(target, &closure.type->record->members.items[i]);
        if (member.type->kind == TYPE_ARRAY)
            copy_initialise(member, closure.values.items[i]);
        else
            initialise(member, closure.values.items[i], true);
    }
    target.into->is_zeroed = !closure.values.count;
    return temporary_node(object);
}

Symbol *lambda_as_function(const Type *closure) {
    if (!closure->record->is_closure || closure->record->members.count)
        return NULL;
    Symbol *call = look_in(closure->record->scope, intern("operator()"))
                       ->functions.items[0];
    if (call->generic || call->twin)
        return call->twin;
    Type *type = copy_type(call->type);
    type->is_const_method = false;
    Declarator declarator = {
        .name = {.text = intern("lambda"), .at = call->location},
        .type = type,
        .attributes = {.flags = FLAG_STATIC | FLAG_INLINE}};
    call->twin = new_function(&declarator, call->scope);
    call->twin->runs = call->runs;
    call->twin->deferred_body = call->deferred_body;
    call->twin->is_defined = call->twin->is_used = true;
    list_function(call->twin);
    return call->twin;
}
