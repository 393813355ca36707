// The evaluator's memory.
#include "compiler/evaluator/evaluator.h"

#define MAX_LOCAL_BYTES (64 << 20)    // in one evaluation
#define MAX_LASTING_BYTES (256 << 20) // in all

static void *take(Evaluation *evaluation, bool is_local, uint64_t bytes) {
    static uint64_t lasting_bytes;
    if (is_local) {
        evaluation->bytes += bytes;
        if (evaluation->bytes <= MAX_LOCAL_BYTES)
            return arena_take(&evaluation->arena, bytes);
        exceed_limit(evaluation);
        return NULL;
    }
    lasting_bytes += bytes;
    if (lasting_bytes > MAX_LASTING_BYTES)
        refuse_at(evaluation->at, "more than %d MiB of initialised variables",
                  MAX_LASTING_BYTES >> 20);
    return compiler_take(bytes);
}

// There is one for each symbol, whichever evaluation asks.
Object *lasting_object(const Symbol *symbol) {
    static Map objects;
    Object *object = map_get(&objects, symbol);
    if (!object) {
        object = NEW(Object);
        object->symbol = symbol;
        map_put(&objects, symbol, object);
    }
    return object;
}

static Object *find_local(Evaluation *evaluation, const Frame *frame,
                          const Symbol *symbol) {
    Object *object = frame->locals;
    for (; object && object->symbol != symbol; object = object->next)
        evaluation->bytes++; // so that a long search counts towards the limits
    return object;
}

Object *find_object(Evaluation *evaluation, const Symbol *symbol) {
    Object *object = find_local(evaluation, evaluation->frame, symbol);
    return object ? object : lasting_object(symbol);
}

Object *declare_local(Evaluation *evaluation, Frame *frame,
                      const Symbol *symbol) {
    Object *object = find_local(evaluation, frame, symbol);
    if (!object) {
        object = arena_take(&evaluation->arena, sizeof *object);
        evaluation->bytes += sizeof *object;
        object->next = frame->locals;
        frame->locals = object;
    }
    *object = (Object){.symbol = symbol,
                       .size = size_of(symbol->type),
                       .is_known = true,
                       .is_local = true,
                       .next = object->next};
    if (evaluation->bytes > MAX_LOCAL_BYTES)
        exceed_limit(evaluation);
    return object;
}

void run_constant_initialiser(Evaluation *evaluation, Object *object) {
    const Initialiser *initialiser = object->symbol->initialiser;
    if (!initialiser)
        return;
    EACH (part, initialiser->parts) {
        Value value = evaluate_value(evaluation, part->value);
        if (part->type->kind != TYPE_VOID)
            store_value(evaluation,
                        (Value){.integer = part->offset, .object = object},
                        part->type, part->bit_field, value);
    }
}

static void forget_if_it_points_to_locals(Evaluation *evaluation,
                                          Object *object) {
    for (uint64_t i = 0; object->targets && i < object->size / 8; i++)
        if (object->targets[i] && object->targets[i]->is_local)
            not_constant(evaluation,
                         "it holds the address of a temporary object");
    if (evaluation->failure)
        *object = (Object){.symbol = object->symbol};
}

// Only success is remembered, since a function that is called may yet be
// defined.
void initialise_lasting_object(Evaluation *evaluation, Object *object) {
    if (object->is_known)
        return;
    Frame frame = {0}, *outer = evaluation->frame;
    evaluation->frame = &frame;
    object->size = size_of(object->symbol->type);
    object->is_known = object->is_being_initialised = true;
    run_constant_initialiser(evaluation, object);
    object->is_being_initialised = false;
    evaluation->frame = outer;
    forget_if_it_points_to_locals(evaluation, object);
}

// This is more than C++ promises, and about what gcc does.
static bool never_changes(const Symbol *symbol) {
    unsigned qualifiers = qualifiers_of(symbol->type);
    if (qualifiers & QUALIFIER_VOLATILE || !symbol->initialiser)
        return false;
    return symbol->is_constant || symbol->is_constexpr ||
           symbol->type->is_reference || qualifiers & QUALIFIER_CONST;
}

static bool is_inside(Evaluation *evaluation, Value address, uint64_t size) {
    if (!address.object || address.integer > address.object->size ||
        size > address.object->size - address.integer)
        not_constant(evaluation, "it reaches outside the bounds of an object");
    return !evaluation->failure;
}

