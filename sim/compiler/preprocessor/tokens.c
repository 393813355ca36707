// Runs the preprocessor over a file, and makes tokens of what comes out.
#include "compiler/preprocessor/preprocessor.h"

#define MAX_TOKENS 1000000
#define MAX_TOKEN_BYTES (16 << 20) // of all their spellings

static const char *usual_spelling(const Lexeme *lexeme, Language language) {
    static const char *const digraphs[][2] = {{"<:", "["}, {":>", "]"},
                                              {"<%", "{"}, {"%>", "}"},
                                              {"%:", "#"}, {"%:%:", "##"}};
    static const char *const words[][2] = {
        {"and", "&&"},   {"or", "||"},     {"not", "!"},    {"xor", "^"},
        {"bitand", "&"}, {"bitor", "|"},   {"compl", "~"},  {"and_eq", "&="},
        {"or_eq", "|="}, {"xor_eq", "^="}, {"not_eq", "!="}};
    static Map spellings;
    if (!spellings.count) {
        for (size_t i = 0; i < COUNT(digraphs); i++)
            map_put(&spellings, intern(digraphs[i][0]),
                    (void *)intern(digraphs[i][1]));
        for (size_t i = 0; i < COUNT(words); i++)
            map_put(&spellings, intern(words[i][0]),
                    (void *)intern(words[i][1]));
    }
    if (lexeme->kind == LEXEME_NAME && language == LANGUAGE_C)
        return NULL;
    return map_get(&spellings, lexeme->text);
}

Token token_of(const Lexeme *lexeme, Language language) {
    Token token = {.text = lexeme->text, .at = lexeme->at};
    switch (lexeme->kind) {
    case LEXEME_NUMBER:
        return number_token(lexeme);
    case LEXEME_CHARACTER:
        return character_token(lexeme, language);
    case LEXEME_STRAY:
        reject_stray(lexeme);
    case LEXEME_PRAGMA_UNROLL:
        token.kind = TOKEN_PRAGMA_UNROLL;
        return token;
    case LEXEME_PRAGMA_END:
        token.kind = TOKEN_PRAGMA_END;
        return token;
    case LEXEME_END:
        return token;
    default:
        break;
    }
    const char *usual = usual_spelling(lexeme, language);
    token.kind =
        lexeme->kind == LEXEME_NAME && !usual ? TOKEN_NAME : TOKEN_PUNCTUATOR;
    token.text = usual ? usual : token.text;
    return token;
}

typedef struct {
    LIST(Token) tokens;
    Lexemes strings; // that wait to be joined
    size_t count, bytes;
} Output;

static void check_lexeme(Output *output, const Lexeme *lexeme) {
    uint8_t bits = 0;
    for (const char *c = lexeme->text; *c; c++, output->bytes++)
        bits |= (uint8_t)*c;
    if (++output->count > MAX_TOKENS || output->bytes > MAX_TOKEN_BYTES)
        refuse_at(lexeme->at,
                  "a file of more than %d tokens or %d MiB, once "
                  "its macros are expanded",
                  MAX_TOKENS, MAX_TOKEN_BYTES >> 20);
    if (lexeme->kind == LEXEME_NAME && bits >= 0x80)
        refuse_at(lexeme->at, "names with letters outside ASCII, such as '%s'",
                  lexeme->text);
}

// Gives the place of the file's end.
static Location read_tokens(Preprocessor *preprocessor, const Source *source,
                            Output *output) {
    open_file(preprocessor, source);
    if (!preprocessor->files.count)
        return (Location){source, 1, 1};
    for (;;) {
        Lexeme lexeme = next_expanded(preprocessor);
        check_lexeme(output, &lexeme);
        if (lexeme.kind == LEXEME_STRING) {
            *PUSH(output->strings) = lexeme;
            continue;
        }
        if (output->strings.count)
            *PUSH(output->tokens) =
                string_token(output->strings.items, output->strings.count);
        output->strings.count = 0;
        if (lexeme.kind == LEXEME_END) {
            preprocessor->files.count = 0;
            return lexeme.at;
        }
        Token token = token_of(&lexeme, preprocessor->language);
        token.packing = preprocessor->packing;
        *PUSH(output->tokens) = token;
    }
}

static Language language_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && same(dot, ".c") ? LANGUAGE_C : LANGUAGE_CUDA;
}

static void read_preamble(Preprocessor *preprocessor, bool is_device_pass,
                          Output *output) {
    const CompilerOptions *options = preprocessor->options;
    Language language = preprocessor->language;
    define_special_macros(preprocessor);
    read_tokens(preprocessor,
                predefined_macros(options, language, is_device_pass), output);
    read_tokens(preprocessor, command_line_macros(options), output);
    if (language == LANGUAGE_CUDA)
        read_tokens(preprocessor,
                    builtin_source("cuda_runtime.h", (Location){0}), output);
    EACH (name, options->forced_includes)
        read_tokens(preprocessor, forced_include(preprocessor, *name), output);
}

Tokens preprocess(const char *path, const CompilerOptions *options,
                  bool is_device_pass) {
    Source *source = read_source(path, (Location){0});
    if (!source)
        error_at((Location){0}, "cannot read the file '%s'", path);
    Preprocessor preprocessor = {.options = options,
                                 .language = language_of(path),
                                 .arch_name = intern("__CUDA_ARCH__")};
    Output output = {0};
    read_preamble(&preprocessor, is_device_pass, &output);
    size_t before = output.tokens.count;
    Location end = read_tokens(&preprocessor, source, &output);
    // A message about the end is clearer after the last token than on an empty
    // line below it.
    if (output.tokens.count > before) {
        const Token *last = &output.tokens.items[output.tokens.count - 1];
        end = last->at;
        end.column += strlen(last->text);
    }
    *PUSH(output.tokens) = (Token){.text = intern(""), .at = end};

    free(output.strings.items);
    free(preprocessor.files.items);
    free(preprocessor.saved_packings.items);
    free(preprocessor.expansions.items);
    free(preprocessor.conditionals.items);
    free((void *)preprocessor.read_once.items);
    return (Tokens){output.tokens.items, output.tokens.count,
                    preprocessor.language, is_device_pass,
                    preprocessor.looks_at_arch};
}
