// The types of C and CUDA C++, laid out as on x86-64 Linux.
#pragma once
#include "base/base.h"
#include "compiler/source.h"

typedef struct Type Type;
typedef struct Symbol Symbol;
typedef struct Scope Scope;
typedef struct Deferred Deferred; // tokens that the parser reads later
typedef LIST(Symbol *) Symbols;

// The integers are in order of rank, each signed one before its unsigned twin.
typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR, // signed
    TYPE_SIGNED_CHAR,
    TYPE_UNSIGNED_CHAR,
    TYPE_SHORT,
    TYPE_UNSIGNED_SHORT,
    TYPE_INT,
    TYPE_UNSIGNED,
    TYPE_LONG,
    TYPE_UNSIGNED_LONG,
    TYPE_LONG_LONG,
    TYPE_UNSIGNED_LONG_LONG,
    TYPE_ENUM, // an integer, held as its enumeration's underlying type is
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_POINTER, // a reference too
    TYPE_NULLPTR, // held as a pointer is
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_RECORD,      // a struct, class or union
    TYPE_PLACEHOLDER, // auto or a template's parameter: never in the tree
} TypeKind;

enum { QUALIFIER_CONST = 1, QUALIFIER_VOLATILE = 2, QUALIFIER_RESTRICT = 4 };

typedef enum { ACCESS_PUBLIC, ACCESS_PROTECTED, ACCESS_PRIVATE } Access;

typedef struct {
    const char *name; // NULL for an anonymous struct or union, or padding
    Location location;
    const Type *type;
    uint64_t offset; // for a bit-field, that of the `type` that holds it
    bool is_bit_field;
    unsigned bit_offset, bit_width; // from the least significant bit
    uint64_t alignment;             // if one was asked for
    Access access;
    bool is_mutable;
    const Deferred *initialiser; // its default
} Member;

typedef struct {
    const char *name; // its tag, or else its first typedef; may be NULL
    Location location;
    const char *local_name; // for linking, if it has no name that will do
    bool is_union, is_complete, is_packed;
    uint8_t packing; // from #pragma pack: the most that a member is aligned
    uint64_t size, alignment;
    LIST(Member) members;

    // The rest matters only to the parser.
    Scope *scope;
    Symbols constructors;
    Symbol *destructor;
    unsigned depth; // of the records within it
    LIST(const char *) friends;
    bool is_aggregate, is_closure, is_being_defined;
    bool needs_construction; // even when it has no initialiser
    bool needs_destruction, needs_copying, needs_assigning;
} Record;

typedef struct {
    const char *name; // its tag, or else its first typedef; may be NULL
    const char *local_name;
    const Type *underlying;
    const Type *promotion; // what arithmetic takes it for
    Scope *scope;
    bool is_scoped, is_fixed, is_complete;
} Enumeration;

typedef struct {
    const char *name; // may be NULL
    Location location;
    const Type *type;
    const Deferred *initialiser; // its default argument
    Symbol *variable;
} Parameter;

// Types are not unique: compare them with same_type.
struct Type {
    TypeKind kind;
    unsigned qualifiers; // an array's are on its elements
    unsigned depth;      // how many types it is derived through
    // In a template's signature: which of its parameters, counting from 1, a
    // placeholder or an array's length is.
    int position;
    uint64_t alignment; // if a typedef asked for one
    const char *alias;  // the typedef that it was written as, for messages

    // What a pointer points to, an array holds or a function returns.
    const Type *base;

    // An array's length is negative if unknown or variable. A variable-length
    // array's size in bytes is in a hidden local of type unsigned long.
    int64_t length;
    Symbol *size_variable;

    Record *record;
    Enumeration *enumeration;

    // A function's parameters as written: without `this`, for example. To
    // generate code use the symbol's parameters and the call's arguments.
    LIST(Parameter) parameters;
    bool is_variadic;
    bool is_unprototyped; // C's f()
    bool is_const_method;

    // A pointer that was declared with &. To generate code, ignore this.
    bool is_reference;
    bool takes_any_value; // it is auto &&, or T && in a template
};

// Any kind up to TYPE_DOUBLE but TYPE_ENUM; also TYPE_NULLPTR.
const Type *basic_type(TypeKind kind);
Type *copy_type(const Type *type);
const Type *pointer_to(const Type *base);
const Type *reference_to(const Type *base);
Type *array_of(const Type *element, int64_t length);
Type *function_returning(const Type *result);
const Type *qualified(const Type *type, unsigned qualifiers);
const Type *unqualified(const Type *type);
unsigned qualifiers_of(const Type *type); // looks inside arrays

bool is_integer(const Type *type); // with bool and enumerations
bool is_real(const Type *type);
bool is_arithmetic(const Type *type);
bool is_pointer(const Type *type); // with references and nullptr_t
bool is_scalar(const Type *type);
bool is_signed(const Type *type); // false for all but signed integers
bool is_complete(const Type *type);
bool is_variable_length(const Type *type);

// Zero if the type is incomplete or of variable length.
uint64_t size_of(const Type *type);
uint64_t alignment_of(const Type *type);

// Qualifiers count. An array of unknown length differs from one of known.
bool same_type(const Type *a, const Type *b);

// As C would write it: "const float *", "int[4]".
const char *type_words(const Type *type);
// The types of a function's parameters: "int, float *".
const char *parameter_words(const Type *function);
