// The typed tree that the parser gives to everything after it.
//
// It is C. Every conversion is explicit, templates are instantiated, overloads
// are resolved, and references and `this` are pointers. Constructors,
// destructors, new, delete, range-for, lambdas and default arguments have
// become calls, loops and structs. A class with a copy constructor or a
// destructor is passed and returned through a pointer, so any record that is
// still assigned, passed or returned by value is copied byte for byte.
#pragma once
#include "compiler/token.h"
#include "compiler/type.h"

typedef struct Expression Expression;
typedef struct Statement Statement;
typedef struct Template Template;
typedef LIST(Expression *) Expressions;

// No path from a function's body to a leaf is longer, so passes may recurse.
enum { MAX_TREE_DEPTH = 1500 };

// ---- Initialisers

// A scalar or a whole record, already of the type of what it initialises; or
// an EXPRESSION_STRING, of which size_of(type) bytes are copied.
typedef struct {
    uint64_t offset;
    const Type *type;
    const Member *bit_field; // or NULL
    Expression *value;
} InitialiserPart;

// The object is filled with zeros if is_zeroed, and then the parts are stored
// in order: a later one may overwrite an earlier. A part whose type is void is
// evaluated for its effects alone (it calls a constructor).
// For a variable with static storage every part is a constant.
typedef struct {
    bool is_zeroed;
    LIST(InitialiserPart) parts;
    uint64_t extent; // no part reaches further
} Initialiser;

// ---- Symbols

typedef enum { SYMBOL_VARIABLE, SYMBOL_FUNCTION } SymbolKind;
typedef enum { LINKAGE_NONE, LINKAGE_INTERNAL, LINKAGE_EXTERNAL } Linkage;

// Where a variable was declared to be. MEMORY_DEFAULT is the host's memory for
// a global, and wherever the function runs for a local, static or not.
typedef enum {
    MEMORY_DEFAULT,
    MEMORY_DEVICE,
    MEMORY_CONSTANT,
    MEMORY_SHARED, // dynamic shared memory if it is not is_defined
    MEMORY_MANAGED,
} MemorySpace;

// Where a function runs, as bits. A kernel has RUNS_AS_KERNEL alone.
enum { RUNS_ON_HOST = 1, RUNS_ON_DEVICE = 2, RUNS_AS_KERNEL = 4 };

// All the declarations of a thing in one file share one symbol.
struct Symbol {
    SymbolKind kind;
    const char *name; // as written, unqualified; NULL for a hidden local
    // For functions and static storage: a PTX identifier, mangled as nvcc would
    // in a .cu file unless extern "C". It is unique in the file, but for extern
    // __shared__ arrays. LINKAGE_EXTERNAL symbols are matched across files by
    // it.
    const char *link_name;
    Location location; // of its definition, or else its first declaration
    const Type *type;
    Linkage linkage;
    bool is_defined;
    bool is_builtin; // first declared in a built-in header
    bool is_inline;  // several files may define it: take any one
    bool is_constexpr;
    bool is_used;         // named somewhere after its declaration
    bool is_maybe_unused; // has the attribute, or its constructor has effects
    bool is_implicit;     // made by the parser
    void *backend;        // for the code generator's own use

    // Variables
    bool is_static; // has static storage: global, static, or __shared__
    bool is_parameter;
    bool is_address_taken; // under EXPRESSION_ADDRESS or EXPRESSION_DECAY
    MemorySpace memory;
    uint64_t alignment;       // its type's, or more
    Symbol *function;         // the one that it is declared in, or NULL
    Initialiser *initialiser; // NULL if none: zeros, for static storage
    // It is constexpr, or in C++ a const integer with a constant initialiser,
    // so its initialiser may be read in a constant expression, and on the
    // device.
    bool is_constant;
    bool is_set_dynamically; // while the program runs, even if it is const

    // Functions
    unsigned runs; // RUNS_ bits
    bool is_always_inline, is_noinline, is_noreturn;
    bool is_host_extern; // its body is for the device: the host calls `name`
    unsigned format_position; // from 1, of a printf or scanf format; or 0
    bool is_scanf_format;
    unsigned max_threads, min_blocks; // __launch_bounds__; 0 if not given
    // With a body: what it really takes and gives, hidden pointers included.
    Symbols parameters;
    const Type *result;
    // Those in the body, and those that were worked out and so left out of it.
    LIST(Expression *) constexpr_calls;
    Symbols locals; // every automatic variable but the parameters
    // A block. NULL if it is not defined, or is an inline function of a
    // built-in header that nothing uses.
    Statement *body;
    Location end; // the closing brace

