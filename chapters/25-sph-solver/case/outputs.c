#include "outputs.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void check_place(const struct ini *ini, const struct section *probe,
                        const char *key, const struct simulation *s,
                        const double x[3]) {
    const struct section *limits = find_section(ini, "domain");
    const struct domain *d = &s->domain;
    double slack = SLACK * s->settings.spacing;
    for (int k = 0; k < 3; k++)
        if (x[k] < d->low[k] - slack || x[k] > d->high[k] + slack)
            refuse(
                either(either(origin_of(probe, key), origin_of(limits, "low")),
                       origin_of(limits, "high")),
                "%s is outside the domain, where %c runs from %g to %g",
                probe->name, "xyz"[k], d->low[k], d->high[k]);
}

static void read_place(const struct ini *ini, const struct section *probe,
                       const char *key, const struct simulation *s,
                       double x[3]) {
    vector_of(probe, key, s->settings.dimensions, x);
    check_place(ini, probe, key, s, x);
}

// Only a force has `about`, and it has no place.
static void check_keys(const struct section *s, enum quantity measures) {
    const char *const keys[] = {"about", "at", "from", "to", "points"};
    for (int i = 0; i < 5; i++) {
        if (!given(s, keys[i]))
            continue;
        struct origin at =
            either(origin_of(s, keys[i]), origin_of(s, "measures"));
        if (measures != FORCE && i == 0)
            refuse(at, "only a force takes 'about'");
        if (measures == FORCE && i > 0)
            refuse(at, "a force takes only 'on' and 'about', not '%s'",
                   keys[i]);
        if (measures == ELEVATION && i > 1)
            refuse(at, "an elevation takes 'at', not '%s'", keys[i]);
    }
}

static int find_wall(const struct layout *layout, const struct section *s) {
    const char *name = text_of(s, "on");
    for (int i = 0; i < layout->count; i++) {
        const struct shape *shape = &layout->shapes[i];
        if (strcasecmp(shape->section->name, name) != 0)
            continue;
        if (shape->kind != WALL)
            refuse(
                either(origin_of(s, "on"), origin_of(shape->section, "kind")),
                "%s is not a wall, and only a wall bears a force or a probe",
                name);
        return i;
    }
    char *names = allocate(layout->count, MAX_NAME + 1), *end = names;
    for (int i = 0; i < layout->count; i++)
        end += sprintf(end, i ? " %s" : "%s", layout->shapes[i].section->name);
    int body = choose(origin_of(s, "on"), "shape", names, name);
    free(names);
    return body;
}

static struct probe read_force(const struct layout *layout,
                               const struct section *s,
                               struct simulation *simulation) {
    struct probe p = {.measures = FORCE, .points = 1};
    p.body = find_wall(layout, s);
    double count = 0;
    for (unsigned i = 0; i < simulation->n; i++)
        if (simulation->particles[i].body == p.body) {
            count++;
            for (int k = 0; k < 3; k++)
                p.from[k] += simulation->particles[i].x[k];
        }
    if (count == 0)
        refuse(origin_of(s, "on"),
               "%s has no particles to bear a force; it is outside the domain, "
               "or later shapes have replaced it",
               text_of(s, "on"));
    for (int k = 0; k < 3; k++)
        p.from[k] /= count;
    if (given(s, "about"))
        vector_of(s, "about", simulation->settings.dimensions, p.from);
    memcpy(p.to, p.from, sizeof p.to);
    simulation->bodies[p.body].has_force_probe = true;
    return p;
}

// Its line runs from the bottom of the domain to the top.
static struct probe read_elevation(const struct ini *ini,
                                   const struct section *s,
                                   const struct simulation *simulation) {
    struct probe p = {.measures = ELEVATION, .points = 1};
    int wanted = simulation->settings.dimensions - 1;
    int count = numbers_of(s, "at", wanted, p.from);
    if (count != wanted)
        refuse(origin_of(s, "at"),
               "an elevation is at %s, not %d; the probe finds z",
               wanted == 1 ? "1 number (x)" : "2 numbers (x y)", count);
    memcpy(p.to, p.from, sizeof p.to);
    p.from[2] = simulation->domain.low[2];
    p.to[2] = simulation->domain.high[2];
    check_place(ini, s, "at", simulation, p.from);
    return p;
}

