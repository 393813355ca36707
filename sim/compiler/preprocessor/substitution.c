// Puts a macro's arguments into its body, and applies #, ## and __VA_OPT__.
#include "compiler/preprocessor/preprocessor.h"

typedef struct {
    Preprocessor *preprocessor;
    const Macro *macro;
    Location at;
    Argument *arguments;
} MacroCall;

static void add_escaped(Text *text, const char *plain) {
    for (const char *c = plain; *c; c++)
        if (*c == '\n')
            text_add(text, "\\n");
        else
            text_add(text, *c == '"' || *c == '\\' ? "\\%c" : "%c", *c);
}

static const char *interned_and_freed(Text *text) {
    const char *interned = intern(text->chars ? text->chars : "");
    text_free(text);
    return interned;
}

const char *string_literal_of(const char *plain) {
    Text text = {0};
    text_add(&text, "\"");
    add_escaped(&text, plain);
    text_add(&text, "\"");
    return interned_and_freed(&text);
}

const char *spelling_of(const Lexeme *lexemes, size_t count) {
    Text text = {0};
    for (size_t i = 0; i < count && text.length < MAX_SOURCE_BYTES; i++)
        text_add(&text, "%s%s", i && lexemes[i].follows_space ? " " : "",
                 lexemes[i].text);
    return interned_and_freed(&text);
}

static Lexeme stringified(const MacroCall *call, Lexemes lexemes) {
    Text text = {0};
    text_add(&text, "\"");
    EACH (lexeme, lexemes) {
        count_expansion_work(call->preprocessor, call->at,
                             strlen(lexeme->text));
        if (lexeme->follows_space && text.length > 1)
            text_add(&text, " ");
        if (lexeme->kind == LEXEME_STRING || lexeme->kind == LEXEME_CHARACTER)
            add_escaped(&text, lexeme->text);
        else
            text_add(&text, "%s", lexeme->text);
    }
    text_add(&text, "\"");
    return (Lexeme){.kind = LEXEME_STRING,
                    .text = interned_and_freed(&text),
                    .at = call->at};
}

static Lexeme pasted(const MacroCall *call, Lexeme left, Lexeme right) {
    if (right.kind == LEXEME_PLACEMARKER)
        return left;
    right.follows_space = left.follows_space;
    if (left.kind == LEXEME_PLACEMARKER)
        return right;
    const char *text = intern_format("%s%s", left.text, right.text);
    Source source = {.text = text, .length = strlen(text)};
    count_expansion_work(call->preprocessor, call->at, source.length);
    Lexeme joined = {0};
    // The lexer would blame a bad comment or raw string on no file at all.
    if (!starts_with(text, "/*") && !strstr(text, "R\"")) {
        Lexer lexer = start_lexer(&source, call->preprocessor->language);
        joined = next_lexeme(&lexer);
    }
    if (joined.text != text)
        error_at(call->at, "## cannot join '%s' and '%s' into one token",
                 left.text, right.text);
    return (Lexeme){.kind = joined.kind,
                    .text = text,
                    .at = call->at,
                    .follows_space = left.follows_space};
}

static Lexemes expanded(const MacroCall *call, Argument *argument) {
    if (!argument->is_expanded)
        argument->expanded =
            expand_alone(call->preprocessor, argument->written);
    argument->is_expanded = true;
    return argument->expanded;
}

static void drop_placemarkers(Lexemes *lexemes) {
    size_t kept = 0;
    bool owes_space = false;
    EACH (lexeme, *lexemes) {
        lexeme->follows_space |= owes_space;
        owes_space =
            lexeme->kind == LEXEME_PLACEMARKER && lexeme->follows_space;
        if (lexeme->kind != LEXEME_PLACEMARKER)
            lexemes->items[kept++] = *lexeme;
    }
    lexemes->count = kept;
}

static Lexemes fill_in(const MacroCall *call, size_t first, size_t end);

// Appends what one element of the body stands for, and gives the next's index.
static size_t add_operand(const MacroCall *call, size_t index,
                          bool is_as_written, Lexemes *out) {
    const Macro *macro = call->macro;
    const Lexeme *lexeme = &macro->body[index];
    size_t closing = end_of_optional(macro, index);
    Lexemes inner = {0};
    if (macro->kind == MACRO_FUNCTION && is_hash(lexeme)) {
        index = add_operand(call, index + 1, true, &inner) - 1;
        drop_placemarkers(&inner);
        *PUSH(*out) = stringified(call, inner);
    } else if (closing) {
        if (expanded(call, &call->arguments[macro->parameter_count - 1]).count)
            inner = fill_in(call, index + 2, closing);
        EACH (item, inner)
            *PUSH(*out) = *item;
        index = closing;
    } else if (lexeme->parameter) {
        Argument *argument = &call->arguments[lexeme->parameter - 1];
        Lexemes given =
            is_as_written ? argument->written : expanded(call, argument);
        EACH (item, given)
            *PUSH(*out) = *item;
    } else {
        Lexeme *copy = PUSH(*out);
        *copy = *lexeme;
        copy->at = call->at;
    }
    free(inner.items);
    return index + 1;
}

// In gcc's ", ## __VA_ARGS__", nothing is joined, and the comma goes if there
// are no such arguments.
static bool is_optional_comma(const Macro *macro, size_t index) {
    const Lexeme *lexeme = &macro->body[index];
    return macro->is_variadic && index + 2 < macro->body_count &&
           is_punctuator(lexeme, ",") && is_paste(lexeme + 1) &&
           lexeme[2].parameter == macro->parameter_count;
}

static void join_at(const MacroCall *call, Lexemes *lexemes, size_t index) {
    Lexeme *right = &lexemes->items[index];
    right[-1] = pasted(call, right[-1], *right);
    memmove(right, right + 1, (--lexemes->count - index) * sizeof *right);
}

static Lexemes fill_in(const MacroCall *call, size_t first, size_t end) {
    const Macro *macro = call->macro;
    Lexemes out = {0};
    for (size_t i = first; i < end;) {
        if (is_paste(&macro->body[i])) {
            i++;
            continue;
        }
        size_t index = i, start = out.count;
        bool follows_paste = i > first && is_paste(&macro->body[i - 1]);
        bool precedes_paste = i + 1 < end && is_paste(&macro->body[i + 1]);
        i = add_operand(call, index, follows_paste || precedes_paste, &out);
        if (is_optional_comma(macro, index) &&
            call->arguments[macro->parameter_count - 1].is_omitted)
            out.count = start;
        if (out.count == start)
            *PUSH(out) = (Lexeme){.kind = LEXEME_PLACEMARKER};
        count_expansion_work(call->preprocessor, call->at, out.count - start);
        if (!follows_paste)
            out.items[start].follows_space =
                index > first && macro->body[index].follows_space;
        else if (!is_optional_comma(macro, index - 2))
            join_at(call, &out, start);
    }
    return out;
}

Lexemes substitute(Preprocessor *preprocessor, const Macro *macro,
                   const Lexeme *name, Argument *arguments) {
    MacroCall call = {preprocessor, macro, name->at, arguments};
    Lexemes result = fill_in(&call, 0, macro->body_count);
    drop_placemarkers(&result);
    return result;
}
