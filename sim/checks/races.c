// Finds data races. Each word of shared and global memory remembers its last
// write and two other touches, which are reads or atomics: the oldest that may
// still matter, and the newest. A region that is ever used in smaller pieces
// remembers that much for each byte.
#include "checks/block_order.h"
#include "checks/races.h"

typedef struct {
    unsigned shift; // from an offset to its cell
    size_t cells;
    Touch *writes, *oldest, *newest;
    uint64_t
        last_write; // the time of the latest write or atomic anywhere in it
    bool has_atomics;
    Touch *in_flight; // for each word, the cp.async that has yet to fill it
    Aliases *aliases;
} History;

static uint64_t bytes_of(const History *history) {
    return 3 * (uint64_t)history->cells * sizeof(Touch);
}

void races_forget(Region *region) {
    History *history = region->history;
    release(history->writes, bytes_of(history));
    free(history->in_flight);
    free(history->aliases);
    free(history);
    region->history = NULL;
    forget_copies(region);
}

static History *history_for(Region *region, unsigned size) {
    History *old = region->history;
    unsigned shift = size < 4 ? 0 : 2;
    if (old && old->shift <= shift)
        return old;
    History *history = allocate(sizeof *history);
    if (old)
        *history = *old;
    history->shift = shift;
    history->cells = round_up(region->size, 4) >> shift;
    history->writes = reserve(bytes_of(history));
    if (!history->writes)
        cannot_simulate((Spot){0},
                        "there is not enough memory to check %s for races",
                        region_words(region));
    history->oldest = history->writes + history->cells;
    history->newest = history->oldest + history->cells;
    for (size_t i = 0; old && i < 3 * history->cells; i++)
        if (old->writes[i / 4])
            history->writes[i] = old->writes[i / 4];
    if (old)
        release(old->writes, bytes_of(old));
    free(old);
    return region->history = history;
}

static bool is_volatile(Touch touch) {
    return trait_of(touch) >= VOLATILE_FLAG;
}

// Within a warp, in shared memory, volatile is nearly always the old assumption
// of lockstep.
static bool assumes_lockstep(const Access *access, Touch mine, Touch theirs) {
    return is_volatile(mine) && is_volatile(theirs) &&
           access->region->space == SHARED &&
           thread_of(theirs) / 32 == access->warp->index &&
           !access->op->statement->place->in_toolkit;
}

// Strong accesses may overlap, if each one's scope includes the other's thread.
// But volatile is no excuse for reading data, as opposed to a flag, before it
// is ready. Such a read skips the cache, so only the writer needs a fence.
static bool may_overlap(const Access *access, unsigned lane, Touch mine,
                        Touch theirs) {
    const Warp *warp = access->warp;
    if (!is_strong(mine) || !is_strong(theirs))
        return false;
    if (trait_of(mine) == BLOCK_WIDE || trait_of(theirs) == BLOCK_WIDE)
        if (!is_in_block(theirs, warp->block))
            return false;
    if (time_of(theirs) < now.launch_began)
        return true;
    if (trait_of(mine) == VOLATILE_DATA)
        return awaits_only_a_fence(theirs, warp, lane);
    if (assumes_lockstep(access, mine, theirs))
        return false;
    return trait_of(theirs) != VOLATILE_DATA ||
           has_polled_since(theirs, warp->block);
}

// Shared memory may still remember the last block that had it.
static bool precedes(const Access *access, unsigned lane, Touch theirs) {
    if (access->region->space == SHARED &&
        time_of(theirs) < last_barrier(access->warp->block))
        return true;
    return is_ordered(theirs, access->warp, lane);
}

// CUB knows that a GPU keeps a warp's accesses in order across a shuffle.
static bool is_excused(const Access *access, Touch theirs) {
    const Place *place = access->op->statement->place;
    return has_exchanged_since(theirs, access->warp) && place->in_toolkit &&
           strstr(place->file, "/cub/");
}

