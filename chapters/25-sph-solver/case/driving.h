// What drives a flow: motions, waves, accelerations, damping and openings.
#pragma once
#include "compile.h"
#include "layout.h"

// Needs the particles, each rigid body's origin, and the openings' places.
void read_driving(const struct ini *ini, const struct layout *layout,
                  struct sph_case *c);

// The parts of read_driving.

// The box that some particles fill, each with half a spacing round it.
struct bounds {
    double low[3], high[3];
    size_t count;
};

void take_in(struct bounds *e, const struct particle *p, double spacing);

// The times at which formulas are tried before a run, in order.
struct samples {
    double *items;
    size_t count;
};

void read_wavemaker(const struct layout *layout, struct simulation *simulation,
                    const struct section *s, int rigid);
void read_damping(struct simulation *simulation, const struct section *s);

void read_opening(struct sph_case *c, const struct layout *layout, int opening);

// Evenly spread from 0 to `end`, and with the rows of the tables whose knots
// begin at `first_knot`. The caller frees the items.
struct samples list_samples(const struct forcing *g, unsigned first_knot,
                            double end);

// Refuses a key's value unless it is finite. `x` may be NULL.
double checked_value(const struct scope *s, const char *key, struct formula f,
                     const double *x, double t);

// Refuses a body that would move any of its particles as fast as sound.
void check_speed(const struct simulation *s, int rigid, struct samples times,
                 struct origin at);

// The same for fluid that is given a speed at the time t.
void check_subsonic(struct origin at, double speed, double t,
                    const struct settings *s);
