// The members of an object.
#include "compiler/syntax/expressions.h"

static Expression *self_at(Location at) {
    return parser.self ? copy_expression(parser.self, at) : NULL;
}

// In a lambda, `this` is the enclosing function's, which it has captured.
Expression *this_object(Location at) {
    Expression *self = self_at(at);
    if (!self || !self->type->record->is_closure)
        return self;
    const Entity *captured = look_in(self->type->record->scope, intern("this"));
    return captured ? field_of(self, captured, at) : NULL;
}

Expression *object_in_scope(const Scope *record, Location at) {
    if (!record->type)
        return NULL;
    Expression *object =
        record->type->record->is_closure ? self_at(at) : this_object(at);
    return object && object->type->record->scope == record ? object : NULL;
}

Expression *field_of(Expression *object, const Entity *field, Location at) {
    const Member *member = &object->type->record->members.items[field->index];
    // The members of an unfinished class may yet move.
    if (!is_complete(object->type))
        member = memcpy(NEW(Member), member, sizeof(Member));
    Expression *node = member_node(object, member, at);
    if (member->name)
        return through_reference(node);
    return field_of(node, look_in(member->type->record->scope, field->name),
                    at);
}

Expression *after_object(Expression *object, Expression *member) {
    const Expression *root = object;
    while (root && (root->kind == EXPRESSION_MEMBER ||
                    root->kind == EXPRESSION_DEREFERENCE))
        root = root->left;
    if (!root || root->kind == EXPRESSION_VARIABLE)
        return member;
    Expression *both = sequence(address_of(object), member);
    both->is_lvalue = member->is_lvalue;
    return both;
}

static Expression *follow_arrow(Expression *pointer, Location at) {
    for (int steps = 0; is_record(pointer->type); steps++) {
        Expression *next = call_operator("->", pointer, NULL, at);
        if (!next || steps == MAX_CONSTRUCT_NESTING)
            error_at(
                at, "this is a '%s', not a pointer; write '.' in place of '->'",
                type_words(unqualified(pointer->type)));
        pointer = next;
    }
    pointer = as_value(pointer);
    if (pointer->type->kind != TYPE_POINTER)
        error_at(at, "'->' needs a pointer to a struct, and this is '%s'",
                 type_words(unqualified(pointer->type)));
    return dereference(pointer, at);
}

static NO_RETURN void report_not_record(const Type *type, Location at) {
    bool has_elements = type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER;
    if (type->kind == TYPE_POINTER && is_record(type->base))
        error_at(at, "this is a pointer ('%s'); write '->' in place of '.'",
                 type_words(unqualified(type)));
    if (has_elements && is_among(parser.token, "length size"))
        error_at(at, "an array does not know its own length; keep that in a "
                     "variable of its own");
    error_at(at, "only a struct has members, and this is '%s'",
             type_words(unqualified(type)));
}

static Expression *parse_destructor_call(Expression *object, Location at) {
    expect_identifier("the name of a class");
    expect_token("(");
    expect_token(")");
    if (!needs_destruction(object->type))
        return cast_to(as_value(object), basic_type(TYPE_VOID));
    Expression *setup = NULL;
    object = reusable_object(object, &setup);
    return sequence(setup, destruction_of(object, at));
}

Expression *parse_member_access(Expression *object) {
    const Token *sign = take_token();
    if (object->kind == EXPRESSION_OVERLOADS)
        error_at(sign->at, "'%s' is a function, which has no members",
                 object->unresolved->name.text);
    if (token_is(sign, "->"))
        object = follow_arrow(object, sign->at);
    if (consume_cuda("~"))
        return parse_destructor_call(object, sign->at);
    if (!is_record(object->type))
        report_not_record(object->type, sign->at);
    if (!object->type->record->is_being_defined)
        require_complete(object->type, sign->at, "this object");
    consume_cuda("template");
    Name name = read_name("the name of a member");
    name.qualifier = object->type->record->scope;
    if (name.conversion) {
        expect_token("(");
        expect_token(")");
        return explicit_cast(object, name.conversion, name.at);
    }
    const Entity *entity = find(&name);
    if (!entity)
        report_no_member(object->type, &name);
    if (entity->kind == ENTITY_FUNCTIONS)
        return overloads_node(&name, entity->functions, object);
    if (entity->kind != ENTITY_FIELD)
        return after_object(object, entity_expression(entity, &name));
    check_access(entity->scope, entity->access, name.text, name.at);
    return field_of(object, entity, name.at);
}
