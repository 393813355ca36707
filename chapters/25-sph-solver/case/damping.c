// Reading a [damping] section.
#include "driving.h"

// The side, in the order of `towards`, at which the zone is nearest an end of
// the fluid. Along an axis that the zone spans, neither end is the nearer.
static int nearer_end(const struct section *s, const struct damping_zone *z,
                      const struct bounds *fluid,
                      const struct settings *settings) {
    int side = NONE;
    double most = settings->spacing;
    for (int k = 0; k < settings->dimensions - 1; k++) {
        double before = fmax(z->low[k] - fluid->low[k], 0);
        double after = fmax(fluid->high[k] - z->high[k], 0);
        if (fabs(before - after) > most)
            most = fabs(before - after), side = 2 * k + (after < before);
    }
    if (side == NONE || fluid->count == 0)
        refuse(s->at,
               "%s is no nearer one end of the fluid than the other; say "
               "which way its damping grows, as in towards = right",
               s->name);
    return side;
}

static void check_inside(const struct section *s, const struct damping_zone *z,
                         const struct simulation *simulation) {
    const struct domain *d = &simulation->domain;
    for (int k = 0; k < 3; k++)
        if (has_axis(simulation->settings.dimensions, k) &&
            (z->high[k] <= d->low[k] || z->low[k] >= d->high[k]))
            refuse(corners_of(s),
                   "%s is outside the domain, where %c runs from %g to %g; "
                   "move it over the fluid",
                   s->name, "xyz"[k], d->low[k], d->high[k]);
}

// A long wave takes ten times 1 / strength to cross the zone. With no gravity,
// the flow's own greatest speed stands in for the wave's.
static double usual_strength(const struct damping_zone *z,
                             const struct bounds *fluid,
                             const struct settings *s) {
    double speed = sqrt(s->gravity * (fluid->high[2] - fluid->low[2]));
    return 10 * (speed > 0 ? speed : s->sound_speed / 10) /
           fabs(z->end - z->start);
}

void read_damping(struct simulation *simulation, const struct section *s) {
    const struct settings *settings = &simulation->settings;
    struct damping_zone z = {0};
    vector_of(s, "low", settings->dimensions, z.low);
    vector_of(s, "high", settings->dimensions, z.high);
    vector_of(s, "velocity", settings->dimensions, z.velocity);
    check_corners(s, settings->dimensions, z.low, z.high);
    check_inside(s, &z, simulation);
    check_subsonic(origin_of(s, "velocity"), sqrt(dot(z.velocity, z.velocity)),
                   0, settings);
    struct bounds fluid = {0};
    for (unsigned i = 0; i < simulation->n; i++)
        if (simulation->particles[i].kind != WALL)
            take_in(&fluid, &simulation->particles[i], settings->spacing);
    int side = given(s, "towards") ? word_of(s, "towards")
                                   : nearer_end(s, &z, &fluid, settings);
    z.axis = side / 2;
    if (!has_axis(settings->dimensions, z.axis))
        refuse(origin_of(s, "towards"), "two dimensions have no front or back; "
                                        "give left, right, bottom or top");
    z.start = (side % 2 ? z.low : z.high)[z.axis];
    z.end = (side % 2 ? z.high : z.low)[z.axis];
    z.strength = given(s, "strength") ? number_of(s, "strength")
                                      : usual_strength(&z, &fluid, settings);
    struct forcing *g = &simulation->forcing;
    g->zones = grow(g->zones, g->zone_count, sizeof *g->zones);
    g->zones[g->zone_count++] = z;
}
