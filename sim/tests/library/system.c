// Files, errors, options, the calendar and the end of the program.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static void write_file(void) {
    FILE *file = fopen("first.txt", "w");
    fprintf(file, "%d lines\n", 3);
    fputs("a line that is longer than its buffer\n", file);
    printf("%d ", fputc('x', file));
    printf("%zu ", fwrite("abcdef", 2, 3, file));
    printf("%ld ", ftell(file));
    printf("%d\n", fclose(file));
    file = fopen("first.txt", "a");
    putc('!', file);
    fclose(file);
    printf("%d\n", rename("first.txt", "second.txt"));
}

static void read_file(void) {
    FILE *file = fopen("second.txt", "rb");
    char piece[16], *line = NULL;
    size_t capacity = 0;
    fpos_t place;
    while (fgets(piece, sizeof piece, file))
        printf("[%s]", piece);
    printf("%d %d\n", feof(file), ferror(file));
    rewind(file);
    printf("%c", ungetc(fgetc(file) + 1, file));
    for (ssize_t length; (length = getline(&line, &capacity, file)) >= 0;)
        printf("%zd %s", length, line);
    free(line);
    fseek(file, -5, SEEK_END);
    fgetpos(file, &place);
    printf("%zu ", fread(piece, 2, 8, file));
    fsetpos(file, &place);
    printf("%.5s %c ", piece, getc(file));
    printf("%d ", fputs("not for writing", file));
    printf("%s %d\n", strerror(errno), ferror(file));
    fclose(file);
}

static void other_files(void) {
    FILE *scratch = tmpfile();
    int number = 0;
    fputs("41", scratch);
    rewind(scratch);
    printf("%d ", fscanf(scratch, "%d", &number));
    fclose(scratch);
    printf("%d %d ", number, freopen("second.txt", "r", stdin) == stdin);
    printf("%c ", getchar());
    printf("%d\n", remove("second.txt"));
    if (!fopen("second.txt", "r") && errno == ENOENT)
        perror("second.txt");
    const int errors[] = {0, EACCES, EINVAL, EISDIR, ERANGE, EOVERFLOW, 9999};
    for (int i = 0; i < 7; i++)
        printf("%d %s\n", errors[i], strerror(errors[i]));
}

static void options(void) {
    char *words[] = {"name",  "-ab", "file", "-n", "5", "-x",
                     "other", "-n7", "--",   "-a", NULL};
    for (int letter; (letter = getopt(10, words, "abn:")) != -1;)
        printf("%c %s %d\n", letter, letter == 'n' ? optarg : "",
               letter == '?' ? optopt : 0);
    while (optind < 10)
        puts(words[optind++]);
    setenv("CUDASIM_EXAMPLE", "one", 1);
    setenv("CUDASIM_EXAMPLE", "two", 0);
    puts(getenv("CUDASIM_EXAMPLE"));
    unsetenv("CUDASIM_EXAMPLE");
    printf("%d\n", !getenv("CUDASIM_EXAMPLE"));
}

static void times(void) {
    time_t when = 4102444799;
    struct tm date = {.tm_year = 124, .tm_mon = 1, .tm_mday = 30};
    struct timespec before, after;
    struct timeval now;
    char text[64];
    strftime(text, sizeof text, "%F %T %j %A %Z", gmtime(&when));
    printf("%s %s", text, asctime(gmtime(&when)));
    when = mktime(&date);
    printf("%d %d %s", date.tm_mon, date.tm_wday, ctime(&when));
    clock_gettime(CLOCK_MONOTONIC, &before);
    usleep(2000);
    clock_gettime(CLOCK_MONOTONIC, &after);
    gettimeofday(&now, NULL);
    long waited = (after.tv_sec - before.tv_sec) * 1000000000 + after.tv_nsec -
                  before.tv_nsec;
    printf("%d %d %d\n", waited >= 2000000,
           difftime(time(NULL), now.tv_sec) < 60, clock() > 0);
}

static void first_goodbye(void) {
    puts("registered first");
}
static void second_goodbye(void) {
    puts("registered second");
}

int main(void) {
    atexit(first_goodbye);
    atexit(second_goodbye);
    write_file();
    read_file();
    other_files();
    options();
    times();
    exit(3);
}
