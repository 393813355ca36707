// The three kinds of result: when each is due, and what its file is called.
#pragma once
#include "../case/case.h"
#include "manifest.h"

// Gives the probes an interval, if the case gives none and has probes, rigid
// bodies or openings.
void schedule_probes(struct sph_case *c);

// Notes what the results need from the case's first particles, before those of
// a checkpoint replace them.
void prepare_results(struct sph_case *c, struct manifest *l);

// The first multiple of the result's interval that is later than `time`, or
// infinity if the result is not wanted.
double due_after(const struct sph_case *c, enum output kind, double time);

// Whether the result is wanted, and the present step has not yet had it.
bool is_unwritten(const struct sph_case *c, const struct manifest *l,
                  enum output kind);

void write_result(const struct sph_case *c, struct manifest *l,
                  enum output kind);
void write_blow_up(const struct sph_case *c);
