// A table of times and values, whose columns become smooth curves.
#pragma once
#include "../particle.h"
#include "csv.h"
#include "keys.h"

enum { MAX_WORD = 63 };

// The heading "Roll angle (deg)" is `roll_angle`, or in full `roll_angle_deg`.
struct column {
    char name[MAX_WORD + 1], full_name[MAX_WORD + 1], unit[MAX_WORD + 1];
    struct instruction curve; // with a count of 0 until it is used
};

struct table {
    char *path;      // NULL if the section has no table
    struct csv rows; // a bookmark at the first row of numbers
    struct origin headings;
    struct column *columns;
    int count, time_column;
    bool has_point, has_comma; // which is surely a decimal mark
    struct {
        double *items;
        size_t count;
    } times;
};

// Reads the section's `table`, which must cover the times from 0 to `end`.
struct table read_table(const struct section *s, const char *case_path,
                        double end);
void free_table(struct table *t);

// The column that has this name, or is "column2" or the like. Or NONE.
int find_column(const struct table *t, const char *name);

// Adds the names of the columns of values to a list, as far as they fit.
void list_columns(const struct table *t, char list[MAX_LINE]);

// Adds the column's knots to g, and gives the instruction that looks them up.
struct instruction curve_of(struct table *t, int column, struct forcing *g);
