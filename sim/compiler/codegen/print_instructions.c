// Writes each instruction but those that end a block.
#include "compiler/codegen/print.h"

// A selp has its predicate last.
static void put_operands(Printer *p, const Value *value) {
    unsigned count = value->operand_count, first = value->op == OP_SELECT;
    put(p, " %v", value);
    for (unsigned i = 0; i < count; i++)
        put(p, ", %v", operand(value, (first + i) % count));
    put(p, ";\n");
}

// Without .rn, ptxas would be free to fuse a product and a sum.
static void put_arithmetic(Printer *p, const Value *value) {
    static const char *const names[] = {"add", "sub", "mul", "div", "rem"};
    const char *name = names[value->op - OP_ADD];
    if (is_real_kind(value->kind))
        put(p, "%s%s.%s", name,
            value->op == OP_DIVIDE || !p->target->fuses ? ".rn" : "",
            type_name(value->kind, true));
    else
        put(p, "%s%s.%s", name, value->op == OP_MULTIPLY ? ".lo" : "",
            type_name(value->kind, value->op < OP_DIVIDE || value->is_signed));
}

static void put_comparison(Printer *p, const Value *value) {
    static const char *const names[] = {"eq", "ne", "lt", "le", "gt", "ge"};
    Kind kind = operand(value, 0)->kind;
    put(p, "setp.%s%s.%s", names[value->op - OP_EQUAL],
        value->op == OP_NOT_EQUAL && is_real_kind(kind) ? "u" : "",
        type_name(kind, value->is_signed));
}

static void put_conversion(Printer *p, const Value *value) {
    Kind to = value->kind, from = operand(value, 0)->kind;
    const char *rounding = !is_real_kind(to)
                               ? (is_real_kind(from) ? ".rzi" : "")
                           : from == F32 ? ""
                                         : ".rn";
    put(p, "cvt%s.%s.%s", rounding, type_name(to, value->is_signed),
        type_name(from, value->is_signed));
}

static void put_copy(Printer *p, const Value *value) {
    const Value *source = operand(value, 0);
    if (source->op == OP_ADDRESS && !p->target->is_host &&
        source->object->space != SPACE_CODE)
        put(p, "cvta.%s.u64", space_name(source->object->space));
    else
        put(p, "mov.%s",
            source->block ? bits_name(source->kind)
                          : type_name(source->kind, false));
}

static void put_multiply_add(Printer *p, const Value *value) {
    Kind kind = operand(value, 0)->kind;
    if (kind != value->kind)
        put(p, "mad.wide.%s", type_name(kind, value->is_signed));
    else
        put(p, "%s.%s", is_real_kind(kind) ? "fma.rn" : "mad.lo",
            type_name(kind, true));
}

static void put_operation(Printer *p, const Value *value) {
    static const char *const logical[] = {[OP_AND] = "and",
                                          [OP_OR] = "or",
                                          [OP_XOR] = "xor",
                                          [OP_SHIFT_LEFT] = "shl",
                                          [OP_NOT] = "not"};
    Opcode op = value->op;
    if (op <= OP_REMAINDER)
        put_arithmetic(p, value);
    else if (op <= OP_NOT && logical[op])
        put(p, "%s.%s", logical[op], bits_name(value->kind));
    else if (is_comparison(op))
        put_comparison(p, value);
    else if (op == OP_SHIFT_RIGHT)
        put(p, "shr.%s", type_name(value->kind, value->is_signed));
    else if (op == OP_NEGATE || op == OP_SELECT)
        put(p, "%s.%s", op == OP_NEGATE ? "neg" : "selp",
            type_name(value->kind, true));
    else if (op == OP_CONVERT)
        put_conversion(p, value);
    else if (op == OP_NARROW)
        put(p, "cvt.%s.%s", type_name(I32, value->is_signed),
            sized_name(I32, value->size, value->is_signed));
    else if (op == OP_COPY)
        put_copy(p, value);
    else if (op == OP_MULTIPLY_WIDE)
        put(p, "mul.wide.%s", type_name(I32, value->is_signed));
    else
        put_multiply_add(p, value);
}

// A vector's members may be of several kinds, so they are moved as bits.
static void put_vector(Printer *p, const Value *access) {
    Kind kind = access->size == 8 ? I64 : I32;
    for (unsigned i = 0; i < access->width; i++) {
        const Value *member =
            access->op == OP_STORE ? operand(access, 1 + i) : NULL;
        put(p, i ? ", " : "{");
        if (!member)
            put(p, "%r", kind, access->number + i);
        else if (member->op == OP_CONSTANT)
            put(p, "%v", constant_of(kind, member->bits));
        else
            put(p, "%v", member);
    }
    put(p, "}");
}

static void print_access(Printer *p, const Value *access) {
    const Value *base = operand(access, 0);
    bool is_load = access->op == OP_LOAD;
    put(p, "%s%s", is_load ? "ld" : "st",
        access->is_volatile ? ".volatile" : "");
    if (base->op == OP_ADDRESS && !p->target->is_host)
        put(p, ".%s", space_name(base->object->space));
    if (access->width)
        put(p, ".v%u", (unsigned)access->width);
    put(p, ".%s ",
        access->width && access->size >= 4
            ? bits_name(kind_moved(access))
            : sized_name(kind_moved(access), access->size, access->is_signed));
    if (!is_load)
        put(p, "%a, ", access);
    if (access->width)
        put_vector(p, access);
    else
        put(p, "%v", is_load ? access : operand(access, 1));
    put(p, is_load ? ", %a;\n" : ";\n", access);
}

