// Zones that absorb waves.
#pragma once
#include "particle.h"

// In inverse seconds, and 0 outside the zone.
HOST_DEVICE double damping_rate(const struct damping_zone *z,
                                const double x[3]) {
    for (int k = 0; k < 3; k++)
        if (x[k] < z->low[k] || x[k] > z->high[k])
            return 0;
    double at = z->axis == 0 ? x[0] : z->axis == 1 ? x[1] : x[2];
    double along = (at - z->start) / (z->end - z->start);
    return z->strength * along * along;
}

// The step is implicit, so that no strength can make it overshoot. Verlet's
// scheme leaps from the old velocity, which must therefore be damped too.
HOST_DEVICE void damp(const struct damping_zone *z, double dt,
                      struct particle *p) {
    real amount = (real)(dt * damping_rate(z, p->x));
    real share = amount / (1 + amount);
    for (int k = 0; k < 3; k++) {
        p->v[k] += share * ((real)z->velocity[k] - p->v[k]);
        p->old_v[k] += share * ((real)z->velocity[k] - p->old_v[k]);
    }
}
