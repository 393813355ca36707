#include "builtin/flags.h"
#include <strings.h>

// These change nothing that a correct program can see here. Without threads,
// OpenMP's directives may be ignored.
static const char harmless[] =
    "-g -g1 -g2 -g3 -ggdb -lineinfo --generate-line-info --debug -pedantic "
    "-pipe -pthread -m64 -fPIC -fpic -fPIE -pie -no-pie -rdynamic -fopenmp "
    "-fopenmp-simd -fno-math-errno -fno-trapping-math -fno-omit-frame-pointer "
    "-fno-strict-aliasing -fwrapv -fno-inline -funroll-loops -fsigned-char "
    "-ffp-contract=off -fno-fast-math -nodlink -res-usage --resource-usage "
    "-extended-lambda --extended-lambda --expt-extended-lambda";
static const char *const harmless_starts[] = {"-O",
                                              "-W",
                                              "-L",
                                              "-march=",
                                              "-mtune=",
                                              "-fdiagnostics-",
                                              "-fstack-protector",
                                              "-fno-sanitize"};
static const char harmless_with_value[] =
    "-o --output-file -cudart --cudart -ccbin -maxrregcount --maxrregcount "
    "-Xptxas "
    "--ptxas-options -Xlinker -L --optimize";

// Each of these is accepted with one of the listed values only.
static const struct {
    const char *names, *values;
} limited[] = {{"-std --std",
                "c99 c11 c17 c18 gnu99 gnu11 gnu17 gnu18 c++11 c++14 c++17 "
                "c++20 gnu++11 gnu++14 gnu++17 gnu++20"},
               {"-l --library", "m cudart cublas gomp pthread rt dl stdc++"},
               {"-rdc --relocatable-device-code -ftz --ftz", "false"},
               {"-prec-div --prec-div -prec-sqrt --prec-sqrt", "true"}};

typedef struct {
    Words words;
    size_t at;
} Reader;

static _Noreturn void refuse_flag(const char *flag, const char *value) {
    quit(EXIT_CANNOT_SIMULATE,
         "cudasim's own compiler does not support %s%s%s; leave that out, or "
         "use NVIDIA's compiler, nvcc",
         flag, value && !strstr(flag, value) ? " " : "",
         value && !strstr(flag, value) ? value : "");
}

// Takes NAME=VALUE or NAME VALUE, and also -XVALUE for the letters that allow
// it. NULL if the flag has none of the names.
static const char *take_value(Reader *reader, const char *names) {
    const char *word = reader->words.items[reader->at];
    char *name = strndup(word, strcspn(word, "="));
    size_t length = strlen(name);
    bool is_named = word_index(names, name) >= 0;
    free(name);
    if (!is_named)
        return strchr("DUIl", word[1]) &&
                       word_index(names, (char[]){'-', word[1], 0}) >= 0
                   ? word + 2
                   : NULL;
    if (word[length])
        return word + length + 1;
    if (++reader->at == reader->words.count)
        quit(EXIT_USAGE, "%s needs a value", word);
    return reader->words.items[reader->at];
}

static bool is_harmless(Reader *reader) {
    const char *word = reader->words.items[reader->at];
    if (word_index(harmless, word) >= 0 ||
        take_value(reader, harmless_with_value))
        return true;
    for (size_t i = 0; i < COUNT(harmless_starts); i++)
        if (starts_with(word, harmless_starts[i]))
            return true;
    for (size_t i = 0; i < COUNT(limited); i++) {
        const char *value = take_value(reader, limited[i].names);
        if (value && word_index(limited[i].values, value) < 0)
            refuse_flag(word, value);
        if (value)
            return true;
    }
    return false;
}

static void add_macro(Build *build, char letter, const char *text) {
    Text flag = {0};
    text_add(&flag, "-%c%s", letter, text);
    *PUSH(build->compiler.macros) = flag.chars;
}

static void add_file(Build *build, const char *path) {
    const char *dot = strrchr(path, '.');
    if (!dot || (word_index(".c .cc .cpp .cxx", dot) < 0 &&
                 strcasecmp(dot, ".cu") != 0))
        quit(EXIT_USAGE,
             "--builtin takes only .cu and .c files, and '%s' is "
             "not one; put -- before the program's arguments",
             path);
    *PUSH(build->compiler.files) = path;
}

