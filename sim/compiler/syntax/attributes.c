// gcc's and C++'s attributes, and CUDA's keywords, which may stand where they
// do.
#include "compiler/syntax/declarations.h"

enum { MAX_ALIGNMENT = 1 << 16, LARGEST_USEFUL_ALIGNMENT = 16 };

typedef struct {
    const char *word;
    unsigned flags;
} FlagWord;

static const FlagWord cuda_words[] = {
    {"__host__", FLAG_HOST},
    {"__device__", FLAG_DEVICE},
    {"__global__", FLAG_GLOBAL},
    {"__shared__", FLAG_SHARED},
    {"__constant__", FLAG_CONSTANT},
    {"__managed__", FLAG_MANAGED},
    {"__forceinline__", FLAG_INLINE | FLAG_ALWAYS_INLINE},
    {"__noinline__", FLAG_NOINLINE},
};

static const FlagWord attribute_words[] = {
    {"always_inline", FLAG_ALWAYS_INLINE}, {"noinline", FLAG_NOINLINE},
    {"noreturn", FLAG_NORETURN},           {"unused", FLAG_UNUSED},
    {"maybe_unused", FLAG_UNUSED},         {"packed", FLAG_PACKED},
    {"host_extern", FLAG_HOST_EXTERN},
};

// To ignore one of these would change what the program does.
static const char unsupported_attributes[] =
    "alias cleanup constructor destructor ext_vector_type ifunc mode "
    "scalar_storage_order transparent_union vector_size weak weakref";

static unsigned flags_for(const FlagWord *words, size_t count,
                          const char *word) {
    for (size_t i = 0; i < count; i++)
        if (same(words[i].word, word))
            return words[i].flags;
    return 0;
}

bool starts_attribute(const Token *token) {
    if (is_among(token, "__attribute__ __attribute _Alignas __builtin_align__"))
        return true;
    return translation.is_cuda &&
           ((token_is(token, "[") && token_is(token + 1, "[")) ||
            is_among(token,
                     "__host__ __device__ __global__ __shared__ "
                     "__constant__ __managed__ __forceinline__ __noinline__ "
                     "__maxnreg__ __grid_constant__ __launch_bounds__ "
                     "__align__ alignas"));
}

static void parse_alignment(Attributes *attributes) {
    if (parser.in_signature) {
        skip_brackets();
        return;
    }
    expect_token("(");
    Location at = here();
    uint64_t alignment = starts_type_name(parser.token)
                             ? alignment_of(parse_type_name())
                             : (uint64_t)parse_integer("an alignment");
    if (alignment & (alignment - 1))
        error_at(at, "an alignment must be a power of two");
    if (alignment > MAX_ALIGNMENT)
        refuse_at(at, "alignments above %d", MAX_ALIGNMENT);
    attributes->alignment = larger(attributes->alignment, alignment);
    expect_token(")");
}

static void parse_launch_bounds(Attributes *attributes) {
    if (parser.in_signature) {
        skip_brackets();
        return;
    }
    expect_token("(");
    attributes->max_threads = (unsigned)parse_integer("a launch bound");
    if (consume(","))
        attributes->min_blocks = (unsigned)parse_integer("a launch bound");
    if (consume(","))
        parse_integer("a launch bound");
    expect_token(")");
}

static void parse_format(Attributes *attributes) {
    const Token *end = after_brackets(parser.token);
    take_token();
    const char *style = take_token()->text;
    if (strstr(style, "scanf"))
        attributes->flags |= FLAG_SCANF;
    if ((strstr(style, "printf") || strstr(style, "scanf")) && consume(","))
        attributes->format_position = (unsigned)parse_integer("a position");
    parser.token = end;
}

// __aligned__ means aligned.
static const char *plain_word(const char *word) {
    size_t length = strlen(word);
    return length > 4 && starts_with(word, "__") &&
                   same(word + length - 2, "__")
               ? intern_bytes(word + 2, length - 4)
               : word;
}

static void parse_attribute(Attributes *attributes) {
    if (next_is("::"))
        parser.token += 2;
    if (parser.token->kind != TOKEN_NAME)
        expected("an attribute");
    Location at = here();
    const char *word = plain_word(take_token()->text);
    if (word_index(unsupported_attributes, word) >= 0)
        refuse_at(at, "the attribute '%s'", word);
    attributes->flags |=
        flags_for(attribute_words, COUNT(attribute_words), word);
    if (!looking_at("(") && same(word, "aligned"))
        attributes->alignment =
            larger(attributes->alignment, LARGEST_USEFUL_ALIGNMENT);
    else if (same(word, "aligned"))
        parse_alignment(attributes);
    else if (looking_at("(") && same(word, "format"))
        parse_format(attributes);
    else if (looking_at("("))
        skip_brackets();
}

static void parse_attribute_list(Attributes *attributes, const char *closing) {
    do
        if (!looking_at(closing) && !looking_at(","))
            parse_attribute(attributes);
    while (consume(","));
    expect_token(closing);
    expect_token(closing);
}

bool consume_attributes(Attributes *attributes) {
    const Token *start = parser.token;
    while (starts_attribute(parser.token)) {
        const Token *token = take_token();
        if (token_is(token, "[")) {
            take_token();
            parse_attribute_list(attributes, "]");
        } else if (is_among(token, "__attribute__ __attribute")) {
            expect_token("(");
            expect_token("(");
            parse_attribute_list(attributes, ")");
        } else if (is_among(token,
                            "_Alignas alignas __align__ __builtin_align__")) {
            parse_alignment(attributes);
        } else if (token_is(token, "__maxnreg__")) {
            skip_brackets();
        } else if (token_is(token, "__launch_bounds__")) {
            parse_launch_bounds(attributes);
        } else {
            attributes->flags |=
                flags_for(cuda_words, COUNT(cuda_words), token->text);
        }
    }
    return parser.token != start;
}

// A __global__ that begins a line begins a declaration, after a forgotten ';'.
bool consume_trailing_attributes(Attributes *attributes) {
    return (looking_at("__attribute__") ||
            here().line == parser.token[-1].at.line) &&
           consume_attributes(attributes);
}

void skip_attributes(void) {
    consume_attributes(&(Attributes){0});
}
