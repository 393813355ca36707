// Variables that may be declared more than once: globals, and the static
// members of classes.
#include "compiler/syntax/declarations.h"

static Symbol *merge_with(Symbol *earlier, const Symbol *later, bool defines) {
    bool is_deducing = is_deduced(later->type);
    if (!is_deducing && !are_compatible(earlier->type, later->type) &&
        !later->is_constexpr) {
        note_declaration(earlier);
        error_at(later->location, "'%s' was '%s', and cannot now be '%s'",
                 later->name, type_words(earlier->type),
                 type_words(later->type));
    }
    // C allows any number of definitions, if only one has an initialiser.
    bool is_repeatable = earlier->owner
                             ? !at_initialiser()
                             : !translation.is_cuda &&
                                   !(earlier->initialiser && at_initialiser());
    if (defines && earlier->is_defined && !is_repeatable) {
        note_declaration(earlier);
        error_at(later->location, "'%s' is already defined", later->name);
    }
    if (!is_complete(earlier->type))
        earlier->type = later->type;
    if (defines)
        earlier->location = later->location;
    earlier->alignment = larger(earlier->alignment, later->alignment);
    return earlier;
}

static void make_global(Symbol *variable, Scope *scope, unsigned flags) {
    variable->scope = scope;
    variable->owner = scope->type;
    variable->is_static = true;
    variable->is_defined = false;
    variable->is_inline =
        (flags & FLAG_INLINE) || (variable->owner && at_initialiser());
    variable->has_c_linkage = parser.has_c_linkage && !variable->owner;
    bool is_private =
        (flags & FLAG_STATIC) ||
        (translation.is_cuda && !(flags & (FLAG_EXTERN | FLAG_INLINE)) &&
         (is_const(variable->type) || variable->is_constexpr));
    variable->linkage =
        is_private && !variable->owner ? LINKAGE_INTERNAL : LINKAGE_EXTERNAL;
    list_variable(variable);
}

Symbol *declare_global(Symbol *variable, const Declarator *declarator) {
    unsigned flags =
        declarator->attributes.flags | (parser.is_extern ? FLAG_EXTERN : 0);
    const Name *name = &declarator->name;
    Scope *scope = name->qualifier ? name->qualifier : declaring_scope();
    bool is_in_class = scope->kind == SCOPE_RECORD && !name->qualifier;
    bool defines = at_initialiser() || (flags & FLAG_INLINE) ||
                   !((flags & FLAG_EXTERN) || is_in_class);
    if (is_in_class && at_initialiser() && !is_const(variable->type) &&
        !(flags & (FLAG_INLINE | FLAG_CONSTEXPR)))
        error_at(name->at,
                 "to be given its value inside the class, '%s' must be 'static "
                 "inline' or 'static const'",
                 name->text);
    if (scope->kind == SCOPE_BLOCK)
        scope = enclosing_namespace(scope);
    const Entity *earlier = map_get(&scope->names, name->text);
    if (earlier && earlier->kind == ENTITY_VARIABLE && !is_in_class) {
        variable = merge_with(earlier->variable, variable, defines);
    } else {
        if (name->qualifier)
            report_undeclared(name, "static variable");
        declare_name(scope, ENTITY_VARIABLE, name->text, name->at)->variable =
            variable;
        make_global(variable, scope, flags);
    }
    if (defines && (at_initialiser() || !variable->is_defined)) {
        Scope *outer = parser.scope;
        parser.scope = name->qualifier ? scope : outer;
        define_static(variable);
        parser.scope = outer;
    }
    return variable;
}

// Though they are inside functions, all those of one name are one array.
void declare_dynamic_shared(Symbol *variable) {
    Map *arrays = &enclosing_namespace(parser.scope)->dynamic_shared;
    const Symbol *earlier = map_get(arrays, variable->name);
    if (earlier && !are_compatible(unqualified(earlier->type),
                                   unqualified(variable->type)))
        error_at(
            variable->location,
            "declaration is incompatible with previous \"%s\", which is '%s' "
            "(line %u); "
            "give them different names, or declare bytes and cast the pointer",
            variable->name, type_words(earlier->type), earlier->location.line);
    map_put(arrays, variable->name, variable);
    variable->is_defined = false;
    variable->linkage = LINKAGE_EXTERNAL;
    variable->link_name = variable->name;
    *PUSH(translation.unit->symbols) = variable;
}
