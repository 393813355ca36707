// Inlets and outlets on the lattice. A lane is a row of sites along an
// opening's axis, and its front is its first site on the fluid's side of the
// plane.
//
// A buffer's sites count as wall while the case is drawn, since they hold the
// fluid in and are no part of its depth.
#pragma once
#include "layout.h"
#include "sites.h"

// Finds which way each opening faces, and gives it a buffer in every lane.
void plug_mouths(const struct layout *layout, const struct sites *g);

// Once it is known where the fluid stays, empties the lanes that start dry.
void trim_buffers(const struct layout *layout, const struct sites *g);

// The fronts of all of an opening's lanes.
struct block fronts_of(const struct mouth *m);

// Allocates the openings and their inflow, and gives each its geometry.
void make_openings(const struct layout *layout, struct simulation *s);

// Refuses openings that would burst or empty a closed vessel by the time `end`.
void check_balance(const struct layout *layout, const struct simulation *s,
                   double end);
