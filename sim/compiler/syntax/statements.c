// Blocks, if, and the statement as a whole.
#include "compiler/syntax/declarations.h"

Statement *new_statement(StatementKind kind, Location at) {
    if (++translation.nodes > MAX_NODES)
        refuse_at(at, "a file of more than %d operations", MAX_NODES);
    Statement *statement = NEW(Statement);
    *statement = (Statement){.kind = kind, .location = at};
    return statement;
}

static void deepen_statement(Statement *statement, unsigned child_depth) {
    statement->depth = (unsigned)larger(statement->depth, child_depth + 1);
    check_depth(statement->depth, statement->location);
}

Statement *measured(Statement *statement) {
    const Expression *expressions[] = {statement->value, statement->condition,
                                       statement->step};
    for (size_t i = 0; i < COUNT(expressions); i++)
        if (expressions[i])
            deepen_statement(statement, expressions[i]->depth);
    if (statement->body)
        deepen_statement(statement, statement->body->depth);
    if (statement->otherwise)
        deepen_statement(statement, statement->otherwise->depth);
    return statement;
}

void add_statement(Statement *block, Statement *statement) {
    *PUSH(block->statements) = statement;
    deepen_statement(block, statement->depth);
}

void emit_statement(Statement *statement) {
    add_statement(parser.body->block, statement);
}

Statement *expression_statement(Expression *value) {
    Statement *statement = new_statement(STATEMENT_EXPRESSION, value->location);
    statement->value = full_expression(value);
    return measured(statement);
}

Statement *declaration_statement(Symbol *variable) {
    Statement *statement =
        new_statement(STATEMENT_DECLARATION, variable->location);
    statement->variable = variable;
    if (variable->initialiser)
        EACH (part, variable->initialiser->parts)
            deepen_statement(statement, part->value->depth);
    return statement;
}

OpenBlock open_block(void) {
    OpenBlock open = {parser.body->block, parser.body->live};
    parser.body->block = new_statement(STATEMENT_BLOCK, here());
    enter_scope(SCOPE_BLOCK);
    return open;
}

Statement *close_block(OpenBlock open) {
    Body *body = parser.body;
    Statement *block = body->block;
    destroy_down_to(block, body->live, open.live, parser.token[-1].at);
    body->block = open.outer;
    body->live = open.live;
    leave_scope();
    return block;
}

void parse_block_items(const Token *opening) {
    while (!looking_at("}") && parser.token->kind != TOKEN_END)
        parse_statement();
    expect_closing(opening);
}

// A block that is only there for its scope is dropped if nothing needs it.
static Statement *unwrapped(Statement *block) {
    return block->statements.count == 1 &&
                   block->statements.items[0]->kind != STATEMENT_DECLARATION
               ? block->statements.items[0]
               : block;
}

static Statement *parse_block(void) {
    OpenBlock open = open_block();
    parse_block_items(take_token());
    return close_block(open);
}

Statement *parse_substatement(void) {
    OpenBlock open = open_block();
    parser.scope->is_controlled = translation.is_cuda;
    if (looking_at("{")) {
        parse_block_items(take_token());
        return close_block(open);
    }
    parse_statement();
    return unwrapped(close_block(open));
}

// In C++ it may declare a variable, whose declaration is emitted.
Expression *parse_condition(void) {
    if (!translation.is_cuda || !starts_type_name(parser.token))
        return parse_expression();
    Specifiers specifiers = parse_specifiers();
    Declarator declarator = parse_named_declarator(&specifiers);
    if (!is_among(parser.token, "= {") ||
        declarator.type->kind == TYPE_FUNCTION)
        expect_token("=");
    declare_variable(&declarator, NULL);
    return entity_expression(find(&declarator.name), &declarator.name);
}

// As in "if (int n = f(); n > 0)".
static bool at_initial_statement(void) {
    const Token *start = parser.token;
    defer_until("");
    bool has_statement = consume(";");
    defer_until("");
    has_statement = has_statement && looking_at(")");
    parser.token = start;
    return has_statement;
}

Expression *parse_heading(void) {
    const Token *opening = parser.token;
    if (!consume("("))
        error_at(here(), "the condition after '%s' goes in parentheses",
                 opening[-1].text);
    if (translation.is_cuda && at_initial_statement())
        parse_statement();
    Expression *condition = parse_condition();
    expect_closing(opening);
    return condition;
}

static void skip_statement(void) {
    enter_construct();
    while (parser.token->kind == TOKEN_PRAGMA_UNROLL)
        while (take_token()->kind != TOKEN_PRAGMA_END)
            continue;
    bool is_if = looking_at("if");
    if (looking_at("{")) {
        skip_brackets();
    } else if (is_among(parser.token, "if for while switch")) {
        take_token();
        consume("constexpr");
        skip_brackets();
        skip_statement();
    } else {
        if (consume("do"))
            skip_statement();
        defer_until("");
        expect_token(";");
    }
    if (is_if && consume("else"))
        skip_statement();
    leave_construct();
}

