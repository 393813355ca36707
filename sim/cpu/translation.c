// Whole functions, and the statements that move data or control.
#include "cpu/translator.h"
#include <stdio.h>

static size_t statement_index(const Translator *t) {
    return t->statement - t->procedure->function->statements.items;
}

// Of the statement that follows, if nothing else leads to it.
static const Statement *only_successor(const Translator *t) {
    return t->statement->guard.kind == SINK &&
                   !t->is_target[statement_index(t) + 1]
               ? t->statement + 1
               : NULL;
}

static bool is_jump(const Statement *statement) {
    return word_index("bra bra.uni", statement->name) >= 0 &&
           statement->operand_count == 1 &&
           statement->operands[0].kind == LABEL;
}

const Statement *guarded_jump_after(const Translator *t) {
    const Statement *next = only_successor(t);
    return next && is_jump(next) && next->guard.kind == REGISTER ? next : NULL;
}

static void emit_test(Translator *t, bool if_guard_holds, size_t target) {
    const Operand *guard = &t->statement->guard;
    Operation *branch = emit_operation(t, DO_BRANCH_U32, U32);
    branch->a = FIRST_REGISTER + guard->index;
    branch->outcomes =
        if_guard_holds != guard->negated ? IF_LESS | IF_GREATER : IF_EQUAL;
    branch->c = (uint32_t)target;
}

static void translate_load(Translator *t) {
    Type type = t->types[0];
    Source from = source_at(t, 1, B64);
    uint32_t d = destination_at(t, 0);
    unsigned power = __builtin_ctz(type_size(type));
    if (!is_parameter(operand_at(t, 1))) {
        Action first = is_signed(type) && power < 3 ? DO_LOAD_S8 : DO_LOAD_U8;
        Operation *load = emit_operation(t, first + power, type);
        load->d = d;
        load->a = from.index;
        load->number = from.number;
        load->object = &no_object;
    } else if (power < 2) {
        emit_extension(t, d, from.index, type);
    } else if (d != from.index) {
        emit_move(t, d, from, type);
    }
}

static void emit_return(Translator *t, Source result) {
    const Variable *declared = t->procedure->function->result;
    Operation *leave = emit_operation(t, DO_RETURN, B64);
    leave->size = declared ? (uint8_t)smaller(larger(declared->size, 1), 8) : 8;
    leave->b = result.index;
    leave->number = result.number;
}

static void translate_store(Translator *t) {
    Type type = t->types[0];
    const Operand *to = operand_at(t, 0);
    Source value = source_at(t, 1, type);
    const Statement *next = t->statement + 1;
    if (!is_parameter(to)) {
        Source address = source_at(t, 0, B64);
        uint32_t b = register_with(t, value);
        Operation *store = emit_operation(
            t, DO_STORE_8 + __builtin_ctz(type_size(type)), type);
        store->a = address.index;
        store->number = address.number;
        store->b = b;
        store->object = &no_object;
    } else if (to->variable == t->procedure->function->result && !to->value &&
               same(next->name, "ret") && next->guard.kind == SINK) {
        emit_return(t, value);
    } else {
        emit_move(t, destination_at(t, 0), value, type);
    }
}

static void translate_call(Translator *t) {
    unsigned callee = operand_at(t, 0)->in_brackets, count = 0;
    const Operand *name = operand_at(t, callee);
    while (callee + 1 + count < t->statement->operand_count &&
           name[1 + count].in_brackets)
        count++;
    CallSite *site =
        arena_take(&cpu.arena, sizeof *site + count * sizeof(Source));
    site->count = count;
    for (unsigned i = 0; i < count; i++)
        site->arguments[i] = source_at(t, callee + 1 + i, NO_TYPE);
    Source address = source_at(t, callee, B64);
    site->callee = name->kind == FUNCTION ? procedure_at(address.number) : NULL;
    Operation *call = emit_operation(t, DO_CALL, B64);
    call->d = callee ? destination_at(t, 0) : SINK_REGISTER;
    call->a = address.index;
    call->number = address.number;
    call->call = site;
}

