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
    struct shift shift = {0, 0, 0};
    if (s->clock->now.steps % SHIFT_EVERY == 0) {
        struct centre c = centre_at(s, slot);
        struct shift_sums sum = {{0, 0, 0}, 0, 0, false};
        FOR_NEIGHBOURS(s, &c, WALL, add_to_shift(&s->fluid, a, b, false, &sum));
        FOR_NEIGHBOURS(s, &c, FLUID, add_to_shift(&s->fluid, a, b, true, &sum));
        shift = finish_shift(&s->fluid, sum);
    }
    s->shifts[slot] = shift;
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

// Sound would ring for ever in a closed channel, so a given velocity yields to
// it as more fluid would: by p / (rho c), for a pressure p above the recent
// mean. A buffer particle has no use for old_v, and keeps that mean there.
STAGE real yield_to_sound(const struct slab *s, const struct opening *o,
                          real pressure, struct particle *p) {
    const struct fluid *f = &s->fluid;
    double length = s->domain.high[o->axis] - s->domain.low[o->axis];
    if (s->clock->now.steps == 1)
        p->old_v[0] = pressure;
    real excess = pressure - p->old_v[0];
    p->old_v[0] += excess * 2 * f->c * (real)(s->clock->span / length);
    return f->background > 0 ? excess / (f->rho0 * f->c) : 0;
}

// Each of these two sets the velocity, and returns the pressure. They are
// passed what the particle has taken from the fluid in front of it.
STAGE real impose_velocity(const struct slab *s, const struct opening *o,
                           struct point front, struct particle *p) {
    for (int k = 0; k < 3; k++)
        p->v[k] = given(s, o->velocity[k], p);
    p->v[o->axis] -= (real)o->inward * yield_to_sound(s, o, front.p, p);
    return front.p;
}

STAGE real impose_pressure(const struct slab *s, const struct opening *o,
                           const struct centre *c, struct point front,
                           struct particle *p) {
    real speed = speed_along(o, front), extra = 0;
    FOR_NEIGHBOURS(s, c, FLUID,
                   extra += kernel_at(offset_between(a, b)) *
                            (speed_along(o, b) - speed));
    bool leaves = speed * (real)o->inward < 0; // what enters comes in straight
    p->v[0] = leaves ? front.u : 0;
    p->v[1] = leaves ? front.v : 0;
    p->v[2] = leaves ? front.w : 0;
    p->v[o->axis] = speed + sharing_of(&s->fluid) * extra;
    // Mirroring the pressure makes the given value hold at the plane itself,
    // which matters in a pipe. Under a free surface it only stirs the water.
    real pressure = given(s, o->pressure, p);
    if (s->fluid.background > 0)
        return 2 * pressure - front.p;
    if (leaves)
        p->v[o->axis] -=
            (real)o->inward * spurt_of(&s->fluid, speed, front.p - pressure);
    return pressure;
}

STAGE void set_buffer_state(const struct slab *s, const struct opening *o,
                            const struct centre *c, struct particle *p) {
    struct fluid f = fluid_now(s);
    struct mean_sums sum = {0, 0, 0, 0, 0};
    real inside = (real)distance_inside(o, p->x);
    FOR_NEIGHBOURS(s, c, FLUID, add_to_buffer_mean(&f, o, inside, a, b, &sum));
    real w = sum.weight;
    struct point front = {0, 0, 0, sum.u / w, sum.v / w, sum.w / w, sum.p / w};
    real pressure = o->gives_velocity ? impose_velocity(s, o, front, p)
                                      : impose_pressure(s, o, c, front, p);
    p->rho = density_at(&f, larger(pressure, f.least_pressure));
    p->rho_rate = 0;
    if (!is_valid(&f, p))
        atomic_min(&s->clock->failed_id, p->id);
}

STAGE void count_inflow(const struct slab *s, int opening, int change) {
    atomic_add((unsigned long long *)&s->forcing.inflow[opening], change);
}

// Whether there is fluid behind the opening, to feed this particle's lane.
// Under gravity, a given pressure of 0 is that of the air.
STAGE bool is_fed(const struct slab *s, const struct opening *o,
                  const struct particle *p) {
    if (o->gives_velocity)
        return p->v[o->axis] * (real)o->inward > 0;
    const struct fluid *f = &s->fluid;
    bool has_surface = f->background == 0 && f->body[2] < 0 && o->axis != 2;
    return !has_surface || given(s, o->pressure, p) > 0;
}

STAGE bool is_last_in_lane(const struct slab *s, const struct opening *o,
                           const struct centre *c, struct point behind) {
    const struct fluid *f = &s->fluid;
    struct offset middle = offset_between(behind, c->point);
    bool is_followed = false;
    FOR_NEIGHBOURS(s, c, FLUID, is_followed |= follows(f, o, middle, a, b));
    if (!is_followed)
        FOR_NEIGHBOURS(s, c, WALL, is_followed |= follows(f, o, middle, a, b));
    return !is_followed;
}

// For now the child carries its parent's id.
STAGE void give_birth(const struct slab *s, struct particle child) {
    unsigned place = atomic_increment(&s->clock->births);
    if (place < s->birth_capacity) {
        s->newborn[place] = child;
        s->parents[place] = child.id;
    } else {
        atomic_min(&s->clock->failed_id, child.id);
    }
}

// The last particle in a lane puts a copy of itself one spacing behind, as soon
// as there is room. So what enters is on the lattice, whatever left before.
STAGE void refill_lane(const struct slab *s, const struct opening *o,
                       const struct centre *c, struct particle child) {
    step_back(o, spacing_of(s), child.x);
    double room = distance_inside(o, child.x) + o->depth;
    if (room > HYSTERESIS * spacing_of(s) && is_fed(s, o, &child) &&
        is_last_in_lane(s, o, c, point_of(s, &child))) {
        child.x[o->axis] += s->clock->span * child.v[o->axis];
        give_birth(s, child);
    }
}

STAGE void update_buffer(const struct slab *s, unsigned slot,
                         struct particle *p) {
    int opening = s->bodies[p->body].opening;
    const struct opening *o = &s->forcing.openings[opening];
    struct centre c = centre_at(s, slot);
    set_buffer_state(s, o, &c, p);
    refill_lane(s, o, &c, *p);
    if (distance_inside(o, p->x) > HYSTERESIS * spacing_of(s)) {
        p->kind = FLUID;
        for (int k = 0; k < 3; k++)
            p->old_v[k] = p->v[k];
        count_inflow(s, opening, 1);
    }
}

STAGE void cross_openings(const struct slab *s, unsigned k) {
    struct particle *p = own_fluid(s, k);
    if (p == NULL || s->clock->is_stopped)
        return;
    for (int i = 0; i < (int)s->forcing.opening_count; i++) {
        const struct opening *o = &s->forcing.openings[i];
        double past = -distance_inside(o, p->x) / spacing_of(s) - HYSTERESIS;
        if (p->kind == FLUID && past > 0 && past < 1 && is_in_front(o, p->x)) {
            p->kind = BUFFER;
            p->body = (uint16_t)o->body;
            p->old_v[0] = pressure_at(&s->fluid, p->rho); // its recent mean
            count_inflow(s, i, -1);
        }
    }
    if (p->kind == BUFFER)
        update_buffer(s, first_fluid(s) + k, p);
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
