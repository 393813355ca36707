// Copies, clears and initialises whole objects. A small one is moved scalar by
// scalar, so that it can be kept in registers.
#include "compiler/codegen/lower.h"

#define MAX_DEVICE_SCALARS 256
#define MAX_HOST_SCALARS 16

typedef struct {
    uint64_t offset;
    const Type *type;
    Value *value;
} Scalar;

typedef struct {
    LIST(Scalar) list;
    size_t limit;
    uint64_t end; // of the last
} Scalars;

static const Type *unsigned_of_size(uint64_t size) {
    return basic_type(size == 1   ? TYPE_UNSIGNED_CHAR
                      : size == 2 ? TYPE_UNSIGNED_SHORT
                      : size == 4 ? TYPE_UNSIGNED
                                  : TYPE_UNSIGNED_LONG);
}

static bool add_scalar(Scalars *scalars, const Type *type) {
    *PUSH(scalars->list) = (Scalar){scalars->end, type, NULL};
    scalars->end += size_of(type);
    return scalars->list.count <= scalars->limit;
}

// For padding, unions and bit-fields.
static bool add_bytes(Scalars *scalars, uint64_t end, uint64_t alignment) {
    while (scalars->end < end) {
        uint64_t size = 8;
        while (size > 1 &&
               ((scalars->end | alignment) % size || scalars->end + size > end))
            size /= 2;
        if (!add_scalar(scalars, unsigned_of_size(size)))
            return false;
    }
    return true;
}

// False if there are too many.
static bool add_scalars(Scalars *scalars, const Type *type) {
    uint64_t start = scalars->end, end = start + size_of(type);
    if (is_scalar(type))
        return add_scalar(scalars, type);
    if (start == end)
        return true;
    if (type->kind == TYPE_ARRAY) {
        while (scalars->end < end)
            if (!add_scalars(scalars, type->base))
                return false;
        return true;
    }
    uint64_t alignment = alignment_of(type);
    EACH (member, type->record->members)
        if (!member->is_bit_field && !type->record->is_union &&
            !(add_bytes(scalars, start + member->offset, alignment) &&
              add_scalars(scalars, member->type)))
            return false;
    return add_bytes(scalars, end, alignment);
}

static void move_scalars(Lowering *l, const Scalars *scalars, Place to,
                         const Place *from) {
    to.is_whole = true;
    EACH (scalar, scalars->list) {
        if (from) {
            Place part = part_of(l, *from, scalar->offset, scalar->type);
            part.is_whole = true;
            scalar->value = read_place(l, part);
        } else {
            scalar->value = constant_of(kind_of(scalar->type), 0);
        }
    }
    EACH (scalar, scalars->list)
        write_place(l, part_of(l, to, scalar->offset, scalar->type),
                    scalar->value);
}

static void move_in_loop(Lowering *l, Place to, const Place *from) {
    unsigned alignments = 8 | to.alignment | to.phase | size_of(to.type) % 8 |
                          (from ? from->alignment | from->phase : 0);
    const Type *unit = unsigned_of_size(alignments & -alignments);
    Value *counter = new_slot();
    Block *body = NEW(Block), *end = NEW(Block);
    emit(l, slot_store(counter, constant_of(I64, 0)));
    begin_block(l, body);
    Value *offset = emit(l, slot_load(counter, I64));
    Value *value = constant_of(kind_of(unit), 0);
    if (from)
        value = read_place(
            l, place_at(emit_binary(l, OP_ADD, false, from->address, offset),
                        unit));
    write_place(
        l, place_at(emit_binary(l, OP_ADD, false, to.address, offset), unit),
        value);
    offset = emit_offset(l, offset, size_of(unit));
    emit(l, slot_store(counter, offset));
    emit_branch(l,
                emit_binary(l, OP_NOT_EQUAL, false, offset,
                            constant_of(I64, size_of(to.type))),
                body, end);
    begin_block(l, end);
}

// With nothing to copy from, it stores zeros.
static void move_object(Lowering *l, Place to, const Place *from) {
    Scalars scalars = {.limit = l->target->is_host ? MAX_HOST_SCALARS
                                                   : MAX_DEVICE_SCALARS};
    Value *size = constant_of(I64, size_of(to.type));
    if (add_scalars(&scalars, to.type))
        move_scalars(l, &scalars, to, from);
    else if (!l->target->is_host)
        move_in_loop(l, to, from);
    else if (from)
        call_runtime(l, "memmove", "llll",
                     (Value *[]){to.address, from->address, size});
    else
        call_runtime(l, "memset", "llil",
                     (Value *[]){to.address, constant_of(I32, 0), size});
    free(scalars.list.items);
}

void copy_object(Lowering *l, Place to, Place from) {
    move_object(l, to, &from);
}

void clear_object(Lowering *l, Place place) {
    move_object(l, place, NULL);
}

void store_expression(Lowering *l, Place to, const Expression *value) {
    if (is_scalar(to.type))
        write_place(l, to, lower_value(l, value));
    else
        copy_object(l, to, lower_place(l, value, FOR_READING));
}

// Whether the parts follow each other to the end, and leave no gap.
static bool covers(const Initialiser *initialiser, uint64_t size) {
    uint64_t end = 0;
    EACH (part, initialiser->parts) {
        if (part->offset != end || part->bit_field)
            return false;
        end += size_of(part->type);
    }
    return end == size;
}

void initialise_object(Lowering *l, Place place,
                       const Initialiser *initialiser) {
    if (initialiser->is_zeroed && !covers(initialiser, size_of(place.type)))
        clear_object(l, place);
    EACH (part, initialiser->parts) {
        if (part->type->kind == TYPE_VOID) {
            lower_effects(l, part->value);
            continue;
        }
        Place to = part_of(l, place, part->offset, part->type);
        to.bit_field = part->bit_field;
        store_expression(l, to, part->value);
    }
}
