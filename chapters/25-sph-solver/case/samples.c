// Trying formulas before a run, so that none fails hours into it.
#include "../prescribed.h"
#include "driving.h"
#include <stdio.h>
#include <stdlib.h>

enum { INTERVALS = 10000 };

static int by_time(const void *a, const void *b) {
    double early = *(const double *)a, late = *(const double *)b;
    return (early > late) - (early < late);
}

struct samples list_samples(const struct forcing *g, unsigned first_knot,
                            double end) {
    struct samples times = {0};
    for (int i = 0; i < INTERVALS; i++) {
        APPEND(times, end * i / INTERVALS);
        // A period may divide the interval, but it cannot keep step with these.
        APPEND(times, end * (i + fmod(i * sqrt(2), 1)) / INTERVALS);
    }
    APPEND(times, end);
    for (unsigned i = first_knot; i < g->knot_count; i++)
        if (g->knots[i].time > 0 && g->knots[i].time < end)
            APPEND(times, g->knots[i].time);
    qsort(times.items, times.count, sizeof *times.items, by_time);
    return times;
}

double checked_value(const struct scope *s, const char *key, struct formula f,
                     const double *x, double t) {
    double value = evaluate(s->forcing, f, x != NULL ? x : (double[3]){0}, t);
    if (isfinite(value))
        return value;
    char place[100] = "";
    if (x != NULL && varies_in_space(s->forcing, f))
        snprintf(place, sizeof place, " and x y z = %g %g %g", x[0], x[1],
                 x[2]);
    refuse(origin_of_formula(s, key), "%s is %s at t = %g s%s; %s", key,
           isnan(value) ? "not a number" : "infinite", t, place,
           isnan(value) ? "look for 0/0, or a root, power or log of something "
                          "negative, and guard it with max"
                        : "look for a division by 0, log(0) or a large exp");
}

void check_subsonic(struct origin at, double speed, double t,
                    const struct settings *s) {
    if (!(speed < s->sound_speed))
        refuse(at,
               "the speed would reach %.3g m/s at t = %g s, and sound travels "
               "at %g m/s; check the units and look for a jump, or raise "
               "sound_speed to ten times the greatest speed",
               speed, t, s->sound_speed);
}

struct moment {
    double time, travel[6];
};

static struct moment moment_at(const struct forcing *g,
                               const struct rigid_body *b, double t) {
    struct moment m = {.time = t};
    for (int k = 0; k < 6; k++)
        m.travel[k] = travel(g, b, k, t);
    return m;
}

// The most that any particle moves, where arms[k] is the furthest from axis k.
static double distance(struct moment a, struct moment b, const double arms[3]) {
    double shift = 0, swing = 0;
    for (int k = 0; k < 3; k++) {
        shift = hypot(shift, b.travel[k] - a.travel[k]);
        swing = hypot(swing, (b.travel[3 + k] - a.travel[3 + k]) * arms[k]);
    }
    return shift + swing;
}

static void find_arms(const struct simulation *s, int rigid, double arms[3]) {
    const double *origin = s->forcing.rigids[rigid].origin;
    for (const struct particle *p = s->particles; p < s->particles + s->n; p++)
        for (int k = 0; k < 3 && s->bodies[p->body].rigid == rigid; k++) {
            int i = (k + 1) % 3, j = (k + 2) % 3;
            arms[k] =
                fmax(arms[k], hypot(p->x[i] - origin[i], p->x[j] - origin[j]));
        }
}

// A jump may hide between two samples. So an interval is halved, keeping the
// half with more of the movement, for as long as that movement matters.
void check_speed(const struct simulation *s, int rigid, struct samples times,
                 struct origin at) {
    const struct forcing *g = &s->forcing;
    const struct rigid_body *body = &g->rigids[rigid];
    double arms[3] = {0};
    find_arms(s, rigid, arms);
    struct moment last = moment_at(g, body, 0);
    for (size_t i = 1; i < times.count; i++) {
        struct moment a = last, b = last = moment_at(g, body, times.items[i]);
        double moved = distance(a, b, arms);
        while (b.time - a.time > 1e-12 * b.time) {
            check_subsonic(at, moved / (b.time - a.time), a.time, &s->settings);
            if (moved < s->settings.spacing / 4)
                break;
            struct moment middle = moment_at(g, body, (a.time + b.time) / 2);
            if (distance(a, middle, arms) > distance(middle, b, arms))
                b = middle;
            else
                a = middle;
            moved = distance(a, b, arms);
        }
    }
}
