// Two corrections to the wall condition, for a body that floats. A fixed wall
// does well enough without them, but a light body magnifies every error.
#pragma once
#include "walls.h"

// Other walls only push. If a body did, it would stretch the water at no cost
// as it rose, and the rebound would throw it into the air.
HOST_DEVICE void add_suction(struct point a, struct point wall,
                             struct sums *sum) {
    struct offset r = offset_between(a, wall);
    real t = closeness(square_of(r)), pull = t * t * t * smaller(a.p, 0);
    sum->u += pull * r.x;
    sum->v += pull * r.y;
    sum->w += pull * r.z;
}

// Adds any suction, and returns the pressure that a should bring to
// wall_terms(). A wall's own pressure stops at 0, where the hydrostatic line
// goes on falling, and that would hold a body a third of a spacing too high.
HOST_DEVICE real pressure_on_hull(const struct fluid *f, struct point a,
                                  struct point wall, struct sums *sum) {
    add_suction(a, wall, sum);
    real pressure = larger(a.p, 0);
    real extrapolated = pressure + rise_over(f, offset_between(wall, a));
    return wall.p == 0 ? pressure + smaller(extrapolated, 0) : pressure;
}
