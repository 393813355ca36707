// Keeps each subscript of an array of several dimensions within its row.
//
// A -G build works out &tile[y][x] by adding y rows to the array's address, and
// then x elements, so the second addition can be checked. It does just the same
// for (&tile[y][0])[x], which may well mean to run on into the next row. Only
// the source's text tells the two apart. Our own compiler says which is meant,
// with an instruction named subscript.
#include "machine/address_checks.h"
#include <ctype.h>

// The additions that make an address, the first of them first.
typedef struct {
    Op *steps[MAX_RANK];
    unsigned count;
} Chain;

static bool refuse_subscript(Warp *warp, const AddressCheck *check, int lane,
                             uint64_t offset) {
    const uint64_t *strides = check->array->strides;
    struct Overrun overrun = {check->array, true, (int64_t)offset,
                              strides[check->level - 1], strides[check->level]};
    return stop_with(
        warp, check->access,
        (Fault){STRAY_ACCESS, lane, 0, check->size, check->kind, &overrun});
}

// This is for a constant subscript that is already known to be too large.
static bool refuse_constant(Warp *warp, const Op *op, uint32_t mask) {
    return refuse_subscript(warp, op->check, first_lane(mask),
                            op->check->offset);
}

static bool check_subscript(Warp *warp, const Op *op, uint32_t mask) {
    const AddressCheck *check = op->check;
    const uint64_t *added = input(warp, op, 1)->lane;
    uint64_t last = check->array->strides[check->level - 1] - 1, outside = 0;
    for (int lane = 0; lane < 32; lane++)
        outside |= added[lane] | (last - added[lane]);
    // The addition is also tried on rubbish, with nobody watching.
    if (outside >> 63 && warp->launch->observer->watches)
        EACH_LANE (lane, mask)
            if (added[lane] > last)
                return refuse_subscript(warp, check, (int)lane, added[lane]);
    return check->run(warp, op, mask);
}

static bool decode_subscript(Decoder *d, const Form *form) {
    (void)form;
    static const AccessKind kinds[] = {READ, WRITE, UPDATE};
    const Operand *operands = d->statement->operands;
    int kind = take_one_of(d, "read write update");
    if (kind < 0 || !bind(d, false, 3) || operands[1].kind != VARIABLE)
        return false;
    const Declaration *array = operands[1].variable->declaration;
    uint64_t level = operands[2].value;
    if (!array || level == 0 || level >= array->rank)
        return false;
    AddressCheck check = {.run = run_nothing,
                          .access = d->op,
                          .kind = kinds[kind],
                          .size = (unsigned)array->strides[array->rank - 1],
                          .array = array,
                          .level = (unsigned)level};
    d->op->check = arena_copy(&d->program->arena, &check, sizeof check);
    d->op->in[1] = d->op->in[0]; // where an addition has its subscript
    d->op->run = check_subscript;
    return true;
}

const Form subscript_forms[] = {{"subscript", decode_subscript, 0, NULL, 0},
                                {0}};

