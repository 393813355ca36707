// Loops and switch.
#include "compiler/syntax/declarations.h"

enum { MAX_CASES = 16384 };

static int parse_unroll(void) {
    int unroll = UNROLL_UNSPECIFIED;
    while (parser.token->kind == TOKEN_PRAGMA_UNROLL) {
        take_token();
        unroll = UNROLL_FULLY;
        if (parser.token->kind != TOKEN_PRAGMA_END) {
            int64_t count = parse_integer("the count of #pragma unroll");
            unroll = count > 0 && count <= INT32_MAX ? (int)count
                                                     : UNROLL_UNSPECIFIED;
        }
        if (parser.token->kind != TOKEN_PRAGMA_END)
            expected("the end of the #pragma");
        take_token();
    }
    return unroll;
}

// What break and continue meant outside a loop.
typedef struct {
    Enclosing breakable, loop;
} OuterLoop;

static OuterLoop enter_loop(Statement *loop) {
    Body *body = parser.body;
    OuterLoop outer = {body->breakable, body->loop};
    body->breakable = body->loop = (Enclosing){loop, body->live};
    return outer;
}

static void leave_loop(OuterLoop outer) {
    parser.body->breakable = outer.breakable;
    parser.body->loop = outer.loop;
}

static Statement *break_unless(Expression *condition) {
    Location at = condition->location;
    Statement *check = new_statement(STATEMENT_IF, at);
    check->condition = unary_node(EXPRESSION_NOT, truth_type(), condition, at);
    check->body = break_statement(at);
    return measured(check);
}

static NO_RETURN void report_parts_of_for(void) {
    error_at(here(),
             "a 'for' has three parts, with a ';' between each and the next");
}

// A variable that the condition declares is made anew each time round, so then
// the test moves into the body.
static void parse_rest_of_loop(Statement *loop, const Token *opening,
                               bool has_step) {
    bool declares = translation.is_cuda && starts_type_name(parser.token);
    OuterLoop outer = enter_loop(loop);
    OpenBlock open = {0};
    if (declares) {
        open = open_block();
        emit_statement(
            break_unless(full_expression(condition_of(parse_condition()))));
    } else if (!has_step || !looking_at(";")) {
        loop->condition = full_expression(condition_of(parse_expression()));
    }
    if (has_step && looking_at(")"))
        report_parts_of_for();
    if (has_step)
        expect_token(";");
    if (has_step && !looking_at(")")) {
        if (declares)
            refuse_at(
                here(),
                "a 'for' with a step whose condition declares a variable");
        loop->step = full_expression(discarded(parse_expression()));
    }
    expect_closing(opening);
    loop->body = parse_substatement();
    if (declares) {
        emit_statement(loop->body);
        loop->body = close_block(open);
    }
    leave_loop(outer);
}

static Expression *hidden_variable(const Type *type, Expression *value) {
    Declarator declarator = {.name.at = value->location, .type = type};
    return through_reference(
        variable_node(declare_variable(&declarator, value), value->location));
}

static Expression *call_member(Expression *object, const char *text) {
    Name name = {.text = intern(text), .at = object->location};
    const Entity *entity = look_in(object->type->record->scope, name.text);
    if (!entity || entity->kind != ENTITY_FUNCTIONS)
        refuse_at(name.at, "a range 'for' over a class with no member %s()",
                  text);
    Unresolved set = {
        .name = name, .functions = entity->functions, .object = object};
    return call_function(resolve(&(Call){.set = &set, .at = name.at}), object,
                         (Expressions){0}, name.at);
}

// A list in braces is taken as an array of its first element's type.
static Expression *parse_range(void) {
    if (!looking_at("{"))
        return parse_expression();
    Expression *braces = parse_braces();
    Expressions elements = elements_of(braces);
    if (!elements.count)
        error_at(braces->location, "this list is empty, so it has no type");
    const Type *element = qualified(
        deduce_auto(placeholder(0), elements.items[0]), QUALIFIER_CONST);
    return hidden_variable(array_of(element, (int64_t)elements.count), braces);
}

// Sets the loop's condition and step, and gives the element.
static Expression *iterate(Statement *loop, Expression *range) {
    Location at = range->location;
    const Type *type = range->type;
    if (!is_record(type) && (type->kind != TYPE_ARRAY || !is_complete(type)))
        error_at(at,
                 "a range 'for' needs an array whose length is known here, and "
                 "this is '%s'",
                 type_words(type));
    // An array in a temporary is referred to, which keeps the temporary alive.
    range->is_lvalue = range->is_lvalue || !is_record(type);
    if (range->kind != EXPRESSION_VARIABLE)
        range = hidden_variable(range->is_lvalue ? reference_to(type) : type,
                                range);
    Expression *position, *end;
    if (is_record(type)) {
        position = hidden_variable(placeholder(0), call_member(range, "begin"));
        end = hidden_variable(placeholder(0), call_member(range, "end"));
    } else {
        position = hidden_variable(size_type(), size_node(0, at));
        end = length_of(type, at);
    }
    loop->condition = full_expression(
        condition_of(build_binary(binary_operator("!="), position, end, at)));
    loop->step = full_expression(build_increment(
        &(Token){.text = intern("++"), .at = at}, position, false));
    return is_record(type)
               ? build_unary(&(Token){.text = intern("*"), .at = at}, position)
               : builtin_index(range, position, at);
}

