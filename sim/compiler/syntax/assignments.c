// The built-in operators that change or choose an object.
#include "compiler/syntax/declarations.h"

static NO_RETURN void report_const(const Expression *object, Location at) {
    const Expression *root = object;
    while (root->kind == EXPRESSION_MEMBER || root->kind == EXPRESSION_INDEX ||
           root->kind == EXPRESSION_DEREFERENCE)
        root = root->left;
    const Symbol *variable =
        root->kind == EXPRESSION_VARIABLE ? root->symbol : NULL;
    if (!variable || !variable->name)
        error_at(at, "this cannot be changed, because it is const");
    if (same(variable->name, "this"))
        error_at(at, "this cannot be changed here: it is const, or belongs to "
                     "a const member function or a lambda that copied it");
    note_declaration(variable);
    error_at(at, "%s'%s' cannot be changed, because it is const",
             root == object ? "" : "the data in ", variable->name);
}

static void require_modifiable(const Expression *object, Location at) {
    if (object->type->kind == TYPE_ARRAY)
        error_at(at, "a whole array cannot be assigned to; copy its elements "
                     "with a loop or memcpy");
    if (translation.is_cuda && !object->is_lvalue && object->left &&
        is_bit_field(object->left))
        refuse_at(at, "changing a bit-field through the result of an operator");
    if (!object->is_lvalue || object->type->kind == TYPE_FUNCTION)
        error_at(at, "only a variable, an element or a member can be changed, "
                     "and this is just a value");
    if (is_const(object->type))
        report_const(object, at);
    require_complete(object->type, at, "what is assigned to");
    const Expression *root = outermost_object(object);
    if (root->kind == EXPRESSION_VARIABLE &&
        root->symbol->memory == MEMORY_CONSTANT && in_device_code())
        error_at(at,
                 "a kernel can only read the __constant__ variable '%s'; the "
                 "host sets it with cudaMemcpyToSymbol",
                 root->symbol->name);
}

static Expression *as_result(Expression *change) {
    change->is_lvalue = translation.is_cuda && !is_bit_field(change->left);
    return change;
}

Expression *builtin_assign(Expression *left, Expression *right, Location at) {
    if (!translation.is_cuda || !is_record(left->type) || is_const(left->type))
        require_modifiable(left, at);
    const Type *type = unqualified(left->type);
    if (!is_record(type) || !same_unqualified(right->type, type))
        right = convert(right, type, "in this assignment");
    if (!is_record(type))
        return as_result(assign_node(left, right, at));
    EACH (member, type->record->members)
        if (is_const(member->type) || member->type->is_reference)
            error_at(at,
                     "a '%s' cannot be assigned to, because one of its "
                     "members is const or a reference",
                     type_words(type));
    return assign_members(left, right, at);
}

// As left = left + right, for what the tree cannot say in one node.
static Expression *modify_in_steps(const Operator *sign, Expression *left,
                                   Expression *right, Location at) {
    Expression *setup = NULL;
    left = reusable_object(left, &setup);
    Expression *value = builtin_binary(sign, left, right, at);
    return sequence(setup, assign_node(left, value, at));
}

Expression *builtin_modify(const Operator *sign, Expression *left,
                           Expression *right, Location at) {
    require_modifiable(left, at);
    left = as_object(left);
    const Type *type = unqualified(left->type);
    // The plain operation says what is allowed, and converts the right side.
    Expression *plain = builtin_binary(sign, left, right, at);
    if (is_pointer(type) != is_pointer(plain->type) ||
        (translation.is_cuda && type->kind == TYPE_ENUM))
        error_at(at, "the result is '%s', which cannot be stored in '%s'",
                 type_words(plain->type), type_words(type));
    if (is_pointer(type) && is_variable_length(type->base))
        return modify_in_steps(sign, left, right, at);
    Expression *node =
        binary_node(EXPRESSION_MODIFY, type, left, plain->right, at);
    node->operation = plain->kind;
    node->operation_type = plain->type;
    return as_result(node);
}

static NO_RETURN void report_branches(const Type *a, const Type *b,
                                      Location at) {
    error_at(at, "the two results of ?: have different types, '%s' and '%s'",
             type_words(unqualified(a)), type_words(unqualified(b)));
}

static const Type *common_pointer(const Expression *left,
                                  const Expression *right, Location at) {
    const Type *a = left->type, *b = right->type;
    if (is_pointer(a) && is_null_constant(right))
        return a;
    if (is_pointer(b) && is_null_constant(left))
        return b;
    if (a->kind != TYPE_POINTER || b->kind != TYPE_POINTER)
        report_branches(a, b, at);
    const Type *base = b->base->kind == TYPE_VOID ? b->base : a->base;
    if (base->kind != TYPE_VOID &&
        !are_compatible(unqualified(a->base), unqualified(b->base)))
        report_branches(a, b, at);
    return pointer_to(
        qualified(base, qualifiers_of(a->base) | qualifiers_of(b->base)));
}

static const Type *branch_type(Expression *left, Expression *right,
                               Location at) {
    const Type *a = left->type, *b = right->type;
    if (a->kind == TYPE_VOID || b->kind == TYPE_VOID)
        return basic_type(TYPE_VOID);
    if (same_unqualified(a, b) && (translation.is_cuda || !is_arithmetic(a)))
        return a;
    if (is_record(a) || is_record(b)) {
        bool to_a = match_argument(right, a, USER_IMPLICIT).rank != RANK_NONE;
        bool to_b = match_argument(left, b, USER_IMPLICIT).rank != RANK_NONE;
        if (to_a == to_b)
            report_branches(a, b, at);
        return to_a ? a : b;
    }
    if (is_pointer(a) || is_pointer(b))
        return common_pointer(left, right, at);
    if (is_scoped_enum(a) || is_scoped_enum(b))
        report_branches(a, b, at);
    return common_type(promote(left)->type, promote(right)->type);
}

static Expression *convert_branch(Expression *value, const Type *type) {
    if (type->kind != TYPE_VOID && (is_record(type) || is_record(value->type)))
        return convert(value, type, NULL);
    return cast_to(value, type);
}

static Expression *build_in(Symbol *place, Expression *value) {
    Target target = target_for(variable_node(place, value->location));
    initialise(target, value, false);
    return initialisation_of(target);
}

Expression *build_conditional(Expression *condition, Expression *left,
                              Expression *right, Location at) {
    condition = condition_of(condition);
    if (translation.is_cuda && left->type->length > 0 &&
        same_type(left->type, right->type))
        return dereference(conditional_node(condition, address_of(left),
                                            address_of(right), at),
                           at);
    if (translation.is_cuda && left->is_lvalue && right->is_lvalue &&
        same_unqualified(left->type, right->type) && !left->type->length &&
        left->type->kind != TYPE_FUNCTION && !is_bit_field(left) &&
        !is_bit_field(right)) {
        Expression *node = conditional_node(condition, left, right, at);
        node->type = qualified(left->type, right->type->qualifiers);
        node->is_lvalue = true;
        return node;
    }
    left = as_value(left);
    right = as_value(right);
    const Type *type = unqualified(branch_type(left, right, at));
    if (!is_passed_by_pointer(type)) {
        left = convert_branch(left, type);
        return conditional_node(condition, left, convert_branch(right, type),
                                at);
    }
    Symbol *place = new_variable(NULL, type, at);
    left = build_in(place, left);
    right = build_in(place, right);
    add_effect(variable_target(place),
               conditional_node(condition, left, right, at));
    return temporary_node(place);
}
