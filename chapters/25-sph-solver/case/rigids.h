// Rigid bodies: shapes that move as one, as prescribed or afloat.
#pragma once
#include "layout.h"
#include "sites.h"

// Allocates the rigid bodies and their poses, and gives each its origin. A
// floating one gets all that it needs.
void make_rigids(const struct layout *layout, const struct sites *g,
                 struct simulation *s);

// What depends on the motions, which may have moved an origin: each radius and
// first pose, and room in the domain for the sweep.
void finish_rigids(const struct ini *ini, struct layout *layout,
                   struct simulation *s);

// The parts of those two.

// The sums over some of a body's sites, with lengths in spacings from its
// centroid.
struct moments {
    double count, first[3], second[3][3];
};

struct extent {
    struct block block;
    double centroid[3];        // in metres
    struct moments all, outer; // `outer` is for its outermost layer of sites
};

// Gives the body's lightness, as the settings define it.
double read_floating(const struct layout *layout, int rigid,
                     const struct extent *e, struct simulation *s);

// The axis of a period that a body would reach round if it turned about `axis`,
// or NONE.
int period_in_the_way(const struct lattice *l, struct block body, int axis);

// The sites that a prescribed body ever passes over, if it starts on `body`.
// Where it goes on without end, that side is left as it starts, and
// `is_endless` is set.
struct block swept_block(const struct lattice *l, const struct simulation *s,
                         int rigid, struct block body, bool *is_endless);
