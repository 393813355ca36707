#include "keys.h"
#include "case.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum form { NUMBER, WHOLE, VECTOR, WORD, WORDS, TEXT, FORMULA };

struct key {
    const char *sections, *name;
    enum form form;
    const char *fallback; // NULL if it must be given, or is worked out
    double least, most;
    const char *words;
};

#define FAR 1e7 // metres
#define RANGE(least, most) least, most, NULL
#define AMONG(words) 0, 0, words

static const struct key keys[] = {
    {"case", "dimensions", WHOLE, NULL, RANGE(2, 3)},
    {"case", "spacing", NUMBER, NULL, RANGE(1e-9, 1e4)},
    {"fluid", "density", NUMBER, "1000", RANGE(1e-3, 1e6)},
    {"fluid", "sound_speed", NUMBER, NULL, RANGE(1e-6, 1e5)},
    {"fluid", "gravity", NUMBER, "9.81", RANGE(0, 1e6)},
    {"fluid", "drive", VECTOR, "0", RANGE(-1e6, 1e6)},
    {"fluid", "viscosity", NUMBER, "0", RANGE(0, 1e6)},
    {"fluid", "artificial_viscosity", NUMBER, "0.01", RANGE(0, 10)},
    {"case", "format", WHOLE, "1", RANGE(1, 1e9)},
    {"method", "smoothing", NUMBER, NULL, RANGE(0.8, 4)},
    {"method", "diffusion", NUMBER, "0.1", RANGE(0, 1)},
    {"method", "wall_diffusion", NUMBER, "0", RANGE(0, 1)},
    {"method", "cfl", NUMBER, "0.2", RANGE(1e-3, 10)},
    {"method", "euler_every", WHOLE, "20", RANGE(1, 20)},
    {"method", "integrator", WORD, "verlet",
     AMONG("verlet predictor-corrector symplectic")},
    {"method", "shifting", NUMBER, NULL, RANGE(0, 4)},
    {"domain", "low", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"domain", "high", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"domain", "periodic", WORDS, "none", AMONG("x y z none")},
    {"domain", "offset", NUMBER, "0.5", RANGE(0, 1)},
    {"time", "end", NUMBER, NULL, RANGE(0, 1e9)},
    {"output", "particles_every", NUMBER, "0", RANGE(0, 1e9)},
    {"output", "probes_every", NUMBER, "0", RANGE(0, 1e9)},
    {"output", "pictures_every", NUMBER, "0", RANGE(0, 1e9)},
    {"output", "checkpoint_minutes", NUMBER, "10", RANGE(0, 1e9)},
    {"picture", "colour", WORD, "speed", AMONG("pressure speed")},
    {"picture", "least", NUMBER, "0", RANGE(-1e15, 1e15)},
    {"picture", "most", NUMBER, NULL, RANGE(-1e15, 1e15)},
    {"picture", "width", WHOLE, "800", RANGE(16, 4096)},
    {"picture", "turn", NUMBER, "30", RANGE(-360, 360)},
    {"picture", "tilt", NUMBER, "25", RANGE(-90, 90)},
    {"picture", "low", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"picture", "high", VECTOR, NULL, RANGE(-FAR, FAR)},
    {SOLIDS, "kind", WORD, "fluid", AMONG("fluid wall empty")},
    {"box tank", "low", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"box tank", "high", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"cylinder sphere", "centre", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"cylinder sphere", "radius", NUMBER, NULL, RANGE(1e-9, FAR)},
    {"cylinder", "from", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"cylinder", "to", VECTOR, NULL, RANGE(-FAR, FAR)},
    {SOLIDS, "velocity", VECTOR, "0", RANGE(-1e5, 1e5)},
    {SOLIDS, "pressure", NUMBER, "0", RANGE(-1e15, 1e15)},
    {SOLIDS, "surface", NUMBER, NULL, RANGE(-FAR, FAR)},
    {"tank", "layers", WHOLE, NULL, RANGE(1, 100)},
    {"tank", "open", WORDS, "top",
     AMONG("left right front back bottom top none")},
    {"stl", "file", TEXT, NULL, RANGE(0, 0)},
    {"stl", "kind", WORD, "wall", AMONG("fluid wall empty")},
    {"stl", "scale", NUMBER, "1", RANGE(1e-9, 1e9)},
    {"stl", "move", VECTOR, "0", RANGE(-FAR, FAR)},
    {SHAPES, "slip", WORD, "none", AMONG("none free")},
    {"box cylinder tank stl", "rotate", VECTOR, "0", RANGE(-360, 360)},
    {"box cylinder tank stl probe", "about", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"probe", "measures", WORD, NULL,
     AMONG("pressure velocity depth front force elevation")},
    {"probe", "on", TEXT, NULL, RANGE(0, 0)},
    {"probe", "at", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"probe", "from", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"probe", "to", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"probe", "points", WHOLE, NULL, RANGE(2, 1000)},
    {RIGIDS, "of", TEXT, NULL, RANGE(0, 0)},
    {"motion wavemaker", "about", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"motion acceleration", "x", FORMULA, NULL, RANGE(0, 0)},
    {"motion acceleration", "y", FORMULA, NULL, RANGE(0, 0)},
    {"motion acceleration", "z", FORMULA, NULL, RANGE(0, 0)},
    {"motion", "angle", FORMULA, NULL, RANGE(0, 0)},
    {"motion", "angle_x", FORMULA, NULL, RANGE(0, 0)},
    {"motion", "angle_y", FORMULA, NULL, RANGE(0, 0)},
    {"motion", "angle_z", FORMULA, NULL, RANGE(0, 0)},
    {"motion acceleration " OPENINGS, "table", TEXT, NULL, RANGE(0, 0)},
    {"wavemaker", "type", WORD, "piston", AMONG("piston flap")},
    {"wavemaker", "height", NUMBER, NULL, RANGE(1e-9, FAR)},
    {"wavemaker", "period", NUMBER, NULL, RANGE(1e-9, 1e9)},
    {"wavemaker", "depth", NUMBER, NULL, RANGE(1e-9, FAR)},
    {"wavemaker", "ramp", NUMBER, NULL, RANGE(0, 1e9)},
    {"floating", "density", NUMBER, NULL, RANGE(1e-3, 1e6)},
    {"floating", "mass", NUMBER, NULL, RANGE(1e-30, 1e30)},
    {"floating", "inertia", VECTOR, NULL, RANGE(-1e40, 1e40)},
    {"floating", "centre_of_mass", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"floating", "free", WORDS, "all",
     AMONG("x y z angle_x angle_y angle_z surge sway heave roll pitch yaw "
           "angle all none")},
    {"floating damping", "velocity", VECTOR, "0", RANGE(-1e5, 1e5)},
    {"floating", "spin", VECTOR, "0", RANGE(-1e9, 1e9)},
    {"floating", "friction", NUMBER, "0.3", RANGE(0, 10)},
    {"damping " OPENINGS, "low", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"damping " OPENINGS, "high", VECTOR, NULL, RANGE(-FAR, FAR)},
    {"damping " OPENINGS, "towards", WORD, NULL,
     AMONG("left right front back bottom top")},
    {"damping", "strength", NUMBER, NULL, RANGE(0, 1e9)},
    {OPENINGS, "speed", FORMULA, NULL, RANGE(0, 0)},
    {OPENINGS, "velocity", VECTOR, NULL, RANGE(-1e5, 1e5)},
    {OPENINGS, "pressure", FORMULA, NULL, RANGE(0, 0)},
    {OPENINGS, "surface", FORMULA, NULL, RANGE(0, 0)},
    {NULL, NULL, TEXT, NULL, RANGE(0, 0)},
};

