#include "machine/memory.h"
#include "base/protocol.h"
#include "host/resources.h"

// No int index of a 4-byte type can cross the wide gap. When the addresses are
// half gone the gaps shrink.
#define WIDE_GAP (32ull << 30)
#define NARROW_GAP (1ull << 20)
#define MAX_REMEMBERED 16384

MemoryOptions memory_options;

static LIST(Allocation *) table; // by address
static size_t freed_count;
static uint64_t frees;
// A running block may still point to a record that has been forgotten, so
// records are used again and never given back.
static LIST(Allocation *) spares;
static uint64_t next_address = DEVICE_START;
static uint64_t in_use[MAX_DEVICES][REGISTERED + 1];

// How many allocations begin at or below the address.
static size_t count_below(uint64_t address) {
    size_t low = 0, high = table.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (table.items[middle]->region.base <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint64_t end_of(const Allocation *allocation) {
    return allocation->region.base + allocation->region.size;
}

Allocation *memory_at(uint64_t address) {
    size_t below = count_below(address);
    return below && address < end_of(table.items[below - 1])
               ? table.items[below - 1]
               : NULL;
}

static uint64_t distance(const Allocation *allocation, uint64_t address) {
    if (address < allocation->region.base)
        return allocation->region.base - address;
    return address < end_of(allocation) ? 0 : address - end_of(allocation);
}

Allocation *memory_near(uint64_t address) {
    size_t below = count_below(address);
    Allocation *best = below ? table.items[below - 1] : NULL;
    if (below < table.count && (!best || distance(table.items[below], address) <
                                             distance(best, address)))
        best = table.items[below];
    if (!best)
        return NULL;
    bool is_on_host = !is_device_address(best->region.base);
    return distance(best, address) <= (is_on_host ? 4096 : WIDE_GAP) ? best
                                                                     : NULL;
}

bool memory_overlaps(uint64_t address, uint64_t size) {
    for (size_t i = count_below(address + size - 1);
         i > 0 && end_of(table.items[i - 1]) > address; i--)
        if (!table.items[i - 1]->is_freed)
            return true;
    return false;
}

uint64_t memory_in_use(int device, MemoryKind kind) {
    return in_use[device][kind];
}

static bool owns_host_memory(MemoryKind kind) {
    return kind == MANAGED || kind == PINNED;
}

static void discard(Allocation *allocation) {
    if (owns_host_memory(allocation->kind))
        discard_pages(allocation);
    *PUSH(spares) = allocation;
}

static void forget_freed(uint64_t latest_to_keep) {
    size_t kept = 0;
    EACH (entry, table) {
        if ((*entry)->is_freed &&
            frees - (*entry)->freed_number >= latest_to_keep) {
            discard(*entry);
            freed_count--;
        } else {
            table.items[kept++] = *entry;
        }
    }
    table.count = kept;
}

static bool forget_if_crowded(void) {
    bool is_exhausted = next_address > DEVICE_END - WIDE_GAP * 8;
    if (freed_count <= MAX_REMEMBERED && !is_exhausted)
        return false;
    forget_freed(is_exhausted ? 0 : MAX_REMEMBERED / 4);
    if (is_exhausted)
        next_address = DEVICE_START;
    return true;
}

// A kernel's small blocks do not start again like this, as they would fill the
// wide gaps.
void memory_forget_old(void) {
    if (forget_if_crowded())
        next_address = DEVICE_START;
}

static uint64_t choose_address(MemoryKind kind, uint64_t size) {
    for (;;) {
        bool is_plentiful = next_address < (DEVICE_START + DEVICE_END) / 2;
        uint64_t gap =
            is_plentiful && kind != DEVICE_HEAP ? WIDE_GAP : NARROW_GAP;
        uint64_t address = round_up(next_address + gap, NARROW_GAP);
        size_t below = count_below(address + size + NARROW_GAP);
        if (!below || end_of(table.items[below - 1]) + NARROW_GAP <= address) {
            next_address = address + size;
            return address;
        }
        next_address = end_of(table.items[below - 1]);
    }
}

static Allocation *enter(Allocation draft) {
    Allocation *allocation = spares.count ? spares.items[--spares.count]
                                          : allocate(sizeof *allocation);
    *allocation = draft;
    size_t at = count_below(draft.region.base);
    (void)PUSH(table);
    memmove((void *)&table.items[at + 1], (void *)&table.items[at],
            (table.count - 1 - at) * sizeof(Allocation *));
    in_use[draft.device][draft.kind] += draft.region.size;
    return table.items[at] = allocation;
}

static bool open_on_device(Allocation *draft) {
    Region *region = &draft->region;
    // Variables start as zero.
    bool has_marks =
        memory_options.keep_marks && draft->kind != DEVICE_VARIABLE;
    region->data = reserve(region->size);
    region->marks = region->data && has_marks ? reserve(region->size) : NULL;
    if (!region->data || (has_marks && !region->marks)) {
        release(region->data, region->size);
        return false;
    }
    if (has_marks)
        memset(region->marks, NEVER_WRITTEN, region->size);
    region->base = choose_address(draft->kind, region->size);
    return true;
}

Allocation *memory_allocate(MemoryKind kind, int device, uint64_t size) {
    forget_if_crowded();
    Allocation draft = {
        {.size = size, .space = GLOBAL}, .kind = kind, .device = device};
    if (size != (size_t)size)
        return NULL;
    bool is_open =
        owns_host_memory(kind) ? open_pages(&draft) : open_on_device(&draft);
    return is_open ? enter(draft) : NULL;
}

Allocation *memory_register(uint64_t address, uint64_t size) {
    Allocation draft = {{.base = address, .size = size}, .kind = REGISTERED};
    open_pages(&draft);
    return enter(draft);
}

// The record stays, to explain a later use. Registered memory is the host's
// again, so that record goes.
void memory_free(Allocation *allocation) {
    Region *region = &allocation->region;
    in_use[allocation->device][allocation->kind] -= region->size;
    if (region->history)
        memory_options.forget_history(region);
    if (allocation->kind >= MANAGED)
        close_pages(allocation);
    if (allocation->kind == REGISTERED) {
        size_t after = count_below(region->base);
        memmove((void *)&table.items[after - 1], (void *)&table.items[after],
                (table.count-- - after) * sizeof(Allocation *));
        free(allocation);
        return;
    }
    allocation->is_freed = true;
    allocation->freed_number = ++frees;
    freed_count++;
    release(region->marks, region->size);
    region->marks = NULL;
    if (!owns_host_memory(allocation->kind)) {
        release(region->data, region->size);
        region->data = NULL;
    }
}

void memory_visit_live(Visitor *visit, void *context) {
    for (size_t i = 0; i < table.count; i++)
        if (!table.items[i]->is_freed)
            visit(table.items[i], context);
}

void memory_free_device(int device) {
    for (size_t i = table.count; i-- > 0;) {
        Allocation *allocation = table.items[i];
        if (allocation->device == device && !allocation->is_freed &&
            !allocation->region.name)
            memory_free(allocation);
    }
}

void memory_free_context(const void *context) {
    for (size_t i = table.count; i-- > 0;)
        if (table.items[i]->context == context && !table.items[i]->is_freed)
            memory_free(table.items[i]);
}
