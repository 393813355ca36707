// Fluid that was drawn through the wall of its vessel.
#include "draw.h"

// Fluid can run out of the case from a site that DRAINS. One that is BARE has
// no wall anywhere under it. One that is JOINED drains, but is of a piece with
// fluid that does not.
enum { DRAINS = MARK_A, BARE = MARK_B, JOINED = MARK_C };

static void finish_flood(const struct sites *g, struct flood f,
                         struct site_list front) {
    while (advance_flood(g, f, &front))
        continue;
}

static void flood_block(const struct sites *g, struct flood f, struct block b,
                        struct site_list *front) {
    for (struct walk w = {0}; next_in(b, &w);)
        flood_site(g, f, w.site, front);
}

// Backwards from the bottom and sides, so inwards and upwards.
static void mark_drains(const struct sites *g) {
    struct flood f = {IS_WALL, 0, DRAINS, true};
    struct block core = widen(g->lattice, g->block, -1);
    struct site_list front = {0};
    for (int side = 0; side < side_count(g); side++) {
        int axis = axis_of_side(side);
        if (side != 1 && !g->lattice->periodic[axis])
            flood_block(g, f, slab_of(g->block, core, axis, side % 2), &front);
    }
    finish_flood(g, f, front);
}

static void mark_bare(const struct sites *g) {
    for (size_t i = 0; i < g->count; i++)
        if (g->values[i] & DRAINS &&
            (i < g->stride[2] || g->values[i - g->stride[2]] & BARE))
            g->values[i] |= BARE;
}

static void mark_joined(const struct sites *g) {
    struct flood f = {IS_FLUID | DRAINS, IS_FLUID | DRAINS, JOINED, false};
    struct site_list front = {0};
    for (struct cursor c = {0}; next_site(g, IS_FLUID, &c);)
        if (!(*c.value & DRAINS)) // only the site above a held one can drain
            flood_site(g, f, beside(g, c.site, 1), &front);
    finish_flood(g, f, front);
}

// What is kept of a shape that is mostly inside a tank: all on the inner side
// of each wall that the tank has.
static struct block room_in_tanks(const struct layout *layout,
                                  const struct shape *fluid) {
    struct block room = fluid->block;
    for (int i = 0; i < layout->count; i++) {
        const struct shape *t = &layout->shapes[i];
        if (!t->is_tank || !t->is_upright ||
            2 * sites_in(overlap(fluid->block, t->hollow)) <=
                sites_in(fluid->block))
            continue;
        for (int k = 0; k < 3; k++) {
            if (t->block.first[k] < t->hollow.first[k])
                room.first[k] = higher(room.first[k], t->hollow.first[k]);
            if (t->block.end[k] > t->hollow.end[k])
                room.end[k] = lower(room.end[k], t->hollow.end[k]);
        }
    }
    return room;
}

static bool is_in(struct block b, struct site s) {
    for (int k = 0; k < 3; k++)
        if (s.at[k] < b.first[k] || s.at[k] >= b.end[k])
            return false;
    return true;
}

static void clip_to_tanks(const struct layout *layout, const struct sites *g) {
    struct block rooms[MAX_SECTIONS] = {0};
    for (int i = 0; i < layout->count; i++)
        rooms[i] = room_in_tanks(layout, &layout->shapes[i]);
    for (struct cursor c = {0}; next_site(g, IS_FLUID, &c);)
        if (*c.value & DRAINS && !is_in(rooms[*c.value & BODY_BITS], c.site))
            *c.value &= MARKS;
}

static bool is_spilt(unsigned value) {
    return value & BARE || (value & (DRAINS | JOINED)) == DRAINS;
}

struct share {
    size_t all, held, spilt, bare;
};

// A shape of which a vessel holds part, and part hangs over nothing, was meant
// to fill the vessel. One that is held nowhere is a drop or a jet, and is left.
static void clip_to_vessels(const struct layout *layout, const struct sites *g,
                            const bool *meets_wall) {
    struct share shares[MAX_SECTIONS] = {0};
    bool clips[MAX_SECTIONS] = {0};
    for (struct cursor c = {0}; next_site(g, IS_FLUID, &c);) {
        struct share *s = &shares[*c.value & BODY_BITS];
        s->all++;
        s->held += !(*c.value & DRAINS);
        s->spilt += is_spilt(*c.value);
        s->bare += (*c.value & BARE) != 0;
    }
    for (int i = 0; i < layout->count; i++) {
        struct share s = shares[i];
        clips[i] = meets_wall[i] && s.held > 0 && s.bare > 0;
        if (clips[i] && 2 * s.spilt > s.all)
            refuse(layout->shapes[i].at,
                   "most of %s lies outside the walls that hold the rest, and "
                   "would be lost; make it smaller, or draw the part outside "
                   "as a shape of its own",
                   layout->shapes[i].section->name);
    }
    for (struct cursor c = {0}; next_site(g, IS_FLUID, &c);)
        if (clips[*c.value & BODY_BITS] && is_spilt(*c.value))
            *c.value = 0;
}

void clear_spills(const struct layout *layout, const struct sites *g,
                  const bool *meets_wall) {
    bool any_meets = false;
    for (int i = 0; i < layout->count; i++)
        any_meets |= meets_wall[i];
    if (!any_meets)
        return;
    mark_drains(g);
    clip_to_tanks(layout, g);
    if (layout->gravity > 0) {
        mark_bare(g);
        mark_joined(g);
        clip_to_vessels(layout, g, meets_wall);
    }
    clear_marks(g);
}
