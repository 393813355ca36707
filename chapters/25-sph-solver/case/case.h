// A case: everything that a case file asks for, checked and ready to run.
#pragma once
#include "../particle.h"
#include "probe.h"
#include "refuse.h"

struct picture {
    enum quantity colour;   // PRESSURE, or VELOCITY for the speed
    double least, most;     // the ends of the colour scale
    int width;              // in pixels
    double turn, tilt;      // of the camera in three dimensions, in degrees
    double low[3], high[3]; // the box to show
};

// In simulated seconds, and 0 for never.
struct schedule {
    double end, particles_every, probes_every, pictures_every;
    double checkpoint_minutes; // by the clock on the wall
};

struct sph_case {
    struct simulation simulation;
    struct schedule schedule;
    struct picture picture;
    struct probe *probes;
    int probe_count;
    uint64_t fingerprint; // of all that decides the flow; not of the outputs
    double height;        // of the fluid at the start, from bottom to top
    char (*body_names)[MAX_NAME + 1];
    char (*rigid_names)[MAX_NAME + 1], (*opening_names)[MAX_NAME + 1];
    struct origin *opening_origins; // to blame for what they do in a run
    bool gives_wall_diffusion;      // a key of format 1 that has no effect now
    const char *path; // read_case's arguments, which it does not copy
    int change_count;
    char *const *changes;
};

// Why a simulation of n particles will not fit, or NULL if it will. It is asked
// before the particles exist.
typedef const char *room_check(const struct simulation *s);

// Each change is "section.key=value". On a fault this prints "file:line: cause"
// and ends the program with status 2.
struct sph_case read_case(const char *path, int change_count,
                          char *const *changes, room_check *lack_of_room);
void free_case(struct sph_case *c);

// What a checkpoint made at `now` must match. Of a table it covers only the
// rows used so far, so that a run can go on after more are added.
uint64_t fingerprint_until(const struct sph_case *c,
                           const struct progress *now);

// New rows bend the end of a table's curve. This says whether the poses that a
// checkpoint restored are still on it.
bool motions_continue(const struct sph_case *c);

// These two are for checkpoints of format 1. Each reads the case file again,
// and neither looks at c->simulation.particles.

// The fingerprint that the program of format 1 gave this case.
uint64_t format_1_fingerprint(const struct sph_case *c);

// Gives each particle the body of its own kind that is drawn at its place, or
// failing that the nearest.
void assign_bodies(const struct sph_case *c, struct particle *particles,
                   unsigned n);
