// Finds the uses of macros, and rescans what they stand for. A macro is off
// while its expansion is being read, and its name, if met then, stays as it is
// for good.
#include "compiler/preprocessor/preprocessor.h"

// In lexemes copied, and bytes joined by # and ##.
#define MAX_EXPANSION_WORK 4000000

void count_expansion_work(Preprocessor *preprocessor, Location at,
                          size_t work) {
    preprocessor->expansion_work += work;
    if (preprocessor->expansion_work > MAX_EXPANSION_WORK)
        refuse_at(at, "macros that take more than %d tokens to expand",
                  MAX_EXPANSION_WORK);
}

void push_lexemes(Preprocessor *preprocessor, Lexemes lexemes) {
    *PUSH(preprocessor->expansions) = (Expansion){.lexemes = lexemes};
}

// There must be some lexemes, and the caller keeps them.
void begin_isolation(Preprocessor *preprocessor, Lexemes lexemes) {
    *PUSH(preprocessor->expansions) =
        (Expansion){.lexemes = lexemes, .is_isolated = true};
}

void end_isolation(Preprocessor *preprocessor) {
    preprocessor->expansions.count--;
    preprocessor->owes_space = false;
}

// Leaves those that have been read. NULL means that the file comes next.
static Expansion *current_expansion(Preprocessor *preprocessor) {
    for (; preprocessor->expansions.count; preprocessor->expansions.count--) {
        Expansion *top =
            &preprocessor->expansions.items[preprocessor->expansions.count - 1];
        if (top->next < top->lexemes.count || top->is_isolated)
            return top;
        if (top->macro)
            top->macro->is_expanding = false;
        free(top->lexemes.items);
    }
    return NULL;
}

static Lexeme next_in(Expansion *expansion) {
    Lexemes lexemes = expansion->lexemes;
    if (expansion->next < lexemes.count)
        return lexemes.items[expansion->next++];
    return (Lexeme){.kind = LEXEME_END,
                    .text = intern(""),
                    .at = lexemes.items[lexemes.count - 1].at};
}

Lexeme next_unexpanded(Preprocessor *preprocessor) {
    Expansion *expansion = current_expansion(preprocessor);
    Lexeme lexeme =
        expansion ? next_in(expansion) : next_from_file(preprocessor);
    lexeme.follows_space |= preprocessor->owes_space;
    preprocessor->owes_space = false;
    if (expansion && lexeme.kind == LEXEME_NAME) {
        Macro *macro = map_get(&preprocessor->macros, lexeme.text);
        lexeme.never_expands |= macro && macro->is_expanding;
    }
    return lexeme;
}

static bool is_parenthesis_next(Preprocessor *preprocessor) {
    Expansion *top = current_expansion(preprocessor);
    if (!top)
        return is_at_parenthesis(&current_file(preprocessor)->lexer);
    return top->next < top->lexemes.count &&
           is_punctuator(&top->lexemes.items[top->next], "(");
}

// Says whether a comma ended it, and not the closing parenthesis.
static bool read_argument(Preprocessor *preprocessor, const Lexeme *name,
                          bool takes_commas, Lexemes *argument) {
    for (size_t depth = 0;;) {
        Lexeme lexeme = next_unexpanded(preprocessor);
        count_expansion_work(preprocessor, name->at, 1);
        if (lexeme.kind == LEXEME_END)
            error_at(name->at,
                     "the arguments of the macro '%s' need a "
                     "closing ')'",
                     name->text);
        if (is_punctuator(&lexeme, ")") && depth-- == 0)
            return false;
        if (is_punctuator(&lexeme, ",") && !depth && !takes_commas)
            return true;
        depth += is_punctuator(&lexeme, "(");
        *PUSH(*argument) = lexeme;
    }
}

typedef LIST(Argument) Arguments;

static NO_RETURN void reject_arguments(const Macro *macro, const Lexeme *name,
                                       Arguments arguments) {
    size_t wanted = macro->parameter_count - macro->is_variadic;
    const char *advice = "";
    EACH (lexeme, arguments.items[0].written)
        if (arguments.count > wanted &&
            (is_punctuator(lexeme, "<<<") || is_punctuator(lexeme, "{")))
            advice = "; every comma that is not inside ( ) begins another";
    error_at(name->at,
             "the macro '%s' takes %s%zu argument%s, but is given %zu%s",
             name->text, macro->is_variadic ? "at least " : "", wanted,
             wanted == 1 ? "" : "s", arguments.count, advice);
}

