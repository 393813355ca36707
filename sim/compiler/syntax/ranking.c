// Says whether C++ converts a value to a type without a cast, and how well.
#include "compiler/syntax/declarations.h"

static const Match no_match = {.rank = RANK_NONE};

static Match ranked(Rank rank, unsigned penalty) {
    return (Match){.rank = rank, .penalty = penalty};
}

static unsigned cv_of(const Type *type) {
    return qualifiers_of(type) & (QUALIFIER_CONST | QUALIFIER_VOLATILE);
}

// For what two pointers point to. Deeper down, a qualifier may be added only
// under const: otherwise it could be stripped again.
bool only_adds_qualifiers(const Type *from, const Type *to) {
    bool is_all_const = true;
    for (;; from = from->base, to = to->base) {
        if ((cv_of(from) & ~cv_of(to)) ||
            (cv_of(from) != cv_of(to) && !is_all_const))
            return false;
        is_all_const = is_all_const && is_const(to);
        if (from->kind != TYPE_POINTER || to->kind != TYPE_POINTER)
            return are_compatible(unqualified(from), unqualified(to));
    }
}

static Match match_pointers(const Type *from, const Type *to) {
    unsigned added = (unsigned)__builtin_popcount(cv_of(to) & ~cv_of(from));
    if (only_adds_qualifiers(from, to))
        return ranked(RANK_EXACT, added);
    if (to->kind == TYPE_VOID && from->kind != TYPE_FUNCTION &&
        !(cv_of(from) & ~cv_of(to)))
        return ranked(RANK_CONVERSION, added);
    return no_match;
}

static Match match_types(const Type *from, const Type *to) {
    enum { TO_BOOL_PENALTY = 3 };
    from = decayed(from);
    to = unqualified(to);
    if (same_type(from, to))
        return ranked(RANK_EXACT, 0);
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER)
        return match_pointers(from->base, to->base);
    if (from->kind == TYPE_POINTER && to->kind == TYPE_BOOL)
        return ranked(RANK_CONVERSION, TO_BOOL_PENALTY);
    if (!is_arithmetic(from) || !is_arithmetic(to) || is_scoped_enum(from) ||
        to->kind == TYPE_ENUM)
        return no_match;
    if (from->kind == TYPE_ENUM && from->enumeration->is_fixed &&
        same_type(from->enumeration->underlying, to))
        return ranked(RANK_PROMOTION, 0);
    if (same_type(promoted_type(from), to) ||
        (from->kind == TYPE_FLOAT && to->kind == TYPE_DOUBLE))
        return ranked(RANK_PROMOTION, 1);
    return ranked(RANK_CONVERSION, 0);
}

int compare_matches(Match a, Match b) {
    if (a.rank != b.rank)
        return a.rank < b.rank ? -1 : 1;
    if (a.rank == RANK_USER && a.via != b.via)
        return 0;
    if (a.penalty != b.penalty)
        return a.penalty < b.penalty ? -1 : 1;
    if (!a.is_reference || !b.is_reference || a.qualifiers == b.qualifiers)
        return 0;
    return !(a.qualifiers & ~b.qualifiers) ? -1
                                           : !(b.qualifiers & ~a.qualifiers);
}

Symbols conversion_functions(const Type *record) {
    const Entity *entity =
        look_in(record->record->scope, intern(CONVERSION_NAME));
    return entity ? entity->functions : (Symbols){0};
}

Symbol *best_conversion(Expression *object, const Type *type,
                        UserConversions allowed) {
    Symbol *best = NULL;
    Match best_match = no_match;
    bool is_tied = false;
    Symbols functions = conversion_functions(object->type);
    EACH (each, functions) {
        Symbol *function = *each;
        const Type *result = without_reference(function->type->base);
        bool is_const_method = function->type->is_const_method;
        if ((is_const(object->type) && !is_const_method) ||
            (function->is_explicit &&
             (allowed != USER_EXPLICIT || !same_unqualified(result, type))))
            continue;
        Match match = match_types(result, type);
        match.is_reference = true;
        match.qualifiers = is_const_method ? QUALIFIER_CONST : 0;
        int order = compare_matches(match, best_match);
        if (match.rank == RANK_NONE || order > 0)
            continue;
        is_tied = order == 0;
        best = function;
        best_match = match;
    }
    return is_tied ? NULL : best;
}

static bool has_constructor_for(const Type *type, Expressions arguments,
                                bool is_list) {
    Unresolved set = {.functions = type->record->constructors};
    return is_callable(&(Call){.set = &set,
                               .arguments = arguments,
                               .at = here(),
                               .no_explicit = true,
                               .no_user_conversions = !is_list});
}

