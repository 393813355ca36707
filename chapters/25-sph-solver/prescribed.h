// The pose of a body whose motion is given.
#pragma once
#include "formula.h"
#include "rotation.h"

// Motion counts from its value at time 0, so that no body starts with a jump.
HOST_DEVICE double travel(const struct forcing *g, const struct rigid_body *b,
                          int axis, double t) {
    struct formula f = b->motion[axis];
    if (f.count == 0)
        return 0;
    return evaluate(g, f, b->origin, t) - evaluate(g, f, b->origin, 0);
}

// Only the centre and the orientation. It turns about x, then y, then z.
OUT_OF_LINE struct pose placed_at(const struct forcing *g,
                                  const struct rigid_body *b, double t) {
    struct pose p = {{0}, {1}, {0}, {0}, {0}, {0}, {0}, {0}};
    for (int k = 0; k < 3; k++) {
        double turn[3] = {0};
        turn[k] = travel(g, b, 3 + k, t);
        turn_by(turn, p.orientation);
        p.centre[k] = b->origin[k] + travel(g, b, k, t);
    }
    return p;
}

// The mean velocity and spin over a short time.
HOST_DEVICE void rates_between(const struct pose *from, const struct pose *to,
                               double time, double rates[6]) {
    double q[4];
    difference(from->orientation, to->orientation, q);
    for (int k = 0; k < 3; k++) {
        rates[k] = (to->centre[k] - from->centre[k]) / time;
        rates[3 + k] = 2 * q[1 + k] / time;
    }
}

// Velocities and accelerations are central differences, `gap` to each side.
HOST_DEVICE struct pose prescribed_pose(const struct forcing *g,
                                        const struct rigid_body *b, double t,
                                        double gap) {
    double middle = fmax(t, gap); // a formula may have no value before time 0
    struct pose before = placed_at(g, b, middle - gap);
    struct pose p = placed_at(g, b, middle);
    struct pose after = placed_at(g, b, middle + gap);
    double early[6], late[6];
    rates_between(&before, &p, gap, early);
    rates_between(&p, &after, gap, late);
    if (t < middle)
        p = placed_at(g, b, t);
    for (int k = 0; k < 3; k++) {
        p.velocity[k] = (early[k] + late[k]) / 2;
        p.spin[k] = (early[3 + k] + late[3 + k]) / 2;
        p.acceleration[k] = (late[k] - early[k]) / gap;
        p.spin_rate[k] = (late[3 + k] - early[3 + k]) / gap;
    }
    return p;
}
