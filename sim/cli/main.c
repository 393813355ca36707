// Builds the program if need be, and runs it with our library loaded in place
// of NVIDIA's.
#include "cli/cli.h"
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define LIBRARY "libcudasim.so"
#define BUILTIN "cudasim-builtin"

static Text scratch, built, diagnostics, verdict;

static void tidy_up(void) {
    unlink(built.chars);
    unlink(diagnostics.chars);
    unlink(verdict.chars);
    rmdir(scratch.chars);
}

static void make_scratch(void) {
    text_add(&scratch, "%s/cudasim-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(scratch.chars))
        quit(EXIT_CANNOT_SIMULATE, "cannot make %s: %s", scratch.chars,
             strerror(errno));
    text_add(&built, "%s/program", scratch.chars);
    text_add(&diagnostics, "%s/diagnostics", scratch.chars);
    text_add(&verdict, "%s/verdict", scratch.chars);
    atexit(tidy_up);
}

static void put_first(const char *name, const char *item) {
    const char *old = getenv(name);
    Text list = {0};
    text_add(&list, "%s%s%s", item, old && *old ? ":" : "", old ? old : "");
    set_variable(name, list.chars);
    text_free(&list);
}

static Text installed_path(const char *name) {
    char *self = realpath("/proc/self/exe", NULL);
    Text path = {0};
    text_add(&path, "%s/../lib/cudasim/%s", self ? dirname(self) : ".", name);
    if (access(path.chars, R_OK) != 0)
        quit(EXIT_CANNOT_SIMULATE,
             "cannot find %s; install cudasim with cmake --install",
             path.chars);
    free(self);
    return path;
}

// That program takes the same command, and does all the rest.
static _Noreturn void become_builtin(char **argv) {
    argv[0] = installed_path(BUILTIN).chars;
    execv(argv[0], argv);
    quit(EXIT_CANNOT_SIMULATE, "cannot run %s: %s", argv[0], strerror(errno));
}

// LD_PRELOAD cannot hold a space, so it gets the bare name. Any program may be
// Python, or start it, so all are told where our part in that language is.
static void preload_library(void) {
    Text folder = installed_path(LIBRARY);
    Text python = {0};
    const char *home = dirname(folder.chars);
    text_add(&python, "%s/python", home);
    put_first("PYTHONPATH", python.chars);
    put_first("LD_LIBRARY_PATH", home);
    put_first("LD_PRELOAD", PRELOAD_FIRST LIBRARY);
    put_first("ASAN_OPTIONS", "verify_asan_link_order=0");
    text_free(&python);
    text_free(&folder);
}

// An environment that has been activated comes before the one we were built
// for.
static const char *python_command(const Request *request) {
    if (request->python)
        return request->python;
    return !getenv("VIRTUAL_ENV") && access(PYTHON, X_OK) == 0 ? PYTHON
                                                               : "python3";
}

static int simulate(const Request *request, const char *program) {
    set_environment(request);
    set_variable(ENV_NVCC, nvcc_command());
    set_file(ENV_VERDICT, verdict.chars);
    preload_library();

    Words command = {0};
    if (is_script(program))
        *PUSH(command) = python_command(request);
    *PUSH(command) = program;
    EACH (argument, request->arguments)
        *PUSH(command) = *argument;
    int status = run_command(command);
    struct stat told;
    bool has_errors = stat(verdict.chars, &told) == 0 && told.st_size > 0;
    return has_errors && same(request->mode, "check") ? EXIT_ERRORS_REPORTED
                                                      : status;
}

int main(int argc, char **argv) {
    static Request request;
    static Text program;
    request = read_request(argc, argv);
    if (request.is_builtin)
        become_builtin(argv);
    make_scratch();
    if (!request.program)
        return compile(&request, built.chars, diagnostics.chars)
                   ? EXIT_CANNOT_COMPILE
                   : simulate(&request, built.chars);
    if (is_script(request.program)) {
        if (access(request.program, R_OK) != 0)
            quit(EXIT_USAGE, "cannot read %s: %s", request.program,
                 strerror(errno));
        return simulate(&request, request.program);
    }
    bool is_here =
        !strchr(request.program, '/') && access(request.program, X_OK) == 0;
    text_add(&program, "%s%s", is_here ? "./" : "", request.program);
    check_program(program.chars);
    return simulate(&request, program.chars);
}
