// The conversions that happen without a cast.
#include "compiler/syntax/declarations.h"

static Expression *pointer_to_function(const Expression *name,
                                       const Type *type) {
    Symbol *function = select_function(name->unresolved, type);
    if (!function)
        error_at(name->location,
                 "cannot tell which function named '%s' is meant here",
                 name->unresolved->name.text);
    if (function->has_this)
        error_at(name->location,
                 "'%s' is a member function; to call it, add parentheses",
                 function->name);
    use_function(function, name->location);
    return function_address(function, name->location);
}

static Expression *decay(Expression *array) {
    Expression *node = address_of(array);
    node->kind = EXPRESSION_DECAY;
    node->type = pointer_to(array->type->base);
    return node;
}

Expression *as_value(Expression *node) {
    Location at = node->location;
    if (node->kind == EXPRESSION_BRACES)
        error_at(at, "a list in braces has no value of its own here");
    if (node->kind == EXPRESSION_OVERLOADS)
        return pointer_to_function(node, NULL);
    if (node->type->kind == TYPE_ARRAY)
        return decay(node);
    if (node->type->kind == TYPE_FUNCTION)
        return cast_to(node->left, pointer_to(node->type));
    if (node->kind == EXPRESSION_VARIABLE && node->symbol->folded &&
        (translation.is_cuda || parser.in_static_initialiser))
        return copy_expression(node->symbol->folded, at);
    if (!node->is_lvalue || is_record(node->type))
        return node;
    if (node->kind == EXPRESSION_CONDITIONAL)
        return conditional_node(node->condition, as_value(node->left),
                                as_value(node->right), at);
    if (node->kind == EXPRESSION_COMMA)
        return sequence(node->left, as_value(node->right));
    return node;
}

const Type *decayed(const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return pointer_to(type->base);
    return type->kind == TYPE_FUNCTION ? pointer_to(type) : unqualified(type);
}

bool is_scoped_enum(const Type *type) {
    return type->kind == TYPE_ENUM && type->enumeration->is_scoped;
}

const Type *promoted_type(const Type *type) {
    if (is_scoped_enum(type) || !is_arithmetic(type))
        return unqualified(type);
    if (type->kind == TYPE_ENUM)
        return promoted_type(type->enumeration->promotion);
    return basic_type(type->kind < TYPE_INT ? TYPE_INT : type->kind);
}

// The bit-field whose value this is, if any.
static const Member *source_bit_field(const Expression *value) {
    while (value->kind == EXPRESSION_COMMA)
        value = value->right;
    if (value->kind == EXPRESSION_ASSIGN || value->kind == EXPRESSION_MODIFY)
        value = value->left;
    return is_bit_field(value) ? value->member : NULL;
}

Expression *promote(Expression *value) {
    const Member *field = source_bit_field(value);
    if (field && !is_scoped_enum(value->type) && field->bit_width <= 32) {
        bool fits_int = field->bit_width < 32 || is_signed(field->type);
        return cast_to(value, basic_type(fits_int ? TYPE_INT : TYPE_UNSIGNED));
    }
    return cast_to(value, promoted_type(value->type));
}

const Type *common_type(const Type *a, const Type *b) {
    a = promoted_type(a);
    b = promoted_type(b);
    const Type *higher = a->kind > b->kind ? a : b;
    const Type *lower = a->kind > b->kind ? b : a;
    if (is_signed(higher) && !is_signed(lower) && size_of(a) == size_of(b))
        return basic_type(higher->kind + 1);
    return higher;
}

bool is_null_constant(const Expression *value) {
    if (translation.is_cuda)
        return value->type->kind == TYPE_NULLPTR ||
               (value->kind == EXPRESSION_INTEGER && !value->is_folded &&
                !value->integer && value->type->kind >= TYPE_INT &&
                value->type->kind < TYPE_ENUM);
    if (value->kind == EXPRESSION_CONVERT &&
        same_type(value->type, pointer_to(basic_type(TYPE_VOID))))
        value = value->left;
    Constant constant;
    return is_integer(value->type) && evaluate_constant(value, &constant) &&
           constant.kind == CONSTANT_INTEGER && !constant.integer;
}

