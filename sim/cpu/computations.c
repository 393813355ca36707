// The statements that compute a value from registers.
#include "cpu/translator.h"

static Domain domain_of(const Translator *t, Type type) {
    if (is_real(type))
        return type == F32 ? IN_F32 : IN_F64;
    if (type_size(type) < 4)
        refuse_statement(t);
    return (type_size(type) == 8 ? IN_S64 : IN_S32) + !is_signed(type);
}

static Operation *emit_with(Translator *t, Action action, Type type, uint32_t d,
                            uint32_t a, Source b) {
    Operation *operation = emit_operation(t, action, type);
    operation->d = d;
    operation->a = a;
    operation->b = b.index;
    operation->number = b.number;
    return operation;
}

static uint32_t register_at(Translator *t, unsigned position, Type type) {
    return register_with(t, source_at(t, position, type));
}

static Operation *emit_binary(Translator *t, Action action, Type type) {
    uint32_t a = register_at(t, 1, type);
    return emit_with(t, action, type, destination_at(t, 0), a,
                     source_at(t, 2, type));
}

static void emit_unary(Translator *t, Action action, Type type,
                       uint64_t number) {
    uint32_t a = register_at(t, 1, type);
    emit_with(t, action, type, destination_at(t, 0), a,
              (Source){.number = number});
}

void emit_extension(Translator *t, uint32_t d, uint32_t a, Type from) {
    Operation *extension =
        is_signed(from)
            ? emit_with(t, DO_SIGN_EXTEND, from, d, a, (Source){0})
            : emit_with(t, DO_AND, B64, d, a,
                        (Source){.number = low_bytes(type_size(from))});
    extension->result_size = 8;
}

static uint8_t outcomes_of(const Translator *t, Type *type) {
    static const uint8_t sets[] = {IF_EQUAL,   IF_LESS | IF_GREATER,
                                   IF_LESS,    IF_LESS | IF_EQUAL,
                                   IF_GREATER, IF_GREATER | IF_EQUAL};
    int plain = word_index("eq ne lt le gt ge", t->modifier);
    int unordered = word_index("equ neu ltu leu gtu geu", t->modifier);
    int without_sign = word_index("lo ls hi hs", t->modifier);
    if (plain >= 0)
        return sets[plain];
    if (unordered >= 0 && is_real(*type))
        return sets[unordered] | IF_UNORDERED;
    if (without_sign < 0 || is_real(*type) || type_size(*type) < 4)
        refuse_statement(t);
    *type = type_size(*type) == 8 ? U64 : U32;
    return sets[2 + without_sign];
}

static unsigned translate_comparison(Translator *t) {
    Type type = t->types[0];
    uint8_t outcomes = outcomes_of(t, &type);
    const Statement *jump = guarded_jump_after(t);
    bool is_joined =
        jump && FIRST_REGISTER + jump->guard.index == destination_at(t, 0);
    Action first = is_joined ? DO_BRANCH_S32 : DO_COMPARE_S32;
    Operation *comparison = emit_binary(t, first + domain_of(t, type), type);
    comparison->result_size = 4;
    comparison->is_negated = is_joined && jump->guard.negated;
    comparison->outcomes = comparison->is_negated ? ~outcomes : outcomes;
    comparison->c = is_joined ? jump->operands[0].index : ZERO_REGISTER;
    return 1 + is_joined;
}

static void emit_choice(Translator *t, Type type, uint8_t outcomes, uint32_t a,
                        Source b) {
    uint32_t choice = t->next_scratch++;
    emit_with(t, DO_COMPARE_S32 + domain_of(t, type), type, choice, a, b)
        ->outcomes = outcomes;
    emit_with(t, DO_SELECT, type, destination_at(t, 0), a, b)->c = choice;
}

static void emit_conversion(Translator *t, Action action, Type to, Type from,
                            uint32_t d, uint32_t a) {
    emit_with(t, action, from, d, a, (Source){0})->result_size = type_size(to);
}

static void convert_real(Translator *t, Type to, Type from, uint32_t d,
                         uint32_t a) {
    if (to == from) {
        emit_with(t, DO_MOVE, to, d, ZERO_REGISTER, (Source){.index = a});
    } else if (is_real(to)) {
        emit_conversion(t, to == F32 ? DO_FLOAT_OF_DOUBLE : DO_DOUBLE_OF_FLOAT,
                        to, from, d, a);
    } else {
        if (from == F32)
            emit_conversion(t, DO_DOUBLE_OF_FLOAT, F64, F32, d, a);
        Type whole = type_size(to) < 4 ? S32 : to;
        emit_conversion(t, DO_TRUNCATE_S32 + domain_of(t, whole), whole, F64, d,
                        from == F32 ? d : a);
    }
}

