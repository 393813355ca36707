// Chooses among the functions that share a name.
#include "compiler/syntax/declarations.h"

typedef struct {
    Symbol *function;
    Match *matches; // for the object, if there is one, and the arguments
} Candidate;
typedef LIST(Candidate) Candidates;

static bool takes_count(const Type *type, size_t count) {
    if (count >= type->parameters.count)
        return count == type->parameters.count || type->is_variadic;
    return type->parameters.items[count].initialiser != NULL;
}

static Match match_object(const Symbol *function, const Expression *object) {
    if (!function->has_this || !object)
        return (Match){.rank = RANK_EXACT};
    bool is_const_method = function->type->is_const_method;
    return (Match){.rank = is_const(object->type) && !is_const_method
                               ? RANK_NONE
                               : RANK_EXACT,
                   .is_reference = true,
                   .qualifiers = is_const_method ? QUALIFIER_CONST : 0};
}

static size_t match_count(const Call *call) {
    return call->arguments.count + !call->is_operator;
}

static void consider(Candidates *candidates, const Call *call,
                     Symbol *function) {
    Expressions arguments = call->arguments;
    const Expression *object = call->set->object;
    if (call->is_operator && function->has_this) {
        object = *arguments.items++;
        arguments.count--;
    }
    if (!takes_count(function->type, arguments.count) ||
        (call->no_explicit && function->is_explicit))
        return;
    if (function->generic)
        function = deduce_from_call(function, call->set, arguments, call->at);
    else if (call->set->has_template_arguments)
        return;
    if (!function)
        return;
    Match *matches = compiler_take(match_count(call) * sizeof(Match));
    matches[0] = match_object(function, object);
    if (matches[0].rank == RANK_NONE)
        return;
    Match *next = matches + match_count(call) - arguments.count;
    for (size_t i = 0; i < arguments.count; i++) {
        next[i] = (Match){.rank = RANK_ELLIPSIS};
        if (i < function->type->parameters.count)
            next[i] = match_argument(
                arguments.items[i], function->type->parameters.items[i].type,
                call->no_user_conversions ? USER_NONE : USER_IMPLICIT);
        if (next[i].rank == RANK_NONE)
            return;
    }
    *PUSH(*candidates) = (Candidate){function, matches};
}

static Candidates viable_candidates(const Call *call) {
    Candidates candidates = {0};
    for (size_t i = 0; i < call->set->functions.count; i++)
        consider(&candidates, call, call->set->functions.items[i]);
    return candidates;
}

// A program's own min or abs is preferred to the library's, where it can run.
static bool is_preferred_replacement(const Symbol *a, const Symbol *b) {
    unsigned side = in_device_code() ? RUNS_ON_DEVICE : RUNS_ON_HOST;
    if (a->replaced == b)
        return a->runs & side;
    return b->replaced == a && !(b->runs & side);
}

static bool is_better(const Call *call, const Candidate *a,
                      const Candidate *b) {
    bool wins = false;
    for (size_t i = 0; i < match_count(call); i++) {
        int order = compare_matches(a->matches[i], b->matches[i]);
        if (order > 0)
            return false;
        wins = wins || order < 0;
    }
    const Instance *x = a->function->instance, *y = b->function->instance;
    if (wins || (!x && y) || is_preferred_replacement(a->function, b->function))
        return true;
    if (!x || !y || is_more_specialised(y->pattern, x->pattern))
        return false;
    // The built-in headers declare more than the ones that they stand for.
    return is_more_specialised(x->pattern, y->pattern) ||
           (y->pattern->is_builtin && !x->pattern->is_builtin);
}

static const char *argument_words(Expressions arguments) {
    const char *words = "";
    EACH (each, arguments) {
        const Expression *argument = *each;
        words = intern_format("%s%s%s", words, *words ? ", " : "",
                              argument->kind == EXPRESSION_BRACES ? "{...}"
                              : argument->kind == EXPRESSION_OVERLOADS
                                  ? argument->unresolved->name.text
                                  : type_words(decayed(argument->type)));
    }
    return words;
}