static bool can_read(Evaluation *evaluation, Value address, uint64_t size) {
    Object *object = address.object;
    if (evaluation->failure || !object || object->is_local || object->is_string)
        return is_inside(evaluation, address, size);
    const Symbol *symbol = object->symbol;
    if (object->is_being_initialised && is_scalar(symbol->type))
        not_constant(evaluation, "it depends on its own value");
    else if (never_changes(symbol))
        initialise_lasting_object(evaluation, object);
    else if (!object->is_being_initialised)
        not_constant(
            evaluation,
            intern_format("the value of '%s' is not known until the program "
                          "runs",
                          symbol->name ? symbol->name : "this"));
    return is_inside(evaluation, address, size);
}

static bool can_write(Evaluation *evaluation, Value address, uint64_t size) {
    Object *object = address.object;
    if (object && !object->is_local && !object->is_being_initialised)
        not_constant(evaluation, "it changes a variable");
    return is_inside(evaluation, address, size);
}

static Object *target_at(const Object *object, uint64_t offset) {
    return object->targets ? object->targets[offset / 8] : NULL;
}

static bool is_whole_address(uint64_t offset, uint64_t size) {
    return offset % 8 == 0 && size == 8;
}

static Value read_bits(Evaluation *evaluation, Value address, uint64_t size) {
    Value value = {0};
    if (!can_read(evaluation, address, size) || !address.object->bytes)
        return value;
    memcpy(&value.integer, address.object->bytes + address.integer, size);
    value.object = target_at(address.object, address.integer);
    if (value.object && !is_whole_address(address.integer, size))
        return not_constant(evaluation, "it takes an address apart");
    return value;
}

static void write_bits(Evaluation *evaluation, Value address, uint64_t size,
                       Value value) {
    if (!can_write(evaluation, address, size))
        return;
    Object *object = address.object;
    if (value.object && !is_whole_address(address.integer, size))
        not_constant(evaluation, "it stores an address that is not aligned");
    if (!object->bytes && (value.integer || value.object))
        object->bytes = take(evaluation, object->is_local, object->size);
    if (!object->targets && value.object)
        object->targets = take(evaluation, object->is_local,
                               (object->size / 8 + 1) * sizeof(Object *));
    if (object->bytes)
        memcpy(object->bytes + address.integer, &value.integer, size);
    if (object->targets)
        object->targets[address.integer / 8] = value.object;
}

// In a packed struct, a bit-field's type may reach beyond the object.
static uint64_t bytes_holding(const Type *type, const Member *bit_field) {
    if (!bit_field)
        return size_of(type);
    return smaller((bit_field->bit_offset + bit_field->bit_width + 7) / 8, 8);
}

Value load_value(Evaluation *evaluation, Value address, const Type *type,
                 const Member *bit_field) {
    if (!is_scalar(type))
        return address;
    if (type->qualifiers & QUALIFIER_VOLATILE)
        return not_constant(evaluation, "it reads something volatile");
    Value value =
        read_bits(evaluation, address, bytes_holding(type, bit_field));
    if (type->kind == TYPE_FLOAT) {
        float single;
        memcpy(&single, &value.integer, sizeof single);
        return (Value){.real = single};
    }
    if (type->kind == TYPE_DOUBLE) {
        double real;
        memcpy(&real, &value.integer, sizeof real);
        return (Value){.real = real};
    }
    if (bit_field)
        value.integer >>= bit_field->bit_offset;
    value.integer = extend_bits(
        value.integer, bit_field ? bit_field->bit_width : 8 * size_of(type),
        is_signed(type));
    return value;
}

static void copy_bytes(Evaluation *evaluation, Value to, Value from,
                       uint64_t size) {
    for (uint64_t done = 0; done < size && descend(evaluation);) {
        bool is_aligned = from.integer % 8 == 0 && size - done >= 8;
        uint64_t piece = is_aligned ? 8 : 1;
        write_bits(evaluation, to, piece, read_bits(evaluation, from, piece));
        done += piece;
        from.integer += piece;
        to.integer += piece;
        evaluation->depth--;
    }
}

void store_value(Evaluation *evaluation, Value address, const Type *type,
                 const Member *bit_field, Value value) {
    uint64_t size = bytes_holding(type, bit_field);
    if (!is_scalar(type)) {
        copy_bytes(evaluation, address, value, size);
        return;
    }
    if (type->kind == TYPE_FLOAT) {
        float single = (float)value.real;
        memcpy(&value.integer, &single, sizeof single);
    } else if (type->kind == TYPE_DOUBLE) {
        memcpy(&value.integer, &value.real, sizeof value.real);
    } else if (bit_field) {
        uint64_t mask = extend_bits(UINT64_MAX, bit_field->bit_width, false)
                        << bit_field->bit_offset;
        uint64_t others = read_bits(evaluation, address, size).integer & ~mask;
        value.integer =
            others | (value.integer << bit_field->bit_offset & mask);
    }
    write_bits(evaluation, address, size, value);
}
