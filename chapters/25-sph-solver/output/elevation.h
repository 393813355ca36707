// The height of the free surface.
#pragma once
#include "gauge.h"

// How far up a gauge's line the surface is. Where a wall lies on the fluid,
// that is the wall's underside, and where there is no fluid it is the bed.
double surface_of(const struct gauge *g, const struct settings *s);

// The same at the start, but as if no moving body stood in the way.
double level_of(const struct gauge *g, const struct simulation *s);
