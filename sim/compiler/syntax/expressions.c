// The grammar of expressions, from the comma down to the postfix operators.
#include "compiler/syntax/declarations.h"

static Expression *parse_unary(void);

static Expression *parse_subscript(Expression *base) {
    const Token *opening = take_token();
    bool was_in_angles = parser.in_angles;
    parser.in_angles = false;
    Expression *index = parse_expression();
    parser.in_angles = was_in_angles;
    expect_closing(opening);
    return build_index(base, index, opening->at);
}

static Expression *parse_postfixes(Expression *node) {
    for (;;) {
        if (looking_at("["))
            node = parse_subscript(node);
        else if (looking_at("("))
            node = parse_call(node);
        else if (looking_at(".") || looking_at("->"))
            node = parse_member_access(node);
        else if (looking_at("++") || looking_at("--"))
            node = build_increment(take_token(), node, true);
        else if (at_launch())
            node = parse_launch(node);
        else
            return node;
    }
}

static bool at_parenthesised_type(void) {
    return looking_at("(") && starts_type_name(parser.token + 1);
}

static const Type *parse_parenthesised_type(void) {
    const Token *opening = take_token();
    const Type *type = parse_type_name();
    expect_closing(opening);
    return type;
}

static Expression *parse_compound_literal(const Type *type) {
    Location at = here();
    if (is_variable_length(type))
        error_at(at, "a compound literal cannot have a variable length");
    Expression *braces = parse_braces();
    if (!parser.body && !translation.is_cuda && !parser.is_unevaluated)
        return variable_node(static_literal(type, braces), at);
    Expression *literal = make_temporary(type, braces, false);
    literal->is_lvalue = !translation.is_cuda;
    return literal;
}

Expression *parse_unevaluated(Expression *(*parse_operand)(void)) {
    bool was_unevaluated = parser.is_unevaluated;
    parser.is_unevaluated = true;
    Expression *operand = parse_operand();
    parser.is_unevaluated = was_unevaluated;
    return operand;
}

static Expression *parse_size_operand(const Type **type) {
    if (at_parenthesised_type() &&
        !token_is(after_brackets(parser.token), "{")) {
        *type = without_reference(parse_parenthesised_type());
        return NULL;
    }
    Expression *operand = parse_unevaluated(parse_cast);
    if (is_bit_field(operand))
        error_at(operand->location, "a bit-field has no size in bytes");
    if (operand->kind == EXPRESSION_OVERLOADS)
        error_at(operand->location, "a function has no size");
    *type = operand->type;
    return operand;
}

static Expression *parse_size(void) {
    const Token *keyword = take_token();
    if (looking_at("..."))
        refuse_at(here(), "variadic templates");
    const Type *type;
    const Expression *operand = parse_size_operand(&type);
    if (type->kind != TYPE_VOID || translation.is_cuda)
        require_complete(type, keyword->at, "what is being measured");
    if (token_is(keyword, "sizeof"))
        return sequence(evaluate_sizes(type), size_in_bytes(type, keyword->at));
    if (operand && operand->kind == EXPRESSION_VARIABLE)
        return size_node(operand->symbol->alignment, keyword->at);
    return size_node(alignment_of(type), keyword->at);
}

static Expression *parse_unary(void) {
    const Token *token = parser.token;
    if (token->kind == TOKEN_PUNCTUATOR) {
        if (is_among(token, "+ - ~ ! * &")) {
            take_token();
            return build_unary(token, parse_cast());
        }
        if (consume("++") || consume("--"))
            return build_increment(token, parse_cast(), false);
        if (looking_at("&&") && is_identifier(token + 1))
            refuse_at(here(), "the addresses of labels");
        if (looking_at("::") && is_among(token + 1, "new delete"))
            take_token();
    }
    if (is_among(token, "sizeof _Alignof __alignof __alignof__") ||
        (translation.is_cuda && looking_at("alignof")))
        return parse_size();
    if (consume("__extension__"))
        return parse_cast();
    if (translation.is_cuda && looking_at("new"))
        return parse_new();
    if (translation.is_cuda && looking_at("delete"))
        return parse_delete();
    return parse_postfixes(parse_primary());
}

Expression *parse_cast(void) {
    Expression *node;
    enter_construct();
    if (at_parenthesised_type()) {
        Location at = here();
        const Type *type = parse_parenthesised_type();
        if (looking_at("{")) {
            node = parse_postfixes(parse_compound_literal(type));
        } else {
            Expression *sizes = evaluate_sizes(type);
            node = sequence(sizes, explicit_cast(parse_cast(), type, at));
        }
    } else {
        node = parse_unary();
    }
    leave_construct();
    return node;
}

