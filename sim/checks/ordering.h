// What is certain to have happened before what.
//
// One clock serves the whole program. It ticks at every barrier, fence, strong
// write and meeting of a warp, and whenever another block starts to run, so a
// time also says which block, and which launch, it belongs to.
#pragma once
#include "checks/parts.h"

// One thread's use of some memory, in 64 bits; 0 is none.
typedef uint64_t Touch;

enum { PLAIN, VOLATILE, ATOMIC, IDLE_WRITE }; // the last changed nothing

// What more there is to say of a VOLATILE or ATOMIC touch.
enum {
    DEVICE_WIDE,
    BLOCK_WIDE,    // it is atomic only among the threads of its block
    VOLATILE_FLAG, // a volatile write, or a volatile read that is tested
    VOLATILE_DATA  // any other volatile read
};

#define MANNER_SHIFT 10
#define TRAIT_SHIFT 12
#define SITE_SHIFT 14
#define SITE_BITS 16
#define TIME_SHIFT (SITE_SHIFT + SITE_BITS)

static inline unsigned thread_of(Touch touch) {
    return touch & 1023;
}

static inline unsigned manner_of(Touch touch) {
    return touch >> MANNER_SHIFT & 3;
}

static inline unsigned trait_of(Touch touch) {
    return touch >> TRAIT_SHIFT & 3;
}

static inline bool is_strong(Touch touch) {
    return manner_of(touch) == VOLATILE || manner_of(touch) == ATOMIC;
}

static inline unsigned site_of(Touch touch) {
    return touch >> SITE_SHIFT & ((1u << SITE_BITS) - 1);
}

static inline uint64_t time_of(Touch touch) {
    return touch >> TIME_SHIFT;
}

typedef struct {
    uint64_t time;
    uint64_t launch_began, block_resumed;
    uint64_t
        settled; // all earlier times belong to launches that this one follows
} Now;

extern Now now;

// ordering.c
uint64_t last_barrier(const Block *block);
bool is_ordered(Touch earlier, const Warp *warp, unsigned lane);
bool is_in_block(Touch touch, const Block *block);
bool has_exchanged_since(Touch touch, const Warp *warp); // by a shuffle or vote
uint64_t block_at(uint64_t time);                        // in this launch

// fences.c
void fences_strong_access(const Access *access, bool is_contended);

// Whether the thread comes after a strong read that saw that strong write.
bool is_observed(Touch write, uint64_t address, const Warp *warp,
                 unsigned lane);

// Whether a fence now would put the thread after the touch.
bool awaits_only_a_fence(Touch earlier, const Warp *warp, unsigned lane);

// What is remembered of a task's ticket once the task is over.
typedef struct {
    unsigned queue;
    uint64_t number;
} Turn;

static inline Turn turn_of(const Ticket *ticket) {
    return (Turn){ticket->queue, ticket->number};
}

static inline bool is_over_by(Turn turn, const Clock *clock) {
    return turn.number <= clock->done[turn.queue];
}

// past_launches.c
typedef struct {
    uint64_t began, ended;
    Turn turn;
    const char *kernel;
    bool is_in_graph;
} Past;

// Returns when the first launch began that this one need not come after.
uint64_t remember_launch(const Launch *launch, const Ticket *ticket);
void remember_end_of_launch(const Ticket *ticket);

// The launch at that time, if ticket need not come after it; otherwise NULL.
const Past *rival_at(uint64_t time, const Ticket *ticket);
bool has_rivals(const Ticket *ticket);

static inline bool follows(const Ticket *later, const Ticket *earlier) {
    return is_over_by(turn_of(earlier), &later->after);
}
