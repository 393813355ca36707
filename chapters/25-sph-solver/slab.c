// Setting a slab up, finding it memory, and reading its particles back.
#include "frames.h"
#include "shifting.h"
#include "step.h"
#include "loads.h"

const struct backend *backend;
struct slab slab;
unsigned wall_capacity;
static unsigned body_count;
static size_t key_capacity;

enum { OVERHANG = 8 }; // points are read several at a time

// Ranks gain and lose particles all the time, so they keep some spare capacity.
static double slack(bool is_shared) {
    return is_shared ? 1.25 : 1;
}

double slab_bytes(const struct simulation *s, bool is_shared) {
    size_t each = sizeof(struct particle) + sizeof(unsigned) +
                  sizeof(union scratch) + sizeof(struct binned_particle);
    for (int k = 0; k < MOST_POINT_ARRAYS; k++)
        each += backend->point_bytes[k];
    if (s->forcing.rigid_count > 0)
        each += sizeof(struct wall_state) + 2 * sizeof(unsigned);
    each += s->settings.shifting > 0 ? sizeof(struct shift) : 0;
    if (is_shared) // the lists, and a staging buffer for half of the particles
        each += SIDES * sizeof(unsigned) + sizeof(struct particle) / 2;
    double support = support_radius_of(&s->settings);
    double cells = cells_in(&s->domain, support, backend->across) +
                   cells_in(&s->domain, support, 1);
    return slack(is_shared) *
           ((double)s->n * (double)each + cells * sizeof(unsigned));
}

static void *grown(void *old, size_t kept, size_t capacity, size_t size) {
    void *larger_array = backend->allocate((capacity + OVERHANG) * size);
    backend->copy(larger_array, old, kept * size);
    backend->release(old);
    return larger_array;
}

#define GROW(array, kept)                                                      \
    ((array) = grown(array, kept, capacity, sizeof *(array)))

void reserve_particles(unsigned count) {
    if (count <= slab.capacity && slab.particles != NULL)
        return;
    size_t capacity = (size_t)(count * slack(slab.is_shared));
    GROW(slab.particles, slab.capacity);
    GROW(slab.order, slab.capacity);
    GROW(slab.scratch, slab.capacity);
    GROW(slab.binned, 0);
    for (int k = 0; k < MOST_POINT_ARRAYS && backend->point_bytes[k] > 0; k++)
        slab.points[k] = grown(slab.points[k], slab.capacity, capacity,
                               backend->point_bytes[k]);
    if (slab.has_bodies) {
        GROW(slab.wall_states, slab.capacity);
        GROW(slab.walls_near, slab.capacity);
        GROW(slab.near_bodies, 0);
    }
    if (slab.fluid.shifting > 0)
        GROW(slab.shifts, 0);
    for (int side = LEFT; side < SIDES && slab.is_shared; side++)
        GROW(slab.lists[side], slab.capacity);
    slab.from = slab.capacity;
    slab.capacity = (unsigned)capacity;
    if (slab.is_shared)
        wall_capacity = slab.capacity;
    RUN(add_free_index, slab.capacity - slab.from);
}

// Growing by a quarter keeps the copies rare, and the idle threads few.
void make_room_for_births(void) {
    if (slab.birth_capacity == 0)
        return;
    unsigned count;
    backend->copy(&count, &slab.starts[slab.lost_key], sizeof count);
    if (slab.capacity - count < 2 * slab.birth_capacity) {
        reserve_particles(
            (unsigned)(1.25 * (count + 4.0 * slab.birth_capacity)));
        backend->invalidate();
    }
}

// The table of cells must then be cleared, and filled afresh.
void change_share(struct share share) {
    slab.moving = slab.share.own;
    slab.share = share;
    slab.lost_key = 0;
    for (int kind = WALL; kind >= FLUID; kind--) {
        struct grid *g = &slab.grids[kind];
        g->kept = share.kept;
        g->first_key = slab.lost_key;
        slab.lost_key += g->kept.count * g->cells[1] * g->cells[2];
    }
    if (slab.lost_key >= key_capacity) {
        key_capacity = (size_t)(slab.lost_key * slack(slab.is_shared)) + 1;
        slab.starts = grown(slab.starts, 0, key_capacity, sizeof *slab.starts);
    }
}

