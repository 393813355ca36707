// Running a kernel. A Launch is made of Blocks, and those of Warps. The lanes
// of a warp that are at the same operation in the same call are a Path.
#pragma once
#include "machine/texture.h"

#define MAX_CALL_DEPTH 1000
#define BARRIER_COUNT 16
#define MAX_WARPS 32
#define MULTIPROCESSORS 132
#define MAX_OUTPUT (256u << 20) // from printf, until the host collects it

typedef struct Block Block;
typedef struct Launch Launch;
typedef struct Observer Observer;

typedef struct {
    unsigned x, y, z;
} Shape;

// One call of a function by some lanes of a warp.
typedef struct Frame {
    const Routine *routine;
    struct Frame *caller;
    const Op *call;
    unsigned depth;
    uint32_t lanes; // those that have not yet returned
    Region parameters, locals;
    Lanes *registers;
    Lanes *marks;     // of each byte of each register, where marked says so
    uint32_t *marked; // for each register, the lanes that have any mark
    bool has_marks;
} Frame;

typedef enum { READY, GIVING_WAY, AT_BARRIER, AT_EXCHANGE } PathState;

struct Path {
    Frame *frame;
    const Op *op;
    uint32_t lanes;
    PathState state;
    uint32_t awaited; // the lanes of an exchange, or the number of a barrier
};

typedef struct {
    const Op *op;
    uint32_t lanes;
    uint32_t addresses[32], groups[32];
    uint32_t words[32][4];
} AsyncCopy;

struct Warp {
    // The running path's, for the handlers.
    Lanes *registers;
    const Lanes *constants;
    Frame *frame;

    Block *block;
    Launch *launch;
    unsigned index;
    uint32_t present, alive;
    Path paths[32];
    unsigned path_count;
    Frame *root;
    uint64_t clock;

    // For telling a loop that is waiting from one that is working.
    uint64_t polled, last_polled, laps;
    bool rests;

    Lanes posted[4]; // what lanes brought to an exchange, and their members
    Lanes posted_marks;

    // The cp.async copies that have yet to land, and each lane's count of the
    // groups of them that it has committed.
    LIST(AsyncCopy) copies;
    uint32_t committed[32];
    uint32_t has_waited; // the lanes that have waited since their last copy
};

typedef struct {
    uint32_t arrived[MAX_WARPS];
    unsigned expected; // threads, or 0 for the whole block
    unsigned votes, voters;
} Barrier;

// The global writes that a block has put off. See grid.c.
typedef struct {
    uint8_t *bytes;
    size_t length, capacity;
    struct Extent {
        const Region *region;
        uint64_t low, high;
    } extents[16];
    unsigned extent_count;
} Journal;

struct Block {
    Launch *launch;
    uint64_t number;
    Shape index;
    Warp *warps;
    unsigned warp_count, next_warp;
    Barrier barriers[BARRIER_COUNT];
    uint32_t busy_barriers;
    Region *shared; // the dynamic memory, then the kernel's variables
    Region *recent[16];
    Journal *journal; // not NULL while it runs ahead of its turn
    void *notes;      // an observer's own, freed with the block
    Block *next;
};

typedef enum {
    NO_FAULT,
    STRAY_ACCESS,
    MISALIGNED,
    WRITE_TO_CONSTANT,
    WRONG_ATOMIC_SPACE,
    BAD_CALL,
    BAD_FREE,
    BAD_TEXTURE,
    WRONG_TEXTURE_CALL,
    TOO_DEEP,
    TRAPPED,
    ASSERTION_FAILED,
    PARTIAL_WARP,
    DEADLOCK,
    INTERRUPTED,
    UNSUPPORTED
} FaultKind;

typedef enum { READ, WRITE, UPDATE } AccessKind;

typedef struct {
    FaultKind kind;
    int lane;
    uint64_t address;
    unsigned size;
    AccessKind access;

    // For a stray access that is in sound memory, but outside the variable, or
    // the row of it, that was meant.
    const struct Overrun {
        const Declaration *variable;
        bool is_of_row;
        int64_t offset; // from the start of the variable or row
        uint64_t room, stride;
    } *overrun;
} Fault;

// Mistakes that do not stop a kernel.
typedef enum {
    DIFFERENT_BARRIERS,
    BARRIER_AFTER_EXIT,
    NOT_IN_OWN_MASK,
    DIVISION_BY_ZERO
} Hazard;

// The lanes of one instruction that touch one region.
typedef struct {
    Lanes offset;
    Warp *warp;
    const Op *op;
    Region *region;
    AccessKind kind;
    uint32_t lanes;
    unsigned element, count;    // each lane moves count pieces of element bytes
    bool is_contiguous;         // all 32 lanes, each straight after the last
    const Lanes *const *values; // what a write stores
} Access;

