// The stages that move rigid bodies, and their particles.
#pragma once
#include "collisions.h"
#include "floating.h"
#include "moving-walls.h"
#include "prescribed.h"
#include "stepping.h"
#include <string.h>

// Whether x is beyond the domain by more than a margin.
STAGE bool is_beyond(const struct domain *d, const double x[3], double margin) {
    bool beyond = false;
    for (int k = 0; k < 3; k++)
        beyond |= !d->periodic[k] &&
                  (x[k] < d->low[k] - margin || x[k] > d->high[k] + margin);
    return beyond;
}

// Notes the next solid that is near, and adds up the contact with this one.
STAGE void add_solid(const struct slab *s, struct point a, struct point b,
                     struct wall_state wall, int own, struct wall_sums *w) {
    if (wall.rigid != own && wall.rigid > w->only && wall.rigid < w->next)
        w->next = wall.rigid;
    wall.is_floating = false; // since `next` has been seen to
    if (wall.rigid == w->only)
        add_moving_contact(s, a, b, wall, w);
}

// The fixed walls count as one solid, whose number is NONE. Returns the grip.
STAGE struct offset push_apart(const struct slab *s, const struct particle *p,
                               int other, struct contact touch) {
    int own = rigid_of(s, p);
    const struct rigid_body *rigids = s->forcing.rigids;
    bool yields = other != NONE && rigids[other].is_floating;
    real v[3] = {0, 0, 0};
    if (other != NONE)
        velocity_at(&s->domain, &s->forcing.poses[other], p->x, v);
    double mass = rigids[own].mass;
    if (yields)
        mass *= rigids[other].mass / (mass + rigids[other].mass);
    struct collision c = {touch,
                          {p->v[0] - v[0], p->v[1] - v[1], p->v[2] - v[2]},
                          (real)(mass / s->particle_mass),
                          (real)rigids[own].friction,
                          (real)s->clock->now.dt /
                              (s->fluid.is_two_stage ? (real)2 : 1),
                          grip_of(p)};
    struct offset force = collision_force(&s->fluid, &c);
    add_body_load(s, own, p->x, force, &s->body_loads[own].contact);
    if (yields)
        add_body_load(s, other, p->x, scaled(-1, force),
                      &s->body_loads[other].contact);
    return c.grip;
}

// Positive floats are ordered as their bits are.
STAGE void limit_step(const struct slab *s, float limit) {
    unsigned bits;
    memcpy(&bits, &limit, sizeof bits);
    atomic_min((unsigned *)&s->clock->limit, bits);
}

// A particle remembers one grip: that on the solid which it is deepest in.
STAGE struct offset meet_solids(const struct slab *s, const struct particle *p,
                                unsigned slot) {
    struct centre c = centre_at(s, slot);
    int own = rigid_of(s, p);
    struct offset kept = {0, 0, 0};
    real deepest = 0;
    for (int solid = NONE; solid != NO_MORE;) {
        struct wall_sums w = begin_wall_sums(solid);
        FOR_NEIGHBOURS(s, &c, WALL,
                       add_solid(s, a, b, s->wall_states[other], own, &w));
        if (room_left(w.touch) < 1)
            limit_step(s, collision_limit(&s->fluid, w.touch));
        if (w.touch.depth > 0) {
            struct offset grip = push_apart(s, p, solid, w.touch);
            if (w.touch.depth > deepest)
                kept = grip, deepest = w.touch.depth;
        }
        solid = w.next;
    }
    return kept;
}

// The new grip waits in `scratch` for move(), since the clock may yet stop.
STAGE void collide(const struct slab *s, unsigned slot) {
    if (!s->wall_states[slot].is_floating)
        return;
    const struct particle *p = wall_in(s, s->share.own, slot);
    if (p == NULL)
        return;
    struct offset grip = {0, 0, 0};
    if (!is_beyond(&s->domain, p->x, s->grids[WALL].support))
        grip = meet_solids(s, p, slot);
    s->scratch[slot].grip = grip;
}

// Turns a sum back into newtons and newton metres, and clears it.
STAGE void take_load(const struct slab *s, struct load_sum *sum,
                     double force[3], double moment[3]) {
    for (int k = 0; k < 3; k++) {
        force[k] = s->load_unit * (double)(long long)sum->sums[k];
        moment[k] =
            s->load_unit * s->lever * (double)(long long)sum->sums[3 + k];
        sum->sums[k] = sum->sums[3 + k] = 0;
    }
}

