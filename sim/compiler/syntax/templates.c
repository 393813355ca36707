// Function templates. A template's signature is read once with placeholders for
// its parameters, to deduce them from; for each instance its tokens are read
// again, with the parameters' names bound to the arguments.
#include "compiler/syntax/declarations.h"

enum { MAX_INSTANCES = 20000 };

static Entity *bind(const TemplateParameter *parameter, size_t index) {
    const char *name =
        parameter->name ? parameter->name : intern_format("unnamed %zu", index);
    Entity *entity = declare_name(
        parser.scope, parameter->is_value ? ENTITY_VALUE : ENTITY_TYPE, name,
        parameter->at);
    entity->index = index + 1;
    return entity;
}

static const Type *parse_value_type(void) {
    Location at = here();
    const Type *type = parse_specifiers().type;
    if (!type || is_among(parser.token, "* & (") ||
        !(is_integer(type) || type->position))
        refuse_at(at, "template parameters other than types and integers");
    return unqualified(type);
}

static TemplateParameter parse_template_parameter(void) {
    TemplateParameter parameter = {.at = here()};
    if (looking_at("template"))
        refuse_at(here(), "class templates");
    parameter.is_value = !is_among(parser.token, "typename class") ||
                         token_is(following(parser.token + 1), "::");
    parameter.type = parser.token;
    if (parameter.is_value)
        parse_value_type();
    else
        take_token();
    if (looking_at("..."))
        refuse_at(here(), "variadic templates");
    if (is_identifier(parser.token))
        parameter.name = take_token()->text;
    if (consume("=")) {
        // What is beyond this compiler, such as std::enable_if, is refused now.
        const Token *after;
        if (is_among(parser.token, "std typename") &&
            !peek_entity(parser.token, &after))
            parse_specifiers();
        parameter.fallback = defer_until(", >");
    }
    return parameter;
}

static TemplateParameters parse_template_parameters(void) {
    TemplateParameters parameters = {0};
    do {
        TemplateParameter parameter = parse_template_parameter();
        Entity *entity = bind(&parameter, parameters.count);
        if (!parameter.is_value) {
            Type *type = copy_type(placeholder((int)entity->index));
            type->alias = parameter.name;
            entity->type = type;
        }
        *PUSH(parameters) = parameter;
    } while (consume(","));
    expect_token(">");
    return parameters;
}

static TemplateArgument parse_template_argument(void) {
    if (starts_type_name(parser.token))
        return (TemplateArgument){.type = parse_type_name()};
    bool was_in_angles = parser.in_angles;
    parser.in_angles = true;
    Expression *value = as_value(parse_conditional());
    parser.in_angles = was_in_angles;
    return (TemplateArgument){
        value->type, true,
        (uint64_t)integer_value(value, "a template's argument")};
}

TemplateArguments parse_template_arguments(void) {
    TemplateArguments arguments = {0};
    take_token();
    if (!looking_at(">"))
        do {
            TemplateArgument argument = parse_template_argument();
            *PUSH(arguments) = argument;
        } while (consume(","));
    expect_closing_angle();
    return arguments;
}

// Gives a value its parameter's type. False if the argument does not suit.
static bool bind_argument(const TemplateParameter *parameter, size_t index,
                          TemplateArgument *argument) {
    if (!argument->type && parameter->fallback) {
        parser.token = parameter->fallback->token;
        *argument = parse_template_argument();
    }
    if (!argument->type || argument->is_value != parameter->is_value)
        return false;
    if (!parameter->is_value) {
        bind(parameter, index)->type = argument->type;
        return true;
    }
    parser.token = parameter->type;
    const Type *type = parse_value_type();
    Expression *given = constant_node((Constant){.integer = argument->value},
                                      argument->type, parameter->at);
    if (match_argument(given, type, USER_NONE).rank == RANK_NONE ||
        (uint64_t)require_integer(cast_to(given, type),
                                  "a template's argument") != argument->value)
        return false;
    argument->type = given->type = type;
    bind(parameter, index)->value = given;
    return true;
}

