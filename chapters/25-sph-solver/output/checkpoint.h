// The checkpoint file. docs/sph.md gives its formats.
#pragma once
#include "../run.h"

void save_checkpoint(const struct run *r); // in the current folder

// Replaces the case's particles, progress, poses and inflow, and the manifest.
// Call it before leaving the folder in which the program began.
void load_checkpoint(struct run *r);
