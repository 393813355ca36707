// Making walls watertight where they are too thin for the lattice.
#include "draw.h"
#include "spans.h"
#include <stdlib.h>
#include <string.h>

// An empty shape that comes this near a wall's face, in spacings, is taken to
// go through it.
#define FLUSH 0.02

// An edge sharper than this slope, about 17 degrees, counts as a thin part.
#define TAPER 0.3

static bool holds_site(struct span s) {
    return ceil(s.from) < s.to;
}

static bool is_short(struct span s) {
    return s.to - s.from < 1 - 2 * SLACK || !holds_site(s);
}

// The longest span of a line that comes near a place, or 0. A plate that
// faces the lines at all crosses the next, or the next diagonally, within 2.
static double longest_near(struct spans spans, struct line line, double place) {
    const double range = 2.5;
    double longest = 0;
    for (size_t i = span_after(spans, line, place - range);
         i < spans.count && compare_lines(spans.items[i].line, line) == 0 &&
         spans.items[i].from < place + range;
         i++)
        longest = fmax(longest, spans.items[i].to - spans.items[i].from);
    return longest;
}

// Whether the wall tapers to nothing from a span, in steps of u and v, having
// been thicker a step before.
static bool tapers(struct spans spans, struct span s, int u, int v) {
    double middle = (s.from + s.to) / 2, length = s.to - s.from;
    struct line line = {s.line.outer - u, s.line.inner - v};
    if (longest_near(spans, line, middle) < length + TAPER)
        return false;
    for (line = s.line; length > 0;) {
        line.outer += u, line.inner += v;
        double next = longest_near(spans, line, middle);
        if (next > 0 && next > length - TAPER)
            return false;
        length = next;
    }
    return true;
}

// Whether the step from a site to the next along an axis meets no wall.
static bool is_clear(const struct spans all[3], struct site s, int axis) {
    struct line line = {s.at[outer_axis(axis)], s.at[inner_axis(axis)]};
    size_t i = span_after(all[axis], line, s.at[axis]);
    return i == all[axis].count ||
           compare_lines(all[axis].items[i].line, line) != 0 ||
           all[axis].items[i].from > s.at[axis] + 1;
}

// Whether clear steps lead, close by, from a site to the next along an axis.
static bool has_way_round(const struct sites *g, const struct spans all[3],
                          struct site start, int axis) {
    enum { NEAR = 4, WIDTH = 2 * NEAR + 1 };
    bool seen[WIDTH][WIDTH][WIDTH] = {0};
    struct site queue[WIDTH * WIDTH * WIDTH + 1] = {start}, goal = start;
    goal.at[axis]++;
    for (int done = 0, count = 1; done < count; done++)
        for (int side = 0; side < side_count(g); side++) {
            int k = axis_of_side(side);
            struct site s = queue[done];
            s.at[k] += side % 2 ? 1 : -1;
            if (abs(s.at[k] - start.at[k]) > NEAR)
                continue;
            bool *was_seen = &seen[s.at[0] - start.at[0] + NEAR]
                                  [s.at[1] - start.at[1] + NEAR]
                                  [s.at[2] - start.at[2] + NEAR];
            if (*was_seen || !is_clear(all, side % 2 ? queue[done] : s, k))
                continue;
            if (memcmp(&s, &goal, sizeof s) == 0)
                return true;
            *was_seen = true;
            queue[count++] = s;
        }
    return false;
}

// A line that only grazes the edge or curve of a thick part has a short span
// too. It is passed over only if that joins nothing that the wall keeps apart.
static bool is_graze(const struct sites *g, const struct spans all[3], int axis,
                     struct span s) {
    int most_u = has_axis(g->lattice->dimensions, outer_axis(axis));
    int most_v = has_axis(g->lattice->dimensions, inner_axis(axis));
    struct site before = site_on(s.line, axis, (long)floor(s.from));
    for (int u = -most_u; u <= most_u; u++)
        for (int v = -most_v; v <= most_v; v++)
            if (tapers(all[axis], s, u, v))
                return holds_site(s) || has_way_round(g, all, before, axis);
    return false;
}

