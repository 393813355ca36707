// The force between a floating body's particle and a solid that it has entered.
#pragma once
#include "walls.h"

HOST_DEVICE real along(struct offset a, struct offset n) {
    return a.x * n.x + a.y * n.y + a.z * n.z;
}

HOST_DEVICE struct offset scaled(real k, struct offset a) {
    struct offset product = {k * a.x, k * a.y, k * a.z};
    return product;
}

// a + k b
HOST_DEVICE struct offset plus(struct offset a, real k, struct offset b) {
    struct offset sum = {a.x + k * b.x, a.y + k * b.y, a.z + k * b.z};
    return sum;
}

// The part of a that is square to the unit vector n, cut to a length of 1.
HOST_DEVICE struct offset capped_tangent(struct offset a, struct offset n) {
    a = plus(a, -along(a, n), n);
    return scaled(1 / larger(REAL(sqrt)(along(a, a)), 1), a);
}

// One particle against one solid.
struct collision {
    struct contact touch;
    struct offset v;    // of the particle, relative to the solid
    real mass;          // the reduced mass of the two, in fluid particles
    real friction;      // Coulomb's coefficient
    real dt;            // since the last pass
    struct offset grip; // the stretch of the tangential spring: 1 if sliding
};

// Damping grows with speed up to this, and then stays the same.
HOST_DEVICE real creep_speed(const struct fluid *f) {
    return f->c / 4000;
}

// One particle can stop the body from a fifth of the speed of sound. The cube
// keeps the spring soft enough for the step when thousands share the load. It
// pushes harder on the way in than on the way out, so bounces die away.
HOST_DEVICE real normal_force(const struct fluid *f, const struct collision *c,
                              real parting) {
    real depth = c->touch.depth;
    real stiffness = 2 * c->mass * f->rho0 * f->c * f->c / 25;
    real outgoing = parting / larger(REAL(fabs)(parting), creep_speed(f));
    return stiffness * depth * depth * depth * (1 - (real)0.6 * outgoing);
}

// Friction that depends only on speed would let a body creep down any slope.
// So, as in Cundall and Strack's model, a spring holds the particle until it
// has slipped by a hundredth of a spacing. Gives a share of Coulomb's limit.
HOST_DEVICE struct offset friction_share(const struct fluid *f,
                                         struct collision *c, struct offset n) {
    real longest = f->spacing * f->unit / 100;
    c->grip = capped_tangent(plus(c->grip, c->dt / longest, c->v), n);
    return capped_tangent(plus(c->grip, 1 / creep_speed(f), c->v), n);
}

// Gives a force for each unit of a face, and brings the grip up to date.
HOST_DEVICE struct offset collision_force(const struct fluid *f,
                                          struct collision *c) {
    struct offset outward = c->touch.outward;
    real slope = REAL(sqrt)(along(outward, outward));
    struct offset n = scaled(1 / larger(slope, (real)1e-3), outward);
    real push = slope * normal_force(f, c, along(c->v, n));
    return scaled(push, plus(n, -c->friction, friction_share(f, c, n)));
}

// A wall has no use for these three numbers, so its grip is kept in them.
HOST_DEVICE struct offset grip_of(const struct particle *wall) {
    struct offset grip = {wall->old_v[1], wall->old_v[2], wall->rho_rate};
    return grip;
}

HOST_DEVICE void set_grip(struct particle *wall, struct offset grip) {
    wall->old_v[1] = grip.x, wall->old_v[2] = grip.y, wall->rho_rate = grip.z;
}