// The layer of cells that holds the last of the fluid's slots, before `end`.
// No fluid is higher, since keys count through z most slowly.
static int top_layer(unsigned end) {
    if (end == slab.fixed)
        return 0;
    unsigned index;
    struct particle p;
    backend->copy(&index, &slab.order[end - 1], sizeof index);
    backend->copy(&p, &slab.particles[index], sizeof p);
    return cell_along(&slab.grids[FLUID], 2, from_corner(&slab, &p, 2));
}

// Ends a single slab's table above every cell that the next steps could search.
// No key changes but that of the lost, so the results do not change either.
void fit_table(int steps) {
    enum { ROUNDING = 16 }; // layers, so that the end seldom has to move
    const struct grid *g = &slab.grids[FLUID];
    if (slab.domain.periodic[2] || slab.forcing.opening_count > 0)
        return;
    unsigned end;
    backend->copy(&end, &slab.starts[slab.lost_key], sizeof end);
    // advance() moves no particle as far as 2 c dt.
    double climb = 2.0 * steps * slab.fluid.c * slab.fluid.longest_step;
    double needed = top_layer(end) + 2 + (climb + g->support) / g->width[2];
    int layers = (int)fmin(ROUNDING * ceil(needed / ROUNDING), g->cells[2]);
    unsigned key = g->first_key + layers * g->cells[1] * g->kept.count;
    if (key != slab.lost_key) {
        backend->copy(&slab.starts[key], &end, sizeof end);
        slab.lost_key = key;
        backend->invalidate();
    }
}

static void describe_space(const struct simulation *s) {
    const struct domain *d = &s->domain;
    double support = support_radius_of(&s->settings);
    slab.fluid = make_fluid(&s->settings);
    slab.fluid.accelerates = s->forcing.accelerates;
    slab.particle_mass = mass_of(&s->settings);
    slab.load_unit = load_unit_of(&s->settings);
    slab.domain = *d;
    slab.grids[FLUID] = make_grid(d, support, backend->across);
    slab.grids[WALL] = make_grid(d, support, 1);
    slab.units_in_metre = SUPPORT_UNITS / support;
    slab.open_weight = (real)sum_lattice(&s->settings).beyond;
    for (int k = 0; k < 3; k++) {
        double length = d->high[k] - d->low[k];
        slab.lever += (real)length;
        if (d->periodic[k]) {
            slab.period[k] = (real)length;
            slab.period_units[k] =
                (uint32_t)llrint(length * slab.units_in_metre);
            slab.fluid.rise[k] = 0; // no pressure can build up round a loop
        }
    }
}

static void *copy_of(const void *data, size_t bytes) {
    void *copy = backend->allocate(bytes + 1);
    backend->copy(copy, data, bytes);
    return copy;
}

static void copy_forcing(const struct forcing *g) {
    slab.forcing = *g;
#define COPY(array, count)                                                     \
    slab.forcing.array = copy_of(g->array, g->count * sizeof *g->array);
    EVERY_FORCING_ARRAY(COPY)
    slab.has_bodies = g->rigid_count > 0;
    slab.frames = grown(NULL, 0, g->rigid_count, sizeof *slab.frames);
    for (unsigned i = 0; i < g->rigid_count && slab.body_loads == NULL; i++)
        if (g->rigids[i].is_floating)
            slab.body_loads =
                grown(NULL, 0, g->rigid_count, sizeof *slab.body_loads);
    for (unsigned i = 0; i < g->opening_count; i++)
        slab.birth_capacity += g->openings[i].sites;
    slab.newborn = grown(NULL, 0, slab.birth_capacity, sizeof *slab.newborn);
    slab.parents = grown(NULL, 0, slab.birth_capacity, sizeof *slab.parents);
    RUN(start_body, g->rigid_count);
    RUN(update_acceleration, g->accelerates ? 3 : 0);
}

