// The built-in compiler alone, for tests:
//   cudasim_compile --tokens|--host|--device [-O] [-w] [-D..] [-U..] [-I..]
//   FILES
// It prints the first file's own tokens, one to a line, or one side's PTX.
#include "base/protocol.h"
#include "compiler/token.h"
#include <stdio.h>

static void print_token(const Token *token) {
    if (token->kind == TOKEN_STRING) {
        size_t width = token->literal == LITERAL_CHAR     ? 1
                       : token->literal == LITERAL_CHAR16 ? 2
                                                          : 4;
        putchar('"');
        fwrite(token->string.bytes, width, token->string.count - 1, stdout);
        puts("\"");
    } else if (token->kind != TOKEN_END) {
        puts(token->text);
    }
}

static void print_tokens(const CompilerOptions *options) {
    Tokens tokens = preprocess(options->files.items[0], options, false);
    for (size_t i = 0; i < tokens.count; i++)
        if (!is_builtin(tokens.tokens[i].at))
            print_token(&tokens.tokens[i]);
}

int main(int count, char **words) {
    static CompilerOptions options;
    for (int i = 2; i < count; i++)
        if (same(words[i], "-O"))
            options.optimise = true;
        else if (same(words[i], "-w"))
            options.no_warnings = true;
        else if (starts_with(words[i], "-I"))
            *PUSH(options.include_folders) = words[i] + 2;
        else if (starts_with(words[i], "-D") || starts_with(words[i], "-U"))
            *PUSH(options.macros) = words[i];
        else
            *PUSH(options.files) = words[i];
    if (!options.files.count)
        return EXIT_USAGE;
    if (same(words[1], "--tokens")) {
        print_tokens(&options);
        return 0;
    }
    options.device_only = same(words[1], "--device");
    CompiledProgram program = compile_program(&options);
    Text *ptx = options.device_only ? &program.device : &program.host;
    fputs(ptx->chars ? ptx->chars : "", stdout);
    text_free(&program.host);
    text_free(&program.device);
    return 0;
}
