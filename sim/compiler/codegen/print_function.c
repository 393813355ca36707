// Writes a function: its heading, its locals, and the ways between its blocks.
#include "compiler/codegen/passes.h"
#include "compiler/codegen/print.h"
#include "compiler/diagnostics.h"

#define MAX_DEVICE_LOCAL_BYTES (512 << 10)

static void print_input(Printer *p, const Function *function, unsigned index) {
    const Input *input = &function->inputs.items[index];
    put(p, index ? ", .param " : ".param ");
    if (input->object) {
        input->object->number = index;
        put(p, ".align %U .b8 %o[%U]", input->object->alignment, input->object,
            larger(input->object->size, 1));
    } else {
        put(p, ".%s $parameter%u",
            function->is_kernel ? sized_name(input->kind, input->size, false)
                                : bits_name(input->kind),
            index);
    }
}

void print_heading(Printer *p, const Function *function) {
    put(p, function->is_kernel ? ".visible .entry "
           : function->first   ? ".func "
                               : ".extern .func ");
    if (function->result)
        put(p, "(.param .%s $returned) ", bits_name(function->result));
    put(p, "%o(", function->object);
    for (unsigned i = 0; i < function->inputs.count; i++)
        print_input(p, function, i);
    put(p, ")");
}

// Tells the machine a variable's name in the source, and the strides of its
// subscripts.
static void describe(Printer *p, Object *object) {
    const Symbol *symbol = object->symbol;
    if (p->target->is_host || p->target->is_optimised || !symbol ||
        !symbol->name || !object->size ||
        (object->space != SPACE_LOCAL && rank_of(symbol->type) < 2))
        return;
    put(p, ".pragma \"cudasim variable %o, %i", object, symbol->name);
    if (rank_of(symbol->type) <= MAX_DESCRIBED_RANK)
        for (const Type *type = symbol->type; type->kind == TYPE_ARRAY;
             type = type->base)
            put(p, ", %U", size_of(type->base));
    put(p, "\";\n");
}

static void declare_object(Printer *p, Object *object, uint64_t *local_bytes) {
    if (object->space == SPACE_LOCAL) {
        put(p, ".local .align %U .b8 %o[%U];\n", object->alignment, object,
            larger(object->size, 1));
        *local_bytes = round_up(*local_bytes, object->alignment) + object->size;
    }
    describe(p, object);
}

static void declare_objects(Printer *p, const Function *function) {
    unsigned stamp = new_stamp();
    uint64_t local_bytes = 0;
    EACH_BLOCK(block, function)
    EACH_VALUE(value, block)
    for (unsigned i = 0; i < value->operand_count; i++) {
        Value *used = operand(value, i);
        if (used->op == OP_ADDRESS && used->stamp != stamp)
            declare_object(p, used->object, &local_bytes);
        used->stamp = stamp;
    }
    if (!p->target->is_host && local_bytes > MAX_DEVICE_LOCAL_BYTES)
        error_at(function->definition->location,
                 "the local variables of '%s' take %llu bytes, but a GPU gives "
                 "a thread at most %d; keep large data in global memory",
                 function->definition->name, (unsigned long long)local_bytes,
                 MAX_DEVICE_LOCAL_BYTES);
}

typedef struct {
    const Value *phi, *source;
    unsigned from; // the source's register, if it has one
} Move;

typedef LIST(Move) Moves;

static Moves moves_on_edge(const Block *from, const Block *to) {
    Moves moves = {0};
    if (to->first->op != OP_PHI)
        return moves;
    unsigned index = predecessor_index(to, from);
    for (const Value *phi = to->first; phi->op == OP_PHI; phi = phi->next) {
        const Value *source = operand(phi, index);
        unsigned number = source->block ? source->number : UINT32_MAX;
        if (number != phi->number)
            *PUSH(moves) = (Move){phi, source, number};
    }
    return moves;
}

static bool is_still_read(const Moves *moves, unsigned number) {
    EACH (move, *moves)
        if (move->from == number)
            return true;
    return false;
}

// The moves must seem to happen at once. Where they form a circle, one value
// waits in the spare register.
static void print_moves(Printer *p, Moves moves) {
    while (moves.count) {
        Move *move = moves.items, *last = move + moves.count - 1;
        while (move < last && is_still_read(&moves, move->phi->number))
            move++;
        const Value *phi = move->phi;
        const char *type = type_name(phi->kind, false);
        if (is_still_read(&moves, phi->number))
            put(p, "mov.%s %r, %v;\n", type, phi->kind, p->spare_register, phi);
        if (move->source->block)
            put(p, "mov.%s %v, %r;\n", type, phi, phi->kind, move->from);
        else
            put(p, "mov.%s %v, %v;\n", type, phi, move->source);
        *move = moves.items[--moves.count];
        EACH (other, moves)
            if (other->from == phi->number)
                other->from = p->spare_register;
    }
    free(moves.items);
}

static void print_jump(Printer *p, const Block *from, const Block *to) {
    if (to != from->next)
        put(p, "bra %b;\n", to);
}

// The guarded jump takes an edge that has no moves, if there is one.
static void print_branch(Printer *p, const Block *block) {
    Block *const *to = block->successors;
    Moves moves[] = {moves_on_edge(block, to[0]), moves_on_edge(block, to[1])};
    unsigned side = !moves[0].count == !moves[1].count ? to[0] == block->next
                                                       : !moves[1].count;
    const Value *predicate = operand(block->last, 0);
    if (moves[side].count) {
        put(p, "@%s%v bra %b_else;\n", side ? "" : "!", predicate, block);
        print_moves(p, moves[side]);
        put(p, "bra %b;\n%b_else:\n", to[side], block);
    } else {
        put(p, "@%s%v bra %b;\n", side ? "!" : "", predicate, to[side]);
    }
    print_moves(p, moves[!side]);
    print_jump(p, block, to[!side]);
}

static void print_ending(Printer *p, const Block *block, const Value *last) {
    put_location(p, last->location);
    if (last->op == OP_JUMP) {
        print_moves(p, moves_on_edge(block, block->successors[0]));
        print_jump(p, block, block->successors[0]);
    } else if (last->op == OP_BRANCH) {
        print_branch(p, block);
    } else if (last->operand_count) {
        put(p, "st.param.%s [$returned], %v;\nret;\n",
            type_name(operand(last, 0)->kind, false), operand(last, 0));
    } else {
        put(p, last->op == OP_RETURN ? "ret;\n" : "trap;\n");
    }
}

void print_function(Printer *p, Function *function) {
    p->function = function;
    p->location = (Location){0};
    p->spare_register = choose_registers(function);
    unsigned count = p->spare_register + 2;
    print_heading(p, function);
    if (function->is_kernel && function->definition->max_threads)
        put(p, "\n.maxntid %u, 1, 1", function->definition->max_threads);
    if (p->target->is_host)
        put(p, "\n{\n.reg .b64 %%r<%u>;\n", count);
    else
        put(p,
            "\n{\n.reg .pred %%p<%u>;\n.reg .b32 %%r<%u>;\n.reg .b64 "
            "%%rd<%u>;\n",
            count, count, count);
    declare_objects(p, function);
    EACH_BLOCK(block, function) {
        if (block->predecessors.count)
            put(p, "%b:\n", block);
        EACH_VALUE(value, block) {
            if (value->next)
                print_instruction(p, value);
            else
                print_ending(p, block, value);
        }
    }
    put(p, "}\n\n");
}
