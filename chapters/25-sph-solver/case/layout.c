#include "layout.h"
#include <stdlib.h>

struct block bounds_of(const struct layout *layout) {
    struct block all = layout->swept;
    for (int i = 0; i < layout->count; i++)
        if (layout->shapes[i].kind != EMPTY)
            all = enclose(all, layout->shapes[i].block);
    return all;
}

static struct lattice read_lattice(const struct section *limits,
                                   const struct settings *s) {
    struct lattice l = {.dimensions = s->dimensions, .spacing = s->spacing};
    struct origin at = origin_of(limits, "periodic");
    int axes = words_of(limits, "periodic");
    l.support = (long)ceil(2 * s->smoothing);
    for (int k = 0; k < 3; k++) {
        l.periodic[k] = axes >> k & 1;
        if (has_axis(s->dimensions, k))
            l.offset[k] = number_of(limits, "offset");
    }
    if (l.periodic[1] && s->dimensions == 2)
        refuse(at, "two dimensions have no y; the axes are x and z");
    if (axes != 0 && !(given(limits, "low") && given(limits, "high")))
        refuse(at, "a periodic domain needs its low and high");
    return l;
}

static void keep_for(const struct shape *s, int kind, const char *key) {
    if (s->kind != kind && given(s->section, key))
        refuse(
            either(origin_of(s->section, key), origin_of(s->section, "kind")),
            "only %s has a %s", kind == FLUID ? "fluid" : "a wall", key);
}

static struct shape begin_shape(const struct section *section, int dimensions,
                                int rigid) {
    struct shape s = {.section = section, .at = section->at, .surface = NAN};
    s.rigid = rigid;
    s.opening = NONE;
    s.is_tank = is_a(section, "tank");
    s.is_model = is_a(section, "stl");
    s.kind = s.is_tank || rigid != NONE ? WALL : word_of(section, "kind");
    keep_for(&s, FLUID, "pressure");
    keep_for(&s, FLUID, "surface");
    keep_for(&s, WALL, "slip");
    if (is_a(section, SOLIDS)) {
        s.pressure = number_of(section, "pressure");
        vector_of(section, "velocity", dimensions, s.velocity);
    }
    if (given(section, "surface"))
        s.surface = number_of(section, "surface");
    return s;
}

// The models come last, since their size is judged against the rest.
static void read_models(struct layout *layout, const struct section *limits,
                        const char *case_path) {
    const struct lattice *l = &layout->lattice;
    struct block rest = bounds_of(layout);
    bool has_domain = given(limits, "low") && given(limits, "high");
    if (has_domain) {
        double low[3], high[3];
        vector_of(limits, "low", l->dimensions, low);
        vector_of(limits, "high", l->dimensions, high);
        rest = block_between(l, low, high);
    }
    long scene = 0;
    for (int k = 0; k < 3; k++)
        scene = higher(scene, rest.end[k] - rest.first[k]);
    for (int i = 0; i < layout->count; i++)
        if (layout->shapes[i].is_model)
            read_model(layout, &layout->shapes[i], case_path, (double)scene,
                       has_domain);
}

static void read_shapes(const struct ini *ini, struct layout *layout) {
    int rigid_of[MAX_SECTIONS];
    read_assemblies(ini, layout, rigid_of);
    layout->shapes = allocate(ini->count, sizeof *layout->shapes);
    for (int i = 0; i < ini->count; i++) {
        if (!is_a(&ini->sections[i], SHAPES))
            continue;
        struct shape *s = &layout->shapes[layout->count++];
        *s = begin_shape(&ini->sections[i], layout->lattice.dimensions,
                         rigid_of[i]);
        if (s->is_tank)
            read_tank(layout, s);
        else if (!s->is_model)
            read_solid(layout, s);
    }
}

struct layout read_layout(const struct ini *ini, const char *case_path,
                          struct simulation *s) {
    const struct section *limits = find_section(ini, "domain");
    struct layout layout = {.lattice = read_lattice(limits, &s->settings)};
    layout.spacing = origin_of(find_section(ini, "case"), "spacing");
    layout.last_fluid = (struct origin){case_path, 1};
    if (!layout.lattice.periodic[2])
        layout.gravity = s->settings.gravity - s->settings.drive[2];
    read_shapes(ini, &layout);
    read_models(&layout, limits, case_path);
    for (int i = 0; i < layout.count; i++) {
        const struct shape *shape = &layout.shapes[i];
        layout.last_fluid =
            either(shape->kind == FLUID ? shape->at : layout.last_fluid,
                   origin_of(shape->section, "kind"));
    }
    layout.mouths = allocate(ini->count, sizeof *layout.mouths);
    for (int i = 0; i < ini->count; i++)
        if (is_a(&ini->sections[i], OPENINGS))
            read_mouth(&layout, &ini->sections[i], &s->settings);
    if (is_empty(bounds_of(&layout)))
        refuse(layout.last_fluid, "the case has no fluid");
    read_domain(ini, &layout, s);
    return layout;
}

void free_layout(struct layout *layout) {
    for (int i = 0; i < layout->count; i++)
        free_surface(&layout->shapes[i].model);
    free(layout->shapes);
    free(layout->rigids);
    free(layout->mouths);
}
