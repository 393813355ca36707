// What the readers of the checkpoint's formats have in common.
#pragma once
#include "../run.h"
#include "files.h"
#include <stdio.h>
#include <sys/stat.h>

// All that a checkpoint holds, but for its particles.
struct state {
    uint64_t fingerprint; // of the case
    uint32_t on_gpu;
    struct progress now;
    struct manifest manifest;
};

#define CANNOT_RESUME "cannot resume from %s/checkpoint: "
#define ANOTHER_PRECISION "it was written by an sph of another precision"

static inline void demand(bool holds, const char *otherwise) {
    if (!holds)
        quit(REFUSED, CANNOT_RESUME "%s", results_folder, otherwise);
}

static inline void demand_same_case(bool is_same) {
    demand(is_same, "it is of another case.\n"
                    "Is every --set as it was? Only the end and the outputs "
                    "may change,\nand the probes if probes.csv is moved away.\n"
                    "A table may gain rows, but must keep those already used.");
}

static inline void get(FILE *file, void *data, size_t bytes) {
    size_t got = fread(data, 1, bytes, file);
    demand(!ferror(file), "it cannot be read");
    demand(got == bytes, "it is cut short");
}

// Ask this before trusting a file's count of particles with any memory.
static inline void demand_remaining(FILE *file, uint64_t bytes) {
    struct stat about;
    demand(fstat(fileno(file), &about) == 0, "it cannot be read");
    uint64_t left = (uint64_t)(about.st_size - ftello(file));
    demand(left >= bytes, "it is cut short");
    demand(left == bytes, "it is damaged");
}

// Reads a file from its start, and replaces the case's particles.
struct state read_format_1(FILE *file, struct sph_case *c);