static void translate_conversion(Translator *t) {
    Type to = t->types[0], from = t->types[1];
    bool truncates = is_real(from) && !is_real(to);
    if (from <= PRED || to == PRED ||
        !same(t->modifier, truncates ? "rzi" : ""))
        refuse_statement(t);
    uint32_t a = register_at(t, 1, from), d = destination_at(t, 0);
    if (is_real(from)) {
        convert_real(t, to, from, d, a);
    } else if (is_real(to)) {
        if (type_size(from) < 4) {
            emit_extension(t, d, a, from);
            from = S32, a = d;
        }
        Action first = to == F32 ? DO_FLOAT_OF_S32 : DO_DOUBLE_OF_S32;
        emit_conversion(t, first + domain_of(t, from), to, from, d, a);
    } else {
        emit_extension(t, d, a, type_size(from) < type_size(to) ? from : to);
    }
    if (type_size(to) < 4 && (truncates || type_size(from) < type_size(to)))
        emit_extension(t, d, d, to);
}

static void translate_product(Translator *t, Type type) {
    bool is_wide = same(t->modifier, "wide") && (type == S32 || type == U32);
    if (is_real(type) || !(is_wide || same(t->modifier, "lo")))
        refuse_statement(t);
    uint32_t addend =
        same(t->stem, "mad") ? register_at(t, 3, type) : ZERO_REGISTER;
    Operation *product = emit_binary(t,
                                     !is_wide      ? DO_MULTIPLY_ADD
                                     : type == S32 ? DO_WIDE_S32
                                                   : DO_WIDE_U32,
                                     type);
    product->c = addend;
    product->result_size = is_wide ? 8 : product->size;
}

static void translate_real(Translator *t, Type type) {
    static const Action actions[] = {DO_ADD_F32, DO_SUBTRACT_F32,
                                     DO_MULTIPLY_F32, DO_DIVIDE_F32};
    uint64_t sign = 1ull << (8 * type_size(type) - 1);
    int which = word_index("add sub mul div", t->stem);
    if (which >= 0)
        emit_binary(t, actions[which] + (type == F64), type);
    else if (same(t->stem, "sqrt"))
        emit_unary(t, DO_ROOT_F32 + (type == F64), type, 0);
    else if (same(t->stem, "neg"))
        emit_unary(t, DO_XOR, type, sign);
    else if (same(t->stem, "abs"))
        emit_unary(t, DO_AND, type, sign - 1);
    else
        refuse_statement(t);
}

static void translate_integer(Translator *t, Type type) {
    static const Action any_width[] = {DO_ADD, DO_SUBTRACT, DO_AND, DO_OR,
                                       DO_XOR};
    static const Action by_domain[] = {DO_RIGHT_S32, DO_REMAINDER_S32,
                                       DO_DIVIDE_S32};
    const char *stem = t->stem;
    int plain = word_index("add sub and or xor", stem);
    int other = word_index("shr rem div", stem);
    if (plain >= 0) {
        emit_binary(t, any_width[plain], type);
    } else if (other >= 0) {
        emit_binary(t, by_domain[other] + domain_of(t, type), type);
    } else if (same(stem, "shl")) {
        emit_binary(t, DO_LEFT_32 + (domain_of(t, type) >= IN_S64), type);
    } else if (same(stem, "not")) {
        emit_unary(t, DO_XOR, type, t->types[0] == PRED ? 1 : UINT64_MAX);
    } else if (same(stem, "neg")) {
        emit_with(t, DO_SUBTRACT, type, destination_at(t, 0), ZERO_REGISTER,
                  source_at(t, 1, type));
    } else if (same(stem, "abs")) {
        Source value = source_at(t, 1, type);
        uint32_t negated = t->next_scratch++;
        emit_with(t, DO_SUBTRACT, type, negated, ZERO_REGISTER, value);
        emit_choice(t, type, IF_GREATER, negated, value);
    } else if (same(stem, "min") || same(stem, "max")) {
        uint32_t a = register_at(t, 1, type);
        emit_choice(t, type, same(stem, "min") ? IF_LESS : IF_GREATER, a,
                    source_at(t, 2, type));
    } else {
        refuse_statement(t);
    }
}

unsigned translate_computation(Translator *t) {
    Type type = t->types[0] == PRED ? B32 : t->types[0];
    if (!type || t->statement->operand_count > 4)
        refuse_statement(t);
    if (same(t->stem, "setp") && t->statement->operand_count == 3)
        return translate_comparison(t);
    if (same(t->stem, "cvt")) {
        translate_conversion(t);
    } else if (same(t->stem, "mad") ||
               (same(t->stem, "mul") && !is_real(type))) {
        translate_product(t, type);
    } else if (t->modifier[0]) {
        refuse_statement(t);
    } else if (same(t->stem, "selp")) {
        uint32_t choice = register_at(t, 3, PRED);
        emit_binary(t, DO_SELECT, type)->c = choice;
    } else if (is_real(type)) {
        translate_real(t, type);
    } else {
        translate_integer(t, type);
    }
    return 1;
}
