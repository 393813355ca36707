// Gives an object its first value.
#include "compiler/syntax/expressions.h"
#include <float.h>
#include <math.h>

static Designator *parse_designators(void) {
    Designator *first = NULL, **end = &first;
    // In C++ a bracket may begin a lambda instead.
    while (looking_at(".") ||
           (looking_at("[") &&
            (!translation.is_cuda ||
             is_among(after_brackets(parser.token), "= . [")))) {
        Designator *designator = NEW(Designator);
        designator->at = here();
        if (token_is(take_token(), ".")) {
            designator->member =
                expect_identifier("the name of a member")->text;
        } else {
            designator->index = parse_integer("the index in an initialiser");
            if (looking_at("..."))
                refuse_at(here(), "ranges of indices in an initialiser");
            expect_token("]");
        }
        *end = designator;
        end = &designator->next;
    }
    if (first && !looking_at("{"))
        expect_token("=");
    return first;
}

Expression *parse_braces(void) {
    Expression *braces =
        new_expression(EXPRESSION_BRACES, basic_type(TYPE_VOID), here());
    braces->unresolved = NEW(Unresolved);
    enter_construct();
    const Token *opening = take_token();
    while (!looking_at("}")) {
        Element element = {.designator = parse_designators()};
        element.value = parse_initialiser();
        *PUSH(braces->unresolved->elements) = element;
        if (!consume(","))
            break;
    }
    expect_closing(opening);
    leave_construct();
    return braces;
}

Expression *parse_initialiser(void) {
    return looking_at("{") ? parse_braces() : parse_assignment();
}

Expressions elements_of(const Expression *braces) {
    Expressions values = {0};
    EACH (element, braces->unresolved->elements)
        *PUSH(values) = element->value;
    return values;
}

bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY ||
           (is_record(type) && type->record->is_aggregate);
}

bool is_string_for(const Type *array, const Expression *value) {
    return array->kind == TYPE_ARRAY && value->kind == EXPRESSION_STRING &&
           is_integer(array->base) &&
           size_of(array->base) == size_of(value->type->base);
}

static const Type *initialise_with_string(Target target, Expression *string) {
    const Type *type = target.type;
    int64_t length = string->type->length;
    if (type->length < 0)
        type = array_of(type->base, length);
    // C lets the closing zero be left off.
    if (length - !translation.is_cuda > type->length)
        error_at(string->location,
                 "this text needs %lld elements with its closing zero, but the "
                 "array has %lld",
                 (long long)length, (long long)type->length);
    if (length < type->length)
        target.into->is_zeroed = true;
    target.type =
        array_of(type->base, length < type->length ? length : type->length);
    store(target, string);
    return type;
}

static bool holds_integer(const Type *type, uint64_t value, bool is_negative) {
    unsigned bits = type->kind == TYPE_BOOL ? 1 : 8 * (unsigned)size_of(type);
    if (is_negative)
        return is_signed(type) && ~value >> (bits - 1) == 0;
    bits -= is_signed(type);
    return bits == 64 || value >> bits == 0;
}

static bool may_narrow(const Type *from, const Type *to) {
    if (is_real(from) || is_real(to))
        return is_real(from) != is_real(to) || size_of(to) < size_of(from);
    from = from->kind == TYPE_ENUM ? from->enumeration->promotion : from;
    if (from->kind == TYPE_BOOL || to->kind == TYPE_BOOL)
        return from->kind != TYPE_BOOL;
    if (is_signed(from) == is_signed(to))
        return size_of(to) < size_of(from);
    return is_signed(from) || size_of(to) <= size_of(from);
}

static bool constant_fits(Constant value, const Type *from, const Type *to) {
    if (is_real(from))
        return is_real(to) &&
               (!isfinite(value.real) || fabs(value.real) <= FLT_MAX);
    bool is_negative = is_signed(from) && (int64_t)value.integer < 0;
    if (!is_real(to))
        return holds_integer(to, value.integer, is_negative);
    uint64_t magnitude = is_negative ? -value.integer : value.integer;
    int digits = to->kind == TYPE_FLOAT ? FLT_MANT_DIG : DBL_MANT_DIG;
    return !magnitude || magnitude >> __builtin_ctzll(magnitude) >> digits == 0;
}

// As with nvcc, only a constant that does not fit is an error.
void check_narrowing(Expression *value, const Type *type) {
    const Type *from = unqualified(value->type), *to = unqualified(type);
    if (!translation.is_cuda || !is_arithmetic(from) || !is_arithmetic(to) ||
        to->kind == TYPE_ENUM || is_scoped_enum(from) || !may_narrow(from, to))
        return;
    Constant constant;
    if (!evaluate_constant(as_value(value), &constant))
        warn_at(value->location,
                "inside braces, '%s' is narrowed to '%s'; add a cast",
                type_words(from), type_words(to));
    else if (!constant_fits(constant, from, to))
        error_at(value->location,
                 "inside braces, this '%s' cannot be narrowed to '%s' without "
                 "a cast",
                 type_words(from), type_words(to));
}

static void construct_in_order(Target target, Expression *braces,
                               bool is_direct) {
    size_t first = target.into->parts.count;
    construct(target, elements_of(braces), is_direct, braces->location);
    Expression *call = target.into->parts.count > first
                           ? target.into->parts.items[first].value
                           : NULL;
    if (call && call->kind == EXPRESSION_CALL)
        call->ordered_count = (unsigned)call->arguments.count;
}

