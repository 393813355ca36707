// What the checks share among themselves.
#pragma once
#include "checks/checks.h"

extern const Ticket *running_ticket; // NULL between launches

static inline const char *kernel_words(const Launch *launch) {
    return plain_name(launch->kernel->routine->function->name);
}

static inline Spot op_spot(const Frame *frame, const Op *op) {
    return spot_of(own_place(frame, op));
}

// faults.c and hazards.c
void explain_fault(Warp *warp, const Op *op, const Fault *fault);
void explain_hazard(Hazard hazard, Warp *warp, const Path *path,
                    const Path *other, int lane);
void note_launch(const Launch *launch);

// progress.c
void progress_begin_launch(void);
void progress_made(const Launch *launch, uint64_t started, uint64_t finished);
void announce_dropped_prints(const Launch *launch);

// undefined.c
void undefined_step(Warp *warp, const Op *op, uint32_t lanes, uint32_t guarded);
void undefined_access(const Access *access);
void undefined_consume(Warp *warp, const Op *op, int lane, const uint8_t *marks,
                       size_t size);
void undefined_shuffled(Warp *warp, const Op *op, int lane, int source,
                        bool took_part);
void undefined_end_launch(const Launch *launch);

// races.c and ordering.c
void races_access(const Access *access);
void races_copy_lands(const Access *access, bool awaits_phase);
void races_phase_seen(Warp *warp);
void races_end_launch(void);
void races_copy(const Ticket *ticket, Region *region, uint64_t offset,
                uint64_t size, bool writes);
void races_forget(Region *region);
void ordering_begin_launch(const Launch *launch, const Ticket *ticket);
void ordering_end_launch(void);
void ordering_block_runs(Block *block, bool is_new);
void ordering_exchanged(Warp *warp);
void ordering_warp_met(Warp *warp, uint32_t lanes);
void ordering_block_met(Block *block, unsigned barrier);

// fences.c
void fences_arrive(Warp *warp, uint32_t lanes, unsigned barrier);
void fences_fence(Warp *warp, const Op *op, uint32_t lanes);

// counters.c and listing.c
void counters_begin_launch(const Launch *launch);
void counters_step(Warp *warp, const Op *op, uint32_t lanes, uint32_t guarded);
void counters_access(const Access *access);
void print_profile(void);
