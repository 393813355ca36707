// mma.sync: D = A B + C. Unlike wmma's, its fragments have layouts that
// programs rely on, which the PTX ISA gives under "Matrix Fragments for mma".
#include "machine/numbers.h"
#include "machine/ops/matrix.h"

enum { MATRIX_A, MATRIX_B, MATRIX_C, MATRIX_D };

static const struct {
    unsigned m, k;
} shapes[] = {{8, 4}, {8, 16}, {16, 4}, {16, 8}, {16, 16}, {16, 32}};
#define SHAPE_NAMES "m8n8k4 m8n8k16 m16n8k4 m16n8k8 m16n8k16 m16n8k32"
#define N 8
#define MAX_SIDE 32

// The mode is the shape, and the variant this.
typedef union {
    struct {
        uint8_t a_type, b_type;
        bool a_by_columns, b_by_columns;
    };
    int variant;
} Factors;

typedef struct {
    unsigned row, column;
} Position;

typedef struct {
    int matrix;
    Type type;
    unsigned elements, per_register; // in each lane
    bool by_columns;
    bool is_quartered;
} Fragment;

// With FP16, m8n8k4 is four products at once, each made by a quarter of a warp.
static bool is_quartered(const Op *op) {
    return op->mode == 0 && (Factors){.variant = op->variant}.a_type == F16;
}

static Fragment fragment_of(const Op *op, int matrix) {
    Factors factors = {.variant = op->variant};
    unsigned m = shapes[op->mode].m, k = shapes[op->mode].k;
    const Type types[] = {factors.a_type, factors.b_type, op->source_type,
                          op->type};
    const unsigned sizes[] = {m * k, k * N, m * N, m * N};
    return (Fragment){.matrix = matrix,
                      .type = types[matrix],
                      .elements = sizes[matrix] / (is_quartered(op) ? 8 : 32),
                      .per_register = larger(1, 4 / type_size(types[matrix])),
                      .by_columns = matrix == MATRIX_A ? factors.a_by_columns
                                                       : factors.b_by_columns,
                      .is_quartered = is_quartered(op)};
}

static unsigned registers_of(Fragment f) {
    return f.elements / f.per_register;
}

// The four products' matrices are laid one below another, every N rows.
static Position position_in_quarter(const Fragment *f, unsigned lane,
                                    unsigned i) {
    unsigned top = lane / 4 % 4 * N, half = lane / 16 * 4, own = lane % 4;
    if (f->matrix == MATRIX_A && f->by_columns)
        return (Position){top + half + i, own};
    if (f->matrix == MATRIX_B)
        return f->by_columns ? (Position){top + i, half + own}
                             : (Position){top + own, half + i};
    if (f->type == F32)
        return (Position){top + half + (lane & 1) + (i & 2),
                          (i & 4) + (lane & 2) + (i & 1)};
    return (Position){top + half + own, i};
}

// Each group of four lanes shares a row of A, C and D, or a column of B. In 16
// rows of A, the registers go down before they go along.
static Position position_of_element(const Fragment *f, unsigned m,
                                    unsigned lane, unsigned i) {
    if (f->is_quartered)
        return position_in_quarter(f, lane, i);
    unsigned group = lane / 4, member = lane % 4, run = f->per_register;
    if (f->matrix >= MATRIX_C)
        return (Position){group + i / 2 * 8, 2 * member + i % 2};
    unsigned down = f->matrix == MATRIX_A ? m / 8 : 1, number = i / run;
    unsigned k = (number / down * 4 + member) * run + i % run;
    return f->matrix == MATRIX_A ? (Position){group + number % down * 8, k}
                                 : (Position){k, group};
}

typedef double Matrix[MAX_SIDE][MAX_SIDE];

static void unpack(const Warp *warp, const Op *op, int first, Fragment f,
                   Matrix matrix) {
    for (unsigned i = 0; i < f.elements; i++) {
        const Lanes *from = input(warp, op, first + (int)(i / f.per_register));
        unsigned shift = i % f.per_register * type_bits(f.type);
        for (unsigned lane = 0; lane < 32; lane++) {
            Position at = position_of_element(&f, shapes[op->mode].m, lane, i);
            uint64_t bits = from->lane[lane] >> shift;
            matrix[at.row][at.column] =
                is_real(f.type) ? widen(bits, f.type)
                                : (double)(int64_t)extend(bits, f.type);
        }
    }
}

