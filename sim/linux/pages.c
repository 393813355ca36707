// Managed and pinned memory, which the program uses where it lies.
#include "host/resources.h"
#include <sys/mman.h>

// A page on either side, which the host cannot touch, keeps neighbours apart.
#define GUARD 65536

// Each guard costs a mapping, and Linux allows a process only 65,530. Beyond
// this many, small allocations are packed into the C library's heap.
#define MAX_GUARDED 4096
#define PACKED_ALIGNMENT 256

static size_t guarded_count;

static size_t mapped_size(uint64_t size) {
    return round_up(size, GUARD) + 2 * GUARD;
}

static uint8_t *map_host_pages(uint64_t size) {
    uint8_t *pages = mmap(NULL, mapped_size(size), PROT_NONE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    if (mprotect(pages + GUARD, size, PROT_READ | PROT_WRITE) == 0)
        return pages + GUARD;
    munmap(pages, mapped_size(size));
    return NULL;
}

static uint8_t *take_packed(uint64_t size) {
    size_t padded = round_up(size + 1, PACKED_ALIGNMENT);
    uint8_t *bytes = aligned_alloc(PACKED_ALIGNMENT, padded);
    return bytes ? memset(bytes, 0, padded) : NULL;
}

bool open_pages(Allocation *allocation) {
    Region *region = &allocation->region;
    if (allocation->kind == REGISTERED) {
        region->data = (uint8_t *)region->base;
        return true;
    }
    bool is_guarded = guarded_count < MAX_GUARDED || region->size >= GUARD;
    region->data =
        is_guarded ? map_host_pages(region->size) : take_packed(region->size);
    if (!region->data)
        return false;
    region->base = (uintptr_t)region->data;
    allocation->has_own_pages = is_guarded;
    guarded_count += is_guarded;
    return true;
}

void close_pages(Allocation *allocation) {
    if (!allocation->has_own_pages)
        return;
    madvise(allocation->region.data, allocation->region.size, MADV_DONTNEED);
    mprotect(allocation->region.data, allocation->region.size, PROT_NONE);
    guarded_count--;
}

void discard_pages(Allocation *allocation) {
    if (allocation->has_own_pages)
        munmap(allocation->region.data - GUARD,
               mapped_size(allocation->region.size));
    else
        free(allocation->region.data);
}
