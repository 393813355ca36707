// The back end for the CPU: OpenMP's threads, and vector instructions.
#include "run/messages.h"
#include "slab.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STAGE static inline

STAGE unsigned atomic_increment(unsigned *count) {
    return __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
}

STAGE void atomic_add(unsigned long long *sum, long long term) {
    __atomic_fetch_add(sum, term, __ATOMIC_RELAXED);
}

STAGE void atomic_or(unsigned *bits, unsigned more) {
    __atomic_fetch_or(bits, more, __ATOMIC_RELAXED);
}

STAGE void atomic_min(unsigned *least, unsigned value) {
#pragma omp critical
    *least = value < *least ? value : *least;
}

STAGE void atomic_max(float *most, float value) {
#pragma omp critical
    *most = fmaxf(*most, value);
}

// Each field of the points has an array, so that eight can be loaded at once.
enum { X, Y, Z, U, V, W, P };
#define UNITS(s, field) ((uint32_t *)(s)->points[field])
#define REALS(s, field) ((real *)(s)->points[field])

HOST_DEVICE struct point position_at(const struct slab *s, size_t slot) {
    return (struct point){
        .x = UNITS(s, X)[slot], .y = UNITS(s, Y)[slot], .z = UNITS(s, Z)[slot]};
}

HOST_DEVICE struct point point_at(const struct slab *s, size_t slot) {
    return (struct point){UNITS(s, X)[slot], UNITS(s, Y)[slot],
                          UNITS(s, Z)[slot], REALS(s, U)[slot],
                          REALS(s, V)[slot], REALS(s, W)[slot],
                          REALS(s, P)[slot]};
}

STAGE void store_vel_p(const struct slab *s, size_t slot, struct point a) {
    REALS(s, U)[slot] = a.u, REALS(s, V)[slot] = a.v;
    REALS(s, W)[slot] = a.w, REALS(s, P)[slot] = a.p;
}

STAGE void store_point(const struct slab *s, size_t slot, struct point a) {
    UNITS(s, X)[slot] = a.x, UNITS(s, Y)[slot] = a.y;
    UNITS(s, Z)[slot] = a.z;
    store_vel_p(s, slot, a);
}

enum { LANES = 8 };

struct lane_sums {
    real u[LANES], v[LANES], w[LANES], rho[LANES], kernel[LANES];
};

HOST_DEVICE void add_lane(struct lane_sums *sums, int k, real counts,
                          struct sums terms) {
    sums->u[k] += counts * terms.u;
    sums->v[k] += counts * terms.v;
    sums->w[k] += counts * terms.w;
    sums->kernel[k] += counts * terms.kernel;
    sums->rho[k] += counts * terms.rho;
}

HOST_DEVICE void add_range(const struct slab *s, const struct fluid *fluid,
                           struct point a, struct slot_range near, bool general,
                           struct lane_sums *restrict sums) {
    const struct fluid f = *fluid;
    for (size_t slot = near.first; slot < near.end; slot += LANES) {
        int left = (int)(near.end - slot);
#pragma omp simd
        for (int k = 0; k < LANES; k++)
            add_lane(sums, k, k < left ? 1 : 0,
                     pair_terms(&f, a, point_at(s, slot + k), general));
    }
}

STAGE void sum_image(const struct slab *s, const struct fluid *f,
                     const struct centre *c, bool general, struct sums *sum) {
    const struct grid *g = &s->grids[FLUID];
    struct slot_range found[16]; // three rows by three, or four after rounding
    int count = 0;
    struct search rows = search_from(g, *c);
    FOR_ROWS(rows) {
        found[count++] = range_near(g, s->starts, &rows, y, z);
    }
    struct lane_sums sums = {{0}, {0}, {0}, {0}, {0}};
    for (int k = 0; k < count; k++)
        if (general)
            add_range(s, f, c->point, found[k], true, &sums);
        else
            add_range(s, f, c->point, found[k], false, &sums);
    for (int k = 0; k < LANES; k++)
        add_sums(sum, (struct sums){sums.u[k], sums.v[k], sums.w[k],
                                    sums.rho[k], sums.kernel[k]});
}

STAGE void sum_fluid(const struct slab *s, const struct fluid *f,
                     const struct centre *c, bool general, struct sums *sum) {
    FOR_IMAGES(s, c) {
        struct centre image = image_of(s, *c, bits);
        sum_image(s, f, &image, general, sum);
    }
}

