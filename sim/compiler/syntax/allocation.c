// new and delete, and other arrays whose length is known only as the program
// runs.
#include "compiler/syntax/declarations.h"

enum { HEAP_ALIGNMENT = 16 };

// An array whose elements have destructors keeps their number just before it.
static uint64_t header_bytes(const Type *element) {
    return needs_destruction(element)
               ? larger(sizeof(uint64_t), alignment_of(element))
               : 0;
}

static Expression *moved_by_bytes(const char *sign, Expression *pointer,
                                  uint64_t bytes) {
    Location at = pointer->location;
    return builtin_binary(binary_operator(sign),
                          cast_to(pointer, pointer_to(basic_type(TYPE_CHAR))),
                          size_node(bytes, at), at);
}

static Expression *stored_count(Expression *array) {
    return dereference(cast_to(moved_by_bytes("-", array, sizeof(uint64_t)),
                               pointer_to(size_type())),
                       array->location);
}

static Expression *new_object(const Type *type, Location at) {
    Expressions arguments = {0};
    bool has_arguments = looking_at("(");
    Expression *braces = looking_at("{") ? parse_braces() : NULL;
    if (has_arguments)
        arguments = parse_arguments();
    Expression *steps = NULL;
    Expression *pointer =
        reusable_value(cast_to(call_library("__new", size_in_bytes(type, at)),
                               pointer_to(type)),
                       &steps);
    Target target = target_for(dereference(pointer, at));
    if (braces)
        initialise(target, braces, true);
    else if (has_arguments)
        initialise_with_arguments(target, arguments, at);
    else
        default_initialise(target, at);
    return sequence(sequence(steps, initialisation_of(target)), pointer);
}

// Gives the steps, and how many elements they see to.
static Expression *initialise_listed(Expression *pointer, Expression *braces,
                                     int64_t *count) {
    const Type *type = array_of(pointer->type->base, -1);
    Expression *array =
        dereference(cast_to(pointer, pointer_to(type)), pointer->location);
    Target target = target_for(array);
    target.type = array->type = initialise(target, braces, true);
    *count = target.type->length;
    return initialisation_of(target);
}

static Expression *initialise_rest(Expression *pointer, int64_t first,
                                   Expression *count, bool is_zeroed) {
    Location at = pointer->location;
    Repetition each = repeat_up((uint64_t)first, count);
    Target target = target_for(index_node(pointer, each.index, at));
    if (is_zeroed)
        value_initialise(target, at);
    else
        default_initialise(target, at);
    return repeated(each, initialisation_of(target));
}

Expression *initialise_variable_array(Expression *array, Expression *braces) {
    Location at = braces->location;
    const Type *element = array->type->base;
    if (is_variable_length(element) && elements_of(braces).count > 1)
        refuse_at(
            at,
            "giving values to the rows of an array whose width is a variable");
    while (is_variable_length(element))
        element = element->base;
    Expression *pointer = cast_to(as_value(array), pointer_to(element));
    Expression *count =
        builtin_binary(binary_operator("/"), size_in_bytes(array->type, at),
                       size_in_bytes(element, at), at);
    int64_t listed = 0;
    Expression *steps = elements_of(braces).count
                            ? initialise_listed(pointer, braces, &listed)
                            : NULL;
    return sequence(steps, initialise_rest(pointer, listed, count, true));
}

// A size that overflows becomes one that no allocation can meet.
static Expression *array_bytes(Expression *count, const Type *element) {
    Location at = count->location;
    uint64_t size = larger(size_of(element), 1);
    Expression *bytes = builtin_binary(
        binary_operator("+"),
        builtin_binary(binary_operator("*"), count, size_node(size, at), at),
        size_node(header_bytes(element), at), at);
    Expression *fits = builtin_binary(binary_operator("<"), count,
                                      size_node(INT64_MAX / size, at), at);
    return conditional_node(fits, bytes, size_node(UINT64_MAX, at), at);
}

