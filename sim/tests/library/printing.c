// printf's conversions, with each combination of flags, width and precision.
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

static const char *const shapes[] = {
    "", "-8", "+", " ", "#", "012", ".0", "#.0", "-+14.3", "#020.5", ".17"};

static void show(const char *ending, ...) {
    for (size_t i = 0; i < COUNT(shapes); i++) {
        char format[32];
        va_list arguments;
        sprintf(format, "%%%s%s|", shapes[i], ending);
        va_start(arguments, ending);
        printf("%d ", vprintf(format, arguments));
        va_end(arguments);
    }
    puts(ending);
}

static void integers(void) {
    const long values[] = {0, 1, -1, 200, -70000, INT_MIN, LONG_MAX, LONG_MIN};
    const char *narrow[] = {"d", "i",  "u",  "o",   "x",
                            "X", "hd", "hu", "hhd", "hhx"};
    const char *wide[] = {"ld", "llu", "zu", "td", "jx", PRIo64};
    for (size_t i = 0; i < COUNT(values); i++) {
        for (size_t j = 0; j < COUNT(narrow); j++)
            show(narrow[j], (int)values[i]);
        for (size_t j = 0; j < COUNT(wide); j++)
            show(wide[j], values[i]);
    }
}

static void reals(void) {
    const double values[] = {
        0,        -0.0,     0.5,       2.5,     0.1,          -M_PI,
        999.9996, 1e-5,     1e22,      DBL_MIN, DBL_TRUE_MIN, -0x1.8p-1023,
        FLT_MAX,  INFINITY, -INFINITY, NAN,     -NAN};
    const char *kinds[] = {"f", "F", "e", "E", "g", "G", "a", "A", "lf"};
    for (size_t i = 0; i < COUNT(values); i++)
        for (size_t j = 0; j < COUNT(kinds); j++)
            show(kinds[j], values[i]);
}

static void others(void) {
    const char unterminated[3] = {'a', 'b', 'c'};
    int so_far;
    printf("[%s] [%8s] [%-8s] [%.2s] [%.3s] [%c] [%3c] [%-3c] 100%%\n", "",
           "ab", "ab", "abc", unterminated, 'x', 'y', 'z');
    printf("[%*d] [%*d] [%.*f] [%.*f] [%*.*s]\n", 5, 1, -5, 2, 2, M_E, -1, M_E,
           6, 2, "abc");
    printf("%p [%8p] [%-8p] [%18p]%n\n", NULL, NULL, (void *)0x12,
           (void *)0x123456789abc, &so_far);
    errno = ENOENT;
    printf("%d %m\n", so_far);
}

static void buffers(void) {
    char small[8], *made;
    printf("%d ", snprintf(small, sizeof small, "%s-%d", "truncated", 5));
    printf("%s %d ", small, snprintf(NULL, 0, "%10d", 1));
    printf("%d ", sprintf(small, "a%cb", 0));
    printf("%c ", small[2]);
    printf("%d ", asprintf(&made, "%5.1f", 2.25));
    puts(made);
    free(made);
}

int main(void) {
    integers();
    reals();
    others();
    buffers();
    return 0;
}