static bool conflicts(const Access *access, unsigned lane, size_t cell,
                      Touch mine, Touch theirs, bool they_wrote) {
    const History *history = access->region->history;
    uint64_t offset = cell << history->shift;
    if (may_overlap(access, lane, mine, theirs) ||
        precedes(access, lane, theirs) || is_excused(access, theirs))
        return false;
    bool was_seen =
        is_strong(theirs) && trait_of(mine) != BLOCK_WIDE &&
        (they_wrote || manner_of(theirs) == ATOMIC) &&
        is_observed(theirs, access->region->base + offset, access->warp, lane);
    if (!was_seen)
        explain_race(&(Race){access, lane, mine, theirs, they_wrote,
                             alias_at(history->aliases, offset)});
    return !was_seen;
}

// Whether a lane's write leaves the memory as an unordered write left it.
static bool changes_nothing(const Access *access, unsigned lane) {
    const Region *region = access->region;
    const uint64_t *offsets = access->offset.lane;
    unsigned twin = lane;
    EACH_LANE (other, access->lanes & ((1u << lane) - 1))
        if (offsets[other] == offsets[lane])
            twin = other;
    for (unsigned piece = 0; piece < access->count; piece++) {
        const uint64_t *values = access->values[piece]->lane;
        const void *there = twin != lane ? (const void *)&values[twin]
                                         : region->data + offsets[lane] +
                                               piece * access->element;
        if (memcmp(&values[lane], there, access->element) != 0)
            return false;
    }
    return true;
}

static void check_write(const Access *access, unsigned lane, Touch mine,
                        const History *history, size_t cell) {
    Touch written = history->writes[cell],
          others[] = {history->oldest[cell], history->newest[cell]};
    if (precedes(access, lane, written) && precedes(access, lane, others[0]) &&
        precedes(access, lane, others[1])) {
        history->writes[cell] = mine;
        return;
    }
    if (manner_of(mine) == PLAIN && !access->op->is_async &&
        changes_nothing(access, lane)) {
        mine |= IDLE_WRITE << MANNER_SHIFT;
        // Whichever of two equal writes a later read sees, it sees the same.
        bool is_shared = conflicts(access, lane, cell, mine, written, true);
        history->writes[cell] =
            is_shared ? written | IDLE_WRITE << MANNER_SHIFT : mine;
        return;
    }
    if (!conflicts(access, lane, cell, mine, others[0], false) &&
        !conflicts(access, lane, cell, mine, others[1], false))
        conflicts(access, lane, cell, mine, written, true);
    history->writes[cell] = mine;
}

static void check_read(const Access *access, unsigned lane, Touch mine,
                       const History *history, size_t cell) {
    if (manner_of(history->writes[cell]) != IDLE_WRITE)
        conflicts(access, lane, cell, mine, history->writes[cell], true);
    Touch others[] = {history->oldest[cell], history->newest[cell]};
    for (int i = 0; i < 2 && history->has_atomics; i++) {
        bool is_atomic = manner_of(others[i]) == ATOMIC;
        if (is_atomic == (access->kind == UPDATE) &&
            !(is_atomic && (trait_of(mine) | trait_of(others[i]))))
            continue;
        bool is_own_read =
            time_of(others[i]) >=
                larger(last_barrier(access->warp->block), now.block_resumed) &&
            thread_of(others[i]) / 32 == access->warp->index;
        if (access->kind == UPDATE && !is_atomic && is_own_read)
            site_numbered(site_of(others[i]))->peeks = true;
        conflicts(access, lane, cell, mine, others[i], is_atomic);
    }
}

// What the loops below need to dismiss a touch without a closer look.
typedef struct {
    Touch mine; // but for the lane
    Touch settled, resumed, barrier;
} Bounds;

static inline bool is_behind(const Bounds *bounds, Touch touch, Touch mine) {
    return touch < bounds->settled ||
           (touch >= bounds->resumed &&
            (touch < bounds->barrier || thread_of(touch) == thread_of(mine)));
}

