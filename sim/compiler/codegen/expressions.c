// Lowers expressions that give scalars, and conditions.
#include "compiler/codegen/lower.h"

static Value *is_nonzero(Lowering *l, Value *value) {
    return emit_binary(l, OP_NOT_EQUAL, false, value,
                       constant_of(value->kind, 0));
}

static Value *truth_value(Lowering *l, Value *predicate) {
    Value *select = new_value(OP_SELECT, I32, 3);
    select->operands[0] = predicate;
    select->operands[1] = constant_of(I32, 1);
    select->operands[2] = constant_of(I32, 0);
    return emit(l, select);
}

static Value *converted(Lowering *l, Value *value, const Type *from,
                        const Type *to) {
    if (to->kind == TYPE_BOOL && from->kind != TYPE_BOOL)
        return truth_value(l, is_nonzero(l, value));
    if (is_real(from)) {
        // x86-64 goes by way of an int, and a GPU stops at zero.
        bool has_sign =
            is_signed(to) || (l->target->is_host && size_of(to) < 4);
        return emit_narrow(l, emit_convert(l, value, kind_of(to), has_sign),
                           to);
    }
    value = emit_convert(l, value, kind_of(to), is_signed(from));
    bool fits = is_signed(from) == is_signed(to)
                    ? size_of(from) <= size_of(to)
                    : is_signed(to) && size_of(from) < size_of(to);
    return fits ? value : emit_narrow(l, value, to);
}

static Value *size_of_element(const Type *element) {
    bool is_byte = element->kind == TYPE_VOID || element->kind == TYPE_FUNCTION;
    return constant_of(I64, is_byte ? 1 : size_of(element));
}

// The pointer is the first operand of the addition, where the machine looks to
// learn which variable an address belongs to.
Value *move_pointer(Lowering *l, Value *pointer, const Type *element,
                    Value *count, Opcode op) {
    Value *size = size_of_element(element);
    if (op == OP_SUBTRACT)
        size = constant_of(I64, -size->bits);
    return emit_binary(l, OP_ADD, false, pointer,
                       emit_binary(l, OP_MULTIPLY, false, count, size));
}

static Value *pointer_difference(Lowering *l, const Type *type, Value *a,
                                 Value *b) {
    Value *bytes = emit_binary(l, OP_SUBTRACT, false, a, b);
    uint64_t size = larger(size_of_element(type->base)->bits, 1);
    if (size & (size - 1))
        return emit_binary(l, OP_DIVIDE, true, bytes, constant_of(I64, size));
    return emit_binary(l, OP_SHIFT_RIGHT, true, bytes,
                       constant_of(I32, __builtin_ctzll(size)));
}

// The type is the first operand's.
static Value *operate(Lowering *l, ExpressionKind kind, const Type *type,
                      Value *a, Value *b) {
    if (kind == EXPRESSION_POINTER_DIFFERENCE)
        return pointer_difference(l, type, a, b);
    if (kind == EXPRESSION_POINTER_ADD || kind == EXPRESSION_POINTER_SUBTRACT)
        return move_pointer(l, a, type->base, b,
                            kind == EXPRESSION_POINTER_ADD ? OP_ADD
                                                           : OP_SUBTRACT);
    Opcode op = kind >= EXPRESSION_EQUAL
                    ? (Opcode)(OP_EQUAL + (kind - EXPRESSION_EQUAL))
                    : (Opcode)(OP_ADD + (kind - EXPRESSION_ADD));
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        b = emit_convert(l, b, I32, false);
    bool ignores_sign = op == OP_MULTIPLY || op == OP_EQUAL ||
                        op == OP_NOT_EQUAL ||
                        (op >= OP_AND && op <= OP_SHIFT_LEFT);
    bool has_sign =
        (is_signed(type) && !ignores_sign) || (op == OP_ADD && a->kind == I64);
    Value *result = emit_binary(l, op, has_sign, a, b);
    return is_comparison(op) ? truth_value(l, result) : result;
}

