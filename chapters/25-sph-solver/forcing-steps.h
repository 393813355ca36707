// The launches that only some cases need. This is part of step.c.
#pragma once
#include "step.h"

// Done while every particle is still where its point is.
static void prepare_for_rates(void) {
    if (slab.has_bodies)
        RUN(list_near_body, slab.capacity);
    if (slab.shifts != NULL)
        RUN(find_shift, slab.capacity - slab.fixed);
}

// To the time that the clock now shows. A launch of no threads is left out.
static void advance_boundaries(void) {
    RUN(advance_body, slab.forcing.rigid_count);
    if (slab.forcing.opening_count > 0)
        RUN(cross_openings, slab.capacity - slab.fixed);
    if (slab.forcing.accelerates)
        RUN(update_acceleration, 3);
}

void add_births(void) {
    if (slab.forcing.opening_count > 0) {
        RUN(add_newborn, slab.birth_capacity);
        RUN(count_newborn, 1);
    }
}
