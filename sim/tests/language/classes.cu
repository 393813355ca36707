// Member functions, constructors and operators, on both sides.
#include "check.h"
#define BOTH __host__ __device__

class Vector {
    float parts[2];

  public:
    static constexpr int SIZE = 2;
    static int made;
    enum Axis { X, Y };
    Vector() = default;
    BOTH constexpr Vector(float x, float y) : parts{x, y} {
    }
    BOTH explicit Vector(float both) : Vector(both, both) {
    }
    BOTH float &operator[](int i) {
        return parts[i];
    }
    BOTH float operator[](int i) const {
        return parts[i];
    }
    BOTH Vector operator-() const {
        return {-parts[0], -parts[1]};
    }
    BOTH Vector &operator+=(const Vector &other);
    BOTH float sum() const {
        return at(X) + this->at(Y);
    }
    BOTH explicit operator bool() const {
        return sum() != 0;
    }
    BOTH static Vector unit() {
        return Vector(1);
    }
    BOTH friend Vector operator*(float k, Vector v) {
        return Vector(k * v.parts[0], k * v.parts[1]);
    }
    friend BOTH bool operator==(const Vector &, const Vector &);

  private:
    BOTH float at(Axis axis) const {
        return parts[axis];
    }
};
int Vector::made(SIZE);
BOTH Vector &Vector::operator+=(const Vector &other) {
    for (int i = 0; i < SIZE; i++)
        parts[i] += other[i];
    return *this;
}
BOTH bool operator==(const Vector &a, const Vector &b) {
    return a.parts[0] == b.parts[0] && a[1] == b[1];
}
BOTH Vector operator+(Vector a, const Vector &b) {
    return a += b;
}
BOTH float2 operator+(float2 a, float2 b) {
    return {a.x + b.x, a.y + b.y};
}

__constant__ Vector offset(10, 20);

__global__ void transform(Vector *out, Vector in, float2 *pair) {
    __shared__ Vector staged[2];
    staged[threadIdx.x] = (float)threadIdx.x * -in + Vector::unit();
    __syncthreads();
    out[threadIdx.x] = staged[1 - threadIdx.x] + offset;
    if (threadIdx.x == 0)
        *pair = *pair + make_float2(1, 2);
}

static void on_device() {
    Vector *out;
    float2 *pair;
    cudaMallocManaged(&out, 2 * sizeof *out);
    cudaMallocManaged(&pair, sizeof *pair);
    *pair = {3, 4};
    transform<<<dim3(1), {2, 1}>>>(out, {2, 3}, pair);
    cudaDeviceSynchronize();
    CHECK(out[0] == Vector(9, 18) && out[1] == Vector{11, 21} && pair->y == 6);
    CHECK(out[0] && !Vector() && Vector::made == 2 && out->SIZE == 2);
    cudaFree(out);
    cudaFree(pair);
}

struct Settings {
    int width = 4, height{width * 2};
    char name[4] = "abc";
    unsigned flag : 1;
};
struct Metres {
    double value;
    Metres(double value = 1) : value(value) {
    }
    operator double() const {
        return value;
    }
};
struct Holder {
    int id;
    Metres lengths[3];
    Settings settings;
};
struct Counter {
    int &count;
    mutable int looks = 0;
    Counter(int &count) : count(count) {
    }
    Counter &operator++() {
        return ++count, *this;
    }
    int operator++(int) {
        return count++;
    }
    int operator()(int a, int b) const {
        return looks++, a + b + count;
    }
    Counter *operator->() {
        return this;
    }
};
struct Range {
    struct Cursor {
        int at;
        int operator*() const {
            return at;
        }
        void operator++() {
            at++;
        }
        bool operator!=(Cursor other) const {
            return at != other.at;
        }
    };
    int size;
    Cursor begin() const {
        return {0};
    }
    Cursor end() const {
        return {size};
    }
};
struct SelfPointing {
    int value, *where;
    SelfPointing() : value(3), where(&value) {
    }
};
enum Flags { LOW = 1, HIGH = 2 };
Flags operator|(Flags a, Flags b) {
    return Flags(int(a) | int(b));
}
double doubled(Metres length) {
    return length * 2;
}
Holder global;

static void on_host() {
    Settings plain, wide{10}, named = {.width = 1, .flag = 1};
    CHECK(plain.height == 8 && wide.height == 20 && named.height == 2 &&
          named.name[2] == 'c');
    Holder holder = {1, {2.5}};
    CHECK(holder.lengths[0] == 2.5 && holder.lengths[2] == 1 &&
          holder.settings.width == 4);
    CHECK(global.lengths[1] == 1 && Holder().id == 0 && doubled(4) == 8 &&
          (int)Metres(2.5) == 2);
    int count = 0;
    Counter counter(count);
    ++ ++counter;
    CHECK(counter++ == 2 && counter(1, 2) == 6 && counter->looks == 1);
    for (int i : Range{4})
        count += i;
    Flags both = LOW | HIGH;
    SelfPointing made = SelfPointing();
    CHECK(count == 9 && both == 3 && (LOW | 4) == 5 &&
          made.where == &made.value);
}

int main() {
    on_device();
    on_host();
    return finish();
}
