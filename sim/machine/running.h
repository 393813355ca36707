// What the parts of the machine share while a kernel runs.
#pragma once
#include "machine/machine.h"

#define NOTIFY(launch, event, ...)                                             \
    do {                                                                       \
        if ((launch)->observer->event)                                         \
            (launch)->observer->event(__VA_ARGS__);                            \
    } while (0)

// What memory holds before it is written: not zero, which would hide that.
#define RUBBISH 0xA5

typedef enum {
    FINISHED,
    BLOCKED, // until some other warp of the block does something
    RESTING, // it could go on, but lets others have a turn
    STOPPED  // by a fault, or to wait for its turn
} Outcome;

// A block that is running ahead may not do anything that other blocks could
// see at once. A handler that finds this true returns false, and is run again.
static inline bool needs_turn(const Warp *warp) {
    return warp->block->journal != NULL;
}

// Records that a loop has looked at something that others may change.
static inline void note_poll(Warp *warp, uint64_t what) {
    warp->polled = (warp->polled + what) * 0x9E3779B97F4A7C15u | 1;
}

// warp.c
Outcome warp_run(Warp *warp);
void warp_enter(Warp *warp, Frame *frame);
void split_path(Warp *warp, Path *path, uint32_t staying);
uint32_t true_lanes(const Lanes *predicate);
bool stop_with(Warp *warp, const Op *op, Fault fault); // returns false

// frame.c
Frame *frame_new(const Routine *routine, unsigned depth);
void frame_begin(Frame *frame, uint32_t lanes);
void frame_leave(Frame *frame, uint32_t lanes);
void leave_all_frames(const Path *path);
void region_spoil(Region *region, size_t bytes); // makes it uninitialised

// block.c
Block *block_new(Launch *launch);
void block_begin(Block *block, uint64_t number);
Outcome block_run(Block *block);
uint64_t block_steps(const Block *block);
void block_free(Block *block);

// access.c. A transfer moves count values of element bytes for each lane.
typedef struct {
    AccessKind kind;
    unsigned element, count;
    bool is_signed;
    Lanes *targets[8];
    const Lanes *values[8];
} Transfer;

bool transfer(Warp *warp, const Op *op, uint32_t mask, const Lanes *base,
              uint64_t offset, bool in_shared, const Transfer *what);
Region *region_for(Warp *warp, uint64_t address, uint64_t size);
void scatter(const Access *access, const uint8_t *packed);

// locals.c. Both stop the warp, and say which local variable was overrun.
bool stays_in_variable(const Access *access);
bool refuse_access(Warp *warp, const Op *op, Fault fault); // returns false

// journal.c
bool journal_overlaps(const Journal *journal, const Access *access);
bool journal_has_room(const Journal *journal, const Region *region);
void journal_add(Journal *journal, const Access *access, const void *values,
                 size_t bytes);
void journal_commit(Journal *journal);

// ops/async_copy.c: lands all the copies of these lanes, for an mbarrier.
void land_copies_for_phase(Warp *warp, uint32_t lanes);

// ops/atomic.c: applies an access's update, and leaves the old values in old.
void update_lanes(const Access *access, const Lanes *b, const Lanes *c,
                  Lanes *old);
uint64_t combine_integers(int variant, Type type, uint64_t a, uint64_t b);

// ops/phases.c
uint64_t after_arrival(uint64_t word, uint64_t count, bool drops_out);

// ops/barrier.c and ops/exchange.c: lets through whoever no longer need wait.
void release_barriers(Block *block);
void complete_exchanges(Warp *warp);

// ops/flow.c and ops/builtins.c
Flow flow_call;
bool call_builtin(Warp *warp, const Op *op, const Function *callee,
                  uint32_t mask);