// Leaves the parser at the signature, in the scope of the parameters.
static bool bind_arguments(const TemplateText *text,
                           TemplateArguments arguments) {
    enter_scope(SCOPE_TEMPLATE);
    for (size_t i = 0; i < arguments.count; i++)
        if (!bind_argument(&text->parameters.items[i], i, &arguments.items[i]))
            return false;
    parser.token = text->signature->token;
    return true;
}

static Declarator parse_signature(bool is_lambda) {
    if (is_lambda)
        return parse_lambda_declarator();
    Specifiers specifiers = parse_specifiers();
    Declarator declarator = parse_named_declarator(&specifiers);
    if (declarator.type->kind != TYPE_FUNCTION)
        refuse_at(declarator.name.at, "variable templates");
    if (declarator.name.conversion)
        refuse_at(declarator.name.at, "templates of conversion functions");
    return declarator;
}

static const char *key_of(TemplateArguments arguments) {
    const char *key = "";
    EACH (argument, arguments)
        key =
            argument->is_value
                ? intern_format("%sL%s%lluE", key, mangled_type(argument->type),
                                (unsigned long long)argument->value)
                : intern_format("%s%s", key, mangled_type(argument->type));
    return key;
}

static Symbol *new_instance(Symbol *pattern, TemplateArguments arguments,
                            Location at) {
    if (++translation.instances > MAX_INSTANCES)
        refuse_at(at, "more than %d instances of templates", MAX_INSTANCES);
    Declarator declarator = parse_signature(pattern->generic->is_lambda);
    Symbol *function = NEW(Symbol);
    *function = *pattern;
    function->type = declarator.type;
    function->generic = NULL;
    function->is_defined = false;
    function->is_inline = true;
    function->instance = NEW(Instance);
    *function->instance =
        (Instance){pattern, arguments, key_of(arguments), false};
    apply_attributes(function, &declarator.attributes);
    map_put(&pattern->generic->instances, function->instance->key, function);
    return function;
}

Symbol *instantiate(Symbol *pattern, TemplateArguments arguments, Location at) {
    const Template *generic = pattern->generic;
    Symbol *function = NULL;
    enter_construct();
    enter_context(at, intern_format("in the use of '%s' here", pattern->name));
    Parser saved = jump_to(generic->declaration.signature);
    if (bind_arguments(&generic->declaration, arguments)) {
        function = map_get(&generic->instances, key_of(arguments));
        if (!function)
            function = new_instance(pattern, arguments, at);
    }
    parser = saved;
    leave_context();
    leave_construct();
    return function;
}

void find_instance_body(Symbol *function) {
    const Symbol *pattern = function->instance->pattern;
    const TemplateText *text = &pattern->generic->definition;
    if (!text->signature || function->instance->is_specialised)
        return;
    Parser saved = jump_to(text->signature);
    if (!bind_arguments(text, function->instance->arguments))
        error_at(pattern->location,
                 "this template's parameters differ from its declaration's");
    Declarator declarator = parse_signature(pattern->generic->is_lambda);
    apply_attributes(function, &declarator.attributes);
    Deferred *body = defer_here();
    body->type = declarator.type;
    function->deferred_body = body;
    function->location = pattern->location;
    function->is_defined = true;
    parser = saved;
}

// The instance that a specialisation or an explicit instantiation names.
static Symbol *named_instance(const Declarator *declarator) {
    const Entity *entity = find(&declarator->name);
    if (!entity)
        report_undeclared(&declarator->name, "template");
    Unresolved set = {.name = declarator->name,
                      .has_template_arguments = true,
                      .template_arguments = declarator->template_arguments};
    Symbol *best = NULL;
    for (size_t i = 0; i < entity->functions.count; i++) {
        Symbol *pattern = entity->functions.items[i];
        Symbol *function =
            pattern->generic ? deduce_from_type(pattern, &set, declarator->type)
                             : NULL;
        if (function && same_type(function->type, declarator->type) &&
            (!best || is_more_specialised(pattern, best->instance->pattern)))
            best = function;
    }
    if (!best)
        error_at(declarator->name.at,
                 "no template named '%s' gives a function of this type",
                 declarator->name.text);
    return best;
}

