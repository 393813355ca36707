// The device's math library, and CUDA's additions to the host's. Each line has
// a name and values, which the test compares within a tolerance.
#include <stdio.h>

#define POINTS 16
#define MAX_FUNCTIONS 100

struct Row {
    char name[16];
    double wide[POINTS];
    float narrow[POINTS];
};

__managed__ Row rows[MAX_FUNCTIONS];

__host__ __device__ __noinline__ void keep(Row *row, int i, const char *name,
                                           double wide, float narrow) {
    for (int at = 0; i == 0 && name[at]; at++)
        row->name[at] = name[at];
    row->wide[i] = wide;
    row->narrow[i] = narrow;
}

#define KEEP(name, wide, narrow) keep(row++, i, #name, wide, narrow)
#define ONE(name) KEEP(name, name(x), name##f(s))
#define TWO(name) KEEP(name, name(x, y), name##f(s, t))
#define POINT                                                                  \
    const double points[POINTS] = {0,     -0.0, 1e-30,    0.3, -0.45, 0.5,     \
                                   0.999, 1,    -1,       1.7, 2.5,   -6.25,   \
                                   30.5,  1e5,  INFINITY, NAN};                \
    double x = points[i], y = points[(5 * i + 3) % POINTS];                    \
    float s = (float)x, t = (float)y

// clang-format off
__host__ __device__ Row *additions(Row *row, int i) {
    POINT;
    ONE(rsqrt); ONE(rcbrt); ONE(sinpi); ONE(cospi); ONE(erfinv); ONE(erfcinv);
    ONE(erfcx); ONE(normcdf); ONE(normcdfinv);
    KEEP(min, min(x, y), max(s, t));
    return row;
}

__global__ void try_all(Row *row) {
    int i = threadIdx.x, n, m;
    POINT;
    double a, b, xs[] = {x, 2, 3};
    float p, q, ss[] = {s, 2, 3};
    row = additions(row, i);
    ONE(acos); ONE(acosh); ONE(asin); ONE(asinh); ONE(atan); ONE(atanh);
    ONE(cbrt); ONE(ceil); ONE(cos); ONE(cosh); ONE(erf); ONE(erfc); ONE(exp);
    ONE(exp2); ONE(exp10); ONE(expm1); ONE(fabs); ONE(floor); ONE(j0); ONE(j1);
    ONE(lgamma); ONE(log); ONE(log10); ONE(log1p); ONE(log2); ONE(logb);
    ONE(nearbyint); ONE(rint); ONE(round); ONE(sin); ONE(sinh); ONE(sqrt);
    ONE(tan); ONE(tanh); ONE(tgamma); ONE(trunc); ONE(y0); ONE(y1); ONE(ilogb);
    ONE(lrint); ONE(llround); ONE(cyl_bessel_i0); ONE(cyl_bessel_i1);
    TWO(atan2); TWO(copysign); TWO(fdim); TWO(fmax); TWO(fmin); TWO(fmod);
    TWO(hypot); TWO(rhypot); TWO(nextafter); TWO(pow); TWO(remainder);
    KEEP(fma, fma(x, y, 2.0), fma(s, t, 2.0f));
    KEEP(ldexp, ldexp(x, i - 5), scalblnf(s, i));
    KEEP(jn, jn(3, x + 2), ynf(2, s));
    KEEP(norm, norm(3, xs), rnormf(3, ss));
    KEEP(norm3d, norm3d(x, 1, 2), rnorm4df(s, 1, 2, 3));
    KEEP(frexp, frexp(x, &n), frexp(s, &m)); KEEP(exponent, n, m);
    KEEP(modf, modf(x, &a), modf(s, &p)); KEEP(whole, a, p);
    KEEP(remquo, remquo(i * 1.3, 0.7, &n), remquo(i * 1.3f, -0.7f, &m));
    KEEP(quotient, n % 8, m % 8);
    sincos(x, &a, &b); sincospif(s, &p, &q); KEEP(sine, a, p); KEEP(cosine, b, q);
    KEEP(mixed_pow, pow(s, 3), pow(2, i));
    KEEP(tests, isnan(x) + 2 * isinf(x), isfinite(s) + 2 * signbit(s));
}
// clang-format on

int main() {
    for (int i = 0; i < POINTS; i++)
        additions(rows, i);
    try_all<<<1, POINTS>>>(rows + 10);
    cudaDeviceSynchronize();
    for (const Row *row = rows; row->name[0]; row++)
        for (int i = 0; i < POINTS; i++)
            printf("%s[%d] %.17g %.9g\n", row->name, i, row->wide[i],
                   row->narrow[i]);
    return 0;
}
