// Evaluating a formula, on the CPU or the GPU.
#pragma once
#include "particle.h"

// A cubic between two knots, which has the value and the slope of each.
HOST_DEVICE double between_knots(struct knot a, struct knot b, double t) {
    double span = b.time - a.time, s = (t - a.time) / span;
    double rise = b.value - a.value;
    double bend =
        (1 - s) * (span * a.slope - rise) - s * (span * b.slope - rise);
    return a.value + s * (rise + (1 - s) * bend);
}

// Beyond its ends, a table stays at its first or last value.
HOST_DEVICE double look_up(const struct knot *knots, unsigned count, double t) {
    unsigned low = 0, high = count - 1;
    if (t <= knots[low].time || t >= knots[high].time)
        return knots[t <= knots[low].time ? low : high].value;
    while (high - low > 1) {
        unsigned middle = low + (high - low) / 2;
        if (knots[middle].time <= t)
            low = middle;
        else
            high = middle;
    }
    return between_knots(knots[low], knots[high], t);
}

HOST_DEVICE double value_to_push(const struct forcing *g, struct instruction i,
                                 const double x[3], double t) {
    if (i.operation == OP_TABLE)
        return look_up(g->knots + i.first, i.count, t);
    if (i.operation == OP_VARIABLE)
        return i.first < 3 ? x[i.first] : t;
    return i.number;
}

HOST_DEVICE double combine(enum operation operation, double a, double b) {
    // clang-format off
    switch (operation) {
    case OP_ADD:      return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE:   return a / b;
    case OP_POWER:    return pow(a, b);
    case OP_MIN:      return fmin(a, b);
    default:          return fmax(a, b);
    }
    // clang-format on
}

HOST_DEVICE double apply(enum operation operation, double a) {
    // clang-format off
    switch (operation) {
    case OP_NEGATE: return -a;
    case OP_SIN:    return sin(a);
    case OP_COS:    return cos(a);
    case OP_TANH:   return tanh(a);
    case OP_EXP:    return exp(a);
    case OP_LOG:    return log(a);
    case OP_SQRT:   return sqrt(a);
    default:        return fabs(a);
    }
    // clang-format on
}

// A formula's value at the place x and the time t.
OUT_OF_LINE double evaluate(const struct forcing *g, struct formula f,
                            const double x[3], double t) {
    double stack[STACK_DEPTH + 1] = {0};
    int top = 0;
    for (unsigned k = 0; k < f.count; k++) {
        struct instruction i = g->code[f.first + k];
        if (i.operation <= OP_TABLE) {
            stack[++top] = value_to_push(g, i, x, t);
        } else if (i.operation <= OP_MAX && top > 1) {
            top--;
            stack[top] = combine(i.operation, stack[top], stack[top + 1]);
        } else {
            stack[top] = apply(i.operation, stack[top]);
        }
    }
    return stack[top];
}
