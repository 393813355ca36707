// Drawing the buffer behind each opening.
#include "mouths.h"

// The layer of sites `i` from the plane: 0 for the fronts, and -1 for the first
// of the buffer.
static struct block layer_of(const struct mouth *m, struct block b, long i) {
    b.first[m->axis] = m->inward > 0 ? m->plane + i : m->plane - 1 - i;
    b.end[m->axis] = b.first[m->axis] + 1;
    return b;
}

struct block fronts_of(const struct mouth *m) {
    return layer_of(m, m->lanes, 0);
}

static struct block buffer_of(const struct mouth *m) {
    return enclose(layer_of(m, m->lanes, -1), layer_of(m, m->lanes, -m->depth));
}

static struct site behind(const struct mouth *m, struct site front, long i) {
    front.at[m->axis] -= (int)(i * m->inward);
    return front;
}

static const struct shape *shape_at(const struct layout *layout,
                                    unsigned value) {
    return &layout->shapes[value & BODY_BITS];
}

static bool is_fixed_wall(const struct layout *layout, unsigned value) {
    const struct shape *s = shape_at(layout, value);
    return value & IS_WALL && s->kind == WALL && s->rigid == NONE;
}

static size_t count_in(const struct sites *g, struct block b, unsigned bits) {
    size_t count = 0;
    b = overlap(b, g->block);
    for (struct walk w = {0}; next_in(b, &w);)
        count += (look_at(g, w.site) & bits) != 0;
    return count;
}

// 1 if there are such sites only after the plane, -1 if only before, or else 0.
static int only_side(const struct sites *g, const struct mouth *m,
                     struct block b, unsigned bits) {
    struct block before = b, after = b;
    before.end[m->axis] = after.first[m->axis] = m->plane;
    return (count_in(g, after, bits) > 0) - (count_in(g, before, bits) > 0);
}

static _Noreturn void refuse_immersed(const struct mouth *m) {
    refuse(corners_of(m->section),
           "%s has fluid behind it, where its buffer must go; put it at the "
           "fluid's edge, or on the face of a wall that is over %ld spacings "
           "thick",
           m->section->name, m->depth);
}

static int read_towards(const struct mouth *m) {
    int side = word_of(m->section, "towards");
    const char *const pairs[] = {"left or right", "front or back",
                                 "bottom or top"};
    if (side / 2 != m->axis)
        refuse(origin_of(m->section, "towards"),
               "%s is flat along %c, so `towards` must be %s", m->section->name,
               "xyz"[m->axis], pairs[m->axis]);
    return side % 2 ? 1 : -1;
}

// An opening faces the fluid that touches it. A dry one faces away from the end
// of the domain, or towards all the shapes, or out of the wall that it is on.
static int find_inward(const struct sites *g, const struct mouth *m) {
    struct block before = m->lanes, after = m->lanes;
    before.first[m->axis] = m->plane - 1;
    before.end[m->axis] = after.first[m->axis] = m->plane;
    after.end[m->axis] = m->plane + 1;
    struct block both = enclose(before, after);
    int wet = only_side(g, m, both, IS_FLUID);
    int inward = given(m->section, "towards") ? read_towards(m) : wet;
    if (count_in(g, both, IS_FLUID) > 0 && (wet == 0 || inward != wet))
        refuse_immersed(m);
    if (inward == 0)
        inward = m->from_edge;
    if (inward == 0)
        inward = only_side(g, m, g->block, IS_TAKEN);
    if (inward != 0)
        return inward;
    double lanes = sites_in(before);
    double walls[] = {(double)count_in(g, before, IS_WALL),
                      (double)count_in(g, after, IS_WALL)};
    if (walls[0] < lanes && 2 * fabs(walls[0] - walls[1]) < lanes)
        refuse(m->section->at,
               "%s touches no fluid and lies on no wall, so it could face "
               "either way; give it `towards`, the side that the fluid is to "
               "be on",
               m->section->name);
    return walls[0] > walls[1] ? 1 : -1;
}

// So that the fluid near the plane finds walls beside the buffer too.
static void extend_walls(const struct layout *layout, const struct sites *g,
                         const struct mouth *m) {
    struct block round = widen(g->lattice, m->lanes, g->lattice->support);
    for (struct walk w = {0}; next_in(layer_of(m, round, 0), &w);) {
        unsigned wall = 0;
        for (long i = 0; i <= m->depth; i++) {
            struct site s = behind(m, w.site, i);
            if (i <= 1 && is_fixed_wall(layout, look_at(g, s)))
                wall = look_at(g, s);
            if (wall != 0 && look_at(g, s) == 0)
                make_wall(g, s, (int)(wall & BODY_BITS));
        }
    }
}

