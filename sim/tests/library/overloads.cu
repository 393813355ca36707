// The C++ forms of the library: streams, std::, textures and the runtime's.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cuComplex.h>
#include <iomanip>
#include <iostream>

struct Point {
    int x, y;
};

std::ostream &operator<<(std::ostream &out, const Point &point) {
    return out << '(' << point.x << ", " << point.y << ')';
}

static void streams() {
    using namespace std;
    cout << "text " << 1 << ' ' << -2L << ' ' << 3u << ' ' << 0.1f << ' '
         << 1e10 << ' ' << true << Point{4, 5} << endl;
    cout << fixed << setprecision(2) << M_PI << scientific << ' ' << 1234.5
         << defaultfloat << ' ' << 1234.5 << '\n';
    cout << setw(6) << 42 << setfill('*') << left << setw(4) << "ab" << "c"
         << hex << ' ' << -1 << ' ' << (short)-1 << dec << boolalpha << ' '
         << false << (uint8_t)65 << endl;
    cerr << "to " << "stderr" << endl;
    char name[16];
    for (double height; cin >> name >> height;)
        cout << name << '=' << height << '\n';
}

static void standard_names() {
    int a = 1, b = 2;
    std::swap(a, b);
    std::printf("%d %d %g %d\n", a, std::min(a, b), std::max(0.5, 1.5),
                std::clamp(9, b, a));
    std::printf("%zu %zu %zu %zu\n", sizeof std::sqrt(2.0f),
                sizeof std::sqrt(2), sizeof std::pow(2.0f, 2),
                sizeof std::abs(1L));
    std::printf("%g %g %g %d\n", std::abs(-1.5), std::fmax(1, 2.5f), floor(7),
                std::isnan(1));
}

static void complex_numbers() {
    cuComplex a = make_cuComplex(3, 4), b = make_cuFloatComplex(-1, 2);
    cuDoubleComplex c = cuComplexFloatToDouble(cuCfmaf(a, cuConjf(b), a));
    c = cuCdiv(c, cuComplexFloatToDouble(cuCsubf(a, b)));
    printf("%g %g %g\n", cuCabsf(a), cuCreal(c), cuCimag(c));
}

__constant__ float scale[2];
__device__ float total;

__global__ void sample(cudaTextureObject_t bytes, cudaTextureObject_t plane,
                       float *out) {
    int *kept = new int[2]{tex1Dfetch<uchar4>(bytes, 1).z, 0};
    out[0] = kept[0] * scale[1];
    total = tex2D<float>(plane, 1.0f, 0.75f);
    delete[] kept;
}

static cudaTextureObject_t texture_of(cudaResourceDesc resource,
                                      cudaTextureFilterMode filter) {
    cudaTextureDesc sampling = {};
    cudaTextureObject_t texture;
    sampling.filterMode = filter;
    cudaCreateTextureObject(&texture, &resource, &sampling, NULL);
    return texture;
}

static void runtime() {
    const float values[] = {1, 2, 3, 4};
    uchar4 *bytes;
    float *out, sum;
    cudaMalloc(&bytes, 8);
    cudaMemset(bytes, 7, 8);
    cudaMallocHost(&out, sizeof *out);
    cudaMemcpyToSymbol(scale, values, sizeof scale);

    cudaResourceDesc linear = {}, array = {};
    linear.resType = cudaResourceTypeLinear;
    linear.res.linear.devPtr = bytes;
    linear.res.linear.desc = cudaCreateChannelDesc<uchar4>();
    linear.res.linear.sizeInBytes = 8;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMallocArray(&array.res.array.array, &format, 2, 2);
    cudaMemcpy2DToArray(array.res.array.array, 0, 0, values, 8, 8, 2,
                        cudaMemcpyHostToDevice);
    sample<<<1, 1>>>(texture_of(linear, cudaFilterModePoint),
                     texture_of(array, cudaFilterModeLinear), out);
    cudaMemcpyFromSymbol(&sum, total, sizeof sum);
    printf("%g %g\n", *out, sum);

    for (int limit = 0; limit < 1000; limit += 333) {
        int grid, block;
        cudaOccupancyMaxPotentialBlockSize(&grid, &block, sample,
                                           100 * (limit % 400), limit);
        printf("%d %d\n", grid, block);
    }
    puts(cudaGetErrorName(cudaGetLastError()));
}

int main() {
    streams();
    standard_names();
    complex_numbers();
    runtime();
    return 0;
}