static Match match_by_user(Expression *value, const Type *type,
                           UserConversions allowed) {
    if (is_record(type) &&
        has_constructor_for(type, one_argument(value), false))
        return ranked(RANK_USER, 0);
    if (!is_record(value->type))
        return no_match;
    Symbol *via = best_conversion(value, type, allowed);
    const Type *result = via ? without_reference(via->type->base) : NULL;
    if (!via && type->kind == TYPE_POINTER) {
        via = lambda_as_function(value->type);
        result = via ? via->type : NULL;
    }
    Rank second = via ? match_types(result, type).rank : RANK_NONE;
    if (second == RANK_NONE)
        return no_match;
    return (Match){.rank = RANK_USER, .penalty = second, .via = via};
}

static Match match_braces(Expression *braces, const Type *type,
                          UserConversions allowed) {
    Expressions elements = elements_of(braces);
    if (!is_record(type))
        return elements.count == 0 ? ranked(RANK_EXACT, 0)
               : elements.count == 1
                   ? match_argument(elements.items[0], type, allowed)
                   : no_match;
    if (allowed == USER_NONE)
        return no_match;
    if (!is_aggregate(type))
        return has_constructor_for(type, elements, true) ? ranked(RANK_USER, 0)
                                                         : no_match;
    const Record *record = type->record;
    if (elements.count == 1 && same_unqualified(elements.items[0]->type, type))
        return ranked(RANK_EXACT, 0);
    for (size_t i = 0; i < elements.count; i++) {
        if (i == record->members.count)
            return no_match;
        // Beyond here, elements and members need not correspond.
        const Type *member = record->members.items[i].type;
        if (is_aggregate(member) ||
            braces->unresolved->elements.items[i].designator)
            break;
        if (match_argument(elements.items[i], member, allowed).rank ==
            RANK_NONE)
            return no_match;
    }
    return ranked(RANK_USER, 0);
}

static Match match_function_name(const Unresolved *set, const Type *type) {
    bool wants_function =
        type->kind == TYPE_POINTER && type->base->kind == TYPE_FUNCTION;
    const Symbol *function =
        select_function(set, wants_function ? type->base : NULL);
    if (!function)
        return no_match;
    // As in nvcc, the runtime's functions take a kernel as a const void *.
    if (type->kind == TYPE_POINTER && type->base->kind == TYPE_VOID &&
        is_const(type->base))
        return ranked(RANK_CONVERSION, 0);
    return match_types(function->type, type);
}

bool binds_directly(const Expression *value, const Type *referred) {
    return value->is_lvalue && !is_bit_field(value) &&
           same_unqualified(value->type, referred) &&
           !(cv_of(value->type) & ~cv_of(referred));
}

bool can_refer_to_temporary(const Type *reference) {
    return reference->base->kind != TYPE_ARRAY &&
           (reference->takes_any_value ||
            cv_of(reference->base) == QUALIFIER_CONST);
}

static Match match_reference(Expression *value, const Type *type,
                             UserConversions allowed) {
    const Type *referred = type->base;
    Match match = no_match;
    if (referred->kind == TYPE_FUNCTION)
        match = match_argument(value, pointer_to(referred), USER_NONE);
    else if (binds_directly(value, referred))
        match = ranked(RANK_EXACT, 0);
    else if (can_refer_to_temporary(type))
        match = match_argument(value, referred, allowed);
    match.is_reference = true;
    match.qualifiers = cv_of(referred);
    return match;
}

Match match_argument(Expression *value, const Type *type,
                     UserConversions allowed) {
    if (type->is_reference)
        return match_reference(value, type, allowed);
    if (value->kind == EXPRESSION_BRACES) {
        enter_construct();
        Match match = match_braces(value, type, allowed);
        leave_construct();
        return match;
    }
    Match match = value->kind == EXPRESSION_OVERLOADS
                      ? match_function_name(value->unresolved, type)
                      : match_types(value->type, type);
    if (match.rank != RANK_NONE)
        return match;
    if (is_pointer(type) && is_null_constant(value))
        return ranked(RANK_CONVERSION, 0);
    // C++ forbids a char * to a literal, but nvcc and gcc allow it.
    if (value->kind == EXPRESSION_STRING && type->kind == TYPE_POINTER &&
        same_unqualified(value->type->base, type->base))
        return ranked(RANK_CONVERSION, 0);
    return allowed == USER_NONE || !translation.is_cuda
               ? no_match
               : match_by_user(value, type, allowed);
}
