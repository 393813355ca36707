// Works out a template's arguments, or what `auto` means, from types.
#include "compiler/syntax/declarations.h"

typedef struct {
    TemplateArguments arguments; // one with no type is not yet known
    size_t given;                // how many were written out
    // Otherwise a mismatch is left for the conversion of the argument to find.
    bool is_exact;
} Deduction;

static Deduction begin(const Symbol *pattern, const Unresolved *set) {
    Deduction deduction = {.given = set ? set->template_arguments.count : 0};
    size_t count = pattern->generic->declaration.parameters.count;
    deduction.arguments.count = count;
    deduction.arguments.items = compiler_take(count * sizeof(TemplateArgument));
    for (size_t i = 0; i < smaller(deduction.given, count); i++)
        deduction.arguments.items[i] = set->template_arguments.items[i];
    return deduction;
}

static bool is_open(const Deduction *deduction, int position) {
    return position > (int)deduction->given &&
           position <= (int)deduction->arguments.count;
}

static bool has_open(const Deduction *deduction, const Type *type) {
    for (; type; type = type->base) {
        if (is_open(deduction, type->position))
            return true;
        EACH (parameter, type->parameters)
            if (has_open(deduction, parameter->type))
                return true;
    }
    return false;
}

static bool settle(Deduction *deduction, int position, TemplateArgument found) {
    if (!is_open(deduction, position))
        return true;
    TemplateArgument *known = &deduction->arguments.items[position - 1];
    if (known->type)
        return known->value == found.value &&
               same_type(known->type, found.type);
    *known = found;
    return true;
}

static const Type *without_qualifiers_of(const Type *type,
                                         const Type *pattern) {
    return qualified(unqualified(type),
                     qualifiers_of(type) & ~qualifiers_of(pattern));
}

static bool unify(Deduction *deduction, const Type *pattern, const Type *type) {
    if (!is_deduced(pattern))
        return !deduction->is_exact || same_type(pattern, type);
    if (pattern->kind == TYPE_PLACEHOLDER)
        return !(deduction->is_exact &&
                 (pattern->qualifiers & ~qualifiers_of(type))) &&
               settle(deduction, pattern->position,
                      (TemplateArgument){
                          .type = without_qualifiers_of(type, pattern)});
    if (pattern->kind != type->kind ||
        pattern->is_reference != type->is_reference ||
        pattern->parameters.count != type->parameters.count)
        return false;
    if (pattern->position > 0 && !type->position &&
        (type->length < 0 ||
         !settle(
             deduction, pattern->position,
             (TemplateArgument){size_type(), true, (uint64_t)type->length})))
        return false;
    for (size_t i = 0; i < pattern->parameters.count; i++)
        if (!unify(deduction, unqualified(pattern->parameters.items[i].type),
                   unqualified(type->parameters.items[i].type)))
            return false;
    return unify(deduction, pattern->base, type->base);
}

static bool unify_argument(Deduction *deduction, const Type *pattern,
                           const Expression *value) {
    const Type *type = value->type;
    if (!has_open(deduction, pattern) || value->kind == EXPRESSION_BRACES)
        return true;
    if (value->kind == EXPRESSION_OVERLOADS) {
        const Symbol *function = select_function(value->unresolved, NULL);
        if (!function)
            return true;
        type = function->type;
    }
    if (type->kind == TYPE_VOID)
        return false;
    if (pattern->takes_any_value && value->is_lvalue)
        type = reference_to(type);
    if (pattern->is_reference)
        return unify(deduction, pattern->base, type);
    return unify(deduction, unqualified(pattern), decayed(type));
}

Symbol *deduce_from_call(Symbol *pattern, const Unresolved *set,
                         Expressions arguments, Location at) {
    Deduction deduction = begin(pattern, set);
    if (deduction.given > deduction.arguments.count)
        return NULL;
    for (size_t i = 0;
         i < smaller(arguments.count, pattern->type->parameters.count); i++)
        if (!unify_argument(&deduction, pattern->type->parameters.items[i].type,
                            arguments.items[i]))
            return NULL;
    return instantiate(pattern, deduction.arguments, at);
}

Symbol *deduce_from_type(Symbol *pattern, const Unresolved *set,
                         const Type *type) {
    Deduction deduction = begin(pattern, set);
    if (deduction.given > deduction.arguments.count ||
        (type && !unify(&deduction, pattern->type, type)))
        return NULL;
    return instantiate(pattern, deduction.arguments, set->name.at);
}

// Whether b could take whatever a can.
static bool is_covered_by(const Symbol *a, const Symbol *b) {
    Deduction deduction = begin(b, NULL);
    deduction.is_exact = true;
    for (size_t i = 0;
         i < smaller(a->type->parameters.count, b->type->parameters.count);
         i++) {
        const Type *pattern =
            unqualified(without_reference(b->type->parameters.items[i].type));
        const Type *type =
            unqualified(without_reference(a->type->parameters.items[i].type));
        if ((is_deduced(pattern) || is_deduced(type)) &&
            !unify(&deduction, pattern, type))
            return false;
    }
    return true;
}

bool is_more_specialised(const Symbol *a, const Symbol *b) {
    return is_covered_by(a, b) && !is_covered_by(b, a);
}

// The pattern with `auto` replaced by the matching part of the type, or NULL.
static const Type *fill_in(const Type *pattern, const Type *type) {
    if (pattern->kind == TYPE_PLACEHOLDER)
        return qualified(type, pattern->qualifiers);
    const Type *base =
        pattern->kind == TYPE_POINTER && type->kind == TYPE_POINTER
            ? fill_in(pattern->base, type->base)
            : NULL;
    return base ? qualified(pointer_to(base), pattern->qualifiers) : NULL;
}

const Type *deduce_auto(const Type *pattern, Expression *value) {
    if (value->kind == EXPRESSION_OVERLOADS || value->kind == EXPRESSION_BRACES)
        value = as_value(value);
    if (pattern->takes_any_value && !value->is_lvalue)
        pattern = pattern->base;
    const Type *type = pattern->is_reference
                           ? fill_in(pattern->base, value->type)
                           : fill_in(pattern, decayed(value->type));
    if (!type || (pattern->is_reference && type->kind == TYPE_VOID))
        error_at(value->location, "'%s' cannot stand for '%s'",
                 type_words(pattern), type_words(value->type));
    return pattern->is_reference ? reference_to(type) : type;
}
