// tex, in one and two dimensions, by the rules that the CUDA Programming Guide
// gives under "Texture Fetching". It leaves the rounding open, so that is as an
// H100's was measured to be. Texels are read like any other global memory, so
// that the same checks apply.
#include "machine/decode.h"
#include "machine/numbers.h"

#define CHANNELS 4
#define WEIGHT_STEPS 256 // a weight has eight bits of fraction
#define OUTSIDE (-1)

// The two texels that lie round a coordinate, and the second one's weight.
typedef struct {
    int64_t indices[2];
    int weight;
} Neighbours;

static int64_t addressed(int64_t index, int64_t size, AddressMode mode) {
    if (index >= 0 && index < size)
        return index;
    if (mode == BORDER)
        return OUTSIDE;
    if (mode == CLAMP)
        return index < 0 ? 0 : size - 1;
    int64_t period = mode == WRAP ? size : 2 * size;
    index = (index % period + period) % period;
    return index < size ? index : period - 1 - index;
}

// In texels. Beyond the limit every float is an even whole number, so the limit
// is as good as any of them, and fits an integer.
static double position_on(const Texture *texture, int axis, float coordinate) {
    const double limit = 1 << 25;
    double position =
        isnan(coordinate) ? 0 : fmax(-limit, fmin(coordinate, limit));
    if (!texture->scales_coordinates)
        return position;
    // A normalised coordinate is cut to fixed point before it is scaled.
    int64_t size = texture->size[axis];
    int bits = 21 + (size > 1 << 13) + (size > 1 << 16);
    return ldexp(floor(ldexp(position, bits)), -bits) * (double)size;
}

// tex1D is tex2D with a y of 0, so it too can blend in the border above.
static Neighbours neighbours_on(const Warp *warp, const Op *op,
                                const Texture *texture, int axis,
                                unsigned lane) {
    uint64_t bits = axis < op->mode ? input(warp, op, 1 + axis)->lane[lane] : 0;
    int64_t index = (int32_t)bits;
    int weight = 0;
    if (op->source_type == F32) {
        double position = position_on(texture, axis, as_float(bits));
        position -= texture->interpolates ? 0.5 : 0;
        index = (int64_t)floor(position);
        if (texture->interpolates)
            weight = (int)round((position - floor(position)) * WEIGHT_STEPS);
    }
    return (Neighbours){
        {addressed(index, texture->size[axis], texture->modes[axis]),
         addressed(index + 1, texture->size[axis], texture->modes[axis])},
        weight};
}

// The product of two weights is rounded to eight bits too. The other corners
// get what is left, so that the four add up to 1.
static double weight_of_corner(unsigned number, int across, int down) {
    int both = (across * down + WEIGHT_STEPS / 2) / WEIGHT_STEPS;
    const int weights[] = {WEIGHT_STEPS - across - down + both, across - both,
                           down - both, both};
    return (double)weights[number] / WEIGHT_STEPS;
}

// From what is stored to what a register gets.
static uint32_t promoted(const Texture *texture, uint64_t bits) {
    Type type = texture->type;
    if (type == F16)
        return bits_of_float((float)widen(bits, F16));
    if (!texture->scales_values)
        return (uint32_t)bits;
    float most = (float)low_bits(type_bits(type) - is_signed(type));
    return bits_of_float(fmaxf(-1, (float)(int64_t)bits / most));
}

// One of the four texels round each lane's point.
typedef struct {
    double weights[32];
    Lanes values[CHANNELS];
} Corner;

// A texel of no weight is not read, since it may not have been written.
static bool read_corner(Warp *warp, const Op *op, const Texture *texture,
                        uint32_t lanes, Neighbours (*around)[2],
                        unsigned number, Corner *corner) {
    unsigned element = type_size(texture->type);
    uint32_t inside = 0;
    Lanes addresses = {0};
    EACH_LANE (lane, lanes) {
        const Neighbours *across = &around[lane][0], *down = &around[lane][1];
        int64_t x = across->indices[number % 2], y = down->indices[number / 2];
        corner->weights[lane] =
            weight_of_corner(number, across->weight, down->weight);
        if (corner->weights[lane] != 0 && x != OUTSIDE && y != OUTSIDE)
            inside |= 1u << lane;
        addresses.lane[lane] = texture->base + y * texture->pitch +
                               x * element * texture->channels;
    }
    Lanes *values = corner->values;
    Transfer what = {READ, element, texture->channels, is_signed(texture->type),
                     .targets = {values, values + 1, values + 2, values + 3}};
    if (!transfer(warp, op, inside, &addresses, 0, false, &what))
        return false;
    for (unsigned i = 0; i < texture->channels; i++)
        EACH_LANE (lane, lanes)
            values[i].lane[lane] = inside >> lane & 1
                                       ? promoted(texture, values[i].lane[lane])
                                       : texture->border[i];
    return true;
}

