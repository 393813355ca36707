// Races between the CPU and queued work. Work runs only when the host waits for
// it, so a use that was made after the work was issued was made too early, if
// the work turns out to touch the same bytes.
#include "checks/transfers.h"
#include "machine/ops/variants.h"

HostUse host_uses[MAX_HOST_USES];
size_t host_use_count;

static size_t sorted_count;
static uint64_t longest_use; // of those that are sorted

static int by_address(const void *a, const void *b) {
    uint64_t x = ((const HostUse *)a)->address,
             y = ((const HostUse *)b)->address;
    return (x > y) - (x < y);
}

void forget_host_uses(void) {
    host_use_count = sorted_count = 0;
}

// What the host read too early is a likely cause of its death.
void explain_early_reads(void) {
    stop_watching();
    if (host_use_count && !running_ticket && !copy_in_progress)
        runtime_calls.finish();
}

void prepare_host_uses(uint64_t oldest_task) {
    size_t kept = 0;
    if (host_use_count == sorted_count)
        return;
    for (size_t i = 0; i < host_use_count; i++)
        if (host_uses[i].issued >= oldest_task)
            host_uses[kept++] = host_uses[i];
    qsort(host_uses, kept, sizeof *host_uses, by_address);
    longest_use = 0;
    for (size_t i = 0; i < kept; i++)
        longest_use = larger(longest_use, host_uses[i].size);
    spend_on_watching(kept / 4);
    host_use_count = sorted_count = kept;
}

// A host that keeps reading one word, and makes no call, is waiting for it.
static bool is_polling(const HostUse *use, const Ticket *ticket) {
    return use->is_repeated && !use->writes && ticket->is_unawaited;
}

// Finds the first use of these bytes that conflicts with the work's.
static bool find_conflict(const Ticket *ticket, uint64_t address, uint64_t size,
                          bool writes, HostUse *found) {
    size_t low = 0, high = sorted_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (host_uses[middle].address + longest_use <= address)
            low = middle + 1;
        else
            high = middle;
    }
    for (const HostUse *use = &host_uses[low];
         use < host_uses + sorted_count && use->address < address + size; use++)
        if (use->address + use->size > address &&
            use->issued >= ticket->number && (writes || use->writes) &&
            !is_polling(use, ticket)) {
            *found = *use;
            found->address = larger(use->address, address);
            return true;
        }
    return false;
}

// Returns whether it is news. The other uses are most likely the same mistake.
static bool begin_report(const HostUse *use, const Ticket *ticket,
                         const Region *region, const char *work, bool writes) {
    Spot spot = host_spot(&use->trace);
    bool has_line = spot.file;
    spot = has_line ? spot : host_spot(&ticket->issued_at);
    forget_host_uses();
    if (!is_news("host race", spot))
        return false;
    report(
        ERROR, spot,
        "data race: the CPU %s byte %ju of %s while %s %s may still be %s it",
        use->writes ? "writes" : "reads", use->address - region->base,
        region_words(region), has_line ? "a" : "this", work,
        writes ? "writing" : "reading");
    return true;
}

static void end_report(const HostUse *use, const Ticket *ticket,
                       const Region *region, const char *work) {
    note_origin(region);
    Spot waited = use->waited_after >= ticket->number
                      ? host_spot(&use->waited_at)
                      : (Spot){0};
    if (waited.file) {
        note(waited, "the CPU waited here, but not for that %s", work);
        advise("wait for the stream that the %s is in, or for an event that is "
               "recorded there after it",
               work);
        return;
    }
    advise("the %s is asynchronous, and nothing has waited for it yet; call %s "
           "before the CPU uses that memory",
           work,
           is_python() ? "its stream's synchronize(), or Context.synchronize(),"
                       : "cudaStreamSynchronize or cudaDeviceSynchronize");
}

void check_copy_against_host(const Ticket *ticket, const Region *region,
                             uint64_t offset, uint64_t size, bool writes) {
    HostUse use;
    if (!find_conflict(ticket, region->base + offset, size, writes, &use) ||
        !begin_report(&use, ticket, region, "copy", writes))
        return;
    if (host_spot(&use.trace).file)
        note(host_spot(&ticket->issued_at), "the copy was asked for here");
    end_report(&use, ticket, region, "copy");
}

// Volatile accesses and those of system scope are how a kernel talks to a host
// that is running beside it.
static bool is_signal(const Access *access) {
    return access->op->is_strong &&
           (access->kind != UPDATE ||
            strstr(access->op->statement->name, ".sys"));
}

// An atomic that only looks at a word, or tries a lock, is waiting for it.
static bool is_atomic_wait(const Access *access, unsigned lane) {
    return access->kind == UPDATE && (access->op->variant == COMPARE_AND_SWAP ||
                                      !access->values[0]->lane[lane]);
}

static void explain(const Access *access, unsigned lane, HostUse use) {
    static const char *const verbs[] = {"reads", "writes", "updates"};
    if (!begin_report(&use, running_ticket, access->region, "kernel",
                      access->kind != READ))
        return;
    note(op_spot(access->warp->frame, access->op), "%s %s it here",
         lane_words(access->warp, lane), verbs[access->kind]);
    note_launch(access->warp->launch);
    end_report(&use, running_ticket, access->region, "kernel");
}

// Once the device has looked at a flag, the host may have used it to hand over
// anything that it touched before.
void check_access_against_host(const Access *access) {
    if (!sorted_count)
        return;
    if (is_signal(access)) {
        if (access->kind != WRITE)
            forget_host_uses();
        return;
    }
    EACH_LANE (lane, access->lanes) {
        HostUse use;
        if (!find_conflict(running_ticket,
                           access->region->base + access->offset.lane[lane],
                           access->element * access->count,
                           access->kind != READ, &use))
            continue;
        bool watches_progress =
            access->kind == UPDATE && !use.writes &&
            (use.is_repeated || running_ticket->was_asked_about);
        if (use.writes && is_atomic_wait(access, lane))
            forget_host_uses();
        else if (!watches_progress)
            explain(access, lane, use);
    }
}
