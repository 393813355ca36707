// Explains a name that means nothing here.
#include "compiler/syntax/parser.h"
#include <ctype.h>

typedef struct {
    const char *names, *words;
} Hint;

static const Hint headers[] = {
    {"printf fprintf sprintf snprintf scanf fscanf sscanf puts fputs putchar "
     "getchar fgets fgetc fputc fopen fclose fread fwrite fflush fseek ftell "
     "perror FILE stdin stdout stderr EOF",
     "stdio.h"},
    {"malloc calloc realloc free exit abort atoi atol atof strtol strtoul "
     "strtod strtof rand srand qsort bsearch abs labs getenv RAND_MAX "
     "EXIT_SUCCESS EXIT_FAILURE",
     "stdlib.h"},
    {"memcpy memset memmove memcmp strlen strcmp strncmp strcpy strncpy strcat "
     "strchr strrchr strstr strtok strdup strerror",
     "string.h"},
    {"sqrt sqrtf fabs fabsf pow powf exp expf log logf sin sinf cos cosf tan "
     "tanf floor floorf ceil ceilf round roundf fmin fminf fmax fmaxf fmod "
     "isnan isinf isfinite NAN INFINITY M_PI",
     "math.h"},
    {"int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t "
     "intptr_t uintptr_t INT32_MAX UINT32_MAX INT64_MAX UINT64_MAX SIZE_MAX",
     "stdint.h"},
    {"size_t ptrdiff_t NULL offsetof", "stddef.h"},
    {"bool true false", "stdbool.h"},
    {"assert", "assert.h"},
    {"INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX CHAR_BIT",
     "limits.h"},
    {"FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON", "float.h"},
    {"time clock time_t clock_t clock_gettime CLOCKS_PER_SEC CLOCK_MONOTONIC",
     "time.h"},
    {"isalpha isdigit isalnum isspace isupper islower toupper tolower",
     "ctype.h"},
    {"va_list va_start va_arg va_end", "stdarg.h"},
    {"errno", "errno.h"},
    {"gettimeofday", "sys/time.h"},
    {"half half2 __half __half2 __float2half __half2float", "cuda_fp16.h"},
    {"cublasHandle_t cublasStatus_t cublasCreate cublasSgemm", "cublas_v2.h"},
};

// What "using namespace std" is likeliest to have been meant to bring.
static const char standard_names[] =
    "string to_string stoi stof stod getline vector array map set "
    "unordered_map "
    "list queue stack pair make_pair tuple function unique_ptr shared_ptr "
    "make_unique make_shared ifstream ofstream fstream stringstream "
    "ostringstream istringstream sort fill fill_n copy find reverse accumulate "
    "iota generate transform for_each equal max_element min_element move "
    "forward begin end size numeric_limits is_same enable_if initializer_list "
    "complex exception runtime_error nothrow mt19937 random_device thread";

static const Hint old_habits[] = {
    {"cout cerr cin endl", "it needs #include <iostream>, and std:: before it"},
    {"boolean", "the type of true and false is 'bool'"},
    {"null None nil", "the null pointer is 'NULL'"},
    {"String string", "text is held in an array of 'char'"},
    {"final", "write 'const' for what does not change"},
    {"byte", "a byte is an 'unsigned char'"},
    {"System println print", "print with printf(\"...\\n\")"},
    {"Math", "call sqrt, pow and the rest with nothing before them"},
    {"import", "a library is brought in by #include"},
    {"global kernel", "a kernel begins with __global__"},
    {"shared", "shared memory is declared with __shared__"},
    {"cudaThreadSynchronize", "it has been replaced by cudaDeviceSynchronize"},
    {"elif", "write 'else if'"},
};

static const Hint unsupported_keywords[] = {
    {"_Complex __complex__", "complex types"},
    {"_Atomic", "_Atomic"},
    {"__int128 __int128_t __uint128_t", "128-bit integers"},
    {"_Float16 __float128 _Float128 __fp16", "extended floating-point types"},
    {"_Thread_local __thread", "thread-local storage"},
    {"__label__", "local labels"},
};

