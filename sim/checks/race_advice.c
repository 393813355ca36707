// Works out the likely cause of a race between threads.
#include "checks/block_order.h"
#include "checks/races.h"

const char advice_on_branches[] =
    "the graph has no path from one node to the other; add a dependency, or in "
    "a capture, an event between their streams";

static bool is_one_line(const Race *race) {
    return site_of(race->mine) == site_of(race->theirs);
}

// Such as total += x, in many threads.
static bool is_update(const Race *race) {
    return is_one_line(race) &&
           (race->access->kind == WRITE) != race->they_wrote;
}

static bool has_atomic(const Race *race) {
    return manner_of(race->mine) == ATOMIC || manner_of(race->theirs) == ATOMIC;
}

static bool has_volatile(const Race *race) {
    return trait_of(race->mine) >= VOLATILE_FLAG &&
           trait_of(race->theirs) >= VOLATILE_FLAG;
}

static const char *advice_between_blocks(const Race *race) {
    if (has_atomic(race))
        return "an atomic is safe only beside other atomics, and blocks run in "
               "any order; set or read this place in another launch";
    if (is_one_line(race) && thread_of(race->mine) == thread_of(race->theirs))
        return "the same thread of each block uses this place; should the "
               "index include blockIdx?";
    const BlockOrder *order = order_of(race->access->warp->block);
    if (last_fence(race->access->warp, race->lane, BLOCK_SCOPE) ||
        order->poll.time > order->began)
        return "blocks run in any order, and no flag or lock that this thread "
               "has seen was written after that access";
    return words("%sblocks run in any order, so give each thread a place of "
                 "its own, or use two launches",
                 order->barrier > order->began
                     ? "__syncthreads() waits only for its own block, and "
                     : "");
}

static const char *advice_on_barriers(const Race *race) {
    const Warp *warp = race->access->warp;
    const BlockOrder *order = order_of(warp->block);
    const WarpOrder *own = warp_order(warp);
    uint64_t time = time_of(race->theirs);
    bool is_one_warp = thread_of(race->theirs) / 32 == warp->index;
    if (order->named_barrier > order->barrier)
        return "a named barrier orders only the threads that take part in it, "
               "and these two have not met at one between their accesses";
    if (is_one_warp && time < own->partly_met)
        return "__syncwarp orders only the lanes in its mask, and these two "
               "have not met at one between their accesses";
    if (has_exchanged_since(race->theirs, warp))
        return "a shuffle or vote does not order accesses to memory; put "
               "__syncwarp() between the two";
    if (is_one_warp && has_volatile(race))
        return "the threads of a warp need not move in step, even with "
               "volatile; put __syncwarp() between the two";
    if (!is_one_warp &&
        order->warps[thread_of(race->theirs) / 32].met > order->barrier)
        return "these threads are in different warps, and __syncwarp() orders "
               "only one; put __syncthreads() between the two";
    return NULL;
}

static const char *advice_within_block(const Race *race) {
    const Access *access = race->access;
    const BlockOrder *order = order_of(access->warp->block);
    const char *advice = advice_on_barriers(race);
    if (advice)
        return advice;
    if (has_volatile(race))
        return "volatile orders nothing; put __syncthreads() between the two";
    if (is_update(race))
        return "if many threads add to one place, use atomicAdd; if they read "
               "their neighbours, read first, then __syncthreads(), then write";
    if (is_one_line(race) && access->kind == WRITE && !access->op->is_async)
        return "two threads write to one place; is an index wrong?";
    if (order->barrier > order->began)
        return "both accesses come after the same __syncthreads(), so it does "
               "not separate them; another is needed between the two";
    return has_atomic(race)
               ? "an atomic is safe only beside other atomics; put "
                 "__syncthreads() between the two"
               : "put __syncthreads() between the two, or give each thread a "
                 "place of its own";
}

bool is_between_branches(const Race *race) {
    return running_ticket->is_in_graph &&
           rival_at(time_of(race->theirs), running_ticket)->is_in_graph;
}

static const char *advice_between_launches(const Race *race) {
    const Past *rival = rival_at(time_of(race->theirs), running_ticket);
    return is_between_branches(race)
               ? advice_on_branches
               : advice_on_streams(rival->turn, turn_of(running_ticket));
}

const char *advice_on_race(const Race *race) {
    const Access *access = race->access;
    if (time_of(race->theirs) < now.launch_began)
        return advice_between_launches(race);
    if (race->alias)
        return advice_on_alias(race->alias);
    bool is_own = is_in_block(race->theirs, access->warp->block);
    if (!is_own && is_strong(race->mine) && is_strong(race->theirs) &&
        (trait_of(race->mine) == BLOCK_WIDE ||
         trait_of(race->theirs) == BLOCK_WIDE))
        return "an atomic of block scope, such as atomicAdd_block, is not "
               "atomic for other blocks; give it device scope";
    const char *advice = advice_on_flags(race);
    if (advice)
        return advice;
    if (is_update(race) && !has_atomic(race) && access->region->space == GLOBAL)
        return "if many threads add to one place, use atomicAdd; if they read "
               "their neighbours, write to a second array";
    return is_own ? advice_within_block(race) : advice_between_blocks(race);
}

static bool is_uncommitted(const Warp *warp, unsigned lane) {
    EACH (copy, warp->copies)
        if (copy->lanes >> lane & 1 &&
            copy->groups[lane] == warp->committed[lane])
            return true;
    return false;
}

const char *advice_on_copy(const Block *block, Touch copy) {
    const Warp *warp = &block->warps[thread_of(copy) / 32];
    unsigned lane = thread_of(copy) % 32;
    if (manner_of(copy) == ATOMIC)
        return "the copy is complete only when the barrier or pipeline that it "
               "was given says so; wait on that first";
    if (!(warp->has_waited >> lane & 1))
        return "the thread that makes a copy must wait for it, as with "
               "__pipeline_wait_prior, and then meet any other that uses it at "
               "a barrier; __syncthreads() alone does not wait for a copy";
    if (is_uncommitted(warp, lane))
        return "a wait covers only the copies that have been committed; call "
               "__pipeline_commit before it";
    return "the wait leaves this copy in flight: its number is how many of the "
           "newest groups need not be complete, so make it smaller";
}
