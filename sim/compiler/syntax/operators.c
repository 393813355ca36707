// Decides between an operator's built-in meaning and a function.
#include "compiler/syntax/expressions.h"

static const Operator operators[] = {
    {"||", EXPRESSION_OR, 1},
    {"&&", EXPRESSION_AND, 2},
    {"|", EXPRESSION_BIT_OR, 3},
    {"^", EXPRESSION_BIT_XOR, 4},
    {"&", EXPRESSION_BIT_AND, 5},
    {"==", EXPRESSION_EQUAL, 6},
    {"!=", EXPRESSION_NOT_EQUAL, 6},
    {"<", EXPRESSION_LESS, 7},
    {"<=", EXPRESSION_LESS_EQUAL, 7},
    {">", EXPRESSION_GREATER, 7},
    {">=", EXPRESSION_GREATER_EQUAL, 7},
    {"<<", EXPRESSION_SHIFT_LEFT, 8},
    {">>", EXPRESSION_SHIFT_RIGHT, 8},
    {"+", EXPRESSION_ADD, 9},
    {"-", EXPRESSION_SUBTRACT, 9},
    {"*", EXPRESSION_MULTIPLY, 10},
    {"/", EXPRESSION_DIVIDE, 10},
    {"%", EXPRESSION_REMAINDER, 10},
};

const Operator *binary_operator(const char *text) {
    for (size_t i = 0; i < COUNT(operators); i++)
        if (operators[i].text[0] == text[0] && same(operators[i].text, text))
            return &operators[i];
    return NULL;
}

static bool is_of_kind(const Expression *operand, TypeKind kind) {
    return operand && operand->type->kind == kind;
}

static bool takes_enum(const Symbol *function) {
    EACH (parameter, function->type->parameters)
        if (without_reference(parameter->type)->kind == TYPE_ENUM)
            return true;
    return false;
}

static Unresolved operator_functions(const char *sign, Expressions operands,
                                     Location at) {
    Unresolved set = {
        .name = {.text = intern_format("operator%s", sign), .at = at}};
    const Type *first = operands.items[0]->type;
    const Entity *members =
        is_record(first) ? look_in(first->record->scope, set.name.text) : NULL;
    if (members)
        EACH (function, members->functions)
            add_function(&set.functions, *function);
    // The members of the class being read do not hide free functions.
    Scope *scope = parser.scope;
    const Entity *others = look_up_name(set.name.text);
    while (others && others->scope->kind == SCOPE_RECORD) {
        parser.scope = others->scope->parent;
        others = look_up_name(set.name.text);
    }
    parser.scope = scope;
    if (others)
        EACH (function, others->functions)
            add_function(&set.functions, *function);
    add_associated_functions(&set, operands);
    return set;
}

Expression *in_operator_order(Expression *call) {
    const char *sign = call->symbol->name + strlen("operator");
    if (!same(sign, "()"))
        call->ordered_count = call->fixed_count;
    if (word_index("= += -= *= /= %= &= |= ^= <<= >>=", sign) < 0)
        return call;
    Expression *setup = NULL;
    Expression **right = &call->arguments.items[call->arguments.count - 1];
    *right = reusable_value(*right, &setup);
    return sequence(setup, call);
}

Expression *call_operator(const char *sign, Expression *left, Expression *right,
                          Location at) {
    bool has_record =
        is_of_kind(left, TYPE_RECORD) || is_of_kind(right, TYPE_RECORD);
    if (!translation.is_cuda || !(has_record || is_of_kind(left, TYPE_ENUM) ||
                                  is_of_kind(right, TYPE_ENUM)))
        return NULL;
    Expressions operands = one_argument(left);
    if (right)
        *PUSH(operands) = right;
    Unresolved set = operator_functions(sign, operands, at);
    Symbol *function = try_resolve(&(Call){.set = &set,
                                           .arguments = operands,
                                           .at = at,
                                           .is_operator = true,
                                           .no_user_conversions = !has_record});
    free((void *)set.functions.items);
    if (!function || (!has_record && !takes_enum(function)))
        return NULL;
    if (!function->has_this)
        return call_function(function, NULL, operands, at);
    return call_function(function, left,
                         right ? one_argument(right) : (Expressions){0}, at);
}

Expression *scalar_operand(Expression *operand, const Type *preferred) {
    if (!is_record(operand->type))
        return operand;
    const Type *only = NULL;
    Symbols functions = conversion_functions(operand->type);
    bool has_several = false;
    EACH (function, functions) {
        const Type *result = without_reference((*function)->type->base);
        if ((*function)->is_explicit || !is_scalar(result))
            continue;
        if (is_const(operand->type) && !(*function)->type->is_const_method)
            continue;
        if (!only)
            only = result;
        else if (!same_unqualified(only, result) && !is_pointer(result))
            has_several = true;
    }
    const Type *type = has_several ? preferred : only;
    Symbol *function =
        type ? best_conversion(operand, type, USER_IMPLICIT) : NULL;
    if (operand->type->record->is_closure && lambda_as_function(operand->type))
        return function_address(lambda_as_function(operand->type),
                                operand->location);
    return function ? call_function(function, operand, (Expressions){0},
                                    operand->location)
                    : operand;
}

Expression *build_binary(const Operator *sign, Expression *left,
                         Expression *right, Location at) {
    Expression *call = call_operator(sign->text, left, right, at);
    if (call)
        return call;
    if (sign->kind != EXPRESSION_AND && sign->kind != EXPRESSION_OR) {
        left = scalar_operand(left, right->type);
        right = scalar_operand(right, left->type);
    }
    return builtin_binary(sign, left, right, at);
}

Expression *build_assignment(const char *sign, Expression *left,
                             Expression *right, Location at) {
    Expression *call = call_operator(sign, left, right, at);
    if (call)
        return call;
    if (same(sign, "="))
        return builtin_assign(left, right, at);
    Operator plain = *binary_operator(intern_bytes(sign, strlen(sign) - 1));
    plain.text = sign;
    return builtin_modify(&plain, left, scalar_operand(right, left->type), at);
}

Expression *build_unary(const Token *sign, Expression *operand) {
    Expression *call = call_operator(sign->text, operand, NULL, sign->at);
    if (call)
        return call;
    if (!is_among(sign, "& !"))
        operand = scalar_operand(operand, NULL);
    return builtin_unary(sign, operand);
}

Expression *build_increment(const Token *sign, Expression *operand,
                            bool is_postfix) {
    Location at = sign->at;
    const Type *type = basic_type(TYPE_INT);
    Expression *node = call_operator(
        sign->text, operand, is_postfix ? integer_node(0, type, at) : NULL, at);
    if (node)
        return node;
    if (translation.is_cuda && operand->type->kind == TYPE_BOOL)
        error_at(at, "'%s' cannot be applied to 'bool'", sign->text);
    bool is_up = token_is(sign, "++");
    Operator step = {sign->text, is_up ? EXPRESSION_ADD : EXPRESSION_SUBTRACT,
                     0};
    node = builtin_modify(&step, operand, integer_node(1, type, at), at);
    if (!is_postfix)
        return node;
    if (node->kind != EXPRESSION_MODIFY)
        return builtin_binary(binary_operator(is_up ? "-" : "+"), node,
                              integer_node(1, type, at), at);
    node->gives_old_value = true;
    node->is_lvalue = false;
    return node;
}

Expression *build_index(Expression *base, Expression *index, Location at) {
    Expression *call = call_operator("[]", base, index, at);
    if (call)
        return call;
    base = scalar_operand(base, NULL);
    return builtin_index(base, scalar_operand(index, basic_type(TYPE_LONG)),
                         at);
}
