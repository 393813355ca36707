// Compiling formulas to the instructions of forcing.h.
#pragma once
#include "case.h"
#include "table.h"

// What the formulas of one section can name, and where their code goes.
struct scope {
    struct forcing *forcing;
    const struct section *section;
    const char *variables; // "t", or "x y z t"
    struct table table;
    bool is_all_table; // it gives no formula, so columns stand in for keys
};

// `keys` lists those of the section that can be formulas. One of them must be
// given, or be a column of the table.
struct scope open_scope(struct sph_case *c, const struct section *s,
                        const char *keys);
void close_scope(struct scope *s);

bool has_formula(const struct scope *s, const char *key);

// The line to blame for what a formula does.
struct origin origin_of_formula(const struct scope *s, const char *key);

// A formula is built in postfix order. The first three each leave one more
// value on the stack, where two may be waiting already.
void push_key(struct scope *s, const char *key);
void push_copy(struct forcing *g, struct formula f);
void push_text(struct forcing *g, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void push_operation(struct forcing *g, enum operation operation);

// All that has been pushed since g->code_count was `first`.
struct formula formula_since(const struct forcing *g, unsigned first);

bool varies_in_time(const struct forcing *g, struct formula f);
bool varies_in_space(const struct forcing *g, struct formula f);
