// A probe at one instant: the particles near it, and where they lie.
#pragma once
#include "../case/case.h"
#include "poses.h"

// A particle, or one of its periodic images.
struct neighbour {
    const struct particle *particle;
    const struct pose *pose; // of a moving wall, whose cube turns with it
    double offset[3];        // from the probe's `from`
    double along, aside[2];  // the same, on the gauge's axes
};

struct gauge {
    const struct probe *probe;
    const struct pose *pose; // of the body that carries it, or NULL
    double from[3];          // where the probe's `from` is now
    double length;
    double axes[3][3];         // along the line, and two across it
    double radius;             // no particle that is further off matters
    double middle[3], half[3]; // a box that holds all that do
    struct neighbour *neighbours;
    size_t count, room;
};

// One for each probe, in order. A force probe's has no neighbours.
struct gauge *make_gauges(const struct sph_case *c);
void free_gauges(struct gauge *gauges, int count);

static inline bool is_line(const struct probe *p) {
    return p->measures == DEPTH || p->measures == FRONT ||
           p->measures == ELEVATION;
}
