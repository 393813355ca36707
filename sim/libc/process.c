// The program's environment, and the ways in which it ends.
#include "libc/parts.h"
#include <unistd.h>

static LIST(uint64_t) exit_functions;

EXTERN(atexit) {
    *PUSH(exit_functions) = in[0];
    return 0;
}

EXTERN(exit) {
    int status = (int)in[0];
    while (exit_functions.count)
        cpu_call(exit_functions.items[--exit_functions.count], NULL, 0);
    cpu_exit(status);
}

EXTERN(_Exit) {
    cpu_exit((int)in[0]);
}
EXTERN(abort) {
    cpu_die(CPU_ABORT);
}

// The name is the one that cudasim gives to what nvcc builds.
EXTERN(__assert_fail) {
    fprintf(stderr, "program: %s:%u: %s: Assertion `%s' failed.\n",
            cpu_string(in[1]), (unsigned)in[2], cpu_string(in[3]),
            cpu_string(in[0]));
    cpu_die(CPU_ABORT);
}

EXTERN(getenv) {
    const char *value = getenv(cpu_string(in[0]));
    return value ? static_string(value, "getenv's text") : 0;
}

EXTERN(setenv) {
    return with_errno(setenv(cpu_string(in[0]), cpu_string(in[1]), (int)in[2]));
}
EXTERN(unsetenv) {
    return with_errno(unsetenv(cpu_string(in[0])));
}

EXTERN(getpid) {
#ifdef __wasi__
    return 1;
#else
    return getpid();
#endif
}

// clang-format off
const Extern libc_process[] = {
    ROW(atexit), ROW(exit), ROW(_Exit), ALIAS(_exit, _Exit), ROW(abort),
    ROW(__assert_fail), ROW(getenv), ROW(setenv), ROW(unsetenv), ROW(getpid),
    {0}};