// Lists the slots in a range that are within the support, up to a limit.
enum { LIST_LENGTH = 64 };

HOST_DEVICE int list_near(const struct slab *s, struct point a,
                          struct slot_range *near, unsigned list[LIST_LENGTH]) {
    int count = 0;
    for (; near->first < near->end && count < LIST_LENGTH; near->first++) {
        real r2 = square_of(offset_between(a, position_at(s, near->first)));
        list[count] = near->first;
        count += r2 < 1;
    }
    return count;
}

// Does `action` for each particle of one kind near the centre c. It may use a,
// which is the centre's point, and b, the point at the slot `other`.
#define FOR_NEIGHBOURS(s, c, kind, action)                                     \
    FOR_IMAGES(s, c) {                                                         \
        const struct grid *g = &(s)->grids[kind];                              \
        struct centre image = image_of(s, *(c), bits);                         \
        unsigned list[LIST_LENGTH] = {0};                                      \
        struct point a = image.point;                                          \
        struct search rows = search_from(g, image);                            \
        FOR_ROWS(rows) {                                                       \
            struct slot_range near = range_near(g, (s)->starts, &rows, y, z);  \
            while (near.first < near.end)                                      \
                for (int n = list_near(s, a, &near, list); n-- > 0;) {         \
                    unsigned other = list[n];                                  \
                    struct point b = point_at(s, other);                       \
                    (void)b;                                                   \
                    action;                                                    \
                }                                                              \
        }                                                                      \
    }

STAGE void store_particle(const struct slab *s, unsigned index,
                          const struct particle *p, bool has_changed) {
    if (has_changed)
        s->particles[index] = *p;
}

#include "stages.h"

// Waking the other threads costs more than a few particles do.
enum { FEW = 256 };

static void run(enum stage stage, const struct slab *s, unsigned threads) {
#define LIST_STAGE(name) name,
    static void (*const stages[])(const struct slab *,
                                  unsigned) = {EVERY_STAGE(LIST_STAGE)};
#pragma omp parallel for schedule(static, FEW) if (threads > 4 * FEW)
    for (unsigned k = 0; k < threads; k++)
        stages[stage](s, k);
}

static void find_all_rates(const struct slab *s) {
    float limit = INFINITY;
    unsigned end = s->starts[s->lost_key];
    unsigned count =
        s->has_bodies ? s->clock->near_bodies + end : end - first_fluid(s);
    bool general = is_general(&s->fluid);
#pragma omp parallel for schedule(dynamic, 64)                                 \
    reduction(min : limit) if (count > FEW)
    for (unsigned k = 0; k < count; k++)
        limit =
            fminf(limit, s->has_bodies ? find_rates_with_bodies(s, k, general)
                                       : find_rates(s, k, general));
    s->clock->limit = fminf(s->clock->limit, limit);
}

static void scan(unsigned *counts, size_t n, unsigned before) {
    for (size_t k = 0; k < n; k++) {
        unsigned own = counts[k];
        counts[k] = before;
        before += own;
    }
}

static void repeat(void (*step)(void), int count) {
    for (int k = 0; k < count; k++)
        step();
}

static void invalidate(void) {
    // Nothing was remembered.
}

static void *allocate(size_t bytes) {
    return zeroed(bytes, 1);
}

static void clear(void *memory, size_t bytes) {
    memset(memory, 0, bytes);
}

static void copy(void *to, const void *from, size_t bytes) {
    if (bytes > 0)
        memcpy(to, from, bytes);
}

static const char *name(void) {
    static char text[40];
    int threads = 0;
#pragma omp parallel reduction(+ : threads)
    threads++;
    snprintf(text, sizeof text, "CPU (%d thread%s)", threads, plural(threads));
    return text;
}

const struct backend cpu_backend = {.run = run,
                                    .find_rates = find_all_rates,
                                    .scan = scan,
                                    .repeat = repeat,
                                    .invalidate = invalidate,
                                    .allocate = allocate,
                                    .allocate_on_host = allocate,
                                    .release = free,
                                    .release_on_host = free,
                                    .clear = clear,
                                    .copy = copy,
                                    .name = name,
                                    .across = 1,
                                    .point_bytes = {4, 4, 4, sizeof(real),
                                                    sizeof(real), sizeof(real),
                                                    sizeof(real)}};
