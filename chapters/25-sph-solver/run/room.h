// Whether a simulation will fit in memory.
#pragma once
#include "../particle.h"

// Why it will not, or NULL if it will.
const char *lack_of_room(const struct simulation *s, bool on_gpu);
const char *lack_of_room_to_grow(const struct simulation *s, double count,
                                 bool on_gpu);

double host_bytes(const struct simulation *s, bool on_gpu);
