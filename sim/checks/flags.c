// Explains a race between threads that tried to order themselves with a flag, a
// counter or a lock. Nothing here decides whether there is a race.
#include "checks/block_order.h"
#include "checks/races.h"
#include "machine/ops/variants.h"

// Each block's latest, which outlasts the block.
static Signal *signals;
static uint64_t signal_count;

void flags_end_launch(void) {
    if (signals)
        release(signals, signal_count * sizeof(Signal));
    signals = NULL;
}

// Taking a lock, and reading with an atomic, tell other threads nothing.
static bool is_signal(const Access *access, bool is_tested) {
    int variant = access->op->variant;
    if (access->kind != UPDATE)
        return access->kind == WRITE;
    if (variant == COMPARE_AND_SWAP || variant == EXCHANGE)
        return !is_tested;
    return (uint32_t)access->values[0]->lane[first_lane(access->lanes)] != 0;
}

static void replace_signal(Signal *old, Signal signal, const Block *block) {
    if (old->time > order_of(block)->began && old->region == signal.region) {
        signal.warps |= old->warps;
        signal.lanes |= old->lanes;
    }
    *old = signal;
}

static void note_signal(const Access *access) {
    const Warp *warp = access->warp;
    const Op *op = access->op;
    unsigned lane = first_lane(access->lanes);
    Signal signal = {.time = now.time,
                     .region = access->region,
                     .place = own_place(warp->frame, op),
                     .warps = 1u << warp->index,
                     .lanes = access->lanes,
                     .thread = 32 * warp->index + lane,
                     .barrier = last_barrier(warp->block),
                     .warp_met = warp_order(warp)->met};
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++)
        signal.fenced_at[scope] =
            op->releases && (scope == BLOCK_SCOPE || !op->is_block_scoped)
                ? now.time
                : last_fence(warp, lane, scope);
    replace_signal(&warp_order(warp)->signal, signal, warp->block);
    if (access->region->space != GLOBAL)
        return;
    if (!signals) {
        signal_count = volume(warp->launch->grid);
        signals = reserve(signal_count * sizeof(Signal));
    }
    if (signals)
        replace_signal(&signals[warp->block->number], signal, warp->block);
}

void flags_strong_access(const Access *access, bool is_tested) {
    const Warp *warp = access->warp;
    if (is_tested)
        order_of(warp->block)->poll =
            (Poll){now.time, access->region, own_place(warp->frame, access->op),
                   access->op->acquires};
    if (is_signal(access, is_tested))
        note_signal(access);
}

bool has_polled_since(Touch touch, const Block *block) {
    const BlockOrder *order = order_of(block);
    return order->poll.time > larger(time_of(touch), order->began);
}

// The signal from the other thread's side that this block has since looked at.
static const Signal *signal_from(Touch theirs, const Block *block) {
    const BlockOrder *order = order_of(block);
    bool is_own = is_in_block(theirs, block);
    if (!is_own && !signals)
        return NULL;
    const Signal *signal = is_own ? &order->warps[thread_of(theirs) / 32].signal
                                  : &signals[block_at(time_of(theirs))];
    bool was_read = signal->time > (is_own ? order->began : 0) &&
                    signal->region == order->poll.region &&
                    order->poll.time >= larger(signal->time, order->began);
    bool is_the_touch = is_strong(theirs) && signal->time == time_of(theirs);
    return was_read && !is_the_touch ? signal : NULL;
}

static bool has_fenced_since_poll(const Race *race, Scope scope) {
    const Warp *warp = race->access->warp;
    const Poll *poll = &order_of(warp->block)->poll;
    return poll->acquires || last_fence(warp, race->lane, scope) > poll->time;
}

static const char *fence_words(Scope scope) {
    return scope == BLOCK_SCOPE ? "__threadfence_block()" : "__threadfence()";
}

static const char *const narrow_fence =
    "a fence of block scope, such as __threadfence_block(), orders nothing for "
    "other blocks";

static const char *advice_for_reader(const Race *race, Scope scope) {
    const Poll *poll = &order_of(race->access->warp->block)->poll;
    if (poll->time < order_of(race->access->warp->block)->began)
        return NULL;
    if (scope == DEVICE_SCOPE && has_fenced_since_poll(race, BLOCK_SCOPE))
        return words("%s; use __threadfence() after the read at %s",
                     narrow_fence, place_words(poll->place));
    return words("the reading side needs a fence too: put %s between the read "
                 "of the flag or lock, at %s, and this access, or make "
                 "that read an acquire",
                 fence_words(scope), place_words(poll->place));
}

// Whether another thread of the block has done the waiting that this one needs.
static bool is_known_to_block(Touch theirs, const Block *block) {
    for (unsigned i = 0; i < block->warp_count; i++)
        EACH_LANE (lane, block->warps[i].present)
            if (is_acquired(theirs, &block->warps[i], lane) ||
                awaits_only_a_fence(theirs, &block->warps[i], lane))
                return true;
    return false;
}

static const char *advice_on_fences(const Race *race, const Signal *signal,
                                    Scope scope) {
    const char *line = place_words(signal->place);
    if (signal->fenced_at[BLOCK_SCOPE] > time_of(race->theirs))
        return words("%s; use __threadfence() before the write at %s",
                     narrow_fence, line);
    bool is_volatile = manner_of(race->mine) == VOLATILE;
    return words(
        "%s: put %s between the data's use and the write to the flag "
        "or lock, at %s%s",
        is_volatile ? "volatile orders nothing"
                    : "a flag or lock orders other data only with a "
                      "fence on each side",
        fence_words(scope), line,
        is_volatile || has_fenced_since_poll(race, scope)
            ? ""
            : ", and another after reading the flag or taking the lock");
}

static const char *advice_for_writer(const Race *race, const Signal *signal,
                                     Scope scope) {
    uint64_t time = time_of(race->theirs);
    unsigned thread = thread_of(race->theirs);
    const char *line = place_words(signal->place);
    bool is_own =
        signal->warps >> thread / 32 & signal->lanes >> thread % 32 & 1;
    uint64_t met =
        larger(signal->barrier,
               thread / 32 == signal->thread / 32 ? signal->warp_met : 0);
    if (!is_own && met <= time)
        return words("the thread that signals at %s does not wait for the "
                     "rest of its block; put __syncthreads() before it does%s",
                     line,
                     signal->fenced_at[scope] ? "" : ", then __threadfence()");
    if (signal->time <= time)
        return words("the flag or lock is written at %s, before the data "
                     "that it guards is finished with; write it last, after a "
                     "fence",
                     line);
    if (signal->fenced_at[scope] <= time)
        return advice_on_fences(race, signal, scope);
    if (!is_own && signal->fenced_at[scope] < met)
        return words("a fence covers other threads' accesses only after a "
                     "barrier; move it between the barrier and the write at %s",
                     line);
    return NULL;
}

const char *advice_on_flags(const Race *race) {
    const Warp *warp = race->access->warp;
    bool is_own = is_in_block(race->theirs, warp->block);
    Scope scope = is_own ? BLOCK_SCOPE : DEVICE_SCOPE;
    if (awaits_only_a_fence(race->theirs, warp, race->lane))
        return advice_for_reader(race, scope);
    if (!is_own && is_known_to_block(race->theirs, warp->block))
        return "another thread of this block waits for the flag or lock, but "
               "this one does not wait for that thread; put __syncthreads() "
               "after the wait";
    const Signal *signal = signal_from(race->theirs, warp->block);
    return signal ? advice_for_writer(race, signal, scope) : NULL;
}