// Whoever wants to know what the machine does. Only fault must be set. If
// watches is, blocks run one at a time, and those after it may be.
struct Observer {
    void (*fault)(Warp *, const Op *, const Fault *);
    // Called often, on any of the host's threads, but on only one at a time.
    void (*progress)(const Launch *, uint64_t started, uint64_t finished);
    bool watches;
    bool sees_every_step; // rather than only those in frames that have marks
    void (*block_runs)(Block *, bool is_new);
    void (*step)(Warp *, const Op *, uint32_t lanes, uint32_t guarded);
    void (*access)(const Access *); // before it is made
    void (*consume)(Warp *, const Op *, int lane, const uint8_t *marks,
                    size_t size);
    void (*shuffled)(Warp *, const Op *, int lane, int source, bool took_part);
    void (*exchanged)(Warp *); // by a shuffle or vote, which orders no memory
    void (*warp_met)(Warp *, uint32_t lanes);
    void (*arrived)(Warp *, uint32_t lanes, unsigned barrier); // and goes on
    void (*block_met)(Block *, unsigned barrier); // before any is let through
    void (*fence)(Warp *, const Op *, uint32_t lanes);
    void (*copy_lands)(const Access *, bool awaits_phase); // of a cp.async
    void (*phase_seen)(Warp *); // a wait on an mbarrier has succeeded
    void (*hazard)(Hazard, Warp *, const Path *, const Path *other, int lane);
};

struct Launch {
    Program *program;
    const Kernel *kernel;
    Shape grid, block;
    uint64_t dynamic_shared;
    Region parameters;
    uint64_t grid_workspace; // where a cooperative launch keeps its barrier
    uint64_t capacity;       // how many blocks the device holds at once
    uint64_t heap_limit;
    uint32_t peers;   // the devices whose memory it may use
    unsigned threads; // of the host
    const Texture *(*find_texture)(uint64_t handle); // NULL if there is none
    const Observer *observer;
    Text *output, *complaints; // from printf and assert

    FaultKind fault;
    uint64_t steps; // instructions, counted once for each warp
    uint64_t dropped_prints;
};

// Set from a signal handler to make the running launch say where it is.
extern volatile int machine_interrupted;

void launch_run(Launch *launch);

#define EACH_LANE(lane, mask)                                                  \
    for (uint32_t left_##lane = (mask), lane;                                  \
         left_##lane && (lane = __builtin_ctz(left_##lane), true);             \
         left_##lane &= left_##lane - 1)

// For the hottest loops: a whole warp gets a plain one, which can be unrolled.
#define FOR_LANES(lane, mask, ...)                                             \
    do {                                                                       \
        if ((mask) == ALL_LANES)                                               \
            _Pragma("GCC unroll 8") for (size_t lane = 0; lane < 32; lane++) { \
                __VA_ARGS__;                                                   \
            }                                                                  \
        else                                                                   \
            EACH_LANE (lane, mask) {                                           \
                __VA_ARGS__;                                                   \
            }                                                                  \
    } while (0)

static inline int first_lane(uint32_t mask) {
    return __builtin_ctz(mask);
}

static inline uint64_t volume(Shape shape) {
    return (uint64_t)shape.x * shape.y * shape.z;
}

static inline Shape position_in(Shape shape, uint64_t number) {
    return (Shape){number % shape.x, number / shape.x % shape.y,
                   number / shape.x / shape.y};
}

static inline const Lanes *input(const Warp *warp, const Op *op, int i) {
    Slot slot = op->in[i];
    return slot >= 0 ? &warp->registers[slot] : &warp->constants[~slot];
}

static inline Lanes *output(const Warp *warp, const Op *op, int i) {
    return &warp->registers[op->out[i]];
}

// Where a lane's part of an access is among its region's data or marks.
static inline uint64_t position_of(const Access *access, unsigned lane) {
    return access->offset.lane[lane] + lane * access->region->lane_stride;
}

// These two look past the operation's function to its callers, and know nothing
// unless marks are kept. The second leaves frame at the function that names the
// variable, and returns NULL if it is not known which variable is meant.
bool is_result_tested(const Frame *frame, const Op *op);
const Provenance *provenance_of(const Frame **frame, const Op *op);

// The region in which an address is, or should have been; NULL if none.
Region *region_near(Warp *warp, uint64_t address);

// The line of the program's own source that led to an operation, looking past
// the toolkit's functions, whether they were called or inlined.
Place *own_place(const Frame *frame, const Op *op);
