// The intermediate representation: blocks of instructions in static single
// assignment form.
//
// Blocks stay in the order of the source through every pass, because the
// machine brings a warp's lanes together again by running the earliest code
// first. So a loop is a run of consecutive blocks.
#pragma once
#include "compiler/constant.h"
#include "compiler/store.h"

typedef struct Value Value;
typedef struct Block Block;
typedef struct Object Object;
typedef struct Function Function;

// What a register holds. A narrower integer is held in an I32, extended as its
// type's sign asks.
typedef enum { NOTHING, PREDICATE, I32, I64, F32, F64 } Kind;

typedef enum {
    // These two are in no block, and equal ones are the same Value.
    OP_CONSTANT, // `bits`
    OP_ADDRESS,  // the generic address of `object`

    // From here to OP_PART, the result depends on the operands alone.
    // An I32 sum that is_signed may be assumed not to overflow. An I64 sum that
    // is not moves a pointer, which is its first operand.
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_NEGATE,
    OP_NOT,
    OP_CONVERT, // is_signed describes the integer, or the narrower one
    OP_NARROW,  // extends the lowest `size` bytes
    OP_COPY,    // the same bits, perhaps as another kind
    OP_SELECT,  // a predicate, then the values for true and false
    OP_MULTIPLY_WIDE,
    OP_MULTIPLY_ADD,
    OP_SPECIAL,   // the special register `name`
    OP_PARAMETER, // number `bits`
    OP_PART,      // result number `bits` of an asm or a vector load

    OP_UNDEFINED, // what the local `object` holds before it is given a value
    OP_PHI,       // one operand for each of its block's predecessors
    // These two have an address, and in the end `bits` bytes to add to it. If
    // `width` is not 0 they move a vector of that many.
    OP_LOAD,
    OP_STORE,
    OP_FORGET, // the local at this address has no value from here on
    OP_EXPIRE, // the block of the local at this address ends; only on the host
    OP_CALL,   // the function's address, then the arguments
    OP_ASM,    // `assembly`: the old values of its "+" outputs, then its inputs
    // Checks that subscript number `bits` stays in its row. It takes the
    // array's address, and the subscript in bytes.
    OP_SUBSCRIPT,
    // The host's checks, which take a subscript and a length. `name` is the
    // array's.
    OP_CHECK_ROW,
    OP_CHECK_MEMBER,
    // Its operand, which the checks are to take as having been given a value.
    OP_DEFINED,
    OP_ALLOCA,
    OP_SAVE_STACK,
    OP_RESTORE_STACK,

    // One of these ends each block.
    OP_JUMP,
    OP_BRANCH, // to the first successor if its operand is true
    OP_RETURN,
    OP_TRAP,
} Opcode;

// What an element of an array is wanted for.
typedef enum { FOR_ADDRESS, FOR_READING, FOR_WRITING, FOR_ATOMIC } Purpose;

struct Value {
    Opcode op;
    Kind kind;
    bool is_signed, is_volatile;
    bool is_whole;        // an access that is part of copying a whole object
    bool clobbers_memory; // of an asm
    uint8_t size, width;
    uint8_t alignment, phase; // the address leaves `phase` over `alignment`
    uint8_t purpose;          // of an OP_SUBSCRIPT
    unsigned operand_count;
    Value **operands;
    uint64_t bits; // an I32's are not extended
    union {
        Object *object;
        const char *name;
        const Asm *assembly;
    };
    Location location;
    Block *block;
    Value *previous, *next;
    Value *replacement; // operand() follows this

    // Each pass has its own use for these.
    unsigned stamp, number, use_count;
    Value *link;
};

struct Block {
    Value *first, *last;
    Block *previous, *next;
    LIST(Block *) predecessors;
    Block *successors[2];
    int unroll; // at the head of a loop, as in a Statement

    // These are set by analyse_flow.
    unsigned position; // counts in twos, to leave room for new blocks
    Block *dominator, *first_child, *sibling;
    unsigned entered, left; // in a walk of the tree of dominators

    unsigned stamp, number;
    Block *copy;
};

typedef enum {
    SPACE_LOCAL,
    SPACE_GLOBAL,
    SPACE_CONSTANT,
    SPACE_SHARED,
    SPACE_PARAMETER, // a kernel's
    SPACE_CODE,
} Space;

typedef struct {
    uint64_t offset;
    Object *target;
    int64_t addend;
} Pointer;

// A variable or a function.
struct Object {
    const char *name;     // in PTX; for a local, what its name begins with
    const Symbol *symbol; // or NULL
    Space space;
    uint64_t size, alignment;
    Value *address;
    Function *function;