// What later shapes will leave of a wall, which may be only a skin.
static struct spans spans_left(const struct layout *layout,
                               const struct shape *wall, int axis) {
    struct block b = widen(&layout->lattice, wall->block, 1);
    struct spans spans = spans_of(layout, wall, axis, b);
    for (const struct shape *s = wall + 1; s < layout->shapes + layout->count;
         s++)
        if (is_carved_by(wall, s))
            cut_spans(&spans, spans_of(layout, s, axis, b), FLUSH);
    return spans;
}

static bool thicken_plates(const struct sites *g, const struct spans all[3],
                           int axis, int body) {
    struct spans spans = all[axis];
    bool found = false;
    for (size_t i = 0; i < spans.count; i++) {
        struct span s = spans.items[i];
        long before = (long)floor((s.from + s.to) / 2);
        if (!is_short(s) || before + 1 < g->block.first[axis] ||
            before >= g->block.end[axis] || is_graze(g, all, axis, s))
            continue;
        make_wall(g, site_on(s.line, axis, before), body);
        make_wall(g, site_on(s.line, axis, before + 1), body);
        found = true;
    }
    return found;
}

// The site i of a cube `width` sites wide, round the cell that begins at s.
static struct site round_cell(struct site s, int width, int i) {
    for (int k = 0; k < 3; k++, i /= width)
        s.at[k] += i % width + 1 - width / 2;
    return s;
}

static bool has_wall_within(const struct sites *g, struct site cell,
                            int width) {
    for (int i = 0; i < width * width * width; i++)
        if (look_at(g, round_cell(cell, width, i)) & IS_WALL)
            return true;
    return false;
}

// Lists the cells along an edge, if somewhere it strays far from any wall.
static void trace_edge(const struct sites *g, const double *a, const double *b,
                       struct site_list *cells) {
    double from = 0, to = 1, length = 0;
    for (int k = 0; k < 3; k++) { // keep clear of the window's own edge
        double low = (double)g->lattice->window.first[k] - a[k];
        double high = (double)g->lattice->window.end[k] - 1 - a[k];
        double along = b[k] != a[k] ? b[k] - a[k] : 1e-30;
        from = fmax(from, fmin(low / along, high / along));
        to = fmin(to, fmax(low / along, high / along));
        length = fmax(length, fabs(along));
    }
    long steps = from < to ? (long)ceil((to - from) * length) : -1;
    size_t count = cells->count;
    bool strays = false;
    for (long i = 0; i <= steps; i++) {
        double part = from + (to - from) * (double)i / (double)steps;
        struct site cell;
        for (int k = 0; k < 3; k++)
            cell.at[k] = (int)floor(a[k] + part * (b[k] - a[k]));
        if (has_wall_within(g, cell, 2))
            continue;
        strays = strays || !has_wall_within(g, cell, 8);
        APPEND(*cells, cell);
    }
    cells->count = strays ? cells->count : count;
}

// A rod can run between all the lines of sites, so it is found by its edges.
static bool thicken_rods(const struct sites *g, const struct surface *model,
                         int body) {
    struct site_list cells = {0};
    for (size_t f = 0; f < model->facets.count; f++)
        for (int j = 0; j < 3; j++)
            if (!model->shells[model->facets.items[f].shell].is_open)
                trace_edge(g, corner_of(model, f, j),
                           corner_of(model, f, (j + 1) % 3), &cells);
    for (size_t i = 0; i < 8 * cells.count; i++)
        make_wall(g, round_cell(cells.items[i / 8], 2, (int)(i % 8)), body);
    free(cells.items);
    return cells.count > 0;
}

bool thicken_thin_parts(const struct layout *layout, const struct sites *g,
                        int body) {
    const struct shape *wall = &layout->shapes[body];
    bool may_be_thin = !wall->is_upright, found = false;
    for (int i = body + 1; i < layout->count && !wall->is_tank; i++)
        may_be_thin |= is_carved_by(wall, &layout->shapes[i]);
    if (!may_be_thin || is_empty(wall->block))
        return false;
    struct spans all[3] = {0};
    for (int axis = 0; axis < 3; axis++)
        if (has_axis(g->lattice->dimensions, axis))
            all[axis] = spans_left(layout, wall, axis);
    for (int axis = 0; axis < 3; axis++)
        found |= thicken_plates(g, all, axis, body);
    for (int axis = 0; axis < 3; axis++)
        free(all[axis].items);
    if (g->lattice->dimensions == 3)
        found |= thicken_rods(g, &wall->model, body);
    return found;
}
