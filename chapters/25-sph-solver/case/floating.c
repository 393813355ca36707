// Reading a [floating] section: the body's mass, inertia and freedom.
#include "rigids.h"

static const char *const freedoms[] = {"x",       "y",       "z",
                                       "angle_x", "angle_y", "angle_z"};

// The bits that words_of gives for `free`, after two for each freedom.
enum { SIX = 0x3F, ANGLE = 1 << 12, ALL = 1 << 13 };

static bool has_freedom(int dimensions, int k) {
    return dimensions == 3 || k % 2 == 0;
}

// Left to itself, a body does not turn where a period is in its way.
static void read_freedoms(const struct lattice *l, const struct assembly *a,
                          struct rigid_body *b) {
    int words = words_of(a->section, "free");
    int named = (words | words >> 6) & SIX;
    struct origin at = origin_of(a->section, "free");
    if (words & ANGLE && l->dimensions == 3)
        refuse(at, "three dimensions have three angles; write angle_x, angle_y "
                   "or angle_z");
    named |= words & ANGLE ? 1 << 4 : 0;
    for (int k = 0; k < 6; k++) {
        bool exists = has_freedom(l->dimensions, k);
        if (named >> k & 1 && !exists)
            refuse(at, "two dimensions have only x, z and angle, which are "
                       "surge, heave and pitch");
        b->is_free[k] =
            named >> k & 1 ||
            (words & ALL && exists &&
             (k < 3 || period_in_the_way(l, a->block, k - 3) == NONE));
    }
}

static void read_velocities(const struct section *section,
                            const struct settings *s,
                            const struct rigid_body *b, struct pose *p) {
    vector_of(section, "velocity", s->dimensions, p->velocity);
    angles_of(section, "spin", s->dimensions, p->spin);
    for (int k = 0; k < 3; k++)
        p->spin[k] = p->spin[k] * M_PI / 180 + 0; // never -0
    for (int k = 0; k < 6; k++) {
        const char *key = k < 3 ? "velocity" : "spin";
        if (!b->is_free[k] && (k < 3 ? p->velocity[k] : p->spin[k - 3]) != 0)
            refuse(either(origin_of(section, key), origin_of(section, "free")),
                   "%s is not free in %s, so it can have no %s there; change "
                   "`free` or the %s",
                   section->name,
                   k == 4 && s->dimensions == 2 ? "angle" : freedoms[k], key,
                   key);
    }
    if (dot(p->velocity, p->velocity) >= s->sound_speed * s->sound_speed)
        refuse(origin_of(section, "velocity"),
               "%s is faster than sound; sound_speed should be ten times the "
               "greatest speed",
               section->name);
}

// The body's shape, if it is just one whole box, cylinder or sphere.
static const struct solid *lone_solid(const struct layout *layout, int rigid) {
    const struct shape *found = NULL;
    for (int i = 0; i < layout->count; i++) {
        const struct shape *s = &layout->shapes[i];
        if (found != NULL && (s->rigid == rigid || is_carved_by(found, s)))
            return NULL;
        if (s->rigid == rigid)
            found = s;
    }
    return found != NULL && is_a(found->section, SOLIDS) && !found->is_clipped
               ? &found->solid
               : NULL;
}

static double volume_of(const struct solid *s, int dimensions) {
    double section =
        (s->round_axes == BOX ? 4 : M_PI) * s->half[0] * s->half[2];
    if (dimensions == 2)
        return section;
    return section * s->half[1] * (s->round_axes == SPHERE ? 4.0 / 3 : 2);
}

// The inertia of cubes of unit mass, about a point `off` from their centroid,
// with lengths in spacings. Each cube has an inertia of its own, so that even a
// single row of them resists turning.
static double inertia_of(const struct moments *m, const double off[3], int i,
                         int j) {
    double second[3][3];
    for (int u = 0; u < 3; u++)
        for (int v = 0; v < 3; v++)
            second[u][v] = m->second[u][v] - off[u] * m->first[v] -
                           m->first[u] * off[v] + m->count * off[u] * off[v];
    double trace = second[0][0] + second[1][1] + second[2][2];
    return (i == j ? trace + m->count / 6 : 0) - second[i][j];
}

