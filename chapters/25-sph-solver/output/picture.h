// Pictures: the fluid as discs or spheres, and the walls as solid blocks.
#pragma once
#include "../case/case.h"

// Chooses what to leave out of a moving vessel, so that its fluid can be seen.
// The case must be at time 0.
void cut_away_vessels(const struct sph_case *c);

void write_picture(const char *name, const struct sph_case *c);