static void print_call_in_registers(Printer *p, const Value *call) {
    put(p, call->kind ? "call (%v), " : "call ", call);
    put(p, "%v, (", operand(call, 0));
    for (unsigned i = 1; i < call->operand_count; i++)
        put(p, i > 1 ? ", %v" : "%v", operand(call, i));
    put(p, ");\n");
}

static void put_prototype(Printer *p, const Value *call) {
    put(p, "$prototype: .callprototype ");
    if (call->kind)
        put(p, "(.param .%s _) ", bits_name(call->kind));
    put(p, "_ (");
    for (unsigned i = 1; i < call->operand_count; i++)
        put(p, "%s.param .%s _", i > 1 ? ", " : "",
            bits_name(operand(call, i)->kind));
    put(p, ");\n");
}

static void print_call_in_parameters(Printer *p, const Value *call) {
    put(p, "{\n");
    for (unsigned i = 1; i < call->operand_count; i++) {
        const Value *argument = operand(call, i);
        put(p, ".param .%s $in%u;\nst.param.%s [$in%u], %v;\n",
            bits_name(argument->kind), i, type_name(argument->kind, false), i,
            argument);
    }
    if (call->kind)
        put(p, ".param .%s $out;\n", bits_name(call->kind));
    if (!callee_of(call))
        put_prototype(p, call);
    put(p, "call %s%v, (", call->kind ? "($out), " : "", operand(call, 0));
    for (unsigned i = 1; i < call->operand_count; i++)
        put(p, i > 1 ? ", $in%u" : "$in%u", i);
    put(p, callee_of(call) ? ");\n" : "), $prototype;\n");
    if (call->kind)
        put(p, "ld.param.%s %v, [$out];\n", type_name(call->kind, false), call);
    put(p, "}\n");
}

static void print_call(Printer *p, const Value *call) {
    const Function *callee = callee_of(call);
    if (p->target->is_host || (callee && callee->is_pure))
        print_call_in_registers(p, call);
    else
        print_call_in_parameters(p, call);
}

static void print_undefined(Printer *p, const Value *value) {
    if (p->target->is_host)
        put(p, "undefined.%s %v, %o;\n", type_name(value->kind, false), value,
            value->object);
    else
        put(p, "mov.%s %v, %r;\n", bits_name(value->kind), value, value->kind,
            p->spare_register + 1);
}

static void print_parameter(Printer *p, const Value *value) {
    const Input *input = &p->function->inputs.items[value->bits];
    put(p, "ld.param.%s %v, [$parameter%U];\n",
        sized_name(value->kind, input->size, value->is_signed), value,
        value->bits);
}

static void print_subscript(Printer *p, const Value *check) {
    static const char *const purposes[] = {[FOR_READING] = "read",
                                           [FOR_WRITING] = "write",
                                           [FOR_ATOMIC] = "update"};
    put(p, ".pragma \"cudasim subscript.%s %v, %v, %U\";\n",
        purposes[check->purpose], operand(check, 1), operand(check, 0),
        check->bits);
}

static void print_host_check(Printer *p, const Value *check) {
    put(p, "%s.%s %v, %v, %i$check;\n",
        check->op == OP_CHECK_ROW ? "row" : "member",
        type_name(operand(check, 0)->kind, true), operand(check, 0),
        operand(check, 1), check->name);
}

static void print_stack_operation(Printer *p, const Value *value) {
    if (value->op == OP_FORGET || value->op == OP_EXPIRE) {
        put(p, "%s %v;\n", value->op == OP_FORGET ? "declare" : "expire",
            operand(value, 0));
    } else if (value->op == OP_SAVE_STACK) {
        put(p, "stacksave.u64 %v;\n", value);
    } else if (value->op == OP_RESTORE_STACK) {
        put(p, "stackrestore.u64 %v;\n", operand(value, 0));
    } else {
        put(p, "alloca.u64 %v, %v, 16", value, operand(value, 0));
        put(p, value->object ? ", %o;\n" : ";\n", value->object);
    }
}

void print_instruction(Printer *p, const Value *value) {
    if (value->op == OP_PHI || value->op == OP_PART)
        return;
    put_location(p, value->location);
    if (value->op <= OP_MULTIPLY_ADD) {
        put_operation(p, value);
        put_operands(p, value);
    } else if (value->op == OP_SPECIAL) {
        put(p, "mov.u32 %v, %s;\n", value, value->name);
    } else if (value->op == OP_PARAMETER) {
        print_parameter(p, value);
    } else if (value->op == OP_UNDEFINED) {
        print_undefined(p, value);
    } else if (is_access(value)) {
        print_access(p, value);
    } else if (value->op == OP_CALL) {
        print_call(p, value);
    } else if (value->op == OP_ASM) {
        print_asm(p, value);
    } else if (value->op == OP_SUBSCRIPT) {
        print_subscript(p, value);
    } else if (value->op == OP_CHECK_ROW || value->op == OP_CHECK_MEMBER) {
        print_host_check(p, value);
    } else if (value->op == OP_DEFINED) {
        put_copy(p, value);
        put_operands(p, value);
        put(p, ".pragma \"cudasim defined %v, %v\";\n", value, value);
    } else {
        print_stack_operation(p, value);
    }
}
