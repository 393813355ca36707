// Declares variables, and reads their initialisers.
#include "compiler/syntax/declarations.h"

// How a declaration initialises its variable.
typedef struct {
    Expression *value;
    Expressions arguments;
    bool has_parentheses, is_direct;
} Written;

bool at_initialiser(void) {
    return looking_at("=") ||
           (translation.is_cuda && is_among(parser.token, "( {"));
}

static Written parse_written(void) {
    Written written = {.is_direct = !looking_at("=")};
    if (!at_initialiser())
        return written;
    written.has_parentheses = looking_at("(");
    if (written.has_parentheses) {
        written.arguments = parse_arguments();
    } else {
        consume("=");
        written.value = parse_initialiser();
    }
    return written;
}

static bool is_given(const Written *written) {
    return written->value || written->has_parentheses;
}

static const Type *deduced_type(const Symbol *variable,
                                const Written *written) {
    Expressions values = written->arguments;
    if (written->value && written->value->kind == EXPRESSION_BRACES &&
        !written->is_direct)
        refuse_at(written->value->location, "std::initializer_list");
    if (written->value)
        values = written->value->kind == EXPRESSION_BRACES
                     ? elements_of(written->value)
                     : one_argument(written->value);
    if (values.count != 1)
        error_at(variable->location,
                 "'%s' is 'auto', so it needs one value to take its type from",
                 variable->name);
    return deduce_auto(variable->type, values.items[0]);
}

static void check_uninitialised(const Symbol *variable) {
    const Type *type = variable->type;
    if (type->is_reference)
        error_at(variable->location,
                 "the reference '%s' must be given something to refer to",
                 variable->name);
    if (translation.is_cuda && is_const(type) &&
        !is_record(innermost_element(type)) &&
        variable->memory == MEMORY_DEFAULT)
        error_at(variable->location, "'%s' is const, so it needs a value here",
                 variable->name);
}

// Gives the type, with an array's length filled in.
static const Type *apply(Target target, const Written *written, Location at) {
    if (written->value)
        return target.root->type =
                   initialise(target, written->value, written->is_direct);
    if (written->has_parentheses)
        initialise_with_arguments(target, written->arguments, at);
    else
        default_initialise(target, at);
    return target.type;
}

static void fold(Symbol *variable) {
    const Initialiser *initialiser = variable->initialiser;
    Constant value;
    if (!initialiser || variable->type->qualifiers != QUALIFIER_CONST ||
        !is_arithmetic(variable->type) || variable->memory != MEMORY_DEFAULT ||
        initialiser->parts.count != 1 ||
        !evaluate_constant(initialiser->parts.items[0].value, &value) ||
        value.kind == CONSTANT_ADDRESS)
        return;
    variable->folded = constant_node(value, variable->type, variable->location);
    variable->is_constant = translation.is_cuda;
    initialiser->parts.items[0].value = variable->folded;
}

static void check_constexpr(Symbol *variable) {
    if (!variable->is_constexpr || variable->folded)
        return;
    if (!variable->initialiser ||
        !evaluate_initialiser(variable, &(StaticData){0}))
        error_at(variable->location,
                 "'%s' is constexpr, but its value cannot be worked out while "
                 "compiling",
                 variable->name);
    variable->is_constant = true;
}

// A constructor that does nothing is allowed in the GPU's memory.
static bool has_empty_construction(const Type *type) {
    const Record *record = innermost_element(type)->record;
    if (!needs_construction(type))
        return true;
    EACH (member, record->members)
        if (member->initialiser || !has_empty_construction(member->type))
            return false;
    EACH (each, record->constructors) {
        const Deferred *body = (*each)->deferred_body;
        if (!(*each)->type->parameters.count)
            return (*each)->is_defaulted ||
                   (body && token_is(body->token + 1, "}"));
    }
    return !record->constructors.count;
}

