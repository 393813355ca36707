// The shapes of a case, and the lattice whose sites they take.
#pragma once
#include "../particle.h"
#include "keys.h"
#include "solid.h"
#include "surface.h"

enum { EMPTY = LOST };       // the kind of shape that clears its sites
enum { MAX_LENGTH = 20000 }; // spacings, of which a float still tells 1/500

struct shape {
    const struct section *section;
    int kind;
    struct origin at;   // the line that places it
    struct block block; // round all of it
    bool is_upright;    // a box or tank that is not rotated, so fills `block`
    bool is_tank, is_model;
    struct solid solid, inside; // `inside` is a rotated tank's
    struct block hollow;        // an upright tank's inside
    struct surface model;
    double velocity[3], pressure;
    double surface;     // NAN if it is to be found
    bool is_clipped;    // by the domain
    int rigid, opening; // the one that it is part of, or NONE
};

// The shapes that a [motion], [wavemaker] or [floating] section makes one body.
struct assembly {
    const struct section *section;
    bool is_floating;
    struct block block; // round its particles, once they are made
};

// Where an inlet or outlet meets the lattice. It has a shape of kind BUFFER.
struct mouth {
    const struct section *section;
    int body, axis;
    long plane, depth; // the first site after it; its buffer's layers
    int from_edge;     // 1 or -1 if it is at the low or high end of the domain
    // These are found as it is drawn.
    int inward;
    struct block lanes; // its rectangle, along the other axes
    long open_lanes;    // those with no wall in front
    double surface, pressure, velocity[3]; // of the fluid that it meets
};

// A shape's place in the list is the `body` of its particles.
struct layout {
    struct lattice lattice;
    struct shape *shapes;
    struct assembly *rigids;
    struct mouth *mouths;
    int count, rigid_count, mouth_count;
    struct block swept;       // where pictures should expect the rigid bodies
    double gravity;           // downwards, with the drive; 0 if z is periodic
    struct origin spacing;    // to blame for sizes
    struct origin last_fluid; // to blame if none is left
};

// Needs s->settings, and sets s->domain.
struct layout read_layout(const struct ini *ini, const char *case_path,
                          struct simulation *s);
void free_layout(struct layout *layout);

// The least block round all the shapes that make particles, and `swept`.
struct block bounds_of(const struct layout *layout);

// Whichever of a section's `low` and `high` is to blame for a fault of both.
struct origin corners_of(const struct section *s);

// Refuses a section's box unless low is below high along every axis.
void check_corners(const struct section *s, int dimensions, const double low[3],
                   const double high[3]);

// Refuses a shape for having fluid outside the domain along an axis.
_Noreturn void refuse_outside(const struct shape *s, const struct ini *ini,
                              const struct domain *d, int axis);

// Whether a later shape clears any of a wall's sites.
static inline bool is_carved_by(const struct shape *wall,
                                const struct shape *later) {
    return later->kind == EMPTY &&
           !is_empty(overlap(wall->block, later->block));
}

// Moves the ends of the domain that were not given, to hold a larger block.
void widen_domain(const struct ini *ini, const struct layout *layout,
                  struct block all, struct simulation *s);

// The parts of read_layout.

// Sets the rigid body of each section, or NONE, in `rigid_of`.
void read_assemblies(const struct ini *ini, struct layout *layout,
                     int *rigid_of);
void read_mouth(struct layout *layout, const struct section *section,
                const struct settings *settings);

// False if the section has no `rotate`. The pivot is `about`, or else `centre`.
bool read_rotation(const struct section *s, int dimensions,
                   const double centre[3], struct rotation *r);
void read_solid(const struct layout *layout, struct shape *s);
void read_tank(const struct layout *layout, struct shape *s);

// `scene` is the length of the rest of the case, in spacings, or 0.
void read_model(const struct layout *layout, struct shape *s,
                const char *case_path, double scene, bool has_domain);

// Sets the domain and the window, and cuts the shapes' blocks down to it.
void read_domain(const struct ini *ini, struct layout *layout,
                 struct simulation *s);
