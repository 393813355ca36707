// string.h, ctype.h, sorting, random numbers, bits and the heap.
#include <ctype.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void copying(void) {
    char text[16], padded[6];
    puts(strcat(strcpy(text, "one"), "two"));
    puts(strncat(text, "three", 2));
    memmove(text + 2, text, 9);
    *stpcpy(text + 10, "ab") = '\0';
    strncpy(padded, "ab", sizeof padded);
    char *whole = strdup(text), *part = strndup(text, 3);
    printf("%s %s %zu %zu %d\n", whole, part, strlen(whole), strnlen(whole, 4),
           padded[5]);
    free(whole);
    free(part);
}

static int offset(const void *found, const char *text) {
    return found ? (int)((const char *)found - text) : -1;
}

static void searching(const char *text, const char *other) {
    printf("%d %d %d %d %d %d %zu %zu ", offset(strchr(text, 'l'), text),
           offset(strchr(text, 0), text), offset(strrchr(text, 'l'), text),
           offset(strstr(text, other), text),
           offset(strpbrk(text, other), text),
           offset(memchr(text, 'o', strlen(text)), text), strspn(text, other),
           strcspn(text, other));
    printf("%d %d %d %d\n", strcmp(text, other) > 0,
           strncmp(text, other, 2) < 0, strcasecmp(text, other) == 0,
           memcmp(text, other, 1) > 0);
}

static void splitting(void) {
    char first[] = ",a,,bc d,", second[] = "x::y", *rest = second;
    for (char *word = strtok(first, ", "); word; word = strtok(NULL, ", "))
        printf("<%s>", word);
    for (char *word; (word = strsep(&rest, ":"));)
        printf("[%s]", word);
    putchar('\n');
}

static void classes(void) {
    for (int c = EOF; c < 256; c++)
        printf("%d%d%d%d%d%d%d%d%d%d%d%d %d %d\n", !isalnum(c), !isalpha(c),
               !isblank(c), !iscntrl(c), !isdigit(c), !isgraph(c), !islower(c),
               !isprint(c), !ispunct(c), !isspace(c), !isupper(c), !isxdigit(c),
               tolower(c), toupper(c));
}

static void random_numbers(void) {
    const unsigned seeds[] = {0, 1, 42, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
    printf("%d %a\n", rand(), drand48());
    for (int i = 0; i < 6; i++) {
        unsigned state = seeds[i];
        unsigned short words[] = {1, 2, (unsigned short)state};
        srand(state);
        srand48(state);
        for (int j = 0; j < 40; j++) {
            printf("%d %ld %d %a ", rand(), lrand48(), rand_r(&state),
                   erand48(words));
            printf("%ld %ld\n", random(), mrand48());
        }
    }
}

typedef struct {
    short key, place;
} Entry;

static int by_key(const void *a, const void *b) {
    return ((const Entry *)a)->key - ((const Entry *)b)->key;
}

static void sorting(void) {
    Entry entries[101];
    for (short i = 0; i < 101; i++)
        entries[i] = (Entry){(short)(rand() % 10 * 2), i};
    qsort(entries, 101, sizeof *entries, by_key);
    for (int i = 0; i < 101; i++)
        printf("%d:%d ", entries[i].key, entries[i].place);
    for (Entry key = {0, 0}; key.key < 5; key.key++) {
        const Entry *found = bsearch(&key, entries, 101, sizeof key, by_key);
        printf("%d\n", found ? found->key : -1);
    }
}

static void bits(unsigned long x) {
    printf("%d %d %d %d %d %x %lx\n", __builtin_popcountl(x),
           __builtin_clz((unsigned)x), __builtin_ctzll(x),
           __builtin_ffs((int)x), __builtin_parityl(x),
           __builtin_bswap16((unsigned short)x), __builtin_bswap64(x));
}

static void heap(size_t huge) {
    int *numbers = calloc(4, sizeof *numbers);
    void *aligned = aligned_alloc(256, 512), *other;
    numbers[3] = 7;
    numbers = realloc(numbers, 1000 * sizeof *numbers);
    printf("%d %d %d ", numbers[0], numbers[3],
           (int)((uintptr_t)aligned % 256));
    printf("%d %d ", posix_memalign(&other, 12, 8),
           !malloc(huge) && !calloc(huge, huge));
    puts(strerror(errno));
    free(numbers);
    free(aligned);
    free(NULL);
}

int main(void) {
    const char *words[] = {
        "",
        "hello",
        "HELLO",
        "lo",
        "hello, a world of more than sixty-four characters, which is a piece!",
        "!",
        "\xE9"};
    copying();
    for (int i = 0; i < 7 * 7; i++)
        searching(words[i / 7], words[i % 7]);
    splitting();
    classes();
    random_numbers();
    sorting();
    bits(1);
    bits(0x8123456700F0AB00);
    heap(SIZE_MAX / 4);
    return 0;
}
