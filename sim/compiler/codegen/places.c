// Finds the objects that expressions designate.
#include "compiler/codegen/lower.h"
#include "compiler/diagnostics.h"

Value *local_address(Lowering *l, const Symbol *symbol) {
    Value *address = map_get(&l->addresses, symbol);
    if (address)
        return address;
    Object *object =
        new_object("", SPACE_LOCAL, size_of(symbol->type),
                   larger(symbol->alignment, alignment_of(symbol->type)));
    object->symbol = symbol;
    // A lambda may use a constant of the function around it without a capture.
    if (symbol->is_constant && symbol->initialiser && symbol->function &&
        symbol->function != l->function->definition)
        initialise_object(l, place_at(object->address, symbol->type),
                          symbol->initialiser);
    else
        map_put(&l->addresses, symbol, object->address);
    return object->address;
}

static Value *special_register(Lowering *l, const char *name) {
    Value *special = new_value(OP_SPECIAL, I32, 0);
    special->name = intern(name);
    return emit(l, special);
}

// threadIdx and its kin are made afresh at each use. NULL for other variables.
static Value *special_variable(Lowering *l, const Symbol *symbol) {
    static const char *const registers[][3] = {
        {"%tid.x", "%tid.y", "%tid.z"},
        {"%ctaid.x", "%ctaid.y", "%ctaid.z"},
        {"%ntid.x", "%ntid.y", "%ntid.z"},
        {"%nctaid.x", "%nctaid.y", "%nctaid.z"}};
    int which = symbol->is_builtin && symbol->name && !l->target->is_host
                    ? word_index("threadIdx blockIdx blockDim gridDim warpSize",
                                 symbol->name)
                    : -1;
    if (which < 0)
        return NULL;
    Place copy = new_temporary("", symbol->type);
    if (which == COUNT(registers))
        write_place(l, copy, constant_of(I32, 32));
    else
        for (unsigned axis = 0; axis < 3; axis++)
            write_place(l,
                        part_of(l, copy, 4 * axis, basic_type(TYPE_UNSIGNED)),
                        special_register(l, registers[which][axis]));
    return copy.address;
}

static Value *static_address(Lowering *l, const Symbol *symbol) {
    Value *special = special_variable(l, symbol);
    if (special)
        return special;
    Object *object = object_for(l->program, symbol, l->location);
    if (l->target->is_host && symbol->memory == MEMORY_MANAGED)
        return call_runtime(l, "__managed_address", "ll",
                            &string_object(l->program, object->name)->address);
    if (object->is_read_only)
        fill_object(l->program, object);
    return object->address;
}

static Place variable_place(Lowering *l, const Expression *expression,
                            Purpose purpose) {
    const Symbol *symbol = expression->symbol;
    if (symbol->is_static || symbol->kind == SYMBOL_FUNCTION ||
        expression->kind == EXPRESSION_STRING)
        return place_at(static_address(l, symbol), expression->type);
    Value *address = local_address(l, symbol);
    if (purpose == FOR_ADDRESS && is_local_address(address))
        address->object->is_pointed_to = true;
    if (is_variable_length(symbol->type))
        address = emit(l, slot_load(address, I64));
    return place_at(address, expression->type);
}

// A subscript that leaves its row may still land in the array, where only a
// check of its own can see it. The first subscript needs none.
static void check_subscript(Lowering *l, const Expression *index, Value *array,
                            Value *count, Purpose purpose) {
    unsigned level = 0;
    const Expression *root = index->left;
    for (; root->kind == EXPRESSION_INDEX && root->type->kind == TYPE_ARRAY;
         root = root->left)
        level++;
    if (l->target->is_optimised || level == 0 || purpose == FOR_ADDRESS ||
        root->kind != EXPRESSION_VARIABLE || root->type->kind != TYPE_ARRAY ||
        !size_of(root->type) || rank_of(root->type) > MAX_DESCRIBED_RANK)
        return;
    if (count->op == OP_CONSTANT &&
        count->bits < (uint64_t)index->left->type->length)
        return;
    while (array->op == OP_ADD)
        array = operand(array, 0);
    Value *bytes = emit_binary(l, OP_MULTIPLY, false, count,
                               constant_of(I64, size_of(index->type)));
    Value *check = value_of(OP_SUBSCRIPT, NOTHING, array, bytes);
    check->bits = level;
    check->purpose = purpose;
    emit(l, check);
}

// An array at the end of a struct is often given more room than its type says.
static bool is_inner_member(const Expression *array) {
    if (array->kind != EXPRESSION_MEMBER)
        return false;
    const Record *record = array->left->type->record;
    return array->member->offset <
           record->members.items[record->members.count - 1].offset;
}