static void parse_specialisation(void) {
    Declarator declarator = parse_signature(false);
    Symbol *function = named_instance(&declarator);
    unsigned flags = declarator.attributes.flags;
    if (flags & (FLAG_HOST | FLAG_DEVICE))
        function->runs = new_function(&declarator, function->scope)->runs;
    function->instance->is_specialised = true;
    function->is_inline = false;
    function->is_deleted = false;
    apply_attributes(function, &declarator.attributes);
    if (!parse_function_ending(function, &declarator))
        expect_token(";");
}

static void parse_instantiation(bool is_extern) {
    Declarator declarator = parse_signature(false);
    Symbol *function = named_instance(&declarator);
    list_function(function);
    if (!is_extern)
        request_body(function, declarator.name.at);
    expect_token(";");
}

static void refuse_other_templates(void) {
    const Token *token = parser.token + looking_at("friend");
    if (token_is(token, "template") ||
        (is_among(token, "struct class union") &&
         (starts_attribute(token + 1) ||
          is_among(following(token + 1), "{ ; : < final"))))
        refuse_at(token->at, "class templates");
}

static void declare_alias(TemplateText text) {
    const Token *name = expect_identifier("a name");
    expect_token("=");
    TemplateText *alias = NEW(TemplateText);
    *alias = (TemplateText){text.parameters, defer_until("")};
    expect_token(";");
    Entity *entity =
        declare_name(parser.scope, ENTITY_TYPE, name->text, name->at);
    entity->type = placeholder(-1);
    entity->alias = alias;
}

const Type *parse_alias_instance(const Entity *alias, Location at) {
    if (!looking_at("<"))
        error_at(at, "'%s' is a template, so it needs arguments in < >",
                 alias->name);
    TemplateArguments arguments = parse_template_arguments();
    size_t count = alias->alias->parameters.count;
    while (arguments.count < count)
        PUSH(arguments)->type = NULL;
    Parser saved = jump_to(alias->alias->signature);
    parser.in_signature = saved.in_signature;
    if (++translation.instances > MAX_INSTANCES)
        refuse_at(at, "more than %d instances of templates", MAX_INSTANCES);
    if (arguments.count > count || !bind_arguments(alias->alias, arguments))
        error_at(at, "these arguments do not suit the template '%s'",
                 alias->name);
    const Type *type = parse_type_name();
    parser = saved;
    return type;
}

static void parse_template_declaration(void) {
    Template *generic = NEW(Template);
    Scope *outer = parser.scope;
    enter_scope(SCOPE_TEMPLATE);
    parser.in_signature = true;
    TemplateText text = {.parameters = parse_template_parameters()};
    refuse_other_templates();
    if (consume("using")) {
        parser.in_signature = false;
        parser.scope = outer;
        declare_alias(text);
        return;
    }
    Deferred *signature = defer_here();
    signature->scope = outer;
    text.signature = signature;
    generic->declaration = text;
    Declarator declarator = parse_signature(false);
    parser.in_signature = false;
    parser.scope = outer;
    Symbol *pattern = declare_function(&declarator, generic);
    pattern->has_c_linkage = false;
    signature->horizon = defer_here()->horizon; // so that it can call itself
    if (at_function_body()) {
        mark_defined(pattern, declarator.name.at);
        pattern->generic->definition = text;
        skip_function_body();
    } else {
        parse_function_ending(pattern, &declarator);
        expect_token(";");
    }
}

void parse_template(void) {
    bool is_extern = consume("extern");
    Location at = take_token()->at;
    if (parser.scope->kind == SCOPE_BLOCK)
        error_at(at, "a template cannot be declared inside a function; is a "
                     "'}' missing above?");
    bool has_parameters = consume("<");
    if (has_parameters && !consume(">")) {
        parse_template_declaration();
        return;
    }
    refuse_other_templates();
    if (has_parameters)
        parse_specialisation();
    else
        parse_instantiation(is_extern);
}
