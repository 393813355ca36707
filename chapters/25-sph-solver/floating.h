// Newton's and Euler's laws, for a rigid body that is free to move.
#pragma once
#include "rotation.h"

// The inertia tensor in the world's axes: R I R^T.
HOST_DEVICE struct matrix inertia_at(const struct rigid_body *b,
                                     const double orientation[4]) {
    struct matrix r = matrix_of(orientation), inertia;
    for (int j = 0; j < 3; j++) {
        double column[3];
        for (int k = 0; k < 3; k++)
            column[k] = dot(b->inertia[k], r.rows[j]);
        for (int i = 0; i < 3; i++)
            inertia.rows[i][j] = dot(r.rows[i], column);
    }
    return inertia;
}

// The spin that has this angular momentum about the free axes, and is 0 about
// the rest. Cramer's rule solves the three equations.
HOST_DEVICE void find_spin(const struct rigid_body *b, const double momentum[3],
                           struct pose *p) {
    struct matrix m = inertia_at(b, p->orientation);
    const bool *is_free = b->is_free + 3;
    double wanted[3];
    for (int i = 0; i < 3; i++) {
        wanted[i] = is_free[i] ? momentum[i] : 0;
        for (int j = 0; j < 3; j++)
            if (!is_free[i] || !is_free[j])
                m.rows[i][j] = i == j;
    }
    for (int k = 0; k < 3; k++) {
        double normal[3];
        cross(m.rows[(k + 1) % 3], m.rows[(k + 2) % 3], normal);
        p->spin[k] = dot(normal, wanted) / dot(normal, m.rows[k]);
    }
}

// Turns a body from an orientation, at its present spin. It keeps its angular
// momentum, so the spin changes.
HOST_DEVICE void turn_body(const struct rigid_body *b, const double momentum[3],
                           const double from[4], double dt, struct pose *p) {
    double turn[3] = {dt * p->spin[0], dt * p->spin[1], dt * p->spin[2]};
    for (int k = 0; k < 4; k++)
        p->orientation[k] = from[k];
    turn_by(turn, p->orientation);
    find_spin(b, momentum, p);
}

// It is angular momentum that a moment changes, and the spin follows from that.
// With the spin at the start of the step a tumbling body would gain energy, so
// a trial turn finds the spin at the middle.
HOST_DEVICE void rotate_body(const struct rigid_body *b, const double moment[3],
                             double dt, struct pose *p) {
    struct matrix inertia = inertia_at(b, p->orientation);
    const double *q = p->orientation;
    double momentum[3], from[4] = {q[0], q[1], q[2], q[3]};
    for (int k = 0; k < 3; k++)
        momentum[k] = dot(inertia.rows[k], p->spin) + dt * moment[k];
    find_spin(b, momentum, p);
    turn_body(b, momentum, from, dt / 2, p);
    turn_body(b, momentum, from, dt, p);
}

HOST_DEVICE void translate_body(const struct rigid_body *b,
                                const double force[3], double dt,
                                struct pose *p) {
    for (int k = 0; k < 3; k++) {
        p->velocity[k] += b->is_free[k] ? dt * force[k] / b->mass : 0;
        p->centre[k] += dt * p->velocity[k];
    }
}
