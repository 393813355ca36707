// A tiled filter in constant memory over a pitched picture, whose histogram is
// then taken.
#include "common.h"
#include <cstdint>

#define RADIUS 2
#define TILE 16
#define INNER (TILE - 2 * RADIUS)
const int WIDTH = 45, HEIGHT = 29;

__constant__ float filter[2 * RADIUS + 1][2 * RADIUS + 1];

__global__ void convolve(const uchar4 *in, size_t pitch,
                         uint8_t (*out)[WIDTH]) {
    __shared__ float tile[TILE][TILE + 1];
    int x = blockIdx.x * INNER + threadIdx.x - RADIUS,
        y = blockIdx.y * INNER + threadIdx.y - RADIUS;
    const uchar4 *row =
        (const uchar4 *)((const char *)in + min(max(y, 0), HEIGHT - 1) * pitch);
    uchar4 pixel = row[min(max(x, 0), WIDTH - 1)];
    tile[threadIdx.y][threadIdx.x] =
        0.25f * pixel.x + 0.5f * pixel.y + 0.25f * pixel.z;
    __syncthreads();
    unsigned left = threadIdx.x - RADIUS, top = threadIdx.y - RADIUS;
    if (left >= INNER || top >= INNER || x >= WIDTH || y >= HEIGHT)
        return;
    float sum = 0;
    for (int i = -RADIUS; i <= RADIUS; i++)
        for (int j = -RADIUS; j <= RADIUS; j++)
            sum += filter[i + RADIUS][j + RADIUS] *
                   tile[threadIdx.y + i][threadIdx.x + j];
    out[y][x] = static_cast<uint8_t>(fminf(sum, 255));
}

__global__ void histogram(const uint8_t *values, long size, unsigned *bins) {
    __shared__ unsigned own[256];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = threadIdx.x + blockIdx.x * blockDim.x; i < size;
         i += blockDim.x * gridDim.x)
        atomicAdd(&own[values[i]], 1);
    __syncthreads();
    atomicAdd(bins + threadIdx.x, own[threadIdx.x]);
}

static uchar4 picture[HEIGHT][WIDTH];
static float weights[5][5];

static uint8_t filtered(int x, int y) {
    auto clamp = [](int value, int end) {
        return value < 0 ? 0 : value >= end ? end - 1 : value;
    };
    float sum = 0;
    for (int i = 0; i < 25; i++) {
        const uchar4 &p =
            picture[clamp(y + i / 5 - 2, HEIGHT)][clamp(x + i % 5 - 2, WIDTH)];
        sum += weights[i / 5][i % 5] * (p.x + 2 * p.y + p.z) / 4;
    }
    return sum > 255 ? 255 : sum;
}

int main() {
    for (auto &row : picture)
        for (uchar4 &pixel : row)
            pixel = make_uchar4(rand(), rand(), rand(), 255);
    for (auto &row : weights)
        for (float &weight : row)
            weight = rand() % 8 / 64.f;
    uchar4 *in;
    size_t pitch;
    CHECK(cudaMallocPitch(&in, &pitch, sizeof picture[0], HEIGHT));
    CHECK(cudaMemcpy2D(in, pitch, picture, sizeof picture[0], sizeof picture[0],
                       HEIGHT, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpyToSymbol(filter, weights, sizeof weights));
    auto out = managed<uint8_t[WIDTH]>(HEIGHT);
    unsigned *bins = managed<unsigned>(256);
    dim3 grid((WIDTH + INNER - 1) / INNER, ceil(HEIGHT / (float)INNER));
    convolve<<<grid, dim3(TILE, TILE)>>>(in, pitch, out);
    histogram<<<2, 256>>>(&out[0][0], WIDTH * HEIGHT, bins);
    wait_for_gpu();
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            EXPECT(out[y][x] == filtered(x, y));
            bins[out[y][x]]--;
        }
    for (int i = 0; i < 256; i++)
        EXPECT(bins[i] == 0);
    return finish(__FILE__);
}
