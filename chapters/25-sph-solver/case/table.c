#include "table.h"
#include "headings.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool read_values(struct csv *f, struct row *r) {
    while (read_row(f, r))
        if (!r->is_comment)
            return true;
    return false;
}

// A row of another width has its cells under the wrong headings.
static void check_width(const struct table *t, const struct row *r) {
    struct numeral n;
    if (t->rows.separator == ' ' && r->count != t->count)
        refuse(r->at,
               "this row has %d cells, and line %d has %d; fill every cell, "
               "and put any that holds a space in quotes",
               r->count, t->headings.line, t->count);
    for (int j = t->count; j < r->count; j++)
        if (read_numeral(r->cells[j], &n))
            refuse(r->at,
                   "this row has more numbers than line %d has cells; give "
                   "every column a heading, and if a comma is the decimal "
                   "mark, put semicolons between the cells",
                   t->headings.line);
}

static void survey_rows(struct table *t) {
    struct row r;
    struct numeral n;
    for (struct csv f = t->rows; read_values(&f, &r);) {
        check_width(t, &r);
        for (int j = 0; j < r.count; j++)
            if (read_numeral(r.cells[j], &n) && !n.may_group) {
                t->has_point |= n.mark == '.';
                t->has_comma |= n.mark == ',';
            }
    }
}

// Other numbers show what the mark in 1,234 means, or failing them, semicolons
// go with decimal commas.
static bool is_decimal_mark(const struct table *t, char mark) {
    if (t->has_point || t->has_comma)
        return mark == '.' ? !t->has_comma : !t->has_point;
    return (mark == ',') == (t->rows.separator == ';');
}

static double number_in(const struct table *t, const struct row *r, int j) {
    const char *name = t->columns[j].name;
    struct numeral n;
    if (j >= r->count || r->cells[j].length == 0)
        refuse(r->at,
               "this row has no value for %s; fill it in, or delete "
               "the row",
               name);
    struct cell c = r->cells[j];
    int shown = (int)fmin(fmin(c.length, 40), (double)strcspn(c.text, "\n"));
    if (!read_numeral(c, &n))
        refuse(r->at,
               "%s is '%.*s', which is not a number; write it with no unit "
               "and no marks between thousands, or put # before the row",
               name, shown, c.text);
    if (n.may_group && !is_decimal_mark(t, n.mark))
        refuse(r->at,
               "the '%c' in %.*s could be a decimal mark or stand between "
               "thousands; take it out, or use one decimal mark throughout "
               "and write %.*s0",
               n.mark, shown, c.text, shown, c.text);
    return n.value;
}

static void read_times(struct table *t, double end) {
    double unit = time_unit_of(t), last = -INFINITY, before = 0;
    struct origin at = t->rows.at;
    struct row r;
    for (struct csv f = t->rows; read_values(&f, &r); at = r.at) {
        double time = number_in(t, &r, t->time_column) * unit;
        if (fabs(time) > 1e12)
            refuse(r.at, "the time is beyond 1e12 s; count from the start");
        if (time <= last)
            refuse(r.at,
                   "the time %.12g s does not come after %.12g s, at line %d; "
                   "sort the rows, delete repeats, or save more digits",
                   time, last, at.line);
        if (t->times.count == 0 && time > 0)
            refuse(r.at,
                   "the table starts at %.12g s, and the run at 0; add a row "
                   "for time 0, or subtract %.12g s from every time",
                   time, time);
        APPEND(t->times, time);
        before = last, last = time;
    }
    if (t->times.count < 2)
        refuse(at, "the table has only one row; add one for a later time");
    if (last + 1e-6 * (last - before) < end) // times may have been rounded
        refuse(at,
               "the table ends at %.12g s, and the run at %.12g s; add rows, "
               "or lower time.end. A run can be resumed after rows are added",
               last, end);
}

