// The solver as the rest of the program sees it.
#include "flow.h"
#include "run/messages.h"
#include "step.h"
#include "solver.h"
#include <stdio.h>
#include <stdlib.h>

static struct simulation *whole;

static void init_alone(bool on_gpu) {
    backend = on_gpu ? &gpu_backend : &cpu_backend;
}

static double bytes_alone(const struct simulation *s) {
    return slab_bytes(s, false);
}

static void start_alone(struct simulation *s) {
    start_slab(s, NULL);
    read_forcing(s->forcing.poses, s->forcing.inflow);
}

static void steps_alone(struct simulation *s, int count) {
    take_steps_with(NULL, count);
    s->now = read_clock().now;
    read_forcing(s->forcing.poses, s->forcing.inflow);
}

void make_room_in(struct simulation *s, unsigned count) {
    if (count > s->n) {
        free(s->particles);
        s->particles = zeroed(count, sizeof *s->particles);
    }
}

// A bit for each of 64 ids, which says whether a particle still has it.
struct id_block {
    uint64_t bits;
    unsigned before; // how many have lower ids than these
};

static unsigned place_for(const struct id_block *blocks, uint32_t id) {
    struct id_block b = blocks[id / 64];
    return b.before + __builtin_popcountll(b.bits & ((1ull << id % 64) - 1));
}

static int compare_ids(const void *a, const void *b) {
    const struct particle *p = a, *q = b;
    return (p->id > q->id) - (p->id < q->id);
}

// Each particle's place is the number of lower ids, and swaps take it there.
void sort_by_id(struct simulation *s) {
    size_t count = s->now.next_id / 64 + 1;
    if (count > s->n) { // after a long run, the bits would outweigh the rest
        qsort(s->particles, s->n, sizeof *s->particles, compare_ids);
        return;
    }
    struct id_block *blocks = zeroed(count, sizeof *blocks);
    for (unsigned i = 0; i < s->n; i++) {
        uint32_t id = s->particles[i].id;
        if (blocks[id / 64].bits >> id % 64 & 1)
            quit(FAILED, "two particles have the id %u", id);
        blocks[id / 64].bits |= 1ull << id % 64;
    }
    for (size_t k = 1; k < count; k++)
        blocks[k].before =
            blocks[k - 1].before + __builtin_popcountll(blocks[k - 1].bits);
    for (unsigned i = 0; i < s->n; i++)
        for (unsigned home;
             (home = place_for(blocks, s->particles[i].id)) != i;) {
            struct particle displaced = s->particles[home];
            s->particles[home] = s->particles[i];
            s->particles[i] = displaced;
        }
    free(blocks);
}

// Unless some have come in, the particles have kept their indices and their
// order, and the array that they came from still has room.
static void fetch_alone(struct simulation *s) {
    bool is_open = s->forcing.opening_count > 0;
    if (is_open)
        make_room_in(s, slab.capacity);
    s->n = fetch_own(s->particles);
    if (is_open)
        sort_by_id(s);
}

struct solver solver = {init_alone,  bytes_alone,   start_alone, steps_alone,
                        fetch_alone, sum_own_loads, stop_slab,   1};

void flow_choose(bool on_gpu) {
    solver.init(on_gpu);
}

const char *flow_name(void) {
    static char text[340];
    snprintf(text, sizeof text, "%s, with %d ranks", backend->name(),
             solver.ranks);
    return solver.ranks > 1 ? text : backend->name();
}

double flow_bytes(const struct simulation *s) {
    return solver.bytes(s);
}

void flow_start(struct simulation *s) {
    whole = s;
    solver.start(s);
}

void flow_steps(int count) {
    solver.steps(whole, count);
}

void flow_fetch(void) {
    solver.fetch(whole);
}

void flow_loads(struct load *loads) {
    double unit = slab.load_unit;
    struct load_sum *load_sums = zeroed(whole->body_count, sizeof *load_sums);
    solver.sum_loads(load_sums);
    for (unsigned b = 0; b < whole->body_count; b++)
        for (int k = 0; k < 3; k++) {
            const long long *sums = (const long long *)load_sums[b].sums;
            loads[b].force[k] = unit * (double)sums[k];
            loads[b].moment[k] = unit * slab.lever * (double)sums[3 + k];
        }
    free(load_sums);
}

void flow_stop(void) {
    solver.stop();
}