    // The rest matters only to the parser.
    Scope *scope;      // the namespace or class that it belongs to
    const Type *owner; // the class of which it is a member
    Access access;
    unsigned serial;    // orders symbols by when they were made
    Expression *folded; // the value of a constant
    Template *generic;  // if it is a template, which the tree never mentions
    struct Instance *instance; // if it was made from a template
    const Deferred *deferred_body;
    Symbol *replaced; // the built-in function that has the same signature
    Symbol *twin;     // a lambda's, that a function pointer can point to
    bool has_this, has_c_linkage, is_explicit, is_deleted, is_defaulted;
    bool is_constructor, is_destructor;
    bool is_queued, is_being_read;
    bool is_managed; // a temporary whose destruction has been seen to
};

// ---- Expressions

// The kinds from EXPRESSION_VARIABLE to EXPRESSION_TEMPORARY designate objects.
// There is no node for reading one: it is read wherever a value is needed.
// Only they are ever assigned to or have their address taken. Qualifiers on a
// node's type mean something only on them.
typedef enum {
    EXPRESSION_INTEGER, // `integer`, extended to 64 bits; a null pointer too
    EXPRESSION_REAL,    // `real`, already rounded to the type

    EXPRESSION_VARIABLE, // `symbol`
    EXPRESSION_FUNCTION, // `symbol`; only ever under EXPRESSION_ADDRESS
    // An array: `bytes`, size_of(type) with the zero. Its `symbol` is a
    // nameless static variable that this node initialises, and is not in the
    // Unit.
    EXPRESSION_STRING,
    EXPRESSION_DEREFERENCE, // *left
    // left[right]. left is a pointer, or an array that has not decayed, so that
    // its length is known. right is a long or an unsigned long.
    EXPRESSION_INDEX,
    // left.`member`. p->m is (*p).m. left always designates an object.
    EXPRESSION_MEMBER,
    // The hidden local `symbol`, after running its initialiser (if it has one)
    // now: a compound literal, or a C++ temporary.
    EXPRESSION_TEMPORARY,

    EXPRESSION_ADDRESS, // &left
    EXPRESSION_DECAY,   // the address of the array left's first element
    // left as another scalar type, or discarded (void). To bool is != 0.
    EXPRESSION_CONVERT,

    EXPRESSION_NEGATE,
    EXPRESSION_COMPLEMENT,
    EXPRESSION_NOT, // left is any scalar; the result is int (C) or bool (C++)

    // Both operands have the node's type, which is at least as wide as int, but
    // for a shift's right operand, which is any promoted integer.
    EXPRESSION_ADD,
    EXPRESSION_SUBTRACT,
    EXPRESSION_MULTIPLY,
    EXPRESSION_DIVIDE,
    EXPRESSION_REMAINDER,
    EXPRESSION_BIT_AND,
    EXPRESSION_BIT_OR,
    EXPRESSION_BIT_XOR,
    EXPRESSION_SHIFT_LEFT,
    EXPRESSION_SHIFT_RIGHT,

    // The pointer left moved by right elements (a long or an unsigned long).
    // Elements never have variable length, and void counts as one byte.
    EXPRESSION_POINTER_ADD,
    EXPRESSION_POINTER_SUBTRACT,
    EXPRESSION_POINTER_DIFFERENCE, // left - right, in elements: a long

    // The operands have one arithmetic type, or are both pointers. The result
    // is int (C) or bool (C++).
    EXPRESSION_EQUAL,
    EXPRESSION_NOT_EQUAL,
    EXPRESSION_LESS,
    EXPRESSION_LESS_EQUAL,
    EXPRESSION_GREATER,
    EXPRESSION_GREATER_EQUAL,

    // These operands, and any `condition`, are scalars compared with zero.
    EXPRESSION_AND,
    EXPRESSION_OR,
    EXPRESSION_CONDITIONAL, // condition ? left : right, which may be records
    EXPRESSION_COMMA,

    // Gives the value stored. right has left's type, a scalar or a record, and
    // is evaluated first.
    EXPRESSION_ASSIGN,
    // left = (left's type)((operation_type)left `operation` right), finding
    // left once. right is as `operation` needs it. This is ++ and -- too.
    EXPRESSION_MODIFY,

    // Calls `symbol`, or if that is NULL the pointer left. `arguments` match
    // the real parameters one for one; those from `fixed_count` on are the
    // promoted extras of a call that `is_variadic`. The node's type is the real
    // result.
    EXPRESSION_CALL,
    // As a call, of a kernel. `configuration` holds the grid and the block
    // (dim3 objects), the shared bytes (unsigned long) and the stream (a
    // pointer).
    EXPRESSION_LAUNCH,

    // ({ `body` left; }). left is NULL if the type is void.
    EXPRESSION_STATEMENTS,
    // The pointer to this variadic function's extra arguments, a char *.
    // va_start, va_arg and the rest are written in terms of it.
    EXPRESSION_VARIADIC_ARGUMENTS,
    EXPRESSION_ALLOCA,      // left bytes that last until the function returns
    EXPRESSION_UNREACHABLE, // void

    // These never leave the parser.
    EXPRESSION_BRACES,    // a braced list whose type is not yet known
    EXPRESSION_OVERLOADS, // a function's name, not yet resolved
} ExpressionKind;

