// What the results need to know of the rigid bodies and where they are.
#pragma once
#include "../rotation.h"

// The rigid body that a particle is part of, or NONE.
static inline int rigid_of(const struct simulation *s,
                           const struct particle *p) {
    return p->kind == WALL ? s->bodies[p->body].rigid : NONE;
}

// Where a point that started at `start` is now. The body may be NONE.
void carry(const struct forcing *g, int rigid, const double start[3],
           double now[3]);

// A vector from a body's axes to the world's, and back. With no pose, the two
// are the same.
void to_world(const struct pose *p, const double own[3], double world[3]);
void to_body(const struct pose *p, const double world[3], double own[3]);

// The acceleration of a body's point that is now at x.
void acceleration_at(const struct pose *p, const double x[3], double a[3]);

// Brings up to date a body's angles about x, y and z, in radians, which were
// right `elapsed` seconds ago. They count whole turns.
void update_angles(const struct simulation *s, int rigid, double elapsed,
                   double angles[3]);
