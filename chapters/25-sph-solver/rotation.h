// Rotations, as unit quaternions and as matrices.
#pragma once
#include "vectors.h"

// The rotation by b and then by a. `product` may be either of them.
HOST_DEVICE void compose(const double a[4], const double b[4],
                         double product[4]) {
    double v[3], w = a[0] * b[0] - dot(a + 1, b + 1);
    cross(a + 1, b + 1, v);
    for (int k = 0; k < 3; k++)
        v[k] += a[0] * b[1 + k] + b[0] * a[1 + k];
    double length = sqrt(w * w + dot(v, v)); // 1, but for rounding
    product[0] = w / length;
    for (int k = 0; k < 3; k++)
        product[1 + k] = v[k] / length;
}

// Turns q further, about the vector `turn` and by its length in radians.
OUT_OF_LINE void turn_by(const double turn[3], double q[4]) {
    double angle = sqrt(dot(turn, turn));
    if (angle == 0)
        return;
    double s = sin(angle / 2) / angle;
    double by[4] = {cos(angle / 2), s * turn[0], s * turn[1], s * turn[2]};
    compose(by, q, q);
}

// The rotation that leads from one orientation to another.
HOST_DEVICE void difference(const double from[4], const double to[4],
                            double q[4]) {
    double back[4] = {from[0], -from[1], -from[2], -from[3]};
    compose(to, back, q);
}

struct matrix {
    double rows[3][3];
};

HOST_DEVICE struct matrix matrix_of(const double q[4]) {
    struct matrix m;
    for (int k = 0; k < 3; k++) {
        int i = (k + 1) % 3, j = (k + 2) % 3;
        m.rows[k][k] = 1 - 2 * (q[1 + i] * q[1 + i] + q[1 + j] * q[1 + j]);
        m.rows[i][j] = 2 * (q[1 + i] * q[1 + j] - q[0] * q[1 + k]);
        m.rows[j][i] = 2 * (q[1 + i] * q[1 + j] + q[0] * q[1 + k]);
    }
    return m;
}

// Where the point of a body that started at `start` is now.
HOST_DEVICE void place_of(const struct rigid_body *b, const struct pose *p,
                          const double start[3], double now[3]) {
    struct matrix m = matrix_of(p->orientation);
    double arm[3];
    for (int k = 0; k < 3; k++)
        arm[k] = start[k] - b->origin[k];
    for (int k = 0; k < 3; k++)
        now[k] = p->centre[k] + dot(m.rows[k], arm);
}
