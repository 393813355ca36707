#include "picture.h"
#include "../physics.h"
#include "../run/messages.h"
#include "canvas.h"
#include "poses.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A camera with no perspective. Its axes point right, up, and at the eye.
struct camera {
    double axes[3][3], middle[3];
    double scale, x, y; // dots to a metre, and where the middle falls
    double letter;      // the height of the lettering, in dots
    bool is_flat;
};

static double project(const struct camera *v, int axis, const double x[3]) {
    double sum = 0;
    for (int k = 0; k < 3; k++)
        sum += v->axes[axis][k] * (x[k] - v->middle[k]);
    return sum * v->scale + (axis == 0 ? v->x : axis == 1 ? v->y : 0);
}

static void aim(struct camera *v, const struct picture *p, int dimensions) {
    v->is_flat = dimensions == 2;
    double turn = v->is_flat ? 0 : p->turn * M_PI / 180;
    double tilt = v->is_flat ? 0 : p->tilt * M_PI / 180;
    double s = sin(turn), c = cos(turn), rise = sin(tilt), level = cos(tilt);
    double axes[3][3] = {
        {c, s, 0}, {-s * rise, c * rise, level}, {s * level, -c * level, rise}};
    memcpy(v->axes, axes, sizeof axes);
}

// Returns a canvas that just holds the scene and the key.
static struct canvas frame_scene(struct camera *v, const struct picture *p) {
    double across = 0, up = 0;
    for (int k = 0; k < 3; k++) {
        v->middle[k] = (p->low[k] + p->high[k]) / 2;
        across += fabs(v->axes[0][k]) * (p->high[k] - p->low[k]);
        up += fabs(v->axes[1][k]) * (p->high[k] - p->low[k]);
    }
    int fine = p->width <= 1400 ? 3 : p->width <= 4000 ? 2 : 1;
    double width = p->width * fine;
    v->letter = width / 64;
    v->scale = (width - 2 * v->letter) / fmax(across, up);
    v->x = (width - 1) / 2;
    v->y = 5 * v->letter + up * v->scale / 2;
    double height = (up * v->scale + 6 * v->letter) / fine;
    return blank_canvas(p->width, 2 * (int)ceil(height / 2), fine); // for films
}

// From deep blue to yellow, in equal steps of lightness and of hue in
// Ottosson's Oklab space, so that equal differences look equal, in grey as
// well.
static struct colour colour_of(double fraction) {
    static const double stops[9][3] = {
        {47, 76, 156},   {9, 104, 165},   {0, 130, 167},
        {0, 154, 165},   {58, 175, 160},  {104, 194, 152},
        {150, 211, 142}, {200, 224, 129}, {253, 234, 121}};
    double x = fraction > 0 ? (fraction < 1 ? 8 * fraction : 8) : 0, mix[3];
    int i = x < 7 ? (int)x : 7;
    for (int k = 0; k < 3; k++)
        mix[k] = stops[i][k] + (x - i) * (stops[i + 1][k] - stops[i][k]) + 0.5;
    return (struct colour){(uint8_t)mix[0], (uint8_t)mix[1], (uint8_t)mix[2]};
}

// How bright a surface is, given its normal along the camera's axes.
static double light_on(double right, double up, double out) {
    double facing = -0.36 * right + 0.66 * up + 0.66 * out;
    return 0.6 + 0.5 * (facing > 0 ? facing : 0);
}

// Draws only the part that lies between two rows. The radius is in dots.
static void draw_sphere(struct canvas *c, const struct camera *v,
                        const double centre[3], double r, int bottom, int top,
                        struct colour colour) {
    double x = project(v, 0, centre), y = project(v, 1, centre);
    double z = project(v, 2, centre);
    struct patch p = patch_round(c, x, y, r, r);
    for (int j = p.bottom > bottom ? p.bottom : bottom; j <= p.top && j <= top;
         j++)
        for (int i = p.left; i <= p.right; i++) {
            struct dot *d = dot_at(c, i, j);
            double out2 = r * r - (i - x) * (i - x) - (j - y) * (j - y);
            if (out2 < 0 || d->nearness >= z + r)
                continue;
            double out = sqrt(out2);
            if (z + out > d->nearness) {
                double light = light_on((i - x) / r, (j - y) / r, out / r);
                *d = (struct dot){(float)(z + out),
                                  v->is_flat ? colour : shaded(colour, light)};
            }
        }
}

