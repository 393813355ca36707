// The surface of a rigid body: the exposed faces of its particles' cubes.
#pragma once
#include "../particle.h"

struct mesh {
    double (*points)[3];  // where they are at the start
    uint32_t (*faces)[4]; // anticlockwise, as seen from outside
    size_t point_count, face_count;
};

// The simulation must be at time 0. In two dimensions the body is made one
// spacing thick.
struct mesh surface_mesh(const struct simulation *s, int rigid);
