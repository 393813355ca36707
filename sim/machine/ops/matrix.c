// wmma. CUDA does not say which lane holds which element of a fragment, so we
// choose: the elements, row by row, are dealt out in runs, repeating if need
// be.
#include "machine/ops/matrix.h"
#include "machine/numbers.h"

enum { MATRIX_A, MATRIX_B, ACCUMULATOR };
#define BY_COLUMNS 4 // in the variant, with which matrix it is
#define MAX_ELEMENTS 512

static const struct {
    unsigned m, n, k;
} shapes[] = {{16, 16, 16}, {32, 8, 16}, {8, 32, 16}, {16, 16, 8}, {8, 8, 4}};
#define SHAPE_NAMES "m16n16k16 m32n8k16 m8n32k16 m16n16k8 m8n8k4"

typedef struct {
    Type type;
    unsigned rows, columns;
    unsigned registers, per_register;
} Fragment;

static Fragment fragment_of(const Op *op, int matrix, Type type) {
    unsigned m = shapes[op->mode].m, n = shapes[op->mode].n,
             k = shapes[op->mode].k;
    Fragment f = {type, matrix == MATRIX_B ? k : m, matrix == MATRIX_A ? k : n,
                  0, 1};
    if (type_size(type) < 4)
        f.per_register = 4 / type_size(type);
    f.registers = type == F16 && matrix != ACCUMULATOR
                      ? 8
                      : f.rows * f.columns / 32 / f.per_register;
    return f;
}

static unsigned per_lane(const Fragment *f) {
    return f->registers * f->per_register;
}

// Every fragment has a power of two of elements.
static unsigned element_index(const Fragment *f, unsigned lane, unsigned i) {
    return (lane * per_lane(f) + i) & (f->rows * f->columns - 1);
}

static unsigned shift_of(const Fragment *f, unsigned i) {
    return i * type_bits(f->type) % 32;
}

static void read_fragment(const Warp *warp, const Op *op, int first,
                          const Fragment *f, uint64_t *matrix) {
    for (unsigned i = 0; i < per_lane(f); i++)
        for (unsigned lane = 0; lane < 32; lane++)
            matrix[element_index(f, lane, i)] =
                input(warp, op, first + (int)(i / f->per_register))
                    ->lane[lane] >>
                shift_of(f, i);
}

static void write_fragment(Warp *warp, const Op *op, const Fragment *f,
                           const uint64_t *matrix) {
    for (unsigned i = 0; i < per_lane(f); i++)
        for (unsigned lane = 0; lane < 32; lane++) {
            uint64_t *to =
                &output(warp, op, (int)(i / f->per_register))->lane[lane];
            uint64_t bits = matrix[element_index(f, lane, i)] &
                            low_bits(type_bits(f->type));
            *to = (shift_of(f, i) ? *to : 0) | bits << shift_of(f, i);
        }
}

bool is_whole_warp(Warp *warp, const Op *op, uint32_t mask) {
    return mask == ALL_LANES ||
           stop_with(warp, op,
                     (Fault){.kind = PARTIAL_WARP, .lane = first_lane(mask)});
}

bool bring_together(Warp *warp, const Op *op, uint32_t mask) {
    if (!is_whole_warp(warp, op, mask))
        return false;
    NOTIFY(warp->launch, warp_met, warp, ALL_LANES);
    return true;
}

static bool move_matrix(Warp *warp, const Op *op, const Fragment *f,
                        AccessKind kind, uint64_t *matrix) {
    bool by_columns = op->variant & BY_COLUMNS;
    bool has_stride = op->in_count > 1 + (kind == WRITE ? f->registers : 0);
    uint64_t stride = has_stride
                          ? (uint32_t)input(warp, op, op->in_count - 1)->lane[0]
                      : by_columns ? f->rows
                                   : f->columns;
    Lanes addresses, values;
    Transfer what = {kind, type_size(f->type), 1, false, {&values}, {&values}};
    for (unsigned first = 0; first < f->rows * f->columns; first += 32) {
        for (unsigned lane = 0; lane < 32; lane++) {
            uint64_t row = (first + lane) / f->columns,
                     column = (first + lane) % f->columns;
            addresses.lane[lane] =
                input(warp, op, 0)->lane[0] +
                what.element * (by_columns ? column * stride + row
                                           : row * stride + column);
        }
        memcpy(&values, matrix + first, sizeof values);
        if (!transfer(warp, op, ALL_LANES, &addresses, op->offset,
                      op->in_shared, &what))
            return false;
        memcpy(matrix + first, &values, sizeof values);
    }
    return bring_together(warp, op, ALL_LANES);
}