struct Expression {
    ExpressionKind kind;
    const Type *type;
    Location location;
    unsigned depth; // of the tree below it
    Expression *left, *right, *condition;
    Symbol *symbol;
    const Member *member;
    union {
        uint64_t integer;
        double real;
        const char *bytes;
        Statement *body;
        Expression **configuration; // four of them
        struct Unresolved *unresolved;
    };

    Expressions arguments;
    unsigned fixed_count;
    // The language has this many arguments evaluated first, and in order: the
    // object, an operator's operands, or what a constructor is given in braces.
    unsigned ordered_count;
    bool is_variadic;

    ExpressionKind operation; // EXPRESSION_ADD to EXPRESSION_POINTER_SUBTRACT
    const Type *operation_type;
    bool gives_old_value; // x++ and x--

    bool is_lvalue;        // by the language's rules
    bool is_parenthesised; // in the source
    bool is_cast;          // an EXPRESSION_CONVERT that the source asked for
    bool is_folded;        // an EXPRESSION_INTEGER that was not a literal
};

// ---- Statements

typedef struct {
    const char *name; // NULL if the parser made it
    Location location;
    bool is_defined;
    void *backend;
} Label;

typedef struct {
    const char *constraint; // "=r", "+f", "l", "n"
    Expression *value;      // an output designates an object
} AsmOperand;

typedef struct {
    const char *text; // with %0, %1 and %% as written; outputs count first
    LIST(AsmOperand) outputs, inputs;
    bool is_volatile, clobbers_memory;
} Asm;

typedef enum {
    STATEMENT_BLOCK,      // `statements`; an empty statement has none
    STATEMENT_EXPRESSION, // `value`
    // The automatic `variable` comes into being, and its initialiser is run. If
    // it has variable length it has none, and its size_variable is set already.
    STATEMENT_DECLARATION,
    STATEMENT_IF,  // `condition`, `body`, and perhaps `otherwise`
    STATEMENT_FOR, // while too. `condition` and `step` may be NULL. What comes
                   // before the first semicolon is in a block around it.
    STATEMENT_DO,
    // On the promoted integer `value`. `cases` are somewhere in `body`.
    STATEMENT_SWITCH,
    // Marks a place, for values from `low` to `high`, which are extended as the
    // switch's type is. Like a label it has no body.
    STATEMENT_CASE,
    STATEMENT_LABEL,    // `label`
    STATEMENT_GOTO,     // `label`
    STATEMENT_BREAK,    // out of `target`, a loop or a switch
    STATEMENT_CONTINUE, // `target`
    STATEMENT_RETURN,   // `value` has the function's `result` type, or is NULL
    STATEMENT_ASM,      // `assembly`
} StatementKind;

enum { UNROLL_UNSPECIFIED = 0, UNROLL_FULLY = -1 };

struct Statement {
    StatementKind kind;
    Location location;
    unsigned depth;
    LIST(Statement *) statements, cases;
    Expression *value, *condition, *step;
    Statement *body, *otherwise, *target;
    Symbol *variable;
    Label *label;
    Asm *assembly;
    uint64_t low, high;
    bool is_default;
    int unroll; // #pragma unroll's number, or one of UNROLL_
    void *backend;
};

// ---- One source file

typedef struct {
    bool is_cuda; // or else C
    // Every function, and every variable with static storage (those inside
    // functions too), defined or only declared, in order of first declaration.
    Symbols symbols;
    // A host function without parameters that runs the dynamic initialisers of
    // globals, to be called before main; NULL if there are none. It is also
    // among the symbols.
    Symbol *initialise;
} Unit;

// An error ends the process.
Unit *parse(const Tokens *tokens);

// Calls each function that is not NULL on every node of a tree, a parent before
// its children. Initialisers are entered; called functions are not.
typedef struct {
    void (*expression)(Expression *expression, void *data);
    void (*statement)(Statement *statement, void *data);
    void *data;
} Visitor;

void visit_expression(Expression *expression, const Visitor *visitor);
void visit_statement(Statement *statement, const Visitor *visitor);
void visit_initialiser(const Initialiser *initialiser, const Visitor *visitor);
