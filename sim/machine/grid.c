// Runs a launch's blocks, on every core, with the same result every time.
//
// Blocks go in waves of a fixed size. First they all run ahead, in parallel,
// while global memory stands still: their writes go into journals, and a block
// that needs to see or be seen at once stops where it is. Then they take their
// turns in order, on one thread: each journal is committed, and a block that
// stopped is finished. Nothing depends on which host thread was quicker, so
// even a program with a race repeats itself.
//
// A block that is waiting for a later one stays resident while others start.
#include "host/resources.h"
#include "machine/running.h"

#define WAVE 256

// A block that rests this often while running ahead may be waiting for another.
#define MAX_RESTS_AHEAD 256

volatile int machine_interrupted;

typedef struct {
    Journal journal;
    Block *unfinished;
    uint64_t steps;
} Attempt;

typedef struct {
    Launch *launch;
    uint64_t next, total;
    Attempt *wave; // NULL if blocks do not run ahead
    LIST(Block *) resident;

    // The workers share these.
    Block *spares;
    uint64_t started, finished;
} Grid;

static Block *start_block(Grid *grid, uint64_t number) {
    exclude_workers();
    NOTIFY(grid->launch, progress, grid->launch, grid->started, grid->finished);
    grid->started++;
    Block *block = grid->spares;
    if (block)
        grid->spares = block->next;
    admit_workers();
    if (!block)
        block = block_new(grid->launch);
    block_begin(block, number);
    return block;
}

static void retire(Grid *grid, Block *block) {
    exclude_workers();
    block->next = grid->spares;
    grid->spares = block;
    grid->finished++;
    admit_workers();
}

static Outcome run_block(Grid *grid, Block *block) {
    Outcome outcome = block_run(block);
    if (outcome == RESTING) {
        exclude_workers();
        NOTIFY(grid->launch, progress, grid->launch, grid->started,
               grid->finished);
        admit_workers();
    }
    return outcome;
}

static void run_ahead(void *context, size_t i) {
    Grid *grid = context;
    Attempt *attempt = &grid->wave[i];
    Block *block = start_block(grid, grid->next + i);
    block->journal = &attempt->journal;
    Outcome outcome = RESTING;
    for (int rests = 0; outcome == RESTING && rests < MAX_RESTS_AHEAD; rests++)
        outcome = run_block(grid, block);
    block->journal = NULL;
    attempt->unfinished = outcome == FINISHED ? NULL : block;
    attempt->steps = outcome == FINISHED ? block_steps(block) : 0;
    if (outcome == FINISHED)
        retire(grid, block);
}

// The next block, or NULL if it has already finished.
static Block *admit(Grid *grid) {
    if (!grid->wave)
        return start_block(grid, grid->next++);
    if (grid->next % WAVE == 0)
        share_out(grid->launch->threads,
                  smaller(WAVE, grid->total - grid->next), run_ahead, grid);
    Attempt *attempt = &grid->wave[grid->next++ % WAVE];
    Block *block = attempt->unfinished;
    attempt->unfinished = NULL;
    journal_commit(&attempt->journal);
    grid->launch->steps += attempt->steps;
    return block;
}

// Returns whether the block is still resident afterwards.
static bool take_turn(Grid *grid, Block *block) {
    NOTIFY(grid->launch, block_runs, block, false);
    if (grid->launch->fault || run_block(grid, block) != FINISHED)
        return true;
    grid->launch->steps += block_steps(block);
    retire(grid, block);
    return false;
}

static void revisit_residents(Grid *grid) {
    size_t kept = 0;
    EACH (block, grid->resident)
        if (take_turn(grid, *block))
            grid->resident.items[kept++] = *block;
    grid->resident.count = kept;
}

static void free_grid(Grid *grid) {
    for (size_t i = 0; grid->wave && i < smaller(WAVE, grid->total); i++) {
        if (grid->wave[i].unfinished)
            retire(grid, grid->wave[i].unfinished);
        free(grid->wave[i].journal.bytes);
    }
    EACH (block, grid->resident)
        retire(grid, *block);
    for (Block *block = grid->spares, *next; block; block = next) {
        next = block->next;
        block_free(block);
    }
    free((void *)grid->resident.items);
    free(grid->wave);
}

void launch_run(Launch *launch) {
    Grid grid = {.launch = launch, .total = volume(launch->grid)};
    if (!launch->observer->watches && grid.total > 1)
        grid.wave = allocate(smaller(WAVE, grid.total) * sizeof(Attempt));
    while (!launch->fault &&
           (grid.next < grid.total || grid.resident.count > 0)) {
        if (grid.next == grid.total ||
            grid.resident.count >= launch->capacity) {
            revisit_residents(&grid);
            continue;
        }
        Block *block = admit(&grid);
        if (block && take_turn(&grid, block))
            *PUSH(grid.resident) = block;
    }
    free_grid(&grid);
}
