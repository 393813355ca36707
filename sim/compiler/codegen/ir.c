// Makes instructions and blocks, and links them together.
#include "compiler/codegen/ir.h"
#include "compiler/diagnostics.h"

// The memory that all instructions may take, with those that have been removed.
#define MAX_MEGABYTES 256

unsigned new_stamp(void) {
    static unsigned last;
    return ++last;
}

static Value **constant_place(Value **table, size_t capacity, Kind kind,
                              uint64_t bits) {
    uint64_t hash = (bits + kind) * 0x9E3779B97F4A7C15u;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15u >> 32;
    for (;; hash++) {
        Value **place = &table[hash & (capacity - 1)];
        if (!*place || ((*place)->kind == kind && (*place)->bits == bits))
            return place;
    }
}

Value *constant_of(Kind kind, uint64_t bits) {
    static Value **table;
    static size_t count, capacity;
    if (2 * count >= capacity) {
        size_t doubled = capacity ? 2 * capacity : 512;
        Value **roomier = (Value **)allocate(doubled * sizeof(Value *));
        for (size_t i = 0; i < capacity; i++)
            if (table[i])
                *constant_place(roomier, doubled, table[i]->kind,
                                table[i]->bits) = table[i];
        free((void *)table);
        table = roomier;
        capacity = doubled;
    }
    bits &= kind == PREDICATE      ? 1
            : kind_size(kind) == 4 ? UINT32_MAX
                                   : UINT64_MAX;
    Value **place = constant_place(table, capacity, kind, bits);
    if (!*place) {
        *place = new_value(OP_CONSTANT, kind, 0);
        (*place)->bits = bits;
        count++;
    }
    return *place;
}

Object *new_object(const char *name, Space space, uint64_t size,
                   uint64_t alignment) {
    Object *object = NEW(Object);
    *object = (Object){.name = name,
                       .space = space,
                       .size = size,
                       .alignment = alignment,
                       .address = new_value(OP_ADDRESS, I64, 0)};
    object->address->object = object;
    return object;
}

Value *new_value(Opcode op, Kind kind, unsigned operand_count) {
    static size_t total;
    size_t bytes = sizeof(Value) + operand_count * sizeof(Value *);
    total += bytes;
    if (total >> 20 >= MAX_MEGABYTES)
        refuse_at((Location){0},
                  "a program whose code takes more than %d MB to compile",
                  MAX_MEGABYTES);
    Value *value = compiler_take(bytes);
    value->op = op;
    value->kind = kind;
    value->operand_count = operand_count;
    value->operands = (Value **)(value + 1);
    return value;
}

Value *value_of(Opcode op, Kind kind, Value *a, Value *b) {
    Value *value = new_value(op, kind, (a != NULL) + (b != NULL));
    if (a)
        value->operands[0] = a;
    if (b)
        value->operands[1] = b;
    return value;
}

Value *duplicate(const Value *value) {
    Value *copy = new_value(value->op, value->kind, value->operand_count);
    Value **operands = copy->operands;
    *copy = *value;
    copy->operands = operands;
    for (unsigned i = 0; i < value->operand_count; i++)
        operands[i] = operand(value, i);
    return copy;
}

Value *after_phis(const Block *block) {
    Value *value = block->first;
    while (value->op == OP_PHI)
        value = value->next;
    return value;
}

bool is_same_operation(const Value *a, const Value *b) {
    return a->op == b->op && a->kind == b->kind && a->size == b->size &&
           a->is_signed == b->is_signed && a->bits == b->bits &&
           a->name == b->name && a->operand_count == b->operand_count &&
           memcmp((const void *)a->operands, (const void *)b->operands,
                  a->operand_count * sizeof(Value *)) == 0;
}

Value *new_slot(void) {
    return new_object("", SPACE_LOCAL, 8, 8)->address;
}

Value *slot_load(Value *slot, Kind kind) {
    Value *load = value_of(OP_LOAD, kind, slot, NULL);
    load->size = load->alignment = kind_size(kind);
    return load;
}

Value *slot_store(Value *slot, Value *value) {
    Value *store = value_of(OP_STORE, NOTHING, slot, value);
    store->size = store->alignment = kind_size(value->kind);
    return store;
}

static Value *link_value(Block *block, Value *previous, Value *next,
                         Value *value) {
    const Value *neighbour = next ? next : previous;
    if (!value->location.source && neighbour)
        value->location = neighbour->location;
    value->block = block;
    value->previous = previous;
    value->next = next;
    *(previous ? &previous->next : &block->first) = value;
    *(next ? &next->previous : &block->last) = value;
    return value;
}

Value *insert_before(Value *next, Value *value) {
    return link_value(next->block, next->previous, next, value);
}

Value *append_value(Block *block, Value *value) {
    return link_value(block, block->last, NULL, value);
}

void remove_value(Value *value) {
    Block *block = value->block;
    *(value->previous ? &value->previous->next : &block->first) = value->next;
    *(value->next ? &value->next->previous : &block->last) = value->previous;
    value->block = NULL;
}

void replace_value(Value *value, Value *replacement) {
    remove_value(value);
    value->replacement = replacement;
}

void insert_block(Function *function, Block *previous, Block *block) {
    block->previous = previous;
    block->next = previous ? previous->next : function->first;
    *(previous ? &previous->next : &function->first) = block;
    *(block->next ? &block->next->previous : &function->last) = block;
}

void remove_block(Function *function, Block *block) {
    block->previous->next = block->next;
    *(block->next ? &block->next->previous : &function->last) = block->previous;
}

void add_edge(Block *from, Block *to) {
    from->successors[from->successors[0] != NULL] = to;
    *PUSH(to->predecessors) = from;
}

unsigned predecessor_index(const Block *block, const Block *predecessor) {
    unsigned index = (unsigned)block->predecessors.count - 1;
    while (block->predecessors.items[index] != predecessor)
        index--;
    return index;
}

void remove_edge(Block *from, unsigned successor) {
    Block *to = from->successors[successor];
    unsigned index = predecessor_index(to, from);
    to->predecessors.items[index] =
        to->predecessors.items[--to->predecessors.count];
    for (Value *phi = to->first; phi && phi->op == OP_PHI; phi = phi->next)
        phi->operands[index] = phi->operands[--phi->operand_count];
    from->successors[0] = from->successors[1 - successor];
    from->successors[1] = NULL;
}

void replace_predecessor(Block *block, const Block *old, Block *new_one) {
    block->predecessors.items[predecessor_index(block, old)] = new_one;
}

void end_with_jump(Block *block, Block *target) {
    append_value(block, new_value(OP_JUMP, NOTHING, 0));
    add_edge(block, target);
}

void keep_successor(Block *block, unsigned successor) {
    remove_edge(block, 1 - successor);
    block->last->op = OP_JUMP;
    block->last->operand_count = 0;
}

// Sums may be chained at any length, or in a circle where nothing reaches them.
#define MAX_CHAIN 64

Value *base_of(Value *address, int64_t *offset) {
    uint64_t sum = 0;
    for (int i = 0; i < MAX_CHAIN && address->op == OP_ADD &&
                    operand(address, 1)->op == OP_CONSTANT;
         i++) {
        sum += operand(address, 1)->bits;
        address = operand(address, 0);
    }
    *offset = (int64_t)sum;
    return address;
}

Function *callee_of(const Value *call) {
    const Value *address = operand(call, 0);
    return address->op == OP_ADDRESS ? address->object->function : NULL;
}