void start_slab(const struct simulation *s, const struct share *share) {
    slab = (struct slab){.is_shared = share != NULL};
    describe_space(s);
    struct span all = slab.grids[FLUID].kept;
    key_capacity = 0;
    change_share(share ? *share : (struct share){all, all, all, all, {{0}}});
    slab.moving = slab.share.own;

    struct clock clock = {.now = s->now,
                          .limit = (float)slab.fluid.longest_step,
                          .fastest = s->now.fastest,
                          .failed_id = NO_PARTICLE,
                          .count = s->n};
    slab.clock = copy_of(&clock, sizeof clock);
    body_count = s->body_count;
    slab.bodies = copy_of(s->bodies, body_count * sizeof *s->bodies);
    slab.load_sums = grown(NULL, 0, body_count, sizeof *slab.load_sums);
    slab.column_counts = grown(NULL, 0, all.count, sizeof(unsigned));

    copy_forcing(&s->forcing);

    wall_capacity = 0;
    for (unsigned i = 0; i < s->n; i++)
        wall_capacity += s->particles[i].kind == WALL;
    reserve_particles(s->n);
    backend->copy(slab.particles, s->particles, s->n * sizeof *s->particles);
    RUN(count_initial, s->n);
    sort_particles();
    RUN(classify_wall, wall_capacity);
    RUN(update_wall, wall_capacity); // again, now that the thin walls are known
    if (!slab.is_shared && !slab.has_bodies) { // the walls stay put
        slab.fixed = wall_capacity;
        slab.fixed_keys = slab.grids[FLUID].first_key;
    }
}

void stop_slab(void) {
    void *arrays[] = {slab.clock,         slab.particles,   slab.order,
                      slab.scratch,       slab.binned,      slab.starts,
                      slab.staging,       slab.lists[LEFT], slab.lists[RIGHT],
                      slab.column_counts, slab.bodies,      slab.load_sums,
                      slab.frames,        slab.body_loads,  slab.wall_states,
                      slab.shifts,        slab.newborn,     slab.walls_near,
                      slab.near_bodies,   slab.parents};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        backend->release(arrays[k]);
    for (int k = 0; k < MOST_POINT_ARRAYS; k++)
        backend->release(slab.points[k]);
#define RELEASE(array, count) backend->release(slab.forcing.array);
    EVERY_FORCING_ARRAY(RELEASE)
    backend->invalidate();
}

struct clock read_clock(void) {
    struct clock c;
    backend->copy(&c, slab.clock, sizeof c);
    c.now.fastest = c.fastest;
    c.now.blown = c.failed_id + 1; // which is 0 for NO_PARTICLE
    return c;
}

void read_forcing(struct pose *poses, long long *inflow) {
    const struct forcing *g = &slab.forcing;
    if (g->rigid_count > 0)
        backend->copy(poses, g->poses, g->rigid_count * sizeof *poses);
    if (g->opening_count > 0)
        backend->copy(inflow, g->inflow, g->opening_count * sizeof *inflow);
}

unsigned fetch_own(struct particle *to) {
    RUN(set_wall_density, wall_capacity);
    backend->copy(to, slab.particles, slab.capacity * sizeof *to);
    unsigned count = 0;
    for (unsigned index = 0; index < slab.capacity; index++) {
        const struct particle *p = &to[index];
        if (p->kind == LOST || !lies_in(&slab, slab.share.own, p))
            continue;
        if (count < index)
            to[count] = *p;
        count++;
    }
    return count;
}

void sum_own_loads(struct load_sum *load_sums) {
    backend->clear(slab.load_sums, body_count * sizeof *load_sums);
    RUN(wall_load, wall_capacity);
    RUN(contact_load, slab.capacity - slab.fixed);
    backend->copy(load_sums, slab.load_sums, body_count * sizeof *load_sums);
}
