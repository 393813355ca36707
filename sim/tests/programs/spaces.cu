// Every memory space, reached by name and through generic pointers.
#include "expect.h"

struct Mixed {
    char tag;
    double weight;
    short steps[3];
    int *out;
};

__constant__ int primes[4] = {2, 3, 5, 7};
__constant__ float scales[2] = {0.5f, -1.25f};
__device__ int table[4] = {10, 20}; // The rest must be zero.
__device__ int *second = &table[1];
__device__ const char *word = "warp";
__device__ Mixed preset = {'p', 2.5, {-1, 2, -3}, table};
__managed__ int visits = 5;

__global__ void initialisers() {
    int t = threadIdx.x;
    DEVICE_EXPECT(primes[t] == (t == 0 ? 2 : 2 * t + 1));
    DEVICE_EXPECT(scales[t % 2] == (t % 2 ? -1.25f : 0.5f));
    DEVICE_EXPECT(table[t] == (t < 2 ? 10 * (t + 1) : 0));
    DEVICE_EXPECT(*second == 20 && word[2] == 'r' && word[4] == 0);
    DEVICE_EXPECT(preset.tag == 'p' && preset.weight == 2.5);
    DEVICE_EXPECT(preset.steps[2] == -3 && preset.out[0] == 10);
    atomicAdd(&visits, 1);
}

__global__ void shared_and_local(int step) {
    __shared__ int fixed[64];
    extern __shared__ double sized[];
    int t = threadIdx.x, own[16];
    fixed[t] = t + blockIdx.x;
    sized[t] = t * 0.5;
    for (int i = 0; i < 16; i++)
        own[i * step % 16] = i + t;
    __syncthreads();
    DEVICE_EXPECT(fixed[63 - t] == 63 - t + blockIdx.x);
    DEVICE_EXPECT(sized[63 - t] == (63 - t) * 0.5);
    DEVICE_EXPECT(own[t * step % 16] == t % 16 + t);
}

__global__ void reverse_fours(float4 *data) {
    __shared__ float4 tile[32];
    tile[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    float4 v = tile[31 - threadIdx.x];
    data[threadIdx.x] = make_float4(v.w, v.z, v.y, v.x);
}

__global__ void by_value(Mixed m, char3 small) {
    m.steps[threadIdx.x] += small.z; // Each thread has its own copy.
    m.out[threadIdx.x] = m.tag + m.weight * m.steps[threadIdx.x];
}

__device__ __noinline__ int load(const int *p) {
    return *p;
}

__global__ void generic_pointers(int one) {
    __shared__ int common;
    common = 30;
    int own[2] = {40, 41};
    const int *all[] = {&primes[one], &table[one], &common, &own[one]};
    DEVICE_EXPECT(load(all[0]) == 3 && load(all[1]) == 20);
    DEVICE_EXPECT(load(all[2]) == 30 && load(all[3]) == 41);
    DEVICE_EXPECT(__isConstant(all[one - 1]) && __isGlobal(all[one]));
    DEVICE_EXPECT(__isShared(all[one + 1]) && __isLocal(all[one + 2]));
}

// Four threads write different bytes of one word, which is not a race.
__global__ void packed_chars(signed char *out) {
    __shared__ signed char bytes[64];
    int t = threadIdx.x;
    bytes[t] = -t;
    __syncthreads();
    out[t] = bytes[63 - t];
}

int main() {
    visits += 1;
    initialisers<<<1, 4>>>();
    CHECK(cudaDeviceSynchronize());
    EXPECT(visits == 10);
    shared_and_local<<<3, 64, 64 * sizeof(double)>>>(5);
    generic_pointers<<<1, 1>>>(1);

    float ramp[128];
    for (int i = 0; i < 128; i++)
        ramp[i] = i;
    DeviceInts room(128);
    CHECK(cudaMemcpy(room.data, ramp, sizeof ramp, cudaMemcpyHostToDevice));
    reverse_fours<<<1, 32>>>((float4 *)room.data);
    CHECK(cudaMemcpy(ramp, room.data, sizeof ramp, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 128; i++)
        EXPECT(ramp[i] == 127 - i);

    by_value<<<1, 3>>>({10, 2.0, {1, -2, 3}, room.data}, make_char3(0, 0, 4));
    EXPECT(room.at(0) == 20 && room.at(1) == 14 && room.at(2) == 24);

    signed char got[64];
    packed_chars<<<1, 64>>>((signed char *)room.data);
    CHECK(cudaMemcpy(got, room.data, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 64; i++)
        EXPECT(got[i] == i - 63);
    return finish(__FILE__);
}
