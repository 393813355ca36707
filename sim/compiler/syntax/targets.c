// Builds initialisers, and turns them into assignments for the objects that are
// not variables being declared.
#include "compiler/syntax/expressions.h"

Target target_for(Expression *object) {
    return (Target){.root = object,
                    .into = NEW(Initialiser),
                    .type = object->type,
                    .bit_field = is_bit_field(object) ? object->member : NULL};
}

Target variable_target(Symbol *variable) {
    Target target = target_for(variable_node(variable, variable->location));
    variable->initialiser = target.into;
    return target;
}

Target member_target(Target record, const Member *member) {
    record.offset += member->offset;
    record.type = member->type;
    record.bit_field = member->is_bit_field ? member : NULL;
    return record;
}

// The element or member of that type at that offset; NULL if there is none.
static Expression *find_within(Expression *object, uint64_t offset,
                               const Type *type, const Member *bit_field) {
    const Type *outer = object->type;
    Location at = object->location;
    if (!offset &&
        (bit_field ? object->member == bit_field
                   : !is_bit_field(object) &&
                         are_compatible(unqualified(outer), unqualified(type))))
        return object;
    if (outer->kind == TYPE_ARRAY) {
        uint64_t size = larger(size_of(outer->base), 1);
        return find_within(index_node(object, size_node(offset / size, at), at),
                           offset % size, type, bit_field);
    }
    if (!is_record(outer))
        return NULL;
    EACH (member, outer->record->members) {
        if (offset < member->offset ||
            offset - member->offset >= larger(size_of(member->type), 1))
            continue;
        Expression *found =
            find_within(member_node(object, member, at),
                        offset - member->offset, type, bit_field);
        if (found)
            return found;
    }
    return NULL;
}

Expression *target_object(Target target, Location at) {
    Expression *object =
        find_within(copy_expression(target.root, at), target.offset,
                    target.type, target.bit_field);
    if (!object)
        refuse_at(at, "initialising this member of type '%s'",
                  type_words(target.type));
    // An object is not const until it has been initialised.
    object->type = unqualified(object->type);
    return object;
}

void store(Target target, Expression *value) {
    *PUSH(target.into->parts) = (InitialiserPart){
        target.offset, unqualified(target.type), target.bit_field, value};
    target.into->extent =
        larger(target.into->extent, target.offset + size_of(target.type));
}

void add_effect(Target target, Expression *effect) {
    const Type *type = basic_type(TYPE_VOID);
    *PUSH(target.into->parts) =
        (InitialiserPart){target.offset, type, NULL, cast_to(effect, type)};
}

static Expression *zeroing_of(Expression *object) {
    const Type *type = object->type;
    Location at = object->location;
    if (type->kind == TYPE_ARRAY) {
        Repetition each = repeat_up(0, size_node((uint64_t)type->length, at));
        return repeated(each, zeroing_of(index_node(object, each.index, at)));
    }
    if (!is_record(type))
        return assign_node(object, constant_node((Constant){0}, type, at), at);
    Symbol *zeros = new_variable(NULL, unqualified(type), at);
    zeros->is_managed = true;
    variable_target(zeros).into->is_zeroed = true;
    return assign_node(object, temporary_node(zeros), at);
}

static Expression *assignment_of(Target whole, const InitialiserPart *part) {
    Location at = part->value->location;
    if (part->type->kind == TYPE_VOID)
        return part->value;
    Target target = {whole.root, NULL, part->offset, part->type,
                     part->bit_field};
    if (part->type->kind != TYPE_ARRAY)
        return assign_node(target_object(target, at), part->value, at);
    // A string may be shorter than the array that it begins.
    target.type = array_of(part->type->base, -1);
    Repetition each = repeat_up(0, size_node((uint64_t)part->type->length, at));
    Expression *element = index_node(target_object(target, at), each.index, at);
    return repeated(each,
                    assign_node(element,
                                cast_to(index_node(part->value, each.index, at),
                                        element->type),
                                at));
}

// Halving keeps the tree shallow however many parts there are.
static Expression *assignments_of(Target whole, size_t first, size_t count) {
    if (count <= 1)
        return count ? assignment_of(whole, &whole.into->parts.items[first])
                     : NULL;
    Expression *front = assignments_of(whole, first, count / 2);
    return sequence(
        front, assignments_of(whole, first + count / 2, count - count / 2));
}

Expression *initialisation_of(Target target) {
    Expression *steps = target.into->is_zeroed ? zeroing_of(target.root) : NULL;
    steps =
        sequence(steps, assignments_of(target, 0, target.into->parts.count));
    return steps ? cast_to(steps, basic_type(TYPE_VOID))
                 : nothing(target.root->location);
}
