// The built-in operators that compute a value.
#include "compiler/syntax/expressions.h"

static bool is_number(const Type *type) {
    return is_arithmetic(type) && !is_scoped_enum(type);
}

static bool is_whole_number(const Type *type) {
    return is_integer(type) && !is_scoped_enum(type);
}

static bool is_comparison(ExpressionKind kind) {
    return kind >= EXPRESSION_EQUAL && kind <= EXPRESSION_GREATER_EQUAL;
}

static NO_RETURN void report_operands(const Operator *sign, const Type *left,
                                      const Type *right, Location at) {
    const char *advice = coordinate_advice(is_record(left) ? left : right);
    if (sign->kind == EXPRESSION_REMAINDER && is_number(left) &&
        is_number(right))
        advice = "; for real numbers, use fmodf or fmod";
    else if (sign->kind == EXPRESSION_BIT_XOR && is_number(left) &&
             is_number(right))
        advice = "; ^ is exclusive or, and a power is powf(x, y)";
    else if (!*advice && is_record(left) && same_unqualified(left, right))
        advice = "; work on the members one by one";
    error_at(at, "'%s' cannot be applied to '%s' and '%s'%s", sign->text,
             type_words(unqualified(left)), type_words(unqualified(right)),
             advice);
}

Expression *size_in_bytes(const Type *type, Location at) {
    if (is_variable_length(type))
        return unary_node(EXPRESSION_CONVERT, size_type(),
                          variable_node(type->size_variable, at), at);
    return size_node(type->kind == TYPE_VOID ? 1 : size_of(type), at);
}

static Expression *as_offset(Expression *index) {
    index = promote(index);
    return cast_to(
        index,
        basic_type(is_signed(index->type) ? TYPE_LONG : TYPE_UNSIGNED_LONG));
}

static void require_element_size(const Type *pointer, Location at) {
    if (pointer->base->kind != TYPE_VOID)
        require_complete(pointer->base, at, "what this pointer points to");
}

static Expression *as_bytes(Expression *pointer) {
    return cast_to(pointer, pointer_to(basic_type(TYPE_CHAR)));
}

static Expression *move_pointer(ExpressionKind kind, Expression *pointer,
                                Expression *count, Location at) {
    const Type *type = unqualified(pointer->type);
    require_element_size(type, at);
    count = as_offset(count);
    if (!is_variable_length(type->base))
        return binary_node(kind, type, pointer, count, at);
    count =
        binary_node(EXPRESSION_MULTIPLY, count->type, count,
                    cast_to(size_in_bytes(type->base, at), count->type), at);
    return cast_to(move_pointer(kind, as_bytes(pointer), count, at), type);
}

static Expression *subtract_pointers(Expression *left, Expression *right,
                                     Location at) {
    const Type *type = basic_type(TYPE_LONG), *element = left->type->base;
    require_element_size(left->type, at);
    if (!is_variable_length(element))
        return binary_node(EXPRESSION_POINTER_DIFFERENCE, type, left, right,
                           at);
    return binary_node(EXPRESSION_DIVIDE, type,
                       subtract_pointers(as_bytes(left), as_bytes(right), at),
                       cast_to(size_in_bytes(element, at), type), at);
}

static bool are_comparable(const Type *a, const Type *b) {
    if (a->kind == TYPE_NULLPTR || b->kind == TYPE_NULLPTR)
        return true;
    return a->base->kind == TYPE_VOID || b->base->kind == TYPE_VOID ||
           are_compatible(unqualified(a->base), unqualified(b->base)) ||
           only_adds_qualifiers(a->base, b->base) ||
           only_adds_qualifiers(b->base, a->base);
}

static Expression *compare_pointers(const Operator *sign, Expression *left,
                                    Expression *right, Location at) {
    const Type *a = left->type, *b = right->type;
    const Expression *other = is_pointer(a) ? right : left;
    bool is_sound = is_pointer(other->type) ? are_comparable(a, b)
                                            : is_null_constant(other);
    if (!is_sound && (translation.is_cuda || !is_scalar(other->type) ||
                      is_real(other->type)))
        report_operands(sign, a, b, at);
    if (!is_sound)
        warn_at(at, "this compares '%s' with '%s'", type_words(a),
                type_words(b));
    const Type *type = is_pointer(a) ? a : b;
    return binary_node(sign->kind, truth_type(), cast_to(left, type),
                       cast_to(right, type), at);
}

static Expression *pointer_binary(const Operator *sign, Expression *left,
                                  Expression *right, Location at) {
    const Type *a = left->type, *b = right->type;
    bool adds = sign->kind == EXPRESSION_ADD;
    bool subtracts = sign->kind == EXPRESSION_SUBTRACT;
    if (is_comparison(sign->kind))
        return compare_pointers(sign, left, right, at);
    if ((adds || subtracts) && a->kind == TYPE_POINTER && is_whole_number(b))
        return move_pointer(adds ? EXPRESSION_POINTER_ADD
                                 : EXPRESSION_POINTER_SUBTRACT,
                            left, right, at);
    if (adds && b->kind == TYPE_POINTER && is_whole_number(a))
        return move_pointer(EXPRESSION_POINTER_ADD, right, left, at);
    if (subtracts && a->kind == TYPE_POINTER && b->kind == TYPE_POINTER &&
        are_compatible(unqualified(a->base), unqualified(b->base)))
        return subtract_pointers(left, right, at);
    report_operands(sign, a, b, at);
}

