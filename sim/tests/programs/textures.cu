// Texture objects, against the rules in the CUDA Programming Guide.
#include "buffer.h"
#include <cmath>
#include <cstdint>
#include <cuda_fp16.h>

const int WIDTH = 13, HEIGHT = 7, POINTS = 301;
const float BORDER = -5;

template <class T>
__global__ void fetch(cudaTextureObject_t texture, T *out, int first) {
    out[threadIdx.x] = tex1Dfetch<T>(texture, first + (int)threadIdx.x);
}

template <class T>
__global__ void sample(cudaTextureObject_t texture, const float2 *at, T *out,
                       bool is_flat) {
    float2 p = at[threadIdx.x];
    out[threadIdx.x] =
        is_flat ? tex1D<T>(texture, p.x) : tex2D<T>(texture, p.x, p.y);
}

__global__ void alternate(cudaTextureObject_t even, cudaTextureObject_t odd) {
    int i = threadIdx.x;
    DEVICE_EXPECT(tex1Dfetch<int>(i % 2 ? odd : even, i) == (i % 2 ? -i : i));
}

cudaTextureObject_t created(cudaResourceDesc resource,
                            cudaTextureDesc sampling) {
    cudaTextureObject_t texture;
    CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
    return texture;
}

template <class T>
cudaResourceDesc
linear(const Buffer<T> &memory,
       cudaChannelFormatDesc format = cudaCreateChannelDesc<T>()) {
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {memory.data, format, memory.bytes};
    return resource;
}

// From the element before the first to the one after the last.
template <class T>
std::vector<T> fetched(cudaResourceDesc resource, int count,
                       cudaTextureReadMode mode) {
    cudaTextureDesc sampling = {};
    sampling.readMode = mode;
    cudaTextureObject_t texture = created(resource, sampling);
    Buffer<T> out(count + 2);
    fetch<<<1, count + 2>>>(texture, out.data, -1);
    std::vector<T> result = out.read();
    CHECK(cudaDestroyTextureObject(texture));
    return result;
}

void formats() {
    Buffer<signed char> bytes(std::vector<signed char>{-128, -127, 0, 127});
    EXPECT(fetched<signed char>(linear(bytes), 4, cudaReadModeElementType) ==
           std::vector<signed char>{0, -128, -127, 0, 127, 0});
    EXPECT(fetched<float>(linear(bytes), 4, cudaReadModeNormalizedFloat) ==
           std::vector<float>{0, -1, -1, 0, 1, 0});

    Buffer<ushort2> pairs(std::vector<ushort2>{{65535, 13107}});
    float2 pair =
        fetched<float2>(linear(pairs), 1, cudaReadModeNormalizedFloat)[1];
    EXPECT(pair.x == 1 && fabsf(pair.y - 0.2f) < 1e-7f);

    Buffer<int4> fours(std::vector<int4>{{1, -2, 3, INT32_MIN}});
    int4 four = fetched<int4>(linear(fours), 1, cudaReadModeElementType)[1];
    EXPECT(four.x == 1 && four.y == -2 && four.z == 3 && four.w == INT32_MIN);

    Buffer<half> halves(std::vector<half>{half(-1.5f), half(65504.f)});
    EXPECT(fetched<float>(linear(halves, cudaCreateChannelDescHalf()), 2,
                          cudaReadModeElementType) ==
           std::vector<float>{0, -1.5f, 65504, 0});
}

void two_textures_in_a_warp() {
    std::vector<int> up, down;
    for (int i = 0; i < 40; i++)
        up.push_back(i), down.push_back(-i);
    Buffer<int> even(up), odd(down);
    alternate<<<3, 40>>>(created(linear(even), {}), created(linear(odd), {}));
}

float texel(int x, int y) {
    return (x * 37 + y * 101) % 64;
}

// -1 for the border.
int folded(int i, int size, cudaTextureAddressMode mode, bool is_normalized) {
    while (i < 0 || i >= size) {
        if (mode == cudaAddressModeBorder)
            return -1;
        if (mode == cudaAddressModeClamp || !is_normalized)
            return i < 0 ? 0 : size - 1;
        if (mode == cudaAddressModeWrap)
            i += i < 0 ? size : -size;
        else
            i = i < 0 ? -1 - i : 2 * size - 1 - i;
    }
    return i;
}

