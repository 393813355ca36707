// Uses of the program's memory, by its own code and by the library.
#include "cpu/code.h"

// Some bytes that may be used. They are in an Object, in one of the machine's
// Allocations, or, if they are registered, in both.
typedef struct {
    uint8_t *data;
    uint8_t *known, *marks; // the Object's and the Allocation's; may be NULL
    Object *object;
    const Allocation *home;
} Span;

static Span span_of_allocation(uint64_t address, uint64_t size, bool writes) {
    Allocation *home = memory_at(address);
    if (!home || home->is_freed ||
        (home->kind != MANAGED && home->kind != PINNED) ||
        !region_holds(&home->region, address, size))
        fail_access(address, size, writes);
    if (cpu_hooks.touch)
        cpu_hooks.touch(home, address, size, writes);
    uint64_t offset = address - home->region.base;
    uint8_t *marks = home->region.marks;
    return (Span){.data = home->region.data + offset,
                  .marks = marks ? marks + offset : NULL,
                  .home = home};
}

static void touch_registered(uint64_t address, uint64_t size, bool writes) {
    Allocation *home = memory_at(address);
    if (home && !home->is_freed && cpu_hooks.touch)
        cpu_hooks.touch(
            home, address,
            smaller(size, home->region.base + home->region.size - address),
            writes);
}

static Span span_at(uint64_t address, uint64_t size, bool writes) {
    static uint8_t nothing;
    if (!size)
        return (Span){.data = &nothing};
    Object *object = object_near(address);
    if (object->kind == VACANT)
        return span_of_allocation(address, size, writes);
    if (object->is_dead || object->has_expired ||
        !object_holds(object, address, size) ||
        (writes && object->kind == CONSTANT_OBJECT))
        fail_access(address, size, writes);
    if (object->registrations)
        touch_registered(address, size, writes);
    uint64_t offset = address - object->base;
    return (Span){.data = object->data + offset,
                  .known = object->known ? object->known + offset : NULL,
                  .object = object};
}

static uint8_t unknown_bits(const Span *span, size_t i) {
    if (span->known)
        return (uint8_t)~span->known[i];
    return span->marks && span->marks[i] == NEVER_WRITTEN ? 0xFF : 0;
}

static bool has_unknown(const Span *span, size_t size) {
    if (span->marks)
        return memchr(span->marks, NEVER_WRITTEN, size);
    uint8_t all = 0xFF;
    for (size_t i = 0; span->known && i < size; i++)
        all &= span->known[i];
    return all != 0xFF;
}

static const Site *site_of_allocation(const Allocation *home) {
    static LIST(Site *) sites;
    EACH (site, sites)
        if ((*site)->home == home)
            return *site;
    return *PUSH(sites) =
               arena_copy(&cpu.arena, &(Site){.home = home}, sizeof(Site));
}

static const Site *source_of_unknown(const Span *span) {
    if (!span->object)
        return site_of_allocation(span->home);
    return span->object->undefined_from ? span->object->undefined_from
                                        : span->object->made_at;
}

static void give_values(const Span *span, size_t size) {
    if (span->known)
        memset(span->known, 0xFF, size);
    if (span->marks)
        memset(span->marks, 0, size);
}

// The machine has a mark for each byte, and not for each bit.
static void set_unknown_bits(const Span *span, size_t i, uint8_t bits) {
    if (span->known)
        span->known[i] = (uint8_t)~bits;
    if (span->marks)
        span->marks[i] = bits == 0xFF ? NEVER_WRITTEN : 0;
}

uint64_t load_checked(const Operation *operation, uint64_t address) {
    unsigned size = operation->size;
    Span span = span_at(address, size, false);
    uint64_t value = 0, bits = 0;
    for (unsigned i = 0; i < size; i++) {
        value |= (uint64_t)span.data[i] << 8 * i;
        bits |= (uint64_t)unknown_bits(&span, i) << 8 * i;
    }
    if (operation->action >= DO_LOAD_S8) {
        value = sign_extended(value, size);
        bits = sign_extended(bits, size);
    }
    if (bits && cpu.undefined)
        set_undefined(cpu.top, operation->d,
                      (Undefined){bits, source_of_unknown(&span)});
    return value;
}

