// Makes one access of those to the members of an aligned object, such as a
// float4. Unless the code is optimised, that is done only where the source
// moves the object whole, so that a misaligned one faults as it would on a GPU.
#include "compiler/codegen/passes.h"

// How many instructions on the other members are looked for.
#define MAX_DISTANCE 100

typedef struct {
    Value *members[4]; // by their place in the vector; NULL where there is none
    unsigned width, count;
    Value *base, *last;
    uint64_t start; // from the base
} Group;

// Where an access falls in the group; the width if it is not one of its kind.
static unsigned place_in(const Group *group, const Value *first,
                         const Value *value) {
    int64_t offset;
    if (value->op != first->op || value->size != first->size || value->width ||
        value->is_signed != first->is_signed || value->is_volatile ||
        base_of(operand(value, 0), &offset) != group->base)
        return group->width;
    uint64_t distance = (uint64_t)offset - group->start;
    return distance % value->size
               ? group->width
               : (unsigned)smaller(distance / value->size, group->width);
}

static bool meets_member(const Function *function, const Value *value,
                         const Group *group, const Value *first,
                         unsigned place) {
    Value *offset = constant_of(I64, group->start + place * first->size);
    Value sum = {.op = OP_ADD, .operands = (Value *[]){group->base, offset}};
    Value member = *first;
    member.phase +=
        place * first->size - first->phase % (group->width * first->size);
    member.operands = (Value *[]){&sum};
    return may_change(function, value, &member) ||
           (first->op == OP_STORE && may_read(function, value, &member));
}

// The loads still to come will move up past it, or the stores so far down.
static bool is_obstacle(const Function *function, const Value *value,
                        const Group *group, const Value *first) {
    if (value->width || (value->op == OP_ASM && value->is_volatile))
        return value->op != OP_LOAD || first->op != OP_LOAD;
    if (is_harmless(value))
        return false;
    for (unsigned place = 0; place < group->width; place++)
        if ((first->op == OP_LOAD) == !group->members[place] &&
            meets_member(function, value, group, first, place))
            return true;
    return false;
}

static Group gather(const Function *function, const Target *target,
                    Value *first, unsigned width) {
    int64_t offset;
    Group group = {.width = width, .base = base_of(operand(first, 0), &offset)};
    group.start = (uint64_t)offset - first->phase % (width * first->size);
    Value *value = first;
    for (int i = 0; value && i < MAX_DISTANCE && group.count < width;
         i++, value = value->next) {
        unsigned place = place_in(&group, first, value);
        if (place < width && !group.members[place] &&
            (target->is_optimised || value->is_whole)) {
            group.members[place] = group.last = value;
            group.count++;
        } else if (target->is_optimised
                       ? is_obstacle(function, value, &group, first)
                       : !is_harmless(value)) {
            break;
        }
    }
    return group;
}

static Value *new_vector(const Group *group, Value *next, unsigned stored) {
    Value *address =
        value_of(OP_ADD, I64, group->base, constant_of(I64, group->start));
    Value *vector = new_value(next->op, next->kind, 1 + stored);
    vector->operands[0] = insert_before(next, address);
    vector->size = next->size;
    vector->is_signed = next->is_signed;
    vector->width = (uint8_t)group->width;
    return insert_before(next, vector);
}

static Value *join_loads(const Group *group, Value *first) {
    Value *vector = new_vector(group, first, 0), *parts[4];
    for (unsigned i = 0; i < group->width; i++) {
        const Value *member = group->members[i];
        parts[i] =
            value_of(OP_PART, (member ? member : first)->kind, vector, NULL);
        parts[i]->bits = i;
        insert_before(first, parts[i]);
    }
    for (unsigned i = 0; i < group->width; i++)
        if (group->members[i])
            replace_value(group->members[i], parts[i]);
    return vector;
}

static Value *join_stores(const Group *group, const Value *first) {
    Value *vector = new_vector(group, group->last, group->width);
    Value *resume = first->previous;
    for (unsigned i = 0; i < group->width; i++) {
        vector->operands[1 + i] = operand(group->members[i], 1);
        remove_value(group->members[i]);
    }
    return resume ? resume->next : vector->block->first;
}

// A load may bring members that are not wanted, for they are there to be read.
static bool is_enough(const Group *group, const Value *first) {
    unsigned least = first->op == OP_STORE ? group->width
                     : first->is_whole     ? 2
                                           : group->width / 2 + 1;
    return group->count >= least;
}

// Gives the instruction to look at next.
static Value *try_vector(const Function *function, const Target *target,
                         Value *first) {
    if (!is_access(first) || first->width || first->is_volatile ||
        first->phase % first->size)
        return first->next;
    for (unsigned width = 4; width > 1; width /= 2) {
        if (width * first->size > first->alignment)
            continue;
        Group group = gather(function, target, first, width);
        if (is_enough(&group, first))
            return first->op == OP_LOAD ? join_loads(&group, first)
                                        : join_stores(&group, first);
    }
    return first->next;
}

void form_vectors(Function *function, const Target *target) {
    EACH_BLOCK(block, function)
    for (Value *value = block->first; value;)
        value = try_vector(function, target, value);
}
