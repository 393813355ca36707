// The stages by which particles enter and leave, and are shifted.
#pragma once
#include "damping.h"
#include "formula.h"
#include "openings.h"
#include "shifting.h"
#include "wall-stages.h"

// The particle at the kth fluid slot, if there is one and it is our own.
STAGE struct particle *own_fluid(const struct slab *s, unsigned k) {
    unsigned slot = first_fluid(s) + k;
    if (slot >= s->starts[s->lost_key])
        return NULL;
    struct particle *p = particle_at(s, slot);
    return lies_in(s, s->share.own, p) ? p : NULL;
}

STAGE void find_shift(const struct slab *s, unsigned k) {
    if (own_fluid(s, k) == NULL)
        return;
    unsigned slot = first_fluid(s) + k;
    struct centre c = centre_at(s, slot);
    struct shift_sums sum = {{0, 0, 0}, 0, 0};
    FOR_NEIGHBOURS(s, &c, WALL, add_to_shift(a, b, false, &sum));
    FOR_NEIGHBOURS(s, &c, FLUID, add_to_shift(a, b, true, &sum));
    s->shifts[slot] = finish_shift(&s->fluid, sum);
}

STAGE void damp_and_shift(const struct slab *s, unsigned slot,
                          struct particle *p) {
    for (unsigned i = 0; i < s->forcing.zone_count; i++)
        damp(&s->forcing.zones[i], s->clock->span, p);
    if (s->shifts != NULL) {
        struct shift shift = s->shifts[slot];
        p->x[0] += s->clock->span * shift.u;
        p->x[1] += s->clock->span * shift.v;
        p->x[2] += s->clock->span * shift.w;
    }
}

STAGE double spacing_of(const struct slab *s) {
    return s->fluid.spacing * s->fluid.unit;
}

STAGE real given(const struct slab *s, struct formula f,
                 const struct particle *p) {
    struct forcing g = s->forcing;
    return (real)evaluate(&g, f, p->x, s->clock->now.time);
}

STAGE void set_buffer_state(const struct slab *s, const struct opening *o,
                            unsigned slot, struct particle *p) {
    struct fluid f = fluid_now(s);
    struct centre c = centre_at(s, slot);
    struct mean_sums sum = {0, 0, 0, 0, 0};
    real inside = (real)distance_inside(o, p->x);
    FOR_NEIGHBOURS(s, &c, FLUID, add_to_buffer_mean(&f, o, inside, a, b, &sum));
    real v[3] = {sum.u, sum.v, sum.w};
    for (int k = 0; k < 3; k++)
        p->v[k] = p->old_v[k] =
            o->gives_velocity ? given(s, o->velocity[k], p) : v[k] / sum.weight;
    real pressure = o->gives_velocity ? sum.p / sum.weight - f.background
                                      : given(s, o->pressure, p);
    p->rho = density_at(&f, larger(pressure, f.least_pressure));
    p->rho_rate = 0;
    if (!is_valid(&f, p))
        atomic_min(&s->clock->failed_id, p->id);
}

STAGE void count_inflow(const struct slab *s, int opening, int change) {
    atomic_add((unsigned long long *)&s->forcing.inflow[opening], change);
}

// A copy of the particle joins the back of the buffer. For now it carries its
// parent's id.
STAGE void give_birth(const struct slab *s, const struct opening *o,
                      struct particle child) {
    for (int k = 0; k < 3; k++)
        if (k == o->axis)
            child.x[k] += s->clock->span * child.v[k] - o->inward * o->depth;
    unsigned place = atomic_increment(&s->clock->births);
    if (place < s->birth_capacity) {
        s->newborn[place] = child;
        s->parents[place] = child.id;
    } else {
        atomic_min(&s->clock->failed_id, child.id);
    }
}

STAGE void update_buffer(const struct slab *s, unsigned slot,
                         struct particle *p) {
    int opening = s->bodies[p->body].opening;
    const struct opening *o = &s->forcing.openings[opening];
    set_buffer_state(s, o, slot, p);
    if (distance_inside(o, p->x) > HYSTERESIS * spacing_of(s)) {
        give_birth(s, o, *p);
        p->kind = FLUID;
        count_inflow(s, opening, 1);
    }
}

// Fluid that goes against a given inflow is turned back. In the buffer it
// would be one particle too many, and so would each of its descendants.
STAGE void leave_by(const struct slab *s, int opening, struct particle *p) {
    const struct opening *o = &s->forcing.openings[opening];
    real v = o->gives_velocity ? given(s, o->velocity[o->axis], p) : 0;
    if (o->gives_velocity && v * (real)o->inward >= 0) {
        p->v[o->axis] = p->old_v[o->axis] = v;
    } else {
        p->kind = BUFFER;
        p->body = (uint16_t)o->body;
        count_inflow(s, opening, -1);
    }
}

STAGE void cross_openings(const struct slab *s, unsigned k) {
    struct particle *p = own_fluid(s, k);
    if (p == NULL || s->clock->is_stopped)
        return;
    if (p->kind == BUFFER) {
        update_buffer(s, first_fluid(s) + k, p);
        return;
    }
    for (int i = 0; i < (int)s->forcing.opening_count; i++) {
        const struct opening *o = &s->forcing.openings[i];
        double past = -distance_inside(o, p->x) / spacing_of(s) - HYSTERESIS;
        if (p->kind == FLUID && past > 0 && past < 1 && is_in_front(o, p->x))
            leave_by(s, i, p);
    }
}

// It moves only along the axis, since no wall would keep it in the buffer.
STAGE void move_buffer(const struct slab *s, struct particle *p) {
    const struct opening *o = &s->forcing.openings[s->bodies[p->body].opening];
    for (int k = 0; k < 3; k++)
        if (k == o->axis)
            p->x[k] += s->clock->span * p->v[k];
    if (distance_inside(o, p->x) < -o->depth - HYSTERESIS * spacing_of(s)) {
        p->kind = LOST;
        atomic_increment(&s->clock->now.removed);
    }
}

// A step begins only if it is sure of room for the births of both its passes.
// Ranks talk to the host at every pass, and make room as they go.
STAGE bool must_pause(const struct slab *s) {
    return !s->is_shared && !s->clock->is_midway &&
           s->capacity - s->clock->count < 2 * s->birth_capacity;
}

STAGE unsigned births_of(const struct slab *s) {
    unsigned births = s->clock->births;
    return births < s->birth_capacity ? births : s->birth_capacity;
}

// Children are numbered in the order of their parents' ids, which depends on
// neither the order of the threads nor the cuts between the slabs.
STAGE void add_newborn(const struct slab *s, unsigned k) {
    if (k >= births_of(s))
        return;
    struct particle p = s->newborn[k];
    unsigned elder = 0;
    for (unsigned j = 0; j < births_of(s) + s->clock->births_elsewhere; j++)
        elder += s->parents[j] < p.id;
    p.id = s->clock->now.next_id + elder;
    unsigned slot = s->clock->count + k, index = s->order[slot];
    s->particles[index] = p;
    if (s->is_shared && !route(s, index, true, &p))
        p.kind = LOST;
    count_in_cell(s, slot, index, &p);
}

STAGE void count_newborn(const struct slab *s, unsigned thread) {
    struct clock *c = s->clock;
    if (thread > 0)
        return;
    c->count += births_of(s);
    c->now.next_id += births_of(s) + c->births_elsewhere;
    c->births = 0;
}
