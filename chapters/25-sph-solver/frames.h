// A moving body's frame of reference, in which its particles keep to a lattice.
#pragma once
#include "rotation.h"
#include "slab.h"
#include "partitions.h"

// A body's orientation: the matrix that takes its own axes to the world's.
struct axes {
    real rows[3][3];
};

// What particles need of a pose, worked out once for all of them.
struct frame {
    struct axes axes;
    struct matrix turn; // the rotation in this pass
    double from[3];     // where the centre was before it
};

// What the fluid needs to know of a wall particle, besides its point.
struct wall_state {
    alignas(16) real u; // its true velocity, not the dummy
    real v, w;
    int16_t rigid;
    bool is_floating, is_plate;
};

HOST_DEVICE int rigid_of(const struct slab *s, const struct particle *p) {
    return s->forcing.rigid_count > 0 ? s->bodies[p->body].rigid : NONE;
}

// Fixed walls have the world's axes, for which we pass NULL.
HOST_DEVICE const struct axes *axes_of(const struct slab *s, int rigid) {
    return rigid == NONE ? NULL : &s->frames[rigid].axes;
}

HOST_DEVICE struct offset to_world(const struct axes *m, struct offset r) {
    if (m == NULL)
        return r;
    real t[3];
    for (int k = 0; k < 3; k++)
        t[k] = m->rows[k][0] * r.x + m->rows[k][1] * r.y + m->rows[k][2] * r.z;
    struct offset turned = {t[0], t[1], t[2]};
    return turned;
}

HOST_DEVICE struct offset to_body(const struct axes *m, struct offset r) {
    if (m == NULL)
        return r;
    real t[3];
    for (int k = 0; k < 3; k++)
        t[k] = m->rows[0][k] * r.x + m->rows[1][k] * r.y + m->rows[2][k] * r.z;
    struct offset turned = {t[0], t[1], t[2]};
    return turned;
}

// The point b, with its velocity and its offset from a in a body's axes.
HOST_DEVICE struct point seen_in(const struct axes *m, struct point a,
                                 struct point b) {
    if (m == NULL)
        return b;
    struct offset r = to_body(m, offset_between(b, a)), v = {b.u, b.v, b.w};
    v = to_body(m, v);
    struct point turned = {a.x + (int32_t)r.x,
                           a.y + (int32_t)r.y,
                           a.z + (int32_t)r.z,
                           v.x,
                           v.y,
                           v.z,
                           b.p};
    return turned;
}

HOST_DEVICE void array_to_world(const struct axes *m, real v[3]) {
    struct offset r = {v[0], v[1], v[2]};
    r = to_world(m, r);
    v[0] = r.x, v[1] = r.y, v[2] = r.z;
}

HOST_DEVICE void array_to_body(const struct axes *m, real v[3]) {
    struct offset r = {v[0], v[1], v[2]};
    r = to_body(m, r);
    v[0] = r.x, v[1] = r.y, v[2] = r.z;
}

// One wall particle's part in a contact, interpolated on its body's lattice.
HOST_DEVICE struct contact contact_with(const struct slab *s, struct point a,
                                        struct point b, int rigid) {
    struct contact share = {0, 0, {0, 0, 0}};
    struct offset r = offset_between(a, b);
    real spacing = s->fluid.spacing;
    if (r.x * r.x + r.y * r.y + r.z * r.z < 3 * spacing * spacing) {
        const struct axes *m = axes_of(s, rigid);
        add_contact(&s->fluid, a, seen_in(m, a, b), &share);
        share.outward = to_world(m, share.outward);
    }
    return share;
}

// Walls that move may overlap, but the spring has no meaning past a depth of 1.
HOST_DEVICE void add_depth(struct contact share, struct contact *sum) {
    sum->depth = smaller(sum->depth + share.depth, 1);
    sum->thin += share.thin;
}

// From a body's centre to x, the short way round any periodic axis.
HOST_DEVICE void arm_to(const struct domain *d, const double centre[3],
                        const double x[3], double arm[3]) {
    for (int k = 0; k < 3; k++) {
        double period = d->high[k] - d->low[k];
        arm[k] = x[k] - centre[k];
        if (d->periodic[k])
            arm[k] -= period * rint(arm[k] / period);
    }
}

// The velocity of the point of a body that is at x.
HOST_DEVICE void velocity_at(const struct domain *d, const struct pose *pose,
                             const double x[3], real v[3]) {
    double arm[3], swing[3];
    arm_to(d, pose->centre, x, arm);
    cross(pose->spin, arm, swing);
    for (int k = 0; k < 3; k++)
        v[k] = (real)(pose->velocity[k] + swing[k]);
}

// The fluid's constants, with any acceleration that varies added in.
HOST_DEVICE struct fluid fluid_now(const struct slab *s) {
    struct fluid f = s->fluid;
    for (int k = 0; k < 3 && s->forcing.accelerates; k++) {
        real more = s->clock->acceleration[k];
        f.body[k] += more;
        f.rise[k] += s->domain.periodic[k] ? 0 : more * f.rho0 * f.unit;
    }
    return f;
}

// To a wall that accelerates, gravity seems to pull the other way as well.
HOST_DEVICE struct fluid fluid_felt_by(const struct slab *s,
                                       const struct particle *wall) {
    struct fluid f = fluid_now(s);
    if (rigid_of(s, wall) == NONE)
        return f;
    const struct pose *pose = &s->forcing.poses[rigid_of(s, wall)];
    double arm[3], swing[3], along[3], inward[3];
    arm_to(&s->domain, pose->centre, wall->x, arm);
    cross(pose->spin_rate, arm, along);
    cross(pose->spin, arm, swing);
    cross(pose->spin, swing, inward);
    for (int k = 0; k < 3; k++)
        f.rise[k] -= (real)(pose->acceleration[k] + along[k] + inward[k]) *
                     f.rho0 * f.unit;
    return f;
}

HOST_DEVICE struct wall_state state_of(const struct slab *s,
                                       const struct particle *wall) {
    int rigid = rigid_of(s, wall);
    bool is_plate = flags_of(wall) >= PLATE;
    struct wall_state fixed = {0, 0, 0, NONE, false, is_plate};
    if (rigid == NONE)
        return fixed;
    struct wall_state moving = {wall->v[0],
                                wall->v[1],
                                wall->v[2],
                                (int16_t)rigid,
                                s->forcing.rigids[rigid].is_floating,
                                is_plate};
    return moving;
}

// A point as it looks to somebody who rides on a wall.
HOST_DEVICE struct point relative_to(struct wall_state wall, struct point a) {
    a.u -= wall.u, a.v -= wall.v, a.w -= wall.w;
    return a;
}
