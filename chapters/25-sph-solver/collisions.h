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

// 1 until the particle is half a spacing in, and then falling to a tenth.
HOST_DEVICE real room_left(struct contact touch) {
    return smaller((real)2.1 - 2 * touch.depth, 1);
}

// The acceleration that one particle's spring gives the body. The cube keeps it
// soft enough for the step when thousands share the load. It stiffens as the
// room runs out, so that a heavy body cannot press a light one through a wall.
HOST_DEVICE real recoil_of(const struct fluid *f, struct contact touch) {
    real depth = touch.depth, room = room_left(touch);
    real stiffness = (real)0.08 * f->c * f->c / (f->spacing * f->unit);
    return stiffness * depth * depth * depth / (room * room);
}

// The step must shrink with that spring's period.
HOST_DEVICE float collision_limit(const struct fluid *f, struct contact touch) {
    real room = room_left(touch);
    return (float)(f->longest_step * room * REAL(sqrt)(room));
}

// Gives a force for each unit of a face, and brings the grip up to date.
HOST_DEVICE struct offset collision_force(const struct fluid *f,
                                          struct collision *c) {
    struct offset outward = c->touch.outward;
    real slope = REAL(sqrt)(along(outward, outward));
    struct offset n = scaled(1 / larger(slope, (real)1e-3), outward);
    real recoil = recoil_of(f, c->touch), dx = f->spacing * f->unit;

    // Damping grows with speed up to this. Were it less than the springs can
    // undo in a step, the body would chatter.
    real creep = larger(f->c / 4000, 20 * recoil * c->dt);

    // It pushes harder on the way in than on the way out, so bounces die away.
    real parting = along(c->v, n);
    real push = c->mass * f->rho0 * dx * recoil * slope *
                (1 - (real)0.6 * parting / larger(REAL(fabs)(parting), creep));

    // Friction that depended only on speed would let a body slip down any
    // slope. So, as in Cundall and Strack's model, a tangential spring holds
    // the particle, until it is stretched by a hundredth of a spacing.
    c->grip = capped_tangent(plus(c->grip, 100 * c->dt / dx, c->v), n);
    struct offset drag = capped_tangent(plus(c->grip, 1 / creep, c->v), n);
    return scaled(push, plus(n, -c->friction, drag));
}

// A wall has no use for these three numbers, so its grip is kept in them.
HOST_DEVICE struct offset grip_of(const struct particle *wall) {
    struct offset grip = {wall->old_v[1], wall->old_v[2], wall->rho_rate};
    return grip;
}

HOST_DEVICE void set_grip(struct particle *wall, struct offset grip) {
    wall->old_v[1] = grip.x, wall->old_v[2] = grip.y, wall->rho_rate = grip.z;
}