// The corrector takes back the predictor's half step, as it does for the fluid,
// so that the two exchange the same momentum.
STAGE void add_fluid_load(const struct slab *s, unsigned rigid, struct pose *p,
                          double force[3], double moment[3]) {
    bool corrects = s->fluid.is_two_stage && !s->clock->is_midway;
    double new_force[3], new_moment[3];
    take_load(s, &s->body_loads[rigid].fluid, new_force, new_moment);
    for (int k = 0; k < 3; k++) {
        force[k] += corrects ? 2 * new_force[k] - p->force[k] : new_force[k];
        moment[k] +=
            corrects ? 2 * new_moment[k] - p->moment[k] : new_moment[k];
        p->force[k] = new_force[k], p->moment[k] = new_moment[k];
    }
}

// A body that has left the domain stops, or it would fall for ever.
STAGE void float_body(const struct slab *s, unsigned rigid, struct pose *p) {
    const struct rigid_body *b = &s->forcing.rigids[rigid];
    double force[3], moment[3];
    take_load(s, &s->body_loads[rigid].contact, force, moment);
    add_fluid_load(s, rigid, p, force, moment);
    struct fluid f = fluid_now(s);
    bool is_lost = is_beyond(&s->domain, p->centre, b->radius);
    for (int k = 0; k < 3; k++) {
        force[k] += b->mass * f.body[k];
        if (is_lost)
            p->velocity[k] = p->spin[k] = force[k] = moment[k] = 0;
    }
    translate_body(b, force, s->clock->span, p);
    rotate_body(b, moment, s->clock->span, p);
}

STAGE void store_pose(const struct slab *s, unsigned rigid,
                      const struct pose *p) {
    struct pose *old = &s->forcing.poses[rigid];
    struct frame *frame = &s->frames[rigid];
    double turn[4];
    difference(old->orientation, p->orientation, turn);
    frame->turn = matrix_of(turn);
    struct matrix m = matrix_of(p->orientation);
    for (int i = 0; i < 3; i++) {
        frame->from[i] = old->centre[i];
        for (int j = 0; j < 3; j++)
            frame->axes.rows[i][j] = (real)m.rows[i][j];
    }
    *old = *p;
}

// One thread for each body. A stopped clock still has the sums cleared.
STAGE void advance_body(const struct slab *s, unsigned rigid) {
    struct forcing g = s->forcing;
    if (rigid >= g.rigid_count)
        return;
    struct pose p = g.poses[rigid];
    if (g.rigids[rigid].is_floating)
        float_body(s, rigid, &p);
    else
        p = prescribed_pose(&g, &g.rigids[rigid], s->clock->now.time,
                            s->fluid.longest_step);
    if (!s->clock->is_stopped)
        store_pose(s, rigid, &p);
}

STAGE void start_body(const struct slab *s, unsigned rigid) {
    struct forcing g = s->forcing;
    if (rigid >= g.rigid_count)
        return;
    struct pose p = g.poses[rigid];
    if (!g.rigids[rigid].is_floating && s->clock->now.steps == 0)
        p = prescribed_pose(&g, &g.rigids[rigid], 0, s->fluid.longest_step);
    store_pose(s, rigid, &p);
}

STAGE void update_acceleration(const struct slab *s, unsigned axis) {
    struct forcing g = s->forcing;
    const double nowhere[3] = {0, 0, 0};
    if (axis < 3)
        s->clock->acceleration[axis] = (real)evaluate(
            &g, g.acceleration[axis], nowhere, s->clock->now.time);
}

// A wall that outruns sound has blown up, and is left where it was.
STAGE void move_wall(const struct slab *s, unsigned slot, struct particle *p) {
    if (s->forcing.rigids[rigid_of(s, p)].is_floating)
        set_grip(p, s->scratch[slot].grip);
    const struct pose *pose = &s->forcing.poses[rigid_of(s, p)];
    const struct frame *frame = &s->frames[rigid_of(s, p)];
    double arm[3], x[3], speed2 = 0;
    arm_to(&s->domain, frame->from, p->x, arm);
    for (int k = 0; k < 3; k++)
        x[k] = p->x[k] + (pose->centre[k] - frame->from[k]) +
               (dot(frame->turn.rows[k], arm) - arm[k]);
    velocity_at(&s->domain, pose, x, p->v);
    for (int k = 0; k < 3; k++)
        speed2 += p->v[k] * p->v[k];
    if (!(speed2 < s->fluid.c * s->fluid.c)) {
        atomic_min(&s->clock->failed_id, p->id);
        return;
    }
    for (int k = 0; k < 3; k++)
        p->x[k] = x[k];
    keep_inside(&s->domain, p);
}