#define NAMED SHAPES " probe " RIGIDS " acceleration damping " OPENINGS
#define TYPES "case fluid method domain time output picture " NAMED
static const char *const plain[] = {"case", "fluid",  "method",  "domain",
                                    "time", "output", "picture", NULL};

bool is_a(const struct section *s, const char *types) {
    return place_in(types, s->type) >= 0;
}

bool given(const struct section *s, const char *key) {
    return find_entry(s, key) != NULL;
}

struct origin origin_of(const struct section *s, const char *key) {
    const struct entry *e = find_entry(s, key);
    return e != NULL ? e->at : s->at;
}

static _Noreturn void refuse_key(const struct section *s, const char *name) {
    char names[MAX_LINE] = "", *end = names;
    const char *home = NULL;
    int homes = 0;
    for (const struct key *k = keys; k->name != NULL; k++)
        if (is_a(s, k->sections))
            end += sprintf(end, end > names ? " %s" : "%s", k->name);
        else if (strcasecmp(k->name, name) == 0)
            home = k->sections, homes++;
    if (homes != 1 || strchr(home, ' ') != NULL)
        choose(origin_of(s, name), "key", names, name);
    refuse(origin_of(s, name), "%s belongs in [%s]", name, home ? home : "");
}

static const struct key *key_for(const struct section *s, const char *name) {
    for (const struct key *k = keys; k->name != NULL; k++)
        if (is_a(s, k->sections) && strcasecmp(k->name, name) == 0)
            return k;
    refuse_key(s, name);
}

const char *text_of(const struct section *s, const char *key) {
    const struct entry *e = find_entry(s, key);
    const char *text = e != NULL ? e->value : key_for(s, key)->fallback;
    if (text == NULL)
        refuse(s->at, "[%s%s%s] needs '%s'", s->type, *s->name ? " " : "",
               s->name, key);
    return text;
}

bool take_word(const char **text, char word[MAX_LINE + 1]) {
    int length = (int)strcspn(*text, " ");
    snprintf(word, MAX_LINE + 1, "%.*s", length, *text);
    *text += length + strspn(*text + length, " ");
    return length > 0;
}

