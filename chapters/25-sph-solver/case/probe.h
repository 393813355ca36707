// What a probe measures, and where.
#pragma once

enum { MAX_NAME = 40 };

enum quantity { PRESSURE, VELOCITY, DEPTH, FRONT, FORCE, ELEVATION };

// Pressure and velocity are read at `points` places, evenly spaced from `from`
// to `to`. Depth and front are each one number, for the line between the two.
// Force is that on `body`, with its moment about `from`. Elevation is that of
// the surface on the line, which is upright, above `level`.
struct probe {
    char name[MAX_NAME + 1];
    enum quantity measures;
    double from[3], to[3];
    int points, body;
    int carrier;  // the rigid body that `from` and `to` move with, or NONE
    double level; // how far along the line the surface starts
};
