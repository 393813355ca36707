// Makes the nodes of expressions, whose operands have been checked already.
#include "compiler/syntax/expressions.h"

const Type *truth_type(void) {
    return basic_type(translation.is_cuda ? TYPE_BOOL : TYPE_INT);
}

const Type *size_type(void) {
    return basic_type(TYPE_UNSIGNED_LONG);
}

const Type *innermost_element(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return type;
}

void check_depth(unsigned depth, Location at) {
    if (depth > MAX_TREE_DEPTH)
        refuse_at(at, "a chain of more than %d operators or statements",
                  MAX_TREE_DEPTH);
}

void deepen(Expression *parent, unsigned child_depth) {
    parent->depth = (unsigned)larger(parent->depth, child_depth + 1);
    check_depth(parent->depth, parent->location);
}

Expression *new_expression(ExpressionKind kind, const Type *type, Location at) {
    if (++translation.nodes > MAX_NODES)
        refuse_at(at, "a file of more than %d operations", MAX_NODES);
    if (type->depth > MAX_TYPE_DEPTH)
        refuse_at(at, "types nested more than %d deep", MAX_TYPE_DEPTH);
    Expression *node = NEW(Expression);
    *node = (Expression){.kind = kind, .type = type, .location = at};
    return node;
}

Expression *copy_expression(const Expression *original, Location at) {
    Expression *node = new_expression(original->kind, original->type, at);
    *node = *original;
    node->location = at;
    return node;
}

Expression *unary_node(ExpressionKind kind, const Type *type, Expression *left,
                       Location at) {
    Expression *node = new_expression(kind, type, at);
    node->left = left;
    deepen(node, left->depth);
    return node;
}

Expression *binary_node(ExpressionKind kind, const Type *type, Expression *left,
                        Expression *right, Location at) {
    Expression *node = unary_node(kind, type, left, at);
    node->right = right;
    deepen(node, right->depth);
    return node;
}

Expression *integer_node(uint64_t value, const Type *type, Location at) {
    Expression *node = new_expression(EXPRESSION_INTEGER, type, at);
    node->integer = value;
    return node;
}

Expression *size_node(uint64_t value, Location at) {
    Expression *node = integer_node(value, size_type(), at);
    node->is_folded = true;
    return node;
}

Expression *constant_node(Constant value, const Type *type, Location at) {
    Expression *node = integer_node(value.integer, unqualified(type), at);
    node->is_folded = true;
    if (is_real(type)) {
        node->kind = EXPRESSION_REAL;
        node->real = value.real;
    }
    return node;
}

Expression *string_node(const char *bytes, const Type *type, Location at) {
    Expression *node = new_expression(EXPRESSION_STRING, type, at);
    node->bytes = bytes;
    node->is_lvalue = true;
    node->symbol = new_variable(NULL, type, at);
    node->symbol->is_static = node->symbol->is_constant = true;
    store(variable_target(node->symbol), node);
    return node;
}

Expression *nothing(Location at) {
    return cast_to(integer_node(0, basic_type(TYPE_INT), at),
                   basic_type(TYPE_VOID));
}

Expression *variable_node(Symbol *variable, Location at) {
    Expression *node = new_expression(EXPRESSION_VARIABLE, variable->type, at);
    node->symbol = variable;
    node->is_lvalue = true;
    return node;
}

Expression *function_address(Symbol *function, Location at) {
    Expression *node = new_expression(EXPRESSION_FUNCTION, function->type, at);
    node->symbol = function;
    return unary_node(EXPRESSION_ADDRESS, pointer_to(function->type), node, at);
}

Expression *member_node(Expression *object, const Member *member, Location at) {
    unsigned qualifiers = object->type->qualifiers;
    if (member->is_mutable)
        qualifiers &= ~(unsigned)QUALIFIER_CONST;
    Expression *node =
        unary_node(EXPRESSION_MEMBER, qualified(member->type, qualifiers),
                   as_object(object), at);
    node->member = member;
    node->is_lvalue = object->is_lvalue;
    return node;
}

Expression *index_node(Expression *base, Expression *index, Location at) {
    Expression *node =
        binary_node(EXPRESSION_INDEX, base->type->base, base, index, at);
    node->is_lvalue = true;
    return node;
}

Expression *dereference(Expression *pointer, Location at) {
    Expression *node =
        unary_node(EXPRESSION_DEREFERENCE, pointer->type->base, pointer, at);
    node->is_lvalue = true;
    return node;
}

Expression *through_reference(Expression *value) {
    return value->type->is_reference ? dereference(value, value->location)
                                     : value;
}

Expression *assign_node(Expression *object, Expression *value, Location at) {
    return binary_node(EXPRESSION_ASSIGN, unqualified(object->type),
                       as_object(object), value, at);
}

Expression *conditional_node(Expression *condition, Expression *left,
                             Expression *right, Location at) {
    Expression *node = binary_node(EXPRESSION_CONDITIONAL,
                                   unqualified(left->type), left, right, at);
    node->condition = condition;
    deepen(node, condition->depth);
    return node;
}

Expression *sequence(Expression *first, Expression *second) {
    if (!first || !second)
        return first ? first : second;
    return binary_node(EXPRESSION_COMMA, second->type, first, second,
                       second->location);
}

Expression *cast_to(Expression *value, const Type *type) {
    if (same_unqualified(value->type, type))
        return value;
    return unary_node(EXPRESSION_CONVERT, unqualified(type), value,
                      value->location);
}

bool is_bit_field(const Expression *expression) {
    return expression->kind == EXPRESSION_MEMBER &&
           expression->member->is_bit_field;
}

// In C++ an assignment, a comma or a conditional may be an lvalue, but in the
// tree only its address is.
static Expression *address_of_result(Expression *node) {
    if (node->kind == EXPRESSION_COMMA)
        return sequence(node->left, address_of(node->right));
    if (node->kind == EXPRESSION_CONDITIONAL)
        return conditional_node(node->condition, address_of(node->left),
                                address_of(node->right), node->location);
    Expression *setup = NULL;
    Expression *change = copy_expression(node, node->location);
    change->left = reusable_object(node->left, &setup);
    deepen(change, change->left->depth);
    return sequence(sequence(setup, change), address_of(change->left));
}

Expression *as_object(Expression *expression) {
    if (expression->kind >= EXPRESSION_VARIABLE &&
        expression->kind <= EXPRESSION_TEMPORARY)
        return expression;
    if (expression->is_lvalue)
        return dereference(address_of_result(expression), expression->location);
    return temporary_holding(expression);
}

const Expression *outermost_object(const Expression *object) {
    while (object->kind == EXPRESSION_MEMBER ||
           (object->kind == EXPRESSION_INDEX &&
            object->left->type->kind == TYPE_ARRAY))
        object = object->left;
    return object;
}

Expression *address_of(Expression *expression) {
    Expression *object = as_object(expression);
    if (is_bit_field(object))
        error_at(object->location, "a bit-field has no address");
    const Expression *root = outermost_object(object);
    if (root->kind == EXPRESSION_VARIABLE || root->kind == EXPRESSION_TEMPORARY)
        root->symbol->is_address_taken = true;
    return unary_node(EXPRESSION_ADDRESS, pointer_to(object->type), object,
                      object->location);
}
