// The cudasim command.
#pragma once
#include "base/base.h"
#include "base/protocol.h"

typedef LIST(const char *) Words;

typedef struct {
    const char *mode;
    const char *json, *log, *devices, *threads, *python;
    bool wants_leaks, is_builtin;
    const char *program; // NULL if there are sources to compile
    Words build;         // sources and flags, for nvcc
    Words arguments;     // for the program
} Request;

// options.c
Request read_request(int argc, char **argv);
_Noreturn void quit(int status, const char *format, ...) PRINTF_LIKE(2);
bool is_script(const char *path);

// environment.c
void set_variable(const char *name, const char *value); // NULL removes it
void set_file(const char *name, const char *path);      // and empties the file
void set_environment(const Request *request);

// process.c. Each returns the status as a shell would give it.
int run_command(Words command);
int run_logged(Words command, const char *log);   // 2>log
int run_filter(Words command, const char *input); // <input >&2

// diagnostics.c
void pass_on_diagnostics(const char *path);

// compile.c
const char *nvcc_command(void);
int compile(const Request *request, const char *output, const char *log);
void check_program(const char *path);
