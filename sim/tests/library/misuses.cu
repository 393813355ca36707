// Misuses of the C library. The argument names one, and the line of each says
// what its report must contain.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define CASE(name) if (strcmp(argv[1], #name) == 0)

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

// clang-format off
int main(int, char **argv) {
    char small[4], letters[2] = {'a', 'b'}, *freed = strdup("gone");
    int numbers[4] = {4, 3, 2, 1}, number, *nowhere = NULL;
    const char *two = "%d %d\n", *one = "%d";
    FILE *missing = fopen("missing/file", "r"), *closed = tmpfile();
    free(freed);
    fclose(closed);

    CASE(strcpy) strcpy(small, "four"); // strcpy
    CASE(strcat) strcat(strcpy(small, "ab"), "cd"); // strcat
    CASE(sprintf) sprintf(small, "%d", 1234); // sprintf
    CASE(snprintf) snprintf(small, 8, "%d", 1234); // snprintf
    CASE(memset) memset(numbers, 0, 5 * sizeof(int)); // memset
    CASE(memcpy) memcpy(small, numbers, sizeof numbers); // memcpy
    CASE(literal) strtok((char *)"a b", " "); // strtok
    CASE(unterminated) puts(letters); // puts
    CASE(freed) printf("%s\n", freed); // freed
    CASE(number_as_string) printf("%s\n", (char *)12); // printf
    CASE(too_few) printf(two, 1); // fewer arguments
    CASE(unset) printf(one, number); // number
    CASE(no_ampersand) sscanf("5", one, number); // &n
    CASE(long_word) sscanf("longer", "%s", small); // sscanf
    CASE(long_line) fgets(small, 80, stdin); // fgets
    CASE(long_block) fread(small, 1, 8, stdin); // fread
    CASE(long_write) fwrite(numbers, sizeof(int), 5, stdout); // fwrite
    CASE(null_file) fgetc(missing); // fopen returns NULL
    CASE(closed_file) fputs("late", closed); // has been closed
    CASE(closed_twice) fclose(closed); // has been closed
    CASE(not_a_file) fprintf((FILE *)"name", "text"); // fopen did not return
    CASE(null_number) atoi(argv[2]); // atoi
    CASE(long_sort) qsort(numbers, 5, sizeof(int), ascending); // qsort
    CASE(null_result) frexp(1.0, nowhere); // frexp
    CASE(small_time) time((time_t *)small); // time
    puts("ok");
    return 0;
}