// The line of sight through a dot is inside the cube where it is between all
// three pairs of faces. It is turned by the pose, if there is one.
static void draw_cube(struct canvas *c, const struct camera *v,
                      const double centre[3], double side,
                      const struct pose *pose, struct colour colour) {
    double a[3][3];
    for (int k = 0; k < 3; k++)
        to_body(pose, v->axes[k], a[k]);
    double x = project(v, 0, centre), y = project(v, 1, centre);
    double z = project(v, 2, centre), half = 0.5001 * side * v->scale;
    struct patch p =
        patch_round(c, x, y, (pose ? 1.8 : 1.5) * half, 1.8 * half);
    struct colour faces[3];
    double slope[3];
    for (int k = 0; k < 3; k++) {
        double sign = a[2][k] < 0 ? -1 : 1;
        slope[k] = sign / fmax(fabs(a[2][k]), 1e-9);
        faces[k] = shaded(
            colour, light_on(sign * a[0][k], sign * a[1][k], sign * a[2][k]));
    }
    for (int j = p.bottom; j <= p.top; j++)
        for (int i = p.left; i <= p.right; i++) {
            double front = INFINITY, back = -INFINITY;
            int face = 0;
            for (int k = 0; k < 3; k++) {
                double mid =
                    -slope[k] * ((i - x) * a[0][k] + (j - y) * a[1][k]);
                double within = half * fabs(slope[k]);
                if (mid + within < front)
                    front = mid + within, face = k;
                if (mid - within > back)
                    back = mid - within;
            }
            struct dot *d = dot_at(c, i, j);
            if (front >= back && z + front > d->nearness)
                *d = (struct dot){(float)(z + front), faces[face]};
        }
}

static bool is_within(const struct picture *box, const struct particle *p) {
    for (int k = 0; k < 3; k++)
        if (p->x[k] < box->low[k] || p->x[k] > box->high[k])
            return false;
    return true;
}

// Whether a particle is a wall in the box, of this rigid body or of NONE.
static bool is_wall_in(const struct picture *box, const struct simulation *s,
                       int rigid, const struct particle *p) {
    return p->kind == WALL && rigid_of(s, p) == rigid && is_within(box, p);
}

// Shrinks a box until it just holds the wall particles that were in it.
static struct picture round_walls(const struct simulation *s, int rigid,
                                  const struct picture *view) {
    struct picture box = *view;
    for (int k = 0; k < 3; k++)
        box.low[k] = INFINITY, box.high[k] = -INFINITY;
    for (const struct particle *p = s->particles; p < s->particles + s->n; p++)
        for (int k = 0; k < 3 && is_wall_in(view, s, rigid, p); k++) {
            box.low[k] = fmin(box.low[k], p->x[k]);
            box.high[k] = fmax(box.high[k], p->x[k]);
        }
    return box;
}

// Counts the wall particles in each layer, from the side nearest the eye. The
// outer layers are a wall in our way if they are well filled, and alike, and
// fuller than some layer further in. Returns their thickness.
static double near_wall(const struct simulation *s, int rigid,
                        const struct picture *box, int axis, double side) {
    double spacing = s->settings.spacing, sites = 1;
    for (int k = 0; k < 3; k++)
        sites *= (box->high[k] - box->low[k]) / spacing + 1;
    long layers = lround((box->high[axis] - box->low[axis]) / spacing) + 1;
    double *counts = zeroed(layers, sizeof *counts), fewest = INFINITY;
    for (const struct particle *p = s->particles; p < s->particles + s->n; p++)
        if (is_wall_in(box, s, rigid, p))
            counts[lround(fabs(p->x[axis] - side) / spacing)]++;
    for (long layer = 0; layer < layers; layer++)
        fewest = fmin(fewest, counts[layer]);
    double enough = fmax(1.2 * fewest, 0.2 * sites / (double)layers);
    long peeled = 0;
    while (peeled < layers / 2 && counts[peeled] > enough &&
           fabs(counts[peeled] - counts[0]) < 0.02 * counts[0])
        peeled++;
    free(counts);
    return ((double)peeled - 0.5) * spacing;
}

