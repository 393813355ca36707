// What the CPU does between its calls of the runtime: its use of memory that
// queued work may need, its waiting for that work, and its end.
#include "builtin/builtin.h"
#include <stdio.h>

// A host that watches mapped or managed memory never asks us to wait. So the
// queued work is done anyway after this many of the CPU's polls without a call,
// or this many reads of one word and no other.
#define MAX_SILENT_POLLS 300
#define MAX_SAME_READS 1000

// A loop over a few arrays adds to the last few records. They are kept short,
// since a search must look that far back.
#define RECENT_USES 8
#define MAX_USE_BYTES 4096

static LIST(const Allocation *) watched;
static HostUse context; // what the next use starts from

bool may_watch(uint64_t issued) {
    context.issued = issued;
    return true;
}

void note_host_wait(const Trace *trace, uint64_t issued) {
    context.waited_at = *trace;
    context.waited_after = issued;
}

static bool is_watched(const Allocation *home) {
    EACH (other, watched)
        if (*other == home)
            return true;
    return false;
}

void watch_allocation(const Allocation *home, UNUSED uint64_t address,
                      UNUSED uint64_t size, UNUSED bool is_all_written) {
    if (!is_watched(home))
        *PUSH(watched) = home;
}

void stop_watching(void) {
    watched.count = 0;
}

// Here it costs too little to need a budget.
void spend_on_watching(UNUSED uint64_t microseconds) {
}

void earn_for_watching(UNUSED uint64_t microseconds) {
}

static bool is_at_this_line(const HostUse *use) {
    Spot here = cpu_spot(), there = host_spot(&use->trace);
    return here.line == there.line && here.file == there.file;
}

static bool add_to_recent(uint64_t address, uint64_t size, bool writes) {
    for (size_t back = 1; back <= smaller(RECENT_USES, host_use_count);
         back++) {
        HostUse *use = &host_uses[host_use_count - back];
        uint64_t end = use->address + use->size;
        if (use->writes != writes || use->issued != context.issued)
            continue;
        if (address >= use->address && address + size <= end) {
            use->is_repeated |= size == use->size;
            return true;
        }
        if (address == end && use->size < MAX_USE_BYTES && !use->is_repeated &&
            is_at_this_line(use)) {
            use->size += size;
            return true;
        }
    }
    return false;
}

static void record(uint64_t address, uint64_t size, bool writes) {
    if (add_to_recent(address, size, writes) || host_use_count == MAX_HOST_USES)
        return;
    HostUse *use = &host_uses[host_use_count++];
    *use = context;
    use->address = address;
    use->size = size;
    use->writes = writes;
    cpu_trace(&use->trace);
}

// Counts the times in a row that the host has done the same, with no call.
typedef struct {
    uint64_t calls, subject;
    unsigned length;
} Streak;

static unsigned lengthen(Streak *streak, uint64_t subject) {
    if (streak->calls != api_calls || streak->subject != subject)
        *streak = (Streak){api_calls, subject, 0};
    return ++streak->length;
}

// The queued work may be about to write these bytes. If so, the mistake is the
// race, and the CPU should not first report that they have no value.
static void excuse_unwritten(Region *region, uint64_t address, uint64_t size) {
    if (region->marks)
        memset(region->marks + (address - region->base), 0, size);
}

static void touch(Allocation *home, uint64_t address, uint64_t size,
                  bool writes) {
    static Streak reads;
    if (is_watched(home)) {
        record(address, size, writes);
        excuse_unwritten(&home->region, address, size);
    }
    if (lengthen(&reads, writes ? 0 : address) == MAX_SAME_READS && !writes)
        runtime_calls.finish();
}

static void poll(void) {
    static Streak silence;
    if (lengthen(&silence, 0) == MAX_SILENT_POLLS)
        runtime_calls.finish();
}

void watch_program(void) {
    cpu_hooks = (CpuHooks){.touch = touch,
                           .poll = poll,
                           .crash = explain_early_reads,
                           .exit = runtime_calls.stop};
}

void run_interruptibly(Launch *launch) {
    launch_run(launch);
}

void die_of(int signal_number) {
    cpu_die(signal_number);
}

void flush_program_output(void) {
    fflush(stdout);
}
