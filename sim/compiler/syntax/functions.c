// Declares functions, and matches each declaration with earlier ones.
#include "compiler/syntax/declarations.h"

#define MAX_OVERLOADS 1000

static unsigned execution_space(unsigned flags) {
    if (flags & FLAG_GLOBAL)
        return RUNS_AS_KERNEL;
    return (flags & FLAG_HOST ? RUNS_ON_HOST : 0) |
           (flags & FLAG_DEVICE ? RUNS_ON_DEVICE : 0);
}

void apply_attributes(Symbol *function, const Attributes *attributes) {
    unsigned flags = attributes->flags;
    function->is_inline |= (flags & (FLAG_INLINE | FLAG_CONSTEXPR)) != 0;
    function->is_constexpr |= (flags & FLAG_CONSTEXPR) != 0;
    function->is_explicit |= (flags & FLAG_EXPLICIT) != 0;
    function->is_always_inline |= (flags & FLAG_ALWAYS_INLINE) != 0;
    function->is_noinline |= (flags & FLAG_NOINLINE) != 0;
    function->is_noreturn |= (flags & FLAG_NORETURN) != 0;
    function->is_maybe_unused |= (flags & FLAG_UNUSED) != 0;
    function->is_host_extern |= (flags & FLAG_HOST_EXTERN) != 0;
    function->is_scanf_format |= (flags & FLAG_SCANF) != 0;
    if (attributes->format_position)
        function->format_position = attributes->format_position;
    if (attributes->max_threads) {
        function->max_threads = attributes->max_threads;
        function->min_blocks = attributes->min_blocks;
    }
}

Symbol *new_function(const Declarator *declarator, Scope *scope) {
    unsigned flags = declarator->attributes.flags;
    const char *name = declarator->name.text;
    Symbol *function = NEW(Symbol);
    *function = (Symbol){
        .kind = SYMBOL_FUNCTION,
        .name = name,
        .location = declarator->name.at,
        .type = declarator->type,
        .linkage = (flags & FLAG_STATIC) && !scope->type ? LINKAGE_INTERNAL
                                                         : LINKAGE_EXTERNAL,
        .is_builtin = is_builtin(declarator->name.at),
        .runs = execution_space(flags) ? execution_space(flags) : RUNS_ON_HOST,
        .serial = translation.serial++,
        .scope = scope,
        .owner = scope->type,
        .access = scope->access,
        .has_this = scope->type && !(flags & FLAG_STATIC),
        .has_c_linkage = parser.has_c_linkage && !scope->type,
        .is_constructor = scope->type && name == scope->name,
        .is_destructor = name[0] == '~'};
    apply_attributes(function, &declarator->attributes);
    return function;
}

// Most of what the built-in headers declare is never used, and never gets here.
void list_function(Symbol *function) {
    if (function->link_name || function->generic || function->is_defaulted)
        return;
    give_link_name(function);
    *PUSH(translation.unit->symbols) = function;
}

static bool have_same_template_parameters(const Template *a,
                                          const Template *b) {
    if (!a || !b)
        return a == b;
    TemplateParameters x = a->declaration.parameters,
                       y = b->declaration.parameters;
    for (size_t i = 0; x.count == y.count && i < x.count; i++)
        if (x.items[i].is_value != y.items[i].is_value)
            return false;
    return x.count == y.count;
}

static bool is_redeclaration(const Symbol *earlier, const Symbol *later) {
    if (!translation.is_cuda)
        return true;
    if (earlier->type->parameters.count != later->type->parameters.count ||
        earlier->is_implicit ||
        !have_same_template_parameters(earlier->generic, later->generic))
        return false;
    Type type = *later->type;
    if (!same(later->name, CONVERSION_NAME))
        type.base = earlier->type->base;
    return same_type(&type, earlier->type);
}

// Default arguments build up from one declaration to the next.
const Type *with_defaults_of(const Type *later, const Type *earlier) {
    Type *type = copy_type(later);
    type->parameters.items = NULL;
    type->parameters.count = 0;
    for (size_t i = 0; i < later->parameters.count; i++) {
        Parameter *parameter = PUSH(type->parameters);
        *parameter = later->parameters.items[i];
        if (!parameter->initialiser && i < earlier->parameters.count)
            parameter->initialiser = earlier->parameters.items[i].initialiser;
    }
    return type;
}

static void merge(Symbol *earlier, const Symbol *later,
                  const Attributes *attributes) {
    const Type *type = later->type;
    bool is_deducing = is_deduced(type->base) && !later->generic;
    if (!is_deducing && !are_compatible(earlier->type, type)) {
        note_declaration(earlier);
        error_at(later->location,
                 "'%s' was declared%s as '%s', and cannot now be '%s'%s",
                 later->name, earlier->is_builtin ? " by the library" : "",
                 type_words(earlier->type), type_words(type),
                 translation.is_cuda
                     ? ""
                     : "; in C, each function needs a name of its own");
    }
    unsigned runs = execution_space(attributes->flags);
    if ((runs == RUNS_AS_KERNEL) != (earlier->runs == RUNS_AS_KERNEL)) {
        note_declaration(earlier);
        error_at(later->location,
                 "'%s' must be __global__ in all its declarations, or in none",
                 later->name);
    }
    earlier->runs |= runs;
    apply_attributes(earlier, attributes);
    if (!type->is_unprototyped && !is_deducing)
        earlier->type = with_defaults_of(type, earlier->type);
}

static void check_defaults(const Symbol *function) {
    bool has_default = false;
    EACH (parameter, function->type->parameters) {
        if (has_default && !parameter->initialiser)
            error_at(parameter->location,
                     "this parameter needs a default too, since one "
                     "before it has one");
        has_default = parameter->initialiser;
    }
}