static bool is_letter(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static const char *past_blanks(const char *at) {
    return at + strspn(at, " \t");
}

// Reads a subscript in brackets, and returns where it ends; NULL if none.
static const char *past_subscript(const char *at) {
    at = past_blanks(at);
    for (int depth = 0; *at && (depth || *at == '['); at++) {
        depth += (*at == '[') - (*at == ']');
        if (!depth)
            return at + 1;
    }
    return NULL;
}

// Whether a & comes just before, as opposed to && or a binary &.
static bool has_address_taken(const char *line, const char *at) {
    while (at > line && strchr(" (", at[-1]))
        at--;
    if (at == line || at[-1] != '&')
        return false;
    at--;
    while (at > line && at[-1] == ' ')
        at--;
    return at == line || !(is_letter(at[-1]) || strchr("&]", at[-1]));
}

// A declaration has brackets too, and its initialiser fills the array as if it
// were one row. Either a type comes before the name, or values come after.
static bool is_declaration(const char *line, const char *name,
                           const char *end) {
    while (name > line && name[-1] == ' ')
        name--;
    const char *word = name;
    while (word > line && is_letter(word[-1]))
        word--;
    if (word < name && !starts_with(word, "return ") &&
        !starts_with(word, "else "))
        return true;
    end = past_blanks(end);
    return *end == '{' ||
           (*end == '=' && strchr("{\r\n", *past_blanks(end + 1)));
}

// Whether the line names the array, and only ever for one whole element of it.
// The address of that element may be taken if it is for an atomic.
static bool subscripts_plainly(const Op *op, const Declaration *array,
                               bool is_atomic) {
    const char *line = source_line(op->statement->place);
    size_t length = strlen(array->name);
    bool is_mentioned = false;
    for (const char *at = line; at && (at = strstr(at, array->name));
         at += length) {
        if ((at > line && is_letter(at[-1])) || is_letter(at[length]))
            continue;
        const char *end = at + length;
        for (unsigned i = 0; end && i < array->rank; i++)
            end = past_subscript(end);
        if (!end || is_declaration(line, at, end) ||
            (has_address_taken(line, at) &&
             !(is_atomic && *past_blanks(end) == ',')))
            return false;
        is_mentioned = true;
    }
    return is_mentioned;
}

// The constant that an addition adds, if it does add one.
static bool adds_constant(const Op *add, uint64_t *constant) {
    const Operand *operand = &add->statement->operands[2];
    *constant = operand->value;
    return operand->kind == INTEGER;
}

// What the subscript that an addition adds was multiplied by.
static uint64_t stride_added(const Code *code, const Op *add) {
    const Op *product = definition_of(code, add->in[1]);
    if (!product || product->statement->operand_count != 3 ||
        product->statement->operands[2].kind != INTEGER ||
        type_size(product->type) != 8)
        return 1;
    uint64_t factor = product->statement->operands[2].value;
    return is_named(product, "shl")   ? 1ull << factor % 64
           : is_named(product, "mul") ? factor
                                      : 1;
}

static const Op *skip_moves(const Code *code, Slot *slot) {
    const Op *op = definition_of(code, *slot);
    while (op && is_named(op, "mov.b64") && op->in_count == 1 &&
           definition_of(code, op->in[0]) &&
           definition_of(code, op->in[0]) < op) {
        *slot = op->in[0];
        op = definition_of(code, *slot);
    }
    return op;
}

// The first addition to a local array's address is the one that makes it.
static bool is_step(const Code *code, const Op *op) {
    if (!op || !is_named(op, "add.s64") || !op->provenance)
        return false;
    const Op *before = definition_of(code, op->in[0]);
    return before && before < op;
}

// Fails unless the whole address is worked out on the line that uses it.
static bool find_chain(const Code *code, const Op *access, Slot slot,
                       Chain *chain) {
    skip_moves(code, &slot);
    Op *op = definition_of(code, slot);
    for (; is_step(code, op); op = definition_of(code, op->in[0])) {
        if (chain->count == MAX_RANK || !is_same_line(op, access))
            return false;
        memmove((void *)&chain->steps[1], (void *)chain->steps,
                chain->count++ * sizeof(Op *));
        chain->steps[0] = op;
    }
    return op && (is_named(op, "cvta") || is_named(op, "add.u64"));
}

// The subscript that a step adds, or the rank if that is not clear. A subscript
// of 0 has no step, and a constant one may be taken for the one before.
static unsigned level_of(const Code *code, const Op *step,
                         const Declaration *array, unsigned level) {
    uint64_t constant;
    bool is_constant = adds_constant(step, &constant);
    while (level < array->rank &&
           (is_constant ? constant % array->strides[level] != 0
                        : stride_added(code, step) != array->strides[level]))
        level++;
    return level;
}

static void check_chain(const Code *code, const Chain *chain, Op *access,
                        AddressCheck check) {
    const Declaration *array = check.array;
    unsigned levels[MAX_RANK], next = 0;
    for (unsigned i = 0; i < chain->count; i++) {
        levels[i] = level_of(code, chain->steps[i], array, next);
        if (levels[i] == array->rank)
            return;
        next = levels[i] + 1;
    }
    uint64_t constant;
    for (unsigned i = 0; i < chain->count; i++) {
        check.level = levels[i];
        if (check.level > 0 && !adds_constant(chain->steps[i], &constant))
            attach_check(code, chain->steps[i], check_subscript, check);
    }
    // What is left is a constant last subscript.
    check.level = next;
    if (next > 0 && next + 1 == array->rank &&
        check.offset >= array->strides[next - 1])
        attach_check(code, access, refuse_constant, check);
}

// In a -G build an atomic is a call, and this is the store of its address.
static bool is_atomics_address(const Code *code, const Op *store) {
    const Op *call = store, *end = code->routine->ops + code->routine->op_count;
    while (call + 1 < end && !call->flow)
        call++;
    return call->callee && call->argument_count &&
           call->arguments[0].variable == parameter_named(store) &&
           call->callee->statements.count &&
           call->callee->statements.items[0].place->in_toolkit &&
           strstr(call->callee->name, "atomic");
}

void check_subscripts(const Code *code, Op *op) {
    bool is_argument = parameter_named(op) != NULL;
    if (is_argument && (op->role != STORES || !is_atomics_address(code, op)))
        return;
    Chain chain = {0};
    if (!find_chain(code, op, op->in[is_argument], &chain) || !chain.count)
        return;
    const Declaration *array = chain.steps[0]->provenance->declaration;
    if (!array || array->rank < 2 ||
        !subscripts_plainly(op, array, is_argument))
        return;
    AddressCheck check = {.access = op,
                          .kind = op->role == LOADS ? READ : WRITE,
                          .size = (unsigned)array->strides[array->rank - 1],
                          .offset = op->offset,
                          .array = array};
    if (is_argument)
        check.kind = UPDATE, check.offset = 0;
    check_chain(code, &chain, op, check);
}