static inline void remember(const History *history, const Bounds *bounds,
                            size_t cell, Touch mine) {
    (is_behind(bounds, history->oldest[cell], mine) ? history->oldest
                                                    : history->newest)[cell] =
        mine;
}

static void observe_reads(const Access *access, const History history,
                          const Bounds bounds, unsigned cells) {
    bool may_be_written = history.last_write << TIME_SHIFT >= bounds.settled;
    bool needs_care =
        access->kind == UPDATE || (history.has_atomics && may_be_written);
    if (!needs_care && !may_be_written) {
        for (size_t cell = 0; cell < cells; cell++)
            FOR_LANES(
                lane, access->lanes,
                remember(&history, &bounds,
                         (access->offset.lane[lane] >> history.shift) + cell,
                         bounds.mine + lane));
        return;
    }
    EACH_LANE (lane, access->lanes) {
        size_t cell = access->offset.lane[lane] >> history.shift,
               end = cell + cells;
        Touch mine = bounds.mine + lane;
        do {
            if (needs_care || (may_be_written &&
                               !is_behind(&bounds, history.writes[cell], mine)))
                check_read(access, lane, mine, &history, cell);
            remember(&history, &bounds, cell, mine);
        } while (++cell < end);
    }
}

static void observe_writes(const Access *access, const History history,
                           const Bounds bounds, unsigned cells) {
    EACH_LANE (lane, access->lanes) {
        size_t cell = access->offset.lane[lane] >> history.shift,
               end = cell + cells;
        Touch mine = bounds.mine + lane;
        do {
            if (is_behind(&bounds, history.writes[cell], mine) &&
                is_behind(&bounds, history.oldest[cell], mine) &&
                is_behind(&bounds, history.newest[cell], mine))
                history.writes[cell] = mine;
            else
                check_write(access, lane, mine, &history, cell);
        } while (++cell < end);
    }
}

static Touch kind_of_touch(const Access *access) {
    const Op *op = access->op;
    if (!op->is_strong)
        return PLAIN;
    const Frame *frame = access->warp->frame;
    Touch trait = op->is_block_scoped ? BLOCK_WIDE : DEVICE_WIDE;
    if (op->is_volatile)
        trait = access->kind == READ && !op->statement->place->in_toolkit &&
                        !is_result_tested(frame, op)
                    ? VOLATILE_DATA
                    : VOLATILE_FLAG;
    Touch manner = access->kind == UPDATE ? ATOMIC : VOLATILE;
    return trait << TRAIT_SHIFT | manner << MANNER_SHIFT;
}

// Whether a strong read is about to see another thread's strong write.
static bool is_contended(const Access *access, const History *history,
                         const Bounds *bounds) {
    if (access->kind == UPDATE && access->lanes & (access->lanes - 1)) {
        uint32_t rest = access->lanes & (access->lanes - 1);
        if (access->offset.lane[first_lane(access->lanes)] ==
            access->offset.lane[first_lane(rest)])
            return true;
    }
    EACH_LANE (lane, access->kind == WRITE ? 0 : access->lanes) {
        size_t cell = access->offset.lane[lane] >> history->shift;
        Touch touches[] = {history->writes[cell], history->oldest[cell],
                           history->newest[cell]};
        for (size_t i = 0; i < COUNT(touches); i++)
            if ((i ? manner_of(touches[i]) == ATOMIC : is_strong(touches[i])) &&
                !is_behind(bounds, touches[i], bounds->mine + lane))
                return true;
    }
    return false;
}

// A copy that has landed for an mbarrier is marked ATOMIC, and is in flight
// until some thread of the block has waited for one.
static bool is_in_flight(Touch copy, const Block *block) {
    const BlockOrder *order = order_of(block);
    return time_of(copy) > order->began &&
           !(manner_of(copy) == ATOMIC && time_of(copy) < order->phase_seen);
}

