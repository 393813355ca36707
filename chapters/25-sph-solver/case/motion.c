#include "motion.h"

void check_motion(const struct shape *s, const struct section *fluid,
                  const struct settings *settings) {
    const struct section *own = s->section;
    double speed = sqrt(dot(s->velocity, s->velocity));
    bool is_free = word_of(own, "slip"), is_viscous = settings->viscosity > 0;
    struct origin at =
        either(origin_of(own, "velocity"), origin_of(own, "kind"));
    if (speed > 0 && s->kind == EMPTY)
        refuse(at, "an empty shape has no velocity");
    if (speed > 0 && is_free)
        refuse(either(at, origin_of(own, "slip")),
               "a sliding wall drags nothing if slip = free; leave out its "
               "velocity or its slip");
    if (speed > 0 && s->kind == WALL && !is_viscous)
        refuse(either(at, origin_of(fluid, "viscosity")),
               "a sliding wall drags nothing unless [fluid] has a viscosity");
    if (given(own, "slip") && !is_free && !is_viscous)
        refuse(either(origin_of(own, "slip"), origin_of(fluid, "viscosity")),
               "fluid with no viscosity slips on every wall; give [fluid] a "
               "viscosity, or leave out slip = none");
    if (speed >= settings->sound_speed)
        refuse(either(at, origin_of(fluid, "sound_speed")),
               "%s is faster than sound; sound_speed should be ten times the "
               "greatest speed",
               own->name);
}

// Which of a solid's axes runs through the face that a site lies beyond. The
// round axes count as one, the first. A site in a carved hollow is beyond no
// face, and goes by the step that reached it.
static int face_towards(const struct lattice *l, const struct solid *s,
                        struct site site, int step_axis) {
    double x[3], beyond[3], round = 0;
    for (int k = 0; k < 3; k++)
        x[k] = site_place(l, k, site.at[k]) - s->centre[k];
    for (int j = 0; j < s->round_axes; j++)
        round = hypot(round, dot(x, s->axes[j]));
    int best = 0, nearest = 0;
    for (int j = 0; j < 3; j++) {
        beyond[j] =
            (j < s->round_axes ? round : fabs(dot(x, s->axes[j]))) - s->half[j];
        best = beyond[j] > beyond[best] ? j : best;
        if (fabs(s->axes[j][step_axis]) > fabs(s->axes[nearest][step_axis]))
            nearest = j;
    }
    best = beyond[best] < -2 * SLACK * l->spacing ? nearest : best;
    return best < s->round_axes ? 0 : best;
}

// The sine of the angle at which a velocity crosses one of those faces.
static double part_across(const struct solid *s, const double v[3], int face) {
    double across = fabs(dot(v, s->axes[face]));
    for (int j = 1; j < 3; j++)
        if (face == 0 && j < s->round_axes)
            across = hypot(across, dot(v, s->axes[j]));
    return across / sqrt(dot(v, v));
}

// Only a wall's main faces are judged, so that a belt may have ends.
static void check_faces(const struct shape *s, const double areas[3]) {
    double most = fmax(areas[0], fmax(areas[1], areas[2]));
    for (int j = 0; j < 3; j++)
        if (2 * areas[j] > most &&
            part_across(&s->solid, s->velocity, j) > 0.02)
            refuse(either(origin_of(s->section, "velocity"), s->at),
                   "the velocity of %s points across its own face, but a wall "
                   "with a velocity can only slide along itself; turn the "
                   "velocity along the face, or move the wall with a [motion]",
                   s->section->name);
}

static bool slides(const struct shape *s) {
    return s->kind == WALL && dot(s->velocity, s->velocity) > 0;
}

// A dry face may yet be wetted, but counts for less than one that is.
void check_sliding(const struct layout *layout, const struct sites *g) {
    double areas[MAX_SECTIONS][3] = {0};
    for (struct cursor c = {0}; next_site(g, IS_WALL, &c);) {
        int body = *c.value & BODY_BITS;
        const struct shape *s = &layout->shapes[body];
        for (int side = 0; side < side_count(g) && slides(s); side++) {
            struct site next = beside(g, c.site, side);
            if (!(look_at(g, next) & IS_WALL))
                areas[body][face_towards(g->lattice, &s->solid, next,
                                         axis_of_side(side))] +=
                    look_at(g, next) & IS_FLUID ? 4 : 1;
        }
    }
    for (int i = 0; i < layout->count; i++)
        if (slides(&layout->shapes[i]))
            check_faces(&layout->shapes[i], areas[i]);
}
