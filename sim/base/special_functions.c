#include "base/special_functions.h"
#include "base/fused.h"

// Newton's method has converged by then, from each start that is used here.
#define NEWTON_STEPS 8

// What M_SQRT1_2 lacks of the square root of a half.
#define SQRT1_2_LOST (-0x1.bdd3413b26456p-55)

double reciprocal_cube_root(double x) {
    return 1 / cbrt(x);
}

// The nearest quarter turn is taken away exactly, so that its multiples give
// exact results.
static double sine_after_quarters(double x, int quarters) {
    if (!isfinite(x))
        return NAN;
    double part = fmod(x, 2), nearest = rint(2 * part);
    double angle = M_PI * (part - nearest / 2);
    int quadrant = ((int)nearest + quarters) & 3;
    double size = quadrant & 1 ? cos(angle) : sin(angle);
    return quadrant & 2 ? 0 - size : size;
}

double sine_of_half_turns(double x) {
    return isfinite(x) && x == rint(x) ? copysign(0, x)
                                       : sine_after_quarters(x, 0);
}

double cosine_of_half_turns(double x) {
    return sine_after_quarters(x, 1);
}

// Beyond 25, where erfc is about to underflow, its asymptotic series is used.
double scaled_erfc(double x) {
    if (x < -27)
        return INFINITY;
    if (x < 25)
        return exp(x * x) * erfc(x) * (1 + fused_double(x, x, -(x * x)));
    double sum = 1;
    for (int n = 8; n > 0; n--)
        sum = 1 - sum * (n - 0.5) / x / x;
    return sum * (M_2_SQRTPI / 2) / x;
}

double inverse_erf(double y) {
    if (fabs(y) > 0.5)
        return copysign(inverse_erfc(1 - fabs(y)), y);
    double x = y / M_2_SQRTPI;
    for (int i = 0; i < NEWTON_STEPS && x != 0; i++)
        x -= (erf(x) - y) * exp(x * x) / M_2_SQRTPI;
    return x;
}

// In the tail it solves for erfc's logarithm, which cannot underflow.
double inverse_erfc(double y) {
    if (y >= 0.5)
        return inverse_erf(1 - y);
    if (y <= 0)
        return y == 0 ? INFINITY : NAN;
    double logarithm = log(y), x = sqrt(-logarithm);
    for (int i = 0; i < NEWTON_STEPS; i++) {
        double scaled = scaled_erfc(x);
        x += (log(scaled) - x * x - logarithm) * scaled / M_2_SQRTPI;
    }
    return x;
}

// In the tail, erfc magnifies the rounding of its argument.
double normal_distribution(double x) {
    double t = -x * M_SQRT1_2, result = erfc(t) / 2;
    if (t < 1 || result == 0)
        return result;
    double lost = fused_double(-x, M_SQRT1_2, -t) - x * SQRT1_2_LOST;
    return result * (1 - 2 * t * lost);
}

double inverse_normal_distribution(double y) {
    return -M_SQRT2 * inverse_erfc(2 * y);
}

// The terms of the power series have one sign, so none cancels another.
static double modified_bessel(int order, double x) {
    double term = order ? x / 2 : 1, sum = term;
    for (int k = 1; fabs(term) > 0x1p-55 * fabs(sum); k++) {
        term *= x / (2 * k) * (x / (2 * (k + order)));
        sum += term;
    }
    return sum;
}

double modified_bessel_0(double x) {
    return modified_bessel(0, x);
}

double modified_bessel_1(double x) {
    return modified_bessel(1, x);
}
