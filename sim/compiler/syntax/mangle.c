// Gives each function and static variable a name for PTX. These follow the
// Itanium C++ ABI in outline, without its abbreviations.
#include "compiler/syntax/declarations.h"

// These mark what no other file can name.
#define LOCAL_TYPE "__Ut"
#define UNNAMED_NAMESPACE "12_GLOBAL__N_1"

static const char *counted(const char *name) {
    return intern_format("%zu%s", strlen(name), name);
}

// It depends on nothing but the place, so that the host and the device agree on
// a kernel's name even when __CUDA_ARCH__ gives them different text.
const char *local_type_name(Location at) {
    uint32_t hash = 0;
    for (const char *c = parser.body ? parser.body->function->link_name : "";
         *c; c++)
        hash = hash * 31 + (unsigned char)*c;
    const char *place =
        intern_format(LOCAL_TYPE "%x_%u_%u", hash, at.line, at.column);
    uintptr_t count = (uintptr_t)map_get(&translation.local_type_names, place);
    map_put(&translation.local_type_names, place, (void *)(count + 1));
    return intern_format("%s_%zu", place, (size_t)count);
}

static const char *mangled_tag(const char *name, const Scope *scope,
                               const char *local_name);

static const char *mangled_scope(const Scope *scope) {
    if (!scope || !scope->parent)
        return "";
    if (scope->type)
        return mangled_tag(scope->type->record->name, scope,
                           scope->type->record->local_name);
    const char *outer = mangled_scope(scope->parent);
    if (scope->kind != SCOPE_NAMESPACE)
        return outer;
    return intern_format(
        "%s%s", outer, scope->name ? counted(scope->name) : UNNAMED_NAMESPACE);
}

static const char *mangled_tag(const char *name, const Scope *scope,
                               const char *local_name) {
    if (!name || scope->parent->kind == SCOPE_BLOCK)
        return counted(local_name);
    return intern_format("%s%s", mangled_scope(scope->parent), counted(name));
}

static const char *mangled_parameters(const Type *function) {
    const char *text = "";
    EACH (parameter, function->parameters)
        text = intern_format("%s%s", text,
                             mangled_type(unqualified(parameter->type)));
    if (function->is_variadic)
        return intern_format("%sz", text);
    return *text ? text : "v";
}

static const char *mangled_unqualified(const Type *type) {
    switch (type->kind) {
    case TYPE_ENUM:
        return mangled_tag(type->enumeration->name, type->enumeration->scope,
                           type->enumeration->local_name);
    case TYPE_RECORD:
        return mangled_scope(type->record->scope);
    case TYPE_POINTER:
        return intern_format("%c%s", type->is_reference ? 'R' : 'P',
                             mangled_type(type->base));
    case TYPE_ARRAY:
        return intern_format(
            "A%llu_%s",
            type->length < 0 ? 0ULL : (unsigned long long)type->length,
            mangled_type(type->base));
    case TYPE_FUNCTION:
        return intern_format("F%s%sE", mangled_type(type->base),
                             mangled_parameters(type));
    case TYPE_NULLPTR:
        return "Dn";
    case TYPE_PLACEHOLDER:
        return "Da";
    default:
        return intern_bytes(&"vbcahstijlmxy_fd"[type->kind], 1);
    }
}

const char *mangled_type(const Type *type) {
    return intern_format("%s%s%s",
                         type->qualifiers & QUALIFIER_VOLATILE ? "V" : "",
                         type->qualifiers & QUALIFIER_CONST ? "K" : "",
                         mangled_unqualified(type));
}

// An operator is named "operator", with its sign in a tag.
static const char *mangled_name(const Symbol *symbol) {
    const char *name = symbol->name;
    if (symbol->is_constructor || symbol->is_destructor)
        return symbol->is_constructor ? "C1" : "D1";
    if (same(name, CONVERSION_NAME))
        return intern_format("8operatorcv%s", mangled_type(symbol->type->base));
    if (!is_operator_name(name))
        return counted(name);
    const char *sign = "x";
    for (const char *c = name + strlen("operator"); *c; c++)
        sign = intern_format("%s%02x", sign, *c);
    return intern_format("8operatorB%s", counted(sign));
}

static const char *static_local_name(const Symbol *variable) {
    const char *function = variable->function->link_name;
    unsigned count = parser.body->statics++;
    return intern_format(
        "_ZZ%sE%s%s",
        starts_with(function, "_Z") ? function + 2 : counted(function),
        counted(variable->name), count ? intern_format("_%u", count - 1) : "");
}

static const char *link_name_of(const Symbol *symbol) {
    bool is_function = symbol->kind == SYMBOL_FUNCTION;
    if (symbol->function)
        return static_local_name(symbol);
    const char *scope = mangled_scope(symbol->scope);
    if (!translation.is_cuda || symbol->has_c_linkage ||
        (!*scope && (!is_function || same(symbol->name, "main"))))
        return symbol->name;
    const char *name = mangled_name(symbol);
    if (symbol->instance)
        name = intern_format("%sI%sE", name, symbol->instance->key);
    if (*scope)
        name = intern_format(
            "N%s%s%sE", symbol->type->is_const_method ? "K" : "", scope, name);
    else if (symbol->linkage == LINKAGE_INTERNAL)
        name = intern_format("L%s", name);
    return intern_format("_Z%s%s", name,
                         is_function ? mangled_parameters(symbol->type) : "");
}

void give_link_name(Symbol *symbol) {
    symbol->link_name = link_name_of(symbol);
    if (symbol->linkage == LINKAGE_EXTERNAL &&
        (strstr(symbol->link_name, LOCAL_TYPE) ||
         strstr(symbol->link_name, UNNAMED_NAMESPACE)))
        symbol->linkage = LINKAGE_INTERNAL;
}