static bool take_switch(Build *build, const char *word) {
    CompilerOptions *options = &build->compiler;
    if (word_index("-G --device-debug", word) >= 0)
        options->optimise = false;
    else if (word_index("-w --disable-warnings", word) >= 0)
        options->no_warnings = true;
    else if (word_index("-expt-relaxed-constexpr --expt-relaxed-constexpr",
                        word) >= 0)
        options->relaxed_constexpr = true;
    else if (same(word, "-ffast-math"))
        options->fast_math = true;
    else if (same(word, "-Werror") || same(word, "-Werror=all-warnings"))
        options->fatal_warnings = true;
    else
        return false;
    return true;
}

static void read_words(Build *build, Words words);

static void read_host_flags(Build *build, const char *list) {
    Words flags = {0};
    for (const char *at = list; *(at += strspn(at, ", "));) {
        size_t length = strcspn(at, ", ");
        *PUSH(flags) = strndup(at, length);
        at += length;
    }
    read_words(build, flags);
    free((void *)flags.items);
}

// clang-format off
typedef enum {
    DEFINE, UNDEFINE, FOLDER, FORCED_INCLUDE, HOST_FLAGS, FMAD, STREAM, SANITIZE,
    ARCHITECTURE
} Setting;
// clang-format on

static const char *const setting_names[] = {
    [DEFINE] = "-D --define-macro",
    [UNDEFINE] = "-U --undefine-macro",
    [FOLDER] = "-I --include-path -isystem",
    [FORCED_INCLUDE] = "-include --pre-include",
    [HOST_FLAGS] = "-Xcompiler --compiler-options",
    [FMAD] = "-fmad --fmad",
    [STREAM] = "-default-stream --default-stream",
    [SANITIZE] = "-fsanitize",
    [ARCHITECTURE] = ("-arch --gpu-architecture -gencode --generate-code "
                      "-code --gpu-code")};

static void apply(Build *build, Setting setting, const char *value) {
    CompilerOptions *options = &build->compiler;
    switch (setting) {
    case DEFINE:
    case UNDEFINE:
        add_macro(build, setting == DEFINE ? 'D' : 'U', value);
        break;
    case FOLDER:
        *PUSH(options->include_folders) = value;
        break;
    case FORCED_INCLUDE:
        *PUSH(options->forced_includes) = value;
        break;
    case HOST_FLAGS:
        read_host_flags(build, value);
        break;
    case FMAD:
        if (word_index("true false", value) < 0)
            quit(EXIT_USAGE, "-fmad takes true or false, not '%s'", value);
        options->no_fmad = same(value, "false");
        break;
    case ARCHITECTURE: // the simulator goes up to sm_90
        if (strchr(value, '_'))
            options->architecture =
                smaller(strtoul(strchr(value, '_') + 1, NULL, 10), 90);
        break;
    case STREAM:
        if (word_index("legacy null per-thread", value) < 0)
            refuse_flag("--default-stream", value);
        build->has_stream_per_thread = same(value, "per-thread");
        break;
    case SANITIZE:
        build->finds_heap_leaks |=
            strstr(value, "address") || strstr(value, "leak");
    }
}

static void read_flag(Build *build, Reader *reader) {
    const char *word = reader->words.items[reader->at];
    if (take_switch(build, word)) {
        // nvcc's -Werror takes a value, and cc's does not.
        reader->at += reader->at + 1 < reader->words.count &&
                      same(reader->words.items[reader->at + 1], "all-warnings");
        return;
    }
    for (Setting setting = 0; setting < COUNT(setting_names); setting++) {
        const char *value = take_value(reader, setting_names[setting]);
        if (value) {
            apply(build, setting, value);
            return;
        }
    }
    if (!is_harmless(reader))
        refuse_flag(word, NULL);
}

static void read_words(Build *build, Words words) {
    for (Reader reader = {words, 0}; reader.at < words.count; reader.at++)
        if (words.items[reader.at][0] == '-')
            read_flag(build, &reader);
        else
            add_file(build, words.items[reader.at]);
}

Build read_build(const Request *request) {
    Build build = {.compiler.optimise = !same(request->mode, "check"),
                   .finds_heap_leaks = request->wants_leaks};
    read_words(&build, request->build);
    if (!build.compiler.files.count)
        quit(EXIT_USAGE, "name a .cu or .c file to %s", request->mode);
    return build;
}
