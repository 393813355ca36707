// Lowers statements, and whole functions.
#include "compiler/codegen/lower.h"

// Where break and continue go.
typedef struct {
    Block *end, *next;
    size_t stack_mark_count, local_count;
} Exits;

static Block *block_for(Lowering *l, const void *key) {
    Block *block = map_get(&l->blocks, key);
    if (!block)
        map_put(&l->blocks, key, block = NEW(Block));
    return block;
}

static const Exits *new_exits(Lowering *l, const Statement *statement) {
    Exits *exits = NEW(Exits);
    *exits =
        (Exits){NEW(Block), NEW(Block), l->stack_marks.count, l->locals.count};
    map_put(&l->exits, statement, exits);
    return exits;
}

static void restore_stack(Lowering *l, size_t mark_count) {
    if (l->stack_marks.count > mark_count)
        emit(l, value_of(OP_RESTORE_STACK, NOTHING,
                         l->stack_marks.items[mark_count], NULL));
}

// Only a pointer can reach a local after its block has ended.
static void expire_locals(Lowering *l, size_t kept) {
    for (size_t i = kept; l->block && i < l->locals.count; i++)
        if (l->locals.items[i]->is_pointed_to)
            emit(l, value_of(OP_EXPIRE, NOTHING, l->locals.items[i]->address,
                             NULL));
}

static void begin_label(Lowering *l, const void *key, size_t first_skipped) {
    for (size_t i = first_skipped; i < l->locals.count; i++)
        l->locals.items[i]->may_be_skipped = true;
    begin_block(l, block_for(l, key));
}

static void lower_block(Lowering *l, const Statement *block, bool ends_locals) {
    size_t mark_count = l->stack_marks.count, local_count = l->locals.count;
    EACH (statement, block->statements)
        lower_statement(l, *statement);
    if (ends_locals)
        expire_locals(l, local_count);
    l->locals.count = local_count;
    restore_stack(l, mark_count);
    l->stack_marks.count = mark_count;
}

void lower_body(Lowering *l, const Statement *block) {
    lower_block(l, block, false);
}

static void lower_declaration(Lowering *l, const Symbol *variable) {
    Value *address = local_address(l, variable);
    if (is_variable_length(variable->type)) {
        Value *mark = emit(l, new_value(OP_SAVE_STACK, I64, 0));
        *PUSH(l->stack_marks) = mark;
        Value *size = emit(
            l, slot_load(local_address(l, variable->type->size_variable), I64));
        address->object->size = 8;
        emit(l, slot_store(address, emit_alloca(l, size, address->object)));
        return;
    }
    emit(l, value_of(OP_FORGET, NOTHING, address, NULL));
    if (l->target->is_host && variable->name && !variable->is_builtin)
        *PUSH(l->locals) = address->object;
    if (variable->initialiser)
        initialise_object(l, place_at(address, variable->type),
                          variable->initialiser);
}

static void lower_if(Lowering *l, const Statement *statement) {
    Block *yes = NEW(Block), *end = NEW(Block);
    Block *no = statement->otherwise ? NEW(Block) : end;
    lower_condition(l, statement->condition, yes, no);
    begin_block(l, yes);
    lower_statement(l, statement->body);
    if (statement->otherwise) {
        emit_jump(l, end);
        begin_block(l, no);
        lower_statement(l, statement->otherwise);
    }
    begin_block(l, end);
}

static void note_statement(Statement *statement, void *is_found) {
    (void)statement;
    *(bool *)is_found = true;
}

static void note_polling(Expression *expression, void *is_found) {
    *(bool *)is_found |= expression->type->qualifiers & QUALIFIER_VOLATILE ||
                         calls_atomic(expression);
}

// A condition that holds statements may hold labels, which cannot be repeated.
// One that waits for another thread is kept in one place, where the machine
// sees at once that it is waiting.
static bool can_repeat(Expression *condition) {
    bool is_found = false;
    visit_expression(condition,
                     &(Visitor){note_polling, note_statement, &is_found});
    return !is_found;
}

// Only one block jumps back, so that a warp's lanes meet before they go round.
static void lower_repetition(Lowering *l, const Expression *condition,
                             Block *head, Block *end) {
    Block *again = NEW(Block);
    lower_condition(l, condition, again, end);
    Block *last = l->function->last;
    if (again->predecessors.count == 1 &&
        again->predecessors.items[0] == last) {
        last->successors[last->successors[1] == again] = head;
        *PUSH(head->predecessors) = last;
    } else {
        begin_block(l, again);
        emit_jump(l, head);
    }
}

