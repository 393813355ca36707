// Textures of every type in every mode, with texels over their whole range.
// README.md says how to record the results.
#include "results.h"
#include <cuda_fp16.h>
#include <numeric>

const int WIDTH = 13, HEIGHT = 7, POINTS = 32;

__global__ void sample(cudaTextureObject_t texture, const float2 *at, unsigned *out, bool is_flat) {
    float2 p = at[threadIdx.x];
    out[threadIdx.x] = is_flat ? tex1D<unsigned>(texture, p.x) : tex2D<unsigned>(texture, p.x, p.y);
}

// Most lie in or near the texture, some on the edges of texels, and a few far off.
float coordinate(int point, int size, bool is_normalized) {
    const float far[] = {1e9f, -1e9f, INFINITY, NAN};
    if (point < 4)
        return far[point];
    double position = (point % 2 ? random_fraction() : 4 * random_fraction() - 1.5) * size;
    position = point < 10 ? floor(2 * position) / 2 : position;
    return (float)(is_normalized ? position / size : position);
}

std::vector<unsigned> samples(cudaTextureObject_t texture, bool is_normalized, bool is_flat) {
    std::vector<float2> points;
    for (int i = 0; i < POINTS; i++)
        points.push_back({coordinate(i, WIDTH, is_normalized), coordinate(i, HEIGHT, is_normalized)});
    Buffer<float2> at(points);
    Buffer<unsigned> out(POINTS);
    sample<<<1, POINTS>>>(texture, at.data, out.data, is_flat);
    return out.read();
}

cudaTextureObject_t texture_of(cudaArray_t array, int choice, cudaTextureReadMode reading) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    resource.res.array.array = array;
    cudaTextureDesc how = {};
    how.addressMode[0] = how.addressMode[1] = cudaTextureAddressMode(choice % 4);
    how.normalizedCoords = choice / 4 % 2;
    how.filterMode = cudaTextureFilterMode(choice / 8);
    how.readMode = reading;
    cudaTextureObject_t texture;
    CHECK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    return texture;
}

// An interpolated value may be out by one step of its type. All else is exact.
void print_mode(cudaArray_t array, int choice, cudaTextureReadMode reading, double spread, double step, bool is_flat) {
    cudaTextureObject_t texture = texture_of(array, choice, reading);
    for (unsigned bits : samples(texture, choice / 4 % 2, is_flat)) {
        float real;
        memcpy(&real, &bits, sizeof real);
        print_result(spread ? (double)real : bits, choice / 8 ? spread * step : 0);
    }
    puts("");
    CHECK(cudaDestroyTextureObject(texture));
}

// The spread is from the least value that can be read to the greatest, or 0 for
// integers. The texels are any bits at all, or else uniform over that spread.
template <class T>
void print_type(const char *name, cudaChannelFormatKind kind, cudaTextureReadMode reading, double spread, bool has_any_bits = true) {
    std::vector<T> texels(WIDTH * HEIGHT);
    for (T &texel : texels)
        texel = has_any_bits ? any_value<T>() : (T)((random_fraction() - 0.5) * spread);
    cudaChannelFormatDesc format = {8 * sizeof(T), 0, 0, 0, kind};
    double step = reading ? 1.01 / 65535 : sizeof(T) == 2 ? 0x1p-11 : 0x1p-24;
    bool can_interpolate = reading || !has_any_bits;
    for (int height : {0, HEIGHT}) {
        cudaArray_t array;
        size_t row = WIDTH * sizeof(T);
        CHECK(cudaMallocArray(&array, &format, WIDTH, height));
        CHECK(cudaMemcpy2DToArray(array, 0, 0, texels.data(), row, row, height ? height : 1, cudaMemcpyHostToDevice));
        for (int choice = 0; choice < (can_interpolate ? 16 : 8); choice++) {
            printf("%s/%dd/%d", name, height ? 2 : 1, choice);
            print_mode(array, choice, reading, spread, step, height == 0);
        }
        CHECK(cudaFreeArray(array));
    }
}

// Each texel holds its own number, and is read just beyond its left edge. That
// shows how many bits of a normalised coordinate count.
void print_edges(int width) {
    std::vector<unsigned> texels(width);
    std::iota(texels.begin(), texels.end(), 0);
    cudaChannelFormatDesc format = cudaCreateChannelDesc<unsigned>();
    cudaArray_t array;
    CHECK(cudaMallocArray(&array, &format, width));
    CHECK(cudaMemcpy2DToArray(array, 0, 0, texels.data(), 4 * width, 4 * width, 1, cudaMemcpyHostToDevice));
    std::vector<float2> points;
    for (int i = 0; i < 128; i++)
        points.push_back({(float)((double)(random_bits() % width) / width + ldexp(random_fraction(), -18 - i % 8))});
    Buffer<float2> at(points);
    Buffer<unsigned> out(points.size());
    sample<<<1, points.size()>>>(texture_of(array, 4, cudaReadModeElementType), at.data, out.data, true);
    printf("edges/%d", width);
    for (unsigned number : out.read())
        print_result(number, 0);
    puts("");
}

int main() {
    const auto SIGNED = cudaChannelFormatKindSigned, UNSIGNED = cudaChannelFormatKindUnsigned, REAL = cudaChannelFormatKindFloat;
    const auto AS_IT_IS = cudaReadModeElementType, SCALED = cudaReadModeNormalizedFloat;
    print_type<int8_t>("s8", SIGNED, AS_IT_IS, 0);
    print_type<uint16_t>("u16", UNSIGNED, AS_IT_IS, 0);
    print_type<int32_t>("s32", SIGNED, AS_IT_IS, 0);
    print_type<int8_t>("s8-scaled", SIGNED, SCALED, 2);
    print_type<uint8_t>("u8-scaled", UNSIGNED, SCALED, 1);
    print_type<int16_t>("s16-scaled", SIGNED, SCALED, 2);
    print_type<uint16_t>("u16-scaled", UNSIGNED, SCALED, 1);
    print_type<half>("f16-any", REAL, AS_IT_IS, INFINITY);
    print_type<half>("f16-great", REAL, AS_IT_IS, 130000, false);
    print_type<float>("f32-any", REAL, AS_IT_IS, INFINITY);
    print_type<float>("f32-least", REAL, AS_IT_IS, 0x1p-120, false);
    print_type<float>("f32", REAL, AS_IT_IS, 2, false);
    print_type<float>("f32-great", REAL, AS_IT_IS, 0x1p128, false);
    for (int width : {3, 1000, 8191, 8193, 32769, 65535, 65537, 100003})
        print_edges(width);
}
