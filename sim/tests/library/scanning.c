// scanf and strto*, on good text and on bad.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

static const char *const texts[] = {"",           " ",
                                    "12",         " -12x",
                                    "+7,8",       "017",
                                    "0x1Fg",      "09",
                                    "-",          "x",
                                    "3.75",       ".5e1 2",
                                    "1e+",        "-.",
                                    "1e400",      "1e-400",
                                    "0x1.8p1",    "inf",
                                    "-Infinity!", "nan",
                                    "4294967297", "-99999999999999999999",
                                    "ab]c-d",     "%5"};

static void scan_each_way(const char *text) {
    const char *formats[] = {
        "%d%n",      "%i%n",   "%u%n",     "%o%n",   "%x%n",      "%2d%n",
        "%hhd%n",    "%hd%n",  "%ld%n",    "%llu%n", "%f%n",      "%lf%n",
        "%3lg%n",    "%c%n",   " %c%n",    "%7s%n",  "%7[a-c]%n", "%7[]ab]%n",
        "%7[^,-]%n", "%%%d%n", "+%*d,%d%n"};
    for (size_t i = 0; i < COUNT(formats); i++) {
        unsigned long value = 0;
        int length = -1, count = sscanf(text, formats[i], &value, &length);
        printf("%d:%lx:%d ", count, value, length);
    }
    puts(text);
}

#define CONVERT(format, call)                                                  \
    do {                                                                       \
        errno = 0;                                                             \
        printf(format, call);                                                  \
        printf(":%d:%d ", (int)(end - text), errno);                           \
    } while (0)

static void convert_each_way(const char *text) {
    char *end;
    CONVERT("%ld", strtol(text, &end, 0));
    CONVERT("%lld", strtoll(text, &end, 36));
    CONVERT("%lu", strtoul(text, &end, 16));
    CONVERT("%a", strtod(text, &end));
    CONVERT("%a", strtof(text, &end));
    printf("%d %ld %g\n", atoi(text), atol(text), atof(text));
}

static void scan_input(void) {
    char name[16], pair[2], *word;
    double height;
    while (scanf("%15s %lf", name, &height) == 2)
        printf("%s is %.2f\n", name, height);
    printf("%d ", scanf("%2c %ms", pair, &word));
    printf("%.2s %s ", pair, word);
    printf("%d\n", scanf("%s", name));
    free(word);
}

int main(void) {
    for (size_t i = 0; i < COUNT(texts); i++) {
        scan_each_way(texts[i]);
        convert_each_way(texts[i]);
    }
    scan_input();
    return 0;
}
