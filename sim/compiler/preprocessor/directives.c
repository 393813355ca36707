// Reads the open files, and obeys their lines that begin with #.
#include "compiler/preprocessor/preprocessor.h"

Lexemes rest_of_line(Lexer *lexer) {
    Lexemes line = {0};
    while (!is_at_line_end(lexer))
        *PUSH(line) = next_lexeme(lexer);
    return line;
}

static bool opens_conditional(const char *directive) {
    return word_index("if ifdef ifndef", directive) >= 0;
}

static bool continues_conditional(const char *directive) {
    return word_index("elif elifdef elifndef else endif", directive) >= 0;
}

static Conditional *innermost_conditional(Preprocessor *preprocessor) {
    size_t count = preprocessor->conditionals.count;
    if (count == current_file(preprocessor)->outer_conditionals)
        return NULL;
    return &preprocessor->conditionals.items[count - 1];
}

static NO_RETURN void reject_unended(const Conditional *conditional) {
    error_at(conditional->directive.at, "this #%s has no #endif",
             conditional->directive.text);
}

// Gives the name of the directive that ends the group.
static Lexeme skip_group(Preprocessor *preprocessor) {
    Lexer *lexer = &current_file(preprocessor)->lexer;
    for (size_t depth = 0;;) {
        Lexeme lexeme = next_lexeme(lexer);
        if (lexeme.kind == LEXEME_END)
            reject_unended(innermost_conditional(preprocessor));
        if (!lexeme.begins_line || !is_hash(&lexeme) || is_at_line_end(lexer))
            continue;
        Lexeme name = next_lexeme(lexer);
        if (opens_conditional(name.text))
            depth++;
        else if (!depth && continues_conditional(name.text))
            return name;
        else if (same(name.text, "endif"))
            depth--;
    }
}

static bool is_group_wanted(Preprocessor *preprocessor, const Lexeme *name,
                            Lexemes line) {
    if (same(name->text, "else"))
        return true;
    if (!strstr(name->text, "def"))
        return is_condition_true(preprocessor, name->at, line);
    bool is_defined = find_macro(preprocessor, macro_name_in(line, name->at));
    return strstr(name->text, "ndef") ? !is_defined : is_defined;
}

// Says whether the lines after this directive are kept.
static bool enter_group(Preprocessor *preprocessor, const Lexeme *name,
                        Lexemes line) {
    if (opens_conditional(name->text))
        PUSH(preprocessor->conditionals)->directive = *name;
    Conditional *conditional = innermost_conditional(preprocessor);
    if (!conditional)
        error_at(name->at, "this #%s has no #if before it", name->text);
    if (same(name->text, "endif")) {
        preprocessor->conditionals.count--;
        return true;
    }
    if (conditional->has_else)
        error_at(name->at, "#%s cannot come after #else", name->text);
    conditional->has_else = same(name->text, "else");
    if (conditional->has_else && line.count)
        warn_at(line.items[0].at, "#else ignores the rest of its line; for "
                                  "another condition, write #elif");
    if (conditional->is_decided)
        return false;
    conditional->is_decided = is_group_wanted(preprocessor, name, line);
    return conditional->is_decided;
}

static void obey_conditional(Preprocessor *preprocessor, Lexeme name) {
    for (;; name = skip_group(preprocessor)) {
        Lexemes line = rest_of_line(&current_file(preprocessor)->lexer);
        bool is_kept = enter_group(preprocessor, &name, line);
        free(line.items);
        if (is_kept)
            return;
    }
}

static void renumber(Preprocessor *preprocessor, const Lexeme *number,
                     const Lexeme *path) {
    const char *digits = number->text;
    uint64_t line = strtoull(digits, NULL, 10);
    if (!*digits || digits[strspn(digits, "0123456789")] || line > INT32_MAX)
        error_at(number->at, "#line must be followed by a line's number");
    if (path && path->kind != LEXEME_STRING)
        error_at(path->at, "expected a file's name, in double quotes");
    Lexer *lexer = &current_file(preprocessor)->lexer;
    Source *source = NEW(Source);
    *source = *lexer->source;
    source->renumbered = (int64_t)line - (current_line(lexer) + 1);
    if (path)
        source->path = intern(string_token(path, 1).string.bytes);
    lexer->source = source;
}

static void obey_line(Preprocessor *preprocessor, const Lexeme *name,
                      Lexemes line) {
    Lexemes words = expand_alone(preprocessor, line);
    renumber(preprocessor, words.count ? words.items : name,
             words.count > 1 ? &words.items[1] : NULL);
    free(words.items);
}

static void obey(Preprocessor *preprocessor, const Lexeme *name, Lexemes line) {
    const char *word = name->text;
    if (same(word, "define"))
        define_macro(preprocessor, name->at, line);
    else if (same(word, "undef"))
        map_put(&preprocessor->macros, macro_name_in(line, name->at), NULL);
    else if (same(word, "include"))
        include_file(preprocessor, name->at, line);
    else if (same(word, "pragma"))
        obey_pragma(preprocessor, name->at, line);
    else if (same(word, "line"))
        obey_line(preprocessor, name, line);
    else if (name->kind == LEXEME_NUMBER) // as gcc -E writes #line
        renumber(preprocessor, name, line.items);
    else if (same(word, "error"))
        error_at(name->at, "#error %s", spelling_of(line.items, line.count));
    else if (same(word, "warning"))
        warn_at(name->at, "#warning %s", spelling_of(line.items, line.count));
    else if (word_index("include_next import embed assert", word) >= 0)
        refuse_at(name->at, "#%s", word);
    else if (!same(word, "ident"))
        error_at(name->at,
                 "there is no directive #%s; the usual ones are #include, "
                 "#define and #if, and a comment begins with //",
                 word);
}

static void obey_directive(Preprocessor *preprocessor) {
    Lexer *lexer = &current_file(preprocessor)->lexer;
    if (is_at_line_end(lexer))
        return;
    Lexeme name = next_lexeme(lexer);
    if (opens_conditional(name.text) || continues_conditional(name.text)) {
        obey_conditional(preprocessor, name);
        return;
    }
    Lexemes line = rest_of_line(lexer);
    obey(preprocessor, &name, line);
    free(line.items);
}

// The outermost file stays open at its end, and gives LEXEME_END from then on.
Lexeme next_from_file(Preprocessor *preprocessor) {
    for (;;) {
        Lexeme lexeme = next_lexeme(&current_file(preprocessor)->lexer);
        if (lexeme.begins_line && is_hash(&lexeme)) {
            obey_directive(preprocessor);
            if (preprocessor->expansions.count) // a pragma for the parser
                return next_unexpanded(preprocessor);
            continue;
        }
        if (lexeme.kind != LEXEME_END)
            return lexeme;
        if (innermost_conditional(preprocessor))
            reject_unended(innermost_conditional(preprocessor));
        if (preprocessor->files.count == 1)
            return lexeme;
        preprocessor->files.count--;
    }
}
