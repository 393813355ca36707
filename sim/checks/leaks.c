// cudasim --leaks: lists the memory that a program never gave back.
#include "checks/checks.h"

// A variable is never freed, and registered memory is the host's own.
static void report_leak(Allocation *allocation, void *context) {
    (void)context;
    if (allocation->region.name ||
        (allocation->kind != DEVICE_MEMORY && allocation->kind != MANAGED &&
         allocation->kind != PINNED))
        return;
    Spot spot = host_spot(&allocation->made_at);
    if (!is_news("leak", spot))
        return;
    report(ERROR, spot, "memory leak: nothing freed %s",
           region_words(&allocation->region));
    note_callers(&allocation->made_at);
    advise("give it to %s after its last use",
           allocation->kind == PINNED ? "cudaFreeHost" : "cudaFree");
}

void report_leaks(void) {
    memory_visit_live(report_leak, NULL);
}
