#include "poses.h"
#include "../prescribed.h"
#include <string.h>

void carry(const struct forcing *g, int rigid, const double start[3],
           double now[3]) {
    if (rigid == NONE)
        memcpy(now, start, 3 * sizeof *now);
    else
        place_of(&g->rigids[rigid], &g->poses[rigid], start, now);
}

static void rotate(const struct pose *p, double sense, const double from[3],
                   double to[3]) {
    double v[3] = {from[0], from[1], from[2]};
    memcpy(to, v, sizeof v);
    if (p == NULL)
        return;
    const double *q = p->orientation;
    struct matrix m = matrix_of((double[]){sense * q[0], q[1], q[2], q[3]});
    for (int k = 0; k < 3; k++)
        to[k] = dot(m.rows[k], v);
}

void to_world(const struct pose *p, const double own[3], double world[3]) {
    rotate(p, 1, own, world);
}

void to_body(const struct pose *p, const double world[3], double own[3]) {
    rotate(p, -1, world, own);
}

void acceleration_at(const struct pose *p, const double x[3], double a[3]) {
    double arm[3], round[3], inward[3];
    for (int k = 0; k < 3; k++)
        arm[k] = x[k] - p->centre[k];
    cross(p->spin, arm, round);
    cross(p->spin, round, inward);
    cross(p->spin_rate, arm, a);
    for (int k = 0; k < 3; k++)
        a[k] += p->acceleration[k] + inward[k];
}

// Adds the whole turns that bring the angles nearest to those expected, and
// says how far off they then are.
static double unwrap(double angles[3], const double expected[3]) {
    double miss = 0;
    for (int k = 0; k < 3; k++) {
        angles[k] += 2 * M_PI * rint((expected[k] - angles[k]) / (2 * M_PI));
        miss += fabs(angles[k] - expected[k]);
    }
    return miss;
}

// Two sets of angles give any one orientation. Taking the nearer lets a body
// pitch past the vertical without seeming to roll over.
static void find_angles(const struct pose *p, const double expected[3],
                        double angles[3]) {
    struct matrix m = matrix_of(p->orientation);
    double sets[2][3];
    for (int i = 0; i < 2; i++) {
        double sign = i == 0 ? 1 : -1;
        sets[i][0] = atan2(sign * m.rows[2][1], sign * m.rows[2][2]);
        sets[i][1] =
            atan2(-m.rows[2][0], sign * hypot(m.rows[0][0], m.rows[1][0]));
        sets[i][2] = atan2(sign * m.rows[1][0], sign * m.rows[0][0]);
    }
    bool second = unwrap(sets[1], expected) < unwrap(sets[0], expected);
    memcpy(angles, sets[second], sizeof *sets);
}

void update_angles(const struct simulation *s, int rigid, double elapsed,
                   double angles[3]) {
    const struct rigid_body *b = &s->forcing.rigids[rigid];
    const struct pose *p = &s->forcing.poses[rigid];
    double expected[3];
    for (int k = 0; k < 3; k++) {
        expected[k] = angles[k] + elapsed * p->spin[k];
        angles[k] = travel(&s->forcing, b, 3 + k, s->now.time);
    }
    if (b->is_floating)
        find_angles(p, expected, angles);
}