static void note_candidate(const Symbol *function, Location call) {
    note_at(is_builtin(function->location) ? call : function->location,
            "there is %s'%s'", function->generic ? "the template " : "",
            function_words(function));
}

Symbol *try_resolve(const Call *call) {
    Candidates candidates = viable_candidates(call);
    if (!candidates.count)
        return NULL;
    const Candidate *best = candidates.items;
    EACH (candidate, candidates)
        if (is_better(call, candidate, best))
            best = candidate;
    EACH (rival, candidates) {
        if (rival == best || is_better(call, best, rival))
            continue;
        error_at(call->at,
                 "the arguments (%s) suit '%s' and '%s' equally well; cast "
                 "them to choose one",
                 argument_words(call->arguments),
                 function_words(best->function),
                 function_words(rival->function));
    }
    Symbol *function = best->function;
    free(candidates.items);
    return function;
}

bool is_callable(const Call *call) {
    Candidates candidates = viable_candidates(call);
    free(candidates.items);
    return candidates.count > 0;
}

// The one function that the writer must have meant, if that is clear. Calling
// it gives a more exact error.
static Symbol *obvious_function(const Call *call) {
    Symbol *found = NULL;
    if (call->set->has_template_arguments)
        return NULL;
    EACH (each, call->set->functions) {
        Symbol *function = *each;
        if (function->is_implicit ||
            (call->no_explicit && function->is_explicit))
            continue;
        if (found || function->generic)
            return NULL;
        found = function;
    }
    return found;
}

// For cudaMalloc(p, bytes).
static const char *address_advice(const Call *call) {
    for (size_t i = 0; i < call->arguments.count; i++) {
        Expression *argument = call->arguments.items[i];
        if (!argument->is_lvalue || !is_scalar(argument->type) ||
            is_bit_field(argument))
            continue;
        call->arguments.items[i] = address_of(argument);
        bool fits = is_callable(call);
        call->arguments.items[i] = argument;
        if (fits)
            return intern_format("; is an & missing before argument %zu?",
                                 i + 1);
    }
    return "";
}

Symbol *resolve(const Call *call) {
    enum { MOST_NOTES = 4 };
    Symbol *function = translation.is_cuda ? try_resolve(call) : NULL;
    if (!function)
        function = obvious_function(call);
    if (function)
        return function;
    Symbols functions = call->set->functions;
    if (call->arguments.count == 1 &&
        call->arguments.items[0]->kind == EXPRESSION_BRACES &&
        word_index("min max", call->set->name.text) >= 0)
        refuse_at(call->at, "std::initializer_list");
    for (size_t i = 0; i < smaller(functions.count, MOST_NOTES); i++)
        if (!functions.items[i]->is_implicit)
            note_candidate(functions.items[i], call->at);
    bool is_lone_template = functions.count == 1 && functions.items[0]->generic;
    error_at(
        call->at,
        is_lone_template
            ? "the template '%s' cannot be made to fit the arguments (%s)%s"
            : "no version of '%s' takes the arguments (%s)%s",
        call->set->name.text, argument_words(call->arguments),
        address_advice(call));
}

Symbol *select_function(const Unresolved *set, const Type *type) {
    Symbol *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < set->functions.count; i++) {
        Symbol *function = set->functions.items[i];
        if (function->generic)
            function = deduce_from_type(function, set, type);
        else if (set->has_template_arguments)
            continue;
        if (!function || (type && !are_compatible(function->type, type)))
            continue;
        if (found && type && !found->instance && function->instance)
            continue;
        if (!found ||
            (function->replaced != found && !(type && found->instance)))
            count++;
        found = function;
    }
    return count == 1 ? found : NULL;
}

// A function is also sought in the namespaces of its arguments' types.
void add_associated_functions(Unresolved *set, Expressions arguments) {
    EACH (argument, arguments) {
        const Type *type = (*argument)->type;
        while (type->base)
            type = type->base;
        Scope *scope = type->record        ? type->record->scope
                       : type->enumeration ? type->enumeration->scope
                                           : NULL;
        const Entity *entity =
            scope ? look_in(enclosing_namespace(scope), set->name.text) : NULL;
        if (entity)
            EACH (function, entity->functions)
                add_function(&set->functions, *function);
    }
}
