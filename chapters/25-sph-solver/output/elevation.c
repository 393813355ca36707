// The surface is where the smoothed volume fraction falls through a half. The
// wet length of the whole line would do as well on a perfect lattice, but it
// gathers noise from every layer of deep water.
#include "elevation.h"
#include "../run/messages.h"
#include "slices.h"
#include <stdlib.h>
#include <string.h>

// Each value becomes the mean of those from itself to `width` further on, with
// the two ends counting half. So the last `width` are of no further use.
static void running_mean(double *values, long count, long width) {
    double sum = 0;
    for (long j = 0; j < width; j++)
        sum += values[j];
    for (long j = 0; j + width < count; j++) {
        double gain = values[j + width] - values[j];
        values[j] = (sum + gain / 2) / (double)width;
        sum += gain;
    }
}

// Two means over two spacings, which leave no trace of a lattice. The bed
// counts as fluid and the roof as air, so that a thin film has its true depth,
// and fluid that reaches the roof ends there.
static void smooth(double *fractions, long count, double slice_width) {
    long width = lround(2 / slice_width);
    double *padded = zeroed(count + 2 * width, sizeof *padded);
    for (long j = 0; j < width + count; j++)
        padded[j] = j < width ? 1 : fractions[j - width];
    running_mean(padded, count + 2 * width, width);
    running_mean(padded, count + width, width);
    memcpy(fractions, padded, count * sizeof *fractions);
    free(padded);
}

// Each stretch between walls is smoothed by itself. The caller frees them.
static double *smoothed_fractions(const struct line *l) {
    double *fractions = zeroed(l->count, sizeof *fractions);
    for (long first = 0, j = 0; j <= l->count; j++) {
        if (j < l->count && !is_solid(&l->slices[j])) {
            fractions[j] = l->slices[j].fraction;
            continue;
        }
        if (first < j)
            smooth(fractions + first, j - first, l->width);
        first = j + 1;
    }
    return fractions;
}

// The first wet slices from `from` on. There may be none.
static struct span next_wet(const struct line *l, const double *fractions,
                            long from) {
    while (from < l->count && fractions[from] <= 0.5)
        from++;
    struct span wet = {from, from};
    while (wet.end < l->count && fractions[wet.end] > 0.5)
        wet.end++;
    return wet;
}

static long length_of(struct span s) {
    return s.end - s.first;
}

// The deepest fluid is the main body of it, and the rest is spray or puddles.
static struct span deepest(const struct line *l, const double *fractions) {
    struct span best = {0, 0};
    for (struct span wet = next_wet(l, fractions, 0); length_of(wet) > 0;
         wet = next_wet(l, fractions, wet.end))
        if (length_of(wet) > length_of(best))
            best = wet;
    return best;
}

// Goes on up through whatever is submerged. A film on a deck does not count.
static long top_of(const struct line *l, const double *fractions,
                   struct span wet) {
    long top = wet.end, air = 0;
    for (long j = top; j < l->count && (double)air * l->width < 1; j++) {
        if (fractions[j] <= 0.5) {
            air += !is_solid(&l->slices[j]);
            continue;
        }
        wet = next_wet(l, fractions, j);
        if ((double)length_of(wet) * l->width > 1)
            top = wet.end, air = 0;
        j = wet.end - 1;
    }
    return top;
}

// The first slice above the lowest wall, or else the first of the line.
static long bed_of(const struct line *l) {
    for (long j = 1; j < l->count; j++)
        if (is_solid(&l->slices[j - 1]) && !is_solid(&l->slices[j]))
            return j;
    return l->own.first;
}

double surface_of(const struct gauge *g, const struct settings *s) {
    struct line l = slice_line(g, s);
    double *fractions = smoothed_fractions(&l), beyond = -0.5; // in slices
    struct span wet = deepest(&l, fractions);
    long top = length_of(wet) > 0 ? top_of(&l, fractions, wet) : bed_of(&l);
    if (length_of(wet) > 0 && top < l.count && !is_solid(&l.slices[top]))
        beyond = (fractions[top] - 0.5) / (fractions[top - 1] - fractions[top]);
    double height = (middle_of(&l, top) + beyond * l.width) * s->spacing;
    free(fractions);
    free(l.slices);
    return height;
}

// A body that covers the line may move away, and the gauge should then read 0
// in still water. So its level is that of the highest fluid.
double level_of(const struct gauge *g, const struct simulation *s) {
    double spacing = s->settings.spacing, level = surface_of(g, &s->settings);
    double highest = -INFINITY;
    bool is_covered = false;
    for (const struct neighbour *n = g->neighbours;
         n < g->neighbours + g->count; n++)
        is_covered |=
            n->pose != NULL && n->pose != g->pose &&
            fmax(fabs(n->aside[0]), fabs(n->aside[1])) < 0.51 * spacing &&
            fabs(n->along - level) < spacing;
    for (unsigned i = 0; is_covered && i < s->n; i++)
        if (s->particles[i].kind == FLUID)
            highest = fmax(highest, s->particles[i].x[2] - g->from[2]);
    return is_covered ? highest + spacing / 2 : level;
}