static void parse_or_skip(bool is_wanted) {
    if (is_wanted)
        emit_statement(parse_substatement());
    else
        skip_statement();
}

static void parse_constant_if(void) {
    OpenBlock open = open_block();
    bool holds = require_integer(
        cast_to(condition_of(parse_heading()), basic_type(TYPE_BOOL)),
        "the condition of 'if constexpr'");
    parse_or_skip(holds);
    if (consume("else"))
        parse_or_skip(!holds);
    emit_statement(close_block(open));
}

// A chain of else-ifs is read by a loop, since it may be long.
static void parse_if(void) {
    typedef struct {
        OpenBlock open;
        Statement *statement;
    } Link;
    LIST(Link) chain = {0};
    Statement *rest = NULL;
    for (;;) {
        Link link = {open_block(),
                     new_statement(STATEMENT_IF, take_token()->at)};
        check_depth((unsigned)chain.count, here());
        link.statement->condition =
            full_expression(condition_of(parse_heading()));
        link.statement->body = parse_substatement();
        *PUSH(chain) = link;
        if (!consume("else"))
            break;
        if (!looking_at("if") || next_is("constexpr")) {
            rest = parse_substatement();
            break;
        }
    }
    while (chain.count) {
        Link link = chain.items[--chain.count];
        link.statement->otherwise = rest;
        emit_statement(measured(link.statement));
        rest = unwrapped(close_block(link.open));
    }
    free(chain.items);
    emit_statement(rest);
}

static bool at_label(void) {
    return (is_identifier(parser.token) && next_is(":")) ||
           is_among(parser.token, "case default");
}

static void parse_labels(void) {
    while (at_label())
        if (is_identifier(parser.token))
            parse_label();
        else
            parse_case();
}

// An attribute may stand before a statement as well as a declaration.
static void skip_statement_attributes(void) {
    const Token *start = parser.token;
    Attributes attributes = {0};
    consume_attributes(&attributes);
    consume("__extension__");
    if ((attributes.flags & ~(unsigned)FLAG_UNUSED) ||
        starts_declaration(parser.token))
        parser.token = start;
}

static bool at_declaration(void) {
    return starts_declaration(parser.token) || looking_at("_Static_assert") ||
           (translation.is_cuda &&
            is_among(parser.token, "using namespace static_assert template"));
}

static void parse_expression_statement(void) {
    Location at = here();
    Statement *statement = expression_statement(discarded(parse_expression()));
    statement->location = at;
    emit_statement(statement);
    expect_token(";");
}

static void parse_unlabelled_statement(void) {
    if (consume(";"))
        return;
    if (looking_at("{")) {
        emit_statement(parse_block());
    } else if (looking_at("if") && translation.is_cuda &&
               next_is("constexpr")) {
        parser.token += 2;
        parse_constant_if();
    } else if (looking_at("if")) {
        parse_if();
    } else if (looking_at("else")) {
        error_at(here(), "this 'else' has no 'if'; look for a stray ';' or "
                         "missing braces above");
    } else if (is_among(parser.token, "for while do") ||
               parser.token->kind == TOKEN_PRAGMA_UNROLL) {
        parse_loop();
    } else if (looking_at("switch")) {
        parse_switch();
    } else if (is_among(parser.token, "break continue goto return")) {
        parse_jump();
    } else if (is_among(parser.token, "asm __asm __asm__")) {
        parse_asm();
    } else if (at_declaration()) {
        parse_any_declaration();
    } else {
        parse_expression_statement();
    }
}

void parse_statement(void) {
    bool is_labelled = at_label();
    enter_construct();
    parse_labels();
    skip_statement_attributes();
    if (!is_labelled || !looking_at("}"))
        parse_unlabelled_statement();
    leave_construct();
}

Expression *parse_statement_expression(void) {
    if (!parser.body || parser.in_static_initialiser)
        error_at(here(), "a block inside an expression belongs in a function");
    Expression *node =
        new_expression(EXPRESSION_STATEMENTS, basic_type(TYPE_VOID), here());
    OpenBlock open = open_block();
    parse_block_items(take_token());
    Statement *block = parser.body->block;
    Statement **last =
        block->statements.count
            ? &block->statements.items[block->statements.count - 1]
            : NULL;
    if (last && (*last)->kind == STATEMENT_EXPRESSION &&
        (*last)->value->type->kind != TYPE_VOID) {
        node->left = (*last)->value;
        node->type = unqualified(node->left->type);
        if (is_passed_by_pointer(node->type))
            refuse_at(node->location, "a statement expression that gives an "
                                      "object with a destructor");
        block->statements.count--;
        // The value is taken before the block's variables are destroyed.
        if (translation.has_destructors) {
            Symbol *value = temporary_holding(node->left)->symbol;
            emit_statement(declaration_statement(value));
            node->left = variable_node(value, node->location);
        }
    }
    node->body = close_block(open);
    deepen(node, node->body->depth);
    return node;
}
