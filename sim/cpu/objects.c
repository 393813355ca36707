#include "cpu/objects.h"

#define HEAP_START 0x556000000000ull
#define HEAP_END 0x700000000000ull
#define STACK_END 0x7FFD00000000ull

// There is room to keep the first objects of each kind very far apart.
#define WIDE_COUNT 256
#define WIDE_CLASS 2

// A dead object keeps its slot until this many of its class have died since.
static const struct {
    unsigned slot_bits;
    uint64_t max_size;
    unsigned dead_blocks, dead_locals;
} classes[] = {{18, 16 << 10, 1 << 16, 1024},
               {24, 1 << 20, 4096, 1024},
               {30, 64 << 20, 1024, 256},
               {36, MAX_OBJECT_BYTES, 16, 0}};

typedef struct {
    Zone *zone; // that is being filled
    Object *oldest_dead, *newest_dead;
    unsigned dead_count;
} Pool;

Zone *cpu_zones[ZONE_COUNT];
Object no_object;

static Pool pools[2][COUNT(classes)]; // the second are the stack's
static uint64_t made[HEAP_OBJECT + 1];

static unsigned slots_in_zone(unsigned slot_bits) {
    return slot_bits < ZONE_BITS ? 1u << (ZONE_BITS - slot_bits) : 1;
}

// The heap grows up and the stack grows down, as in Linux.
static Zone *new_zone(unsigned slot_bits, bool is_stack) {
    static uint64_t heap_top = HEAP_START, stack_bottom = STACK_END;
    uint64_t span = 1ull << larger(slot_bits, ZONE_BITS);
    if (span > (is_stack ? stack_bottom - HEAP_END : HEAP_END - heap_top))
        return NULL;
    Zone *zone =
        calloc(1, sizeof(Zone) + slots_in_zone(slot_bits) * sizeof(Object));
    if (!zone)
        return NULL;
    zone->slot_bits = slot_bits;
    zone->base = is_stack ? (stack_bottom -= span) : (heap_top += span) - span;
    for (uint64_t offset = 0; offset < span; offset += 1ull << ZONE_BITS)
        cpu_zones[(zone->base + offset - CPU_START) >> ZONE_BITS] = zone;
    return zone;
}

// Leaves the object's base somewhere in its slot.
static Object *take_slot(unsigned class, bool is_stack) {
    Pool *pool = &pools[is_stack][class];
    if (pool->dead_count >
        (is_stack ? classes[class].dead_locals : classes[class].dead_blocks)) {
        Object *object = pool->oldest_dead;
        pool->oldest_dead = object->next;
        pool->dead_count--;
        return object;
    }
    unsigned bits = classes[class].slot_bits;
    if (!pool->zone || pool->zone->used == slots_in_zone(bits))
        pool->zone = new_zone(bits, is_stack);
    if (!pool->zone)
        return NULL;
    uint64_t index = pool->zone->used++;
    pool->zone->objects[index].base = pool->zone->base + (index << bits);
    return &pool->zone->objects[index];
}

Object *object_make(Site *site, uint64_t size, uint64_t alignment) {
    uint64_t number = made[site->kind]++;
    unsigned class = number < WIDE_COUNT ? WIDE_CLASS : 0;
    while (class < COUNT(classes) &&
           larger(size, alignment) > classes[class].max_size)
        class++;
    Object *object = class < COUNT(classes)
                         ? take_slot(class, site->kind == LOCAL_OBJECT)
                         : NULL;
    if (!object)
        return NULL;
    // The place in the slot varies, so that neither a round stride nor a
    // pointer to the slot's last object is likely to hit this one.
    unsigned bits = classes[class].slot_bits;
    uint64_t middle = (object->base >> bits << bits) + (1ull << (bits - 1));
    uint64_t shift = (number + 1) * 0x9E3779B97F4A7C15u >> (66 - bits);
    *object = (Object){.base = (middle - shift) & -larger(alignment, 16),
                       .readable = size,
                       .writable = site->kind == CONSTANT_OBJECT ? 0 : size,
                       .size = size,
                       .made_at = site,
                       .kind = site->kind,
                       .slot_class = class,
                       .is_reused = object->is_dead};
    return object;
}

void object_update_limits(Object *object) {
    object->readable =
        object->registrations || object->has_expired ? 0 : object->size;
    object->writable = object->kind == CONSTANT_OBJECT ? 0 : object->readable;
}

void object_retire(Object *object) {
    Pool *pool = &pools[object->kind == LOCAL_OBJECT][object->slot_class];
    object->is_dead = true;
    object->readable = object->writable = 0;
    if (pool->dead_count++)
        pool->newest_dead->next = object;
    else
        pool->oldest_dead = object;
    pool->newest_dead = object;
}

void objects_visit(void (*visit)(Object *object)) {
    for (size_t i = 0; i < ZONE_COUNT; i++) {
        Zone *zone = cpu_zones[i];
        if (!zone || (i > 0 && zone == cpu_zones[i - 1]))
            continue;
        for (unsigned slot = 0; slot < zone->used; slot++)
            if (!zone->objects[slot].is_dead)
                visit(&zone->objects[slot]);
    }
}

static HostKind host_kind(const Object *object) {
    if (object->kind == HEAP_OBJECT)
        return object->is_dead ? FREED_BLOCK : HEAP_BLOCK;
    if (object->kind == LOCAL_OBJECT)
        return object->is_dead ? STACK_FRAME : LOCAL_VARIABLE;
    return GLOBAL_VARIABLE;
}

CpuObject cpu_object_near(uint64_t address) {
    const Object *object = object_near(address);
    if (object->kind == VACANT)
        return (CpuObject){0};
    const char *name = object->made_at->name;
    return (CpuObject){
        .kind = host_kind(object),
        .base = object->base,
        .size = object->size,
        .name = object->kind == HEAP_OBJECT || *name == '$' ? NULL : name,
        .is_read_only = object->kind == CONSTANT_OBJECT,
        .allocator = object->allocator,
        .made_at = site_trace(object->made_at),
        .freed_at = site_trace(object->freed_at)};
}

void cpu_set_registered(uint64_t address, bool is_registered) {
    Object *object = object_near(address);
    if (object->kind == VACANT || object->is_dead ||
        (!is_registered && !object->registrations))
        return;
    object->registrations += is_registered ? 1 : -1;
    object_update_limits(object);
    // A kernel's writes to it are not seen here.
    if (object->known)
        memset(object->known, 0xFF, object->size);
}
