// Finds the heap blocks that the program can no longer reach. Any word that
// looks like a pointer into a block is taken to be one.
#include "cpu/code.h"

static LIST(Object *) unscanned;
static bool has_leaks;

static void scan(const void *bytes, uint64_t size) {
    for (uint64_t offset = 0; offset + 8 <= size; offset += 8) {
        uint64_t word;
        memcpy(&word, (const uint8_t *)bytes + offset, sizeof word);
        Object *block = object_near(word);
        if (block->kind == HEAP_OBJECT && !block->is_dead &&
            !block->is_reached && object_holds(block, word, 0)) {
            block->is_reached = true;
            *PUSH(unscanned) = block;
        }
    }
}

static void scan_variable(Object *object) {
    if (object->kind != HEAP_OBJECT)
        scan(object->data, object->size);
}

static void scan_allocation(Allocation *allocation, void *context) {
    (void)context;
    if (allocation->kind == MANAGED || allocation->kind == PINNED)
        scan(allocation->region.data, allocation->region.size);
}

static void count_leak(Object *object) {
    if (object->kind == HEAP_OBJECT && !object->is_reached) {
        object->made_at->leaked_blocks++;
        object->made_at->leaked_bytes += object->size;
    }
}

static void report_site(Site *site) {
    unsigned long long blocks = site->leaked_blocks, bytes = site->leaked_bytes;
    if (!blocks)
        return;
    Trace trace = site_trace(site);
    has_leaks = true;
    report(ERROR, host_spot(&trace), "memory leak: nothing freed %s from %s",
           blocks == 1
               ? words("the %llu byte%s", bytes, bytes == 1 ? "" : "s")
               : words("%llu blocks, of %llu bytes in all,", blocks, bytes),
           site->name);
    note_callers(&trace);
    advise("give %s to %s after its last use, and before the last pointer to "
           "it is lost",
           blocks == 1 ? "it" : "each",
           same(site->name, "new")     ? "delete"
           : same(site->name, "new[]") ? "delete[]"
                                       : "free");
}

bool report_heap_leaks(void) {
    scan(cpu.registers,
         sizeof(uint64_t) *
             (cpu.top->first_register + cpu.top->procedure->register_count));
    objects_visit(scan_variable);
    memory_visit_live(scan_allocation, NULL);
    while (unscanned.count) {
        const Object *block = unscanned.items[--unscanned.count];
        scan(block->data, block->size);
    }
    objects_visit(count_leak);
    sites_visit(report_site);
    return has_leaks;
}