static void translate_switch(Translator *t) {
    const Operand *label = operand_at(t, 1);
    const Statement *table =
        label->kind == LABEL
            ? &t->procedure->function->statements.items[label->index]
            : t->statement;
    if (!same(table->name, "branchtargets"))
        refuse_statement(t);
    uint32_t index = register_with(t, source_at(t, 0, U32));
    Operation *choice = emit_operation(t, DO_SWITCH, U32);
    choice->a = index;
    choice->number = table->operand_count;
    for (unsigned i = 0; i < table->operand_count; i++) {
        if (table->operands[i].kind != LABEL)
            refuse_statement(t);
        emit_operation(t, DO_JUMP, B64)->c = table->operands[i].index;
    }
    emit_operation(t, DO_TRAP, B64);
}

static Site *site_named_at(const Translator *t, unsigned position) {
    const Operand *name = position < t->statement->operand_count
                              ? operand_at(t, position)
                              : &(Operand){0};
    return site_of_symbol(name->kind == OTHER_NAME ? name->name
                          : name->kind == VARIABLE ? name->variable->name
                                                   : "$alloca",
                          LOCAL_OBJECT);
}

static void translate_alloca(Translator *t) {
    uint32_t size = register_with(t, source_at(t, 1, U64));
    Operation *make = emit_operation(t, DO_ALLOCA, U64);
    make->d = destination_at(t, 0);
    make->a = size;
    make->number =
        t->statement->operand_count > 2 ? source_at(t, 2, U64).number : 0;
    make->site = site_named_at(t, 3);
}

static void translate_undefined(Translator *t) {
    Operation *mark = emit_operation(
        t, cpu.mode == MODE_CHECK ? DO_UNDEFINED : DO_MOVE, t->types[0]);
    mark->d = destination_at(t, 0);
    mark->site = site_named_at(t, 1);
}

static void translate_lifetime(Translator *t, Action action) {
    const Operand *local = operand_at(t, 0);
    if (local->kind != VARIABLE || local->variable->space != LOCAL)
        refuse_statement(t);
    if (cpu.mode == MODE_CHECK)
        emit_operation(t, action, B64)->a = source_at(t, 0, B64).index;
}

static void translate_subscript(Translator *t) {
    if (cpu.mode != MODE_CHECK)
        return;
    Type type = t->types[0];
    uint32_t subscript = register_with(t, source_at(t, 0, type));
    Operation *check = emit_operation(
        t, type == S32 ? DO_SUBSCRIPT_32 : DO_SUBSCRIPT_64, type);
    check->is_of_row = same(t->stem, "row");
    check->a = subscript;
    check->number = source_at(t, 1, U64).number;
    check->site = site_named_at(t, 2);
}

static void translate_return(Translator *t) {
    Variable *result = t->procedure->function->result;
    emit_return(
        t, (Source){.index = result ? register_of_variable(t->procedure, result)
                                    : ZERO_REGISTER});
}

static void translate_move(Translator *t) {
    Source source = source_at(t, 1, t->types[0]);
    if (t->statement->operand_count != 2 || is_parameter(operand_at(t, 1)))
        refuse_statement(t);
    emit_move(t, destination_at(t, 0), source,
              t->types[0] == PRED ? B32 : t->types[0]);
}

// Spaces and the like mean nothing to the CPU, and are dropped.
static void take_name_apart(Translator *t) {
    unsigned type_count = 0;
    t->types[0] = t->types[1] = NO_TYPE;
    t->stem[0] = t->modifier[0] = '\0';
    for (const char *at = t->statement->name; *at; at += *at == '.') {
        char word[sizeof t->stem];
        int length = (int)strcspn(at, ".");
        snprintf(word, sizeof word, "%.*s", length, at);
        at += length;
        Type type = type_named(word);
        if (!t->stem[0])
            memcpy(t->stem, word, sizeof word);
        else if (type && type_count < 2 && (type < F16 || type >= F32))
            t->types[type_count++] = type;
        else if (word_index("global const local param volatile to uni rn idx",
                            word) >= 0)
            continue;
        else if (!t->modifier[0] && !type)
            memcpy(t->modifier, word, sizeof word);
        else
            refuse_statement(t);
    }
}

