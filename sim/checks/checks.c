// Which observers each mode uses.
#include "checks/parts.h"

RuntimeCalls runtime_calls;
const Ticket *running_ticket;
const Trace *volatile copy_in_progress;
static Mode mode;

static void check_access(const Access *access) {
    undefined_access(access);
    if (access->region->space == GLOBAL || access->region->space == SHARED)
        races_access(access);
}

static const Observer observers[] = {
    [MODE_RUN] = {.fault = explain_fault, .progress = progress_made},
    [MODE_CHECK] = {.fault = explain_fault,
                    .progress = progress_made,
                    .watches = true,
                    .block_runs = ordering_block_runs,
                    .step = undefined_step,
                    .access = check_access,
                    .consume = undefined_consume,
                    .shuffled = undefined_shuffled,
                    .exchanged = ordering_exchanged,
                    .warp_met = ordering_warp_met,
                    .block_met = ordering_block_met,
                    .arrived = fences_arrive,
                    .fence = fences_fence,
                    .copy_lands = races_copy_lands,
                    .phase_seen = races_phase_seen,
                    .hazard = explain_hazard},
    [MODE_PROFILE] = {.fault = explain_fault,
                      .progress = progress_made,
                      .watches = true,
                      .sees_every_step = true,
                      .step = counters_step,
                      .access = counters_access}};

const Observer *checks_start(Mode chosen) {
    mode = chosen;
    memory_options = (MemoryOptions){mode == MODE_CHECK, races_forget};
    return &observers[mode];
}

void checks_run_launch(Launch *launch, const Ticket *ticket) {
    running_ticket = ticket;
    if (mode == MODE_CHECK)
        ordering_begin_launch(launch, ticket);
    if (mode == MODE_PROFILE)
        counters_begin_launch(launch);
    progress_begin_launch();
    run_interruptibly(launch);
    announce_dropped_prints(launch);
    if (mode == MODE_CHECK) {
        races_end_launch();
        undefined_end_launch(launch);
        ordering_end_launch();
    }
    running_ticket = NULL;
    if (machine_interrupted)
        die_of(machine_interrupted);
}

void checks_copy(const Ticket *ticket, Region *region, uint64_t offset,
                 uint64_t size, bool writes) {
    if (mode == MODE_CHECK)
        races_copy(ticket, region, offset, size, writes);
}

void checks_finish(void) {
    if (mode == MODE_PROFILE)
        print_profile();
}
