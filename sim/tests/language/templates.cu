// Function templates and lambdas.
#include "check.h"

template <typename T> T larger(T a, T b);
template <class T> char shape(T) {
    return 't';
}
template <class T> char shape(T *) {
    return 'p';
}
template <class T> char shape(const T *) {
    return 'c';
}
template <> char shape(double) {
    return 'd';
}
char shape(long) {
    return 'l';
}
template <class T, int N> int length(T (&)[N]) {
    return N;
}
template <class Result = int, class T> Result as(T value) {
    return Result(value);
}
template <class A, class B> auto add(A a, B b) -> decltype(a + b) {
    return a + b;
}
template <class T> T apply(T (*function)(T), T value) {
    return function(value);
}
template <class T> int calls() {
    static int count;
    return ++count;
}
template <unsigned N> constexpr unsigned power() {
    return 2 * power<N - 1>();
}
template <> constexpr unsigned power<0>() {
    return 1;
}
template <int N> int countdown() {
    if constexpr (N == 0)
        return 0;
    else
        return N + countdown<N - 1>();
}
template <class T> typename T::Value first(const T &box) {
    return box.value;
}
template <class T, int N = 2> using Row = T[N];
template <class T> using Pointer = T *;
template <class T> T fetch(Pointer<T> pointer) {
    return *pointer;
}
// What is declared after a template is found only through an argument's type.
int version(long) {
    return 1;
}
int depth = 1;
namespace inner {
template <class T> int earlier(T value) {
    return version(0) + depth + through(value);
}
int depth = 10;
struct Tag {};
int through(Tag) {
    return 100;
}
} // namespace inner
int version(int) {
    return 10;
}
int negate(int n) {
    return -n;
}

struct Box {
    typedef short Value;
    Value value;
    template <class T> Box(T value) : value((Value)value) {
    }
    template <class T> T get() const;
    template <int BY> static int times(int n) {
        return BY * n;
    }
};
template <class U> U Box::get() const {
    return U(value) / 2;
}

static void templates() {
    int numbers[5];
    CHECK(larger(1, 2) == 2 && larger<double>(1, 2.5) == 2.5);
    CHECK(shape(1) == 't' && shape(numbers) == 'p' && shape("a") == 'c');
    CHECK(shape(1.0) == 'd' && shape(1L) == 'l' && shape<>(1L) == 't');
    CHECK(length(numbers) == 5 && as(2.5) == 2 && as<char>(65) == 'A' &&
          add(1, 0.5) == 1.5);
    CHECK(inner::earlier(inner::Tag()) == 102);
    calls<int>();
    CHECK(calls<int>() == 2 && calls<long>() == 1 && apply(negate, 3) == -3);
    static_assert(power<(4 > 3) + 3>() == 16, "recursion");
    Box box = 5.9;
    CHECK(countdown<20>() == 210 && box.get<float>() == 2.5f &&
          first(box) == 5);
    Row<Pointer<int>> row = {static_cast<Pointer<int>>(numbers)};
    numbers[0] = 4;
    CHECK(Box::times<3>(2) == 6 && sizeof(Row<char, 5>) == 5 &&
          fetch(row[0]) == 4);
}
template <typename U> U larger(U x, U y) {
    return x > y ? x : y;
}
template float larger<float>(float, float);

struct Square {
    __device__ int operator()(int x) const {
        return x * x;
    }
};

template <int BLOCK, bool IS_DOUBLED = false, class T, class Function>
__global__ void __launch_bounds__(BLOCK) reduce(T *out, Function function) {
    __shared__ T parts[BLOCK];
    auto store = [&](T value) {
        parts[threadIdx.x] = IS_DOUBLED ? 2 * value : value;
    };
    store(function(threadIdx.x));
    __syncthreads();
    T sum = 0;
#pragma unroll BLOCK / 2
    for (T part : parts)
        sum += part;
    if (threadIdx.x == 0)
        *out = sum;
}

static void kernels() {
    float *out;
    cudaMallocManaged(&out, 3 * sizeof(float));
    reduce<4><<<1, 4>>>(out, Square());
    // clang-format off
    reduce<2, true> << <1, 2 >> > (out + 1, Square{});
    // clang-format on
    void (*kernel)(float *, Square) = reduce<3>;
    kernel<<<1, 3>>>(out + 2, Square());
    cudaDeviceSynchronize();
    CHECK(out[0] == 14 && out[1] == 2 && out[2] == 5);
    cudaFree(out);
}

struct Account {
    int balance = 1;
    int doubled() const {
        return 2 * balance;
    }
    int deposit(int amount) {
        [=] { balance += amount; }();
        return [this] { return doubled(); }();
    }
};
template <class Function> int twice(Function &&function) {
    return function() + function();
}
auto adder(int n) {
    return [n](int x) { return x + n; };
}

static void lambdas() {
    int a = 1, b = 2, numbers[] = {3, 1, 2};
    const int fixed = 7;
    auto copies = [=] { return a + numbers[0]; };
    auto refers = [&, a]() -> long { return b += a; };
    a = numbers[0] = 10;
    CHECK(copies() == 4 && refers() == 3 && b == 3 &&
          [] { return fixed; }() == 7);
    CHECK(twice([count = a]() mutable { return ++count; }) == 23 && a == 10);
    auto counter = [count = 0]() mutable { return ++count; };
    CHECK(twice(counter) == 3 && counter() == 3);
    auto generic = [&a](const auto &x, auto &&y) { return x * y + a; };
    CHECK(generic(2, 3) == 16 && generic(0.5, 1) == 10.5 && adder(2)(3) == 5);
    CHECK([&] { return [=] { return a + b; }(); }() == 13 &&
          Account().deposit(4) == 10);
    qsort(numbers, 3, sizeof(int), [](const void *x, const void *y) {
        return *(const int *)x - *(const int *)y;
    });
    CHECK(numbers[0] == 1 && numbers[2] == 10);
}

int main() {
    templates();
    kernels();
    lambdas();
    return finish();
}