static void initialise_scalar(Target target, Expression *value,
                              bool is_direct) {
    const Enumeration *enumeration = target.type->enumeration;
    bool is_enum_value = is_direct && enumeration && enumeration->is_fixed &&
                         is_integer(value->type);
    check_narrowing(value,
                    is_enum_value ? enumeration->underlying : target.type);
    initialise(target,
               is_enum_value ? cast_to(as_value(value), target.type) : value,
               is_direct);
}

static const Type *initialise_with_braces(Target target, Expression *braces,
                                          bool is_direct) {
    const Type *type = target.type;
    Location at = braces->location;
    size_t count = braces->unresolved->elements.count;
    const Element *first = braces->unresolved->elements.items;
    if (count == 1 && !first->designator &&
        (is_string_for(type, first->value) ||
         (translation.is_cuda && is_record(type) &&
          same_unqualified(type, first->value->type))))
        return initialise(target, first->value, is_direct);
    if (is_aggregate(type))
        return initialise_aggregate(target, braces);
    EACH (element, braces->unresolved->elements)
        if (element->designator)
            error_at(element->designator->at,
                     "a '%s' cannot be initialised by naming its parts",
                     type_words(type));
    if (type->is_reference && (count != 1 || is_record(type->base)) &&
        !(count == 1 && binds_directly(first->value, type->base)))
        store(target, convert(braces, type, NULL));
    else if (!count)
        value_initialise(target, at);
    else if (is_record(type))
        construct_in_order(target, braces, is_direct);
    else if (count > 1)
        error_at(first[1].value->location, "a '%s' holds only one value",
                 type_words(unqualified(type)));
    else
        initialise_scalar(target, first->value, is_direct);
    return type;
}

typedef struct {
    const Symbol *temporary;
    Target target;
} Elision;

static void redirect(Expression *node, void *data) {
    const Elision *elision = data;
    if (node->kind != EXPRESSION_VARIABLE || node->symbol != elision->temporary)
        return;
    *node = *target_object(elision->target, node->location);
    address_of(node);
}

// A temporary that would only be copied is built in the target instead.
static void elide(Target target, Symbol *temporary) {
    const Initialiser *source = temporary->initialiser;
    visit_initialiser(
        source, &(Visitor){redirect, NULL, &(Elision){temporary, target}});
    target.into->is_zeroed = target.into->is_zeroed || source->is_zeroed;
    EACH (part, source->parts) {
        part->offset += target.offset;
        *PUSH(target.into->parts) = *part;
    }
    target.into->extent =
        larger(target.into->extent, target.offset + source->extent);
}

static bool can_be_elided(const Expression *value) {
    if (translation.is_cuda)
        return value->kind == EXPRESSION_TEMPORARY && !value->is_lvalue &&
               !value->symbol->is_managed;
    // A compound literal outside any function.
    return value->kind == EXPRESSION_VARIABLE && value->symbol->is_implicit &&
           value->symbol->is_static;
}

static void initialise_record(Target target, Expression *value,
                              bool is_direct) {
    const Type *type = target.type;
    Location at = value->location;
    if (same_unqualified(value->type, type)) {
        if (can_be_elided(value))
            elide(target, value->symbol);
        else
            copy_initialise(target, value);
        return;
    }
    Symbol *conversion =
        is_record(value->type)
            ? best_conversion(value, type,
                              is_direct ? USER_EXPLICIT : USER_IMPLICIT)
            : NULL;
    if (conversion)
        initialise_record(
            target, call_function(conversion, value, (Expressions){0}, at),
            is_direct);
    else if (type->record->constructors.count &&
             (is_direct ||
              match_argument(value, type, USER_IMPLICIT).rank != RANK_NONE))
        construct(target, one_argument(value), is_direct, at);
    else
        store(target, convert(value, type, NULL));
}

const Type *initialise(Target target, Expression *value, bool is_direct) {
    const Type *type = target.type;
    if (type->kind != TYPE_ARRAY)
        require_complete(type, value->location, "what is initialised here");
    if (value->kind == EXPRESSION_BRACES)
        return initialise_with_braces(target, value, is_direct);
    if (is_string_for(type, value))
        return initialise_with_string(target, value);
    if (type->kind == TYPE_ARRAY)
        error_at(
            value->location, "an array is initialised by a list in braces%s",
            is_pointer(value->type) ? "; to hold an address, declare a pointer"
                                    : "");
    if (is_record(type))
        initialise_record(target, value, is_direct);
    else if (is_direct && is_record(value->type) && !type->is_reference)
        store(target, explicit_cast(value, type, value->location));
    else
        store(target, convert(value, type, NULL));
    return type;
}

void initialise_with_arguments(Target target, Expressions arguments,
                               Location at) {
    if (!arguments.count)
        value_initialise(target, at);
    else if (arguments.count == 1)
        initialise(target, arguments.items[0], true);
    else if (is_record(target.type) && target.type->record->constructors.count)
        construct(target, arguments, true, at);
    else
        error_at(at, "'%s' has no constructor; give its values in braces",
                 type_words(unqualified(target.type)));
}

Expression *make_temporary(const Type *type, Expression *value,
                           bool is_direct) {
    Symbol *variable = new_variable(NULL, type, value->location);
    Target target = variable_target(variable);
    enter_construct();
    variable->type = target.root->type = initialise(target, value, is_direct);
    leave_construct();
    return through_reference(temporary_node(variable));
}
