// cudasim --builtin: compiles a program with our own compiler, and runs it, all
// in this process.
#include "api/per_thread.h"
#include "builtin/builtin.h"
#include "builtin/flags.h"
#include "checks/parts.h"
#include "libc/libc.h"

#ifndef __wasi__
#include <signal.h>

// A kernel says for itself where it has got to.
static void on_signal(int number) {
    if (running_ticket)
        machine_interrupted = number;
    else
        cpu_interrupt(number);
}
#endif

// The program is told the name that it would have had if it had been built.
static Words program_arguments(const Request *request, const char *source) {
    const char *slash = strrchr(source, '/'),
               *name = slash ? slash + 1 : source;
    Text program = {0};
    text_add(&program, "./%.*s", (int)(strrchr(name, '.') - name), name);
    Words arguments = {0};
    *PUSH(arguments) = program.chars;
    EACH (argument, request->arguments)
        *PUSH(arguments) = *argument;
    return arguments;
}

static const Module *parsed(Text *ptx) {
    Text error = {0};
    const Module *module = module_parse(ptx->chars, &error);
    if (!module)
        quit(EXIT_CANNOT_SIMULATE, "cannot load this program's host code: %s",
             error.chars);
    text_free(ptx);
    return module;
}

int main(int argc, char **argv) {
    Request request = read_request(argc, argv);
    Build build = read_build(&request);
    set_environment(&request);
    CompiledProgram program = compile_program(&build.compiler);

    const Module *host_code = parsed(&program.host);
    const Extern *tables[] = {LIBC_TABLES, kernel_externs, runtime_externs,
                              cublas_externs(), NULL};
    cpu_load_program(host_code, tables,
                     (Mode)word_index("run check profile", request.mode),
                     build.finds_heap_leaks);
    call_is_per_thread = build.has_stream_per_thread;
    builtin_start(host_code, program.device.chars);
#ifndef __wasi__
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_signal}, NULL);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = on_signal}, NULL);
#endif
    Words arguments =
        program_arguments(&request, build.compiler.files.items[0]);
    cpu_start((int)arguments.count, (char **)arguments.items);
}