static void initialise_variable(Symbol *variable, Expression *given) {
    bool was_static = parser.in_static_initialiser;
    parser.in_static_initialiser = variable->is_static;
    Written written = given ? (Written){.value = given} : parse_written();
    Location at = variable->location;
    if (is_deduced(variable->type))
        variable->type = deduced_type(variable, &written);
    if (variable->is_constexpr && !variable->type->is_reference)
        variable->type = qualified(variable->type, QUALIFIER_CONST);
    if (variable->type->kind != TYPE_ARRAY || !written.value)
        require_complete(variable->type, at,
                         intern_format("'%s'", variable->name));
    if (!is_given(&written))
        check_uninitialised(variable);
    if (is_given(&written) || (needs_construction(variable->type) &&
                               variable->memory != MEMORY_SHARED &&
                               (variable->memory == MEMORY_DEFAULT ||
                                !has_empty_construction(variable->type))))
        variable->type = apply(variable_target(variable), &written, at);
    parser.in_static_initialiser = was_static;
    variable->alignment =
        larger(variable->alignment, alignment_of(variable->type));
    variable->is_maybe_unused |=
        needs_construction(variable->type) || needs_destruction(variable->type);
    fold(variable);
    check_constexpr(variable);
}

// gcc builds a variable that every return statement names in the caller's
// place for the result, and programs come to rely on its never being copied.
static bool is_named_result(const Symbol *variable) {
    const Body *body = parser.body;
    if (!body->result || body->has_named_result ||
        parser.scope != body->outermost ||
        !same_type(variable->type, body->result->type->base))
        return false;
    const Token *end = after_brackets(body->start);
    for (const Token *token = body->start; token < end; token++)
        if (token_is(token, "return") &&
            (token < parser.token || token[1].text != variable->name ||
             !token_is(token + 2, ";")))
            return false;
    return true;
}

static void build_named_result(const Symbol *variable) {
    Location at = variable->location;
    parser.body->has_named_result = true;
    Expression *object =
        dereference(variable_node(parser.body->result, at), at);
    Entity *entity =
        declare_name(parser.scope, ENTITY_VALUE, variable->name, at);
    entity->value = object;
    entity->variable = parser.body->result;
    Written written = parse_written();
    Target target = target_for(object);
    apply(target, &written, at);
    emit_statement(expression_statement(initialisation_of(target)));
}

// An array of variable length is given its values once it exists.
static void emit_declaration(Symbol *variable) {
    Target target = {.root = variable_node(variable, variable->location),
                     .into = variable->initialiser};
    if (is_variable_length(variable->type))
        variable->initialiser = NULL;
    emit_statement(declaration_statement(variable));
    if (target.into != variable->initialiser)
        emit_statement(expression_statement(initialisation_of(target)));
}

static void define_automatic(Symbol *variable, Expression *given) {
    if (!given && is_named_result(variable)) {
        build_named_result(variable);
        return;
    }
    if (variable->name)
        declare_name(parser.scope, ENTITY_VARIABLE, variable->name,
                     variable->location)
            ->variable = variable;
    initialise_variable(variable, given);
    extend_temporaries(variable);
    if (variable->initialiser)
        finish_initialiser(variable->initialiser, variable->location);
    emit_declaration(variable);
    add_live(variable, is_variable_length(variable->type) ||
                           needs_destruction(variable->type) ||
                           (translation.is_cuda && variable->initialiser));
}

void define_static(Symbol *variable) {
    if (is_variable_length(variable->type))
        error_at(variable->location,
                 "the length of a static array must be a constant");
    if (variable->memory == MEMORY_SHARED && at_initialiser())
        error_at(variable->location,
                 "initializer not allowed for __shared__ variable; "
                 "have the block's threads store its first values");
    if (variable->memory == MEMORY_SHARED &&
        variable->type->kind == TYPE_ARRAY && !is_complete(variable->type))
        error_at(variable->location,
                 "'%s' needs a length; or declare it extern, and give its "
                 "bytes in the launch",
                 variable->name);
    variable->is_defined = true;
    initialise_variable(variable, NULL);
    extend_temporaries(variable);
    finish_static(variable);
}

