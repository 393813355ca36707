// Declares names and looks them up.
#include "compiler/syntax/declarations.h"

typedef LIST(const Scope *) Scopes;

Scope *new_scope(ScopeKind kind, Scope *parent) {
    Scope *scope = NEW(Scope);
    scope->kind = kind;
    scope->parent = parent;
    return scope;
}

void enter_scope(ScopeKind kind) {
    parser.scope = new_scope(kind, parser.scope);
}

void leave_scope(void) {
    parser.scope = parser.scope->parent;
}

Scope *declaring_scope(void) {
    Scope *scope = parser.scope;
    while (scope->kind == SCOPE_TEMPLATE)
        scope = scope->parent;
    return scope;
}

Scope *enclosing_namespace(Scope *scope) {
    while (scope->kind != SCOPE_NAMESPACE)
        scope = scope->parent;
    return scope;
}

static Entity *new_entity(Scope *scope, EntityKind kind, const char *name,
                          Location at) {
    Entity *entity = NEW(Entity);
    *entity = (Entity){.kind = kind,
                       .name = name,
                       .location = at,
                       .scope = scope,
                       .serial = translation.serial++,
                       .access = scope->access};
    *PUSH(scope->entities) = entity;
    return entity;
}

Entity *declare_name(Scope *scope, EntityKind kind, const char *name,
                     Location at) {
    const Entity *earlier = map_get(&scope->names, name);
    if (!earlier && scope->is_controlled)
        earlier = map_get(&scope->parent->names, name);
    if (earlier && is_builtin(earlier->location))
        error_at(at, "'%s' is already a name in the library; choose another",
                 name);
    if (earlier) {
        note_at(earlier->location, "the first declaration is here");
        error_at(at, "'%s' is already declared in this scope", name);
    }
    Entity *entity = new_entity(scope, kind, name, at);
    map_put(&scope->names, name, entity);
    return entity;
}

void declare_tag(Scope *scope, const char *name, Location at,
                 const Type *type) {
    Entity *entity = new_entity(scope, ENTITY_TYPE, name, at);
    entity->type = type;
    map_put(&scope->tags, name, entity);
}

void add_function(Symbols *functions, Symbol *function) {
    EACH (known, *functions)
        if (*known == function)
            return;
    *PUSH(*functions) = function;
}

static const Entity *own_entity(const Scope *scope, const char *name) {
    const Entity *entity = map_get(&scope->names, name);
    return !entity && translation.is_cuda ? map_get(&scope->tags, name)
                                          : entity;
}

// Functions from several namespaces overload each other.
static const Entity *merge(const Entity *a, const Entity *b) {
    if (!a || !b || a == b)
        return a ? a : b;
    if (a->kind != ENTITY_FUNCTIONS || b->kind != ENTITY_FUNCTIONS)
        return is_builtin(a->location) ? b : a;
    Entity *both = NEW(Entity);
    *both = *a;
    both->serial = (unsigned)smaller(a->serial, b->serial);
    both->functions = (Symbols){0};
    EACH (function, a->functions)
        add_function(&both->functions, *function);
    EACH (function, b->functions)
        add_function(&both->functions, *function);
    return both;
}

static void add_scope(Scopes *scopes, const Scope *scope) {
    EACH (known, *scopes)
        if (*known == scope)
            return;
    *PUSH(*scopes) = scope;
}

// Adds the namespaces that a scope uses, and those that they use.
static void add_used(Scopes *scopes, const Scope *scope) {
    size_t next = scopes->count;
    while (scope) {
        EACH (used, scope->used)
            add_scope(scopes, *used);
        scope = next < scopes->count ? scopes->items[next++] : NULL;
    }
}

