// A file of rows and cells, in any of the forms in which spreadsheets save one.
#pragma once
#include "refuse.h"
#include <stdbool.h>

enum { MAX_TABLE_MEGABYTES = 100, MAX_COLUMNS = 1000 };

// Without its quotes, or the spaces round it. No 0 follows its text.
struct cell {
    const char *text;
    int length;
};

struct row {
    struct origin at;
    bool is_comment; // whose cells are the words after the mark
    int count;
    struct cell cells[MAX_COLUMNS];
};

// A copy of this is a bookmark.
struct csv {
    char *text; // the whole file, for the caller to free
    const char *next;
    struct origin at; // of `next`
    char separator;   // a space stands for any run of spaces and tabs
};

// `at` is the line that names the file.
struct csv open_csv(const char *path, struct origin at);

// Passes over rows with nothing in them. False at the end.
bool read_row(struct csv *f, struct row *r);

struct numeral {
    double value;
    char mark;      // '.' or ',', or 0 if it has neither
    bool may_group; // the mark could stand between thousands, as in 1,234
};

// False unless the cell holds one finite number, and nothing else.
bool read_numeral(struct cell c, struct numeral *n);