static uint64_t bits_of_sum(const Op *op, double sum) {
    if (is_real(op->type))
        return narrow(sum, op->type, NEAREST);
    return op->saturates ? saturate((int64_t)sum, S32) : (uint64_t)(int64_t)sum;
}

static void pack(Warp *warp, const Op *op, Matrix matrix) {
    Fragment f = fragment_of(op, MATRIX_D);
    for (unsigned i = 0; i < f.elements; i++) {
        Lanes *to = output(warp, op, (int)(i / f.per_register));
        unsigned shift = i % f.per_register * type_bits(f.type);
        for (unsigned lane = 0; lane < 32; lane++) {
            Position at = position_of_element(&f, shapes[op->mode].m, lane, i);
            uint64_t bits = bits_of_sum(op, matrix[at.row][at.column]) &
                            low_bits(type_bits(f.type));
            to->lane[lane] = (shift ? to->lane[lane] : 0) | bits << shift;
        }
    }
}

// The ISA leaves the order and rounding of the sums open. Ours are in double.
bool run_mma(Warp *warp, const Op *op, uint32_t mask) {
    if (!is_whole_warp(warp, op, mask))
        return false;
    Matrix x[3] = {0};
    for (int matrix = MATRIX_A, first = 0; matrix <= MATRIX_C; matrix++) {
        Fragment f = fragment_of(op, matrix);
        unpack(warp, op, first, f, x[matrix]);
        first += (int)registers_of(f);
    }
    unsigned rows = is_quartered(op) ? 4 * N : shapes[op->mode].m;
    for (unsigned row = 0; row < rows; row++) {
        unsigned top = is_quartered(op) ? row / N * N : 0;
        for (unsigned k = 0; k < shapes[op->mode].k; k++)
            for (unsigned column = 0; column < N; column++)
                x[MATRIX_C][row][column] = fused_double(
                    x[MATRIX_A][row][k], x[MATRIX_B][top + k][column],
                    x[MATRIX_C][row][column]);
    }
    pack(warp, op, x[MATRIX_C]);
    return true;
}

static bool is_sum_of(Type sum, Type factor) {
    switch (factor) {
    case F16:
        return sum == F16 || sum == F32;
    case BF16:
    case TF32:
        return sum == F32;
    case F64:
        return sum == F64;
    default:
        return (factor == S8 || factor == U8) && sum == S32;
    }
}

// It is enough that every fragment fills the registers that it is given.
static bool bind_fragments(Decoder *d) {
    unsigned inputs = 0;
    for (int matrix = MATRIX_A; matrix <= MATRIX_C; matrix++) {
        unsigned registers = registers_of(fragment_of(d->op, matrix));
        if (registers == 0)
            return false;
        inputs += registers;
    }
    return inputs <= MAX_MMA_INPUTS && bind(d, true, (int)inputs) &&
           d->op->out_count == registers_of(fragment_of(d->op, MATRIX_D));
}

bool decode_mma(Decoder *d, const Form *form) {
    (void)form;
    Op *op = d->op;
    op->mode = take_one_of(d, SHAPE_NAMES);
    int a_layout = take_one_of(d, "row col"),
        b_layout = take_one_of(d, "row col");
    take_all_of(d, "sync aligned rn");
    op->saturates = take(d, "satfinite");
    if (op->mode < 0 || b_layout < 0 || d->type_count != 4 ||
        type_size(d->types[1]) != type_size(d->types[2]))
        return false;
    for (int factor = 1; factor <= 2; factor++)
        if (!is_sum_of(op->type, d->types[factor]) ||
            !is_sum_of(op->source_type, d->types[factor]))
            return false;
    op->variant =
        (Factors){{d->types[1], d->types[2], a_layout, b_layout}}.variant;
    op->run = run_mma;
    return (is_quartered(op) || (!a_layout && b_layout)) && bind_fragments(d);
}
