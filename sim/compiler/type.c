// Makes, compares, measures and names types.
#include "compiler/type.h"
#include "compiler/store.h"

static const struct {
    const char *name;
    unsigned size;
} basics[TYPE_PLACEHOLDER + 1] = {
    [TYPE_VOID] = {"void", 0},
    [TYPE_BOOL] = {"bool", 1},
    [TYPE_CHAR] = {"char", 1},
    [TYPE_SIGNED_CHAR] = {"signed char", 1},
    [TYPE_UNSIGNED_CHAR] = {"unsigned char", 1},
    [TYPE_SHORT] = {"short", 2},
    [TYPE_UNSIGNED_SHORT] = {"unsigned short", 2},
    [TYPE_INT] = {"int", 4},
    [TYPE_UNSIGNED] = {"unsigned int", 4},
    [TYPE_LONG] = {"long", 8},
    [TYPE_UNSIGNED_LONG] = {"unsigned long", 8},
    [TYPE_LONG_LONG] = {"long long", 8},
    [TYPE_UNSIGNED_LONG_LONG] = {"unsigned long long", 8},
    [TYPE_FLOAT] = {"float", 4},
    [TYPE_DOUBLE] = {"double", 8},
    [TYPE_POINTER] = {NULL, 8},
    [TYPE_NULLPTR] = {"std::nullptr_t", 8},
    [TYPE_PLACEHOLDER] = {"auto", 0},
};

const Type *basic_type(TypeKind kind) {
    static Type types[COUNT(basics)];
    types[kind].kind = kind;
    return &types[kind];
}

Type *copy_type(const Type *type) {
    Type *copy = NEW(Type);
    *copy = *type;
    return copy;
}

static Type *derived(TypeKind kind, const Type *base) {
    Type *type = NEW(Type);
    *type = (Type){.kind = kind, .base = base, .depth = base->depth + 1};
    return type;
}

const Type *pointer_to(const Type *base) {
    return derived(TYPE_POINTER, base);
}

const Type *reference_to(const Type *base) {
    if (base->is_reference)
        return base;
    Type *type = derived(TYPE_POINTER, base);
    type->is_reference = true;
    return type;
}

Type *array_of(const Type *element, int64_t length) {
    Type *type = derived(TYPE_ARRAY, element);
    type->length = length;
    return type;
}

Type *function_returning(const Type *result) {
    return derived(TYPE_FUNCTION, result);
}

static const Type *with_qualifiers(const Type *type, unsigned qualifiers) {
    if (qualifiers_of(type) == qualifiers || type->kind == TYPE_FUNCTION)
        return type;
    Type *copy = copy_type(type);
    // A typedef's name would claim the qualifiers that are being removed.
    if (qualifiers_of(type) & ~qualifiers)
        copy->alias = NULL;
    if (type->kind == TYPE_ARRAY)
        copy->base = with_qualifiers(type->base, qualifiers);
    else
        copy->qualifiers = qualifiers;
    return copy;
}

const Type *qualified(const Type *type, unsigned qualifiers) {
    return with_qualifiers(type, qualifiers_of(type) | qualifiers);
}

const Type *unqualified(const Type *type) {
    return with_qualifiers(type, 0);
}

unsigned qualifiers_of(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return type->qualifiers;
}

bool is_integer(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_ENUM;
}

bool is_real(const Type *type) {
    return type->kind == TYPE_FLOAT || type->kind == TYPE_DOUBLE;
}

bool is_arithmetic(const Type *type) {
    return is_integer(type) || is_real(type);
}

bool is_pointer(const Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_NULLPTR;
}

bool is_scalar(const Type *type) {
    return is_arithmetic(type) || is_pointer(type);
}

bool is_signed(const Type *type) {
    TypeKind kind = type->kind;
    if (kind == TYPE_ENUM)
        return is_signed(type->enumeration->underlying);
    return kind == TYPE_CHAR || kind == TYPE_SIGNED_CHAR ||
           kind == TYPE_SHORT || kind == TYPE_INT || kind == TYPE_LONG ||
           kind == TYPE_LONG_LONG;
}

