// The declarations inside a struct or a class, and what follows from them.
#include "compiler/syntax/declarations.h"

static void parse_bit_width(Member *member) {
    Location at = here();
    int64_t width = parse_integer("the width of a bit-field");
    if (!is_integer(member->type))
        error_at(member->location, "a bit-field must have an integer type");
    if (width < (member->name != NULL) ||
        (uint64_t)width > 8 * size_of(member->type))
        error_at(at, "a bit-field of type '%s' cannot be %lld bits wide",
                 type_words(member->type), (long long)width);
    member->is_bit_field = true;
    member->bit_width = (unsigned)width;
}

static void check_field(const Record *record, const Declarator *declarator) {
    const Type *type = declarator->type;
    Location at = declarator->name.at;
    unsigned flags = declarator->attributes.flags;
    if (flags & (FLAG_SHARED | FLAG_DEVICE | FLAG_CONSTANT | FLAG_MANAGED))
        error_at(at, "a member cannot be given a memory space; give it to the "
                     "whole object");
    if (flags & FLAG_PACKED)
        refuse_at(at, "packing one member");
    if (is_deduced(type) ||
        (flags & (FLAG_CONSTEXPR | FLAG_EXTERN | FLAG_STATIC | FLAG_TYPEDEF)))
        error_at(at, "an ordinary member cannot be declared like this");
    for (const Type *inner = type; inner; inner = inner->base)
        if (is_variable_length(inner))
            error_at(at, "a member's length must be a constant");
    if (type->kind != TYPE_ARRAY)
        require_complete(
            type, at, intern_format("the member '%s'", declarator->name.text));
    size_t count = record->members.count;
    if (count && !is_complete(record->members.items[count - 1].type))
        error_at(record->members.items[count - 1].location,
                 "only the last member may be an array with no length");
}

static void parse_field(const Type *record, const Declarator *declarator) {
    Member member = {.name = declarator->name.text,
                     .location = declarator->name.at,
                     .type = declarator->type,
                     .alignment = declarator->attributes.alignment,
                     .is_mutable = declarator->attributes.flags & FLAG_MUTABLE};
    if (member.name)
        check_field(record->record, declarator);
    if (consume(":"))
        parse_bit_width(&member);
    consume_trailing_attributes(&(Attributes){0});
    if (looking_at("=") && !translation.is_cuda)
        error_at(here(), "in C, a member cannot have an initial value here");
    if (translation.is_cuda && is_among(parser.token, "= {"))
        member.initialiser = defer_until(",");
    add_member(record, member);
}

// True if it was a function with a body.
static bool parse_member_declarator(const Type *record,
                                    const Specifiers *specifiers) {
    Declarator declarator =
        looking_at(":") && specifiers->type
            ? (Declarator){.name.at = here(), .type = specifiers->type}
            : parse_named_declarator(specifiers);
    unsigned flags = declarator.attributes.flags;
    if (declarator.name.qualifier && !(flags & FLAG_FRIEND))
        error_at(declarator.name.at,
                 "inside a class, a member's name has no '::' before it");
    bool is_function =
        declarator.name.text && declarator.type->kind == TYPE_FUNCTION;
    if (is_function && !translation.is_cuda)
        error_at(declarator.name.at,
                 "in C, a struct cannot have member functions");
    if (!translation.is_cuda) // check_field turns these down
        flags = 0;
    if (flags & FLAG_TYPEDEF)
        declare_typedef(&declarator);
    else if (is_function)
        return parse_function_ending(declare_function(&declarator, NULL),
                                     &declarator);
    else if (flags & FLAG_STATIC)
        declare_variable(&declarator, NULL);
    else
        parse_field(record, &declarator);
    return false;
}

static bool consume_access(Scope *scope) {
    int access = word_index("public protected private", parser.token->text);
    if (!translation.is_cuda || access < 0)
        return false;
    take_token();
    if (!consume(":"))
        error_at(parser.token[-1].at,
                 "'%s' needs a colon after it, and applies to "
                 "all the members that follow",
                 parser.token[-1].text);
    scope->access = (Access)access;
    return true;
}

void parse_member_declaration(const Type *record) {
    if (consume_access(record->record->scope) || consume_special_declaration())
        return;
    Location at = here();
    Specifiers specifiers = parse_specifiers();
    const Type *type = specifiers.type;
    if (type && consume(";")) {
        if (is_record(type) && (specifiers.attributes.flags & FLAG_FRIEND))
            *PUSH(record->record->friends) = type->record->name;
        else if (is_record(type) && !type->record->name &&
                 specifiers.defines_type)
            add_member(record, (Member){.location = at, .type = type});
        return;
    }
    do
        if (parse_member_declarator(record, &specifiers))
            return;
    while (consume(","));
    expect_token(";");
}

static bool is_copying(const Symbol *function) {
    const Type *type = function->type;
    size_t count = type->parameters.count;
    return !function->generic && count &&
           (count == 1 || type->parameters.items[1].initialiser) &&
           same_unqualified(without_reference(type->parameters.items[0].type),
                            function->owner);
}

static Symbol *find_copying(Symbols functions) {
    EACH (function, functions)
        if (is_copying(*function))
            return *function;
    return NULL;
}