static bool run_load(Warp *warp, const Op *op, uint32_t mask) {
    Fragment f = fragment_of(op, op->variant % BY_COLUMNS, op->type);
    uint64_t matrix[MAX_ELEMENTS] = {0};
    if (!bring_together(warp, op, mask) ||
        !move_matrix(warp, op, &f, READ, matrix))
        return false;
    write_fragment(warp, op, &f, matrix);
    return true;
}

static bool run_store(Warp *warp, const Op *op, uint32_t mask) {
    Fragment f = fragment_of(op, ACCUMULATOR, op->type);
    uint64_t matrix[MAX_ELEMENTS] = {0};
    read_fragment(warp, op, 1, &f, matrix);
    return bring_together(warp, op, mask) &&
           move_matrix(warp, op, &f, WRITE, matrix);
}

// The variant holds the types of A and B, a byte each; the source type is C's.
static void factors_of(const Op *op, Fragment f[3]) {
    f[0] = fragment_of(op, MATRIX_A, (Type)(op->variant & 255));
    f[1] = fragment_of(op, MATRIX_B, (Type)(op->variant >> 8));
    f[2] = fragment_of(op, ACCUMULATOR, op->source_type);
}

static bool run_multiply(Warp *warp, const Op *op, uint32_t mask) {
    if (!bring_together(warp, op, mask))
        return false;
    Fragment f[3], result = fragment_of(op, ACCUMULATOR, op->type);
    uint64_t bits[MAX_ELEMENTS] = {0};
    double x[3][MAX_ELEMENTS] = {0};
    factors_of(op, f);
    for (int i = 0, first = 0; i < 3; first += (int)f[i++].registers) {
        read_fragment(warp, op, first, &f[i], bits);
        for (unsigned e = 0; e < f[i].rows * f[i].columns; e++)
            x[i][e] = is_real(f[i].type) ? widen(bits[e], f[i].type)
                                         : (double)as_wide(bits[e], f[i].type);
    }
    unsigned n = result.columns, depth = f[0].columns;
    for (unsigned e = 0; e < result.rows * n; e++) {
        double sum = x[2][e];
        for (unsigned k = 0; k < depth; k++)
            sum =
                fused_double(x[0][e / n * depth + k], x[1][k * n + e % n], sum);
        bits[e] = is_real(op->type) ? narrow(sum, op->type, NEAREST)
                  : op->saturates   ? saturate((Wide)sum, op->type)
                                    : (uint64_t)(Wide)sum;
    }
    write_fragment(warp, op, &result, bits);
    return true;
}

static bool decode_multiply(Decoder *d) {
    Op *op = d->op;
    bool names_factors = d->type_count == 4;
    take_all_of(d, "row col rn");
    op->saturates = take(d, "satfinite");
    op->variant =
        names_factors ? (int)(d->types[1] | d->types[2] << 8) : F16 | F16 << 8;
    op->run = run_multiply;
    Fragment f[3];
    factors_of(op, f);
    for (int i = 0; i < 3; i++)
        if (!f[i].registers || is_real(f[i].type) != is_real(op->type))
            return false;
    return bind(d, true,
                (int)(f[0].registers + f[1].registers + f[2].registers)) &&
           op->out_count == fragment_of(op, ACCUMULATOR, op->type).registers;
}

static bool decode_wmma(Decoder *d, const Form *form) {
    (void)form;
    Op *op = d->op;
    op->mode = take_one_of(d, SHAPE_NAMES);
    take_all_of(d, "sync aligned");
    if (op->mode < 0 || !op->type)
        return false;
    if (take(d, "mma"))
        return decode_multiply(d);

    int is_store = take_one_of(d, "load store"),
        matrix = take_one_of(d, "a b c d");
    int layout = take_one_of(d, "row col");
    take_space(d);
    if (is_store < 0 || matrix < 0 || layout < 0 || is_store != (matrix == 3) ||
        !bind(d, !is_store, -1))
        return false;
    matrix -= is_store;
    op->variant = matrix + (layout ? BY_COLUMNS : 0);
    op->run = is_store ? run_store : run_load;
    unsigned registers = fragment_of(op, matrix, op->type).registers;
    return registers > 0 &&
           (is_store ? op->in_count > registers : op->out_count == registers);
}

const Form matrix_forms[] = {{"wmma", decode_wmma, 0, NULL, 0},
                             {"mma", decode_mma, 0, NULL, 0},
                             {"ldmatrix", decode_matrix_move, 0, NULL, READ},
                             {"stmatrix", decode_matrix_move, 0, NULL, WRITE},
                             {0}};