static const Hint unsupported_cuda_keywords[] = {
    {"try catch throw", "exceptions"},
    {"__cluster_dims__", "thread block clusters"},
    {"virtual", "virtual functions"},
    {"dynamic_cast typeid", "run-time type information"},
    {"thread_local", "thread-local storage"},
    {".* ->*", "pointers to members"},
};

static const char *hint_for(const Hint *hints, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (word_index(hints[i].names, name) >= 0)
            return hints[i].words;
    return NULL;
}
#define HINT(hints, name) hint_for(hints, COUNT(hints), name)

static void refuse_keyword(const char *name, Location at) {
    const char *words = HINT(unsupported_keywords, name);
    if (!words && translation.is_cuda)
        words = HINT(unsupported_cuda_keywords, name);
    if (words)
        refuse_at(at, "%s", words);
}

void refuse_unsupported_keyword(const Token *token) {
    if (token->kind == TOKEN_NAME || token->kind == TOKEN_PUNCTUATOR)
        refuse_keyword(token->text, token->at);
}

enum { LONGEST_COMPARED = 48 };

// Edits that turn one name into another. A letter in the wrong case costs 1,
// and any other slip 2.
static size_t distance(const char *a, const char *b) {
    size_t rows = strlen(a), columns = strlen(b);
    if (rows >= LONGEST_COMPARED || columns >= LONGEST_COMPARED)
        return SIZE_MAX;
    uint8_t cost[LONGEST_COMPARED][LONGEST_COMPARED];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = (uint8_t)(2 * (i + j));
                continue;
            }
            unsigned char x = a[i - 1], y = b[j - 1];
            unsigned change = x == y ? 0 : tolower(x) == tolower(y) ? 1 : 2;
            uint64_t best =
                smaller(cost[i - 1][j - 1] + change,
                        smaller(cost[i - 1][j], cost[i][j - 1]) + 2);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = smaller(best, cost[i - 2][j - 2] + 2);
            cost[i][j] = (uint8_t)best;
        }
    return cost[rows][columns];
}

typedef struct {
    const char *wanted, *best;
    size_t distance;
} Suggestion;

static Suggestion suggestion_for(const char *name) {
    size_t length = strlen(name);
    return (Suggestion){name, NULL, length < 3 ? 2 : length < 8 ? 3 : 5};
}

static void consider(Suggestion *suggestion, const char *name) {
    size_t apart = distance(suggestion->wanted, name);
    if (apart > 0 && apart < suggestion->distance) {
        suggestion->best = name;
        suggestion->distance = apart;
    }
}

static void consider_scope(Suggestion *suggestion, const Scope *scope) {
    EACH (entity, scope->entities)
        consider(suggestion, (*entity)->name);
}

static const char *suggestion_words(const Suggestion *suggestion) {
    return suggestion->best
               ? intern_format("; did you mean '%s'?", suggestion->best)
               : "";
}

static const char *nearest_name(const Name *name) {
    static const char *const keywords[] = {
        "return",     "while",      "float",      "double",       "unsigned",
        "const",      "struct",     "sizeof",     "void",         "int",
        "__global__", "__device__", "__shared__", "__constant__", "__host__"};
    Suggestion suggestion = suggestion_for(name->text);
    if (name->qualifier) {
        consider_scope(&suggestion, name->qualifier);
        return suggestion_words(&suggestion);
    }
    for (const Scope *scope = parser.scope; scope; scope = scope->parent)
        consider_scope(&suggestion, scope);
    for (size_t i = 0; i < COUNT(keywords); i++)
        consider(&suggestion, keywords[i]);
    return suggestion_words(&suggestion);
}

