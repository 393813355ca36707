// Takes each file through the compiler's stages.
#include "compiler/analysis/analysis.h"
#include "compiler/codegen/codegen.h"

static Unit *parse_tokens(const Tokens *tokens) {
    Unit *unit = parse(tokens);
    free(tokens->tokens);
    return unit;
}

// Most files mean the same to both sides, and are parsed only once.
static void add_file(const char *path, const CompilerOptions *options,
                     Units *host_units, Units *device_units) {
    Tokens tokens = preprocess(path, options, false);
    Unit *host = parse_tokens(&tokens), *device = host;
    if (host->is_cuda) {
        check_host_code(host, options);
        if (tokens.looks_at_arch) {
            tokens = preprocess(path, options, true);
            device = parse_tokens(&tokens);
        }
        check_device_code(device, options);
    }
    give_warnings(host);
    if (device != host)
        give_warnings(device);
    *PUSH(*host_units) = host;
    *PUSH(*device_units) = device;
}

CompiledProgram compile_program(const CompilerOptions *options) {
    set_warning_mode(options->no_warnings      ? WARNINGS_HIDDEN
                     : options->fatal_warnings ? WARNINGS_FATAL
                                               : WARNINGS_SHOWN);
    Units host_units = {0}, device_units = {0};
    EACH (path, options->files)
        add_file(*path, options, &host_units, &device_units);
    CompiledProgram program = {0};
    if (!options->device_only)
        program.host = generate_host_code(&host_units, options);
    program.device = generate_device_code(&device_units, options);
    free((void *)host_units.items);
    free((void *)device_units.items);
    return program;
}
