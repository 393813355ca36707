// What is at each site of the lattice, in two bytes a site.
#pragma once
#include "crossings.h"
#include <stdint.h>

// A site with none of these is air. The marks are for one step's own use, and
// that step clears them.
enum {
    BODY_BITS = 0x1FF,
    IS_FLUID = 0x200,
    IS_WALL = 0x400,
    MARK_A = 0x800,
    MARK_B = 0x1000,
    MARK_C = 0x2000,
    IS_TAKEN = IS_FLUID | IS_WALL,
    MARKS = MARK_A | MARK_B | MARK_C
};

struct site {
    int at[3];
};

struct site_list {
    struct site *items;
    size_t count;
};

struct sites {
    const struct lattice *lattice;
    struct block block; // all of the period, along a periodic axis
    size_t stride[3], count;
    uint16_t *values;
};

struct sites make_sites(const struct lattice *l, struct block block);

// NULL for a site outside the block.
static inline uint16_t *value_of(const struct sites *g, struct site s) {
    size_t index = 0;
    for (int k = 0; k < 3; k++) {
        if (s.at[k] < g->block.first[k] || s.at[k] >= g->block.end[k])
            return NULL;
        index += (size_t)(s.at[k] - g->block.first[k]) * g->stride[k];
    }
    return &g->values[index];
}

// All is air outside the block.
static inline unsigned look_at(const struct sites *g, struct site s) {
    const uint16_t *value = value_of(g, s);
    return value != NULL ? *value : 0;
}

// The next site along an axis, forwards or backwards, and round a period.
static inline struct site step_from(const struct sites *g, struct site s,
                                    int axis, int sign) {
    s.at[axis] += sign;
    if (g->lattice->periodic[axis] && s.at[axis] == g->block.end[axis])
        s.at[axis] = (int)g->block.first[axis];
    else if (g->lattice->periodic[axis] && s.at[axis] < g->block.first[axis])
        s.at[axis] = (int)g->block.end[axis] - 1;
    return s;
}

// A site has 4 or 6 sides. The first is below it, and the second above.
static inline int side_count(const struct sites *g) {
    return 2 * g->lattice->dimensions;
}

static inline int axis_of_side(int side) {
    return (side / 2 + 2) % 3;
}

static inline struct site beside(const struct sites *g, struct site s,
                                 int side) {
    return step_from(g, s, axis_of_side(side), side % 2 ? 1 : -1);
}

static inline struct site site_on(struct line line, int axis, long i) {
    struct site s;
    s.at[outer_axis(axis)] = line.outer;
    s.at[inner_axis(axis)] = line.inner;
    s.at[axis] = (int)i;
    return s;
}

// Makes a site part of a wall, keeping its marks, unless it is outside.
static inline void make_wall(const struct sites *g, struct site s, int body) {
    uint16_t *value = value_of(g, s);
    if (value != NULL)
        *value = (uint16_t)((*value & MARKS) | IS_WALL | body);
}

// for (struct cursor c = {0}; next_site(g, IS_WALL, &c);) visits each site that
// has any of the bits, with x changing fastest and z slowest.
struct cursor {
    struct site site;
    uint16_t *value;
    size_t next;
};
bool next_site(const struct sites *g, unsigned bits, struct cursor *c);

// for (struct walk w = {0}; next_in(block, &w);) visits each site of a block,
// in the same order.
struct walk {
    struct site site;
    bool has_begun;
};
bool next_in(struct block b, struct walk *w);

static inline struct block block_at(struct site s) {
    return (struct block){{s.at[0], s.at[1], s.at[2]},
                          {s.at[0] + 1, s.at[1] + 1, s.at[2] + 1}};
}

void clear_marks(const struct sites *g);

// A flood marks the sites whose `bits` are equal to `equal`.
struct flood {
    unsigned bits, equal, mark;
    bool never_sinks;
};

// Marks a site and adds it to the front, if the flood may enter it.
void flood_site(const struct sites *g, struct flood f, struct site s,
                struct site_list *front);

// Replaces the front with the next. False, and freed, when none is left.
bool advance_flood(const struct sites *g, struct flood f,
                   struct site_list *front);