static void plug_lane(const struct layout *layout, const struct sites *g,
                      const struct mouth *m, struct site front) {
    for (long i = 1; i <= m->depth; i++) {
        unsigned value = look_at(g, behind(m, front, i));
        const struct shape *s = shape_at(layout, value);
        if (value & IS_WALL && s->rigid != NONE)
            refuse(corners_of(m->section),
                   "%s moves, and is in the way of the buffer behind %s, which "
                   "does not; put the opening on a fixed wall, or clear of it",
                   s->section->name, m->section->name);
        make_wall(g, behind(m, front, i), m->body);
    }
}

// The rectangle shrinks to the lanes that no wall stands in front of.
static void plug_mouth(const struct layout *layout, const struct sites *g,
                       struct mouth *m) {
    struct block open = {0};
    m->open_lanes = 0;
    for (struct walk w = {0}; next_in(fronts_of(m), &w);)
        if (!is_fixed_wall(layout, look_at(g, w.site))) {
            plug_lane(layout, g, m, w.site);
            open = enclose(open, block_at(w.site));
            m->open_lanes++;
        }
    if (m->open_lanes == 0)
        refuse(corners_of(m->section),
               "%s has a wall in front of it; move it to the wall's wet face, "
               "or give it `towards`",
               m->section->name);
    m->lanes = open;
}

static void check_apart(const struct mouth *a, const struct mouth *b) {
    if (!is_empty(overlap(buffer_of(a), buffer_of(b))) ||
        !is_empty(overlap(buffer_of(a), fronts_of(b))) ||
        !is_empty(overlap(fronts_of(a), buffer_of(b))))
        refuse(either(corners_of(b->section), corners_of(a->section)),
               "%s overlaps %s, or the buffer of %ld spacings behind it; move "
               "them apart",
               b->section->name, a->section->name, a->depth);
}

void plug_mouths(const struct layout *layout, const struct sites *g) {
    struct mouth *first = layout->mouths, *end = first + layout->mouth_count;
    for (struct mouth *m = first; m < end; m++) {
        m->lanes = layout->shapes[m->body].block;
        m->inward = find_inward(g, m);
    }
    for (struct mouth *m = first; m < end; m++)
        extend_walls(layout, g, m);
    for (struct mouth *m = first; m < end; m++) {
        plug_mouth(layout, g, m);
        for (const struct mouth *earlier = first; earlier < m; earlier++)
            check_apart(earlier, m);
    }
}

static bool is_buffer(const struct sites *g, const struct mouth *m,
                      struct site s) {
    return (look_at(g, s) & ~MARKS) == (unsigned)(IS_WALL | m->body);
}

static bool pours(const struct mouth *m) {
    const struct section *s = m->section;
    return is_a(s, "inlet") && !given(s, "pressure") && !given(s, "surface");
}

// Marks the buffer in the lanes that meet fluid, and says whether any do. An
// inlet that pours also keeps all that join those, which leaves out the corners
// of a square that is drawn round a pipe.
static bool mark_wet_lanes(const struct sites *g, const struct mouth *m) {
    struct flood f = {IS_WALL | BODY_BITS, IS_WALL | m->body, MARK_A, false};
    struct site_list front = {0};
    for (struct walk w = {0}; next_in(fronts_of(m), &w);)
        for (long i = 1; i <= m->depth && look_at(g, w.site) & IS_FLUID; i++)
            flood_site(g, f, behind(m, w.site, i), &front);
    bool is_wet = front.count > 0;
    if (!pours(m))
        front.count = 0;
    while (advance_flood(g, f, &front))
        continue;
    return is_wet;
}

static void check_dry_behind(const struct sites *g, const struct mouth *m,
                             struct site s) {
    for (int side = 0; side < side_count(g); side++) {
        struct site next = beside(g, s, side);
        if (look_at(g, next) & IS_FLUID &&
            (next.at[m->axis] < m->plane) == (m->inward > 0))
            refuse_immersed(m);
    }
}

static void trim_buffer(const struct sites *g, const struct mouth *m) {
    bool is_wet = mark_wet_lanes(g, m);
    if (!is_wet && is_a(m->section, "inlet") && !pours(m))
        refuse(corners_of(m->section),
               "%s touches no fluid, and a pressure can only push on fluid "
               "that is there; draw some up to it, or give it a speed",
               m->section->name);
    for (struct walk w = {0}; next_in(buffer_of(m), &w);) {
        if (!is_buffer(g, m, w.site))
            continue;
        check_dry_behind(g, m, w.site);
        uint16_t *value = value_of(g, w.site);
        bool is_kept = *value & MARK_A || (!is_wet && pours(m));
        *value = is_kept ? (uint16_t)(*value & ~MARKS) : 0;
    }
}

void trim_buffers(const struct layout *layout, const struct sites *g) {
    for (int i = 0; i < layout->mouth_count; i++)
        trim_buffer(g, &layout->mouths[i]);
}