static bool have_compatible_parameters(const Type *a, const Type *b) {
    if (a->is_unprototyped || b->is_unprototyped)
        return true;
    if (a->parameters.count != b->parameters.count ||
        a->is_variadic != b->is_variadic)
        return false;
    for (size_t i = 0; i < a->parameters.count; i++)
        if (!are_compatible(unqualified(a->parameters.items[i].type),
                            unqualified(b->parameters.items[i].type)))
            return false;
    return true;
}

bool are_compatible(const Type *a, const Type *b) {
    if (a->qualifiers != b->qualifiers || a->is_reference != b->is_reference)
        return false;
    if (a->kind != b->kind) {
        const Type *enumerated = a->kind == TYPE_ENUM ? a : b;
        return !translation.is_cuda && enumerated->kind == TYPE_ENUM &&
               enumerated->enumeration->underlying->kind ==
                   (enumerated == a ? b : a)->kind;
    }
    if (!a->base)
        return same_type(a, b);
    if (a->length >= 0 && b->length >= 0 && a->length != b->length)
        return false;
    if (a->kind == TYPE_FUNCTION && !have_compatible_parameters(a, b))
        return false;
    return are_compatible(a->base, b->base);
}

static const char *conversion_advice(const Type *from, const Type *to) {
    if (from->kind == TYPE_VOID)
        return "; it gives no value";
    if (to->kind == TYPE_POINTER && from->kind == TYPE_POINTER) {
        if (qualifiers_of(from->base) & ~qualifiers_of(to->base))
            return is_const(from->base) ? "; that would lose its 'const'"
                                        : "; that would lose a qualifier";
        if (from->base->kind == TYPE_VOID)
            return intern_format("; C++ needs a cast here: (%s)",
                                 type_words(to));
    }
    if (to->kind == TYPE_POINTER && same_unqualified(to->base, from))
        return "; write & before it to take its address";
    if (from->kind == TYPE_POINTER && same_unqualified(from->base, to))
        return "; write * before it, or [index] after it, for what it points "
               "to";
    if (is_arithmetic(from) && is_arithmetic(to))
        return "; that needs a cast";
    return coordinate_advice(from);
}

static const char *advice_about(const Expression *value, const Type *type) {
    if (value->kind == EXPRESSION_DECAY &&
        value->left->kind == EXPRESSION_STRING && type->kind == TYPE_CHAR)
        return "; one character goes in single quotes";
    if (value->kind == EXPRESSION_ADDRESS &&
        value->left->kind == EXPRESSION_FUNCTION && !is_pointer(type))
        return "; to call a function, add parentheses";
    if (value->kind == EXPRESSION_COMMA && !value->is_parenthesised &&
        is_record(type))
        return "; 'new' gives a pointer, and an ordinary variable does not "
               "need it";
    return conversion_advice(decayed(value->type), type);
}

static NO_RETURN void report_conversion(const Expression *value,
                                        const Type *type, const char *purpose) {
    const Type *from = decayed(value->type);
    error_at(value->location, "%s%scannot convert '%s' to '%s'%s",
             purpose ? purpose : "", purpose ? ": " : "", type_words(from),
             type_words(type), advice_about(value, type));
}

// gcc lets a C program mix pointers and integers, with a warning.
static Expression *convert_in_c(Expression *value, const Type *type,
                                const char *purpose) {
    const Type *from = value->type;
    if (!is_scalar(from) || !is_scalar(type) ||
        (is_pointer(from) && is_real(type)) ||
        (is_real(from) && is_pointer(type)))
        report_conversion(value, type, purpose);
    bool is_suspect = is_pointer(from) != is_pointer(type) &&
                      type->kind != TYPE_BOOL && !is_null_constant(value);
    if (is_pointer(from) && is_pointer(type))
        is_suspect =
            (qualifiers_of(from->base) & ~qualifiers_of(type->base)) ||
            (from->base->kind != TYPE_VOID && type->base->kind != TYPE_VOID &&
             !are_compatible(unqualified(from->base), unqualified(type->base)));
    if (is_suspect)
        warn_at(value->location, "'%s' is converted to '%s' without a cast%s",
                type_words(unqualified(from)), type_words(unqualified(type)),
                conversion_advice(from, type));
    return cast_to(value, type);
}

