// The macros that a program finds defined: those of gcc for x86-64 Linux, and
// of nvcc.
#include "compiler/preprocessor/preprocessor.h"
#include <time.h>

// Each is NAME, which stands for 1, or NAME=TEXT.
static const char *const for_both[] = {"__CUDASIM__",
                                       "__STDC__",
                                       "__STDC_HOSTED__",
                                       "__STDC_UTF_16__",
                                       "__STDC_UTF_32__",
                                       "__GNUC__=12",
                                       "__GNUC_MINOR__=2",
                                       "__GNUC_PATCHLEVEL__=0",
                                       "__VERSION__=\"cudasim\"",
                                       "__x86_64__",
                                       "__amd64__",
                                       "__linux__",
                                       "__linux",
                                       "__gnu_linux__",
                                       "__unix__",
                                       "__unix",
                                       "__ELF__",
                                       "__LP64__",
                                       "_LP64",
                                       "__ORDER_LITTLE_ENDIAN__=1234",
                                       "__ORDER_BIG_ENDIAN__=4321",
                                       "__BYTE_ORDER__=__ORDER_LITTLE_ENDIAN__",
                                       "__CHAR_BIT__=8",
                                       "__SIZEOF_SHORT__=2",
                                       "__SIZEOF_INT__=4",
                                       "__SIZEOF_LONG__=8",
                                       "__SIZEOF_LONG_LONG__=8",
                                       "__SIZEOF_POINTER__=8",
                                       "__SIZEOF_SIZE_T__=8",
                                       "__SIZEOF_FLOAT__=4",
                                       "__SIZEOF_DOUBLE__=8",
                                       "__SCHAR_MAX__=0x7f",
                                       "__SHRT_MAX__=0x7fff",
                                       "__INT_MAX__=0x7fffffff",
                                       "__LONG_MAX__=0x7fffffffffffffffL",
                                       "__LONG_LONG_MAX__=0x7fffffffffffffffLL",
                                       "__SIZE_MAX__=0xffffffffffffffffUL",
                                       "__FLT_MAX__=0x1.fffffep127F",
                                       "__FLT_MIN__=0x1p-126F",
                                       "__FLT_EPSILON__=0x1p-23F",
                                       "__DBL_MAX__=0x1.fffffffffffffp1023",
                                       "__DBL_MIN__=0x1p-1022",
                                       "__DBL_EPSILON__=0x1p-52",
                                       "__FLT_EVAL_METHOD__=0",
                                       "__SIZE_TYPE__=long unsigned int",
                                       "__PTRDIFF_TYPE__=long int",
                                       "__INTPTR_TYPE__=long int",
                                       "__UINTPTR_TYPE__=long unsigned int",
                                       "__WCHAR_TYPE__=int"};

static const char *const for_c[] = {"__STDC_VERSION__=201112L"};

static const char *const for_cuda[] = {"__cplusplus=201703L",
                                       "__GNUG__=12",
                                       "_GNU_SOURCE",
                                       "__CUDACC__",
                                       "__NVCC__",
                                       "__CUDACC_VER_MAJOR__=13",
                                       "__CUDACC_VER_MINOR__=0",
                                       "__CUDACC_VER_BUILD__=0"};

void define_special_macros(Preprocessor *preprocessor) {
    static const struct {
        const char *name;
        MacroKind kind;
    } specials[] = {
        {"__FILE__", MACRO_FILE},         {"__LINE__", MACRO_LINE},
        {"__COUNTER__", MACRO_COUNTER},   {"_Pragma", MACRO_PRAGMA},
        {"__has_include", MACRO_QUERY},   {"__has_builtin", MACRO_QUERY},
        {"__has_attribute", MACRO_QUERY}, {"__has_cpp_attribute", MACRO_QUERY}};
    for (size_t i = 0; i < COUNT(specials); i++) {
        Macro *macro = NEW(Macro);
        macro->kind = specials[i].kind;
        map_put(&preprocessor->macros, intern(specials[i].name), macro);
    }
}

// The comment keeps a last backslash from splicing the next line to this.
static void add_definition(Text *text, const char *definition) {
    int name = (int)strcspn(definition, "=\n");
    const char *value = definition[name] == '=' ? definition + name + 1 : "1";
    int length = (int)strcspn(value, "\n");
    text_add(text, "#define %.*s %.*s%s\n", name, definition, length, value,
             length && value[length - 1] == '\\' ? "//" : "");
}

static void add_definitions(Text *text, const char *const *definitions,
                            size_t count) {
    for (size_t i = 0; i < count; i++)
        add_definition(text, definitions[i]);
}

static void add_date_and_time(Text *text) {
    time_t now = time(NULL);
    char lines[80];
    if (strftime(lines, sizeof lines,
                 "#define __DATE__ \"%b %e %Y\"\n#define __TIME__ \"%T\"\n",
                 localtime(&now)))
        text_add(text, "%s", lines);
}

static Source *source_of(const char *path, Text *text) {
    Source *source =
        source_of_text(path, intern(text->chars ? text->chars : ""));
    text_free(text);
    return source;
}

Source *predefined_macros(const CompilerOptions *options, Language language,
                          bool is_device_pass) {
    Text text = {0};
    add_definitions(&text, for_both, COUNT(for_both));
    if (language == LANGUAGE_C)
        add_definitions(&text, for_c, COUNT(for_c));
    else
        add_definitions(&text, for_cuda, COUNT(for_cuda));
    unsigned arch = 10 * (options->architecture ? options->architecture : 80);
    if (language == LANGUAGE_CUDA)
        text_add(&text, "#define __CUDA_ARCH_LIST__ %u\n", arch);
    if (is_device_pass)
        text_add(&text, "#define __CUDA_ARCH__ %u\n", arch);
    add_date_and_time(&text);
    text_add(&text, "#pragma cudasim unsupported(__BASE_FILE__, __FILE_NAME__, "
                    "__INCLUDE_LEVEL__, __TIMESTAMP__, __INT*, __UINT*, "
                    "__FLT*, __DBL*, __LDBL*)\n");
    Source *source = source_of("<built-in>", &text);
    source->is_builtin = true;
    return source;
}

Source *command_line_macros(const CompilerOptions *options) {
    Text text = {0};
    EACH (flag, options->macros)
        if (starts_with(*flag, "-U"))
            text_add(&text, "#undef %s\n", *flag + 2);
        else
            add_definition(&text, *flag + 2);
    return source_of("<command line>", &text);
}
