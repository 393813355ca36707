// What stands above the numbers in a table: titles, headings and units.
#pragma once
#include "table.h"

// Names the columns, and moves t->rows on to the first row of numbers.
void read_headings(struct table *t);

// In seconds.
double time_unit_of(const struct table *t);

// Refuses a column that is to be a key's value as it stands, if its heading
// gives a unit that the key does not take.
void check_unit(const struct table *t, int column, const char *key);

// Bytes beyond ASCII count as letters.
bool is_in_name(char c);
