// Passes a request on to the simulator, which reads it from the environment.
#include "cli/cli.h"
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

void set_variable(const char *name, const char *value) {
    if (value)
        setenv(name, value, 1);
    else
        unsetenv(name);
}

// The path is made absolute, as the program may change directory.
void set_file(const char *name, const char *path) {
    if (!path) {
        unsetenv(name);
        return;
    }
    FILE *file = fopen(path, "w");
    if (!file)
        quit(EXIT_USAGE, "cannot write %s: %s", path, strerror(errno));
    fclose(file);
    char folder[4096];
    Text whole = {0};
    if (*path != '/' && getcwd(folder, sizeof folder))
        text_add(&whole, "%s/", same(folder, "/") ? "" : folder);
    text_add(&whole, "%s", path);
    set_variable(name, whole.chars);
    text_free(&whole);
}

void set_environment(const Request *request) {
    set_variable(ENV_MODE, request->mode);
    set_variable(ENV_DEVICES, request->devices);
    set_variable(ENV_THREADS, request->threads);
    set_variable(ENV_LEAKS, request->wants_leaks ? "1" : NULL);
    set_file(ENV_JSON, request->json);
    set_file(ENV_LOG, request->log);
}
