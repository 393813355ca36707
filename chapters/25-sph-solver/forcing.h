// What acts on a flow, besides gravity and fixed walls.
#pragma once
#include <stdbool.h>
#include <stddef.h>

// A formula is a program for a stack machine. Operations up to OP_TABLE push a
// value, those up to OP_MAX combine the top two, and the rest change the top.
// clang-format off
enum operation {
    OP_NUMBER, OP_VARIABLE, OP_TABLE,
    OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_POWER, OP_MIN, OP_MAX,
    OP_NEGATE, OP_SIN, OP_COS, OP_TANH, OP_EXP, OP_LOG, OP_SQRT, OP_ABS
};
// clang-format on

enum { STACK_DEPTH = 16 };

// A variable's `first` is 0 to 3, for x, y, z and t. A table's rows are `count`
// knots from `first`.
struct instruction {
    enum operation operation;
    unsigned first, count;
    double number;
};

// A row of a table, with the slope that the curve through it has there.
struct knot {
    double time, value, slope;
};

// So many instructions from `first`. With none, its value is 0.
struct formula {
    unsigned first, count;
};

// Shapes that move as one. Arrays of six are for moving along x, y and z, and
// then for turning about them.
struct rigid_body {
    double origin[3]; // its pivot or its centre of mass, at the start
    double radius;    // from there to its furthest particle
    bool is_floating;
    struct formula motion[6]; // if it is not floating: metres and radians
    bool is_free[6];          // if it is
    double mass, inertia[3][3], friction;
};

// Where a rigid body is, and how it is moving. Vectors are in the world's axes.
struct pose {
    double centre[3];      // where its origin has got to
    double orientation[4]; // a unit quaternion: w, x, y, z
    double velocity[3], spin[3];
    double acceleration[3], spin_rate[3]; // unless it is floating
    double force[3], moment[3];           // of the fluid, if it is floating
};

// A box in which velocity relaxes to `velocity`. The rate rises as a square,
// from 0 at `start` along the axis to `strength` at `end`.
struct damping_zone {
    double low[3], high[3];
    int axis;
    double start, end, strength;
    double velocity[3];
};

// An inlet or an outlet: a rectangle square to an axis, with a buffer behind.
struct opening {
    double low[3], high[3]; // which are equal along the axis
    int axis, inward;       // 1 or -1, towards the fluid
    double depth;           // of the buffer: a whole number of spacings
    unsigned sites;         // of the lattice, in the buffer
    unsigned body;          // which its particles belong to
    bool gives_velocity;    // or else the pressure
    struct formula velocity[3], pressure;
};

// `inflow` has, for each opening, the particles that came in less those that
// went out.
// clang-format off
#define EVERY_FORCING_ARRAY(DO)                                                \
    DO(code, code_count) DO(knots, knot_count) DO(rigids, rigid_count)         \
    DO(poses, rigid_count) DO(zones, zone_count) DO(openings, opening_count)   \
    DO(inflow, opening_count)
// clang-format on

struct forcing {
    struct instruction *code;
    struct knot *knots;
    struct rigid_body *rigids;
    struct pose *poses;
    struct damping_zone *zones;
    struct opening *openings;
    long long *inflow;
    unsigned code_count, knot_count, rigid_count, zone_count, opening_count;
    bool accelerates;
    struct formula acceleration[3]; // on top of gravity and the drive
};