// The test of a for or while is made once before the loop, and then at its end.
static void lower_loop(Lowering *l, const Statement *loop) {
    const Exits *exits = new_exits(l, loop);
    Block *preheader = NEW(Block), *head = NEW(Block);
    bool tests_first = loop->kind == STATEMENT_FOR && loop->condition;
    bool tests_at_head = tests_first && !can_repeat(loop->condition);
    if (tests_first && !tests_at_head)
        lower_condition(l, loop->condition, preheader, exits->end);
    begin_block(l, preheader);
    begin_block(l, head);
    head->unroll = loop->unroll;
    if (tests_at_head) {
        Block *body = NEW(Block);
        lower_condition(l, loop->condition, body, exits->end);
        begin_block(l, body);
    }
    lower_statement(l, loop->body);
    begin_block(l, exits->next);
    if (loop->step)
        lower_effects(l, loop->step);
    if (loop->condition && !tests_at_head)
        lower_repetition(l, loop->condition, head, exits->end);
    else
        emit_jump(l, head);
    begin_block(l, exits->end);
}

typedef struct {
    uint64_t low, high; // in unsigned order, whatever the type
    Block *block;
} Case;

typedef struct {
    Value *value;
    uint64_t bias; // what was added to put the cases in that order
    Block *otherwise;
} Dispatch;

static int by_value(const void *a, const void *b) {
    uint64_t left = ((const Case *)a)->low, right = ((const Case *)b)->low;
    return (left > right) - (left < right);
}

static void test_case(Lowering *l, const Dispatch *dispatch, const Case *one) {
    Value *value = dispatch->value;
    Value *low = constant_of(value->kind, one->low - dispatch->bias);
    Value *matches =
        one->low == one->high
            ? emit_binary(l, OP_EQUAL, false, value, low)
            : emit_binary(l, OP_LESS_EQUAL, false,
                          emit_binary(l, OP_SUBTRACT, false, value, low),
                          constant_of(value->kind, one->high - one->low));
    Block *next = NEW(Block);
    emit_branch(l, matches, one->block, next);
    begin_block(l, next);
}

// A binary search.
static void choose_case(Lowering *l, const Dispatch *dispatch,
                        const Case *cases, size_t count) {
    if (count <= 3) {
        for (size_t i = 0; i < count; i++)
            test_case(l, dispatch, &cases[i]);
        emit_jump(l, dispatch->otherwise);
        return;
    }
    size_t half = count / 2;
    Block *lower = NEW(Block), *upper = NEW(Block);
    Value *middle =
        constant_of(dispatch->value->kind, cases[half].low - dispatch->bias);
    emit_branch(
        l, emit_binary(l, OP_LESS, dispatch->bias, dispatch->value, middle),
        lower, upper);
    begin_block(l, lower);
    choose_case(l, dispatch, cases, half);
    begin_block(l, upper);
    choose_case(l, dispatch, cases + half, count - half);
}

static void lower_switch(Lowering *l, const Statement *statement) {
    const Exits *exits = new_exits(l, statement);
    Dispatch dispatch = {lower_value(l, statement->value),
                         is_signed(statement->value->type) ? 1ull << 63 : 0,
                         exits->end};
    LIST(Case) cases = {0};
    EACH (label, statement->cases) {
        Case one = {(*label)->low + dispatch.bias,
                    (*label)->high + dispatch.bias, block_for(l, *label)};
        if ((*label)->is_default)
            dispatch.otherwise = one.block;
        else if (one.low <= one.high)
            *PUSH(cases) = one;
    }
    if (cases.items)
        qsort(cases.items, cases.count, sizeof(Case), by_value);
    choose_case(l, &dispatch, cases.items, cases.count);
    free(cases.items);
    size_t outer = l->locals_outside_switch;
    l->locals_outside_switch = l->locals.count;
    lower_statement(l, statement->body);
    l->locals_outside_switch = outer;
    begin_block(l, exits->end);
}

static void lower_leaving(Lowering *l, const Statement *statement) {
    const Exits *exits = map_get(&l->exits, statement->target);
    expire_locals(l, exits->local_count);
    restore_stack(l, exits->stack_mark_count);
    emit_jump(l, statement->kind == STATEMENT_BREAK ? exits->end : exits->next);
}

