// Prints the profile: as source with counts in its margin, and as JSON.
#include "base/protocol.h"
#include "checks/counters.h"
#include <stdio.h>

// Lines that nothing ran are shown between two that did, up to this many.
#define MAX_GAP 12

static const char *file_of(const LineCounts *line) {
    return line->spot.file ? line->spot.file : "";
}

static int by_place(const void *a, const void *b) {
    const LineCounts *left = a, *right = b;
    int order = strcmp(file_of(left), file_of(right));
    return order ? order
                 : (left->spot.line > right->spot.line) -
                       (left->spot.line < right->spot.line);
}

static LineCounts total_of(const KernelCounts *kernel) {
    LineCounts total = {0};
#define ADD_UP(name) total.name += line->name;
    EACH (line, kernel->lines) {
        COUNTERS(ADD_UP)
    }
    return total;
}

static void add_ratio(Text *out, uint64_t cost, uint64_t requests) {
    text_add(out, "%7s",
             requests ? words("%.1f", (double)cost / (double)requests) : "");
}

static void add_margin(Text *out, const LineCounts *line) {
    add_ratio(out, line->global_load_sectors, line->global_load_requests);
    add_ratio(out, line->global_store_sectors, line->global_store_requests);
    text_add(out, "   ");
    add_ratio(out, line->shared_load_wavefronts, line->shared_load_requests);
    add_ratio(out, line->shared_store_wavefronts, line->shared_store_requests);
    text_add(out, "%10s",
             line->branches
                 ? words("%.0f%%", 100.0 * (double)line->divergent_branches /
                                       (double)line->branches)
                 : "");
    add_ratio(out, line->thread_instructions, line->instructions);
}

static void add_source(Text *out, const char *source, unsigned number) {
    if (source && starts_with(source, "\xEF\xBB\xBF"))
        source += 3;
    for (unsigned at = 1; source && at < number; at++)
        source = (source = strchr(source, '\n')) ? source + 1 : NULL;
    text_add(out, " %5u | %.*s\n", number,
             source ? (int)strcspn(source, "\r\n") : 0, source ? source : "");
}

static void add_listing(Text *out, const KernelCounts *kernel) {
    LineCounts total = total_of(kernel);
    text_add(out, "\n%s, launched %ju time%s\n", plain_name(kernel->symbol),
             kernel->launches, kernel->launches == 1 ? "" : "s");
    text_add(out,
             "global sectors: %ju loaded, %ju stored; shared wavefronts: %ju "
             "loading, %ju storing\n\n",
             total.global_load_sectors, total.global_store_sectors,
             total.shared_load_wavefronts, total.shared_store_wavefronts);
    text_add(out, "   sectors per   wavefronts per\n"
                  "       request          request divergent active\n"
                  "   load  store      load  store  branches  lanes\n");
    char *source = NULL;
    const LineCounts *last = NULL;
    EACH (line, kernel->lines) {
        if (!last || !same(file_of(last), file_of(line))) {
            size_t size;
            free(source);
            source = read_file(file_of(line), &size);
            text_add(out, "%s:%u:\n",
                     line->spot.file ? line->spot.file
                                     : "(no line information)",
                     line->spot.line);
        } else if (line->spot.line - last->spot.line <= MAX_GAP) {
            for (unsigned number = last->spot.line + 1;
                 number < line->spot.line; number++) {
                add_margin(out, &(LineCounts){0});
                add_source(out, source, number);
            }
        }
        add_margin(out, line);
        add_source(out, source, line->spot.line);
        last = line;
    }
    free(source);
}

static void write_string(FILE *file, const char *key, const char *text) {
    fprintf(file, "\"%s\": \"", key);
    for (size_t i = 0, length = strlen(text); i < length; i++) {
        unsigned char c = text[i];
        fprintf(file, c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
    }
    fputs("\"", file);
}

static void write_counts(FILE *file, const LineCounts *line) {
#define WRITE_COUNT(name) fprintf(file, ", \"" #name "\": %ju", line->name);
    COUNTERS(WRITE_COUNT)
}

static void write_kernel(FILE *file, const KernelCounts *kernel) {
    LineCounts total = total_of(kernel);
    write_string(file, "name", plain_name(kernel->symbol));
    fputs(", ", file);
    write_string(file, "symbol", kernel->symbol);
    fprintf(file, ", \"launches\": %ju", kernel->launches);
    write_counts(file, &total);
    fputs(", \"lines\": [", file);
    EACH (line, kernel->lines) {
        fputs(line == kernel->lines.items ? "\n    {" : ",\n    {", file);
        write_string(file, "file", file_of(line));
        fprintf(file, ", \"line\": %u", line->spot.line);
        write_counts(file, line);
        fputs("}", file);
    }
    fputs("]", file);
}

static bool write_json(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    fputs("{\"kernels\": [", file);
    EACH (kernel, profile) {
        fputs(kernel == profile.items ? "\n  {" : ",\n  {", file);
        write_kernel(file, kernel);
        fputs("}", file);
    }
    fputs("]}\n", file);
    return fclose(file) == 0;
}

void print_profile(void) {
    Text out = {0};
    text_add(
        &out, "%s",
        profile.count
            ? ""
            : "cudasim: note: no kernel ran, so there is nothing to profile\n");
    EACH (kernel, profile) {
        if (kernel->lines.items)
            qsort(kernel->lines.items, kernel->lines.count, sizeof(LineCounts),
                  by_place);
        add_listing(&out, kernel);
    }
    fflush(stdout);
    report_text(out.chars);
    text_free(&out);
    const char *path = getenv(ENV_JSON);
    if (path && !write_json(path))
        cannot_simulate((Spot){0}, "cannot write %s", path);
}