static Symbols *overloads_for(const Symbol *function) {
    Scope *scope = function->scope;
    if (function->is_constructor)
        return &scope->type->record->constructors;
    Entity *entity = map_get(&scope->names, function->name);
    if (!entity || entity->kind != ENTITY_FUNCTIONS)
        entity = declare_name(scope, ENTITY_FUNCTIONS, function->name,
                              function->location);
    return &entity->functions;
}

// A program may define its own version of an inline function of the library's.
static void replace(Symbol *builtin, Symbol *function, Symbols *overloads) {
    function->replaced = builtin;
    list_function(builtin);
    if (builtin->link_name)
        builtin->link_name = intern_format("%s_library", builtin->link_name);
    if (!translation.is_cuda)
        overloads->count = 0;
}

static Symbol *add_or_merge(Symbol *function, const Declarator *declarator) {
    Symbols *overloads = overloads_for(function);
    for (size_t i = overloads->count; i-- > 0;) {
        Symbol *earlier = overloads->items[i];
        if (!is_redeclaration(earlier, function))
            continue;
        if (earlier->is_builtin && earlier->is_defined &&
            !function->is_builtin) {
            replace(earlier, function, overloads);
            break;
        }
        merge(earlier, function, &declarator->attributes);
        return earlier;
    }
    if (declarator->name.qualifier) {
        EACH (other, *overloads)
            note_at((*other)->location, "there is '%s'",
                    function_words(*other));
        error_at(function->location, "'%s' does not declare '%s'%s",
                 function->scope->name ? function->scope->name : "::",
                 function_words(function),
                 function->type->is_const_method ? " const" : "");
    }
    if (overloads->count == MAX_OVERLOADS)
        refuse_at(function->location, "more than %d functions of one name",
                  MAX_OVERLOADS);
    *PUSH(*overloads) = function;
    return function;
}

Symbol *declare_function(const Declarator *declarator, Template *generic) {
    const Name *name = &declarator->name;
    unsigned flags = declarator->attributes.flags;
    Scope *written_in = declaring_scope();
    Scope *scope = name->qualifier ? name->qualifier : written_in;
    if ((flags & FLAG_FRIEND) && written_in->type)
        *PUSH(written_in->type->record->friends) = name->text;
    if (!name->qualifier &&
        (scope->kind == SCOPE_BLOCK || (flags & FLAG_FRIEND)))
        scope = enclosing_namespace(scope);
    if (declarator->has_template_arguments)
        error_at(name->at,
                 "a specialisation begins with 'template <>', and a function "
                 "cannot be specialised in part");
    Symbol *function = new_function(declarator, scope);
    function->generic = generic;
    check_signature(function, flags);
    function = add_or_merge(function, declarator);
    check_defaults(function);
    if (function->is_destructor)
        function->owner->record->destructor = function;
    if (written_in->kind == SCOPE_BLOCK &&
        !map_get(&written_in->names, name->text))
        add_function(
            &declare_name(written_in, ENTITY_FUNCTIONS, name->text, name->at)
                 ->functions,
            function);
    return function;
}

bool at_function_body(void) {
    return looking_at("{") || (translation.is_cuda && looking_at(":"));
}

void skip_function_body(void) {
    if (consume(":"))
        do {
            expect_identifier("the name of a member");
            skip_brackets();
        } while (consume(","));
    if (!looking_at("{"))
        expect_token("{");
    skip_brackets();
}

static void parse_default_or_delete(Symbol *function) {
    if (consume("delete")) {
        function->is_deleted = true;
        return;
    }
    if (parser.token->kind == TOKEN_INTEGER)
        refuse_at(here(), "virtual functions");
    expect_token("default");
    size_t count = function->type->parameters.count;
    bool copies =
        count == 1 && function->owner && !function->generic &&
        same_unqualified(
            without_reference(function->type->parameters.items[0].type),
            function->owner);
    if (!(same(function->name, "operator=") && copies) &&
        !function->is_destructor &&
        !(function->is_constructor && (copies || !count)))
        error_at(function->location, "'%s' has no default definition",
                 function->name);
    function->is_defaulted = true;
}

void mark_defined(Symbol *function, Location at) {
    if (function->is_defined) {
        note_at(function->location, "the first definition is here");
        error_at(at, "'%s' is already defined", function_words(function));
    }
    function->is_defined = true;
    function->is_builtin = is_builtin(at);
    function->location = at;
}

bool parse_function_ending(Symbol *function, const Declarator *declarator) {
    if (consume_cuda("="))
        parse_default_or_delete(function);
    if (!is_builtin(declarator->name.at))
        list_function(function);
    if (!at_function_body())
        return false;
    if (declaring_scope()->kind == SCOPE_BLOCK)
        error_at(declarator->name.at,
                 "a function cannot be defined inside another; is a '}' "
                 "missing above?");
    mark_defined(function, declarator->name.at);
    Deferred *body = defer_here();
    body->type = declarator->type;
    if (declarator->name.qualifier)
        body->scope = declarator->name.qualifier;
    function->deferred_body = body;
    if (function->type->is_unprototyped) {
        Type *type = copy_type(function->type);
        type->is_unprototyped = false;
        function->type = type;
    }
    bool is_in_class = declaring_scope()->kind == SCOPE_RECORD;
    function->is_inline |= is_in_class || function->is_builtin;
    if (!function->is_builtin && !is_in_class) {
        parser.token = read_body(function, function->location);
        return true;
    }
    if (!function->is_builtin)
        *PUSH(translation.unread_members) = function;
    else if (function->runs ==
             RUNS_AS_KERNEL) // the runtime launches it by name
        request_body(function, function->location);
    skip_function_body();
    return true;
}
