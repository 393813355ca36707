// Holds the rounding and the fused multiply-add that are done in software to
// this processor's own, on seeded operands that favour the hard cases.
#include "machine/rounding.h"
#include "machine/numbers.h"
#include <fenv.h>
#include <stdio.h>

#define ROUNDS 400000

static const int modes[] = {[NEAREST] = FE_TONEAREST,
                            [TO_ZERO] = FE_TOWARDZERO,
                            [DOWN] = FE_DOWNWARD,
                            [UP] = FE_UPWARD};
static unsigned failures;

// Volatile, so that the compiler leaves the arithmetic where it is written.
static volatile double a, b, c, wanted;

static uint64_t below(uint64_t limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 11) % limit;
}

// Exponents gather at both ends and in the middle, and fractions are often
// short or nearly full.
static double operand(Type type) {
    unsigned length = type == F32 ? 23 : 52, top = type == F32 ? 255 : 2047;
    uint64_t near = below(4) ? below(length + 8) : 0;
    uint64_t exponents[] = {near,           top - near,     top / 2 + near,
                            top / 2 - near, top / 4 - near, below(top)};
    uint64_t fraction = below(1ull << length) & ~low_bits(below(length + 2));
    if (below(4) == 0)
        fraction = (fraction - 1) & low_bits(length);
    return widen(below(2) << (type_bits(type) - 1) |
                     exponents[below(COUNT(exponents))] << length | fraction,
                 type);
}

static void choose_operands(Type type) {
    a = operand(type);
    b = operand(type);
    c = below(3) ? operand(type) : widen(narrow(-a * b, type, NEAREST), type);
}

static void compare(const char *what, Rounding rounding, double got) {
    if (from_double(got) == from_double(wanted) ||
        (isnan(got) && isnan(wanted)))
        return;
    if (++failures <= 20)
        printf("%s in mode %d of %a, %a, %a is %a, not %a\n", what, rounding, a,
               b, c, got, wanted);
}

#define COMPARE(ours, theirs)                                                  \
    do {                                                                       \
        fesetround(modes[rounding]);                                           \
        wanted = (theirs);                                                     \
        fesetround(FE_TONEAREST);                                              \
        compare(#theirs, rounding, ours);                                      \
    } while (0)

static void try_doubles(Rounding rounding) {
    choose_operands(F64);
    COMPARE(rounding == NEAREST ? emulated_fma(a, b, c)
                                : directed_fma(a, b, c, rounding),
            fma(a, b, c));
    COMPARE(directed_quotient(a, b, rounding), a / b);
    COMPARE(directed_root(a, rounding), sqrt(a));
    COMPARE(directed_float(a, rounding), (float)a);
    COMPARE(rounded_to_whole(a, rounding), nearbyint(a));
    if (rounding != NEAREST) {
        COMPARE(directed_fma(a, 1, b, rounding), a + b);
        COMPARE(directed_fma(a, b, copysign(0, a * b), rounding), a * b);
    }
}

static void try_floats(Rounding rounding) {
    choose_operands(F32);
    COMPARE(
        rounding == NEAREST
            ? emulated_fmaf((float)a, (float)b, (float)c)
            : directed_float(sum_for_narrowing(a * b, c, rounding), rounding),
        fmaf((float)a, (float)b, (float)c));
    COMPARE(directed_float(a / b, rounding), (float)a / (float)b);
    COMPARE(directed_float(sqrt(a), rounding), sqrtf((float)a));
}

int main(void) {
    for (int round = 0; round < ROUNDS; round++)
        for (Rounding rounding = NEAREST; rounding <= UP; rounding++) {
            try_doubles(rounding);
            try_floats(rounding);
        }
    printf("%u wrong\n", failures);
    return failures > 0;
}