// The point is in texels.
double wanted(const cudaTextureDesc &how, double x, double y, bool is_flat) {
    auto at = [&](double i, double j) {
        int column =
            folded(floor(i), WIDTH, how.addressMode[0], how.normalizedCoords);
        int row = folded(floor(j), is_flat ? 1 : HEIGHT, how.addressMode[1],
                         how.normalizedCoords);
        return column < 0 || row < 0 ? BORDER : texel(column, row);
    };
    if (is_flat) // tex1D is tex2D at the top edge of a single row
        y = 0;
    if (how.filterMode == cudaFilterModePoint)
        return at(x, y);
    x -= 0.5, y -= 0.5;
    double a = x - floor(x), b = y - floor(y);
    return (1 - a) * (1 - b) * at(x, y) + a * (1 - b) * at(x + 1, y) +
           (1 - a) * b * at(x, y + 1) + a * b * at(x + 1, y + 1);
}

// An odd number of 16ths is on no boundary, and a weight holds the product of
// two such exactly.
float random_position(int size) {
    return (2 * (rand() % (40 * size)) + 1) / 16.f - 2 * size;
}

void try_sampling(cudaResourceDesc resource, cudaTextureDesc how,
                  bool is_flat) {
    std::vector<float2> points(POINTS), given;
    for (float2 &p : points) {
        p = {random_position(WIDTH), random_position(HEIGHT)};
        given.push_back(how.normalizedCoords ? float2{p.x / WIDTH, p.y / HEIGHT}
                                             : p);
    }
    Buffer<float2> at(given);
    Buffer<float> out(POINTS);
    cudaTextureObject_t texture = created(resource, how);
    sample<<<1, POINTS>>>(texture, at.data, out.data, is_flat);
    std::vector<float> got = out.read();
    CHECK(cudaDestroyTextureObject(texture));
    for (int i = 0; i < POINTS; i++)
        EXPECT(fabs(got[i] - wanted(how, points[i].x, points[i].y, is_flat)) <
               1e-4);
}

void try_every_mode(cudaResourceDesc resource, bool is_flat) {
    for (int choice = 0; choice < 16; choice++) {
        cudaTextureDesc how = {};
        how.addressMode[0] = cudaTextureAddressMode(choice % 4);
        how.addressMode[1] = cudaTextureAddressMode((choice + 1) % 4);
        how.filterMode = cudaTextureFilterMode(choice / 4 % 2);
        how.normalizedCoords = choice / 8;
        how.borderColor[0] = BORDER;
        try_sampling(resource, how, is_flat);
    }
}

const size_t ROW = WIDTH * sizeof(float);

std::vector<float> picture() {
    std::vector<float> texels;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        texels.push_back(texel(i % WIDTH, i / WIDTH));
    return texels;
}

cudaArray_t new_array(int height) {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray_t array;
    CHECK(cudaMallocArray(&array, &format, WIDTH, height));
    return array;
}

void in_array(int height) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaArray_t array = resource.res.array.array = new_array(height);
    CHECK(cudaMemcpy2DToArray(array, 0, 0, picture().data(), ROW, ROW,
                              height ? height : 1, cudaMemcpyHostToDevice));
    try_every_mode(resource, height == 0);
    CHECK(cudaFreeArray(array));
}

void in_pitched_memory() {
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    auto &rows = resource.res.pitch2D;
    rows = {nullptr, cudaCreateChannelDesc<float>(), WIDTH, HEIGHT};
    CHECK(cudaMallocPitch(&rows.devPtr, &rows.pitchInBytes, ROW, HEIGHT));
    CHECK(cudaMemcpy2D(rows.devPtr, rows.pitchInBytes, picture().data(), ROW,
                       ROW, HEIGHT, cudaMemcpyHostToDevice));
    try_every_mode(resource, false);
}

void array_copies() {
    cudaArray_t first = new_array(HEIGHT), second = new_array(HEIGHT);
    CHECK(cudaMemcpyToArray(first, 0, 0, picture().data(), ROW * HEIGHT,
                            cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy2DArrayToArray(second, 4, 2, first, 12, 1, 8, 3));
    float part[3][2], again[3][2];
    CHECK(cudaMemcpy2DFromArray(part, 8, second, 4, 2, 8, 3,
                                cudaMemcpyDeviceToHost));
    cudaMemcpy3DParms copy = {.srcArray = first, .srcPos = {3, 1, 0}};
    copy.dstPtr = {again, 8, 2, 3};
    copy.extent = {2, 3, 1};
    copy.kind = cudaMemcpyDeviceToHost;
    CHECK(cudaMemcpy3D(&copy));
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 2; x++)
            EXPECT(part[y][x] == texel(3 + x, 1 + y) &&
                   again[y][x] == part[y][x]);
    cudaExtent extent;
    CHECK(cudaArrayGetInfo(nullptr, &extent, nullptr, first));
    EXPECT(extent.width == WIDTH && extent.height == HEIGHT && !extent.depth);
}

int main() {
    formats();
    two_textures_in_a_warp();
    in_array(0);
    in_array(HEIGHT);
    in_pitched_memory();
    array_copies();
    return finish(__FILE__);
}
