// Whether there is room for the particles that the openings bring in.
#pragma once
#include "../run.h"

// Refuses a case whose inlets are certain to outgrow the memory.
void check_inflow(const struct run *r);

// Whether another batch of steps is safe. If not, this says why.
bool has_room(const struct run *r);
