// The rates of a fluid particle, in a case whose walls may move.
#pragma once
#include "hulls.h"
#include "wall-stages.h"

enum { EVERY_WALL = -2, NO_MORE = INT16_MAX };

// Sums over the walls of one rigid body, or over all. Either way, the search
// finds the next floating body that is near, so that we can take them in turn.
struct wall_sums {
    int only, next;
    struct sums sum;
    struct contact touch;
};

STAGE struct wall_sums begin_wall_sums(int only) {
    struct wall_sums w = {only, NO_MORE, {0, 0, 0, 0, 0}, {0, 0, {0, 0, 0}}};
    return w;
}

STAGE bool is_counted(const struct wall_sums *w, struct wall_state wall) {
    return w->only == EVERY_WALL || w->only == wall.rigid;
}

// Every wall adds to the depth, which sets the strength of the spring. Only
// those that are counted add to its direction.
STAGE void add_moving_contact(const struct slab *s, struct point a,
                              struct point b, struct wall_state wall,
                              struct wall_sums *w) {
    if (wall.is_floating && wall.rigid > w->only && wall.rigid < w->next)
        w->next = wall.rigid;
    struct contact share = contact_with(s, a, b, wall.rigid);
    add_depth(share, &w->touch);
    if (is_counted(w, wall)) {
        w->touch.outward.x += share.outward.x;
        w->touch.outward.y += share.outward.y;
        w->touch.outward.z += share.outward.z;
    }
}

// In its own frame a wall is at rest, so the terms are those of a fixed one.
STAGE void add_moving_wall(const struct slab *s, const struct fluid *f,
                           struct point a, struct point b,
                           struct wall_state wall, bool general,
                           struct wall_sums *w) {
    if (is_counted(w, wall)) {
        if (wall.is_floating)
            a.p = pressure_on_hull(f, a, b, &w->sum);
        add_sums(&w->sum, wall_terms(f, relative_to(wall, a),
                                     relative_to(wall, b), general));
    }
    add_moving_contact(s, a, b, wall, w);
}

// Beside a partition every wall is a mirror, as it is when they are fixed. A
// plate needs more than that, so we leave it its infinite pressure.
STAGE void add_wall_at(const struct slab *s, const struct fluid *f,
                       struct point a, struct point b, unsigned slot,
                       bool mirrors, bool general, struct wall_sums *w) {
    struct wall_state wall = s->wall_states[slot];
    if (mirrors && !wall.is_plate) {
        const struct particle *p = particle_at(s, slot);
        struct point image =
            mirrored(f, a, b, p->v, s->bodies[p->body].is_free_slip);
        image.p = REAL(copysign)(image.p, b.p); // which marks a thin wall
        b = image;
    }
    add_moving_wall(s, f, a, b, wall, general, w);
}

STAGE struct wall_sums sum_moving_walls(const struct slab *s,
                                        const struct fluid *f,
                                        const struct centre *c, bool mirrors,
                                        bool general, int only) {
    struct wall_sums w = begin_wall_sums(only);
    FOR_NEIGHBOURS(s, c, WALL,
                   add_wall_at(s, f, a, b, other, mirrors, general, &w));
    add_spring(f, w.touch, &w.sum);
    return w;
}

// The force acts along the line between two particles, so its moment may be
// taken at either.
STAGE void add_body_load(const struct slab *s, int rigid, const double x[3],
                         struct offset force, struct load_sum *to) {
    double arm[3];
    arm_to(&s->domain, s->forcing.poses[rigid].centre, x, arm);
    real at[3] = {(real)arm[0], (real)arm[1], (real)arm[2]};
    struct traction traction = {{force.x, force.y, force.z}, {0, 0, 0}};
    add_load(s, at, traction, to);
}

// Newton's third law: what a body does to the particle comes back on the body.
STAGE void add_reaction(const struct slab *s, unsigned slot,
                        struct wall_sums w) {
    const struct fluid *f = &s->fluid;
    real scale = -f->gradient_scale * f->rho0 * f->spacing * f->unit;
    struct offset force = {scale * w.sum.u, scale * w.sum.v, scale * w.sum.w};
    add_body_load(s, w.only, particle_at(s, slot)->x, force,
                  &s->body_loads[w.only].fluid);
}

#include "moving-partitions.h"

STAGE struct rates rates_near_body(const struct slab *s, const struct centre *c,
                                   unsigned slot, bool general) {
    struct fluid f = fluid_now(s);
    bool mirrors = s->walls_near[slot] & PARTITION;
    struct wall_sums w =
        sum_moving_walls(s, &f, c, mirrors, general, EVERY_WALL);
    if (!isfinite(w.sum.w))
        return rates_by_moving_partition(s, c, slot, general);
    struct sums sum = w.sum;
    while (w.next != NO_MORE) {
        w = sum_moving_walls(s, &f, c, mirrors, general, w.next);
        add_reaction(s, slot, w);
    }
    sum_fluid(s, &f, c, general, &sum);
    return finish_rates(&f, c->point, sum);
}
