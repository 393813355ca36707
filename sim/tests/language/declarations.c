// C's declarators, layout and initialisers.
#include "check.h"
#include <stddef.h>
#include <stdint.h>

typedef int (*Binary)(int, int);
static int add(int a, int b) {
    return a + b;
}
static int subtract(int a, int b) {
    return a - b;
}
static int (*choose(int which))(int, int) {
    return which ? subtract : &add;
}
static Binary const table[] = {add, subtract};
static int grid[2][3] = {1, 2, 3, 4, 5};
static int (*rows(void))[3] {
    return grid;
}
int tentative;
int tentative;
int tentative = 4;
extern int later[];
int later[3] = {7, 8, 9};
int unprototyped();
int unprototyped() {
    return 6;
}

static void declarators(void) {
    CHECK(choose(1)(5, 3) == 2 && (*choose(0))(5, 3) == 8);
    CHECK((**table[1])(1, 2) == -1 && sizeof table == 16);
    CHECK(rows()[1][1] == 5 && rows()[1][2] == 0);
    CHECK(sizeof(int (*)[7]) == 8 && sizeof(int *[7]) == 56);
    CHECK(tentative == 4 && sizeof later == 12 && unprototyped() == 6);
    typedef int T;
    {
        T T = 3;
        CHECK(T * 2 == 6);
    }
    long unsigned int long big = -1;
    int(parenthesised) = 2;
    CHECK(big > 0xffffffffu && parenthesised == 2);
    extern int tentative;
    int add(int, int);
    CHECK(add(tentative, 1) == 5);
}

struct Bits {
    unsigned a : 3;
    int b : 5;
    unsigned : 0;
    char c;
    uint64_t d : 40;
    _Bool e : 1;
};
struct Nested {
    char tag;
    union {
        int i;
        struct {
            short low, high;
        };
    };
    double d;
};
struct Flexible {
    short count;
    long items[];
};
struct __attribute__((packed)) Packed {
    char c;
    int i;
};
#pragma pack(push, 2)
struct Header {
    char c;
    int i;
};
#pragma pack(pop)
struct Aligned {
    char c;
    _Alignas(32) char d;
};
typedef struct {
    char c;
} __attribute__((aligned(16))) Wide;
enum Colour {
    RED,
    GREEN = 5,
    BLUE,
};
enum Signed { BELOW = -1 };

static void layout(void) {
    CHECK(sizeof(struct Bits) == 16 && offsetof(struct Bits, c) == 4);
    struct Bits bits = {7, -3, 'x', 1, 1};
    bits.a += 2;
    bits.d <<= 39;
    CHECK(bits.a == 1 && bits.b == -3 && bits.c == 'x' && bits.d == 1ul << 39);
    CHECK(bits.a - 2 < 0 && (bits.b = 17) == -15 && bits.e);
    struct Nested nested = {.high = 1, .d = 2};
    CHECK(nested.i == 65536 && offsetof(struct Nested, high) == 6);
    CHECK(sizeof(struct Flexible) == 8 && sizeof(struct Packed) == 5);
    CHECK(sizeof(struct Aligned) == 64 && _Alignof(Wide) == 16);
    struct Header headers[2] = {{1, 2}, {3, 4}};
    CHECK(sizeof headers == 12 && headers[1].i == 4);
    enum Colour colour = BLUE;
    CHECK(colour == 6 && colour - 7 > 0 && BLUE - 7 < 0 &&
          (enum Signed) - 1 < 0);
    _Static_assert(sizeof colour == 4, "an enum is an int");
}

struct Point {
    int x, y;
};
struct Shape {
    char name[8];
    struct Point corners[2];
    const char *note;
};
static struct Shape shapes[] = {
    "box", 1, 2, 3, 4, "first", [2] = {.corners[1].y = 9, "third"}};
static int *literal = (int[]){4, 5, 6} + 1;
static struct Point *origin = &(struct Point){.y = 2};
static struct Point copied = (struct Point){5, 6};
static const int limit = 3;
static int doubled = limit * 2, *inside = &grid[1][1];

static int count_calls(void) {
    static int calls = 10;
    return ++calls;
}

static void initialisers(void) {
    CHECK(sizeof shapes / sizeof *shapes == 3 && shapes[0].corners[1].x == 3);
    CHECK(shapes[2].corners[1].y == 9 && !strcmp(shapes[2].note, "third") &&
          !shapes[1].note);
    CHECK(literal[1] == 6 && origin->y == 2 && copied.y == 6 && doubled == 6 &&
          *inside == 5);
    int sparse[] = {[4] = 1, 2, [1] = 3, 4};
    CHECK(sizeof sparse == 24 && sparse[0] == 0 && sparse[2] == 4 &&
          sparse[5] == 2);
    struct Point again[2] = {[0] = {1, 2}, [0] = {3}, copied};
    CHECK(again[0].x == 3 && again[0].y == 0 && again[1].x == 5);
    char exact[3] = "abc", padded[6] = {"ab"}, words[][4] = {"one", "two"};
    CHECK(exact[2] == 'c' && padded[5] == 0 && words[1][1] == 'w');
    union {
        char c;
        int i;
    } either = {.i = 300}, first = {65};
    int scalar = {3};
    CHECK(either.i == 300 && first.c == 'A' && scalar == 3);
    for (int i = 0; i < 2; i++) {
        struct Point *fresh = &(struct Point){i};
        CHECK(fresh->x == i && fresh->y++ == 0);
    }
    count_calls();
    CHECK(count_calls() == 12);
}

int main(void) {
    declarators();
    layout();
    initialisers();
    return finish();
}
