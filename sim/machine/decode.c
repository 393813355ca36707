#include "machine/decode.h"

int take_one_of(Decoder *d, const char *modifiers) {
    for (unsigned i = 0; i < d->word_count; i++) {
        int index = d->words[i] ? word_index(modifiers, d->words[i]) : -1;
        if (index >= 0) {
            d->words[i] = NULL;
            return index;
        }
    }
    return -1;
}

bool take(Decoder *d, const char *modifier) {
    return take_one_of(d, modifier) >= 0;
}

void take_all_of(Decoder *d, const char *modifiers) {
    while (take(d, modifiers))
        continue;
}

bool take_rounding(Decoder *d) {
    int rounding = take_one_of(d, "rn rz rm rp rna");
    d->op->rounding = rounding < 0 ? NEAREST : (Rounding)rounding;
    return rounding >= 0;
}

// Every address but a shared one is kept in its generic form.
bool take_space(Decoder *d) {
    d->op->in_shared = take(d, "shared shared::cta");
    return d->op->in_shared ||
           take(d, "global local const param param::entry param::func");
}

void take_ordering(Decoder *d) {
    Op *op = d->op;
    op->is_volatile = take(d, "volatile");
    int order = take_one_of(d, "relaxed acquire release acq_rel sc");
    op->acquires = order == 1 || order > 2;
    op->releases = order >= 2;
    op->is_strong = order >= 0 || op->is_volatile;
    op->is_block_scoped = take(d, "cta cluster");
    take_all_of(d, "weak mmio gpu sys");
}

static Slot constant_slot(Decoder *d, uint64_t value) {
    // Looking only at recent constants keeps a huge function linear.
    size_t count = d->constants.count;
    for (size_t i = count; i > 0 && i + 256 > count; i--)
        if (d->constants.items[i - 1] == value)
            return ~(Slot)(i - 1);
    *PUSH(d->constants) = value;
    return ~(Slot)count;
}

bool bind_input(Decoder *d, const Operand *operand, Slot *slot) {
    const Variable *variable =
        operand->kind == VARIABLE ? operand->variable : NULL;
    uint64_t value;
    d->op->input_negated |= operand->negated;
    if (operand->kind == REGISTER) {
        *slot = FIRST_FREE_SLOT + (Slot)operand->index;
        d->op->offset += operand->value;
    } else if (variable &&
               (variable->space == LOCAL || variable->space == PARAMETER)) {
        *slot = FRAME_SLOT;
        d->op->offset += bay_start(variable->space == LOCAL) +
                         variable->offset + operand->value;
    } else if (program_value(d->program, operand, d->op->source_type, &value)) {
        if (variable && variable->space == SHARED) {
            *PUSH(d->routine->shared) = variable;
            value +=
                operand->is_address && !d->op->in_shared ? SHARED_WINDOW : 0;
        }
        *slot = constant_slot(d, value);
    } else {
        return false;
    }
    return true;
}

static Slot *new_slots(Decoder *d, size_t count, Slot filler) {
    Slot *slots = arena_take(&d->program->arena, count * sizeof(Slot));
    for (size_t i = 0; i < count; i++)
        slots[i] = filler;
    return slots;
}

bool bind(Decoder *d, bool has_result, int inputs) {
    Op *op = d->op;
    unsigned count = d->statement->operand_count;
    if (count > 64)
        return false;
    op->in = new_slots(d, count + MIN_INPUTS, op->in[MIN_INPUTS - 1]);
    op->out = new_slots(d, count + MIN_OUTPUTS, SINK_SLOT);
    for (unsigned i = 0; i < count; i++) {
        const Operand *operand = &d->statement->operands[i];
        if (!has_result || operand->position > 0) {
            if (!bind_input(d, operand, &op->in[op->in_count++]))
                return false;
        } else if (operand->kind == REGISTER && !operand->is_address) {
            op->out[op->out_count++] = FIRST_FREE_SLOT + (Slot)operand->index;
        } else if (operand->kind == SINK) {
            op->out_count++;
        } else {
            return false;
        }
    }
    return (op->out_count > 0) == has_result &&
           (inputs < 0 || op->in_count == inputs);
}

const Variable *parameter_named(const Op *op) {
    const Statement *statement = op->statement;
    if (!is_named(op, "ld.param") && !is_named(op, "st.param"))
        return NULL;
    for (unsigned i = 0; i < statement->operand_count; i++)
        if (statement->operands[i].is_address &&
            statement->operands[i].kind == VARIABLE)
            return statement->operands[i].variable;
    return NULL;
}

bool run_scalar(Warp *warp, const Op *op, uint32_t mask) {
    const Lanes *inputs[MIN_INPUTS];
    for (int i = 0; i < MIN_INPUTS; i++)
        inputs[i] = input(warp, op, i);
    Lanes *first = output(warp, op, 0), *second = output(warp, op, 1);
    EACH_LANE (lane, mask) {
        uint64_t in[MIN_INPUTS], other = 0;
        for (int i = 0; i < MIN_INPUTS; i++)
            in[i] = inputs[i]->lane[lane];
        uint64_t result = op->scalar(op, in, &other);
        second->lane[lane] = other;
        first->lane[lane] = result;
    }
    return true;
}

