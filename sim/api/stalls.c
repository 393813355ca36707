// Explains a kernel that waits for work in another stream. Tasks run one at a
// time, so that work would never start.
#include "api/tasks.h"
#include <time.h>

#define PATIENCE_SECONDS 4
#define TURNS_PER_LOOK 1024

static const Observer *wrapped;
static const Task *running;
static uint64_t idle_turns;
static time_t idle_since;

// A warp counts only those laps of a loop in which it was not waiting.
static bool has_only_waited(const Block *block) {
    static uint64_t seen[8192]; // more than the blocks that can be resident
    uint64_t state = running->ticket.number << 40 ^ block->number << 20;
    for (unsigned i = 0; i < block->warp_count; i++)
        state += block->warps[i].laps;
    uint64_t *before = &seen[block->number % COUNT(seen)];
    bool is_same = *before == state;
    *before = state;
    return is_same;
}

static Spot waiting_spot(const Block *block) {
    for (const Warp *warp = block->warps;
         warp < block->warps + block->warp_count; warp++)
        for (unsigned i = 0; i < warp->path_count; i++)
            if (warp->paths[i].state == READY)
                return spot_of(
                    own_place(warp->paths[i].frame, warp->paths[i].op));
    return (Spot){0};
}

static const char *task_words(const Task *task) {
    Spot spot = host_spot(&task->ticket.issued_at);
    const char *name =
        task->kind == cudaGraphNodeTypeKernel
            ? plain_name(task->launch.kernel->routine->function->name)
            : "a copy or memset";
    return spot.file ? words("%s (%s:%u)", name, spot.file, spot.line) : name;
}

static void explain_stall(const Block *block) {
    const Task *other = waiting_partner(running);
    if (!other && running->ticket.is_unawaited && current_call)
        cannot_simulate(
            waiting_spot(block),
            "%s keeps waiting here, perhaps for the CPU, which cudasim has "
            "stopped until the kernel ends. Have the CPU give its signal "
            "before it waits for the kernel's",
            plain_name(running->launch.kernel->routine->function->name));
    if (!other)
        return;
    Text text = {0};
    text_add(&text,
             "%s keeps waiting here, and %s, in another stream, cannot start "
             "until it ends. cudasim runs one kernel at a time, and CUDA does "
             "not promise that two will overlap; order them with one stream or "
             "an event, so that neither has to wait in a loop",
             plain_name(running->launch.kernel->routine->function->name),
             task_words(other));
    // A host that has not asked to wait may yet set the flag itself.
    Spot spot = waiting_spot(block);
    if (current_call || !has_host_visible_memory())
        cannot_simulate(spot, "%s", text.chars);
    if (is_news("stall", spot))
        report(WARNING, spot, "%s", text.chars);
    text_free(&text);
}

// New blocks may be announced from any thread, but turns are taken on one.
static void block_runs(Block *block, bool is_new) {
    if (wrapped->block_runs)
        wrapped->block_runs(block, is_new);
    if (is_new)
        return;
    idle_turns = has_only_waited(block) ? idle_turns + 1 : 0;
    if (idle_turns == TURNS_PER_LOOK)
        idle_since = time(NULL);
    else if (idle_turns && idle_turns % TURNS_PER_LOOK == 0 &&
             time(NULL) - idle_since > PATIENCE_SECONDS)
        explain_stall(block);
}

const Observer *observing_stalls(const Observer *inner, const Task *task) {
    static Observer outer;
    outer = *inner;
    outer.block_runs = block_runs;
    wrapped = inner;
    running = task;
    idle_turns = 0;
    return &outer;
}
