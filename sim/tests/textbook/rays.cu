// Traces rays recursively among spheres in constant memory.
#include "common.h"

#define BOTH __host__ __device__

class Vector {
    float e[3];

  public:
    Vector() = default;
    BOTH Vector(float x, float y, float z) : e{x, y, z} {
    }
    BOTH float operator[](int i) const {
        return e[i];
    }
    BOTH Vector operator-() const {
        return *this * -1;
    }
    BOTH Vector operator*(float t) const {
        return Vector(e[0] * t, e[1] * t, e[2] * t);
    }
    BOTH Vector &operator+=(const Vector &other);
    BOTH Vector unit() const {
        return *this * (1 / sqrt(dot(*this, *this)));
    }
    friend BOTH float dot(const Vector &a, const Vector &b) {
        return a.e[0] * b.e[0] + a.e[1] * b.e[1] + a.e[2] * b.e[2];
    }
};

BOTH inline Vector &Vector::operator+=(const Vector &other) {
    for (int i = 0; i < 3; i++)
        e[i] += other[i];
    return *this;
}

BOTH inline Vector operator+(Vector a, const Vector &b) {
    return a += b;
}
BOTH inline Vector operator-(const Vector &a, const Vector &b) {
    return a + -b;
}

struct Ray {
    Vector origin, direction;
};

enum class Surface : char { matt, mirror };

struct Sphere {
    Vector centre, colour;
    float radius;
    Surface surface;

    BOTH bool is_hit(const Ray &ray, float &distance) const {
        Vector to = ray.origin - centre;
        float b = dot(to, ray.direction),
              d = b * b - dot(to, to) + radius * radius;
        if (d < 0)
            return false;
        float t = -b - sqrtf(d);
        if (t < 1e-2f || t > distance)
            return false;
        distance = t;
        return true;
    }
};

__constant__ Sphere scene[3];

BOTH Vector trace(const Sphere (&spheres)[3], Ray ray, int depth = 3) {
    const Sphere *nearest = nullptr;
    float distance = INFINITY;
    for (const Sphere &sphere : spheres)
        if (sphere.is_hit(ray, distance))
            nearest = &sphere;
    if (!nearest || depth == 0)
        return {0.5f, 0.7f, ray.direction[1]};
    Vector point = ray.origin + ray.direction * distance,
           normal = (point - nearest->centre).unit();
    float cosine = dot(normal, ray.direction);
    switch (nearest->surface) {
    case Surface::mirror:
        return trace(spheres, {point, ray.direction - normal * (2 * cosine)},
                     depth - 1) *
               0.8f;
    default:
        return nearest->colour * -cosine;
    }
}

BOTH Ray through(int x, int y) {
    return Ray{Vector(0, 0, 0), Vector(x - 7.5f, y - 7.5f, 12).unit()};
}

__global__ void render(Vector *picture) {
    picture[threadIdx.y * 16 + threadIdx.x] =
        trace(scene, through(threadIdx.x, threadIdx.y));
}

int main() {
    const Sphere spheres[] = {{{-1, 0, 4}, {1, 0, 0}, 1, Surface::matt},
                              {{1.2f, 0, 4}, {0, 0, 0}, 1, Surface::mirror},
                              {{0, 3, 5}, {0, 1, 0}, 2}};
    CHECK(cudaMemcpyToSymbol(scene, spheres, sizeof spheres));
    Vector *picture = managed<Vector>(256);
    render<<<1, dim3(16, 16)>>>(picture);
    wait_for_gpu();
    EXPECT(picture[7 * 16 + 4][0] > 0.9f && picture[7 * 16 + 4][1] == 0);
    for (int i = 0; i < 256; i++) {
        Vector error = picture[i] - trace(spheres, through(i % 16, i / 16));
        EXPECT(dot(error, error) < 1e-5f);
    }
    return finish(__FILE__);
}