static Arguments read_arguments(Preprocessor *preprocessor, const Macro *macro,
                                const Lexeme *name) {
    Arguments arguments = {0};
    next_unexpanded(preprocessor);
    for (bool has_more = true; has_more;) {
        Argument *argument = PUSH(arguments);
        bool is_rest =
            macro->is_variadic && arguments.count == macro->parameter_count;
        has_more =
            read_argument(preprocessor, name, is_rest, &argument->written);
    }
    bool are_none = arguments.count == 1 && !arguments.items[0].written.count;
    if (macro->is_variadic && arguments.count + 1 == macro->parameter_count)
        PUSH(arguments)->is_omitted = true;
    else if (are_none && macro->parameter_count <= 1)
        arguments.items[0].is_omitted = true;
    else if (arguments.count != macro->parameter_count)
        reject_arguments(macro, name, arguments);
    return arguments;
}

static void expand(Preprocessor *preprocessor, Macro *macro,
                   const Lexeme *name) {
    if (!preprocessor->expansions.count && !is_builtin(macro->name.at))
        record_macro_use(name->at, name->text, macro->name.at);
    Arguments arguments = {0};
    if (macro->kind == MACRO_FUNCTION)
        arguments = read_arguments(preprocessor, macro, name);
    Lexemes result = substitute(preprocessor, macro, name, arguments.items);
    EACH (argument, arguments) {
        free(argument->written.items);
        free(argument->expanded.items);
    }
    free(arguments.items);
    *PUSH(preprocessor->expansions) =
        (Expansion){.lexemes = result, .macro = macro};
    macro->is_expanding = true;
    preprocessor->owes_space = name->follows_space;
}

static Macro *macro_to_expand(Preprocessor *preprocessor, const Lexeme *name) {
    if (name->kind != LEXEME_NAME || name->never_expands)
        return NULL;
    Macro *macro = find_macro(preprocessor, name->text);
    if (!macro || macro->kind == MACRO_QUERY)
        return NULL;
    // The system's headers are safe from "#define size 10" because their names
    // begin with underscores. Ours are safe by rule.
    if (is_builtin(name->at) && macro->name.at.source &&
        !is_builtin(macro->name.at))
        return NULL;
    if (macro->kind == MACRO_FUNCTION && !is_parenthesis_next(preprocessor))
        return NULL;
    return macro;
}

static Lexeme special_value(Preprocessor *preprocessor, MacroKind kind,
                            Lexeme lexeme) {
    lexeme.kind = kind == MACRO_FILE ? LEXEME_STRING : LEXEME_NUMBER;
    if (kind == MACRO_FILE)
        lexeme.text = string_literal_of(lexeme.at.source->path);
    else
        lexeme.text =
            intern_format("%u", kind == MACRO_LINE ? lexeme.at.line
                                                   : preprocessor->counter++);
    return lexeme;
}

Lexeme next_expanded(Preprocessor *preprocessor) {
    for (;;) {
        Lexeme lexeme = next_unexpanded(preprocessor);
        Macro *macro = macro_to_expand(preprocessor, &lexeme);
        if (!macro)
            return lexeme;
        if (macro->kind == MACRO_OBJECT || macro->kind == MACRO_FUNCTION)
            expand(preprocessor, macro, &lexeme);
        else if (macro->kind == MACRO_PRAGMA)
            obey_pragma_operator(preprocessor, lexeme.at);
        else
            return special_value(preprocessor, macro->kind, lexeme);
    }
}

Lexemes expand_alone(Preprocessor *preprocessor, Lexemes lexemes) {
    Lexemes result = {0};
    if (!lexemes.count)
        return result;
    enter_nesting(lexemes.items[0].at);
    begin_isolation(preprocessor, lexemes);
    for (Lexeme next; (next = next_expanded(preprocessor)).kind != LEXEME_END;)
        *PUSH(result) = next;
    end_isolation(preprocessor);
    leave_nesting();
    return result;
}
