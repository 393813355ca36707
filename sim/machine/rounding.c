#include "machine/rounding.h"
#include "machine/numbers.h"

__extension__ typedef unsigned __int128 Digits;

// digits * 2^exponent. The lowest digit is set if any below it were dropped.
typedef struct {
    Digits digits;
    int exponent;
    bool is_negative;
} Exact;

// What to add to the bits of the nearest number, whose size grows with them.
static int correction(bool is_negative, double lost, Rounding rounding) {
    if (!(lost < 0 || lost > 0) || rounding == NEAREST)
        return 0;
    bool is_too_small = (lost < 0) == is_negative;
    return is_too_small - !rounds_outward(rounding, is_negative);
}

double redirect_double(double nearest, double lost, Rounding rounding) {
    return as_double(from_double(nearest) +
                     correction(signbit(nearest), lost, rounding));
}

float directed_float(double value, Rounding rounding) {
    float nearest = (float)value;
    return as_float(bits_of_float(nearest) +
                    correction(signbit(nearest), value - nearest, rounding));
}

// An exact zero takes its sign from the rounding.
static double zero_sum(double a, double b, Rounding rounding) {
    return rounding == DOWN ? -(-a - b) : a + b;
}

double sum_for_narrowing(double a, double b, Rounding rounding) {
    return a + b == 0 ? zero_sum(a, b, rounding) : sum_rounded_to_odd(a, b);
}

static Exact exact(double value) {
    int exponent;
    double fraction = frexp(fabs(value), &exponent);
    return (Exact){(uint64_t)(fraction * 0x1p53), exponent - 53,
                   signbit(value)};
}

static Digits shifted_right(Digits digits, int count) {
    if (count >= 128)
        return digits != 0;
    return digits >> count | (digits >> count << count != digits);
}

// a * b + c, all finite. Both terms are moved up to about bit 125, so digits
// are dropped only from one that is far too small to cancel the other.
static Exact exact_fma(double a, double b, double c) {
    Exact x = exact(a), y = exact(b), z = exact(c);
    Exact product = {x.digits * y.digits << 20, x.exponent + y.exponent - 20,
                     x.is_negative != y.is_negative};
    Exact addend = {z.digits << 73, z.exponent - 73, z.is_negative};
    if (!product.digits || !addend.digits)
        return product.digits ? product : addend;
    Exact high = product.exponent > addend.exponent ? product : addend;
    Exact low = product.exponent > addend.exponent ? addend : product;
    low.digits = shifted_right(low.digits, high.exponent - low.exponent);
    if (high.is_negative == low.is_negative)
        high.digits += low.digits;
    else if (high.digits >= low.digits)
        high.digits -= low.digits;
    else
        high =
            (Exact){low.digits - high.digits, high.exponent, low.is_negative};
    return high;
}

static double sign_of(Exact value) {
    return !value.digits ? 0 : value.is_negative ? -1 : 1;
}

static int length_of(Digits digits) {
    uint64_t high = (uint64_t)(digits >> 64);
    return high ? 128 - __builtin_clzll(high)
                : 64 - __builtin_clzll((uint64_t)digits);
}

static double rounded(Exact value, Rounding rounding) {
    const int least_unit = -1074;
    const uint64_t infinity = from_double(INFINITY);
    int unit = value.exponent + length_of(value.digits) - 53;
    unit = unit < least_unit ? least_unit : unit;

    // One digit more than fits, to say whether anything is lost.
    int excess = unit - value.exponent - 1;
    uint64_t kept =
        (uint64_t)(excess < 0 ? value.digits << -excess
                              : shifted_right(value.digits, excess));
    bool is_outward = rounds_outward(rounding, value.is_negative);
    uint64_t bits = (smaller(unit - least_unit, 2047) << 52) + (kept >> 1) +
                    (is_outward && kept & 1);
    return as_double(smaller(bits, infinity - !is_outward) |
                     (uint64_t)value.is_negative << 63);
}

double directed_fma(double a, double b, double c, Rounding rounding) {
    if (!isfinite(a) || !isfinite(b) || !isfinite(c))
        return fused_double(a, b, c);
    Exact sum = exact_fma(a, b, c);
    return sum.digits ? rounded(sum, rounding) : zero_sum(a * b, c, rounding);
}

double directed_quotient(double a, double b, Rounding rounding) {
    double nearest = a / b;
    if (!isfinite(a) || !isfinite(b) || b == 0)
        return nearest;
    double lost =
        isinf(nearest) ? -nearest : sign_of(exact_fma(-nearest, b, a)) * b;
    return redirect_double(nearest, lost, rounding);
}

double directed_root(double a, Rounding rounding) {
    double nearest = sqrt(a);
    if (!isfinite(nearest))
        return nearest;
    return redirect_double(nearest, sign_of(exact_fma(-nearest, nearest, a)),
                           rounding);
}

double rounded_to_whole(double value, Rounding rounding) {
    return rounding == DOWN      ? floor(value)
           : rounding == UP      ? ceil(value)
           : rounding == NEAREST ? nearbyint(value)
                                 : trunc(value);
}
