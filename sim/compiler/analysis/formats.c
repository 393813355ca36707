// Compares a printf or scanf format with the arguments that follow it.
#include "compiler/analysis/analysis.h"

typedef struct {
    const Expression *call;
    Location at;
    size_t next; // argument
    bool is_scanf;
} FormatCall;

typedef struct {
    const char *text;   // all of it: "%5.2lf"
    const char *length; // "l"
    char letter;
} Conversion;

static const Type *integer_type_for(Conversion conversion, bool is_scanf) {
    if (conversion.length[0] == 'h' && is_scanf)
        return basic_type(conversion.length[1] ? TYPE_CHAR : TYPE_SHORT);
    if (!*conversion.length || conversion.length[0] == 'h')
        return basic_type(strchr("din", conversion.letter) ? TYPE_INT
                                                           : TYPE_UNSIGNED);
    return basic_type(strchr("din", conversion.letter) ? TYPE_LONG
                                                       : TYPE_UNSIGNED_LONG);
}

// NULL if the letter means nothing.
static const Type *type_wanted(Conversion conversion, bool is_scanf) {
    char letter = conversion.letter;
    bool is_plain = !*conversion.length;
    const Type *type = NULL;
    if (letter == 'n')
        return pointer_to(integer_type_for(conversion, true));
    if (letter == 's' || (is_scanf && (letter == 'c' || letter == '[')))
        return pointer_to(basic_type(is_plain ? TYPE_CHAR : TYPE_INT));
    if (letter == 'c')
        return basic_type(TYPE_INT);
    if (letter == 'p')
        type = pointer_to(basic_type(TYPE_VOID));
    else if (strchr("diouxXb", letter))
        type = integer_type_for(conversion, is_scanf);
    else if (strchr("aAeEfFgG", letter))
        type = basic_type(is_scanf && is_plain ? TYPE_FLOAT : TYPE_DOUBLE);
    return type && is_scanf ? pointer_to(type) : type;
}

// Signs may differ, and so may long and long long.
static bool suits(const Type *given, const Type *wanted) {
    if (is_integer(wanted))
        return is_integer(given) && size_of(given) == size_of(wanted);
    if (wanted->kind != TYPE_POINTER)
        return given->kind == wanted->kind;
    if (wanted->base->kind == TYPE_VOID)
        return is_pointer(given);
    if (given->kind != TYPE_POINTER)
        return false;
    const Type *base = given->base;
    while (base->kind == TYPE_ARRAY)
        base = base->base;
    return base->kind == TYPE_VOID || suits(base, wanted->base);
}

static const char *conversion_for(const Type *type, bool is_scanf) {
    if (type->kind == TYPE_POINTER)
        return size_of(type->base) == 1 ? "%s" : "%p";
    if (is_real(type))
        return is_scanf && type->kind == TYPE_DOUBLE ? "%lf" : "%f";
    if (!is_integer(type) || size_of(type) < 4)
        return NULL;
    if (type->alias && same(type->alias, "size_t"))
        return "%zu";
    if (type->kind == TYPE_LONG_LONG || type->kind == TYPE_UNSIGNED_LONG_LONG)
        return is_signed(type) ? "%lld" : "%llu";
    if (size_of(type) == 8)
        return is_signed(type) ? "%ld" : "%lu";
    return is_signed(type) ? "%d" : "%u";
}

static const char *advice_for(const Type *given, bool is_scanf) {
    if (is_scanf && given->kind != TYPE_POINTER)
        return "; put & before it";
    const char *better =
        conversion_for(is_scanf ? given->base : given, is_scanf);
    return better ? intern_format("; use %s", better) : "";
}

static bool take_argument(FormatCall *use, const char *text,
                          const Type *wanted) {
    if (use->next == use->call->arguments.count) {
        warn_at(use->at, "the format's %s has no argument to go with it", text);
        return false;
    }
    const Expression *argument = use->call->arguments.items[use->next++];
    if (!suits(argument->type, wanted))
        warn_at(argument->location,
                "the format's %s needs '%s', but this argument is '%s'%s", text,
                type_words(wanted),
                type_words(without_conversions(argument)->type),
                advice_for(argument->type, use->is_scanf));
    return true;
}

static const char *after_scan_set(const char *bracket) {
    const char *first = bracket + 1 + (bracket[1] == '^');
    const char *closing = *first ? strchr(first + 1, ']') : NULL;
    return closing ? closing + 1 : bracket + strlen(bracket);
}

// Takes the % sign, and gives what follows the conversion; NULL to give up.
static const char *check_conversion(FormatCall *use, const char *start) {
    const char *length = start + 1 + strspn(start + 1, "-+ #'0123456789.*");
    const char *letter = length + strspn(length, "hljztLq");
    if (*letter == '%')
        return letter + 1;
    if (*letter == '$' ||
        *letter == 'm') // extensions that take other arguments
        return NULL;
    const char *end = use->is_scanf && *letter == '[' ? after_scan_set(letter)
                                                      : letter + (*letter != 0);
    Conversion conversion = {intern_bytes(start, end - start),
                             intern_bytes(length, letter - length), *letter};
    const Type *wanted =
        *letter ? type_wanted(conversion, use->is_scanf) : NULL;
    if (!wanted) {
        warn_at(use->at, "a %% in this format begins no conversion; for a "
                         "per cent sign, write %%%%");
        return NULL;
    }
    for (const char *c = start; c < length; c++) {
        if (*c == '*' && use->is_scanf)
            return end;
        if (*c == '*' && !take_argument(use, "*", basic_type(TYPE_INT)))
            return NULL;
    }
    return take_argument(use, conversion.text, wanted) ? end : NULL;
}

void check_format_arguments(const Expression *call) {
    const Symbol *function = call->symbol;
    if (!function || !function->format_position || !call->is_variadic ||
        function->format_position != call->fixed_count)
        return;
    const Expression *format = without_conversions(
        call->arguments.items[function->format_position - 1]);
    if (format->kind != EXPRESSION_DECAY ||
        format->left->kind != EXPRESSION_STRING)
        return;
    FormatCall use = {call, format->location, call->fixed_count,
                      function->is_scanf_format};
    for (const char *c = format->left->bytes; (c = strchr(c, '%'));) {
        c = check_conversion(&use, c);
        if (!c)
            return;
    }
    if (use.next < call->arguments.count)
        warn_at(call->arguments.items[use.next]->location,
                "the format has no conversion, such as %%d, for this argument");
}
