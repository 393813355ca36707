// The fingerprint in a checkpoint of format 1 is that of the particles as the
// reader of the day laid them. This lays them by its rules, to the last bit: a
// later shape always won, a model went by the parity of its crossings, each box
// of fluid bore its own weight, and walls took the pressure of fluid near them.
#include "case.h"
#include "crossings.h"
#include "layout.h"
#include "mix.h"
#include "stl.h"
#include <stdlib.h>

// A box, one side of a tank, or a model.
struct piece {
    int kind;
    struct block block;
    double velocity[3], pressure, surface;
    struct surface model;
    struct crossings crossings;
    size_t passed;
};

struct old_case {
    const struct settings *settings;
    struct lattice lattice;
    struct domain domain;
    struct piece *items;
    size_t count;
};

static void add_piece(struct old_case *c, struct piece p) {
    if (isnan(p.surface))
        p.surface = face(&c->lattice, 2, p.block.end[2]);
    APPEND(*c, p);
}

static void add_model(struct old_case *c, const struct shape *s,
                      const char *path) {
    struct piece p = {.kind = s->kind, .surface = NAN};
    struct mesh mesh = read_stl(text_of(s->section, "file"), path, s->at);
    double scale = number_of(s->section, "scale"), move[3];
    double low[3] = {INFINITY, INFINITY, INFINITY};
    double high[3] = {-INFINITY, -INFINITY, -INFINITY};
    vector_of(s->section, "move", c->lattice.dimensions, move);
    for (int i = 0; i < 3 * (int)mesh.count; i++) {
        struct point3 point;
        for (int k = 0; k < 3; k++) {
            double x = mesh.triangles[i / 3].corner[i % 3][k] * scale + move[k];
            x = fmin(fmax(x, -1e7), 1e7); // past which it was refused
            low[k] = fmin(low[k], x), high[k] = fmax(high[k], x);
            point.x[k] = in_sites(&c->lattice, k, x);
        }
        APPEND(p.model.points, point);
        if (i % 3 == 0)
            APPEND(p.model.facets, (struct facet){{i, i + 1, i + 2}, 0});
    }
    free(mesh.triangles);
    p.block = block_between(&c->lattice, low, high);
    add_piece(c, p);
}

static struct block old_block(const struct lattice *l,
                              const struct section *s) {
    double low[3], high[3];
    vector_of(s, "low", l->dimensions, low);
    vector_of(s, "high", l->dimensions, high);
    return block_between(l, low, high);
}

static void add_tank(struct old_case *c, const struct section *s) {
    const struct lattice *l = &c->lattice;
    struct block inside = old_block(l, s), outside = inside;
    long layers =
        given(s, "layers") ? (long)number_of(s, "layers") : l->support;
    int open = words_of(s, "open");
    for (int k = 0; k < 3; k++)
        if (has_axis(l->dimensions, k) && !l->periodic[k]) {
            outside.first[k] -= open >> 2 * k & 1 ? 0 : layers;
            outside.end[k] += open >> 2 * k & 2 ? 0 : layers;
        }
    for (int side = 0; side < 6; side++)
        add_piece(c, (struct piece){.kind = WALL,
                                    .block = slab_of(outside, inside, side / 2,
                                                     side % 2)});
}

static void add_box(struct old_case *c, const struct shape *s) {
    struct piece p = {.kind = s->kind,
                      .block = old_block(&c->lattice, s->section),
                      .pressure = s->pressure,
                      .surface = s->surface};
    memcpy(p.velocity, s->velocity, sizeof p.velocity);
    add_piece(c, p);
}

static struct block old_bounds(const struct old_case *c) {
    struct block all = {0};
    for (size_t i = 0; i < c->count; i++)
        if (c->items[i].kind != EMPTY)
            all = enclose(all, c->items[i].block);
    return all;
}

