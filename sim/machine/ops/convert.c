// cvt, between any two types.
#include "machine/decode.h"
#include "machine/numbers.h"
#include "machine/ops/variants.h"
#include "machine/rounding.h"

enum { TO_WHOLE = 1, STAYS_FINITE = 2 };

// .ftz applies to f32 only, on either side.
static double source_real(const Op *op, uint64_t bits) {
    Type type = op->source_type;
    double value = widen(
        op->flushes && type == F32 ? flush_subnormal(bits, type) : bits, type);
    return op->mode & TO_WHOLE ? rounded_to_whole(value, op->rounding) : value;
}

static uint64_t result_real(const Op *op, double value) {
    Type type = element_of(op->type);
    uint64_t bits = narrow(value, type, op->rounding);
    if (op->mode & STAYS_FINITE && isinf(widen(bits, type)))
        bits -= type == TF32 ? 0x2000 : 1;
    Op finish = {.saturates = op->saturates,
                 .clamps_negative = op->clamps_negative,
                 .flushes = op->flushes && type == F32};
    return finish_real(&finish, bits, type);
}

SCALAR(integer_to_integer) {
    Wide value = as_wide(in[0], op->source_type);
    return op->saturates ? saturate(value, op->type)
                         : extend((uint64_t)value, op->type);
}

SCALAR(integer_to_real) {
    Wide value = as_wide(in[0], op->source_type);
    double rounded =
        value < 0 ? (double)(int64_t)value : (double)(uint64_t)value;
    double lost = (double)(int64_t)(value - (Wide)rounded);
    return result_real(op, op->type == F64
                               ? redirect_double(rounded, lost, op->rounding)
                               : round_to_odd(rounded, lost));
}

SCALAR(real_to_integer) {
    double value = source_real(op, in[0]);
    if (isnan(value)) {
        bool is_long = op->source_type == F64 || type_size(op->type) == 8;
        return is_long ? extend(1ull << (type_bits(op->type) - 1), op->type)
                       : 0;
    }
    return saturate((Wide)fmax(-0x1p65, fmin(value, 0x1p65)), op->type);
}

// Most conversions give the standard NaN. These keep the sign and top bits.
static bool convert_nan(const Op *op, uint64_t bits, uint64_t *result) {
    uint64_t sign = bits >> 63, payload = bits & low_bits(52);
    if (op->saturates || !isnan(widen(bits, op->source_type)))
        return false;
    if (op->source_type == F64 && op->type == F32)
        *result = sign << 31 | 0x7FC00000 | payload >> 29;
    else if (op->source_type == F64 && op->type == F16)
        *result = sign << 15 | 0x7E00 | payload >> 42;
    else if (op->source_type == BF16 && op->type == F32)
        *result = bits << 16;
    else if (op->type == TF32)
        *result = bits & ~0x1FFF;
    else
        return false;
    return true;
}

SCALAR(real_to_real) {
    uint64_t nan;
    if (convert_nan(op, in[0], &nan))
        return nan;
    uint64_t result = result_real(op, source_real(op, in[0]));
    if (element_of(op->type) == op->type)
        return result;
    return result << 16 | result_real(op, source_real(op, in[1]));
}

static bool decode_conversion(Decoder *d, const Form *form) {
    Op *op = d->op;
    int whole = take_one_of(d, "rni rzi rmi rpi");
    if (whole >= 0)
        op->rounding = (Rounding)whole;
    else
        take_rounding(d);
    op->mode =
        (whole >= 0 ? TO_WHOLE : 0) | (take(d, "satfinite") ? STAYS_FINITE : 0);
    op->flushes = take(d, "ftz");
    op->saturates = take(d, "sat");
    op->clamps_negative = take(d, "relu");

    static Scalar *const ways[2][2] = {{integer_to_integer, integer_to_real},
                                       {real_to_integer, real_to_real}};
    Form chosen = *form;
    chosen.scalar = ways[is_real(op->source_type)][is_real(op->type)];
    return d->type_count == 2 &&
           bind_scalar(d, &chosen, element_of(op->type) == op->type ? 1 : 2,
                       chosen.scalar == integer_to_integer ? MOVES : COMPUTES);
}

const Form convert_forms[] = {{"cvt", decode_conversion, 1, NULL, CONVERT},
                              {0}};