static const Operator *upcoming_operator(void) {
    if (parser.token->kind != TOKEN_PUNCTUATOR ||
        (parser.in_angles && (looking_at(">") || looking_at(">>"))) ||
        (looking_at(">>") && is_among(parser.token + 1, ">")))
        return NULL;
    return binary_operator(parser.token->text);
}

static Expression *parse_binary(int lowest) {
    Expression *left = parse_cast();
    for (;;) {
        const Operator *sign = upcoming_operator();
        if (!sign || sign->precedence < lowest)
            return left;
        if (left->kind == EXPRESSION_OVERLOADS && looking_at("<<") &&
            translation.is_cuda)
            error_at(here(), "a launch has three brackets on each side: "
                             "<<<blocks, threads>>>");
        Location at = take_token()->at;
        left = build_binary(sign, left, parse_binary(sign->precedence + 1), at);
    }
}

Expression *parse_conditional(void) {
    Expression *condition = parse_binary(0);
    if (!looking_at("?"))
        return condition;
    Location at = take_token()->at;
    Expression *setup = NULL, *left;
    enter_construct();
    if (looking_at(":")) // gcc's a ?: b
        left = condition = reusable_value(condition_of(condition), &setup);
    else
        left = parse_expression();
    expect_token(":");
    Expression *right =
        translation.is_cuda ? parse_assignment() : parse_conditional();
    leave_construct();
    return sequence(setup, build_conditional(condition, left, right, at));
}

Expression *parse_assignment(void) {
    Expression *left = parse_conditional();
    if (!is_among(parser.token, "= += -= *= /= %= &= |= ^= <<= >>="))
        return left;
    const Token *sign = take_token();
    if (!translation.is_cuda && looking_at("{"))
        error_at(here(), "braces can only initialise a variable where it is "
                         "declared; here, write (type){...}");
    enter_construct();
    Expression *right = parse_initialiser();
    leave_construct();
    return build_assignment(sign->text, left, right, sign->at);
}

static bool has_no_effect(const Expression *value) {
    ExpressionKind kind = value->kind;
    if (value->type->kind == TYPE_VOID ||
        value->type->qualifiers & QUALIFIER_VOLATILE)
        return false;
    if (kind == EXPRESSION_MEMBER || kind == EXPRESSION_CONVERT)
        return has_no_effect(value->left);
    if (kind >= EXPRESSION_ADD && kind <= EXPRESSION_GREATER_EQUAL)
        return has_no_effect(value->left) && has_no_effect(value->right);
    return kind <= EXPRESSION_VARIABLE;
}

static Expression *build_comma(Expression *left, Expression *right,
                               Location at) {
    Expression *call = call_operator(",", left, right, at);
    if (call)
        return call;
    if (translation.is_cuda && right->type->kind == TYPE_ARRAY)
        return dereference(sequence(discarded(left), address_of(right)), at);
    bool is_lvalue = translation.is_cuda && right->is_lvalue &&
                     right->type->kind != TYPE_FUNCTION && !is_bit_field(right);
    if (has_no_effect(left) && !parser.is_unevaluated)
        warn_at(at, "(a, b) means just b, so what is before this comma has no "
                    "effect; for two dimensions, write dim3(a, b) or x[a][b]");
    left = discarded(left);
    Expression *node = sequence(left, is_lvalue ? right : as_value(right));
    node->is_lvalue = is_lvalue;
    node->location = at;
    return node;
}

Expression *parse_expression(void) {
    Expression *node = parse_assignment();
    while (looking_at(",")) {
        Location at = take_token()->at;
        node = build_comma(node, parse_assignment(), at);
    }
    return node;
}

Expression *parse_parenthesised(void) {
    const Token *opening = parser.token;
    bool was_in_angles = parser.in_angles;
    parser.in_angles = false;
    expect_token("(");
    Expression *node =
        looking_at("{") ? parse_statement_expression() : parse_expression();
    expect_closing(opening);
    parser.in_angles = was_in_angles;
    return node;
}

int64_t integer_value(Expression *expression, const char *what) {
    Expression *value = as_value(scalar_operand(expression, NULL));
    if (!is_integer(value->type))
        error_at(value->location, "%s must be an integer, and this is '%s'",
                 what, type_words(unqualified(value->type)));
    return require_integer(value, what);
}

int64_t parse_integer(const char *what) {
    return integer_value(parse_conditional(), what);
}