static bool meets_copy_in_flight(const Access *access, const History *history) {
    unsigned size = access->element * access->count;
    EACH_LANE (lane, access->lanes)
        for (unsigned at = 0; at < size; at += 4) {
            Touch copy =
                history->in_flight[(access->offset.lane[lane] + at) / 4];
            if (is_in_flight(copy, access->warp->block)) {
                explain_early_use(access, lane, copy);
                return true;
            }
        }
    return false;
}

static void begin_copy(const Access *access, History *history, Touch mine) {
    if (!history->in_flight)
        history->in_flight =
            allocate(access->region->size / 4 * sizeof(Touch) + sizeof(Touch));
    EACH_LANE (lane, access->lanes)
        for (unsigned word = 0; word < access->count; word++)
            history->in_flight[access->offset.lane[lane] / 4 + word] =
                mine + lane;
}

// The copy counts as a write by its thread, at the moment when it lands.
void races_copy_lands(const Access *access, bool awaits_phase) {
    const History *history = access->region->history;
    EACH_LANE (lane, access->lanes)
        for (unsigned word = 0; word < access->count; word++) {
            uint64_t offset = access->offset.lane[lane] + 4 * word;
            Touch *copy = &history->in_flight[offset / 4];
            if (!*copy)
                continue;
            Touch landed =
                now.time << TIME_SHIFT | (*copy & ((1ull << TIME_SHIFT) - 1));
            for (unsigned byte = 0; byte < 4; byte += 1u << history->shift)
                history->writes[(offset + byte) >> history->shift] = landed;
            *copy = awaits_phase ? landed | ATOMIC << MANNER_SHIFT : 0;
        }
}

void races_phase_seen(Warp *warp) {
    order_of(warp->block)->phase_seen = ++now.time;
}

void races_access(const Access *access) {
    const Op *op = access->op;
    Warp *warp = access->warp;
    unsigned size = access->element * access->count;
    History *history = history_for(access->region, size);
    if (history->in_flight && meets_copy_in_flight(access, history))
        return;
    if (warp->launch->kernel->has_aliases &&
        access->region == warp->block->shared)
        check_aliases(access, &history->aliases);
    now.time += op->is_strong && access->kind != READ;
    uint64_t barrier = last_barrier(warp->block);
    Bounds bounds = {now.time << TIME_SHIFT |
                         (uint64_t)site_number(warp->frame, op) << SITE_SHIFT |
                         kind_of_touch(access) | 32 * warp->index,
                     (access->region->space == SHARED ? barrier : now.settled)
                         << TIME_SHIFT,
                     now.block_resumed << TIME_SHIFT, barrier << TIME_SHIFT};
    bool sees_others = op->is_strong && is_contended(access, history, &bounds);
    history->has_atomics |= access->kind == UPDATE;
    if (access->kind != READ)
        history->last_write = now.time;
    if (access->kind == WRITE)
        observe_writes(access, *history, bounds, size >> history->shift);
    else
        observe_reads(access, *history, bounds, size >> history->shift);
    if (op->is_strong)
        fences_strong_access(access, sees_others);
    if (op->is_async && access->kind == WRITE)
        begin_copy(access, history, bounds.mine);
    if (access->region->space == GLOBAL)
        check_against_copies(access);
}

void races_copy(const Ticket *ticket, Region *region, uint64_t offset,
                uint64_t size, bool writes) {
    const History *history = history_for(region, 4);
    remember_copy(ticket, region, offset, size, writes);
    if (!has_rivals(ticket))
        return;
    // Whole cells only: a neighbour may own the rest of the first and last.
    for (size_t cell = round_up(offset, 1u << history->shift) >> history->shift;
         cell < (offset + size) >> history->shift; cell++) {
        check_copy_against_launches(ticket, region, history->writes[cell]);
        if (writes || manner_of(history->oldest[cell]) == ATOMIC)
            check_copy_against_launches(ticket, region, history->oldest[cell]);
    }
}