static Expression *new_array(const Type *element, Expression *length,
                             Location at) {
    Expression *braces = looking_at("{") ? parse_braces() : NULL;
    bool is_zeroed = braces || looking_at("(");
    if (!braces && is_zeroed && parse_arguments().count)
        error_at(at, "the elements of a new array are given in braces");
    if (!length && !braces)
        error_at(at, "a new array needs a length");
    if (!length)
        length = size_node(elements_of(braces).count, at);
    Expression *steps = NULL;
    Expression *count = reusable_value(cast_to(length, size_type()), &steps);
    Expression *memory =
        call_library("__new_array", array_bytes(count, element));
    if (header_bytes(element))
        memory = moved_by_bytes("+", memory, header_bytes(element));
    Expression *pointer =
        reusable_value(cast_to(memory, pointer_to(element)), &steps);
    if (header_bytes(element))
        steps = sequence(steps, assign_node(stored_count(pointer), count, at));
    int64_t listed = 0;
    if (braces && elements_of(braces).count)
        steps = sequence(steps, initialise_listed(pointer, braces, &listed));
    Constant known;
    bool is_known = evaluate_constant(length, &known);
    if (is_known && known.integer < (uint64_t)listed)
        error_at(at, "there are more values than the new array has elements");
    bool has_rest = !is_known || known.integer > (uint64_t)listed;
    if (has_rest && (is_zeroed || needs_construction(element)))
        steps =
            sequence(steps, initialise_rest(pointer, listed, count, is_zeroed));
    return sequence(steps, pointer);
}

Expression *parse_new(void) {
    Location at = take_token()->at;
    if (looking_at("("))
        refuse_at(at, "placement new, or a type in parentheses after new");
    const Type *type = parse_specifiers().type;
    if (!type)
        expected("a type");
    if (is_deduced(type))
        refuse_at(at, "new auto");
    type = parse_pointers(type);
    Expression *length = NULL;
    bool is_array = consume("[");
    if (is_array) {
        if (!looking_at("]"))
            length = as_value(scalar_operand(parse_expression(), size_type()));
        if (length && !is_integer(length->type))
            error_at(length->location,
                     "the length of an array must be an integer");
        expect_token("]");
        type = parse_array_suffixes(type);
    }
    if (is_variable_length(type))
        error_at(at, "only the first length of a new array may be a variable; "
                     "make one array of rows * columns elements");
    require_complete(type, at, "what new makes");
    if (alignment_of(type) > HEAP_ALIGNMENT)
        refuse_at(at, "new for a type aligned to more than %d bytes",
                  HEAP_ALIGNMENT);
    if (type->is_reference)
        error_at(at, "new cannot make a reference");
    if (!is_array && type->kind == TYPE_ARRAY)
        return new_array(type->base, size_node((uint64_t)type->length, at), at);
    Expression *pointer =
        is_array ? new_array(type, length, at) : new_object(type, at);
    pointer->location = at;
    return pointer;
}

static Expression *release_memory(Expression *pointer, bool is_array) {
    return call_library(is_array ? "__delete_array" : "__delete",
                        cast_to(pointer, pointer_to(basic_type(TYPE_VOID))));
}

Expression *parse_delete(void) {
    Location at = take_token()->at;
    bool is_array = consume("[");
    if (is_array)
        expect_token("]");
    Expression *pointer = as_value(scalar_operand(parse_cast(), NULL));
    if (pointer->type->kind != TYPE_POINTER)
        error_at(at, "delete needs a pointer, and this is '%s'",
                 type_words(unqualified(pointer->type)));
    const Type *type = pointer->type->base;
    if (!needs_destruction(type))
        return release_memory(pointer, is_array);
    Expression *setup = NULL, *steps;
    pointer = reusable_value(pointer, &setup);
    if (is_array) {
        Repetition each = repeat_down(stored_count(pointer));
        steps = repeated(
            each, destruction_of(index_node(pointer, each.index, at), at));
    } else {
        steps = destruction_of(dereference(pointer, at), at);
    }
    Expression *memory =
        is_array ? moved_by_bytes("-", pointer, header_bytes(type)) : pointer;
    steps = sequence(steps, release_memory(memory, is_array));
    return sequence(setup, conditional_node(pointer, steps, nothing(at), at));
}
