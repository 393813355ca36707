// PTX as text and as a tree. This layer knows the grammar and the names in
// scope, and nothing of what an instruction does.
#pragma once
#include "base/base.h"

// clang-format off
typedef enum {
    NO_TYPE, PRED, B8, B16, B32, B64, U8, U16, U32, U64, S8, S16, S32, S64,
    F16, BF16, F16X2, BF16X2, TF32, F32, F64
} Type;
// clang-format on

Type type_named(const char *name); // NO_TYPE if there is none

static inline unsigned type_size(Type type) {
    static const uint8_t sizes[] = {0, 1, 1, 2, 4, 8, 1, 2, 4, 8, 1,
                                    2, 4, 8, 2, 2, 4, 4, 4, 4, 8};
    return sizes[type];
}

static inline bool is_signed(Type type) {
    return type >= S8 && type <= S64;
}

static inline bool is_integer(Type type) {
    return type >= B8 && type <= S64;
}

static inline bool is_real(Type type) {
    return type >= F16;
}

// A line of the program's source.
typedef struct Place {
    const char *file; // NULL if the program was built without line information
    unsigned line;
    bool in_toolkit;          // in NVIDIA's, PyCUDA's or the system's code
    struct Place *inlined_at; // the call that this code was inlined into
    struct Place *previous;   // in its function's code
    unsigned file_number;
    unsigned site; // for the checks to number it by; 0 until they do
} Place;

bool is_toolkit_file(const char *path);

// The text of a place's line, until the next call; NULL if it cannot be read.
const char *source_line(const Place *place);

// The size of the vector type, such as float4, that text begins with; or 0.
unsigned vector_type_size(const char *text);

// clang-format off
typedef enum {
    GLOBAL, CONSTANT, SHARED, LOCAL,
    PARAMETER,        // of a device function, or an argument for one
    KERNEL_PARAMETER
} Space;
// clang-format on

typedef struct Variable Variable;
typedef struct Function Function;

typedef enum {
    SINK, // the _ that throws a result away
    REGISTER,
    INTEGER,
    REAL32,
    REAL64,
    VARIABLE,
    FUNCTION,
    LABEL,
    OTHER_NAME // a special register, or something never declared
} OperandKind;

typedef struct {
    OperandKind kind;
    uint8_t position; // parts of {a, b}, (a, b) and a|b have the same one
    bool negated, is_address, in_brackets;
    uint64_t value; // a number's bits, or an offset from a name
    union {
        unsigned index; // of a register, or of the statement after a label
        Variable *variable;
        Function *function;
        const char *name;
    };
} Operand;

// One element of a variable's initial value.
typedef struct {
    Operand value;
    uint64_t mask; // if not 0, picks one byte of an address
} Initial;

#define MAX_RANK 4

// A variable as the source declares it. Only a -G build says.
typedef struct {
    const char *name;
    uint64_t offset; // among its function's locals, if it is one
    uint64_t size;
    unsigned rank;              // 0 if it is not an array
    uint64_t strides[MAX_RANK]; // in bytes, for each subscript in turn
} Declaration;

struct Variable {
    const char *name;
    Space space;
    Type type;
    bool is_extern, is_managed;
    uint64_t size, alignment;
    uint64_t offset; // among its function's locals or parameters
    unsigned index;  // among the module's variables, for the other spaces
    Initial *initials;
    size_t initial_count;
    const Declaration *declaration; // or NULL
};

typedef struct {
    const char *name; // with its modifiers, as in "ld.global.f32"
    Operand guard;    // a SINK if there is none
    Operand *operands;
    unsigned operand_count;
    Place *place;
} Statement;

struct Function {
    const char *name;
    unsigned index;
    bool is_kernel, is_defined, address_is_taken;
    LIST(Variable *) parameters;
    Variable *result;
    LIST(Statement) statements;
    unsigned register_count;
    uint64_t local_bytes, parameter_bytes, kernel_parameter_bytes;
    uint64_t max_threads; // from __launch_bounds__, or 0

    // From a -G build. Bit n of the sizes is set if its variables lead to a
    // type of n bytes that is a vector, such as float2, or is some other
    // struct.
    LIST(Declaration) locals;
    uint32_t vector_sizes, struct_sizes;
};

typedef struct {
    unsigned target; // 80 for sm_80
    bool is_debug;   // built with -G
    bool is_host;    // for cpu/, and not for a GPU
    LIST(Variable *) variables;
    LIST(Function *) functions;
    Arena arena;
} Module;

#define RESERVED_MEMORY "%reserved_smem_offset_1"
#define MAX_LOCAL_BYTES (512u << 10)

// Both return NULL, and add the reason to error, if their input is unsound.
char *fatbin_ptx(const uint8_t *fatbin, size_t size, Text *error);
Module *module_parse(const char *ptx, Text *error);

bool is_fatbin(const uint8_t *bytes);      // or else it may be a string
size_t fatbin_size(const uint8_t *fatbin); // as its header claims
void module_free(Module *module);