Expression *builtin_binary(const Operator *sign, Expression *left,
                           Expression *right, Location at) {
    ExpressionKind kind = sign->kind;
    if (kind == EXPRESSION_AND || kind == EXPRESSION_OR) {
        left = condition_of(left);
        return binary_node(kind, truth_type(), left, condition_of(right), at);
    }
    left = as_value(left);
    right = as_value(right);
    const Type *a = left->type, *b = right->type;
    if (is_pointer(a) || is_pointer(b))
        return pointer_binary(sign, left, right, at);
    if (is_comparison(kind) && is_scoped_enum(a) && same_unqualified(a, b)) {
        left = cast_to(left, a->enumeration->underlying);
        right = cast_to(right, a->enumeration->underlying);
    }
    bool needs_integers =
        kind >= EXPRESSION_REMAINDER && kind <= EXPRESSION_SHIFT_RIGHT;
    bool (*suits)(const Type *) = needs_integers ? is_whole_number : is_number;
    if (!suits(left->type) || !suits(right->type))
        report_operands(sign, a, b, at);
    left = promote(left);
    right = promote(right);
    if (kind == EXPRESSION_SHIFT_LEFT || kind == EXPRESSION_SHIFT_RIGHT)
        return binary_node(kind, unqualified(left->type), left, right, at);
    const Type *type = common_type(left->type, right->type);
    return binary_node(kind, is_comparison(kind) ? truth_type() : type,
                       cast_to(left, type), cast_to(right, type), at);
}

static bool is_indexable(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER;
}

Expression *builtin_index(Expression *base, Expression *index, Location at) {
    if (is_integer(base->type) && is_indexable(index->type))
        return builtin_index(index, base, at);
    if (base->type->kind != TYPE_ARRAY || is_variable_length(base->type))
        base = as_value(base);
    if (!is_indexable(base->type))
        error_at(at,
                 "only an array or a pointer can be indexed, and this is '%s'",
                 type_words(unqualified(base->type)));
    index = as_value(index);
    if (!is_whole_number(index->type))
        error_at(index->location,
                 "an index must be an integer, and this is '%s'%s",
                 type_words(unqualified(index->type)),
                 coordinate_advice(index->type));
    require_complete(base->type->base, at, "what this pointer points to");
    if (is_variable_length(base->type->base))
        return dereference(
            move_pointer(EXPRESSION_POINTER_ADD, base, index, at), at);
    return index_node(base, as_offset(index), at);
}

static Expression *take_address(Expression *operand, Location at) {
    if (operand->kind == EXPRESSION_OVERLOADS) {
        EACH (function, operand->unresolved->functions)
            if ((*function)->has_this)
                refuse_at(at, "pointers to members");
        // Which of several is meant may depend on where the address goes.
        return select_function(operand->unresolved, NULL) ? as_value(operand)
                                                          : operand;
    }
    if (operand->type->kind == TYPE_FUNCTION)
        return as_value(operand);
    if (!operand->is_lvalue)
        error_at(at,
                 "& needs a variable or an element: this value has no address");
    Expression *address = address_of(operand);
    address->location = at;
    return address;
}

Expression *builtin_unary(const Token *sign, Expression *operand) {
    Location at = sign->at;
    if (token_is(sign, "&"))
        return take_address(operand, at);
    if (token_is(sign, "!"))
        return unary_node(EXPRESSION_NOT, truth_type(), condition_of(operand),
                          at);
    operand = as_value(operand);
    const Type *type = unqualified(operand->type);
    if (token_is(sign, "*")) {
        if (type->kind != TYPE_POINTER)
            error_at(at, "* needs a pointer, and this is '%s'",
                     type_words(type));
        if (type->base->kind == TYPE_VOID && translation.is_cuda)
            error_at(at, "a 'void *' points to no type; cast it first");
        return dereference(operand, at);
    }
    bool is_plus = token_is(sign, "+"), is_minus = token_is(sign, "-");
    if (!(is_plus || is_minus ? is_number(type) : is_whole_number(type)) &&
        !(is_plus && is_pointer(type)))
        error_at(at, "'%s' cannot be applied to '%s'", sign->text,
                 type_words(type));
    operand = promote(operand);
    return unary_node(is_plus    ? EXPRESSION_CONVERT
                      : is_minus ? EXPRESSION_NEGATE
                                 : EXPRESSION_COMPLEMENT,
                      unqualified(operand->type), operand, at);
}
