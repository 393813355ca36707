// break, continue, goto and return, and the destructors that they run.
#include "compiler/syntax/declarations.h"

static size_t count_of(const Live *live) {
    return live ? live->count : 0;
}

void add_live(Symbol *variable, bool bars_entry) {
    if (!bars_entry && !needs_destruction(variable->type))
        return;
    const Live *previous = parser.body->live;
    Live *live = NEW(Live);
    *live = (Live){previous, count_of(previous) + 1, variable, bars_entry};
    parser.body->live = live;
}

static const Live *common_to(const Live *a, const Live *b) {
    while (a && b && a != b)
        if (a->count > b->count)
            a = a->previous;
        else
            b = b->previous;
    return a == b ? a : NULL;
}

void destroy_down_to(Statement *block, const Live *from, const Live *to,
                     Location at) {
    for (; translation.has_destructors && from && from != to;
         from = from->previous)
        if (needs_destruction(from->variable->type))
            add_statement(block, expression_statement(destruction_of(
                                     variable_node(from->variable, at), at)));
}

void check_entry(const Live *from, const Live *to, bool is_lenient,
                 Location at) {
    for (const Live *common = common_to(from, to); to && to != common;
         to = to->previous) {
        if (!to->bars_entry || !to->variable->name)
            continue;
        const char *words =
            intern_format("this jumps past the initialisation of '%s'; put "
                          "braces around the statements that use it",
                          to->variable->name);
        if (!is_lenient || needs_destruction(to->variable->type)) {
            note_declaration(to->variable);
            error_at(at, "%s", words);
        }
        warn_at(at, "%s", words);
    }
}

// A jump, after the destructors of the variables that it leaves behind.
static Statement *leaving(Statement *jump, const Live *to) {
    Statement *block = new_statement(STATEMENT_BLOCK, jump->location);
    destroy_down_to(block, parser.body->live, to, jump->location);
    add_statement(block, measured(jump));
    return block->statements.count == 1 ? jump : block;
}

static Statement *jump_out(StatementKind kind, Enclosing enclosing,
                           Location at) {
    Statement *jump = new_statement(kind, at);
    jump->target = enclosing.statement;
    if (!jump->target)
        error_at(at, kind == STATEMENT_BREAK
                         ? "'break' belongs inside a loop or a switch"
                         : "'continue' belongs inside a loop");
    return leaving(jump, enclosing.live);
}

Statement *break_statement(Location at) {
    return jump_out(STATEMENT_BREAK, parser.body->breakable, at);
}

static Label *label_named(const Token *name) {
    Label *label = map_get(&parser.body->labels, name->text);
    if (!label) {
        label = NEW(Label);
        *label = (Label){.name = name->text, .location = name->at};
        map_put(&parser.body->labels, name->text, label);
    }
    return label;
}

void parse_label(void) {
    const Token *name = take_token();
    take_token();
    Statement *statement = new_statement(STATEMENT_LABEL, name->at);
    Label *label = statement->label = label_named(name);
    if (label->is_defined) {
        note_at(label->location, "the first is here");
        error_at(name->at, "this function already has a label '%s'",
                 name->text);
    }
    label->is_defined = true;
    label->location = name->at;
    map_put(&parser.body->live_at_label, label, (void *)parser.body->live);
    emit_statement(statement);
}

// What a goto must destroy is not known until its label is.
static void parse_goto(Location at) {
    if (looking_at("*"))
        refuse_at(at, "computed goto");
    Statement *statement = new_statement(STATEMENT_GOTO, at);
    statement->label = label_named(expect_identifier("a label"));
    *PUSH(parser.body->jumps) =
        (Jump){statement, statement->label, parser.body->live};
    emit_statement(statement);
}

void resolve_jumps(void) {
    EACH (jump, parser.body->jumps) {
        Location at = jump->statement->location;
        if (!jump->label->is_defined)
            error_at(at, "this function has no label '%s'", jump->label->name);
        const Live *there = map_get(&parser.body->live_at_label, jump->label);
        check_entry(jump->live, there, false, at);
        Statement *block = new_statement(STATEMENT_BLOCK, at);
        destroy_down_to(block, jump->live, common_to(jump->live, there), at);
        if (!block->statements.count)
            continue;
        add_statement(
            block, memcpy(NEW(Statement), jump->statement, sizeof(Statement)));
        *jump->statement = *block;
    }
    free(parser.body->jumps.items);
}

static void deduce_result(Expression *value, Location at) {
    const Symbol *function = parser.body->function;
    const Type *pattern = function->deferred_body->type->base;
    if (!is_deduced(pattern))
        return;
    const Type *type =
        value ? deduce_auto(pattern, value) : basic_type(TYPE_VOID);
    if (!function->result)
        set_result_type(type);
    else if (!same_type(type, function->type->base))
        error_at(at,
                 "this returns '%s', but an earlier statement returned '%s'",
                 type_words(type), type_words(function->type->base));
}

static void build_result(Expression *value) {
    Symbol *result = parser.body->result;
    if (value->kind == EXPRESSION_DEREFERENCE && value->left->symbol == result)
        return;
    if (parser.body->has_named_result)
        refuse_at(value->location,
                  "returning two objects that have the same name");
    Target target = target_for(
        dereference(variable_node(result, value->location), value->location));
    initialise(target, value, false);
    emit_statement(expression_statement(initialisation_of(target)));
}

// What is left for the return statement itself to give, if anything.
static Expression *returned_value(Expression *value) {
    const Symbol *function = parser.body->function;
    const Type *type = function->type->base;
    if (parser.body->result) {
        build_result(value);
        return NULL;
    }
    if (type->kind == TYPE_VOID) {
        value = as_value(value);
        if (value->type->kind != TYPE_VOID)
            error_at(value->location,
                     "'%s' is void, so it cannot return a value",
                     function->name);
        emit_statement(expression_statement(value));
        return NULL;
    }
    value = full_expression(convert(
        value, type, intern_format("the result of '%s'", function->name)));
    for (const Live *live = parser.body->live;
         live && translation.has_destructors; live = live->previous)
        if (needs_destruction(live->variable->type)) {
            Symbol *saved = temporary_holding(value)->symbol;
            emit_statement(declaration_statement(saved));
            return variable_node(saved, value->location);
        }
    return value;
}

static void parse_return(Location at) {
    Expression *value = looking_at(";") ? NULL
                        : translation.is_cuda && looking_at("{")
                            ? parse_braces()
                            : parse_expression();
    deduce_result(value, at);
    const Symbol *function = parser.body->function;
    if (!value && function->type->base->kind != TYPE_VOID)
        error_at(at, "'%s' must return a value of type '%s'", function->name,
                 type_words(function->type->base));
    Statement *statement = new_statement(STATEMENT_RETURN, at);
    statement->value = value ? returned_value(value) : NULL;
    emit_statement(leaving(statement, NULL));
}

void parse_jump(void) {
    const Token *keyword = take_token();
    if (token_is(keyword, "break"))
        emit_statement(break_statement(keyword->at));
    else if (token_is(keyword, "continue"))
        emit_statement(
            jump_out(STATEMENT_CONTINUE, parser.body->loop, keyword->at));
    else if (token_is(keyword, "goto"))
        parse_goto(keyword->at);
    else
        parse_return(keyword->at);
    expect_token(";");
}
