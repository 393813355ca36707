// The keys that a case file may have, and their values.
#pragma once
#include "ini.h"
#include <stdbool.h>

// Reads and changes a file, and refuses any section, key or value that is
// wrong in itself.
struct ini read_keys(const char *path, int change_count, char *const *changes);

#define SOLIDS "box cylinder sphere"
#define SHAPES SOLIDS " tank stl"
#define RIGIDS "motion wavemaker floating"
#define OPENINGS "inlet outlet"

// Whether the section is of any type in a list such as SHAPES.
bool is_a(const struct section *s, const char *types);
bool given(const struct section *s, const char *key);

// The key's line, or the heading's if the key is not given.
struct origin origin_of(const struct section *s, const char *key);

// Each of these refuses a key that is not given and has no default.
const char *text_of(const struct section *s, const char *key);
double number_of(const struct section *s, const char *key);
void vector_of(const struct section *s, const char *key, int dimensions,
               double v[3]);
void angles_of(const struct section *s, const char *key, int dimensions,
               double degrees[3]);                      // about x, y and z
int word_of(const struct section *s, const char *key);  // its place in the list
int words_of(const struct section *s, const char *key); // a bit for each place

// Keeps the first `most` numbers, and says how many there are.
int numbers_of(const struct section *s, const char *key, int most, double *v);

// Copies out the next word of a value, and moves past it. False at the end.
bool take_word(const char **text, char word[MAX_LINE + 1]);
