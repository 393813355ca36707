// What the program says about rigid bodies and openings.
#pragma once
#include "../case/case.h"

void describe_bodies(const struct sph_case *c);
void describe_openings(const struct sph_case *c);

// Once for each floating body, when it has left the domain.
void warn_of_strays(const struct sph_case *c);

// Says why a particle of a rigid body has stopped the run.
void blame_body(const struct sph_case *c, const struct particle *p);
