// Reads and writes scalars in memory.
#include "compiler/codegen/lower.h"

// No instruction needs more.
#define MAX_ALIGNMENT 16

Place place_at(Value *address, const Type *type) {
    return (Place){.address = address,
                   .type = type,
                   .alignment = smaller(alignment_of(type), MAX_ALIGNMENT),
                   .is_volatile = qualifiers_of(type) & QUALIFIER_VOLATILE};
}

Place part_of(Lowering *l, Place whole, uint64_t offset, const Type *type) {
    Place part = whole;
    part.address = emit_offset(l, whole.address, offset);
    part.type = type;
    part.bit_field = NULL;
    part.phase = (whole.phase + offset) % whole.alignment;
    part.is_volatile |= (qualifiers_of(type) & QUALIFIER_VOLATILE) != 0;
    return part;
}

Place new_temporary(const char *name, const Type *type) {
    Object *object =
        new_object(name, SPACE_LOCAL, size_of(type), alignment_of(type));
    return place_at(object->address, unqualified(type));
}

static Value *emit_access(Lowering *l, Place place, Value *stored) {
    Value *access =
        value_of(stored ? OP_STORE : OP_LOAD,
                 stored ? NOTHING : kind_of(place.type), place.address, stored);
    access->size = (uint8_t)size_of(place.type);
    access->is_signed = access->size < 4 && is_signed(place.type);
    access->is_volatile = place.is_volatile;
    access->is_whole = place.is_whole;
    access->alignment = place.alignment;
    access->phase = place.phase;
    return emit(l, access);
}

// A GPU cannot reach a misaligned member of a packed struct in one piece.
static bool needs_bytes(const Lowering *l, Place place) {
    return !l->target->is_host &&
           (place.alignment | place.phase) % size_of(place.type) != 0;
}

static Value *shifted(Lowering *l, Opcode op, bool is_signed, Value *value,
                      unsigned count) {
    return emit_binary(l, op, is_signed, value, constant_of(I32, count));
}

static Kind bits_kind(Kind kind) {
    return kind_size(kind) == 8 ? I64 : I32;
}

static Value *read_unit(Lowering *l, Place place) {
    if (!needs_bytes(l, place))
        return emit_access(l, place, NULL);
    Kind kind = kind_of(place.type);
    Value *bits = constant_of(bits_kind(kind), 0);
    for (unsigned i = 0; i < size_of(place.type); i++) {
        Value *byte = emit_access(
            l, part_of(l, place, i, basic_type(TYPE_UNSIGNED_CHAR)), NULL);
        byte = emit_convert(l, byte, bits->kind, false);
        bits = emit_binary(l, OP_OR, false, bits,
                           shifted(l, OP_SHIFT_LEFT, false, byte, 8 * i));
    }
    return emit_narrow(l, emit(l, value_of(OP_COPY, kind, bits, NULL)),
                       place.type);
}

static void write_unit(Lowering *l, Place place, Value *value) {
    if (!needs_bytes(l, place)) {
        emit_access(l, place, value);
        return;
    }
    const Type *type = basic_type(TYPE_UNSIGNED_CHAR);
    Value *bits =
        emit(l, value_of(OP_COPY, bits_kind(value->kind), value, NULL));
    for (unsigned i = 0; i < size_of(place.type); i++) {
        Value *byte = emit_convert(
            l, shifted(l, OP_SHIFT_RIGHT, false, bits, 8 * i), I32, false);
        emit_access(l, part_of(l, place, i, type), emit_narrow(l, byte, type));
    }
}

static Value *extract_field(Lowering *l, Place place, Value *unit,
                            unsigned offset) {
    unsigned spare = 8 * kind_size(unit->kind) - place.bit_field->bit_width;
    Value *top = shifted(l, OP_SHIFT_LEFT, false, unit, spare - offset);
    return shifted(l, OP_SHIFT_RIGHT, is_signed(place.type), top, spare);
}

// Only the bytes that hold the field are touched, if a smaller integer covers
// them: its declared type may reach past the end of a packed struct.
static Place unit_of_field(Lowering *l, Place place, unsigned *offset) {
    static const TypeKind kinds[] = {TYPE_UNSIGNED_CHAR, TYPE_UNSIGNED_SHORT,
                                     TYPE_UNSIGNED, TYPE_UNSIGNED_LONG};
    const Member *field = place.bit_field;
    unsigned level = 0, last = field->bit_offset + field->bit_width - 1;
    while (level < 3 && field->bit_offset >> (3 + level) != last >> (3 + level))
        level++;
    *offset = field->bit_offset % (8u << level);
    return part_of(l, place, (field->bit_offset - *offset) / 8,
                   basic_type(kinds[level]));
}

Value *read_place(Lowering *l, Place place) {
    if (!place.bit_field)
        return read_unit(l, place);
    unsigned offset;
    Value *unit = read_unit(l, unit_of_field(l, place, &offset));
    return emit_convert(l, extract_field(l, place, unit, offset),
                        kind_of(place.type), is_signed(place.type));
}

// The device's checks follow whole bytes, so a field that has been written
// would seem unset for as long as its neighbours were.
static Value *read_for_update(Lowering *l, Place unit) {
    Value *old = read_unit(l, unit);
    return l->target->is_host || l->target->is_optimised
               ? old
               : emit(l, value_of(OP_DEFINED, old->kind, old, NULL));
}

Value *write_place(Lowering *l, Place place, Value *value) {
    if (!place.bit_field) {
        write_unit(l, place, value);
        return value;
    }
    unsigned offset;
    Place unit = unit_of_field(l, place, &offset);
    Kind kind = kind_of(unit.type);
    uint64_t mask = UINT64_MAX >> (64 - place.bit_field->bit_width) << offset;
    Value *field = shifted(l, OP_SHIFT_LEFT, false,
                           emit_convert(l, value, kind, false), offset);
    field = emit_binary(l, OP_AND, false, field, constant_of(kind, mask));
    Value *rest = emit_binary(l, OP_AND, false, read_for_update(l, unit),
                              constant_of(kind, ~mask));
    write_unit(l, unit, emit_binary(l, OP_OR, false, rest, field));
    return extract_field(l, place, value, 0);
}
