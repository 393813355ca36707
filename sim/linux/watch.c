// Notices the CPU's use of pinned and managed memory while queued work may need
// it. The pages are protected, and each fault is recorded in host_uses. On x86
// the instruction is then single-stepped and the page protected again, for a
// while; after that, and elsewhere, a page's first use stands for the rest.
//
// A fault decides nothing. checks/host_races.c compares the uses with what the
// work turns out to touch.
#include "linux/linux.h"
#include <link.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#define MAX_WATCHES 256
#define STEPS_PER_WATCH 1100 // more than a page of floats
#define SAMPLES_PER_CALL 256

// Watching may take this long at first, and then a share of the kernels' time.
// The times are estimates in microseconds, so that a run repeats exactly.
#define FULL_CREDIT 200000
#define FAULT_COST 10

typedef struct {
    uint64_t start, end;
    unsigned steps_left;
    bool has_gaps;
} Watch;

// Signal handlers cannot take the API's lock, which a kernel may be holding
// until the host sets a flag. So all of this has a lock of its own.
static atomic_flag lock = ATOMIC_FLAG_INIT;
static Watch watches[MAX_WATCHES];
static atomic_size_t watch_count;
static atomic_uint calls_under_way, changes;
static atomic_long credit = FULL_CREDIT;
static HostUse context; // what the next use starts from
static uint64_t page_size;

static _Thread_local volatile bool holds_lock;
static _Thread_local uint64_t stepped_pages[8];
static _Thread_local unsigned stepped_count;

static void take_lock(void) {
    holds_lock = true;
    while (atomic_flag_test_and_set(&lock))
        sched_yield();
}

static void drop_lock(void) {
    atomic_flag_clear(&lock);
    holds_lock = false;
}

void spend_on_watching(uint64_t microseconds) {
    credit -= (long)microseconds;
}

void earn_for_watching(uint64_t microseconds) {
    if (credit < FULL_CREDIT)
        credit += (long)smaller(microseconds, FULL_CREDIT);
}

static bool protect(uint64_t start, uint64_t end, bool is_closed) {
    spend_on_watching(2 + (end - start) / page_size / 32);
    return mprotect((void *)start, end - start,
                    is_closed ? PROT_NONE : PROT_READ | PROT_WRITE) == 0;
}

static Watch *watch_over(uint64_t start, uint64_t end) {
    for (Watch *watch = watches; watch < watches + watch_count; watch++)
        if (start < watch->end && end > watch->start)
            return watch;
    return NULL;
}

static void lift(Watch *watch) {
    protect(watch->start, watch->end, false);
    *watch = watches[watch_count - 1];
    watch_count--;
    changes++;
}

void stop_watching(void) {
    if (!watch_count)
        return;
    take_lock();
    while (watch_count)
        lift(watches);
    drop_lock();
}

bool may_watch(uint64_t issued) {
    take_lock();
    context.issued = issued;
    drop_lock();
    return credit > 0;
}

void note_host_wait(const Trace *trace, uint64_t issued) {
    take_lock();
    context.waited_at = *trace;
    context.waited_after = issued;
    drop_lock();
}

static Watch *watch_for(uint64_t start, uint64_t end) {
    for (Watch *watch = watches; watch < watches + watch_count; watch++)
        if (watch->start == start && watch->end == end)
            return watch;
    if (watch_count == MAX_WATCHES)
        return NULL;
    watches[watch_count] = (Watch){start, end, .has_gaps = true};
    return &watches[watch_count++];
}

static void watch_pages(uint64_t start, uint64_t end) {
    take_lock();
    Watch *watch = watch_for(start, end);
    // A system call announces itself before it looks for watches, so either it
    // sees this one or it is seen here.
    if (watch && watch->has_gaps) {
        *watch = (Watch){start, end, STEPS_PER_WATCH, false};
        if (calls_under_way || !faults_are_ours() || !protect(start, end, true))
            lift(watch);
    }
    drop_lock();
}

static int is_mpi(struct dl_phdr_info *library, size_t size, void *unused) {
    (void)size, (void)unused;
    return strstr(library->dlpi_name, "/libmpi") != NULL;
}

// Another rank, or a network adapter, may read this process's memory without
// its knowing. So with MPI, a page is watched only if any use of it is a race.
static bool has_outside_readers(void) {
    static int answer = -1;
    if (answer < 0)
        answer = dl_iterate_phdr(is_mpi, NULL);
    return answer;
}

