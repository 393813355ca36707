// From the host's call stack to lines of source. Looking one up starts
// addr2line, so it is put off until a report needs it, and then remembered.
#include "linux/linux.h"
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

// An address has several lines, innermost first, where code was inlined.
typedef struct {
    void *address;
    LIST(Spot) spots;
} Known;

void trace_here(Trace *trace) {
    trace->is_script = false;
    trace->count = backtrace(trace->frames, COUNT(trace->frames));
}

static FILE *start_addr2line(const char *object, uintptr_t offset,
                             pid_t *child) {
    char address[24];
    snprintf(address, sizeof address, "%#zx", (size_t)offset);
    char *command[] = {"addr2line", "-i", "-e", (char *)object, address, NULL};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null",
                                     O_WRONLY, 0);
    if (posix_spawnp(child, command[0], &actions, NULL, command,
                     (char *[]){NULL}) != 0)
        *child = 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return fdopen(ends[0], "r");
}

// Where a function is in the first file of a DWARF 5 table, as a class's
// methods often are, some versions of addr2line name nvcc's temporary file
// instead.
static char *true_file(const char *said) {
    char *first = strstr(said, ".cudafe1.cpp") ? dwarf_first_file(said) : NULL;
    return first ? first : strdup(said);
}

static void read_spots(FILE *answers, Known *known) {
    char line[4096];
    while (fgets(line, sizeof line, answers)) {
        char *colon = strrchr(line, ':');
        unsigned number = colon ? (unsigned)strtoul(colon + 1, NULL, 10) : 0;
        if (number == 0)
            continue;
        *colon = '\0';
        char *file = true_file(line);
        if (is_toolkit_file(file))
            free(file);
        else
            *PUSH(known->spots) = (Spot){file, number};
    }
}

static void look_up(Known *known) {
    Dl_info info, own;
    struct link_map *object;
    dladdr(&memory_options, &own);
    if (!dladdr1(known->address, &info, (void **)&object, RTLD_DL_LINKMAP) ||
        info.dli_fbase == own.dli_fbase || strstr(object->l_name, "/libc.so") ||
        strstr(object->l_name, "san.so"))
        return;
    char program[40];
    snprintf(program, sizeof program, "/proc/%d/exe", (int)getpid());
    // A return address is just after its call, and may be on the next line.
    pid_t child = 0;
    FILE *answers =
        start_addr2line(*object->l_name ? object->l_name : program,
                        (uintptr_t)known->address - object->l_addr - 1, &child);
    if (answers) {
        read_spots(answers, known);
        fclose(answers);
    }
    if (child)
        waitpid(child, NULL, 0);
}

static const Known *known_address(void *address) {
    static LIST(Known) cache;
    EACH (known, cache)
        if (known->address == address)
            return known;
    Known *known = PUSH(cache);
    known->address = address;
    look_up(known);
    return known;
}

Spot nth_spot(const Trace *trace, unsigned n) {
    if (trace->is_script)
        return (int)n < trace->count ? *(const Spot *)trace->frames[n]
                                     : (Spot){0};
    for (int i = 0; i < trace->count; i++) {
        const Known *known = known_address(trace->frames[i]);
        EACH (spot, known->spots)
            if (n-- == 0)
                return *spot;
    }
    return (Spot){0};
}

Spot code_spot(void *instruction) {
    return host_spot(&(Trace){.frames = {(char *)instruction + 1}, .count = 1});
}

bool nth_reference(uint64_t base, uint64_t size, unsigned n, Spot *spot) {
    void *code = image_reference(base, size, n);
    if (code)
        *spot = code_spot(code);
    return code;
}