// The box that holds all but the walls in our way.
static struct picture cut_away(const struct camera *v, const struct sph_case *c,
                               int rigid) {
    const struct simulation *s = &c->simulation;
    struct picture all = round_walls(s, rigid, &c->picture), cut = all;
    for (int k = 0; k < 3 && !v->is_flat && all.low[0] < INFINITY; k++) {
        if (v->axes[2][k] > 1e-6)
            cut.high[k] -= near_wall(s, rigid, &all, k, all.high[k]);
        if (v->axes[2][k] < -1e-6)
            cut.low[k] += near_wall(s, rigid, &all, k, all.low[k]);
    }
    return cut;
}

static void draw_walls(struct canvas *canvas, const struct camera *v,
                       const struct sph_case *c) {
    const struct simulation *s = &c->simulation;
    struct picture cut = cut_away(v, c, NONE);
    for (const struct particle *p = s->particles; p < s->particles + s->n; p++)
        if (is_wall_in(&cut, s, NONE, p))
            draw_cube(canvas, v, p->x, s->settings.spacing, NULL,
                      (struct colour){222, 219, 213});
}

// A vessel, such as a sloshing tank, has most of the fluid within its bounds.
static bool is_vessel(const struct sph_case *c, int rigid) {
    const struct simulation *s = &c->simulation;
    struct picture box = round_walls(s, rigid, &c->picture);
    long balance = 0;
    for (const struct particle *p = s->particles; p < s->particles + s->n; p++)
        if (p->kind == FLUID && is_within(&c->picture, p))
            balance += is_within(&box, p) ? 1 : -1;
    return balance > 0;
}

static bool *is_cut_away; // for each id that the case starts with
static unsigned first_ids;

void cut_away_vessels(const struct sph_case *c) {
    const struct simulation *s = &c->simulation;
    struct camera v;
    aim(&v, &c->picture, s->settings.dimensions);
    first_ids = s->forcing.rigid_count > 0 && !v.is_flat ? s->now.next_id : 0;
    is_cut_away = zeroed(first_ids, sizeof *is_cut_away);
    for (int rigid = 0; first_ids > 0 && rigid < (int)s->forcing.rigid_count;
         rigid++) {
        if (!is_vessel(c, rigid))
            continue;
        struct picture cut = cut_away(&v, c, rigid);
        for (const struct particle *p = s->particles; p < s->particles + s->n;
             p++)
            is_cut_away[p->id] |=
                is_wall_in(&c->picture, s, rigid, p) && !is_within(&cut, p);
    }
}

static void draw_bodies(struct canvas *canvas, const struct camera *v,
                        const struct sph_case *c) {
    const struct colour moved = {158, 140, 176}, floating = {232, 116, 62};
    const struct simulation *s = &c->simulation;
    for (const struct particle *p = s->particles; p < s->particles + s->n;
         p++) {
        int rigid = rigid_of(s, p);
        if (rigid != NONE && is_within(&c->picture, p) &&
            !(p->id < first_ids && is_cut_away[p->id]))
            draw_cube(canvas, v, p->x, s->settings.spacing,
                      &s->forcing.poses[rigid],
                      s->forcing.rigids[rigid].is_floating ? floating : moved);
    }
}

static void draw_fluid(struct canvas *canvas, const struct camera *v,
                       const struct sph_case *c, int bottom, int top) {
    const struct simulation *s = &c->simulation;
    const struct picture *box = &c->picture;
    struct fluid f = make_fluid(&s->settings);
    double spacing = s->settings.spacing * v->scale;
    double radius = fmax((v->is_flat ? 0.72 : 0.62) * spacing, 0.75);
    // Any order gives the same picture, but the last particles tend to be on
    // top, and what they hide need not be shaded.
    for (unsigned i = s->n; i-- > 0;) {
        const struct particle *p = &s->particles[i];
        double y = project(v, 1, p->x);
        if (p->kind == WALL || y + radius < bottom || y - radius > top ||
            !is_within(box, p))
            continue;
        double value =
            box->colour == PRESSURE
                ? pressure_at(&f, p->rho)
                : sqrtf((float)(p->v[0] * p->v[0] + p->v[1] * p->v[1] +
                                p->v[2] * p->v[2]));
        draw_sphere(canvas, v, p->x, radius, bottom, top,
                    colour_of((value - box->least) / (box->most - box->least)));
    }
}

