// Chooses the instructions that do the work of two, and the ways of addressing.
// It relies on each instruction's use_count.
#include "compiler/codegen/passes.h"

static void fold_offset(Value *access) {
    int64_t offset;
    Value *base = base_of(operand(access, 0), &offset);
    if (offset != (int32_t)offset)
        return;
    access->operands[0] = base;
    access->bits = (uint64_t)offset;
}

static void widen_product(Value *product) {
    const Value *a = operand(product, 0), *b = operand(product, 1);
    if (product->kind != I64 || a->op != OP_CONVERT ||
        operand(a, 0)->kind != I32 || b->op != OP_CONSTANT ||
        b->bits > INT32_MAX)
        return;
    product->op = OP_MULTIPLY_WIDE;
    product->is_signed = a->is_signed;
    product->operands[0] = operand(a, 0);
    product->operands[1] = constant_of(I32, b->bits);
}

// On the device an address stays an addition, by which the machine traces it.
static bool may_fuse(const Value *sum, const Value *product,
                     const Target *target) {
    if (product->use_count != 1 ||
        (product->op != OP_MULTIPLY && product->op != OP_MULTIPLY_WIDE))
        return false;
    if (is_real_kind(sum->kind))
        return target->fuses;
    return product->block == sum->block &&
           (target->is_host || sum->kind == I32);
}

static void fuse(Value *sum, const Value *product, Value *factor,
                 Value *addend) {
    Value *fused = new_value(OP_MULTIPLY_ADD, sum->kind, 3);
    fused->is_signed = product->is_signed;
    fused->operands[0] = operand(product, 0);
    fused->operands[1] = factor;
    fused->operands[2] = addend;
    replace_value(sum, insert_before(sum, fused));
}

static void fuse_sum(Value *sum, const Target *target) {
    for (unsigned i = 0; i < 2; i++) {
        const Value *product = operand(sum, i);
        if (may_fuse(sum, product, target)) {
            fuse(sum, product, operand(product, 1), operand(sum, 1 - i));
            return;
        }
    }
}

static Value *negated(Value *constant) {
    return folded(value_of(OP_NEGATE, constant->kind, constant, NULL));
}

// As with nvcc, a difference is fused only if a constant can take the sign.
static void fuse_difference(Value *difference, const Target *target) {
    Value *a = operand(difference, 0), *b = operand(difference, 1);
    if (may_fuse(difference, a, target) && b->op == OP_CONSTANT)
        fuse(difference, a, operand(a, 1), negated(b));
    else if (may_fuse(difference, b, target) &&
             operand(b, 1)->op == OP_CONSTANT)
        fuse(difference, b, negated(operand(b, 1)), a);
}

// The host then runs the two as one.
static void put_test_last(Value *branch) {
    Value *test = operand(branch, 0);
    if (is_comparison(test->op) && test->use_count == 1 &&
        test->block == branch->block) {
        remove_value(test);
        insert_before(branch, test);
    }
}

// A call's locals begin with no values. One whose declaration may be skipped
// could not be brought back once it had expired.
static bool is_needless_mark(const Value *value, const Target *target) {
    if (value->op == OP_FORGET)
        return !target->is_host || !value->block->previous;
    return value->op == OP_EXPIRE && operand(value, 0)->object->may_be_skipped;
}

static void combine(Value *value, const Target *target) {
    if (is_needless_mark(value, target))
        remove_value(value);
    else if (value->op == OP_MULTIPLY)
        widen_product(value);
    else if (value->op == OP_ADD)
        fuse_sum(value, target);
    else if (value->op == OP_SUBTRACT && is_real_kind(value->kind))
        fuse_difference(value, target);
    else if (value->op == OP_BRANCH)
        put_test_last(value);
}

// Whether an access can name its variable, in that variable's own space.
static bool names_variable(const Value *user, unsigned index) {
    Space space = operand(user, index)->object->space;
    if (index > 0 || !is_access(user) || space == SPACE_CODE)
        return index == 0 && (user->op == OP_CALL || user->op == OP_SUBSCRIPT);
    if (space == SPACE_GLOBAL || space == SPACE_SHARED)
        return true;
    return !user->is_volatile && (user->op == OP_LOAD || space == SPACE_LOCAL);
}

// On the device any other use of an address needs it in a register.
static void load_addresses(Function *function, Value *user, unsigned stamp) {
    for (unsigned i = 0; i < user->operand_count; i++) {
        Value *address = operand(user, i);
        if (address->op != OP_ADDRESS || names_variable(user, i))
            continue;
        if (address->stamp != stamp)
            address->link = insert_before(
                function->first->first, value_of(OP_COPY, I64, address, NULL));
        address->stamp = stamp;
        user->operands[i] = address->link;
    }
}

void combine_instructions(Function *function, const Target *target) {
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block)
    if (is_access(value))
        fold_offset(value);
    remove_dead_code(function, target);
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block)
    combine(value, target);
    remove_dead_code(function, target);
    unsigned stamp = new_stamp();
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block)
    if (!target->is_host)
        load_addresses(function, value, stamp);
}