static Value *lower_binary(Lowering *l, const Expression *expression) {
    Value *a = lower_value(l, expression->left);
    Value *b = lower_value(l, expression->right);
    return operate(l, expression->kind, expression->left->type, a, b);
}

static Value *lower_modification(Lowering *l, const Expression *expression) {
    const Type *type = expression->left->type,
               *wide = expression->operation_type;
    Value *right = lower_value(l, expression->right);
    Place place = lower_place(l, expression->left, FOR_READING);
    Value *old = read_place(l, place);
    Value *result = operate(l, expression->operation, wide,
                            converted(l, old, type, wide), right);
    result = write_place(l, place, converted(l, result, wide, type));
    return expression->gives_old_value ? old : result;
}

void lower_condition(Lowering *l, const Expression *condition, Block *yes,
                     Block *no) {
    ExpressionKind kind = condition->kind;
    if (kind == EXPRESSION_AND || kind == EXPRESSION_OR) {
        Block *second = NEW(Block);
        lower_condition(l, condition->left,
                        kind == EXPRESSION_AND ? second : yes,
                        kind == EXPRESSION_AND ? no : second);
        begin_block(l, second);
        lower_condition(l, condition->right, yes, no);
    } else if (kind == EXPRESSION_NOT) {
        lower_condition(l, condition->left, no, yes);
    } else if (kind == EXPRESSION_CONVERT &&
               (condition->type->kind == TYPE_BOOL ||
                condition->left->type->kind == TYPE_BOOL)) {
        lower_condition(l, condition->left, yes, no);
    } else {
        Location outer = l->location;
        if (condition->location.source)
            l->location = condition->location;
        emit_branch(l, is_nonzero(l, lower_value(l, condition)), yes, no);
        l->location = outer;
    }
}

static Value *lower_logical(Lowering *l, const Expression *expression) {
    bool is_or = expression->kind == EXPRESSION_OR;
    Block *second = NEW(Block), *end = NEW(Block);
    Value *result = new_slot();
    emit(l, slot_store(result, constant_of(I32, is_or)));
    lower_condition(l, expression->left, is_or ? end : second,
                    is_or ? second : end);
    begin_block(l, second);
    Value *truth = is_nonzero(l, lower_value(l, expression->right));
    emit(l, slot_store(result, truth_value(l, truth)));
    begin_block(l, end);
    return emit(l, slot_load(result, I32));
}

void lower_conditional(Lowering *l, const Expression *expression,
                       const Place *result) {
    const Expression *sides[] = {expression->left, expression->right};
    Block *blocks[] = {NEW(Block), NEW(Block)}, *end = NEW(Block);
    lower_condition(l, expression->condition, blocks[0], blocks[1]);
    for (int i = 0; i < 2; i++) {
        begin_block(l, blocks[i]);
        if (result)
            store_expression(l, *result, sides[i]);
        else
            lower_effects(l, sides[i]);
        emit_jump(l, end);
    }
    begin_block(l, end);
}

static Value *conditional_value(Lowering *l, const Expression *expression) {
    if (!is_scalar(expression->type)) {
        lower_conditional(l, expression, NULL);
        return NULL;
    }
    Place result = new_temporary("", expression->type);
    lower_conditional(l, expression, &result);
    return read_place(l, result);
}

static Value *lower_conversion(Lowering *l, const Expression *expression) {
    if (!is_scalar(expression->type)) {
        lower_effects(l, expression->left);
        return NULL;
    }
    return converted(l, lower_value(l, expression->left),
                     expression->left->type, expression->type);
}

static Value *lower_unary(Lowering *l, const Expression *expression) {
    Value *value = lower_value(l, expression->left);
    if (expression->kind == EXPRESSION_NOT)
        return truth_value(l, emit_binary(l, OP_EQUAL, false, value,
                                          constant_of(value->kind, 0)));
    Opcode op = expression->kind == EXPRESSION_NEGATE ? OP_NEGATE : OP_NOT;
    return emit(l, value_of(op, value->kind, value, NULL));
}