static const char *name_of_array(const Expression *array) {
    while (array->kind == EXPRESSION_INDEX ||
           array->kind == EXPRESSION_DEREFERENCE)
        array = array->left;
    const char *name = array->kind == EXPRESSION_MEMBER ? array->member->name
                       : array->kind == EXPRESSION_VARIABLE
                           ? array->symbol->name
                           : NULL;
    return name ? name : "";
}

static void check_host_subscript(Lowering *l, const Expression *array,
                                 Value *count) {
    bool is_row = array->kind == EXPRESSION_INDEX;
    int64_t length = array->type->length;
    if (length <= 0 || !(is_row || is_inner_member(array)) ||
        (count->op == OP_CONSTANT && count->bits < (uint64_t)length))
        return;
    // The address needs no widened subscript, so neither should the check.
    if (count->op == OP_CONVERT && operand(count, 0)->kind == I32)
        count = operand(count, 0);
    Value *check = value_of(is_row ? OP_CHECK_ROW : OP_CHECK_MEMBER, NOTHING,
                            count, constant_of(I64, length));
    check->name = name_of_array(array);
    emit(l, check);
}

static Place element_place(Lowering *l, const Expression *index,
                           Purpose purpose) {
    const Type *type = index->type;
    if (index->left->type->kind != TYPE_ARRAY) {
        Value *pointer = lower_value(l, index->left);
        Value *count = lower_value(l, index->right);
        return place_at(move_pointer(l, pointer, type, count, OP_ADD), type);
    }
    Place array = lower_place(l, index->left, purpose);
    Value *count = lower_value(l, index->right);
    if (!l->target->is_host)
        check_subscript(l, index, array.address, count, purpose);
    else if (purpose != FOR_ADDRESS)
        check_host_subscript(l, index->left, count);
    if (count->op == OP_CONSTANT)
        return part_of(l, array, count->bits * size_of(type), type);
    Place element = part_of(l, array, 0, type);
    element.address = move_pointer(l, array.address, type, count, OP_ADD);
    while (size_of(type) % element.alignment)
        element.alignment /= 2;
    element.phase %= element.alignment;
    return element;
}

static Place member_place(Lowering *l, const Expression *expression,
                          Purpose purpose) {
    const Member *member = expression->member;
    Place place =
        part_of(l, lower_place(l, expression->left, purpose), member->offset,
                member->is_bit_field ? member->type : expression->type);
    place.bit_field = member->is_bit_field ? member : NULL;
    return place;
}

static Place temporary_place(Lowering *l, const Symbol *symbol) {
    Place place = place_at(local_address(l, symbol), symbol->type);
    if (symbol->initialiser)
        initialise_object(l, place, symbol->initialiser);
    return place;
}

static Place record_value(Lowering *l, const Expression *expression) {
    switch (expression->kind) {
    case EXPRESSION_CALL:
        return place_at(lower_call(l, expression), expression->type);
    case EXPRESSION_CONDITIONAL: {
        Place result = new_temporary("", expression->type);
        lower_conditional(l, expression, &result);
        return result;
    }
    case EXPRESSION_COMMA:
        lower_effects(l, expression->left);
        return lower_place(l, expression->right, FOR_READING);
    case EXPRESSION_STATEMENTS:
        lower_body(l, expression->body);
        return lower_place(l, expression->left, FOR_READING);
    case EXPRESSION_ASSIGN: {
        Place from = lower_place(l, expression->right, FOR_READING);
        Place to = lower_place(l, expression->left, FOR_WRITING);
        copy_object(l, to, from);
        return to;
    }
    default:
        refuse_at(l->location, "using a value of type '%s' in this way",
                  type_words(expression->type));
    }
}

static Place find_place(Lowering *l, const Expression *expression,
                        Purpose purpose) {
    switch (expression->kind) {
    case EXPRESSION_VARIABLE:
    case EXPRESSION_FUNCTION:
    case EXPRESSION_STRING:
        return variable_place(l, expression, purpose);
    case EXPRESSION_DEREFERENCE:
        return place_at(lower_value(l, expression->left), expression->type);
    case EXPRESSION_INDEX:
        return element_place(l, expression, purpose);
    case EXPRESSION_MEMBER:
        return member_place(l, expression, purpose);
    case EXPRESSION_TEMPORARY:
        return temporary_place(l, expression->symbol);
    default:
        return record_value(l, expression);
    }
}

Place lower_place(Lowering *l, const Expression *expression, Purpose purpose) {
    Location outer = l->location;
    if (expression->location.source)
        l->location = expression->location;
    Place place = find_place(l, expression, purpose);
    l->location = outer;
    return place;
}
