// probes.csv: sums over all the fluid, the probes' readings, the rigid
// bodies' motion and forces, and what has come in by each opening.
#pragma once
#include "../case/case.h"
#include "manifest.h"

// Finds the level from which each elevation counts. The case must be at time 0.
void find_levels(struct sph_case *c);

void write_probes(const struct sph_case *c, struct manifest *l); // one row
uint64_t checksum_of_probes(const struct sph_case *c);
