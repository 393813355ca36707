// The space that a prescribed motion passes through.
#include "../physics.h"
#include "../prescribed.h"
#include "rigids.h"

// A run may be extended, so its end must not decide the domain. The motion is
// sampled over more steps than any run takes, at times that grow by a ratio.
// Those follow the start closely, and meet a later cycle at every phase.
#define MOST_STEPS 1e9
enum { SAMPLES = 16384 };

// Takes in the corners of a block, as a pose carries them, in spacings.
static void take_corners(const struct lattice *l, const struct rigid_body *b,
                         const struct pose *p, struct block body, double low[3],
                         double high[3]) {
    for (int corner = 0; corner < 8; corner++) {
        double start[3], now[3];
        for (int k = 0; k < 3; k++)
            start[k] = site_place(
                l, k, corner >> k & 1 ? body.end[k] - 1 : body.first[k]);
        place_of(b, p, start, now);
        for (int k = 0; k < 3; k++) {
            low[k] = fmin(low[k], in_sites(l, k, now[k]));
            high[k] = fmax(high[k], in_sites(l, k, now[k]));
        }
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
    const struct rigid_body *b = &s->forcing.rigids[rigid];
    double low[3] = {INFINITY, INFINITY, INFINITY};
    double high[3] = {-INFINITY, -INFINITY, -INFINITY};
    double step = longest_step_of(&s->settings);
    for (int i = 0; i <= SAMPLES; i++) {
        double t = step * pow(MOST_STEPS, (double)i / SAMPLES);
        struct pose p = placed_at(&s->forcing, b, t);
        take_corners(l, b, &p, body, low, high);
    }
    for (int k = 0; k < 3; k++)
        if (has_axis(l->dimensions, k)) {
            body.first[k] -=
                reach_of((double)body.first[k] - low[k], is_endless);
            body.end[k] +=
                reach_of(high[k] + 1 - (double)body.end[k], is_endless);
        }
    return body;
}