// Only a little of these libraries is here, so the name may well be right.
static void refuse_library_name(const Name *name) {
    static const char libraries[] =
        "std thrust cub cooperative_groups nvcuda cuda";
    const char *path = name->text;
    bool is_library = looking_at("::") && word_index(libraries, path) >= 0;
    if (is_library)
        path = intern_format("%s::%s", path, following(parser.token)->text);
    for (const Scope *scope = name->qualifier; scope && scope->name;
         scope = scope->parent) {
        path = intern_format("%s::%s", scope->name, path);
        is_library = word_index(libraries, scope->name) >= 0;
    }
    if (is_library && translation.is_cuda)
        refuse_at(name->at, "%s", path);
}

static bool uses_std(void) {
    for (const Scope *scope = parser.scope; scope; scope = scope->parent)
        EACH (used, scope->used)
            if ((*used)->name && same((*used)->name, "std"))
                return true;
    return false;
}

// The file's next mention of the name, if that looks like its definition.
static const Token *later_definition(const char *name) {
    size_t depth = 0;
    for (const Token *token = translation.first; token->kind != TOKEN_END;
         token++) {
        depth += token_is(token, "{");
        depth -= depth && token_is(token, "}");
        if (!depth && token > parser.token && token->text == name)
            return token;
    }
    return NULL;
}

static const char *advice_for(const Name *name) {
    const char *text = name->text;
    const Token *later = later_definition(text);
    if (later && parser.body) {
        note_at(later->at, "it is declared here");
        return " yet; a name must be declared above the line that uses it";
    }
    if (!translation.is_cuda && look_up_tag(text))
        return intern_format(
            "; in C, write '%s %s'",
            look_up_tag(text)->type->record ? "struct" : "enum", text);
    if (!translation.is_cuda &&
        word_index("__global__ __device__ __shared__ threadIdx dim3", text) >=
            0)
        return "; CUDA belongs in a file whose name ends in .cu";
    if (HINT(headers, text))
        return intern_format("; add #include <%s>", HINT(headers, text));
    if (HINT(old_habits, text))
        return intern_format("; %s", HINT(old_habits, text));
    return nearest_name(name);
}

void report_undeclared(const Name *name, const char *noun) {
    refuse_keyword(name->text, name->at);
    refuse_library_name(name);
    if (uses_std() && word_index(standard_names, name->text) >= 0)
        refuse_at(name->at, "std::%s", name->text);
    if (unsupported_words(name->text))
        refuse_at(name->at, "%s", unsupported_words(name->text));
    if (starts_with(name->text, "__builtin_") ||
        starts_with(name->text, "__sync_") ||
        starts_with(name->text, "__atomic_"))
        refuse_at(name->at, "%s", name->text);
    if (name->qualifier && name->qualifier->name)
        error_at(name->at, "'%s' has no %s '%s'%s", name->qualifier->name, noun,
                 name->text, nearest_name(name));
    error_at(name->at, "the %s '%s' is not declared%s", noun, name->text,
             advice_for(name));
}

void report_no_member(const Type *record, const Name *name) {
    if (is_builtin(record->record->location) && unsupported_words(name->text))
        refuse_at(name->at, "%s", unsupported_words(name->text));
    Suggestion suggestion = suggestion_for(name->text);
    consider_scope(&suggestion, record->record->scope);
    if (!is_builtin(record->record->location))
        note_at(record->record->location, "it is defined here");
    error_at(name->at, "'%s' has no member named '%s'%s",
             type_words(unqualified(record)), name->text,
             suggestion_words(&suggestion));
}

const char *coordinate_advice(const Type *type) {
    const char *name = type->record ? type->record->name : NULL;
    return name && word_index("uint3 dim3", name) >= 0
               ? "; did you mean its .x?"
               : "";
}

const char *function_words(const Symbol *function) {
    return intern_format("%s(%s)", function->name,
                         parameter_words(function->type));
}

void note_declaration(const Symbol *symbol) {
    if (!is_builtin(symbol->location))
        note_at(symbol->location, "'%s' is declared here", symbol->name);
}
