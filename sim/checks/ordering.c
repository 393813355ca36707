// Accesses are ordered as in the PTX memory model. Nearly always it is by a
// launch, a __syncthreads or a __syncwarp, and for those it is enough to
// compare times, which is done here. The rest needs the vector clocks of
// fences.c.
#include "checks/block_order.h"

Now now = {.time = 1};

// A stretch of time in which one block ran.
typedef struct {
    uint64_t began, block;
} Stretch;

static LIST(Stretch) stretches;

void ordering_begin_launch(const Launch *launch, const Ticket *ticket) {
    now.launch_began = ++now.time;
    now.settled = remember_launch(launch, ticket);
    stretches.count = 0;
}

void ordering_end_launch(void) {
    now.time++;
    remember_end_of_launch(running_ticket);
    fences_end_launch();
    flags_end_launch();
}

// A block's notes are used again by later blocks. Old times in them are
// harmless, being earlier than anything that the new block does.
void ordering_block_runs(Block *block, bool is_new) {
    if (!block->notes)
        block->notes = allocate(sizeof(BlockOrder) +
                                block->warp_count * sizeof(WarpOrder));
    if (is_new) {
        order_of(block)->began = order_of(block)->barrier = ++now.time;
        fences_begin_block(block);
    } else if (!stretches.count ||
               stretches.items[stretches.count - 1].block != block->number) {
        now.block_resumed = ++now.time;
        *PUSH(stretches) = (Stretch){now.time, block->number};
    }
}

// Each lane passes on what it had learnt from earlier meetings.
static void pair_up(WarpOrder *order, uint32_t lanes) {
    uint64_t known[32] = {0};
    EACH_LANE (lane, lanes)
        for (unsigned other = 0; other < 32; other++)
            known[other] =
                lanes >> other & 1
                    ? now.time
                    : larger(known[other], order->pairs[lane][other]);
    EACH_LANE (lane, lanes)
        memcpy(order->pairs[lane], known, sizeof known);
    order->partly_met = now.time;
}

void ordering_exchanged(Warp *warp) {
    warp_order(warp)->exchanged = ++now.time;
}

void ordering_warp_met(Warp *warp, uint32_t lanes) {
    WarpOrder *order = warp_order(warp);
    now.time++;
    if (warp->alive & ~lanes) {
        pair_up(order, lanes);
        fences_warp_met(warp, lanes);
    } else {
        order->met = now.time;
        fences_warp_met(warp, warp->present);
    }
}

static uint32_t lanes_waiting(const Warp *warp, unsigned barrier) {
    uint32_t lanes = 0;
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count;
         path++)
        if (path->state == AT_BARRIER && path->awaited == barrier)
            lanes |= path->lanes;
    return lanes;
}

void ordering_block_met(Block *block, unsigned barrier) {
    uint32_t waiting[MAX_WARPS];
    bool is_whole = true;
    for (unsigned i = 0;
         block->barriers[barrier].expected && i < block->warp_count; i++) {
        waiting[i] = lanes_waiting(&block->warps[i], barrier);
        is_whole &= waiting[i] == block->warps[i].present;
    }
    if (is_whole) {
        order_of(block)->barrier = ++now.time;
        fences_block_met(block, barrier);
    } else {
        order_of(block)->named_barrier = ++now.time;
        fences_some_met(block, barrier, waiting);
    }
}

uint64_t last_barrier(const Block *block) {
    return order_of(block)->barrier;
}

// Neighbouring words were nearly always touched in the same turn.
uint64_t block_at(uint64_t time) {
    static size_t low;
    size_t high = stretches.count - 1;
    if (time >= now.block_resumed)
        return stretches.items[high].block;
    if (low < high && stretches.items[low].began <= time &&
        time < stretches.items[low + 1].began)
        return stretches.items[low].block;
    for (low = 0; low < high;) {
        size_t middle = (low + high + 1) / 2;
        if (stretches.items[middle].began <= time)
            low = middle;
        else
            high = middle - 1;
    }
    return stretches.items[low].block;
}

bool is_in_block(Touch touch, const Block *block) {
    return time_of(touch) >= order_of(block)->began &&
           block_at(time_of(touch)) == block->number;
}

bool has_exchanged_since(Touch touch, const Warp *warp) {
    return thread_of(touch) / 32 == warp->index &&
           time_of(touch) < warp_order(warp)->exchanged &&
           is_in_block(touch, warp->block);
}

enum { FIRST_WARP_KEY = 1024, BLOCK_KEY = FIRST_WARP_KEY + MAX_WARPS };

static uint64_t key_of(uint64_t block, unsigned member) {
    return block << 11 | member;
}

void cover_warp(VectorClock **clock, const Warp *warp, uint64_t time) {
    vector_raise(
        clock, key_of(warp->block->number, FIRST_WARP_KEY + warp->index), time);
}

void cover_thread(VectorClock **clock, const Warp *warp, unsigned lane,
                  uint64_t time) {
    vector_raise(clock, key_of(warp->block->number, 32 * warp->index + lane),
                 time);
}

// What the whole warp comes after, by meetings of the block and of itself.
void cover_barriers(VectorClock **clock, const Warp *warp) {
    const BlockOrder *order = order_of(warp->block);
    if (order->barrier > order->began)
        vector_raise(clock, key_of(warp->block->number, BLOCK_KEY),
                     order->barrier);
    if (warp_order(warp)->met > order->barrier)
        cover_warp(clock, warp, warp_order(warp)->met);
}

// What else a lane comes after, by meetings of part of its warp.
void cover_meetings(VectorClock **clock, const Warp *warp, unsigned lane) {
    const WarpOrder *order = warp_order(warp);
    uint64_t all_met = larger(order->met, last_barrier(warp->block));
    for (unsigned other = 0; order->partly_met > all_met && other < 32; other++)
        if (order->pairs[lane][other] > all_met)
            cover_thread(clock, warp, other, order->pairs[lane][other]);
}

bool is_covered(Touch touch, const VectorClock *clock) {
    uint64_t time = time_of(touch);
    if (!clock || time < now.launch_began)
        return false;
    uint64_t block = block_at(time);
    unsigned thread = thread_of(touch);
    return time < vector_time(clock, key_of(block, BLOCK_KEY)) ||
           time < vector_time(clock,
                              key_of(block, FIRST_WARP_KEY + thread / 32)) ||
           time < vector_time(clock, key_of(block, thread));
}

static bool has_met_since(Touch earlier, const Warp *warp, unsigned lane) {
    const WarpOrder *order = warp_order(warp);
    uint64_t time = time_of(earlier);
    unsigned other = thread_of(earlier) % 32;
    return time < last_barrier(warp->block) ||
           (thread_of(earlier) / 32 == warp->index &&
            (other == lane || time < order->met ||
             time < order->pairs[lane][other]));
}

bool is_ordered(Touch earlier, const Warp *warp, unsigned lane) {
    uint64_t time = time_of(earlier);
    if (time < now.launch_began)
        return time < now.settled || !rival_at(time, running_ticket);
    return (is_in_block(earlier, warp->block) &&
            has_met_since(earlier, warp, lane)) ||
           is_acquired(earlier, warp, lane);
}
