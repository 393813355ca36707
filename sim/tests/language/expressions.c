// C's conversions, operators and statements, and gcc's additions.
#include "check.h"
#include <stdarg.h>
#include <stdlib.h>

#define KIND(x)                                                                \
    _Generic((x),                                                              \
        int: 'i',                                                              \
        unsigned: 'u',                                                         \
        long: 'l',                                                             \
        unsigned long: 'L',                                                    \
        unsigned long long: 'Q',                                               \
        float: 'f',                                                            \
        long double: 'D',                                                      \
        char *: 's',                                                           \
        default: '?')
#define LARGER(a, b)                                                           \
    ({                                                                         \
        __typeof__(a) x_ = (a);                                                \
        __auto_type y_ = (b);                                                  \
        x_ > y_ ? x_ : y_;                                                     \
    })

struct Pair {
    int first;
    char rest[4];
};
static struct Pair pair(int first) {
    return (struct Pair){first, "abc"};
}

static void conversions(void) {
    char c = 1;
    CHECK(KIND(c) == '?' && KIND(+c) == 'i' && KIND('a') == 'i' &&
          KIND("a") == 's');
    CHECK(KIND(1u + 1L) == 'l' && KIND(1uL + 1LL) == 'Q' &&
          KIND(c << 1L) == 'i');
    CHECK(KIND(1 ? 1 : 2.0f) == 'f' && KIND(sizeof c) == 'L' &&
          KIND(&c - &c) == 'l');
    CHECK(!(-1 < 1u) && -1L < 1u && (unsigned char)-1 == 255 && (_Bool)0.5);
    unsigned char small = 250;
    small += 10;
    int whole = 7;
    whole *= 1.5;
    CHECK(small == 4 && whole == 10 && -7 / 2 == -3 && -7 % 2 == -1);
    _Bool flag = 0;
    flag--;
    CHECK(flag == 1 && sizeof(whole++) == 4 && whole == 10);
    int numbers[] = {1, 2, 3}, *p = numbers;
    *p++ += 5;
    CHECK(numbers[0] == 6 && 1 [p] == 3 && p[-1] == 6 &&
          (whole ? p : NULL) == p);
    CHECK(pair(4).first == 4 && pair(1).rest[2] == 'c' &&
          (whole ? pair(1) : pair(2)).first == 1);
    CHECK(LARGER(whole++, 3) == 10 && whole == 11 && (0 ?: 4) == 4 &&
          (whole++ ?: 4) == 11);
    CHECK(sizeof(0, numbers) == 8 && !strcmp(__func__, "conversions"));
}

static double sum(const char *kinds, ...) {
    va_list arguments, copy;
    va_start(arguments, kinds);
    va_copy(copy, arguments);
    double total = va_arg(copy, int);
    for (; *kinds; kinds++)
        total += *kinds == 'i'   ? va_arg(arguments, int)
                 : *kinds == 'd' ? va_arg(arguments, double)
                                 : *va_arg(arguments, long *);
    va_end(copy);
    va_end(arguments);
    return total;
}

static int trace(int n, int matrix[n][n]) {
    int total = 0;
    for (int i = 0; i < n; i++)
        total += matrix[i][i];
    return total + (int)sizeof *matrix;
}

static void variable_lengths(int n) {
    int square[n][n], side = n;
    typedef char Row[n++];
    for (int i = 0; i < side * side; i++)
        square[i / side][i % side] = i;
    CHECK(sizeof square == 36 && sizeof(Row) == 3 && n == 4 &&
          trace(side, square) == 24);
    int (*row)[side] = square;
    CHECK((*row++)[1] == 1 && row - square == 1 && (*(row += 1))[0] == 6);
    float (*heap)[n] = malloc(sizeof(float[2][n]));
    heap[1][3] = 2;
    CHECK(((float *)heap)[7] == 2);
    free(heap);
}

static int classify(long value) {
    int score = 0;
    switch (value) {
    case -1:
        score++;
        __attribute__((fallthrough));
    default:
        score += 10;
        break;
    case 1 ... 3:
        if (value == 2) {
        case 1L << 40:
            score = 100;
        }
    }
    return score;
}

static void statements(void) {
    CHECK(classify(-1) == 11 && classify(9) == 10 && classify(3) == 0);
    CHECK(classify(2) == 100 && classify(1L << 40) == 100);
    int steps = 0, i = 0;
    do {
        if (i == 1)
            continue;
        for (;;)
            break;
        steps++;
    } while (++i < 3);
again:
    if (++steps < 5)
        goto again;
    if (steps)
        if (!steps)
            steps = -1;
        else
            steps++;
    CHECK(steps == 6);
}

int main(void) {
    long five = 5;
    conversions();
    CHECK(sum("idp", (char)-1, 2.5f, &five) == 5.5);
    variable_lengths(3);
    statements();
    return finish();
}
