// Which shapes each rigid body is made of.
#include "layout.h"
#include <stdio.h>
#include <stdlib.h>

// Gives the shape's section, or refuses the name with those that there are.
static const struct section *find_member(const struct ini *ini,
                                         struct origin at, const char *name) {
    const struct section *s = find_section(ini, name);
    if (s != NULL && is_a(s, SHAPES))
        return s;
    char *names = allocate(ini->count, MAX_LINE + 1), *end = names;
    for (int i = 0; i < ini->count; i++)
        if (is_a(&ini->sections[i], SHAPES))
            end +=
                sprintf(end, end > names ? " %s" : "%s", ini->sections[i].name);
    choose(at, "shape", names, name);
    refuse(at, "'%s' is not a shape", name);
}

static void check_member(const struct section *body, const struct section *s) {
    struct origin at = origin_of(body, "of");
    if (given(s, "kind") && word_of(s, "kind") != WALL)
        refuse(either(at, origin_of(s, "kind")),
               "only walls can be part of %s, and %s is of kind = %s; leave "
               "out its kind, or take it out of `of`",
               body->name, s->name, text_of(s, "kind"));
    if (given(s, "velocity"))
        refuse(either(origin_of(s, "velocity"), at),
               "%s moves with %s, so it has no velocity of its own; give the "
               "motion in [%s %s]",
               s->name, body->name, body->type, body->name);
}

void read_assemblies(const struct ini *ini, struct layout *layout,
                     int *rigid_of) {
    layout->rigids = allocate(ini->count, sizeof *layout->rigids);
    for (int i = 0; i < ini->count; i++)
        rigid_of[i] = NONE;
    for (int i = 0; i < ini->count; i++) {
        const struct section *body = &ini->sections[i];
        if (!is_a(body, RIGIDS))
            continue;
        int rigid = layout->rigid_count++;
        layout->rigids[rigid] = (struct assembly){
            .section = body, .is_floating = is_a(body, "floating")};
        struct origin at = origin_of(body, "of");
        char name[MAX_LINE + 1];
        for (const char *text = text_of(body, "of"); take_word(&text, name);) {
            const struct section *s = find_member(ini, at, name);
            int *owner = &rigid_of[s - ini->sections];
            if (*owner != NONE && *owner != rigid)
                refuse(at,
                       "%s is already part of %s; a shape can be in one body "
                       "only, so put all of its motion in one section",
                       s->name, layout->rigids[*owner].section->name);
            check_member(body, s);
            *owner = rigid;
        }
    }
}
