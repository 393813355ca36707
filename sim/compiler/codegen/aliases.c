// Decides whether two accesses in device code may reach the same bytes.
#include "compiler/codegen/passes.h"

// A pointer is followed back through no more instructions than this.
#define MAX_STEPS 32

typedef struct {
    // A variable's address, a parameter or a load. NULL if it could be several.
    const Value *root;
    unsigned steps, stamp;
    bool is_mixed;
} Trail;

// In a sum of integers, either might be the address.
static void follow(Trail *trail, Value *pointer) {
    if (trail->is_mixed ||
        (pointer->op == OP_PHI && pointer->stamp == trail->stamp))
        return;
    if (++trail->steps > MAX_STEPS) {
        trail->is_mixed = true;
    } else if (pointer->op == OP_ADD) {
        trail->is_mixed =
            pointer->is_signed && operand(pointer, 1)->op != OP_CONSTANT;
        follow(trail, operand(pointer, 0));
    } else if (pointer->op == OP_PHI || pointer->op == OP_SELECT) {
        pointer->stamp = trail->stamp;
        for (unsigned i = pointer->op == OP_SELECT; i < pointer->operand_count;
             i++)
            follow(trail, operand(pointer, i));
    } else {
        trail->is_mixed = trail->root && trail->root != pointer;
        trail->root = pointer;
    }
}

static const Value *root_of(const Value *access) {
    Trail trail = {.stamp = new_stamp()};
    follow(&trail, operand(access, 0));
    return trail.is_mixed ? NULL : trail.root;
}

static bool is_in(const Value *root, Space space) {
    return root && root->op == OP_ADDRESS && root->object->space == space;
}

static bool is_unchanging(const Value *root) {
    return is_in(root, SPACE_CONSTANT) || is_in(root, SPACE_PARAMETER) ||
           (is_in(root, SPACE_GLOBAL) && root->object->is_read_only);
}

// What the host gives a kernel can point only into global memory.
static bool is_from_host(const Function *function, const Value *root) {
    return function->is_kernel &&
           (root->op == OP_PARAMETER ||
            (root->op == OP_LOAD && is_in(root_of(root), SPACE_PARAMETER)));
}

static const Input *restricted_input(const Function *function,
                                     const Value *root) {
    const Input *input = root && root->op == OP_PARAMETER
                             ? &function->inputs.items[root->bits]
                             : NULL;
    return input && input->is_restricted ? input : NULL;
}

// A pointer that was loaded may be a restricted one that had been stored.
static bool excludes(const Function *function, const Value *a, const Value *b) {
    if (restricted_input(function, a))
        return b->op == OP_ADDRESS || b->op == OP_PARAMETER ||
               is_from_host(function, b);
    if (is_in(a, SPACE_LOCAL) && b->op == OP_PARAMETER)
        return true;
    return (is_in(a, SPACE_LOCAL) || is_in(a, SPACE_SHARED)) &&
           is_from_host(function, b);
}

// One float4's x is never another's y.
static bool are_out_of_phase(const Value *a, const Value *b) {
    unsigned period = (unsigned)smaller(a->alignment, b->alignment);
    unsigned apart = (b->phase + 16u - a->phase) % period;
    return apart >= a->size && apart + b->size <= period;
}

static bool may_overlap(const Function *function, const Value *a,
                        const Value *b) {
    int64_t here, there;
    if (base_of(operand(a, 0), &here) == base_of(operand(b, 0), &there))
        return (uint64_t)there - here < a->size ||
               (uint64_t)here - there < b->size;
    if (are_out_of_phase(a, b))
        return false;
    const Value *x = root_of(a), *y = root_of(b);
    if (is_unchanging(x) || is_unchanging(y))
        return false;
    if (!x || !y || x == y)
        return true;
    if (x->op == OP_ADDRESS && y->op == OP_ADDRESS)
        return x->object->is_extern && y->object->is_extern;
    return !excludes(function, x, y) && !excludes(function, y, x);
}

bool is_same_location(const Value *a, const Value *b) {
    return is_access(a) && !a->is_volatile && operand(a, 0) == operand(b, 0) &&
           a->size == b->size && a->is_signed == b->is_signed &&
           kind_moved(a) == kind_moved(b);
}

bool may_change(const Function *function, const Value *value,
                const Value *access) {
    if (!writes_memory(value))
        return false;
    if (value->op == OP_STORE)
        return may_overlap(function, value, access);
    const Value *root = root_of(access);
    const Input *input = restricted_input(function, root);
    return !is_unchanging(root) &&
           !(function->is_kernel && input && input->points_to_const &&
             access->op == OP_LOAD);
}

bool may_read(const Function *function, const Value *value,
              const Value *access) {
    if (value->op == OP_LOAD)
        return may_overlap(function, value, access);
    return value->op == OP_ASM || (value->op == OP_CALL && !is_pure(value));
}
