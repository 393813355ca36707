// The particles as they start.
#pragma once
#include "layout.h"
#include "sites.h"

// Fills s->particles, which has room, with one for each site that is taken.
// Gives the highest pressure, having checked that the fluid can bear it.
double lay_particles(const struct ini *ini, const struct layout *layout,
                     const struct sites *g, struct simulation *s);

// Gives the buffers' particles their velocity and density, once the openings
// have their formulas.
void start_buffers(const struct ini *ini, const struct layout *layout,
                   struct simulation *s);