static struct probe read_probe(const struct ini *ini, const struct section *s,
                               const struct simulation *simulation) {
    struct probe p = {.measures = word_of(s, "measures"), .points = 1};
    bool is_gauge = p.measures == DEPTH || p.measures == FRONT;
    bool is_line = given(s, "from") || given(s, "to") || given(s, "points");
    if (is_gauge && (given(s, "at") || given(s, "points")))
        refuse(either(origin_of(s, given(s, "at") ? "at" : "points"),
                      origin_of(s, "measures")),
               "depth and front take only 'from' and 'to'");
    if (is_line && given(s, "at"))
        refuse(either(either(origin_of(s, "at"), origin_of(s, "points")),
                      either(origin_of(s, "from"), origin_of(s, "to"))),
               "give either 'at', or 'from', 'to' and 'points'");
    is_line |= is_gauge;
    read_place(ini, s, is_line ? "from" : "at", simulation, p.from);
    read_place(ini, s, is_line ? "to" : "at", simulation, p.to);
    if (is_line && p.from[0] == p.to[0] && p.from[1] == p.to[1] &&
        p.from[2] == p.to[2])
        refuse(either(origin_of(s, "to"), origin_of(s, "from")),
               "'from' and 'to' are the same place");
    if (is_line && !is_gauge)
        p.points = (int)number_of(s, "points");
    return p;
}

// What follows NAME_ in a column's heading, or NULL if it begins otherwise.
static const char *ending_after(const char *name, const char *column) {
    size_t length = strlen(name);
    return strncasecmp(column, name, length) == 0 && column[length] == '_'
               ? column + length + 1
               : NULL;
}

// Whether a name looks like one of p's columns, such as NAME_3 or NAME_u.
static bool is_column_of(const struct probe *p, const char *name) {
    const char *rest = ending_after(p->name, name);
    if (rest == NULL)
        return false;
    if (p->measures == FORCE)
        return place_in("x y z moment moment_x moment_y moment_z", rest) >= 0;
    return (p->points > 1 || p->measures == VELOCITY) &&
           strspn(rest, "_0123456789uvw") == strlen(rest);
}

#define TOTALS "lost momentum_x momentum_y momentum_z kinetic_energy"
#define BODY_COLUMNS                                                           \
    "x y z angle angle_x angle_y angle_z u v w spin spin_x spin_y spin_z "     \
    "force_x force_y force_z moment moment_x moment_y moment_z"

static bool clashes(const struct sph_case *c, const struct probe *p) {
    bool found =
        place_in(TOTALS, p->name) >= 0 || is_column_of(p, "momentum_x");
    for (int j = 0; j < c->probe_count; j++)
        found |= is_column_of(&c->probes[j], p->name) ||
                 is_column_of(p, c->probes[j].name);
    return found;
}

// What follows NAME_ in the columns that a section gets without asking.
static const char *endings_of(const struct section *s) {
    return is_a(s, RIGIDS) ? BODY_COLUMNS : is_a(s, OPENINGS) ? "inflow" : "";
}

static bool is_taken(const struct ini *ini, const struct sph_case *c,
                     const struct section *owner, const char *column) {
    bool found = place_in(TOTALS, column) >= 0;
    for (const struct probe *p = c->probes; p < c->probes + c->probe_count; p++)
        found |= strcasecmp(p->name, column) == 0 || is_column_of(p, column);
    for (const struct section *s = ini->sections; s < owner; s++) {
        const char *rest = ending_after(s->name, column);
        found |= rest != NULL && place_in(endings_of(s), rest) >= 0;
    }
    return found;
}