static void lower_label(Lowering *l, const Label *label) {
    Exits *exits = NEW(Exits);
    exits->stack_mark_count = l->stack_marks.count;
    map_put(&l->exits, label, exits);
    begin_label(l, label, 0);
}

// Going back releases the variable-length arrays declared since the label.
static void lower_goto(Lowering *l, const Label *label) {
    const Exits *exits = map_get(&l->exits, label);
    if (exits)
        restore_stack(l, exits->stack_mark_count);
    emit_jump(l, block_for(l, label));
}

static void lower_return(Lowering *l, const Expression *value) {
    if (value && l->result)
        store_expression(
            l,
            place_at(l->result, unqualified(l->function->definition->result)),
            value);
    else if (value)
        lower_effects(l, value);
    emit_jump(l, l->end);
}

void lower_statement(Lowering *l, const Statement *statement) {
    Location outer = l->location;
    if (statement->location.source)
        l->location = statement->location;
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        lower_block(l, statement, true);
        break;
    case STATEMENT_EXPRESSION:
        lower_effects(l, statement->value);
        break;
    case STATEMENT_DECLARATION:
        lower_declaration(l, statement->variable);
        break;
    case STATEMENT_IF:
        lower_if(l, statement);
        break;
    case STATEMENT_FOR:
    case STATEMENT_DO:
        lower_loop(l, statement);
        break;
    case STATEMENT_SWITCH:
        lower_switch(l, statement);
        break;
    case STATEMENT_CASE:
        begin_label(l, statement, l->locals_outside_switch);
        break;
    case STATEMENT_LABEL:
        lower_label(l, statement->label);
        break;
    case STATEMENT_GOTO:
        lower_goto(l, statement->label);
        break;
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
        lower_leaving(l, statement);
        break;
    case STATEMENT_RETURN:
        lower_return(l, statement->value);
        break;
    case STATEMENT_ASM:
        lower_asm(l, statement->assembly);
        break;
    }
    l->location = outer;
}

static void receive_parameter(Lowering *l, const Symbol *parameter,
                              size_t index) {
    const Type *type = parameter->type;
    if (is_scalar(type)) {
        write_place(l, place_at(local_address(l, parameter), type),
                    emit_parameter(l, index, type));
    } else if (l->function->is_kernel) {
        Object *given =
            new_object("", SPACE_PARAMETER, size_of(type), alignment_of(type));
        l->function->inputs.items[index].object = given;
        copy_object(l, place_at(local_address(l, parameter), type),
                    place_at(given->address, type));
    } else {
        map_put(&l->addresses, parameter, emit_parameter(l, index, NULL));
    }
}

static void receive_parameters(Lowering *l, const Symbol *symbol) {
    size_t index = 0;
    if (symbol->result->kind == TYPE_RECORD)
        l->result = emit_parameter(l, index++, NULL);
    else if (is_scalar(symbol->result))
        l->result = new_temporary("$result", symbol->result).address;
    EACH (parameter, symbol->parameters)
        receive_parameter(l, *parameter, index++);
    if (symbol->type->is_variadic)
        l->extra_arguments = emit_parameter(l, index, NULL);
}

// On the host a kernel is an empty function, whose address is its handle.
void lower_function(Program *program, Function *function) {
    const Symbol *symbol = function->definition;
    Lowering *l = &(Lowering){.program = program,
                              .target = &program->target,
                              .function = function,
                              .location = symbol->location,
                              .end = NEW(Block)};
    begin_block(l, NEW(Block));
    if (function->is_kernel || !(symbol->runs & RUNS_AS_KERNEL)) {
        receive_parameters(l, symbol);
        if (same(symbol->link_name, "main") && function->result == I32)
            emit(l, slot_store(l->result, constant_of(I32, 0)));
        lower_body(l, symbol->body);
    }
    l->location = symbol->end.source ? symbol->end : symbol->location;
    begin_block(l, l->end);
    Value *result =
        function->result
            ? read_place(l, place_at(l->result, unqualified(symbol->result)))
            : NULL;
    emit(l, value_of(OP_RETURN, NOTHING, result, NULL));
    free((void *)l->stack_marks.items);
    free((void *)l->locals.items);
}
