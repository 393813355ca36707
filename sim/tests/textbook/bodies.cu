// The pull of many bodies on one another, a tile at a time, and their motion.
#include "common.h"

static constexpr float SOFTENING = 1e-2f;

inline __host__ __device__ float3 operator-(float4 a, float4 b) {
    return make_float3(a.x - b.x, a.y - b.y, a.z - b.z);
}
inline __host__ __device__ float3 operator*(float3 a, float s) {
    return {a.x * s, a.y * s, a.z * s};
}
inline __host__ __device__ void operator+=(float3 &a, float3 b) {
    a.x += b.x, a.y += b.y, a.z += b.z;
}

__host__ __device__ float3 pull(float4 on, float4 by) {
    float3 r = by - on;
    float square = r.x * r.x + r.y * r.y + r.z * r.z + SOFTENING;
#ifdef __CUDA_ARCH__
    float inverse = rsqrtf(square);
#else
    float inverse = 1 / std::sqrt(square);
#endif
    return r * (by.w * inverse * inverse * inverse);
}

__global__ void accelerate(const float4 *__restrict__ bodies, float3 *out,
                           int n) {
    extern __shared__ float4 tile[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 self = i < n ? __ldg(&bodies[i]) : float4{};
    float3 sum = {0.0f, 0.0f, 0.0f};
    for (int first = 0; first < n; first += blockDim.x) {
        if (first + threadIdx.x < n)
            tile[threadIdx.x] = bodies[first + threadIdx.x];
        __syncthreads();
#pragma unroll 4
        for (int j = 0; j < min(blockDim.x, n - first); j++)
            sum += pull(self, tile[j]);
        __syncthreads();
    }
    if (i < n)
        out[i] = sum;
}

struct Particle {
    float3 place, velocity;
};

__global__ void drift(Particle *particles, float time) {
    Particle particle = particles[threadIdx.x];
    particle.place += particle.velocity * time;
    particles[threadIdx.x] = particle;
}

int main() {
    const int n = 75;
    float4 *bodies = managed<float4>(n);
    float3 *out = managed<float3>(n);
    for (int i = 0; i < 4 * n; i++)
        ((float *)bodies)[i] = rand() / (float)RAND_MAX;
    accelerate<<<3, 32, 32 * sizeof(float4)>>>(bodies, out, n);
    wait_for_gpu();
    for (int i = 0; i < n; i++) {
        float3 sum{};
        for (int j = 0; j < n; j++)
            sum += pull(bodies[i], bodies[j]);
        EXPECT(is_close(out[i].x, sum.x) && is_close(out[i].y, sum.y) &&
               is_close(out[i].z, sum.z));
    }
    Particle *particles = managed<Particle>(n);
    particles[7] = {{1, 2, 3}, {4, 6, 8}};
    drift<<<1, n>>>(particles, 0.5f);
    wait_for_gpu();
    EXPECT(particles[7].place.z == 7 && particles[7].velocity.z == 8);
    return finish(__FILE__);
}
