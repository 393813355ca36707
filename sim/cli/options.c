#include "cli/cli.h"
#include <stdio.h>
#include <strings.h>

#ifdef CUDA_MAJOR
#define FOR_TOOLKIT ", for CUDA " CUDA_MAJOR
#else
#define FOR_TOOLKIT ""
#endif

static const char usage[] =
    "Runs CUDA programs with no GPU, and explains their mistakes.\n"
    "\n"
    "  cudasim run     FILE.cu... [nvcc flags] [-- arguments]   optimised; "
    "bounds checks only\n"
    "  cudasim check   FILE.cu... [nvcc flags] [-- arguments]   debug build; "
    "every check\n"
    "  cudasim profile FILE.cu... [nvcc flags] [-- arguments]   counts for "
    "each source line\n"
    "  cudasim MODE PROGRAM [-- arguments]       a program linked with -cudart "
    "shared\n"
    "  cudasim MODE SCRIPT.py [-- arguments]     a Python script that uses "
    "PyCUDA\n"
    "\n"
    "  --builtin      compile with cudasim's own compiler, which needs no "
    "nvcc,\n"
    "                 and check the CPU's use of memory too\n"
    "  --json FILE    with profile, also write the counts as JSON\n"
    "  --leaks        with check, also report memory that is never freed\n"
    "  --log FILE     write reports to FILE, not to standard error\n"
    "  --devices N    simulate N devices (1 to 16; the default is 1)\n"
    "  --cores N      use N of this computer's cores in run (the default is "
    "all)\n"
    "  --python FILE  run a script with this Python\n"
    "  --help, --version\n"
    "\n"
    "The exit status is the program's own, or 66 if check reported an error, "
    "64 for\n"
    "a wrong command, 65 if it did not compile, or 69 if it cannot be "
    "simulated.\n";

void quit(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("cudasim: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    exit(status);
}

static bool is_source(const char *word) {
    const char *dot = strrchr(word, '.');
    return word[0] != '-' && dot &&
           (word_index(".c .cc .cpp .cxx .o", dot) >= 0 ||
            strcasecmp(dot, ".cu") == 0);
}

bool is_script(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && same(dot, ".py");
}

// Takes --name VALUE or --name=VALUE.
static bool take_option(char ***at, const char *name, const char **value) {
    const char *word = **at;
    size_t length = strlen(name);
    if (!starts_with(word, name) || (word[length] && word[length] != '='))
        return false;
    *value = word[length] ? word + length + 1 : *++*at;
    if (!*value || !**value)
        quit(EXIT_USAGE, "%s needs a value", name);
    return true;
}

static void check_count(const char *name, const char *value, long most) {
    char *end = NULL;
    long count = value ? strtol(value, &end, 10) : 1;
    if ((end && *end) || count < 1 || count > most)
        quit(EXIT_USAGE, "%s takes a number from 1 to %ld, not '%s'", name,
             most, value);
}

static void answer_questions(char **argv) {
    for (char **at = argv + 1; *at && !same(*at, "--"); at++) {
        if (same(*at, "--version"))
            puts("cudasim " VERSION FOR_TOOLKIT);
        else if (same(*at, "--help") || same(*at, "-h"))
            fputs(usage, stdout);
        else
            continue;
        exit(0);
    }
}

Request read_request(int argc, char **argv) {
    answer_questions(argv);
    if (argc < 2 || word_index("run check profile", argv[1]) < 0)
        quit(EXIT_USAGE,
             "begin with run, check or profile; see cudasim --help");
    Request request = {.mode = argv[1]};
    bool has_source = false;
    char **at = argv + 2;
    for (; *at && !same(*at, "--"); at++)
        if (same(*at, "--leaks")) {
            request.wants_leaks = true;
        } else if (same(*at, "--builtin")) {
            request.is_builtin = true;
        } else if (!take_option(&at, "--json", &request.json) &&
                   !take_option(&at, "--log", &request.log) &&
                   !take_option(&at, "--python", &request.python) &&
                   !take_option(&at, "--devices", &request.devices) &&
                   !take_option(&at, "--cores", &request.threads)) {
            *PUSH(request.build) = *at;
            has_source |= is_source(*at);
        }
    for (at += *at != NULL; *at; at++)
        *PUSH(request.arguments) = *at;

    check_count("--devices", request.devices, MAX_DEVICES);
    check_count("--cores", request.threads, MAX_THREADS);
    if (request.json && !same(request.mode, "profile"))
        quit(EXIT_USAGE, "--json goes with profile");
    if (request.wants_leaks && !same(request.mode, "check"))
        quit(EXIT_USAGE, "--leaks goes with check");
    if (!request.build.items)
        quit(EXIT_USAGE, "name a .cu file or a program to %s", request.mode);
    if (!has_source && request.build.count > 1)
        quit(EXIT_USAGE,
             "no .cu file is named; if '%s' is a program, put -- before its "
             "arguments",
             request.build.items[0]);
    request.program = has_source ? NULL : request.build.items[0];
    if (request.python && !(request.program && is_script(request.program)))
        quit(EXIT_USAGE, "--python goes with a .py file");
    return request;
}