// It stands for a member that C++ provides, so that a call can be resolved to
// it.
static Symbol *implicit_copier(const Type *record, const char *name,
                               const Type *result) {
    Type *type = function_returning(result);
    PUSH(type->parameters)->type =
        reference_to(qualified(record, QUALIFIER_CONST));
    Declarator declarator = {
        .name = {.text = name, .at = record->record->location}, .type = type};
    Symbol *function = new_function(&declarator, record->record->scope);
    function->access = ACCESS_PUBLIC;
    function->is_implicit = function->is_defaulted = true;
    return function;
}

static void consider_constructors(const Type *type) {
    Record *record = type->record;
    if (!record->constructors.count)
        return;
    bool has_plain_default = false;
    EACH (each, record->constructors) {
        const Symbol *constructor = *each;
        if (!constructor->is_defaulted && !constructor->is_deleted)
            record->is_aggregate = false;
        if (constructor->is_defaulted && !constructor->type->parameters.count)
            has_plain_default = true;
    }
    record->needs_construction =
        record->needs_construction || !has_plain_default;
    const Symbol *copier = find_copying(record->constructors);
    if (copier && !copier->is_defaulted)
        record->needs_copying = true;
    if (!copier) {
        Symbol *implicit =
            implicit_copier(type, record->scope->name, basic_type(TYPE_VOID));
        *PUSH(record->constructors) = implicit;
    }
}

static void consider_assignments(const Type *type) {
    Record *record = type->record;
    Entity *entity = map_get(&record->scope->names, intern("operator="));
    if (!entity)
        return;
    const Symbol *copier = find_copying(entity->functions);
    if (copier && !copier->is_defaulted)
        record->needs_assigning = true;
    if (!copier) {
        Symbol *implicit =
            implicit_copier(type, entity->name, reference_to(type));
        *PUSH(entity->functions) = implicit;
    }
}

void complete_class(const Type *type) {
    Record *record = type->record;
    record->is_aggregate = !record->is_closure;
    EACH (member, record->members) {
        if (member->access != ACCESS_PUBLIC)
            record->is_aggregate = false;
        if (member->initialiser)
            record->needs_construction = true;
        const Record *inner = innermost_element(member->type)->record;
        if (!inner)
            continue;
        record->needs_construction |=
            inner->needs_construction && !record->is_union;
        record->needs_destruction |= inner->needs_destruction;
        record->needs_copying |= inner->needs_copying;
        record->needs_assigning |= inner->needs_assigning;
    }
    if (record->destructor && !record->destructor->is_defaulted)
        record->needs_destruction = translation.has_destructors = true;
    consider_constructors(type);
    consider_assignments(type);
}

// "member(arguments)" or "member{arguments}", after a constructor's colon.
typedef struct {
    Name name;
    Expression *braces;
    Expressions arguments;
} MemberInitialiser;
typedef LIST(MemberInitialiser) MemberInitialisers;

static void run_initialiser(Expression *object,
                            const MemberInitialiser *written) {
    Target target = target_for(object);
    if (written->braces)
        initialise(target, written->braces, true);
    else
        initialise_with_arguments(target, written->arguments, written->name.at);
    emit_statement(expression_statement(initialisation_of(target)));
}

// Members are initialised in the order of their declarations. Gives how many
// were named.
static size_t initialise_members(Expression *object, MemberInitialisers list,
                                 Location at) {
    const Record *record = object->type->record;
    size_t named = 0;
    EACH (member, record->members) {
        Expression *part = member_node(object, member, at);
        size_t before = named;
        if (!member->name && !member->is_bit_field) {
            named += initialise_members(part, list, at);
            continue;
        }
        EACH (written, list)
            if (written->name.text == member->name && named++ == before)
                run_initialiser(member_node(object, member, written->name.at),
                                written);
        if (named > before ||
            (record->is_union && (list.count || !member->initialiser)))
            continue;
        Target target = target_for(part);
        if (member->initialiser)
            initialise_member_by_default(target, parser.self, member);
        else if (member->type->is_reference)
            error_at(at, "this constructor must initialise the reference '%s'",
                     member->name);
        else
            default_initialise(target, at);
        if (target.into->parts.count || target.into->is_zeroed)
            emit_statement(expression_statement(initialisation_of(target)));
    }
    return named;
}

void parse_member_initialisers(void) {
    const Type *type = parser.self->type;
    MemberInitialisers list = {0};
    if (consume(":"))
        do {
            MemberInitialiser written = {.name =
                                             read_name("the name of a member")};
            const Entity *field =
                look_in(type->record->scope, written.name.text);
            if (written.name.text != type->record->name &&
                (!field || field->kind != ENTITY_FIELD))
                report_no_member(type, &written.name);
            if (looking_at("{"))
                written.braces = parse_braces();
            else
                written.arguments = parse_arguments();
            *PUSH(list) = written;
        } while (consume(","));
    if (list.count == 1 && list.items[0].name.text == type->record->name)
        run_initialiser(copy_expression(parser.self, list.items[0].name.at),
                        list.items);
    else if (initialise_members(parser.self, list,
                                parser.body->function->location) != list.count)
        error_at(
            here(),
            "a constructor that calls another cannot initialise members too");
    free(list.items);
}