bool is_complete(const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return type->length >= 0 || type->size_variable;
    if (type->kind == TYPE_RECORD)
        return type->record->is_complete;
    return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION;
}

bool is_variable_length(const Type *type) {
    return type->size_variable != NULL;
}

uint64_t size_of(const Type *type) {
    switch (type->kind) {
    case TYPE_ENUM:
        return size_of(type->enumeration->underlying);
    case TYPE_ARRAY:
        return type->length < 0 || type->size_variable
                   ? 0
                   : (uint64_t)type->length * size_of(type->base);
    case TYPE_RECORD:
        return type->record->is_complete ? type->record->size : 0;
    default:
        return basics[type->kind].size;
    }
}

uint64_t alignment_of(const Type *type) {
    if (type->alignment)
        return type->alignment;
    if (type->kind == TYPE_ARRAY)
        return alignment_of(type->base);
    if (type->kind == TYPE_RECORD)
        return larger(type->record->alignment, 1);
    return larger(size_of(type), 1);
}

static bool same_parameters(const Type *a, const Type *b) {
    if (a->parameters.count != b->parameters.count ||
        a->is_variadic != b->is_variadic ||
        a->is_const_method != b->is_const_method)
        return false;
    for (size_t i = 0; i < a->parameters.count; i++)
        if (!same_type(unqualified(a->parameters.items[i].type),
                       unqualified(b->parameters.items[i].type)))
            return false;
    return true;
}

bool same_type(const Type *a, const Type *b) {
    if (a == b)
        return true;
    if (a->kind != b->kind || a->qualifiers != b->qualifiers ||
        a->is_reference != b->is_reference || a->length != b->length ||
        a->record != b->record || a->enumeration != b->enumeration ||
        a->position != b->position)
        return false;
    if (a->kind == TYPE_FUNCTION && !same_parameters(a, b))
        return false;
    return !a->base || same_type(a->base, b->base);
}

static const char *qualifier_words(const Type *type) {
    static const char *const words[] = {"", "const ", "volatile ",
                                        "const volatile "};
    return words[type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE)];
}

static const char *name_of(const Type *type) {
    if (type->alias)
        return type->alias;
    if (type->kind == TYPE_ENUM)
        return type->enumeration->name ? type->enumeration->name
                                       : "(an unnamed enum)";
    if (type->kind != TYPE_RECORD)
        return basics[type->kind].name;
    if (type->record->is_closure)
        return "(a lambda)";
    return type->record->name ? type->record->name : "(an unnamed struct)";
}

// C writes a type inside out, around the part that has been written so far.
static const char *words_around(const Type *type, const char *inner) {
    if (!type->base || type->alias) {
        const char *gap = *inner && *inner != '[' ? " " : "";
        return intern_format("%s%s%s%s", qualifier_words(type), name_of(type),
                             gap, inner);
    }
    if (type->kind == TYPE_POINTER) {
        const char *words = qualifier_words(type);
        int length = (int)strlen(words) - (*words && !*inner);
        return words_around(type->base,
                            intern_format("%c%.*s%s",
                                          type->is_reference ? '&' : '*',
                                          length, words, inner));
    }
    if (*inner == '*' || *inner == '&')
        inner = intern_format("(%s)", inner);
    if (type->kind == TYPE_FUNCTION)
        inner = intern_format("%s(%s)", inner, parameter_words(type));
    else if (type->length < 0)
        inner = intern_format("%s[]", inner);
    else
        inner = intern_format("%s[%lld]", inner, (long long)type->length);
    return words_around(type->base, inner);
}

const char *type_words(const Type *type) {
    return words_around(type, "");
}

const char *parameter_words(const Type *function) {
    const char *words = "";
    EACH (parameter, function->parameters)
        words = intern_format("%s%s%s", words, *words ? ", " : "",
                              type_words(unqualified(parameter->type)));
    if (function->is_variadic)
        words = intern_format("%s%s...", words, *words ? ", " : "");
    return words;
}