static bool is_positive_definite(double m[3][3]) {
    double normal[3];
    cross(m[1], m[2], normal);
    return m[0][0] > 0 && m[0][0] * m[1][1] > m[0][1] * m[0][1] &&
           dot(m[0], normal) > 0;
}

// The diagonal, and then the tensor's entries xy, xz and yz.
static void read_inertia(const struct section *section, int dimensions,
                         double scale, double inertia[3][3]) {
    double v[6] = {0};
    int count = numbers_of(section, "inertia", 6, v);
    struct origin at = origin_of(section, "inertia");
    if (dimensions == 2 && count != 1)
        refuse(at, "in two dimensions inertia takes one number, not %d", count);
    if (dimensions == 3 && count != 3 && count != 6)
        refuse(at,
               "inertia takes 3 numbers (xx yy zz) or 6 (then xy xz yz), "
               "not %d",
               count);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            inertia[i][j] = scale * (i != j            ? v[2 + i + j]
                                     : dimensions == 2 ? v[0]
                                                       : v[i]);
    if (!is_positive_definite(inertia))
        refuse(at, "no body has this inertia, which must be positive about "
                   "every axis; check its numbers and their order");
}

static void check_mass_keys(const struct section *s) {
    if (given(s, "density") && given(s, "mass"))
        refuse(either(origin_of(s, "mass"), origin_of(s, "density")),
               "give either 'density' or 'mass', not both");
    if (!given(s, "density") && !given(s, "mass"))
        refuse(s->at, "[floating %s] needs 'density' or 'mass'", s->name);
}

// The fluid feels the lattice's cubes, whose volume and centroid are not quite
// those that were drawn. A `density` fills the cubes, so the right fraction of
// the body is under water. For a lone solid, a `mass` and an `inertia` are
// scaled by the ratio of the volumes to the same end, and a `centre_of_mass`
// moves with the centroid, so that the lattice gives the body no list. Any
// other body may be a hull, whose own volume says nothing of what it displaces,
// so it takes them as they are given.
static void read_mass(const struct layout *layout, int rigid,
                      const struct extent *e, struct rigid_body *b) {
    const struct lattice *l = &layout->lattice;
    const struct section *section = layout->rigids[rigid].section;
    const struct solid *solid = lone_solid(layout, rigid);
    double volume = e->all.count * pow(l->spacing, l->dimensions);
    double scale = solid != NULL ? volume / volume_of(solid, l->dimensions) : 1;
    check_mass_keys(section);
    b->mass = given(section, "mass") ? number_of(section, "mass") * scale
                                     : number_of(section, "density") * volume;
    if (given(section, "centre_of_mass")) {
        vector_of(section, "centre_of_mass", l->dimensions, b->origin);
        for (int k = 0; k < 3 && solid != NULL; k++)
            b->origin[k] += e->centroid[k] - solid->centre[k];
    }
    double each = b->mass / e->all.count * l->spacing * l->spacing;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            b->inertia[i][j] = each * inertia_of(&e->all, (double[3]){0}, i, j);
    if (given(section, "inertia"))
        read_inertia(section, l->dimensions, scale, b->inertia);
}

// The worst of the ways in which it is free to move.
static double lightness_of(const struct settings *s, const struct extent *e,
                           const struct rigid_body *b) {
    double off[3], most = 0, area = s->spacing * s->spacing;
    for (int k = 0; k < 3; k++)
        off[k] = (b->origin[k] - e->centroid[k]) / s->spacing;
    for (int k = 0; k < 3; k++) {
        if (b->is_free[k])
            most = fmax(most, e->outer.count / b->mass);
        if (b->is_free[3 + k])
            most = fmax(most, inertia_of(&e->outer, off, k, k) * area /
                                  b->inertia[k][k]);
    }
    return most * mass_of(s);
}

double read_floating(const struct layout *layout, int rigid,
                     const struct extent *e, struct simulation *s) {
    const struct assembly *a = &layout->rigids[rigid];
    struct rigid_body *b = &s->forcing.rigids[rigid];
    b->is_floating = true;
    b->friction = number_of(a->section, "friction");
    read_mass(layout, rigid, e, b);
    read_freedoms(&layout->lattice, a, b);
    read_velocities(a->section, &s->settings, b, &s->forcing.poses[rigid]);
    return lightness_of(&s->settings, e, b);
}
