// The force between a floating body's particle and a solid that it has entered.
#pragma once
#include "walls.h"

// `v` is the particle's velocity relative to the solid. `mass` is the reduced
// mass of the two, in fluid particles. Gives a force for each unit of a face.
HOST_DEVICE struct offset collision_force(const struct fluid *f,
                                          struct contact touch, struct offset v,
                                          real mass, real friction) {
    struct offset n = touch.outward, none = {0, 0, 0};
    real slope = REAL(sqrt)(n.x * n.x + n.y * n.y + n.z * n.z);
    if (slope < (real)1e-3)
        return none;
    n.x /= slope, n.y /= slope, n.z /= slope;

    // One particle can stop the body from a fifth of the speed of sound. The
    // cube keeps the spring soft enough for the step when thousands share it.
    real depth = smaller(touch.depth, 1);
    real push = 2 * mass * f->rho0 * (f->c * f->c / 25) * depth * depth * depth;

    // It pushes harder on the way in than on the way out, so bounces die away.
    real creep = f->c / 4000, parting = v.x * n.x + v.y * n.y + v.z * n.z;
    push *=
        slope * (1 - (real)0.6 * parting / larger(REAL(fabs)(parting), creep));

    struct offset slip = {v.x - parting * n.x, v.y - parting * n.y,
                          v.z - parting * n.z};
    real speed =
        REAL(sqrt)(slip.x * slip.x + slip.y * slip.y + slip.z * slip.z);
    real drag = friction * push / larger(speed, creep);
    struct offset force = {push * n.x - drag * slip.x,
                           push * n.y - drag * slip.y,
                           push * n.z - drag * slip.z};
    return force;
}