static bool is_part_of_temporary(const Expression *value,
                                 const Type *reference) {
    return value->kind == EXPRESSION_MEMBER && !value->is_lvalue &&
           !is_bit_field(value) && can_refer_to_temporary(reference) &&
           same_unqualified(value->type, reference->base);
}

static Expression *bind_reference(Expression *value, const Type *type,
                                  const char *purpose) {
    const Type *referred = type->base;
    if (referred->kind == TYPE_FUNCTION)
        return cast_to(convert(value, pointer_to(referred), purpose), type);
    if (binds_directly(value, referred) || is_part_of_temporary(value, type))
        return cast_to(address_of(value), type);
    if (!can_refer_to_temporary(type)) {
        if (!same_unqualified(value->type, referred))
            report_conversion(value, type, purpose);
        error_at(value->location,
                 "%s%sa '%s' must refer to a variable that can be changed",
                 purpose ? purpose : "", purpose ? ": " : "", type_words(type));
    }
    Expression *converted = convert(value, unqualified(referred), purpose);
    if (!is_record(referred))
        converted = temporary_holding(converted);
    return cast_to(address_of(converted), type);
}

static Expression *convert_to_record(Expression *value, const Type *type,
                                     const char *purpose) {
    require_complete(type, value->location, "a value");
    if (same_unqualified(value->type, type) && !is_passed_by_pointer(type))
        return value;
    if (match_argument(value, type, USER_IMPLICIT).rank == RANK_NONE)
        report_conversion(as_value(value), type, purpose);
    return make_temporary(unqualified(type), value, false);
}

Expression *convert(Expression *value, const Type *type, const char *purpose) {
    if (type->is_reference)
        return bind_reference(value, type, purpose);
    if (value->kind == EXPRESSION_BRACES)
        return make_temporary(unqualified(type), value, false);
    if (is_record(type))
        return convert_to_record(value, type, purpose);
    if (value->kind == EXPRESSION_OVERLOADS && type->kind == TYPE_POINTER &&
        type->base->kind == TYPE_FUNCTION &&
        select_function(value->unresolved, type->base))
        value = pointer_to_function(value, type->base);
    if (!translation.is_cuda)
        return convert_in_c(as_value(value), type, purpose);
    Match match = match_argument(value, type, USER_IMPLICIT);
    if (match.rank == RANK_NONE)
        report_conversion(as_value(value), unqualified(type), purpose);
    if (match.via && match.via->has_this)
        value =
            call_function(match.via, value, (Expressions){0}, value->location);
    else if (match.via)
        value = function_address(match.via, value->location);
    return cast_to(as_value(value), type);
}

Expression *condition_of(Expression *expression) {
    Expression *value = as_value(expression);
    const Type *truth = basic_type(TYPE_BOOL);
    if (is_record(value->type) && best_conversion(value, truth, USER_EXPLICIT))
        return explicit_cast(value, truth, value->location);
    if (!is_scalar(value->type) || is_scoped_enum(value->type))
        error_at(value->location,
                 "a value of type '%s' is neither true nor false",
                 type_words(unqualified(value->type)));
    return value;
}

Expression *discarded(Expression *expression) {
    if (expression->kind == EXPRESSION_OVERLOADS)
        warn_at(expression->location,
                "this does not call '%s'; to call it, add parentheses",
                expression->unresolved->name.text);
    return as_value(expression);
}

void require_complete(const Type *type, Location at, const char *what) {
    if (is_complete(type))
        return;
    if (is_record(type))
        error_at(at, "%s has the type '%s', which has not been defined yet",
                 what, type_words(unqualified(type)));
    if (type->kind == TYPE_ARRAY)
        error_at(at, "%s is an array whose size is not given", what);
    error_at(at, "%s cannot have the type '%s'", what, type_words(type));
}
