// Shares out a list in braces among the elements of an array or the members of
// a struct. Inner braces may be left out, and designators may jump about.
#include "compiler/syntax/expressions.h"

typedef struct {
    Element *next, *end;
    bool has_jumped;
} Cursor;

static int64_t fill(Target target, Cursor *cursor, bool owns_braces);

static bool is_padding(const Member *member) {
    return !member->name && member->is_bit_field;
}

static int64_t part_count(const Type *type) {
    if (is_record(type))
        return (int64_t)type->record->members.count;
    return type->length >= 0
               ? type->length
               : (int64_t)(MAX_OBJECT_BYTES / larger(size_of(type->base), 1));
}

static Target part_target(Target whole, int64_t position) {
    if (is_record(whole.type))
        return member_target(whole,
                             &whole.type->record->members.items[position]);
    whole.type = whole.type->base;
    whole.offset += (uint64_t)position * size_of(whole.type);
    return whole;
}

// Uses up the element's first designator, unless that names something inside
// an anonymous member.
static int64_t follow_designator(const Type *type, Element *element) {
    const Designator *designator = element->designator;
    if (is_record(type) != (designator->member != NULL))
        error_at(designator->at, "a '%s' has no %s", type_words(type),
                 designator->member ? "members" : "elements");
    if (!designator->member) {
        if (designator->index < 0 || designator->index >= part_count(type))
            error_at(designator->at, "this index is outside the array");
        element->designator = designator->next;
        return designator->index;
    }
    const Entity *field = look_in(type->record->scope, designator->member);
    if (!field || field->kind != ENTITY_FIELD)
        report_no_member(
            type, &(Name){.text = designator->member, .at = designator->at});
    if (type->record->members.items[field->index].name)
        element->designator = designator->next;
    return (int64_t)field->index;
}

// The parts that the list leaves out are zero, unless they have constructors.
static void construct_omitted(Target whole, int64_t first, int64_t end,
                              Location at) {
    const Type *type = whole.type;
    if (first >= end || !needs_construction(type))
        return;
    if (type->kind == TYPE_ARRAY) {
        Repetition each =
            repeat_up((uint64_t)first, size_node((uint64_t)end, at));
        Target element =
            target_for(index_node(target_object(whole, at), each.index, at));
        value_initialise(element, at);
        add_effect(whole, repeated(each, initialisation_of(element)));
        return;
    }
    for (int64_t i = first; i < end; i++) {
        const Member *member = &type->record->members.items[i];
        if (member->initialiser)
            initialise_member_by_default(part_target(whole, i),
                                         target_object(whole, at), member);
        else if (needs_construction(member->type) && !type->record->is_union)
            value_initialise(part_target(whole, i), at);
    }
}

// New braces for a part replace all that was said of it before.
static void forget_earlier(Target target) {
    Initialiser *into = target.into;
    if (target.offset >= into->extent)
        return;
    size_t kept = 0;
    EACH (part, into->parts)
        if (part->offset < target.offset ||
            part->offset + size_of(part->type) >
                target.offset + size_of(target.type))
            into->parts.items[kept++] = *part;
    into->parts.count = kept;
}

static bool takes_whole(const Type *type, Expression *value) {
    return !is_aggregate(type) || value->kind == EXPRESSION_BRACES ||
           is_string_for(type, value) ||
           (is_record(type) &&
            match_argument(value, type, USER_IMPLICIT).rank != RANK_NONE);
}

static void fill_part(Target part, Cursor *cursor) {
    Element *element = cursor->next;
    Location at = element->value->location;
    if (!is_complete(part.type))
        refuse_at(at, "initialising a flexible array member");
    if (element->designator && !is_aggregate(part.type))
        error_at(element->designator->at, "a '%s' has no parts to name",
                 type_words(part.type));
    if (element->designator || !takes_whole(part.type, element->value)) {
        fill(part, cursor, false);
        if (cursor->next == element)
            error_at(at, "there is nowhere to put this value");
        return;
    }
    if (cursor->has_jumped && is_aggregate(part.type) && !translation.is_cuda)
        forget_earlier(part);
    check_narrowing(element->value, part.type);
    initialise(part, element->value, false);
    cursor->next++;
}

static int64_t skip_padding(const Type *type, int64_t position) {
    while (is_record(type) && position < part_count(type) &&
           is_padding(&type->record->members.items[position]))
        position++;
    return position;
}

// Gives how many parts were reached.
static int64_t fill(Target target, Cursor *cursor, bool owns_braces) {
    const Type *type = target.type;
    bool is_union = is_record(type) && type->record->is_union;
    int64_t position = 0, reached = 0, count = part_count(type);
    const Element *first = cursor->next;
    enter_construct();
    while (cursor->next < cursor->end) {
        Element *element = cursor->next;
        Location at = element->value->location;
        if (element->designator && !owns_braces && element != first)
            break;
        if (element->designator) {
            position = follow_designator(type, element);
            cursor->has_jumped = true;
            if (translation.is_cuda && position < reached)
                error_at(at, "in C++, members are initialised in the order in "
                             "which they are declared");
            if (!is_union)
                construct_omitted(target, reached, position, at);
        } else {
            position = skip_padding(type, position);
            if (position >= count || (is_union && reached))
                break;
        }
        fill_part(part_target(target, position++), cursor);
        reached = position > reached ? position : reached;
    }
    if (is_complete(type) && !(is_union && reached))
        construct_omitted(target, reached, count, target.root->location);
    leave_construct();
    return reached;
}

static uint64_t bytes_stored(const Initialiser *initialiser, size_t first) {
    uint64_t bytes = 0;
    for (size_t i = first; i < initialiser->parts.count; i++)
        if (!initialiser->parts.items[i].bit_field)
            bytes += size_of(initialiser->parts.items[i].type);
    return bytes;
}

const Type *initialise_aggregate(Target target, Expression *braces) {
    const Type *type = target.type;
    Element *elements = braces->unresolved->elements.items;
    size_t count = braces->unresolved->elements.count;
    Cursor cursor = {elements, count ? elements + count : elements, false};
    size_t first_part = target.into->parts.count;
    if (is_variable_length(type) && !translation.is_cuda)
        error_at(braces->location,
                 "an array whose length is a variable cannot have an "
                 "initialiser; fill it with a loop or memset");
    if (is_variable_length(type)) {
        add_effect(target, initialise_variable_array(target.root, braces));
        return type;
    }
    int64_t reached = fill(target, &cursor, true);
    if (cursor.next != cursor.end)
        error_at(cursor.next->value->location, "too many values for a '%s'",
                 type_words(unqualified(type)));
    if (!is_complete(type))
        type = array_of(type->base, reached);
    if (cursor.has_jumped ||
        bytes_stored(target.into, first_part) != size_of(type))
        target.into->is_zeroed = true;
    return type;
}
