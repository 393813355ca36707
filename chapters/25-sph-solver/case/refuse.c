#include "refuse.h"
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

_Noreturn void refuse(struct origin at, const char *format, ...) {
    if (at.line > 0)
        fprintf(stderr, "%s:%d: ", at.source, at.line);
    else
        fprintf(stderr, "--set %s: ", at.source);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(2);
}

struct origin either(struct origin a, struct origin b) {
    return a.line > 0 && b.line == 0 ? b : a;
}

static int word_length(const char *list) {
    return (int)strcspn(list, " ");
}

static const char *next_word(const char *list) {
    list += word_length(list);
    return list + strspn(list, " ");
}

int place_in(const char *list, const char *word) {
    int length = (int)strlen(word);
    for (int place = 0; *list != 0; list = next_word(list), place++)
        if (word_length(list) == length && !strncasecmp(list, word, length))
            return place;
    return -1;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

// Levenshtein's count of the letters to add, drop or change, to turn `word`
// into the first word of the list.
static int edits(const char *word, const char *list) {
    int row[64], n = least(word_length(list), 63);
    for (int j = 0; j < 64; j++)
        row[j] = j;
    for (; *word != 0; word++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= n; j++) {
            int differs = tolower((unsigned char)*word) !=
                          tolower((unsigned char)list[j - 1]);
            int best = least(diagonal + differs, least(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[n];
}

int choose(struct origin at, const char *what, const char *list,
           const char *word) {
    int place = place_in(list, word);
    if (place >= 0)
        return place;
    const char *nearest = list;
    for (const char *w = list; *w != 0; w = next_word(w))
        if (edits(word, w) < edits(word, nearest))
            nearest = w;
    if (2 * edits(word, nearest) <= word_length(nearest))
        refuse(at, "unknown %s '%s'; did you mean '%.*s'?", what, word,
               word_length(nearest), nearest);
    refuse(at, "unknown %s '%s'; the choices are: %s", what, word, list);
}

static void *checked(void *memory) {
    if (memory == NULL) {
        fputs("There is too little memory to read the case.\n", stderr);
        exit(2);
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count + 1, size));
}

void *grow(void *items, size_t count, size_t size) {
    bool is_full = count == 0 || (count >= 16 && (count & (count - 1)) == 0);
    return is_full ? checked(realloc(items, (count ? 2 * count : 16) * size))
                   : items;
}

char *read_file(const char *path, size_t limit, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return NULL;
    char *bytes = allocate(limit + 1, 1); // pages cost nothing until touched
    *size = fread(bytes, 1, limit + 1, file);
    int fault = ferror(file) ? errno : *size > limit ? EFBIG : 0;
    fclose(file);
    if (fault == 0)
        return bytes;
    free(bytes);
    errno = fault;
    return NULL;
}

char *path_beside(const char *case_path, const char *name) {
    const char *slash = strrchr(case_path, '/');
    int folder =
        slash != NULL && *name != '/' ? (int)(slash + 1 - case_path) : 0;
    char *path = allocate(folder + strlen(name), 1);
    sprintf(path, "%.*s%s", folder, case_path, name);
    return path;
}
