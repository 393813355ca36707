// The functions that CUDA's math library has and C's lacks.
#pragma once

double reciprocal_cube_root(double x);
double sine_of_half_turns(double x);   // sin(pi x)
double cosine_of_half_turns(double x); // cos(pi x)
double inverse_erf(double y);
double inverse_erfc(double y);
double scaled_erfc(double x); // exp(x x) erfc(x)
double normal_distribution(double x);
double inverse_normal_distribution(double y);
double modified_bessel_0(double x);
double modified_bessel_1(double x);

// Each with its name in CUDA. These are the ones that the host has too.
// clang-format off
#define SPECIAL_FUNCTIONS(X) \
    X(rcbrt, reciprocal_cube_root) X(sinpi, sine_of_half_turns) \
    X(cospi, cosine_of_half_turns) X(erfinv, inverse_erf) \
    X(erfcinv, inverse_erfc) X(erfcx, scaled_erfc) \
    X(normcdf, normal_distribution) X(normcdfinv, inverse_normal_distribution)
// clang-format on
