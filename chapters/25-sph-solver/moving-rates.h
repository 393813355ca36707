// Sharing out the rates, in a case with bodies. This is part of stages.h.
#pragma once
#include "body-stages.h"

// The list packs the slow particles into whole warps. Its order doesn't matter.
STAGE void list_near_body(const struct slab *s, unsigned slot) {
    if (slot < s->starts[s->lost_key] && s->walls_near[slot] > 0 &&
        lies_in(s, s->share.own, particle_at(s, slot)))
        s->near_bodies[atomic_increment(&s->clock->near_bodies)] = slot;
}

STAGE float find_rates_near_body(const struct slab *s, unsigned slot,
                                 bool general) {
    struct centre c = centre_at(s, slot);
    struct rates rates = rates_near_body(s, &c, slot, general);
    s->scratch[slot].rates = rates;
    return step_limit(&s->fluid, c.point, rates);
}

// The slowest jobs get the first threads, so that they are finished while there
// is still other work to fill the GPU. Then comes a thread for each slot.
STAGE float find_rates_with_bodies(const struct slab *s, unsigned k,
                                   bool general) {
    if (k < s->clock->near_bodies)
        return find_rates_near_body(s, s->near_bodies[k], general);
    unsigned slot = k - s->clock->near_bodies;
    if (slot < first_fluid(s))
        collide(s, slot);
    else if (slot < s->starts[s->lost_key] && s->walls_near[slot] == 0)
        return find_rates(s, slot - first_fluid(s), general);
    return INFINITY;
}