// A domain that is given in full is read today as it was then.
static void fit_domain(struct old_case *c, const struct section *limits,
                       struct origin spacing) {
    struct lattice *l = &c->lattice;
    struct block all = old_bounds(c);
    all.end[2] += all.end[2] - all.first[2];
    for (int k = 0; k < 3; k += l->dimensions == 2 ? 2 : 1) {
        if (!given(limits, "low"))
            c->domain.low[k] = face(l, k, all.first[k] - l->support);
        if (!given(limits, "high"))
            c->domain.high[k] = face(l, k, all.end[k] + l->support);
    }
    if (!given(limits, "low") || !given(limits, "high"))
        l->window = widen(l, block_between(l, c->domain.low, c->domain.high),
                          l->support);
    for (struct piece *p = c->items; p < c->items + c->count; p++) {
        p->block = overlap(p->block, l->window);
        p->crossings = find_crossings(&p->model, 0, p->model.facets.count, 0,
                                      p->block, spacing);
    }
}

// The row holds one more than the number of the piece that has each site.
static void fill_row(const struct old_case *c, int *row, size_t piece,
                     long first, long end) {
    const struct block *b = &c->items[piece].block;
    for (long x = higher(first, b->first[0]); x < lower(end, b->end[0]); x++)
        row[x - c->lattice.window.first[0]] = (int)piece + 1;
}

static void paint_row(const struct old_case *c, int *row, struct line line) {
    for (size_t i = 0; i < c->count; i++) {
        struct piece *p = &c->items[i];
        const struct block *b = &p->block;
        if (line.outer < b->first[2] || line.outer >= b->end[2] ||
            line.inner < b->first[1] || line.inner >= b->end[1])
            continue;
        if (p->model.facets.count == 0)
            fill_row(c, row, i, b->first[0], b->end[0]);
        for (; p->passed + 1 < p->crossings.count; p->passed += 2) {
            const struct crossing *x = &p->crossings.items[p->passed];
            if (compare_lines(x->line, line) > 0)
                break;
            if (compare_lines(x->line, line) == 0)
                fill_row(c, row, i, (long)ceil(x[0].at), (long)ceil(x[1].at));
        }
    }
}

static long sites_between(const struct block *b, int axis, long i) {
    return higher(higher(b->first[axis] - i, i - b->end[axis] + 1), 0);
}

// The last piece of fluid within a support radius of a site, or NULL.
static const struct piece *fluid_near(const struct old_case *c,
                                      const long site[3]) {
    const struct lattice *l = &c->lattice;
    for (size_t i = c->count; i-- > 0;) {
        const struct block *b = &c->items[i].block;
        if (c->items[i].kind != FLUID || is_empty(*b))
            continue;
        long square = 0;
        for (int k = 0; k < 3; k++) {
            long period =
                l->periodic[k] * (l->window.end[k] - l->window.first[k]);
            long gap = lower(sites_between(b, k, site[k]),
                             lower(sites_between(b, k, site[k] - period),
                                   sites_between(b, k, site[k] + period)));
            square += gap * gap;
        }
        if (sqrt((double)square) < 2 * c->settings->smoothing)
            return &c->items[i];
    }
    return NULL;
}

static real old_density(const struct old_case *c, const struct piece *fluid,
                        double z) {
    const struct settings *s = c->settings;
    real rest = (real)s->density;
    real stiffness = (real)(s->density * s->sound_speed * s->sound_speed / 7);
    if (fluid == NULL)
        return rest;
    double depth = c->domain.periodic[2] ? 0 : fmax(fluid->surface - z, 0);
    double pressure = fluid->pressure + s->density * s->gravity * depth;
    return (real)(rest * pow(1 + pressure / stiffness, 1.0 / 7));
}