void watch_allocation(const Allocation *home, uint64_t address, uint64_t size,
                      bool is_all_written) {
    if (!page_size)
        page_size = sysconf(_SC_PAGESIZE);
    bool is_strict = has_outside_readers();
    if (credit <= 0 || (is_strict && !is_all_written))
        return;
    // Pages that the allocation shares with other things are left alone.
    uint64_t start = address, end = address + size;
    bool is_wide = home->has_own_pages && !is_strict;
    if (is_wide ||
        (home->has_own_pages && end == home->region.base + home->region.size))
        end = round_up(end, page_size);
    start =
        is_wide ? start / page_size * page_size : round_up(start, page_size);
    end = end / page_size * page_size;
    if (start < end)
        watch_pages(start, end);
}

// A loop that polls one word, or updates it, makes one record.
static HostUse *record(uint64_t address, bool writes) {
    for (size_t back = 1; back <= smaller(2, host_use_count); back++) {
        HostUse *use = &host_uses[host_use_count - back];
        if (use->address == address && use->writes == writes &&
            use->issued == context.issued) {
            use->is_repeated = true;
            return NULL;
        }
    }
    if (host_use_count == MAX_HOST_USES)
        return NULL;
    HostUse *use = &host_uses[host_use_count++];
    *use = context;
    use->address = address;
    use->size = 1; // a fault does not tell
    use->writes = writes;
    return use;
}

#ifdef __x86_64__
#define TRAP_FLAG 0x100

static bool is_write(const ucontext_t *state) {
    return state->uc_mcontext.gregs[REG_ERR] & 2;
}

static bool set_stepping(ucontext_t *state, bool is_on) {
    greg_t *flags = &state->uc_mcontext.gregs[REG_EFL];
    *flags = is_on ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
    return true;
}
#else
// Taking a write for a read may miss a race, but invents none.
#define is_write(state) false
#define set_stepping(state, is_on) false
#endif

static void let_through(Watch *watch, uint64_t page, void *state) {
    if (!protect(page, page + page_size, false) || credit <= 0) {
        lift(watch);
    } else if (watch->steps_left && credit > FULL_CREDIT / 2 &&
               host_use_count < MAX_HOST_USES / 2 &&
               stepped_count < COUNT(stepped_pages) &&
               set_stepping(state, true)) {
        watch->steps_left--;
        stepped_pages[stepped_count++] = page;
    } else {
        watch->has_gaps = true;
    }
}

bool watch_fault(uint64_t address, void *state) {
    static _Thread_local unsigned changes_seen;
    if (holds_lock)
        return false;
    // Python's own stack cannot be asked for in a signal handler.
    Trace trace = {0};
    if (!is_python())
        trace_fault(&trace);
    take_lock();
    Watch *watch = watch_over(address, address + 1);
    if (watch) {
        HostUse *use = record(address, is_write(state));
        if (use)
            use->trace = trace;
        spend_on_watching(FAULT_COST);
        let_through(watch, address / page_size * page_size, state);
    }
    // Another thread may have just lifted the watch, so that is worth a retry.
    bool is_ours = watch || changes_seen != changes;
    changes_seen = changes;
    drop_lock();
    return is_ours;
}

bool watch_step(void *state) {
    if (!stepped_count || !set_stepping(state, false))
        return false;
    take_lock();
    while (stepped_count) {
        uint64_t page = stepped_pages[--stepped_count];
        if (watch_over(page, page + 1))
            protect(page, page + page_size, true);
    }
    drop_lock();
    return true;
}

void watch_begin_call(void) {
    calls_under_way++;
}

void watch_end_call(void) {
    calls_under_way--;
}

// A call that writes may be given more room than it fills, so only its first
// byte is certain to be used.
static void record_samples(uint64_t start, size_t size, bool writes) {
    Trace trace = {0};
    if (!is_python())
        trace_here(&trace);
    size_t stride = writes ? size : round_up(size / SAMPLES_PER_CALL + 1, 4);
    for (size_t at = 0; at < size; at += stride) {
        HostUse *use = record(start + at, writes);
        if (use)
            use->trace = trace;
    }
}

void watch_buffer(const void *buffer, size_t size, bool writes) {
    if (!watch_count || !size || holds_lock)
        return;
    uint64_t start = (uintptr_t)buffer;
    take_lock();
    if (watch_over(start, start + size))
        record_samples(start, size, writes);
    for (Watch *watch; (watch = watch_over(start, start + size));)
        lift(watch);
    drop_lock();
}
