// Getting a program that the simulator can be slipped into.
#include "cli/cli.h"
#include "flags.h"
#include <unistd.h>

// The flags that choose an architecture are replaced by one that asks for PTX
// alone. Returns how many words the flag takes up, or 0 if it is none of them.
static size_t architecture_flag(const Words *build, size_t i,
                                unsigned *target) {
    static const char *const names[] = {"-arch",    "--gpu-architecture",
                                        "-gencode", "--generate-code",
                                        "-code",    "--gpu-code"};
    const char *word = build->items[i];
    for (size_t n = 0; n < COUNT(names); n++) {
        size_t length = strlen(names[n]);
        if (!starts_with(word, names[n]) ||
            (word[length] && word[length] != '='))
            continue;
        bool is_split = !word[length] && i + 1 < build->count;
        const char *number = strchr(build->items[i + is_split], '_');
        if (number)
            *target = (unsigned)smaller(strtoul(number + 1, NULL, 10), 90);
        return 1 + is_split;
    }
    return 0;
}

static void add_words(Words *command, const char *const *words) {
    for (; *words; words++)
        *PUSH(*command) = *words;
}

// The toolkit that we were built against is the one whose structs we know.
const char *nvcc_command(void) {
    return access(NVCC, X_OK) == 0 ? NVCC : "nvcc";
}

int compile(const Request *request, const char *output) {
    Words command = {0};
    bool is_check = same(request->mode, "check");
    unsigned target = (unsigned)strtoul(FLAGS_ARCHITECTURE, NULL, 10);
    *PUSH(command) = nvcc_command();
    for (size_t i = 0; i < request->build.count; i++) {
        const char *word = request->build.items[i];
        size_t skipped = architecture_flag(&request->build, i, &target);
        if (same(word, "-o") || same(word, "-cudart"))
            skipped = 2;
        else if (starts_with(word, "-O") || same(word, "-lineinfo") ||
                 starts_with(word, "-cudart="))
            skipped = 1;
        else if (starts_with(word, "-rdc=t") || same(word, "-dc") ||
                 same(word, "-lcudadevrt"))
            quit(EXIT_CANNOT_SIMULATE,
                 "cudasim does not support separate compilation (%s), nor "
                 "dynamic parallelism",
                 word);
        if (skipped)
            i += skipped - 1;
        else
            *PUSH(command) = word;
    }
    Text architecture = {0};
    text_add(&architecture, "-arch=compute_%u", target);
    add_words(&command, (const char *[]){architecture.chars, FLAGS_LINK, "-o",
                                         output, NULL});
    add_words(&command, is_check ? (const char *[]){FLAGS_CHECK, NULL}
                                 : (const char *[]){FLAGS_RUN, NULL});
    int status = run_command(command);
    text_free(&architecture);
    return status;
}

static bool holds(const char *bytes, size_t size, const char *text) {
    return memmem(bytes, size, text, strlen(text)) != NULL;
}

// Scripts and launchers have no device code, and are let through.
void check_program(const char *path) {
    size_t size = 0;
    char *bytes = read_file(path, &size);
    bool has_kernels = bytes && starts_with(bytes, "\177ELF") &&
                       holds(bytes, size, ".nv_fatbin");
    if (has_kernels && !holds(bytes, size, "libcudart.so."))
        quit(EXIT_CANNOT_SIMULATE,
             "%s has NVIDIA's runtime built in; link it with -cudart shared, "
             "or give cudasim its .cu file",
             path);
    if (has_kernels && !holds(bytes, size, "libcudart.so." CUDA_MAJOR))
        quit(EXIT_CANNOT_SIMULATE,
             "%s was built with another major version of CUDA, and this "
             "cudasim is for " CUDA_MAJOR,
             path);
    free(bytes);
}
