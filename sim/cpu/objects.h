// The CPU's address space.
//
// Each object lies near the middle of a slot that is far bigger than it is, so
// a stray index lands in no object, and still shows which one it was meant for.
// Slots of one size are grouped in zones, so finding one takes no search.
#pragma once
#include "cpu/cpu.h"

// clang-format off
typedef enum {
    VACANT, GLOBAL_OBJECT, CONSTANT_OBJECT, LOCAL_OBJECT, HEAP_OBJECT
} ObjectKind;
// clang-format on

#define SITE_DEPTH 3

// Where an object or an undefined value was made, or where a block was freed.
typedef struct Site {
    ObjectKind kind;
    const char *name; // of a variable, or of the function that gave out a block
    const Spot *spots[SITE_DEPTH]; // the line and its callers, or NULL
    const Allocation *home;        // instead, for memory that is the machine's
    struct Site *next;             // with the same hash
    uint64_t leaked_blocks, leaked_bytes;
} Site;

typedef struct Object {
    uint64_t base;
    uint64_t readable, writable; // its size, or 0 if a use needs a closer look
    uint8_t *data;
    uint8_t *known; // a bit for each bit that has a value; NULL if all do
    uint64_t size;
    Site *made_at;
    const Site *freed_at;
    const Site *undefined_from; // the last undefined value that was stored here
    struct Object *next;        // among the live locals, or the dead
    uint32_t registrations;
    uint8_t kind, allocator, slot_class;
    bool is_dead : 1, is_reused : 1, is_reached : 1;
    bool has_expired : 1; // a local whose block has ended
} Object;

typedef struct {
    uint64_t base;
    unsigned slot_bits, used;
    Object objects[];
} Zone;

#define ZONE_BITS 32
#define ZONE_COUNT ((CPU_END - CPU_START) >> ZONE_BITS)
#define MAX_OBJECT_BYTES (16ull << 30)

// Functions have addresses too, below the first object.
#define CODE_START 0x555555554000ull
#define CODE_STEP 16

extern Zone *cpu_zones[ZONE_COUNT];
extern Object no_object;

// The object whose slot holds the address; it may be VACANT.
static inline Object *object_near(uint64_t address) {
    uint64_t index = (address - CPU_START) >> ZONE_BITS;
    Zone *zone = index < ZONE_COUNT ? cpu_zones[index] : NULL;
    return zone ? &zone->objects[(address - zone->base) >> zone->slot_bits]
                : &no_object;
}

static inline bool object_holds(const Object *object, uint64_t address,
                                uint64_t size) {
    return size <= object->size &&
           address - object->base <= object->size - size;
}

// objects.c. The caller supplies the bytes. NULL if there are no addresses
// left.
Object *object_make(Site *site, uint64_t size, uint64_t alignment);
void object_retire(Object *object);
void object_update_limits(Object *object); // its readable and writable
void objects_visit(void (*visit)(Object *object));

// sites.c
Site *site_here(const char *name);
Site *site_of_symbol(const char *symbol, ObjectKind kind);
void sites_visit(void (*visit)(Site *site));
Trace site_trace(const Site *site);
void remember_file(const Place *place);

// heap_leaks.c. Returns whether there were any.
bool report_heap_leaks(void);

// diagnoses.c
const char *library_words(void); // for the Extern that is running
void note_current_callers(void);
_Noreturn void fail_access(uint64_t address, uint64_t size, bool writes);
_Noreturn void fail_string(uint64_t end);
_Noreturn void fail_free(uint64_t address, Allocator allocator);
_Noreturn void fail_call(uint64_t address, unsigned argument_count);
_Noreturn void fail_division(bool is_by_zero);
_Noreturn void fail_stack(const Site *local, uint64_t size);
_Noreturn void fail_trap(void);
void report_mismatch(const Object *block, Allocator allocator);
