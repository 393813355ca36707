// math.h, to a few digits fewer than the types hold, since C libraries differ
// in the last.
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

static void show(double value, float narrow) {
    printf(" %.12g %.4g", isnan(value) ? NAN : value,
           isnan(narrow) ? NAN : narrow);
}

#define ONE(name) show(name(x), name##f((float)x))
#define TWO(name) show(name(x, y), name##f((float)x, (float)y))

// clang-format off
static void of_one(double x) {
    ONE(acos); ONE(acosh); ONE(asin); ONE(asinh); ONE(atan); ONE(atanh);
    ONE(cbrt); ONE(ceil); ONE(cos); ONE(cosh); ONE(erf); ONE(erfc); ONE(exp);
    ONE(exp2); ONE(exp10); ONE(expm1); ONE(fabs); ONE(floor); ONE(j0); ONE(j1);
    ONE(lgamma); ONE(log); ONE(log10); ONE(log1p); ONE(log2); ONE(logb);
    ONE(nearbyint); ONE(rint); ONE(round); ONE(sin); ONE(sinh); ONE(sqrt);
    ONE(tan); ONE(tanh); ONE(tgamma); ONE(trunc); ONE(y0); ONE(y1);
}

static void of_two(double x, double y) {
    TWO(atan2); TWO(copysign); TWO(fdim); TWO(fmod); TWO(hypot); TWO(nextafter);
    TWO(pow); TWO(remainder);
    show(fmax(x, y) + 1, fminf((float)x, (float)y) + 1);
    show(fma(x, y, -x * y), fmaf((float)x, (float)y, 1));
}
// clang-format on

static void parts(double x) {
    int exponent, quotient;
    double whole;
    float sine, cosine;
    printf(" %a", frexp(x, &exponent));
    printf(" %a", modf(x, &whole));
    printf(" %a", remquo(x, 0.75, &quotient));
    sincosf((float)x, &sine, &cosine);
    printf(" %d %a %d %.4f %.4f", exponent, whole, quotient % 8, sine, cosine);
    printf(" %a %a %d %ld %lld %.9f", ldexp(x, -3),
           scalblnf((float)x, 1L << 40), ilogb(x), lround(x), llrintf((float)x),
           jn(2, x));
}

int main(void) {
    const double values[] = {0,     -0.0, 0.3,   -0.5,     1,  2.5,
                             -7.25, 100,  1e-40, INFINITY, NAN};
    for (size_t i = 0; i < COUNT(values); i++) {
        double x = values[i];
        of_one(x);
        for (size_t j = 0; j < COUNT(values); j++)
            of_two(x, values[j]);
        if (isfinite(x))
            parts(x);
        printf(" %d %d %d %d %d %d %d\n", !isnan(x), isinf(-x), !signbit(x),
               fpclassify(x), fpclassify((float)x), !isnormal((float)x),
               isless(x, 1));
    }
    errno = 0;
    show(sqrt(values[3]), 0);
    printf(" %d", errno);
    show(exp(values[7] * 10), 0);
    printf(" %d %d %d\n", errno, div(-7, 2).rem, abs((int)values[6]));
    printf("%a %a %a %a %a %a %a %a %a %a %a %a %a\n", M_E, M_LOG2E, M_LOG10E,
           M_LN2, M_LN10, M_PI, M_PI_2, M_PI_4, M_1_PI, M_2_PI, M_2_SQRTPI,
           M_SQRT2, M_SQRT1_2);
    printf("%a %a %a %a\n", FLT_EPSILON, FLT_MIN, DBL_EPSILON, DBL_MAX);
    return 0;
}
