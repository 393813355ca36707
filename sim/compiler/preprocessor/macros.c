// #define
#include "compiler/preprocessor/preprocessor.h"

#define MAX_PARAMETERS 256

typedef struct {
    const char *names[MAX_PARAMETERS];
    size_t count;
} Parameters;

Macro *find_macro(Preprocessor *preprocessor, const char *name) {
    preprocessor->looks_at_arch |= name == preprocessor->arch_name;
    return map_get(&preprocessor->macros, name);
}

const char *macro_name_in(Lexemes line, Location at) {
    if (!line.count || line.items[0].kind != LEXEME_NAME)
        error_at(line.count ? line.items[0].at : at,
                 "expected the name of a macro");
    return line.items[0].text;
}

static uint16_t parameter_number(const Parameters *parameters,
                                 const char *name) {
    for (size_t i = 0; i < parameters->count; i++)
        if (parameters->names[i] == name)
            return i + 1;
    return 0;
}

static void add_parameter(Parameters *parameters, const char *name,
                          Location at) {
    if (parameter_number(parameters, name))
        error_at(at, "this macro has two parameters named '%s'", name);
    if (parameters->count == MAX_PARAMETERS)
        refuse_at(at, "a macro with more than %d parameters", MAX_PARAMETERS);
    parameters->names[parameters->count++] = name;
}

static const Lexeme *in_parameters(Lexemes line, size_t index) {
    if (index >= line.count)
        error_at(line.items[1].at,
                 "this macro's parameters need a closing ')'");
    return &line.items[index];
}

// Gives the index at which the body begins.
static size_t read_parameters(Macro *macro, Lexemes line,
                              Parameters *parameters) {
    size_t index = 2;
    if (is_punctuator(in_parameters(line, index), ")"))
        return index + 1;
    for (;;) {
        const Lexeme *name = in_parameters(line, index);
        bool is_named = name->kind == LEXEME_NAME;
        index += is_named;
        macro->is_variadic = is_punctuator(in_parameters(line, index), "...");
        index += macro->is_variadic;
        if (!is_named && !macro->is_variadic)
            error_at(name->at,
                     "expected the name of a parameter; if the '(' is part of "
                     "what '%s' stands for, put a space before it",
                     macro->name.text);
        add_parameter(parameters, is_named ? name->text : intern("__VA_ARGS__"),
                      name->at);
        const Lexeme *separator = in_parameters(line, index++);
        if (is_punctuator(separator, ")"))
            return index;
        if (macro->is_variadic || !is_punctuator(separator, ","))
            error_at(separator->at, "expected %s after a macro's parameter",
                     macro->is_variadic ? "')'" : "',' or ')'");
    }
}

static bool is_optional(const Macro *macro, size_t index) {
    return macro->is_variadic && same(macro->body[index].text, "__VA_OPT__");
}

size_t end_of_optional(const Macro *macro, size_t index) {
    if (!is_optional(macro, index))
        return 0;
    size_t depth = 0;
    for (size_t i = index + 1; i < macro->body_count; i++) {
        depth += is_punctuator(&macro->body[i], "(");
        if (!depth || is_optional(macro, i))
            break;
        if (is_punctuator(&macro->body[i], ")") && --depth == 0)
            return i;
    }
    error_at(macro->body[index].at,
             "__VA_OPT__ must be followed by text in parentheses, with no "
             "other __VA_OPT__ in it");
}

static void check_operators(const Macro *macro, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        const Lexeme *lexeme = &macro->body[i];
        if (is_paste(lexeme) && (i == first || i + 1 == end))
            error_at(lexeme->at, "## needs something on each side to join");
        if (is_hash(lexeme) && macro->kind == MACRO_FUNCTION &&
            (i + 1 == end ||
             !(lexeme[1].parameter || is_optional(macro, i + 1))))
            error_at(lexeme->at,
                     "in a macro, # must be followed by one of its parameters");
        size_t closing = end_of_optional(macro, i);
        if (closing) {
            check_operators(macro, i + 2, closing);
            i = closing;
        }
    }
}

static bool are_alike(const Macro *a, const Macro *b) {
    if (a->kind != b->kind || a->parameter_count != b->parameter_count ||
        a->is_variadic != b->is_variadic || a->body_count != b->body_count)
        return false;
    for (size_t i = 0; i < a->body_count; i++)
        if (a->body[i].text != b->body[i].text ||
            (i && a->body[i].follows_space != b->body[i].follows_space))
            return false;
    return true;
}

// Our headers do not spell their macros as the system's do, so a program that
// repeats one of those cannot be judged.
static void warn_of_redefinition(const Macro *old, const Macro *macro) {
    if (!old || !old->name.at.source || is_builtin(old->name.at) ||
        are_alike(old, macro))
        return;
    note_at(old->name.at, "the earlier definition is here");
    warn_at(macro->name.at, "the macro '%s' is defined again, differently",
            macro->name.text);
}

void define_macro(Preprocessor *preprocessor, Location at, Lexemes line) {
    const char *name = macro_name_in(line, at);
    if (same(name, "defined"))
        error_at(line.items[0].at, "'defined' cannot be the name of a macro");
    Macro *macro = NEW(Macro);
    macro->name = line.items[0];
    Parameters parameters;
    parameters.count = 0;
    size_t first = 1;
    if (line.count > 1 && is_punctuator(&line.items[1], "(") &&
        !line.items[1].follows_space) {
        macro->kind = MACRO_FUNCTION;
        first = read_parameters(macro, line, &parameters);
    }
    macro->parameter_count = parameters.count;
    macro->body_count = line.count - first;
    Lexeme *body = compiler_take(macro->body_count * sizeof *body);
    for (size_t i = 0; i < macro->body_count; i++) {
        body[i] = line.items[first + i];
        body[i].parameter = parameter_number(&parameters, body[i].text);
    }
    macro->body = body;
    check_operators(macro, 0, macro->body_count);
    warn_of_redefinition(map_get(&preprocessor->macros, name), macro);
    map_put(&preprocessor->macros, name, macro);
}