static uint64_t mix_particle(uint64_t hash, const struct old_case *c,
                             const struct piece *p, const long site[3]) {
    double x[3];
    for (int k = 0; k < 3; k++) {
        x[k] = site_place(&c->lattice, k, site[k]);
        if (site[k] >= site_from(&c->lattice, k, c->domain.low[k]) &&
            x[k] < c->domain.low[k])
            x[k] = c->domain.low[k];
    }
    real rho = old_density(c, p->kind == FLUID ? p : fluid_near(c, site), x[2]);
    if (p->kind == WALL && rho < (real)c->settings->density)
        rho = (real)c->settings->density;
    const double state[] = {p->kind, rho, (real)p->velocity[0],
                            (real)p->velocity[1], (real)p->velocity[2]};
    return mix(mix(hash, x, 3), state, 5);
}

// Counts the particles, and mixes them into the hash unless it is NULL.
static double visit_particles(const struct old_case *c, uint64_t *hash) {
    struct block all = old_bounds(c), window = c->lattice.window;
    int *row = allocate(window.end[0] - window.first[0], sizeof *row);
    double count = 0;
    for (size_t i = 0; i < c->count; i++)
        c->items[i].passed = 0;
    for (long z = all.first[2]; z < all.end[2] && !is_empty(all); z++)
        for (long y = all.first[1]; y < all.end[1]; y++) {
            paint_row(c, row, (struct line){(int)z, (int)y});
            for (long x = all.first[0]; x < all.end[0]; x++) {
                int piece = row[x - window.first[0]] - 1;
                row[x - window.first[0]] = 0;
                if (piece < 0 || c->items[piece].kind == EMPTY)
                    continue;
                count++;
                if (hash != NULL)
                    *hash = mix_particle(*hash, c, &c->items[piece],
                                         (long[]){x, y, z});
            }
        }
    free(row);
    return count;
}

static uint64_t mix_case(const struct old_case *c, double wall_diffusion) {
    const struct settings *s = c->settings;
    const struct domain *d = &c->domain;
    const double rest[] = {s->dimensions,  s->spacing,
                           s->smoothing,   s->density,
                           s->sound_speed, s->gravity,
                           s->viscosity,   s->artificial_viscosity,
                           s->diffusion,   wall_diffusion,
                           s->cfl,         s->euler_every,
                           d->periodic[0], d->periodic[1],
                           d->periodic[2], visit_particles(c, NULL)};
    uint64_t hash = mix(0, rest, sizeof rest / sizeof *rest);
    hash = mix(mix(mix(hash, s->drive, 3), d->low, 3), d->high, 3);
    visit_particles(c, &hash);
    return hash;
}

// False if the case has a shape that format 1's program could not have read.
static bool add_pieces(struct old_case *c, const struct layout *layout,
                       const char *path) {
    for (int i = 0; i < layout->count; i++) {
        const struct shape *s = &layout->shapes[i];
        if (!is_a(s->section, "box tank stl") || given(s->section, "rotate"))
            return false;
        if (s->is_model)
            add_model(c, s, path);
        else if (s->is_tank)
            add_tank(c, s->section);
        else
            add_box(c, s);
    }
    return c->count > 0;
}

uint64_t format_1_fingerprint(const struct sph_case *c) {
    const struct forcing *g = &c->simulation.forcing;
    struct simulation s = {.settings = c->simulation.settings};
    if (g->rigid_count > 0 || g->zone_count > 0 || g->accelerates ||
        s.settings.is_two_stage || s.settings.shifting > 0)
        return 0; // that program had none of these
    struct ini ini = read_keys(c->path, c->change_count, c->changes);
    struct layout layout = read_layout(&ini, c->path, &s);
    struct old_case old = {&s.settings, layout.lattice, s.domain, NULL, 0};
    uint64_t hash = 0;
    if (add_pieces(&old, &layout, c->path)) {
        fit_domain(&old, find_section(&ini, "domain"), layout.spacing);
        hash = mix_case(
            &old, number_of(find_section(&ini, "method"), "wall_diffusion"));
    }
    for (size_t i = 0; i < old.count; i++) {
        free_surface(&old.items[i].model);
        free(old.items[i].crossings.items);
    }
    free(old.items);
    free_layout(&layout);
    free_ini(&ini);
    return hash;
}