struct table read_table(const struct section *s, const char *case_path,
                        double end) {
    struct table t = {0};
    if (!given(s, "table"))
        return t;
    t.path = path_beside(case_path, text_of(s, "table"));
    t.rows = open_csv(t.path, origin_of(s, "table"));
    read_headings(&t);
    survey_rows(&t);
    read_times(&t, end);
    return t;
}

void free_table(struct table *t) {
    free(t->path);
    free(t->rows.text);
    free(t->columns);
    free(t->times.items);
}

int find_column(const struct table *t, const char *name) {
    int found = NONE;
    for (int j = 0; j < t->count; j++) {
        const struct column *c = &t->columns[j];
        char by_place[32];
        snprintf(by_place, sizeof by_place, "column%d", j + 1);
        if (j == t->time_column || (strcasecmp(name, c->name) != 0 &&
                                    strcasecmp(name, by_place) != 0 &&
                                    strcasecmp(name, c->full_name) != 0))
            continue;
        if (found != NONE)
            refuse(t->headings,
                   "two columns are called %s; rename one, or write column%d "
                   "or %s in a formula",
                   name, found + 1, by_place);
        found = j;
    }
    return found;
}

void list_columns(const struct table *t, char list[MAX_LINE]) {
    for (int j = 0; j < t->count; j++) {
        size_t used = strlen(list);
        if (j != t->time_column && used + MAX_WORD + 2 < MAX_LINE)
            snprintf(list + used, MAX_LINE - used, used ? " %s" : "%s",
                     t->columns[j].name);
    }
}

static double chord(const struct knot *a, const struct knot *b) {
    return (b->value - a->value) / (b->time - a->time);
}

// A weighted harmonic mean of the chords, with which a cubic cannot overshoot.
static double inner_slope(const struct knot *k) {
    double before = chord(k - 1, k), after = chord(k, k + 1);
    double early = k->time - k[-1].time, late = k[1].time - k->time;
    if (before * after <= 0)
        return 0;
    return 3 * (early + late) /
           ((early + 2 * late) / before + (2 * early + late) / after);
}

// That of a parabola through three knots, as far as it keeps to their shape.
static double end_slope(const struct knot *k, ptrdiff_t inward) {
    const struct knot *next = k + inward, *third = next + inward;
    double near = chord(k, next), far = chord(next, third);
    double share = (next->time - k->time) / (third->time - k->time);
    double slope = near + share * (near - far);
    if (slope * near <= 0)
        return 0;
    return fabs(slope) > 3 * fabs(near) ? 3 * near : slope;
}

static void set_slopes(struct knot *knots, size_t count) {
    struct knot *last = knots + count - 1;
    for (struct knot *k = knots + 1; k < last; k++)
        k->slope = inner_slope(k);
    knots->slope = count > 2 ? end_slope(knots, 1) : chord(knots, last);
    last->slope = count > 2 ? end_slope(last, -1) : chord(knots, last);
}

static void add_knot(struct forcing *g, struct knot k) {
    g->knots = grow(g->knots, g->knot_count, sizeof *g->knots);
    g->knots[g->knot_count++] = k;
}

struct instruction curve_of(struct table *t, int column, struct forcing *g) {
    struct instruction *curve = &t->columns[column].curve;
    if (curve->count > 0)
        return *curve;
    unsigned first = g->knot_count;
    struct row r;
    struct csv f = t->rows;
    for (size_t i = 0; read_values(&f, &r); i++)
        add_knot(g,
                 (struct knot){t->times.items[i], number_in(t, &r, column), 0});
    set_slopes(g->knots + first, t->times.count);
    // The last step looks just past the end, where a body must not stop dead.
    struct knot k = g->knots[g->knot_count - 1];
    double span = k.time - g->knots[g->knot_count - 2].time;
    add_knot(g,
             (struct knot){k.time + span, k.value + span * k.slope, k.slope});
    *curve = (struct instruction){OP_TABLE, first, g->knot_count - first, 0};
    return *curve;
}
