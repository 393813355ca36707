// A parser by recursive descent, with a function for each line of the grammar:
//     sum     = product {("+" | "-") product}
//     product = factor {("*" | "/") factor}
//     factor  = ("+" | "-") factor | operand ["^" factor]
//     operand = number | name | function "(" sum {"," sum} ")" | "(" sum ")"
#include "compile.h"
#include "headings.h"
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FUNCTIONS "sin cos tanh exp log sqrt abs min max"
static const enum operation functions[] = {
    OP_SIN, OP_COS, OP_TANH, OP_EXP, OP_LOG, OP_SQRT, OP_ABS, OP_MIN, OP_MAX};

enum { MAX_WAITING = STACK_DEPTH - 2, MAX_NESTING = 50 };

struct parser {
    struct scope *scope;
    struct origin at;
    const char *key, *text, *next;
    int waiting; // values on the stack
    int nesting;
};

__attribute__((format(printf, 2, 3))) static _Noreturn void
fail(const struct parser *p, const char *format, ...) {
    char cause[2 * MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (*p->next == 0)
        refuse(p->at, "at the end of %s: %s", p->key, cause);
    refuse(p->at, "at character %d of %s ('%.20s'): %s",
           (int)(p->next - p->text) + 1, p->key, p->next, cause);
}

static void push(struct forcing *g, struct instruction i) {
    g->code = grow(g->code, g->code_count, sizeof *g->code);
    g->code[g->code_count++] = i;
}

void push_operation(struct forcing *g, enum operation operation) {
    push(g, (struct instruction){.operation = operation});
}

void push_copy(struct forcing *g, struct formula f) {
    for (unsigned k = 0; k < f.count; k++)
        push(g, g->code[f.first + k]);
}

static void emit_value(struct parser *p, struct instruction i) {
    if (++p->waiting > MAX_WAITING)
        fail(p,
             "over %d values are waiting to be combined; use fewer "
             "brackets within brackets",
             MAX_WAITING);
    push(p->scope->forcing, i);
}

static void emit(struct parser *p, enum operation operation) {
    p->waiting -= operation <= OP_MAX;
    push_operation(p->scope->forcing, operation);
}

static void advance(struct parser *p, size_t length) {
    p->next += length + strspn(p->next + length, " ");
}

static bool accept(struct parser *p, const char *sign) {
    bool is_there = strncmp(p->next, sign, strlen(sign)) == 0;
    if (is_there)
        advance(p, strlen(sign));
    return is_there;
}

static void check_ascii(const struct parser *p) {
    if ((unsigned char)*p->next >= 0x80)
        fail(p, "this character is not ASCII; type - * ^ and pi plainly");
}

// Says why `sign` is not next, after a whole value.
static _Noreturn void fail_to_find(const struct parser *p, char sign) {
    check_ascii(p);
    if (*p->next == ',')
        fail(p, "a comma only parts the two values of min or max; write 0.5 "
                "for a half");
    if (is_in_name(*p->next) || *p->next == '(' || *p->next == '.')
        fail(p, "an operator is missing; write 2*t or 2*pi for a product, "
                "and leave out units");
    if (sign == ',' && (*p->next == ')' || *p->next == 0))
        fail(p, "min and max take two values, as in min(t, 1)");
    if (*p->next == 0)
        fail(p, "a bracket is still open; add a )");
    if (*p->next == ')')
        fail(p, "this bracket closes nothing; take it out, or add a (");
    fail(p, "this is not an operator; the choices are: + - * / ^");
}

static void expect(struct parser *p, char sign) {
    if (*p->next != sign)
        fail_to_find(p, sign);
    advance(p, sign != 0);
}

static void parse_sum(struct parser *p);

static void parse_number(struct parser *p) {
    char *rest;
    double x = strtod(p->next, &rest);
    if (strncasecmp(p->next, "0x", 2) == 0) // which strtod takes for base 16
        advance(p, 1), fail_to_find(p, 0);
    if (rest == p->next || !isfinite(x))
        fail(p, "this is not a number, or is beyond 1e308");
    emit_value(p, (struct instruction){.operation = OP_NUMBER, .number = x});
    advance(p, rest - p->next);
}

static void parse_call(struct parser *p, const char *name) {
    int place = place_in(FUNCTIONS, name);
    if (strcasecmp(name, "tan") == 0)
        fail(p, "there is no tan; write sin(a) / cos(a)");
    if (place < 0)
        fail(p, "unknown function '%s'; the choices are: " FUNCTIONS, name);
    advance(p, strlen(name));
    expect(p, '(');
    parse_sum(p);
    if (functions[place] <= OP_MAX) {
        expect(p, ',');
        parse_sum(p);
    }
    expect(p, ')');
    emit(p, functions[place]);
}

static _Noreturn void fail_on_name(const struct parser *p, const char *name) {
    char names[MAX_LINE];
    check_ascii(p);
    if (place_in(FUNCTIONS, name) >= 0)
        fail(p, "a function needs brackets, as in sin(t)");
    snprintf(names, sizeof names, "%s pi", p->scope->variables);
    list_columns(&p->scope->table, names);
    fail(p, "unknown name '%s'; %sthe choices are: %s", name,
         strcasecmp(name, "e") == 0 ? "write exp(a) for e^a, or else " : "",
         names);
}

static void parse_name(struct parser *p) {
    struct scope *s = p->scope;
    char name[MAX_LINE + 1];
    int length = 0;
    while (is_in_name(p->next[length]))
        length++;
    snprintf(name, sizeof name, "%.*s", length, p->next);
    bool is_pi = strcasecmp(name, "pi") == 0;
    bool is_variable = place_in(s->variables, name) >= 0;
    const char *after = p->next + length + strspn(p->next + length, " ");
    if (*after == '(' && !is_pi && !is_variable) {
        parse_call(p, name);
        return;
    }
    int column = find_column(&s->table, name);
    if (column != NONE && (is_pi || is_variable))
        fail(p, "%s is also a heading in %s; rename that column", name,
             s->table.path);
    if (column != NONE && p->next == p->text && *after == 0)
        check_unit(&s->table, column, p->key);
    if (column != NONE)
        emit_value(p, curve_of(&s->table, column, s->forcing));
    else if (is_pi)
        emit_value(p, (struct instruction){OP_NUMBER, 0, 0, acos(-1)});
    else if (is_variable)
        emit_value(p, (struct instruction){OP_VARIABLE,
                                           place_in("x y z t", name), 0, 0});
    else
        fail_on_name(p, name);
    advance(p, length);
}

static void parse_operand(struct parser *p) {
    if (isdigit((unsigned char)*p->next) || *p->next == '.') {
        parse_number(p);
    } else if (is_in_name(*p->next)) {
        parse_name(p);
    } else if (accept(p, "(")) {
        parse_sum(p);
        expect(p, ')');
    } else {
        fail(p, "expected a number, a name or a (");
    }
}

// So -t^2 is -(t^2), and 2^3^2 is 2^(3^2).
static void parse_factor(struct parser *p) {
    if (++p->nesting > MAX_NESTING)
        fail(p,
             "brackets, signs and powers are nested over %d deep; use "
             "fewer",
             MAX_NESTING);
    if (accept(p, "-")) {
        parse_factor(p);
        emit(p, OP_NEGATE);
    } else if (accept(p, "+")) {
        parse_factor(p);
    } else {
        parse_operand(p);
        if (accept(p, "^") || accept(p, "**")) {
            parse_factor(p);
            emit(p, OP_POWER);
        }
    }
    p->nesting--;
}

static void parse_product(struct parser *p) {
    parse_factor(p);
    for (char sign = *p->next; accept(p, "*") || accept(p, "/");
         sign = *p->next) {
        parse_factor(p);
        emit(p, sign == '*' ? OP_MULTIPLY : OP_DIVIDE);
    }
}

static void parse_sum(struct parser *p) {
    parse_product(p);
    for (char sign = *p->next; accept(p, "+") || accept(p, "-");
         sign = *p->next) {
        parse_product(p);
        emit(p, sign == '+' ? OP_ADD : OP_SUBTRACT);
    }
}

static void parse(struct scope *s, struct origin at, const char *key,
                  const char *text) {
    struct parser p = {s, at, key, text, text, 0, 0};
    parse_sum(&p);
    expect(&p, 0);
}

void push_key(struct scope *s, const char *key) {
    parse(s, origin_of_formula(s, key), key,
          s->is_all_table ? key : text_of(s->section, key));
}

void push_text(struct forcing *g, const char *format, ...) {
    char text[MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    struct scope s = {.forcing = g, .variables = "x y z t"};
    parse(&s, (struct origin){__FILE__, __LINE__}, text, text);
}

struct formula formula_since(const struct forcing *g, unsigned first) {
    return (struct formula){first, g->code_count - first};
}

bool has_formula(const struct scope *s, const char *key) {
    return s->is_all_table ? find_column(&s->table, key) != NONE
                           : given(s->section, key);
}

struct origin origin_of_formula(const struct scope *s, const char *key) {
    return origin_of(s->section, s->is_all_table ? "table" : key);
}

static bool has_any(const struct scope *s, const char *keys) {
    char key[MAX_LINE + 1];
    while (take_word(&keys, key))
        if (has_formula(s, key))
            return true;
    return false;
}

struct scope open_scope(struct sph_case *c, const struct section *s,
                        const char *keys) {
    const char *in_space =
        c->simulation.settings.dimensions == 2 ? "x z t" : "x y z t";
    struct scope scope = {&c->simulation.forcing, s,
                          is_a(s, OPENINGS) ? in_space : "t",
                          read_table(s, c->path, c->schedule.end), false};
    if (has_any(&scope, keys))
        return scope;
    if (scope.table.path == NULL)
        refuse(s->at, "[%s %s] needs a table, or any of: %s", s->type, s->name,
               keys);
    scope.is_all_table = true;
    if (has_any(&scope, keys))
        return scope;
    char names[MAX_LINE] = "";
    list_columns(&scope.table, names);
    refuse(origin_of(s, "table"),
           "no column of %s is headed any of: %s; say what to use, as in "
           "%.*s = %.*s. Its columns are: %s",
           scope.table.path, keys, (int)strcspn(keys, " "), keys,
           (int)strcspn(names, " "), names, names);
}

void close_scope(struct scope *s) {
    bool is_used = s->table.path == NULL;
    for (int j = 0; j < s->table.count; j++)
        is_used |= s->table.columns[j].curve.count > 0;
    char names[MAX_LINE] = "";
    list_columns(&s->table, names);
    if (!is_used)
        refuse(origin_of(s->section, "table"),
               "no formula uses the table; leave it out, or name any of: %s",
               names);
    free_table(&s->table);
}

bool varies_in_time(const struct forcing *g, struct formula f) {
    for (unsigned k = f.first; k < f.first + f.count; k++)
        if (g->code[k].operation == OP_TABLE ||
            (g->code[k].operation == OP_VARIABLE && g->code[k].first == 3))
            return true;
    return false;
}

bool varies_in_space(const struct forcing *g, struct formula f) {
    for (unsigned k = f.first; k < f.first + f.count; k++)
        if (g->code[k].operation == OP_VARIABLE && g->code[k].first < 3)
            return true;
    return false;
}