static MemorySpace memory_of(const Declarator *declarator) {
    unsigned flags = declarator->attributes.flags;
    if (flags & (FLAG_GLOBAL | FLAG_HOST))
        error_at(declarator->name.at,
                 "%s is for functions; a variable on the GPU is __device__",
                 flags & FLAG_GLOBAL ? "__global__" : "__host__");
    if (__builtin_popcount(flags &
                           (FLAG_SHARED | FLAG_CONSTANT | FLAG_MANAGED)) > 1)
        error_at(declarator->name.at,
                 "a variable can be in only one memory space");
    if ((flags & FLAG_MANAGED) && is_const(declarator->type))
        error_at(declarator->name.at, "a __managed__ variable cannot be const");
    return flags & FLAG_SHARED     ? MEMORY_SHARED
           : flags & FLAG_CONSTANT ? MEMORY_CONSTANT
           : flags & FLAG_MANAGED  ? MEMORY_MANAGED
           : flags & FLAG_DEVICE   ? MEMORY_DEVICE
                                   : MEMORY_DEFAULT;
}

static void check_local_memory(const Symbol *variable, unsigned flags) {
    static const char *const keywords[] = {NULL, "__device__", "__constant__",
                                           "__shared__", "__managed__"};
    const char *keyword = keywords[variable->memory];
    if (keyword &&
        !(parser.body->function->runs & (RUNS_ON_DEVICE | RUNS_AS_KERNEL)))
        error_at(variable->location,
                 "a \"%s\" variable declaration is not allowed inside a host "
                 "function body; "
                 "declare it %s",
                 keyword,
                 variable->memory == MEMORY_SHARED ? "in a kernel"
                                                   : "outside any function");
    if (keyword && variable->memory != MEMORY_SHARED && !(flags & FLAG_STATIC))
        error_at(variable->location,
                 "an automatic \"%s\" variable declaration is not allowed "
                 "inside a device "
                 "function body; declare it outside any function",
                 keyword);
}

static void declare_local(Symbol *variable, unsigned flags, Expression *given) {
    check_local_memory(variable, flags);
    Expression *sizes = evaluate_sizes(variable->type);
    if (sizes)
        emit_statement(expression_statement(sizes));
    variable->function = parser.body->function;
    variable->is_static =
        (flags & FLAG_STATIC) || variable->memory == MEMORY_SHARED;
    if (!variable->is_static) {
        define_automatic(variable, given);
        return;
    }
    declare_name(parser.scope, ENTITY_VARIABLE, variable->name,
                 variable->location)
        ->variable = variable;
    if (flags & FLAG_EXTERN) {
        declare_dynamic_shared(variable);
        return;
    }
    // Every file's copy of an inline function has the same static variables.
    variable->is_inline = variable->function->is_inline;
    variable->linkage =
        variable->is_inline ? variable->function->linkage : LINKAGE_NONE;
    list_variable(variable);
    define_static(variable);
}

Symbol *declare_variable(const Declarator *declarator, Expression *given) {
    unsigned flags = declarator->attributes.flags;
    const Name *name = &declarator->name;
    Symbol *variable = new_variable(name->text, declarator->type, name->at);
    variable->memory = memory_of(declarator);
    variable->alignment =
        larger(variable->alignment, declarator->attributes.alignment);
    variable->is_constexpr = flags & FLAG_CONSTEXPR;
    variable->is_maybe_unused = flags & FLAG_UNUSED;
    if (declaring_scope()->kind != SCOPE_BLOCK)
        return declare_global(variable, declarator);
    if (!parser.body || name->qualifier ||
        (given && (flags & ~(unsigned)FLAG_UNUSED)))
        error_at(name->at, "a variable cannot be declared like this here");
    if ((flags & FLAG_EXTERN) && at_initialiser())
        error_at(
            name->at,
            "inside a function, an extern variable cannot have an initialiser");
    if (!(flags & FLAG_EXTERN) || variable->memory == MEMORY_SHARED) {
        declare_local(variable, flags, given);
        return variable;
    }
    variable = declare_global(variable, declarator);
    declare_name(parser.scope, ENTITY_VARIABLE, name->text, name->at)
        ->variable = variable;
    return variable;
}
