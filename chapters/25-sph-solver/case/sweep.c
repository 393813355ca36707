// The space that a prescribed motion passes through.
#include "../physics.h"
#include "../prescribed.h"
#include "rigids.h"

// A run may be extended, so its end must not decide the domain. The motion is
// sampled over more steps than any run takes, at times that grow by a ratio.
// Those follow the start closely, and meet a later cycle at every phase.
#define MOST_STEPS 1e9
enum { SAMPLES = 16384 };

struct sweep {
    const struct lattice *lattice;
    const struct forcing *forcing;
    const struct rigid_body *body;
    struct block start;
    double low[3], high[3]; // in spacings
};

// Takes in the corners of the body's block, where they are at the time t.
static void take_corners(struct sweep *w, double t) {
    const struct lattice *l = w->lattice;
    struct pose p = placed_at(w->forcing, w->body, t);
    for (int corner = 0; corner < 8; corner++) {
        double start[3], now[3];
        for (int k = 0; k < 3; k++)
            start[k] = site_place(l, k,
                                  corner >> k & 1 ? w->start.end[k] - 1
                                                  : w->start.first[k]);
        place_of(w->body, &p, start, now);
        for (int k = 0; k < 3; k++) {
            w->low[k] = fmin(w->low[k], in_sites(l, k, now[k]));
            w->high[k] = fmax(w->high[k], in_sites(l, k, now[k]));
        }
    }
}

// A table need not repeat itself, but its peaks are all at its rows.
static void take_rows(struct sweep *w, struct formula f) {
    for (unsigned k = 0; k < f.count; k++) {
        struct instruction i = w->forcing->code[f.first + k];
        for (unsigned row = 0; i.operation == OP_TABLE && row < i.count; row++)
            take_corners(w, fmax(w->forcing->knots[i.first + row].time, 0));
    }
}

// A distance in whole sites, or 0 if no domain could hold it.
static long reach_of(double distance, bool *is_endless) {
    *is_endless |= distance > MAX_LENGTH / 2.0;
    return distance > MAX_LENGTH / 2.0
               ? 0
               : (long)ceil(fmax(distance - 2 * SLACK, 0));
}

struct block swept_block(const struct lattice *l, const struct simulation *s,
                         int rigid, struct block body, bool *is_endless) {
    struct sweep w = {l,
                      &s->forcing,
                      &s->forcing.rigids[rigid],
                      body,
                      {INFINITY, INFINITY, INFINITY},
                      {-INFINITY, -INFINITY, -INFINITY}};
    double step = longest_step_of(&s->settings);
    for (int i = 0; i <= SAMPLES; i++)
        take_corners(&w, step * pow(MOST_STEPS, (double)i / SAMPLES));
    for (int k = 0; k < 6; k++)
        take_rows(&w, w.body->motion[k]);
    for (int k = 0; k < 3; k++)
        if (has_axis(l->dimensions, k)) {
            body.first[k] -=
                reach_of((double)body.first[k] - w.low[k], is_endless);
            body.end[k] +=
                reach_of(w.high[k] + 1 - (double)body.end[k], is_endless);
        }
    return body;
}