static bool encloses(const Scope *outer, const Scope *inner) {
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

const Entity *look_in(const Scope *scope, const char *name) {
    const Entity *entity = own_entity(scope, name);
    if (entity)
        return entity;
    Scopes used = {0};
    add_used(&used, scope);
    EACH (other, used)
        entity = merge(entity, own_entity(*other, name));
    free((void *)used.items);
    return entity;
}

bool is_beyond_horizon(const Scope *scope, unsigned serial) {
    return scope->kind == SCOPE_NAMESPACE && parser.horizon &&
           serial >= parser.horizon;
}

// A using directive makes names appear in the nearest namespace that holds both
// it and them.
const Entity *look_up_name(const char *name) {
    Scopes used = {0};
    const Entity *entity = NULL, *later = NULL;
    for (const Scope *scope = parser.scope; scope && !entity;
         scope = scope->parent) {
        add_used(&used, scope);
        entity = own_entity(scope, name);
        EACH (other, used)
            if (encloses(scope, *other))
                entity = merge(entity, own_entity(*other, name));
        if (entity && is_beyond_horizon(scope, entity->serial)) {
            later = later ? later : entity;
            entity = NULL;
        }
    }
    free((void *)used.items);
    return entity ? entity : later;
}

const Entity *look_up_tag(const char *name) {
    for (const Scope *scope = parser.scope; scope; scope = scope->parent) {
        const Entity *entity = map_get(&scope->tags, name);
        if (entity)
            return entity;
    }
    const Entity *entity = translation.is_cuda ? look_up_name(name) : NULL;
    return entity && entity->kind == ENTITY_TYPE ? entity : NULL;
}

const Entity *find(const Name *name) {
    return name->qualifier ? look_in(name->qualifier, name->text)
                           : look_up_name(name->text);
}

static Scope *contents_of(const Entity *entity) {
    if (!entity || entity->kind != ENTITY_TYPE)
        return entity ? entity->contents : NULL;
    if (entity->type->kind == TYPE_ENUM)
        return entity->type->enumeration->scope;
    return is_record(entity->type) ? entity->type->record->scope : NULL;
}

Scope *pass_qualifier(const Token **token) {
    Scope *scope = NULL;
    if (!translation.is_cuda)
        return NULL;
    if (token_is(*token, "::")) {
        scope = translation.globals;
        ++*token;
    }
    while (is_identifier(*token) && token_is(*token + 1, "::")) {
        Name name = {.text = (*token)->text, .qualifier = scope};
        Scope *inner = contents_of(find(&name));
        if (!inner)
            break;
        scope = inner;
        *token += 2;
    }
    return scope;
}

const Entity *peek_entity(const Token *token, const Token **after) {
    Name name = {.qualifier = pass_qualifier(&token)};
    *after = following(token);
    name.text = token->text;
    const Entity *entity = is_identifier(token) ? find(&name) : NULL;
    if (entity && entity->alias && token_is(*after, "<"))
        *after = after_angles(*after);
    return entity;
}

bool is_operator_name(const char *name) {
    return starts_with(name, "operator") &&
           strspn(name + strlen("operator"), "+-*/%^&|~!=<>,([") > 0;
}

static void read_operator_name(Name *name) {
    if (is_among(parser.token, "new delete"))
        refuse_at(here(), "overloading operator %s", parser.token->text);
    if (parser.token->kind == TOKEN_STRING)
        refuse_at(here(), "user-defined literals");
    if (is_among(parser.token, "( [")) {
        const Token *opening = take_token();
        expect_closing(opening);
        name->text =
            intern(token_is(opening, "(") ? "operator()" : "operator[]");
    } else if (is_among(parser.token,
                        "+ - * / % ^ & | ~ ! = < > += -= *= /= %= ^= &= |= << "
                        ">> <<= >>= == != <= >= && || ++ -- , ->")) {
        name->text = intern_format("operator%s", take_token()->text);
    } else {
        enter_construct();
        const Type *type = parse_specifiers().type;
        if (!type)
            expected("an operator or a type");
        name->conversion = parse_pointers(type);
        name->text = intern(CONVERSION_NAME);
        leave_construct();
    }
}

Name read_name(const char *what) {
    Name name = {.qualifier = pass_qualifier(&parser.token)};
    if (name.qualifier)
        consume("template");
    name.at = here();
    if (consume_cuda("operator"))
        read_operator_name(&name);
    else if (consume_cuda("~"))
        name.text = intern_format("~%s", expect_identifier(what)->text);
    else
        name.text = expect_identifier(what)->text;
    if (!translation.is_cuda || !looking_at("::"))
        return name;
    if (!find(&name))
        report_undeclared(&name, "namespace or class");
    error_at(name.at, "'%s' is not a namespace or a class", name.text);
}

static bool is_friend(const Record *record, const char *name) {
    EACH (other, record->friends)
        if (*other == name)
            return true;
    return false;
}

void check_access(const Scope *owner, Access access, const char *name,
                  Location at) {
    if (access == ACCESS_PUBLIC || !owner->type ||
        encloses(owner, parser.scope))
        return;
    // A function's outermost scope has its name, as a class's has.
    for (const Scope *scope = parser.scope; scope; scope = scope->parent)
        if (scope->name && is_friend(owner->type->record, scope->name))
            return;
    error_at(at,
             "'%s' is a %s member of '%s'; to use it here, declare it after "
             "'public:'",
             name, access == ACCESS_PRIVATE ? "private" : "protected",
             type_words(owner->type));
}
