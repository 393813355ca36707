// Refusing a velocity or a slip that would not do what the case means by it.
#pragma once
#include "layout.h"
#include "sites.h"

// What can be told from a shape's own keys.
void check_motion(const struct shape *s, const struct section *fluid,
                  const struct settings *settings);

// A wall with a velocity stays where it is, so it can only slide along its own
// faces.
void check_sliding(const struct layout *layout, const struct sites *g);
