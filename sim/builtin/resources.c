// One thread, the C library's clock, and pages from the heap.
#include "host/resources.h"
#include "builtin/builtin.h"
#include <time.h>

// Managed and pinned memory lies between the GPU's and the CPU's own. Gaps keep
// a small overrun from reaching a neighbour.
#define GAP 65536

uint64_t api_calls;
static unsigned api_depth;

void share_out(UNUSED unsigned threads, size_t count,
               void (*work)(void *, size_t), void *context) {
    for (size_t i = 0; i < count; i++)
        work(context, i);
}

unsigned core_count(void) {
    return 1;
}

// There are no others to keep out.
void exclude_workers(void) {
}

void admit_workers(void) {
}

void lock_api(void) {
    api_calls++;
    api_depth++;
}

// The runtime may be running one of the program's callbacks.
bool try_lock_api(void) {
    if (api_depth)
        return false;
    api_depth++;
    return true;
}

void unlock_api(void) {
    api_depth--;
}

double seconds_elapsed(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

// A browser does not say.
double seconds_worked(void) {
    return seconds_elapsed();
}

// What is registered counts as written, unless it cannot be.
static uint8_t *registered_bytes(uint64_t address, uint64_t size) {
    uint8_t *bytes = cpu_poke(address, size);
    if (!bytes)
        bytes = (uint8_t *)cpu_read(address, size);
    cpu_set_registered(address, true);
    return bytes;
}

// No address is used twice, so a freed one is always known for what it is.
static bool open_own_pages(Region *region) {
    static uint64_t next = DEVICE_END + GAP;
    uint64_t step = round_up(region->size, GAP) + GAP;
    region->data = next + step <= CPU_START ? reserve(region->size) : NULL;
    if (!region->data)
        return false;
    region->base = next;
    next += step;
    return true;
}

bool open_pages(Allocation *allocation) {
    Region *region = &allocation->region;
    if (allocation->kind != REGISTERED)
        return open_own_pages(region);
    region->data = registered_bytes(region->base, region->size);
    return true;
}

void close_pages(Allocation *allocation) {
    Region *region = &allocation->region;
    if (allocation->kind == REGISTERED)
        cpu_set_registered(region->base, false);
    else
        release(region->data, region->size);
    region->data = NULL;
}

// The CPU looks at an allocation's record, so no pages had to be kept closed.
void discard_pages(UNUSED Allocation *allocation) {
}
