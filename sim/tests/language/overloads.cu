// References, auto, constants, namespaces and the choice among overloads.
#include "check.h"

enum Plain { ONE = 1 };
enum Small : unsigned char { TWO = 2 };
enum class Scoped : short { A, B = A + 4 };

char kind(int) {
    return 'i';
}
char kind(long) {
    return 'l';
}
char kind(double) {
    return 'd';
}
char kind(bool) {
    return 'b';
}
char kind(unsigned char) {
    return 'u';
}
char kind(const char *) {
    return 's';
}
char kind(const void *) {
    return 'v';
}
char kind(int *) {
    return 'p';
}
char kind(const int *) {
    return 'P';
}
char kind(Scoped) {
    return 'S';
}
char bound(int &) {
    return 'm';
}
char bound(const int &) {
    return 'c';
}
char loose(...) {
    return '.';
}
char loose(float *) {
    return 'f';
}
int scaled(int value, int factor = 2);
int scaled(int value = 5, int factor);
int scaled(int value, int factor) {
    return value * factor;
}

// The library has these too.
float cbrtf(float x) noexcept {
    return x + 100;
}
extern "C" int printf(const char *, ...);

static void overloads() {
    int number = 0;
    const int fixed = 1;
    float real;
    CHECK(kind('a') == 'i' && kind(1.0f) == 'd' && kind(1L) == 'l' &&
          kind(1 < 2) == 'b');
    CHECK(kind(ONE) == 'i' && kind(TWO) == 'u' && kind(Scoped::B) == 'S' &&
          kind(0) == 'i');
    CHECK(kind("a") == 's' && kind(&real) == 'v' && kind(&number) == 'p' &&
          kind(&fixed) == 'P');
    CHECK(bound(number) == 'm' && bound(fixed) == 'c' && bound(2) == 'c' &&
          bound(2.5) == 'c');
    CHECK(loose(1) == '.' && loose(nullptr) == 'f' && loose(NULL) == 'f');
    CHECK(scaled() == 10 && scaled(3) == 6 && scaled(3, 3) == 9 &&
          cbrtf((float)rand() * 0) == 100);
    char (*chosen)(long) = kind;
    CHECK(chosen(0) == 'l' && static_cast<char (*)(bool)>(&kind)(0) == 'b');
    CHECK(static_cast<int>(Scoped::B) == 4 && sizeof(Scoped) == 2 &&
          Scoped::A < Scoped::B);
    CHECK(Scoped{4} == Scoped::B);
    CHECK(sizeof 'a' == 1 && sizeof(1 < 2) == 1 && Plain::ONE - 2 < 0);
}

int &larger(int &a, int &b) {
    return a > b ? a : b;
}
void clear(int (&numbers)[3], int *&cursor) {
    for (int &number : numbers)
        number = 0;
    cursor++;
}
auto half(int n) {
    return n / 2.0;
}
auto twice(int n) -> long {
    return 2 * n;
}

static void references() {
    int a = 1, b = 2, numbers[] = {1, 2, 3}, *cursor = numbers;
    larger(a, b) = 7;
    (a = 3) += 1;
    ++ ++a;
    (a < b ? a : b)++;
    CHECK(a == 7 && b == 7 && &(a++, b) == &b);
    const double &temporary = a;
    a = 0;
    auto &alias = numbers;
    const auto *element = &alias[1];
    decltype(a) copy = a;
    decltype((a)) same = a;
    same = 5;
    CHECK(temporary == 8 && sizeof alias == 12 && *element == 2 && copy == 0 &&
          a == 5);
    clear(numbers, cursor);
    CHECK(numbers[2] == 0 && cursor == element && half(3) == 1.5 &&
          kind(twice(1)) == 'l');
    float real = 1;
    CHECK(reinterpret_cast<unsigned &>(real) == 0x3f800000 &&
          int(real + 1.5f) == 2 && int() == 0);
    int total{}, matrix[2][2]{{1, 2}, {3, 4}};
    for (const auto &row : matrix)
        for (auto value : row)
            total += value;
    if (int rest = total % 3; rest == 1)
        total += rest;
    int countdown = 3;
    while (int left = countdown--)
        total += left;
    CHECK(total == 17 && sizeof(a ? numbers : alias) == 12);
    CHECK(!strcmp(a ? "yes" : "not", "yes") && sizeof((void)a, numbers) == 12);
    int counts[total] = {1, 2}, square[a][a] = {};
    for (auto &&count : counts)
        count++;
    union {
        float as_float;
        unsigned as_bits;
    };
    as_float = 1;
    CHECK(counts[1] == 3 && counts[16] == 1 && !square[4][4] &&
          as_bits == 0x3f800000);
}

constexpr int factorial(int n) {
    return n < 2 ? 1 : n * factorial(n - 1);
}
constexpr int bits(unsigned n) {
    int count = 0;
    for (; n; n >>= 1)
        count++;
    return count;
}
const int SIDE = 4;
constexpr float WEIGHTS[] = {0.5f, 1.5f};
static_assert(factorial(SIDE) == 24 && bits(9) == 4 && WEIGHTS[1] > 1,
              "constants");
int dynamic = scaled(4);
const int also_dynamic = dynamic + 1;

namespace outer {
int value = 1;
struct Tag {};
int found(Tag) {
    return 9;
}
namespace inner {
int value = 2;
int get();
} // namespace inner
} // namespace outer
int outer::inner::get() {
    return value + outer::value;
}
namespace outer::inner {
using Count = unsigned;
}
namespace {
int value = 3;
}
namespace shorter = outer::inner;

static void names() {
    char buffer[SIDE * bits(3)];
    static int once = scaled(dynamic);
    CHECK(sizeof buffer == 8 && also_dynamic == 9 && once == 16);
    CHECK(shorter::get() == 3 && value == 3 && ::value == 3 &&
          found(outer::Tag()) == 9);
    using shorter::value;
    using namespace shorter;
    [[maybe_unused]] alignas(64) Count aligned = 0;
    CHECK(value == 2 && get() == 3 && (size_t)&aligned % 64 == 0);
}

int main() {
    overloads();
    references();
    names();
    return finish();
}
