// Where the surface is, over each site of fluid.
#pragma once
#include "sites.h"

// An unbroken upright run of fluid, from `first` up to but not including `end`.
struct pillar {
    int first, end;
    int surface; // the face, as a site's number, from which depth is measured
    unsigned column;
    bool is_known; // its surface has been found
    bool falls;    // it has air under it
};

struct pillars {
    const struct sites *sites;
    struct pillar *items; // column by column, and upwards in each
    unsigned *starts;     // each column's first, and at last the count
};

// If gravity is negative, then the surfaces are underneath.
struct pillars find_surfaces(const struct sites *g, double gravity);
const struct pillar *pillar_at(const struct pillars *p, struct site s);
void free_pillars(struct pillars *p);

// Whether there is fluid, and none of it is next to air.
bool is_confined(const struct sites *g);
