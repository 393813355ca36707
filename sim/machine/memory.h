// The device's address space.
//
// Device addresses lie where a Linux process maps nothing, so host code that
// follows one crashes, and they are the same on every run. Allocations are far
// apart, so a stray index lands in none of them, and nearest to its own.
#pragma once
#include "ptx/ptx.h"

#define SHARED_WINDOW 0x1C0000000000ull
#define LOCAL_WINDOW 0x1D0000000000ull
#define PARAMETER_WINDOW 0x1E0000000000ull
#define FUNCTION_WINDOW 0x1F0000000000ull
#define DEVICE_START 0x200000000000ull
#define DEVICE_END 0x500000000000ull

// The shared and local windows are cut into bays of 1 MB. Each holds one
// variable, or one function's locals, some way in from its start.
#define BAY_BITS 20
#define BAY_MARGIN (256u << 10)
#define BAY_COUNT 4096

static inline uint64_t window_of(uint64_t address) {
    return address >> 32 << 32;
}

static inline unsigned bay_of(uint64_t address) {
    return (uint32_t)address >> BAY_BITS;
}

static inline uint64_t bay_start(unsigned bay) {
    return ((uint64_t)bay << BAY_BITS) + BAY_MARGIN;
}

// Beside each byte there may be a mark: 0 if it holds a value, this if nothing
// has been written to it, and otherwise whatever the checks like.
#define NEVER_WRITTEN 1

// Bytes that are contiguous both for the program and for us.
typedef struct {
    uint64_t base, size;
    uint8_t *data, *marks;
    uint64_t lane_stride; // not 0 if each lane has its own copy
    Space space;
    const char *name; // of the variable, if it is one
    void *history;    // the race check's, who frees it with forget_history
} Region;

// The host's call stack at some moment.
typedef struct {
    void *frames[12];
    int count;
    bool is_script; // then each frame is a Spot, and not an address
} Trace;

// clang-format off
typedef enum {
    DEVICE_MEMORY, DEVICE_VARIABLE, DEVICE_HEAP, MANAGED, PINNED, REGISTERED
} MemoryKind;
// clang-format on

typedef struct Copies Copies; // the checks' own

typedef struct {
    Region region; // first, so that a global Region is its Allocation
    MemoryKind kind;
    int device;
    unsigned flags;
    bool is_freed;
    bool was_reset;        // it was cudaDeviceReset that freed it
    bool has_own_pages;    // in the host's address space
    uint64_t freed_number; // counts the frees, to tell the old from the recent
    const char *made_by;   // the name of the call
    Trace made_at, freed_at;
    const Place *made_in; // for malloc in a kernel
    Copies *copies;
    bool has_host_input; // something has been copied into it from the host
    const void *context; // that it ends with, if the driver made it
} Allocation;

typedef struct {
    bool keep_marks;
    void (*forget_history)(Region *region);
} MemoryOptions;

extern MemoryOptions memory_options;

// NULL if the host cannot supply the memory.
Allocation *memory_allocate(MemoryKind kind, int device, uint64_t size);
Allocation *memory_register(uint64_t address, uint64_t size);
void memory_free(Allocation *allocation);
void memory_free_device(int device);
void memory_free_context(const void *context);
void memory_forget_old(void); // between launches only

typedef void Visitor(Allocation *allocation, void *context);
void memory_visit_live(Visitor *visit, void *context);

// Both also find freed allocations, and return NULL if there is none.
Allocation *memory_at(uint64_t address);
Allocation *memory_near(uint64_t address);

bool memory_overlaps(uint64_t address, uint64_t size);
uint64_t memory_in_use(int device, MemoryKind kind);

static inline bool is_device_address(uint64_t address) {
    return address >= DEVICE_START && address < DEVICE_END;
}

static inline bool region_holds(const Region *region, uint64_t address,
                                uint64_t size) {
    return size <= region->size &&
           address - region->base <= region->size - size;
}
