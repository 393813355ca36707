// Constructs, copies and destroys objects. What C++ would do in an implicit
// member function is written out where it is needed.
#include "compiler/syntax/declarations.h"

bool needs_construction(const Type *type) {
    type = innermost_element(type);
    return is_record(type) && type->record->needs_construction;
}

bool needs_destruction(const Type *type) {
    type = innermost_element(type);
    return is_record(type) && type->record->needs_destruction;
}

Expression *length_of(const Type *array, Location at) {
    if (!is_variable_length(array))
        return size_node(array->length < 0 ? 0 : (uint64_t)array->length, at);
    return binary_node(EXPRESSION_DIVIDE, size_type(), size_in_bytes(array, at),
                       size_in_bytes(array->base, at), at);
}

void initialise_member_by_default(Target target, Expression *object,
                                  const Member *member) {
    Parser saved = jump_to(member->initialiser);
    parser.self = object;
    enter_construct();
    bool is_direct = !consume("=");
    initialise(target, parse_initialiser(), is_direct);
    if (!is_among(parser.token, ", ;"))
        expect_token(";");
    leave_construct();
    parser = saved;
}

static void construct_members(Target target, Location at) {
    EACH (member, target.type->record->members)
        if (member->initialiser)
            initialise_member_by_default(member_target(target, member),
                                         target_object(target, at), member);
        else if (!target.type->record->is_union)
            default_initialise(member_target(target, member), at);
}

static void copy_members(Target target, Expression *source) {
    if (!target.type->record->needs_copying) {
        store(target, source);
        return;
    }
    Expression *setup = NULL;
    source = reusable_object(source, &setup);
    if (setup)
        add_effect(target, setup);
    EACH (member, target.type->record->members)
        copy_initialise(member_target(target, member),
                        member_node(source, member, source->location));
}

static Symbol *choose_constructor(const Type *type, Expressions arguments,
                                  bool is_direct, Location at) {
    Unresolved set = {.name = {.text = type_words(unqualified(type)), .at = at},
                      .functions = type->record->constructors};
    Call call = {.set = &set,
                 .arguments = arguments,
                 .at = at,
                 .no_explicit = !is_direct};
    // One implicit conversion does not lead to another, if that can be helped.
    call.no_user_conversions = !is_direct && arguments.count == 1;
    Symbol *constructor = try_resolve(&call);
    call.no_user_conversions = false;
    return constructor ? constructor : resolve(&call);
}

void construct(Target target, Expressions arguments, bool is_direct,
               Location at) {
    Symbol *constructor =
        choose_constructor(target.type, arguments, is_direct, at);
    if (!constructor->is_defaulted ||
        arguments.count != constructor->type->parameters.count) {
        add_effect(target, call_function(constructor, target_object(target, at),
                                         arguments, at));
        return;
    }
    use_function(constructor, at);
    if (!arguments.count)
        construct_members(target, at);
    else if (same_unqualified(arguments.items[0]->type, target.type))
        copy_members(target, arguments.items[0]);
    else
        initialise(target, convert(arguments.items[0], target.type, NULL),
                   true);
}

static void initialise_elements(Target target,
                                void (*initialise_one)(Target, Location),
                                Location at) {
    Repetition each = repeat_up(0, length_of(target.type, at));
    Target element =
        target_for(builtin_index(target_object(target, at), each.index, at));
    initialise_one(element, at);
    add_effect(target, repeated(each, initialisation_of(element)));
}

void default_initialise(Target target, Location at) {
    if (!needs_construction(target.type))
        return;
    enter_construct();
    if (target.type->kind == TYPE_ARRAY)
        initialise_elements(target, default_initialise, at);
    else if (target.type->record->constructors.count)
        construct(target, (Expressions){0}, true, at);
    else
        construct_members(target, at);
    leave_construct();
}

void value_initialise(Target target, Location at) {
    if (target.type->is_reference)
        error_at(at, "a reference must be given something to refer to");
    if (is_scalar(target.type)) {
        store(target, constant_node((Constant){0}, target.type, at));
        return;
    }
    target.into->is_zeroed = true;
    default_initialise(target, at);
}

void copy_initialise(Target target, Expression *source) {
    const Type *type = target.type;
    Location at = source->location;
    enter_construct();
    if (type->kind == TYPE_ARRAY) {
        Repetition each = repeat_up(0, length_of(type, at));
        Target element =
            target_for(index_node(target_object(target, at), each.index, at));
        copy_initialise(element, index_node(source, each.index, at));
        add_effect(target, repeated(each, initialisation_of(element)));
    } else if (!is_record(type)) {
        store(target, source);
    } else if (type->record->needs_copying &&
               type->record->constructors.count) {
        construct(target, one_argument(source), true, at);
    } else {
        copy_members(target, source);
    }
    leave_construct();
}

static Expression *assign_part(Expression *left, Expression *right,
                               Location at) {
    if (left->type->kind != TYPE_ARRAY)
        return build_assignment("=", left, right, at);
    Repetition each = repeat_up(0, length_of(left->type, at));
    return repeated(each, assign_part(index_node(left, each.index, at),
                                      index_node(right, each.index, at), at));
}

Expression *assign_members(Expression *left, Expression *right, Location at) {
    const Type *type = unqualified(left->type);
    if (!same_unqualified(right->type, type))
        right = convert(right, type, "in this assignment");
    Expression *steps = NULL;
    if (type->record->needs_assigning) {
        right = reusable_object(right, &steps);
        left = reusable_object(left, &steps);
        enter_construct();
        EACH (member, type->record->members)
            steps = sequence(steps,
                             assign_part(member_node(left, member, at),
                                         member_node(right, member, at), at));
        leave_construct();
        steps = sequence(steps, left);
    } else {
        steps = assign_node(left, right, at);
    }
    steps->is_lvalue = translation.is_cuda;
    return steps;
}

static Expression *destruction_of_members(Expression *object, Location at) {
    const Record *record = object->type->record;
    Expression *steps = NULL;
    for (size_t i = record->members.count; i-- > 0 && !record->is_union;) {
        const Member *member = &record->members.items[i];
        if (needs_destruction(member->type))
            steps = sequence(
                steps, destruction_of(member_node(object, member, at), at));
    }
    return steps;
}

Expression *destruction_of(Expression *object, Location at) {
    const Type *type = object->type;
    enter_construct();
    Expression *steps = NULL;
    if (type->kind == TYPE_ARRAY) {
        Repetition each = repeat_down(length_of(type, at));
        steps = repeated(
            each, destruction_of(builtin_index(object, each.index, at), at));
    } else {
        // The members go after the destructor's own body has run.
        Symbol *destructor = type->record->destructor;
        if (destructor && !destructor->is_defaulted)
            steps = call_function(destructor, object, (Expressions){0}, at);
        steps = sequence(steps, destruction_of_members(object, at));
    }
    leave_construct();
    return steps ? steps : nothing(at);
}