static Value *lower_assignment(Lowering *l, const Expression *expression) {
    Value *value = lower_value(l, expression->right);
    return write_place(l, lower_place(l, expression->left, FOR_WRITING), value);
}

static Value *read_object(Lowering *l, const Expression *expression) {
    Constant constant;
    if (expression->kind == EXPRESSION_VARIABLE &&
        expression->symbol->is_constant &&
        evaluate_constant(expression, &constant)) {
        Kind kind = kind_of(expression->type);
        if (constant.kind == CONSTANT_REAL)
            return real_constant(kind, constant.real);
        if (constant.kind == CONSTANT_INTEGER)
            return constant_of(kind, constant.integer);
    }
    return read_place(l, lower_place(l, expression, FOR_READING));
}

static bool designates_object(const Expression *expression) {
    return expression->kind >= EXPRESSION_VARIABLE &&
           expression->kind <= EXPRESSION_TEMPORARY;
}

static Value *compute(Lowering *l, const Expression *expression) {
    switch (expression->kind) {
    case EXPRESSION_INTEGER:
        return constant_of(kind_of(expression->type), expression->integer);
    case EXPRESSION_REAL:
        return real_constant(kind_of(expression->type), expression->real);
    case EXPRESSION_ADDRESS:
    case EXPRESSION_DECAY:
        return lower_place(l, expression->left, FOR_ADDRESS).address;
    case EXPRESSION_CONVERT:
        return lower_conversion(l, expression);
    case EXPRESSION_NEGATE:
    case EXPRESSION_COMPLEMENT:
    case EXPRESSION_NOT:
        return lower_unary(l, expression);
    case EXPRESSION_AND:
    case EXPRESSION_OR:
        return lower_logical(l, expression);
    case EXPRESSION_CONDITIONAL:
        return conditional_value(l, expression);
    case EXPRESSION_COMMA:
        lower_effects(l, expression->left);
        return lower_value(l, expression->right);
    case EXPRESSION_ASSIGN:
        return lower_assignment(l, expression);
    case EXPRESSION_MODIFY:
        return lower_modification(l, expression);
    case EXPRESSION_CALL:
        return lower_call(l, expression);
    case EXPRESSION_LAUNCH:
        lower_launch(l, expression);
        return NULL;
    case EXPRESSION_STATEMENTS:
        lower_body(l, expression->body);
        return expression->left ? lower_value(l, expression->left) : NULL;
    case EXPRESSION_VARIADIC_ARGUMENTS:
        return l->extra_arguments;
    case EXPRESSION_ALLOCA:
        return emit_alloca(l, lower_value(l, expression->left), NULL);
    case EXPRESSION_UNREACHABLE:
        emit_trap(l);
        return NULL;
    default:
        return designates_object(expression) ? read_object(l, expression)
                                             : lower_binary(l, expression);
    }
}

Value *lower_value(Lowering *l, const Expression *expression) {
    const Type *type = expression->type;
    if (!is_scalar(type) &&
        (type->kind != TYPE_VOID || designates_object(expression))) {
        lower_place(l, expression, FOR_ADDRESS);
        return NULL;
    }
    Location outer = l->location;
    if (expression->location.source)
        l->location = expression->location;
    Value *value = compute(l, expression);
    l->location = outer;
    return value;
}

// An object whose value is thrown away is not read, unless it is volatile.
void lower_effects(Lowering *l, const Expression *expression) {
    if (expression->kind == EXPRESSION_COMMA) {
        lower_effects(l, expression->left);
        lower_effects(l, expression->right);
    } else if (designates_object(expression) &&
               !(expression->type->qualifiers & QUALIFIER_VOLATILE)) {
        lower_place(l, expression, FOR_ADDRESS);
    } else {
        lower_value(l, expression);
    }
}