static void parse_range_loop(Statement *loop, const Token *opening) {
    Specifiers specifiers = parse_specifiers();
    Declarator declarator = parse_named_declarator(&specifiers);
    expect_token(":");
    Expression *element = iterate(loop, parse_range());
    expect_closing(opening);
    OuterLoop outer = enter_loop(loop);
    OpenBlock open = open_block();
    declare_variable(&declarator, element);
    emit_statement(parse_substatement());
    loop->body = close_block(open);
    leave_loop(outer);
}

static bool at_range_declaration(void) {
    const Token *start = parser.token;
    if (!starts_declaration(start))
        return false;
    defer_until(": =");
    bool is_range = looking_at(":");
    if (is_range && !translation.is_cuda)
        error_at(here(), "C has no range 'for'; count with an index");
    parser.token = start;
    return is_range;
}

static void parse_for(Statement *loop) {
    const Token *opening = parser.token;
    expect_token("(");
    if (at_range_declaration()) {
        parse_range_loop(loop, opening);
        return;
    }
    defer_until("");
    if (looking_at(")"))
        report_parts_of_for();
    parser.token = opening + 1;
    if (starts_declaration(parser.token)) {
        parse_any_declaration();
    } else {
        if (!looking_at(";"))
            emit_statement(expression_statement(discarded(parse_expression())));
        expect_token(";");
    }
    parse_rest_of_loop(loop, opening, true);
}

static void parse_do(Statement *loop) {
    OuterLoop outer = enter_loop(loop);
    loop->body = parse_substatement();
    leave_loop(outer);
    expect_token("while");
    loop->condition = full_expression(condition_of(parse_parenthesised()));
    expect_token(";");
}

void parse_loop(void) {
    int unroll = parse_unroll();
    if (!is_among(parser.token, "for while do")) {
        if (!looking_at("}"))
            parse_statement();
        return;
    }
    OpenBlock open = open_block();
    const Token *keyword = take_token();
    Statement *loop = new_statement(
        token_is(keyword, "do") ? STATEMENT_DO : STATEMENT_FOR, keyword->at);
    loop->unroll = unroll;
    if (loop->kind == STATEMENT_DO) {
        parse_do(loop);
    } else if (token_is(keyword, "for")) {
        parse_for(loop);
    } else {
        expect_token("(");
        parse_rest_of_loop(loop, parser.token - 1, false);
    }
    emit_statement(measured(loop));
    emit_statement(close_block(open));
}

void parse_switch(void) {
    Body *body = parser.body;
    OpenBlock open = open_block();
    Statement *choice = new_statement(STATEMENT_SWITCH, take_token()->at);
    Expression *value = as_value(scalar_operand(parse_heading(), NULL));
    if (!is_integer(value->type))
        error_at(value->location, "a switch needs an integer, and this is '%s'",
                 type_words(unqualified(value->type)));
    if (is_scoped_enum(value->type))
        value = cast_to(value, value->type->enumeration->underlying);
    choice->value = full_expression(promote(value));
    Enclosing outer_breakable = body->breakable, outer_choice = body->choice;
    body->breakable = body->choice = (Enclosing){choice, body->live};
    choice->body = parse_substatement();
    body->breakable = outer_breakable;
    body->choice = outer_choice;
    emit_statement(measured(choice));
    emit_statement(close_block(open));
}

static uint64_t parse_case_value(const Type *type) {
    uint64_t value = (uint64_t)parse_integer("the value of a case");
    if (size_of(type) == sizeof value)
        return value;
    return is_signed(type) ? (uint64_t)(int32_t)value : (uint32_t)value;
}

static bool overlap(const Statement *a, const Statement *b, const Type *type) {
    uint64_t bias = is_signed(type) ? (uint64_t)1 << 63 : 0;
    if (a->is_default || b->is_default)
        return a->is_default && b->is_default;
    return a->low + bias <= b->high + bias && b->low + bias <= a->high + bias;
}

void parse_case(void) {
    Statement *choice = parser.body->choice.statement;
    Statement *label = new_statement(STATEMENT_CASE, here());
    label->is_default = token_is(take_token(), "default");
    if (!choice)
        error_at(label->location, "this label belongs inside a switch");
    if (choice->cases.count == MAX_CASES)
        refuse_at(label->location, "a switch with more than %d cases",
                  MAX_CASES);
    const Type *type = choice->value->type;
    if (!label->is_default) {
        label->low = parse_case_value(type);
        label->high = consume("...") ? parse_case_value(type) : label->low;
    }
    expect_token(":");
    EACH (other, choice->cases)
        if (overlap(label, *other, type)) {
            note_at((*other)->location, "the other is here");
            error_at(label->location, "this switch already has %s",
                     label->is_default ? "a default" : "a case for this value");
        }
    // In device code, nvcc only warns of a case that skips an initialisation.
    check_entry(parser.body->choice.live, parser.body->live, in_device_code(),
                label->location);
    *PUSH(choice->cases) = label;
    emit_statement(label);
}
