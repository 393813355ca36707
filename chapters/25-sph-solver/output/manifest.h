// The record of what has been written, by which a resumed run knows which
// results to keep.
#pragma once
#include <stdint.h>

enum output { PARTICLES, PROBES, PICTURES, OUTPUTS };

// How much has been written of a file that grows as the run goes on.
struct extent {
    uint64_t bytes, checksum;
};

// A rigid body's angles in the latest row, from which whole turns are counted.
struct attitude {
    double time, angles[3];
};

struct manifest {
    struct extent table, list; // probes.csv and particles.pvd
    struct extent body_list;   // bodies.pvd
    uint64_t probes;           // a checksum of the probes in the table
    uint64_t count[OUTPUTS];
    uint64_t next_step[OUTPUTS]; // one more than the step of the latest
    struct attitude *attitudes;  // one for each rigid body
};
