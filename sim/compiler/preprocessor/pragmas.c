// #pragma and _Pragma. One that is not known here is ignored, as the standard
// asks; for OpenMP's, that gives the same program on one thread.
#include "compiler/preprocessor/preprocessor.h"

#define MAX_PREFIX 64

static Map unsupported_names, unsupported_prefixes;

const char *unsupported_words(const char *name) {
    const char *words = map_get(&unsupported_names, name);
    for (size_t length = strnlen(name, MAX_PREFIX); !words && length; length--)
        words = map_get(&unsupported_prefixes, intern_bytes(name, length));
    return words && !*words ? name : words;
}

static const char *first_string(Lexemes line) {
    EACH (lexeme, line)
        if (lexeme->kind == LEXEME_STRING)
            return intern(string_token(lexeme, 1).string.bytes);
    return NULL;
}

// cudasim unsupported(NAME, ..., "words")
static void mark_unsupported(Lexemes line) {
    const char *words = first_string(line);
    for (size_t i = 2; i + 1 < line.count; i++) {
        const Lexeme *name = &line.items[i];
        if (name->kind == LEXEME_NAME)
            map_put(is_punctuator(name + 1, "*") ? &unsupported_prefixes
                                                 : &unsupported_names,
                    name->text, (void *)(words ? words : ""));
    }
}

static void pass_on_unroll(Preprocessor *preprocessor, Lexemes line) {
    Lexemes passed = {0};
    Lexeme mark = {.kind = LEXEME_PRAGMA_UNROLL,
                   .text = intern("#pragma unroll"),
                   .at = line.items[0].at};
    *PUSH(passed) = mark;
    for (size_t i = 1; i < line.count; i++)
        *PUSH(passed) = line.items[i];
    mark.kind = LEXEME_PRAGMA_END;
    mark.text = intern("the end of the #pragma");
    *PUSH(passed) = mark;
    push_lexemes(preprocessor, passed);
}

static const char *quoted_macro_name(Lexemes line) {
    const char *name = first_string(line);
    if (!name)
        error_at(line.items[0].at, "expected a macro's name, as %s(\"NAME\")",
                 line.items[0].text);
    return name;
}

// Each name has a stack of its own.
static void save_macro(Preprocessor *preprocessor, const char *name) {
    SavedMacro *saved = NEW(SavedMacro);
    saved->macro = map_get(&preprocessor->macros, name);
    saved->earlier = map_get(&preprocessor->saved_macros, name);
    map_put(&preprocessor->saved_macros, name, saved);
}

static void restore_macro(Preprocessor *preprocessor, const char *name) {
    SavedMacro *saved = map_get(&preprocessor->saved_macros, name);
    if (!saved)
        return;
    map_put(&preprocessor->macros, name, saved->macro);
    map_put(&preprocessor->saved_macros, name, saved->earlier);
}

// pack(), pack(N), pack(push), pack(push, N) or pack(pop)
static void set_packing(Preprocessor *preprocessor, Lexemes line) {
    if (line.count == 3)
        preprocessor->packing = 0;
    for (size_t i = 2; i + 1 < line.count; i += 2) {
        const char *word = line.items[i].text;
        int power = word_index("1 2 4 8 16", word);
        if (power >= 0)
            preprocessor->packing = (uint8_t)(1 << power);
        else if (same(word, "push"))
            *PUSH(preprocessor->saved_packings) = preprocessor->packing;
        else if (!same(word, "pop"))
            refuse_at(line.items[i].at, "'%s' in #pragma pack", word);
        else if (preprocessor->saved_packings.count)
            preprocessor->packing =
                preprocessor->saved_packings
                    .items[--preprocessor->saved_packings.count];
    }
}

void obey_pragma(Preprocessor *preprocessor, Location at, Lexemes line) {
    const char *first = line.count ? line.items[0].text : "";
    const char *second = line.count > 1 ? line.items[1].text : "";
    OpenFile *file = current_file(preprocessor);
    if (same(first, "once") && !file->is_read_once) {
        file->is_read_once = true;
        *PUSH(preprocessor->read_once) = file->source;
    } else if (same(first, "unroll") && preprocessor->language == LANGUAGE_CUDA)
        pass_on_unroll(preprocessor, line);
    else if (same(first, "cudasim") && same(second, "unsupported"))
        mark_unsupported(line);
    else if (same(first, "push_macro"))
        save_macro(preprocessor, quoted_macro_name(line));
    else if (same(first, "pop_macro"))
        restore_macro(preprocessor, quoted_macro_name(line));
    else if (same(first, "GCC") && same(second, "error"))
        error_at(at, "%s", spelling_of(line.items + 2, line.count - 2));
    else if (same(first, "pack"))
        set_packing(preprocessor, line);
    else if (word_index("weak redefine_extname scalar_storage_order", first) >=
             0)
        refuse_at(at, "#pragma %s", first);
}

static Lexeme next_of_operator(Preprocessor *preprocessor, Location at,
                               const char *punctuator) {
    Lexeme lexeme = next_expanded(preprocessor);
    if (punctuator ? !is_punctuator(&lexeme, punctuator)
                   : lexeme.kind != LEXEME_STRING)
        error_at(at, "_Pragma needs one string, in parentheses");
    return lexeme;
}

void obey_pragma_operator(Preprocessor *preprocessor, Location at) {
    enter_nesting(at);
    next_of_operator(preprocessor, at, "(");
    Lexeme string = next_of_operator(preprocessor, at, NULL);
    next_of_operator(preprocessor, at, ")");
    leave_nesting();
    count_expansion_work(preprocessor, at, strlen(string.text));
    Source *source =
        source_of_text(at.source->path, string_token(&string, 1).string.bytes);
    source->renumbered = (int64_t)at.line - 1;
    Lexer lexer = start_lexer(source, preprocessor->language);
    Lexemes line = rest_of_line(&lexer);
    EACH (lexeme, line)
        lexeme->at = at;
    obey_pragma(preprocessor, at, line);
    free(line.items);
}