// Darkens each dot that lies further off than the mean of two on either side of
// it. A flat face is unchanged, and hollows and corners are shadowed.
static void shade_hollows(struct canvas *c) {
    enum { PAIRS = 12 };
    int dx[PAIRS], dy[PAIRS];
    float inverse[PAIRS];
    for (int k = 0; k < PAIRS; k++) {
        double radius = 1 + c->width * (k + 1) / (80.0 * PAIRS);
        dx[k] = (int)lround(radius * cos(2.4 * k)); // a sunflower's spiral
        dy[k] = (int)lround(radius * sin(2.4 * k));
        inverse[k] = (float)(0.5 / radius);
    }
    #pragma omp parallel for schedule(dynamic, 16)
    for (int y = 0; y < c->height; y++)
        for (int x = 0; x < c->width; x++) {
            struct dot *d = dot_at(c, x, y);
            if (d->nearness == -INFINITY)
                continue;
            float hidden = 0;
            for (int k = 0; k < PAIRS; k++) {
                if (abs(dx[k]) > x || x + abs(dx[k]) >= c->width ||
                    abs(dy[k]) > y || y + abs(dy[k]) >= c->height)
                    continue;
                float rise = (dot_at(c, x + dx[k], y + dy[k])->nearness +
                              dot_at(c, x - dx[k], y - dy[k])->nearness -
                              2 * d->nearness) *
                             inverse[k];
                if (rise > 0) // what is far in front casts little shadow
                    hidden += rise / (1 + 0.25f * rise * rise);
            }
            d->colour = shaded(d->colour, 1 - 0.35 * hidden / PAIRS);
        }
}

static void draw_key(struct canvas *c, double letter, const struct picture *p,
                     double time, double every) {
    double half = 11 * letter, middle = c->width - 4 * letter - half;
    double line = 2.4 * letter;
    struct patch bar =
        patch_round(c, middle, line + letter / 2, half, letter / 2);
    for (int j = bar.bottom; j <= bar.top; j++)
        for (int i = bar.left; i <= bar.right; i++)
            dot_at(c, i, j)->colour = colour_of((i - middle) / half / 2 + 0.5);
    char text[48];
    for (int k = -1; k <= 1; k++) {
        double value = p->least + (p->most - p->least) * (k + 1) / 2;
        snprintf(text, sizeof text, fabs(value) < 100 ? "%.3g" : "%.0f", value);
        draw_text(c, middle + k * half, 0.8 * letter, 0.9 * letter, 0.5, text);
    }
    draw_text(c, middle - half - letter, line, letter, 1,
              p->colour == PRESSURE ? "pressure, Pa" : "speed, m/s");
    int places =
        every > 0 ? (int)fmin(fmax(1 - floor(log10(every)), 0), 12) : 4;
    snprintf(text, sizeof text, "t = %.*f s", places, time);
    draw_text(c, 2 * letter, line, letter, 0, text);
}

static int count_threads(void) {
    int threads = 0;
    #pragma omp parallel reduction(+ : threads)
    threads++;
    return threads;
}

void write_picture(const char *name, const struct sph_case *c) {
    static struct camera v;
    static struct canvas walls, canvas; // fixed walls are drawn once
    if (walls.dots == NULL) {
        aim(&v, &c->picture, c->simulation.settings.dimensions);
        walls = frame_scene(&v, &c->picture);
        canvas = frame_scene(&v, &c->picture);
        draw_walls(&walls, &v, c);
    }
    memcpy(canvas.dots, walls.dots,
           sizeof(struct dot) * walls.width * walls.height);
    draw_bodies(&canvas, &v, c);
    int bands = count_threads(); // each has rows of its own, so none can race
    #pragma omp parallel for
    for (int band = 0; band < bands; band++)
        draw_fluid(&canvas, &v, c, canvas.height * band / bands,
                   canvas.height * (band + 1) / bands - 1);
    if (!v.is_flat)
        shade_hollows(&canvas);
    draw_key(&canvas, v.letter, &c->picture, c->simulation.now.time,
             c->schedule.pictures_every);
    write_canvas(name, &canvas);
}