    const uint8_t *bytes; // its first value; NULL for zeros
    LIST(Pointer) pointers;
    bool is_read_only, is_extern;
    bool is_filled;      // bytes and pointers have been worked out
    bool is_expanded;    // what it mentions has been looked for
    unsigned serial;     // makes its printed name unique
    bool is_pointed_to;  // the source takes this local's address
    bool may_be_skipped; // a jump may pass this local's declaration

    unsigned stamp, number;
};

typedef struct {
    Kind kind;     // NOTHING for a kernel's struct, which is `object`
    unsigned size; // in a kernel's parameters
    Object *object;
    bool is_restricted, points_to_const;
} Input;

struct Function {
    Object *object;
    const Symbol *definition; // NULL if it has no body in the source
    Kind result;
    LIST(Input) inputs;
    Block *first, *last; // NULL if the machine or the library provides it
    bool is_kernel;
    bool is_pure; // an outside function that only computes its result
    bool uses_stack;
    bool is_optimised;
    unsigned size; // in instructions, once it is optimised
};

// How code is to be made, which is the same for a whole module.
typedef struct {
    bool is_host;
    // Accesses to memory may be removed and merged, and the user's functions
    // inlined. Otherwise every mistake must still show.
    bool is_optimised;
    bool fuses; // a multiplication and an addition
    bool reassociates_reals;
} Target;

#define EACH_BLOCK(block, function)                                            \
    for (Block *block = (function)->first; block; block = block->next)

// The instruction in hand may be removed, and others put before it.
#define EACH_VALUE(value, block)                                               \
    for (Value *value = (block)->first, *after_##value;                        \
         value && (after_##value = value->next, true); value = after_##value)

static inline Value *resolved(Value *value) {
    while (value->replacement) {
        if (value->replacement->replacement)
            value->replacement = value->replacement->replacement;
        value = value->replacement;
    }
    return value;
}

static inline Value *operand(const Value *value, unsigned index) {
    return value->operands[index] = resolved(value->operands[index]);
}

static inline bool is_real_kind(Kind kind) {
    return kind >= F32;
}

static inline unsigned kind_size(Kind kind) {
    return kind == I64 || kind == F64 ? 8 : 4;
}

static inline bool is_comparison(Opcode op) {
    return op >= OP_EQUAL && op <= OP_GREATER_EQUAL;
}

static inline bool is_access(const Value *value) {
    return value->op == OP_LOAD || value->op == OP_STORE;
}

static inline Kind kind_moved(const Value *access) {
    return access->op == OP_LOAD ? access->kind : operand(access, 1)->kind;
}

static inline int64_t signed_bits(const Value *constant) {
    return constant->kind == I32 ? (int32_t)constant->bits
                                 : (int64_t)constant->bits;
}

static inline bool is_local_address(const Value *value) {
    return value->op == OP_ADDRESS && value->object->space == SPACE_LOCAL;
}

// ---- ir.c

// A number that nothing's `stamp` holds yet.
unsigned new_stamp(void);

Value *constant_of(Kind kind, uint64_t bits);
Object *new_object(const char *name, Space space, uint64_t size,
                   uint64_t alignment);
Value *new_value(Opcode op, Kind kind, unsigned operand_count);
Value *value_of(Opcode op, Kind kind, Value *a, Value *b); // either may be NULL
Value *duplicate(const Value *value); // which is in no block yet
Value *after_phis(const Block *block);
// Their operands must have been brought up to date by operand().
bool is_same_operation(const Value *a, const Value *b);

// For a local that only these two use, and that promotion will remove.
Value *new_slot(void);
Value *slot_load(Value *slot, Kind kind);
Value *slot_store(Value *slot, Value *value);

// These two give the instruction the location of its neighbour, if it has none.
Value *insert_before(Value *next, Value *value);
Value *append_value(Block *block, Value *value);
void remove_value(Value *value);
void replace_value(Value *value, Value *replacement);

void insert_block(Function *function, Block *previous, Block *block);
void remove_block(Function *function, Block *block);
void add_edge(Block *from, Block *to);
void remove_edge(Block *from, unsigned successor); // with its phis' operands
void replace_predecessor(Block *block, const Block *old, Block *new_one);
unsigned predecessor_index(const Block *block, const Block *predecessor);
void end_with_jump(Block *block, Block *target);
void keep_successor(Block *block,
                    unsigned successor); // a branch becomes a jump

// Takes apart a sum with constants, and returns what is not constant.
Value *base_of(Value *address, int64_t *offset);

// The function that a call names; NULL if it is through a pointer.
Function *callee_of(const Value *call);

// ---- fold.c

// What a pure instruction gives for these constants; NULL if that is for the
// machine to say, as with a division by zero.
Value *fold_constants(const Value *value, Value *const *constants);
// The same for its own operands, and NULL unless they are all constant.
Value *folded(const Value *value);
Value *real_constant(Kind kind, double real);
