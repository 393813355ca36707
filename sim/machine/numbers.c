#include "machine/numbers.h"

typedef struct {
    int exponent_bits, fraction_bits;
    int padding; // zero bits below the fraction
} Format;

static Format format_of(Type type) {
    switch (type) {
    case F16:
        return (Format){5, 10, 0};
    case BF16:
        return (Format){8, 7, 0};
    case TF32:
        return (Format){8, 10, 13};
    case F64:
        return (Format){11, 52, 0};
    default:
        return (Format){8, 23, 0};
    }
}

double widen(uint64_t bits, Type type) {
    if (type == F64)
        return as_double(bits);
    if (type != F16)
        return as_float(type == BF16   ? bits << 16
                        : type == TF32 ? bits & ~0x1FFF
                                       : bits);
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                  : exponent ? (1024 + fraction) * 0x1p-25 * (1u << exponent)
                             : fraction * 0x1p-24;
    return bits & 0x8000 ? -size : size;
}

static bool rounds_up(uint64_t whole, double part, Rounding rounding,
                      bool is_negative) {
    if (rounding == NEAREST)
        return part > 0.5 || (part == 0.5 && whole & 1);
    if (rounding == NEAREST_AWAY)
        return part >= 0.5;
    return part > 0 && rounds_outward(rounding, is_negative);
}

uint64_t narrow(double value, Type type, Rounding rounding) {
    if (type == F64)
        return from_double(value);
    Format format = format_of(type);
    int width = format.exponent_bits + format.fraction_bits;
    uint64_t infinity = low_bits(format.exponent_bits) << format.fraction_bits;
    bool is_negative = signbit(value);
    if (isnan(value))
        return low_bits(width) << format.padding;

    uint64_t bits = isinf(value) ? infinity : 0;
    if (isfinite(value) && value != 0) {
        int lowest = 2 - (1 << (format.exponent_bits - 1));
        int exponent = ilogb(value) < lowest ? lowest : ilogb(value);
        double scaled = scalbn(fabs(value), format.fraction_bits - exponent);
        bits = (uint64_t)scaled;
        bits += rounds_up(bits, scaled - (double)bits, rounding, is_negative);
        bits += (uint64_t)(exponent - lowest) << format.fraction_bits;
        bool may_overflow = rounding == NEAREST || rounding == NEAREST_AWAY ||
                            rounds_outward(rounding, is_negative);
        bits = smaller(bits, infinity - !may_overflow);
    }
    return (bits | (uint64_t)is_negative << width) << format.padding;
}

uint64_t flush_subnormal(uint64_t bits, Type type) {
    Format format = format_of(type);
    int fraction = format.fraction_bits + format.padding;
    return bits >> fraction & low_bits(format.exponent_bits)
               ? bits
               : bits & ~low_bits(fraction);
}

uint64_t finish_real(const Op *op, uint64_t bits, Type type) {
    if (op->saturates || op->clamps_negative) {
        double value = widen(bits, type);
        if (op->saturates ? !(value > 0) : signbit(value) && !isnan(value))
            return 0;
        if (op->saturates && value > 1)
            return narrow(1, type, NEAREST);
    }
    return op->flushes ? flush_subnormal(bits, type) : bits;
}
