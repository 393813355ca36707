#include "headings.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const struct unit {
    const char *names;
    double size; // in the units of a case file
} times[] = {{"s sec secs second seconds", 1},
             {"ms msec millisecond milliseconds", 1e-3},
             {"us µs μs microseconds", 1e-6},
             {"min mins minute minutes", 60},
             {"h hr hour hours", 3600},
             {NULL, 0}},
  values[] = {{"mm mm_s mm_s2 mm_s_2 mm_s²", 1e-3},
              {"cm cm_s cm_s2 cm_s_2 cm_s² gal", 1e-2},
              {"in inch inches", 0.0254},
              {"ft feet ft_s", 0.3048},
              {"km_h", 1 / 3.6},
              {"kn knots", 1852.0 / 3600},
              {"rad radian radians", 57.29577951308232},
              {"g", 9.80665},
              {"hpa mbar", 100},
              {"kpa", 1000},
              {"bar", 1e5},
              {"psi", 6894.757},
              {NULL, 0}};

static double size_of(const struct unit *units, const char *name) {
    while (units->names != NULL && place_in(units->names, name) < 0)
        units++;
    return units->size;
}

bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

// Each run of spaces and punctuation between words becomes one _.
static void make_name(const char *text, int length, char name[MAX_WORD + 1]) {
    int n = 0;
    for (int i = 0; i < length && n < MAX_WORD - 1; i++) {
        if (!is_in_name(text[i]))
            continue;
        if (n > 0 && !is_in_name(text[i - 1]))
            name[n++] = '_';
        name[n++] = (char)tolower((unsigned char)text[i]);
    }
    name[n] = 0;
}

static void name_column(struct cell c, struct column *column) {
    int length = 0;
    while (length < c.length && strchr("([/,", c.text[length]) == NULL)
        length++;
    make_name(c.text, length, column->name);
    make_name(c.text, c.length, column->full_name);
    make_name(c.text + length, c.length - length, column->unit);
    // Some endings, as in speed_in and z_g, are more likely not to be units.
    const char *ending = strrchr(column->name, '_');
    if (*column->unit == 0 && ending != NULL &&
        place_in("s ms us min h mm cm rad kpa", ending + 1) >= 0)
        snprintf(column->unit, sizeof column->unit, "%s", ending + 1);
}

// Rows are only read if there is something in them.
static int first_filled(const struct row *r) {
    int j = 0;
    while (j < r->count - 1 && r->cells[j].length == 0)
        j++;
    return j;
}

static int count_filled(const struct row *r) {
    int count = 0;
    for (int j = 0; j < r->count; j++)
        count += r->cells[j].length > 0;
    return count;
}

static bool holds_units(const struct row *r) {
    char unit[MAX_WORD + 1];
    struct cell c = r->cells[first_filled(r)];
    make_name(c.text, c.length, unit);
    return size_of(times, unit) > 0;
}

static bool is_time(const struct column *c) {
    return place_in("t time t_s time_s t_ms time_ms", c->name) >= 0;
}

static bool names_time(const struct row *r) {
    bool found = false;
    for (int j = 0; j < r->count; j++) {
        struct column c;
        name_column(r->cells[j], &c);
        if (isdigit((unsigned char)*c.name)) // as in a title, "Time,12:30"
            return false;
        found |= is_time(&c);
    }
    return found && !r->is_comment;
}

// Under headings that name the time, a row of numbers may begin with anything.
static bool holds_numbers(const struct row *r, bool is_headed) {
    struct numeral n;
    int first = first_filled(r);
    for (int j = first; j < (is_headed ? r->count : first + 1); j++)
        if (!r->is_comment && read_numeral(r->cells[j], &n))
            return true;
    return false;
}

// The headings are the last row of several cells before the numbers, or before
// a row of units. NumPy and gnuplot put theirs in a comment.
struct preamble {
    struct row headings, units, numbers; // each with a count of 0 if absent
};

static void read_preamble(struct table *t, struct preamble *p) {
    struct row *r = &p->numbers;
    for (struct csv f = t->rows; read_row(&f, r); t->rows = f) {
        bool has_headings = p->headings.count > 0;
        bool is_headed = names_time(&p->headings);
        if (holds_numbers(r, is_headed))
            return;
        if (count_filled(r) < 2 ||
            (r->is_comment && has_headings && !p->headings.is_comment))
            continue;
        if (r->count == p->headings.count &&
            (holds_units(r) || (is_headed && !names_time(r))))
            p->units = *r;
        else
            p->headings = *r, p->units.count = 0;
    }
    refuse((struct origin){t->path, 1},
           "no row begins with a number; put the time first, in seconds, with "
           "commas, semicolons, tabs or spaces between the cells");
}

void read_headings(struct table *t) {
    struct preamble p = {0};
    read_preamble(t, &p);
    if (p.headings.is_comment && p.headings.count != p.numbers.count)
        p.headings.count = p.units.count = 0;
    const struct row *top = p.headings.count > 0 ? &p.headings : &p.numbers;
    t->headings = top->at;
    t->count = top->count;
    t->columns = allocate(MAX_COLUMNS, sizeof *t->columns);
    for (int j = 0; j < MAX_COLUMNS; j++) {
        struct column *c = &t->columns[j];
        if (j < p.headings.count)
            name_column(p.headings.cells[j], c);
        if (j < p.units.count && *c->unit == 0)
            make_name(p.units.cells[j].text, p.units.cells[j].length, c->unit);
        if (*c->name == 0 || isdigit((unsigned char)*c->name))
            snprintf(c->name, sizeof c->name, "column%d", j + 1);
    }
    // The time is first, unless a heading says not: pandas and R number the
    // rows.
    t->time_column = first_filled(&p.numbers);
    for (int j = t->count - 1; j >= 0; j--)
        if (is_time(&t->columns[j]) &&
            (j == 0 || !size_of(times, t->columns[0].unit)))
            t->time_column = j;
    if (count_filled(&p.numbers) < 2 && t->count < 2)
        refuse(p.numbers.at, "there is only one column; put the time first, "
                             "and the values beside it");
}

double time_unit_of(const struct table *t) {
    const struct column *c = &t->columns[t->time_column];
    if (*c->unit == 0)
        return 1;
    if (size_of(times, c->unit) == 0)
        refuse(t->headings,
               "the time is in '%s', which is not s, ms, us, min or h; put "
               "the time first, under a heading such as Time (s)",
               c->unit);
    return size_of(times, c->unit);
}

void check_unit(const struct table *t, int column, const char *key) {
    const struct column *c = &t->columns[column];
    double size = size_of(values, c->unit);
    if (size != 0)
        refuse(t->headings,
               "%s is in %s, but a case is in metres, seconds, degrees and "
               "pascals; give a formula for each column that is to be used, "
               "as in %s = %s * %.9g",
               c->name, c->unit, key, c->name, size);
}
