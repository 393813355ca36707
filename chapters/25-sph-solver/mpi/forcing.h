// The messages that rigid bodies and openings need. Every rank makes each call.
#pragma once
#include "../particle.h"

void broadcast_forcing(
    struct forcing *g); // the arrays, once all have the counts
void free_forcing_copy(struct forcing *g);
void share_body_loads(void);
void share_births(void);
void gather_forcing(struct simulation *whole); // which only rank 0 has
