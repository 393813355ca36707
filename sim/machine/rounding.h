// Arithmetic that rounds up, down or towards zero. It is done in software,
// since WebAssembly rounds only to the nearest.
#pragma once
#include "machine/program.h"

// Given a result rounded to the nearest, and the sign of what that lost.
double redirect_double(double nearest, double lost, Rounding rounding);
float directed_float(double value, Rounding rounding);

// A double that a narrower type will round as it would the exact sum.
double sum_for_narrowing(double a, double b, Rounding rounding);

double directed_fma(double a, double b, double c, Rounding rounding);
double directed_quotient(double a, double b, Rounding rounding);
double directed_root(double a, Rounding rounding);
double rounded_to_whole(double value, Rounding rounding);