void store_checked(const Operation *operation, uint64_t address,
                   uint64_t value) {
    Span span = span_at(address, operation->size, true);
    Undefined undefined = undefined_in(cpu.top, operation->b, operation->size);
    for (unsigned i = 0; i < operation->size; i++) {
        span.data[i] = (uint8_t)(value >> 8 * i);
        set_unknown_bits(&span, i, (uint8_t)(undefined.bits >> 8 * i));
    }
    if (undefined.bits && span.object)
        span.object->undefined_from = undefined.from;
}

const void *cpu_read(uint64_t address, uint64_t size) {
    return span_at(address, size, false).data;
}

const void *cpu_use(uint64_t address, uint64_t size) {
    Span span = span_at(address, size, false);
    if (has_unknown(&span, size))
        report_undefined(source_of_unknown(&span), NULL);
    return span.data;
}

void *cpu_write(uint64_t address, uint64_t size) {
    Span span = span_at(address, size, true);
    give_values(&span, size);
    return span.data;
}

uint64_t cpu_load(uint64_t address, unsigned size) {
    uint64_t value = 0;
    memcpy(&value, cpu_use(address, size), size);
    return value;
}

void cpu_store(uint64_t address, uint64_t value, unsigned size) {
    memcpy(cpu_write(address, size), &value, size);
}

void cpu_copy(uint64_t to, uint64_t from, uint64_t size) {
    Span source = span_at(from, size, false), target = span_at(to, size, true);
    memmove(target.data, source.data, size);
    if (!has_unknown(&source, size)) {
        give_values(&target, size);
        return;
    }
    if (target.object)
        target.object->undefined_from = source_of_unknown(&source);
    for (size_t n = 0; n < size; n++) {
        size_t i = to > from ? size - 1 - n : n; // as they may overlap
        set_unknown_bits(&target, i, unknown_bits(&source, i));
    }
}

uint8_t *cpu_marks(uint64_t address, uint64_t size) {
    Span span = span_at(address, size, false);
    if (!has_unknown(&span, size))
        return NULL;
    uint8_t *marks = allocate(size);
    for (size_t i = 0; i < size; i++)
        marks[i] = unknown_bits(&span, i) == 0xFF ? NEVER_WRITTEN : 0;
    return marks;
}

void cpu_unset(uint64_t address, uint64_t size) {
    Span span = span_at(address, size, true);
    Object *object = span.object;
    if (!object)
        return;
    if (!object->known)
        object->known = memset(allocate(object->size), 0xFF, object->size);
    memset(object->known + (address - object->base), 0, size);
    object->undefined_from = site_here("$copy");
}

static uint64_t room_after(const Span *span, uint64_t address) {
    return (span->object ? span->object->base + span->object->size
                         : span->home->region.base + span->home->region.size) -
           address;
}

const char *cpu_string_within(uint64_t address, uint64_t limit,
                              size_t *length) {
    *length = 0;
    if (!limit)
        return "";
    Span span = span_at(address, 1, false);
    uint64_t room = room_after(&span, address);
    *length = strnlen((const char *)span.data, smaller(room, limit));
    if (*length == room && room < limit)
        fail_string(address + room);
    return cpu_use(address, smaller(*length + 1, limit));
}

const char *cpu_string(uint64_t address) {
    size_t length;
    return cpu_string_within(address, UINT64_MAX, &length);
}

void *cpu_peek(uint64_t address, uint64_t size) {
    Object *object = object_near(address);
    return object->kind != VACANT && !object->is_dead &&
                   object_holds(object, address, size)
               ? object->data + (address - object->base)
               : NULL;
}

void *cpu_poke(uint64_t address, uint64_t size) {
    Object *object = object_near(address);
    void *data =
        object->kind == CONSTANT_OBJECT ? NULL : cpu_peek(address, size);
    if (data && object->known)
        memset(object->known + (address - object->base), 0xFF, size);
    return data;
}