// A blend is only as precise as a texel, or 16 bits for scaled integers.
static uint64_t rounded(const Texture *texture, double sum) {
    if (texture->type == F32)
        return flush_subnormal(from_float((float)sum), F32);
    if (texture->type == F16)
        return from_float((float)widen(narrow(sum, F16, NEAREST), F16));
    double steps = (double)low_bits(16 - is_signed(texture->type));
    return from_float((float)(round(sum * steps) / steps));
}

static uint64_t blended(const Texture *texture, const Corner *corners,
                        unsigned channel, unsigned lane) {
    if (!texture->interpolates)
        return corners->values[channel].lane[lane];
    double sum = 0;
    for (const Corner *corner = corners; corner < corners + 4; corner++)
        if (corner->weights[lane] != 0)
            sum += corner->weights[lane] *
                   as_float(flush_subnormal(corner->values[channel].lane[lane],
                                            F32));
    return rounded(texture, sum);
}

static bool sample(Warp *warp, const Op *op, const Texture *texture,
                   uint32_t lanes, Lanes *results) {
    Neighbours around[32][2];
    EACH_LANE (lane, lanes)
        for (int axis = 0; axis < 2; axis++)
            around[lane][axis] = neighbours_on(warp, op, texture, axis, lane);
    Corner corners[4];
    unsigned count = texture->interpolates ? 4 : 1;
    for (unsigned i = 0; i < count; i++)
        if (!read_corner(warp, op, texture, lanes, around, i, &corners[i]))
            return false;
    for (unsigned i = 0; i < CHANNELS; i++)
        EACH_LANE (lane, lanes)
            results[i].lane[lane] =
                i < texture->channels ? blended(texture, corners, i, lane) : 0;
    return true;
}

static FaultKind objection(const Op *op, const Texture *texture) {
    if (!texture)
        return BAD_TEXTURE;
    return texture->is_linear_memory && (op->mode > 1 || op->source_type == F32)
               ? WRONG_TEXTURE_CALL
               : NO_FAULT;
}

// Lanes that name different textures are served in groups.
static bool run_texture(Warp *warp, const Op *op, uint32_t mask) {
    const uint64_t *handles = input(warp, op, 0)->lane;
    Lanes results[CHANNELS];
    for (uint32_t left = mask, group; left; left &= ~group) {
        int first = first_lane(left);
        group = 0;
        EACH_LANE (lane, left)
            group |= (uint32_t)(handles[lane] == handles[first]) << lane;
        const Launch *launch = warp->launch;
        const Texture *texture =
            launch->find_texture ? launch->find_texture(handles[first]) : NULL;
        FaultKind kind = objection(op, texture);
        if (kind)
            return stop_with(warp, op, (Fault){.kind = kind, .lane = first});
        if (!sample(warp, op, texture, group, results))
            return false;
    }
    for (int i = 0; i < CHANNELS; i++)
        EACH_LANE (lane, mask)
            output(warp, op, i)->lane[lane] = results[i].lane[lane];
    return true;
}

// The mode is the number of dimensions.
static bool decode_texture(Decoder *d, const Form *form) {
    (void)form;
    Op *op = d->op;
    op->mode = 1 + take_one_of(d, "1d 2d");
    op->role = LOADS;
    op->run = run_texture;
    return op->mode > 0 && take(d, "v4") && d->type_count == 2 &&
           type_size(op->type) == 4 &&
           (op->source_type == F32 || op->source_type == S32) &&
           bind(d, true, 1 + op->mode) && op->out_count == CHANNELS;
}

const Form texture_forms[] = {{"tex", .decode = decode_texture}, {0}};