bool run_nothing(Warp *warp, const Op *op, uint32_t mask) {
    (void)warp, (void)op, (void)mask;
    return true;
}

bool bind_scalar(Decoder *d, const Form *form, int inputs, Role role) {
    Op *op = d->op;
    op->scalar = form->scalar;
    op->role = role;
    op->run = fast_handler(op);
    if (!op->run)
        op->run = run_scalar;
    if (!op->type || !bind(d, true, inputs) || op->offset != 0)
        return false;
    if (op->out_count > 1)
        op->run = run_scalar;
    return op->out_count <= MIN_OUTPUTS;
}

// The complaint waits until a thread gets here, as most never do.
static bool run_unsupported(Warp *warp, const Op *op, uint32_t mask) {
    return stop_with(warp, op,
                     (Fault){.kind = UNSUPPORTED, .lane = first_lane(mask)});
}

// Splits the name into d->spelling, the modifiers and the types.
static bool split_name(Decoder *d) {
    size_t length = strlen(d->statement->name);
    if (length >= sizeof d->spelling)
        return false;
    memcpy(d->spelling, d->statement->name, length + 1);
    d->word_count = d->type_count = 0;
    char *rest = d->spelling;
    strsep(&rest, ".");
    for (const char *word; (word = strsep(&rest, "."));) {
        if (type_named(word) && d->type_count < COUNT(d->types))
            d->types[d->type_count++] = type_named(word);
        else if (d->word_count < MAX_WORDS)
            d->words[d->word_count++] = word;
        else
            return false;
    }
    return true;
}

static bool try_form(Decoder *d, const Form *form, const Op *blank) {
    *d->op = *blank;
    if (!split_name(d))
        return false;
    d->op->variant = form->variant;
    d->op->type = d->type_count ? d->types[0] : NO_TYPE;
    d->op->source_type = d->type_count ? d->types[d->type_count - 1] : NO_TYPE;
    if (!form->decode(d, form))
        return false;
    for (unsigned i = 0; i < d->word_count; i++)
        if (d->words[i])
            return false;
    return true;
}

static void decode_statement(Decoder *d, Op blank) {
    static const Form *const families[] = {
        move_forms,   memory_forms,   integer_forms,    flow_forms,
        bit_forms,    real_forms,     compare_forms,    convert_forms,
        atomic_forms, barrier_forms,  exchange_forms,   matrix_forms,
        video_forms,  phase_forms,    async_copy_forms, texture_forms,
        math_forms,   subscript_forms};
    const Statement *statement = d->statement;
    blank.statement = statement;
    if (statement->guard.kind == REGISTER) {
        blank.guard = FIRST_FREE_SLOT + (Slot)statement->guard.index;
        blank.guard_negated = statement->guard.negated;
    }
    size_t length = strcspn(statement->name, ".");
    for (size_t i = 0; i < COUNT(families); i++)
        for (const Form *form = families[i]; form->name; form++)
            if (strncmp(form->name, statement->name, length) == 0 &&
                !form->name[length] && try_form(d, form, &blank))
                return;
    *d->op = blank;
    d->op->run = run_unsupported;
}

Routine *routine_decode(Program *program, const Function *function) {
    Routine *routine = arena_take(&program->arena, sizeof *routine);
    routine->function = function;
    routine->op_count = function->statements.count;
    routine->ops = arena_take(&program->arena, routine->op_count * sizeof(Op));

    Decoder d = {.program = program, .routine = routine};
    Op blank = {.guard = SINK_SLOT,
                .in = new_slots(&d, MIN_INPUTS, constant_slot(&d, 0)),
                .out = new_slots(&d, MIN_OUTPUTS, SINK_SLOT)};
    for (size_t i = 0; i < routine->op_count; i++) {
        d.statement = &function->statements.items[i];
        d.op = &routine->ops[i];
        decode_statement(&d, blank);
    }
    routine->constants = allocate(d.constants.count * sizeof(Lanes));
    for (size_t i = 0; i < d.constants.count; i++)
        for (int lane = 0; lane < 32; lane++)
            routine->constants[i].lane[lane] = d.constants.items[i];
    free(d.constants.items);
    size_t registers = FIRST_FREE_SLOT + function->register_count;
    if (memory_options.keep_marks) {
        find_provenance(routine, registers, &program->arena);
        find_uses(routine, registers);
        if (program->module->is_debug)
            add_address_checks(routine, registers, &program->arena);
    }
    assign_registers(routine, registers);
    return routine;
}

void routine_free(Routine *routine) {
    free(routine->constants);
    free(routine->unset.items);
    free((void *)routine->shared.items);
}
