// Each assertion is worked out while compiling, by g++ and by cudasim.
#include <stddef.h>

static_assert(-7 / 2 == -3 && -7 % 2 == -1 && (-8 >> 1) == -4);
static_assert((unsigned char)300 == 44 && (signed char)200 == -56);
static_assert(-1 > 0u && -1L < 0u && ~0u == 0xffffffff && 0u - 1 == ~0u);
static_assert(0.1f != 0.1 && 16777217 + 0.f == 16777216 && (int)-2.9 == -2);
static_assert((float)0x8000008000000001 > 0x1p63f); // rounded only once
static_assert(1.00000005960464478f > 1 && 0x1.8p1 == 3 && 1'000 == 1e3);
static_assert(sizeof(2147483648) == 8 && sizeof(0x80000000) == 4);
static_assert('\377' == -1 && L'é' == 0xe9 && sizeof(u"\U0001F600") == 6);
static_assert("abc"[1] == 'b' && sizeof "é" == 3 && *("abc" + 3) == 0);
static_assert(!(0 && 1 / 0) && (1 ? 2 : 1 / 0) == 2);

struct Point {
    int x, y;
    constexpr Point(int x, int y) : x(x), y(y) {
    }
    constexpr Point operator+(const Point &other) const {
        return Point(x + other.x, y + other.y);
    }
};
constexpr Point corner = Point(1, 2) + Point(30, 40);
static_assert(corner.y == 42 && offsetof(Point, y) == 4);

constexpr int primes[] = {2, 3, 5, 7};
constexpr const int *last = &primes[3];
static_assert(*last == 7 && last[-1] == 5 && last - primes == 3);

struct Flags {
    int low : 3;
    unsigned high : 5;
};
constexpr Flags flags = {-2, 17};
static_assert(flags.low == -2 && flags.high == 17);

constexpr long factorial(int n) {
    return n ? n * factorial(n - 1) : 1;
}
static_assert(factorial(20) == 2432902008176640000);

constexpr void add_to(int &total, int n) {
    total += n;
}

constexpr int tally(int n) {
    int total = 0;
    for (int i = 0;; i++) {
        switch (i % 4) {
        case 0:
            continue;
        case 1:
            add_to(total, 1);
        default:
            add_to(total, 10);
            break;
        case 3:
            total *= 2;
        }
        if (i >= n)
            break;
    }
    for (int prime : primes)
        total += prime;
    return total;
}
static_assert(tally(5) == 70);

struct Squares {
    short of[300];
};

constexpr Squares squares() {
    Squares table = {};
    int i = 0;
    do
        table.of[i] = i * i % 1000;
    while (++i < 300);
    return table;
}
static_assert(squares().of[299] == 401);

int main() {
}
