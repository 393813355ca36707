// Particles and rigid bodies for ParaView.
#pragma once
#include "../particle.h"
#include "manifest.h"
#include "surfaces.h"

enum { VTK_BYTES = 39 + 5 * sizeof(real) }; // for each particle
#define LIST_TAIL "</Collection>\n</VTKFile>\n"

void write_particles(const char *name, const struct simulation *s);
void write_body(const char *name, const struct simulation *s, int rigid,
                const struct mesh *m);

// Each of these adds a file to a series, particles.pvd or bodies.pvd.
void list_particles(const char *name, double time, struct extent *list);
void list_body(const char *name, double time, int rigid, const char *body_name,
               struct extent *list);