static unsigned translate_statement(Translator *t) {
    const char *stem = t->stem;
    bool is_guarded = t->statement->guard.kind == REGISTER;
    t->next_scratch = FIRST_SCRATCH;
    take_name_apart(t);
    if (is_jump(t->statement)) {
        if (is_guarded)
            emit_test(t, true, operand_at(t, 0)->index);
        else
            emit_operation(t, DO_JUMP, B64)->c = operand_at(t, 0)->index;
        return 1;
    }
    if (is_guarded)
        emit_test(t, false, statement_index(t) + 1);
    bool moves = t->types[0] && t->statement->operand_count == 2;
    if (t->modifier[0])
        return translate_computation(t);
    if (moves && (same(stem, "mov") || same(stem, "cvta")))
        translate_move(t);
    else if (moves && same(stem, "ld"))
        translate_load(t);
    else if (moves && same(stem, "st"))
        translate_store(t);
    else if (same(stem, "call"))
        translate_call(t);
    else if (same(stem, "ret"))
        translate_return(t);
    else if (same(stem, "brx"))
        translate_switch(t);
    else if (same(stem, "alloca"))
        translate_alloca(t);
    else if (same(stem, "undefined"))
        translate_undefined(t);
    else if (same(stem, "declare"))
        translate_lifetime(t, DO_DECLARE);
    else if (same(stem, "expire"))
        translate_lifetime(t, DO_EXPIRE);
    else if (same(stem, "row") || same(stem, "member"))
        translate_subscript(t);
    else if (same(stem, "trap"))
        emit_operation(t, DO_TRAP, B64);
    else if (same(stem, "stacksave"))
        emit_operation(t, DO_SAVE_STACK, B64)->d = destination_at(t, 0);
    else if (same(stem, "stackrestore"))
        emit_operation(t, DO_RESTORE_STACK, B64)->a = destination_at(t, 0);
    else if (!same(stem, "branchtargets"))
        return translate_computation(t);
    return 1;
}

static unsigned uses_of(const Function *function, const Variable *variable) {
    unsigned count = 0;
    EACH (statement, function->statements)
        for (unsigned i = 0; i < statement->operand_count; i++)
            count += statement->operands[i].kind == VARIABLE &&
                     statement->operands[i].variable == variable;
    return count;
}

// A parameter that is read once, at the start, is passed straight to the
// register that it is read into.
static void place_parameters(Translator *t) {
    Procedure *procedure = t->procedure;
    const Function *function = procedure->function;
    for (size_t i = 0; !t->is_target[i]; i++) {
        const Statement *load = &function->statements.items[i];
        if (!starts_with(load->name, "ld.param") || load->operand_count != 2 ||
            load->guard.kind != SINK || load->operands[0].kind != REGISTER ||
            !is_parameter(&load->operands[1]))
            break;
        Variable *parameter = load->operands[1].variable;
        if (uses_of(function, parameter) == 1)
            parameter->index = FIRST_REGISTER + load->operands[0].index;
    }
    procedure->parameters =
        arena_take(&cpu.arena, procedure->parameter_count * sizeof(uint32_t));
    for (unsigned i = 0; i < procedure->parameter_count; i++)
        procedure->parameters[i] =
            register_of_variable(procedure, function->parameters.items[i]);
}

static bool *find_targets(const Function *function) {
    bool *is_target = allocate(function->statements.count + 1);
    EACH (statement, function->statements)
        for (unsigned i = 0; i < statement->operand_count; i++)
            if (statement->operands[i].kind == LABEL)
                is_target[statement->operands[i].index] = true;
    return is_target;
}

void translate_procedure(Procedure *procedure) {
    const Function *function = procedure->function;
    Translator t = {.procedure = procedure,
                    .is_target = find_targets(function)};
    size_t *starts = allocate(function->statements.count * sizeof(size_t));
    procedure->register_count = FIRST_REGISTER + function->register_count;
    place_parameters(&t);
    for (size_t i = 0; i < function->statements.count;) {
        t.statement = &function->statements.items[i];
        starts[i] = t.code.count;
        i += translate_statement(&t);
    }
    EACH (operation, t.code)
        if (operation->action == DO_JUMP || is_branch(operation->action))
            operation->target = t.code.items + starts[operation->c];
    procedure->code = t.code.items;
    procedure->places = t.places.items;
    free(starts);
    free(t.is_target);
}