static double parse(const struct key *k, const char *word, struct origin at) {
    char *rest;
    double x = strtod(word, &rest);
    if (strchr(word, ',') != NULL)
        refuse(at,
               "'%s' has a comma; write 0.5 for a half, and put only "
               "spaces between numbers",
               word);
    if (rest == word || *rest != 0 || !isfinite(x) || strpbrk(word, "xX"))
        refuse(at, "'%s' is not a number; write plain numbers, with no units",
               word);
    if (x < k->least || x > k->most)
        refuse(at, "%s must be from %g to %g", k->name, k->least, k->most);
    if (k->form == WHOLE && x != floor(x))
        refuse(at, "%s must be a whole number", k->name);
    return x == 0 ? 0 : x; // never -0
}

int numbers_of(const struct section *s, const char *key, int most, double *v) {
    char word[MAX_LINE + 1];
    int count = 0;
    for (const char *text = text_of(s, key); take_word(&text, word); count++) {
        double x = parse(key_for(s, key), word, origin_of(s, key));
        if (count < most)
            v[count] = x;
    }
    return count;
}

double number_of(const struct section *s, const char *key) {
    double v[3] = {0};
    int count = numbers_of(s, key, 3, v);
    if (count != 1)
        refuse(origin_of(s, key), "%s takes one number, not %d", key, count);
    return v[0];
}

void vector_of(const struct section *s, const char *key, int dimensions,
               double v[3]) {
    v[0] = v[1] = v[2] = 0;
    int count = numbers_of(s, key, 3, v);
    bool is_nothing = count == 1 && v[0] == 0 && key_for(s, key)->fallback;
    if (count != dimensions && !is_nothing)
        refuse(origin_of(s, key), "%s takes %d numbers (%s), not %d", key,
               dimensions, dimensions == 2 ? "x z" : "x y z", count);
    if (dimensions == 2)
        v[2] = v[1], v[1] = 0;
}

void angles_of(const struct section *s, const char *key, int dimensions,
               double degrees[3]) {
    degrees[0] = degrees[1] = degrees[2] = 0;
    int count = numbers_of(s, key, 3, degrees);
    if (dimensions == 2 && count != 1)
        refuse(origin_of(s, key), "%s takes one angle, not %d", key, count);
    if (dimensions == 3 && count != 3 && (count != 1 || degrees[0] != 0))
        refuse(origin_of(s, key),
               "%s takes 3 angles (about x, y and z), not %d", key, count);
    if (dimensions == 2) // y points into the page
        degrees[1] = -degrees[0], degrees[0] = 0;
}

int word_of(const struct section *s, const char *key) {
    return choose(origin_of(s, key), "value", key_for(s, key)->words,
                  text_of(s, key));
}

int words_of(const struct section *s, const char *key) {
    const char *list = key_for(s, key)->words;
    char word[MAX_LINE + 1];
    int bits = 0, none = 1 << choose(s->at, "value", list, "none");
    for (const char *text = text_of(s, key); take_word(&text, word);)
        bits |= 1 << choose(origin_of(s, key), "value", list, word);
    if (bits & none && bits != none)
        refuse(origin_of(s, key), "'none' must stand alone");
    return bits & ~none;
}

// A name may become the heading of a column, which any program must read.
static void check_heading(const struct section *s) {
    choose(s->at, "section", TYPES, s->type);
    bool is_named = place_in(NAMED, s->type) >= 0;
    if (!is_named && *s->name != 0)
        refuse(s->at, "[%s] takes no name", s->type);
    if (is_named && *s->name == 0)
        refuse(s->at, "[%s] needs a name, as in [%s one]", s->type, s->type);
    bool is_fit = isalpha((unsigned char)*s->name);
    for (const char *c = s->name; *c != 0; c++)
        is_fit &= isalnum((unsigned char)*c) || *c == '_' || *c == '-';
    if (is_named && (!is_fit || strlen(s->name) > MAX_NAME))
        refuse(s->at,
               "a name is up to %d letters, digits, _ and -, and "
               "begins with a letter",
               MAX_NAME);
}

// A vector's length and a formula are checked when they are used.
static void check_value(const struct section *s, const char *key) {
    enum form form = key_for(s, key)->form;
    double unused[3];
    if (form == NUMBER || form == WHOLE)
        number_of(s, key);
    else if (form == VECTOR)
        numbers_of(s, key, 3, unused);
    else if (form == WORD)
        word_of(s, key);
    else if (form == WORDS)
        words_of(s, key);
}

struct ini read_keys(const char *path, int change_count, char *const *changes) {
    struct ini ini = read_ini(path, plain);
    change_ini(&ini, change_count, changes);
    const struct section *head = find_section(&ini, "case");
    if (number_of(head, "format") > 1) // first, since it may explain the rest
        refuse(origin_of(head, "format"),
               "this program reads only format 1; the case needs a later one");
    for (int i = 0; i < ini.count; i++) {
        const struct section *s = &ini.sections[i];
        check_heading(s);
        for (int j = 0; j < s->count; j++)
            check_value(s, s->entries[j].key);
    }
    return ini;
}