static void check_columns(const struct ini *ini, const struct sph_case *c) {
    char ending[MAX_LINE + 1], column[MAX_NAME + MAX_LINE + 2];
    for (int i = 0; i < ini->count; i++) {
        const struct section *s = &ini->sections[i];
        for (const char *list = endings_of(s); take_word(&list, ending);) {
            snprintf(column, sizeof column, "%s_%s", s->name, ending);
            if (is_taken(ini, c, s, column))
                refuse(s->at,
                       "its column '%s' clashes with another in probes.csv; "
                       "rename one of them",
                       column);
        }
    }
}

void read_probes(const struct ini *ini, const struct layout *layout,
                 struct sph_case *c) {
    struct simulation *simulation = &c->simulation;
    c->probes = allocate(ini->count, sizeof *c->probes);
    for (int i = 0; i < ini->count; i++) {
        const struct section *s = &ini->sections[i];
        if (!is_a(s, "probe"))
            continue;
        enum quantity measures = word_of(s, "measures");
        check_keys(s, measures);
        struct probe p = measures == FORCE ? read_force(layout, s, simulation)
                         : measures == ELEVATION
                             ? read_elevation(ini, s, simulation)
                             : read_probe(ini, s, simulation);
        p.carrier = given(s, "on")
                        ? simulation->bodies[find_wall(layout, s)].rigid
                        : NONE;
        snprintf(p.name, sizeof p.name, "%s", s->name);
        if (clashes(c, &p))
            refuse(s->at, "the name '%s' clashes with another column", p.name);
        c->probes[c->probe_count++] = p;
    }
    check_columns(ini, c);
    for (unsigned b = 0; b < simulation->body_count; b++)
        simulation->bodies[b].has_force_probe |=
            simulation->bodies[b].rigid != NONE;
}

// The scale runs up to what the flow should reach: a tenth of the speed of
// sound, and the pressure that it starts with or that stops such a flow.
static void read_colours(const struct section *s, const struct settings *fluid,
                         double pressure, struct picture *p) {
    double speed = fluid->sound_speed / 10;
    if (pressure <= 0)
        pressure = fluid->density * speed * speed / 2;
    p->colour = word_of(s, "colour");
    p->least = number_of(s, "least");
    p->most = given(s, "most")        ? number_of(s, "most")
              : p->colour == PRESSURE ? pressure
                                      : speed;
    if (p->least >= p->most)
        refuse(either(origin_of(s, given(s, "least") ? "least" : "most"),
                      origin_of(s, "most")),
               "least must be below most, which is %g", p->most);
}

// The view takes in the particles, and the domain as far as it was given.
static void read_view(const struct ini *ini, const struct layout *layout,
                      const struct simulation *simulation, struct picture *p) {
    const struct section *s = find_section(ini, "picture");
    const struct section *limits = find_section(ini, "domain");
    int dimensions = simulation->settings.dimensions;
    struct block all = bounds_of(layout);
    p->width = (int)number_of(s, "width");
    p->turn = number_of(s, "turn");
    p->tilt = number_of(s, "tilt");
    for (int k = 0; k < 3; k++) {
        if (!has_axis(dimensions, k))
            continue;
        p->low[k] = face(&layout->lattice, k, all.first[k]);
        p->high[k] = face(&layout->lattice, k, all.end[k]);
        if (given(limits, "low"))
            p->low[k] = fmin(p->low[k], simulation->domain.low[k]);
        if (given(limits, "high"))
            p->high[k] = fmax(p->high[k], simulation->domain.high[k]);
    }
    if (given(s, "low"))
        vector_of(s, "low", dimensions, p->low);
    if (given(s, "high"))
        vector_of(s, "high", dimensions, p->high);
    check_corners(s, dimensions, p->low, p->high);
}

void read_picture(const struct ini *ini, const struct layout *layout,
                  double pressure, struct sph_case *c) {
    read_colours(find_section(ini, "picture"), &c->simulation.settings,
                 pressure, &c->picture);
    read_view(ini, layout, &c->simulation, &c->picture);
}
