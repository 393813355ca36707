// Evaluates expressions, calls of constexpr functions among them.
#include "compiler/evaluator/evaluator.h"

static bool designates_object(const Expression *expression) {
    return expression->kind >= EXPRESSION_VARIABLE &&
           expression->kind <= EXPRESSION_TEMPORARY;
}

static const Member *bit_field_of(const Expression *expression) {
    return expression->kind == EXPRESSION_MEMBER &&
                   expression->member->is_bit_field
               ? expression->member
               : NULL;
}

static Object *string_object(const Expression *string) {
    Object *object = lasting_object(string->symbol);
    object->bytes = (uint8_t *)string->bytes;
    object->size = size_of(string->type);
    object->is_known = object->is_string = true;
    return object;
}

static Object *temporary_object(Evaluation *evaluation, const Symbol *symbol) {
    if (symbol->is_static)
        return lasting_object(symbol);
    Object *object = declare_local(evaluation, evaluation->frame, symbol);
    run_constant_initialiser(evaluation, object);
    return object;
}

static Value address_of(Evaluation *evaluation, const Expression *expression);

static Value address_in_whole(Evaluation *evaluation, const Expression *part) {
    if (part->kind == EXPRESSION_MEMBER) {
        if (part->member->is_mutable)
            return not_constant(evaluation, "it uses a mutable member");
        Value address = address_of(evaluation, part->left);
        address.integer += part->member->offset;
        return address;
    }
    Value address = evaluate_value(evaluation, part->left);
    Value index = evaluate_value(evaluation, part->right);
    if (index.object || is_variable_length(part->type))
        return not_constant(evaluation,
                            "this element's place is not yet known");
    address.integer += index.integer * size_of(part->type);
    return address;
}

static Value address_of(Evaluation *evaluation, const Expression *expression) {
    Value address = {0};
    if (!descend(evaluation))
        return address;
    switch (expression->kind) {
    case EXPRESSION_VARIABLE:
    case EXPRESSION_FUNCTION:
        address.object = find_object(evaluation, expression->symbol);
        break;
    case EXPRESSION_STRING:
        address.object = string_object(expression);
        break;
    case EXPRESSION_TEMPORARY:
        address.object = temporary_object(evaluation, expression->symbol);
        break;
    case EXPRESSION_DEREFERENCE:
        address = evaluate_value(evaluation, expression->left);
        break;
    case EXPRESSION_INDEX:
    case EXPRESSION_MEMBER:
        address = address_in_whole(evaluation, expression);
        break;
    default:
        address = evaluate_value(evaluation, expression);
    }
    evaluation->depth--;
    return address;
}

static Value load_from(Evaluation *evaluation, const Expression *object,
                       Value address) {
    evaluation->at = object->location;
    return load_value(evaluation, address, object->type, bit_field_of(object));
}

// Gives what the object then holds, which a bit-field may have cut short.
static Value store_to(Evaluation *evaluation, const Expression *object,
                      Value address, Value value) {
    evaluation->at = object->location;
    store_value(evaluation, address, object->type, bit_field_of(object), value);
    return load_from(evaluation, object, address);
}

static Value assign(Evaluation *evaluation, const Expression *assignment) {
    const Expression *object = assignment->left;
    Value value = evaluate_value(evaluation, assignment->right);
    Value address = address_of(evaluation, object);
    if (assignment->kind == EXPRESSION_ASSIGN)
        return store_to(evaluation, object, address, value);

    const Type *type = assignment->operation_type;
    Value old = load_from(evaluation, object, address);
    value = apply_operator(evaluation, assignment->operation, type,
                           convert_value(evaluation, old, object->type, type),
                           value);
    value = store_to(evaluation, object, address,
                     convert_value(evaluation, value, type, object->type));
    return assignment->gives_old_value ? old : value;
}

static bool is_call_of_maths(const Expression *call, const Symbol *function) {
    EACH (argument, call->arguments)
        if (!is_arithmetic((*argument)->type))
            return false;
    return function->is_builtin && is_real(call->type) &&
           call->arguments.count <= 2;
}

static bool call_maths(Evaluation *evaluation, const Expression *call,
                       const Symbol *function, Value *result) {
    const Type *real = basic_type(TYPE_DOUBLE);
    double arguments[2] = {0};
    for (size_t i = 0; i < call->arguments.count; i++) {
        const Expression *argument = call->arguments.items[i];
        Value value = evaluate_value(evaluation, argument);
        arguments[i] =
            convert_value(evaluation, value, argument->type, real).real;
    }
    *result = (Value){0};
    if (!apply_maths(function, arguments, &result->real))
        return false;
    *result = convert_value(evaluation, *result, real, call->type);
    return true;
}

static Value run_function(Evaluation *evaluation, const Expression *call,
                          const Symbol *function) {
    Frame frame = {0}, *caller = evaluation->frame;
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Symbol *parameter = function->parameters.items[i];
        Value value = evaluate_value(evaluation, call->arguments.items[i]);
        Value address = {.object =
                             declare_local(evaluation, &frame, parameter)};
        store_value(evaluation, address, parameter->type, NULL, value);
    }
    evaluation->frame = &frame;
    Flow flow = execute_statement(evaluation, function->body);
    evaluation->frame = caller;
    evaluation->at = call->location;
    if (flow != FLOW_RETURN && call->type->kind != TYPE_VOID)
        return not_constant(evaluation,
                            "this function ends without giving a value");
    return frame.result;
}

static Value evaluate_call(Evaluation *evaluation, const Expression *call) {
    const Symbol *function = call->symbol;
    if (!function) {
        Object *pointed = evaluate_value(evaluation, call->left).object;
        if (!pointed || pointed->symbol->kind != SYMBOL_FUNCTION)
            return not_constant(evaluation,
                                "it calls something that is no function");
        function = pointed->symbol;
    }
    if (function->is_constexpr && function->body &&
        function->parameters.count == call->arguments.count &&
        (call->symbol || same_type(function->result, call->type)))
        return run_function(evaluation, call, function);
    Value result;
    if (evaluation->may_call_maths && is_call_of_maths(call, function) &&
        call_maths(evaluation, call, function, &result))
        return result;
    evaluation->at = call->location;
    return not_constant(
        evaluation,
        intern_format("it calls '%s', which is not %s", function->name,
                      function->is_constexpr ? "defined yet" : "constexpr"));
}

static Value evaluate_statements(Evaluation *evaluation,
                                 const Expression *expression) {
    if (execute_statement(evaluation, expression->body) != FLOW_NEXT)
        return not_constant(evaluation, "it jumps out of an expression");
    return expression->left ? evaluate_value(evaluation, expression->left)
                            : (Value){0};
}

static Value evaluate_unary(Evaluation *evaluation, const Expression *unary) {
    Value value = evaluate_value(evaluation, unary->left);
    if (unary->kind == EXPRESSION_CONVERT)
        return convert_value(evaluation, value, unary->left->type, unary->type);
    if (is_real(unary->type))
        return (Value){.real = -value.real};
    Value from = {.integer = unary->kind == EXPRESSION_NEGATE ? 0 : UINT64_MAX};
    return apply_operator(evaluation, EXPRESSION_SUBTRACT, unary->type, from,
                          value);
}

static Value evaluate_binary(Evaluation *evaluation, const Expression *binary) {
    Value left = evaluate_value(evaluation, binary->left);
    Value right = evaluate_value(evaluation, binary->right);
    evaluation->at = binary->location;
    return apply_operator(evaluation, binary->kind, binary->left->type, left,
                          right);
}

bool evaluate_truth(Evaluation *evaluation, const Expression *condition) {
    Value value = evaluate_value(evaluation, condition);
    return !evaluation->failure && is_true(value, condition->type);
}

static Value evaluate_by_kind(Evaluation *evaluation,
                              const Expression *expression) {
    const Expression *left = expression->left, *right = expression->right;
    if (designates_object(expression))
        return load_from(evaluation, expression,
                         address_of(evaluation, expression));
    if (expression->kind >= EXPRESSION_ADD &&
        expression->kind <= EXPRESSION_GREATER_EQUAL)
        return evaluate_binary(evaluation, expression);
    switch (expression->kind) {
    case EXPRESSION_INTEGER:
        return (Value){.integer = expression->integer};
    case EXPRESSION_REAL:
        return (Value){.real = expression->real};
    case EXPRESSION_ADDRESS:
    case EXPRESSION_DECAY:
        return address_of(evaluation, left);
    case EXPRESSION_CONVERT:
    case EXPRESSION_NEGATE:
    case EXPRESSION_COMPLEMENT:
        return evaluate_unary(evaluation, expression);
    case EXPRESSION_NOT:
        return (Value){.integer = !evaluate_truth(evaluation, left)};
    case EXPRESSION_AND:
        return (Value){.integer = evaluate_truth(evaluation, left) &&
                                  evaluate_truth(evaluation, right)};
    case EXPRESSION_OR:
        return (Value){.integer = evaluate_truth(evaluation, left) ||
                                  evaluate_truth(evaluation, right)};
    case EXPRESSION_CONDITIONAL:
        return evaluate_value(
            evaluation,
            evaluate_truth(evaluation, expression->condition) ? left : right);
    case EXPRESSION_COMMA:
        evaluate_value(evaluation, left);
        return evaluate_value(evaluation, right);
    case EXPRESSION_ASSIGN:
    case EXPRESSION_MODIFY:
        return assign(evaluation, expression);
    case EXPRESSION_CALL:
        return evaluate_call(evaluation, expression);
    case EXPRESSION_STATEMENTS:
        return evaluate_statements(evaluation, expression);
    default:
        return not_constant(evaluation,
                            "this can be done only when the program runs");
    }
}

Value evaluate_value(Evaluation *evaluation, const Expression *expression) {
    if (!descend(evaluation))
        return (Value){0};
    evaluation->at = expression->location;
    Value value = evaluate_by_kind(evaluation, expression);
    evaluation->depth--;
    return value;
}
