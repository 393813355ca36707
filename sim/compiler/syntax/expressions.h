// Reading, checking and building expressions.
#pragma once
#include "compiler/syntax/parser.h"

// A type, or a constant of that type.
typedef struct {
    const Type *type;
    bool is_value;
    uint64_t value;
} TemplateArgument;
typedef LIST(TemplateArgument) TemplateArguments;

// .member or [index], before an initialiser in braces.
typedef struct Designator {
    const char *member;
    int64_t index;
    Location at;
    struct Designator *next;
} Designator;

typedef struct {
    Designator *designator;
    Expression *value;
} Element;

typedef struct Unresolved {
    // EXPRESSION_OVERLOADS
    Name name;
    Symbols functions;
    bool has_template_arguments;
    TemplateArguments template_arguments;
    Expression *object; // for member functions
    // EXPRESSION_BRACES
    LIST(Element) elements;
} Unresolved;

// ---- nodes.c: these check nothing

static inline bool is_record(const Type *type) {
    return type->kind == TYPE_RECORD;
}

static inline bool is_const(const Type *type) {
    return qualifiers_of(type) & QUALIFIER_CONST;
}

static inline const Type *without_reference(const Type *type) {
    return type->is_reference ? type->base : type;
}

static inline bool same_unqualified(const Type *a, const Type *b) {
    return same_type(unqualified(a), unqualified(b));
}

const Type *truth_type(void);
const Type *size_type(void);
const Type *innermost_element(const Type *type);
void check_depth(unsigned depth, Location at);
void deepen(Expression *parent, unsigned child_depth);
Expression *new_expression(ExpressionKind kind, const Type *type, Location at);
Expression *copy_expression(const Expression *original, Location at);
Expression *unary_node(ExpressionKind kind, const Type *type, Expression *left,
                       Location at);
Expression *binary_node(ExpressionKind kind, const Type *type, Expression *left,
                        Expression *right, Location at);
Expression *integer_node(uint64_t value, const Type *type, Location at);
Expression *size_node(uint64_t value, Location at);
Expression *constant_node(Constant value, const Type *type, Location at);
Expression *string_node(const char *bytes, const Type *type, Location at);
Expression *nothing(Location at);
Expression *variable_node(Symbol *variable, Location at);
Expression *function_address(Symbol *function, Location at);
Expression *member_node(Expression *object, const Member *member, Location at);
Expression *index_node(Expression *base, Expression *index, Location at);
Expression *dereference(Expression *pointer, Location at);
Expression *through_reference(Expression *value);
Expression *assign_node(Expression *object, Expression *value, Location at);
Expression *conditional_node(Expression *condition, Expression *left,
                             Expression *right, Location at);
Expression *sequence(Expression *first,
                     Expression *second); // NULLs are left out
Expression *cast_to(Expression *value, const Type *type);
bool is_bit_field(const Expression *expression);
// An expression of one of the kinds that designate objects.
Expression *as_object(Expression *expression);
// The object of which this is a member or an element, at any depth.
const Expression *outermost_object(const Expression *object);
Expression *address_of(Expression *expression);

// ---- temporaries.c

Symbol *new_variable(const char *name, const Type *type, Location at);
Expression *temporary_node(Symbol *variable);
Expression *temporary_holding(Expression *value);
// Gives an expression that can be used many times, after `*setup`.
Expression *reusable_value(Expression *value, Expression **setup);
Expression *reusable_object(Expression *object, Expression **setup);
void extend_temporaries(const Symbol *variable);
// These add the destruction of the temporaries.
Expression *full_expression(Expression *expression);
void finish_initialiser(Initialiser *initialiser, Location at);

// A loop that the parser writes, over the elements of an array.
typedef struct {
    Statement *block, *loop;
    Expression *index;
} Repetition;

Repetition repeat_up(uint64_t first, Expression *count);
Repetition repeat_down(Expression *count);
Expression *repeated(Repetition repetition, Expression *action);

// ---- conversions.c

// Reads an operand: arrays and functions become pointers.
Expression *as_value(Expression *expression);
const Type *decayed(const Type *type);
const Type *promoted_type(const Type *type);
Expression *promote(Expression *value);
const Type *common_type(const Type *a, const Type *b);
bool is_scoped_enum(const Type *type);
bool is_null_constant(const Expression *value);
bool are_compatible(const Type *a, const Type *b);
// `purpose` begins the error: "cannot initialise 'x'". It may be NULL.
Expression *convert(Expression *value, const Type *type, const char *purpose);
Expression *condition_of(Expression *expression);
Expression *discarded(Expression *expression);
void require_complete(const Type *type, Location at, const char *what);

// ---- ranking.c

typedef enum {
    RANK_EXACT,
    RANK_PROMOTION,
    RANK_CONVERSION,
    RANK_USER,
    RANK_ELLIPSIS,
    RANK_NONE,
} Rank;

// How well an argument suits a parameter.
typedef struct {
    Rank rank;
    unsigned penalty; // orders conversions of one rank
    bool is_reference;
    unsigned qualifiers; // of what the reference refers to
    Symbol *via;         // the function that does a RANK_USER conversion
} Match;

typedef enum { USER_NONE, USER_IMPLICIT, USER_EXPLICIT } UserConversions;

Match match_argument(Expression *argument, const Type *type,
                     UserConversions allowed);
int compare_matches(Match a, Match b); // negative if a is better
bool can_refer_to_temporary(const Type *reference);
bool binds_directly(const Expression *value, const Type *referred);
bool only_adds_qualifiers(const Type *from, const Type *to);
Symbols conversion_functions(const Type *record);
Symbol *best_conversion(Expression *object, const Type *type,
                        UserConversions allowed);

// ---- overloads.c

typedef struct {
    const Unresolved *set;
    Expressions arguments;
    Location at;
    bool is_operator; // so a member takes the first argument as its object
    bool no_explicit, no_user_conversions;
} Call;

Symbol *try_resolve(const Call *call); // NULL if none fits
bool is_callable(const Call *call);    // even if ambiguously
Symbol *resolve(const Call *call);
// The function of a set that has this type, or its only one if that is NULL.
Symbol *select_function(const Unresolved *set, const Type *type);
void add_associated_functions(Unresolved *set, Expressions arguments);

// ---- calls.c

bool is_passed_by_pointer(const Type *type);
Expressions one_argument(Expression *argument);
Expressions parse_arguments(void);
void use_function(Symbol *function, Location at);
Expression *call_function(Symbol *function, Expression *object,
                          Expressions arguments, Location at);
Expression *call_library(const char *name, Expression *argument);
Expression *parse_call(Expression *callee);
bool at_launch(void);
Expression *parse_launch(Expression *callee);

// ---- arithmetic.c, assignments.c and operators.c

typedef struct {
    const char *text;
    ExpressionKind kind;
    int precedence;
} Operator;

Expression *size_in_bytes(const Type *type, Location at);
Expression *builtin_binary(const Operator *sign, Expression *left,
                           Expression *right, Location at);
Expression *builtin_index(Expression *base, Expression *index, Location at);
Expression *builtin_unary(const Token *sign, Expression *operand);
Expression *builtin_assign(Expression *left, Expression *right, Location at);
Expression *builtin_modify(const Operator *sign, Expression *left,
                           Expression *right, Location at);
Expression *build_conditional(Expression *condition, Expression *left,
                              Expression *right, Location at);

const Operator *binary_operator(const char *text);
// An operator function's operands are evaluated as the built-in one's are.
Expression *in_operator_order(Expression *call);
// NULL if the program has no such operator function.
Expression *call_operator(const char *sign, Expression *left, Expression *right,
                          Location at);
// An object's conversion to a scalar, if it has one; otherwise the operand.
Expression *scalar_operand(Expression *operand, const Type *preferred);
Expression *build_binary(const Operator *sign, Expression *left,
                         Expression *right, Location at);
Expression *build_assignment(const char *sign, Expression *left,
                             Expression *right, Location at);
Expression *build_unary(const Token *sign, Expression *operand);
Expression *build_increment(const Token *sign, Expression *operand,
                            bool is_postfix);
Expression *build_index(Expression *base, Expression *index, Location at);

// ---- expressions.c, primaries.c and members.c

Expression *parse_expression(void);
Expression *parse_assignment(void);
Expression *parse_conditional(void);
Expression *parse_cast(void);
Expression *parse_unevaluated(Expression *(*parse_operand)(void));
Expression *parse_parenthesised(void);
int64_t parse_integer(const char *what);
int64_t integer_value(Expression *expression, const char *what);
Expression *parse_primary(void);
Expression *entity_expression(const Entity *entity, const Name *name);
Expression *overloads_node(const Name *name, Symbols functions,
                           Expression *object);
Expression *this_object(Location at); // NULL if there is none
Expression *object_in_scope(const Scope *record, Location at);
Expression *field_of(Expression *object, const Entity *field, Location at);
// A static member does not need the object, which is evaluated all the same.
Expression *after_object(Expression *object, Expression *member);
Expression *parse_member_access(Expression *object);

// ---- casts.c, builtins.c, allocation.c and lambdas.c

Expression *explicit_cast(Expression *value, const Type *type, Location at);
Expression *parse_named_cast(void);
Expression *parse_functional_cast(void);
Expression *parse_builtin(void); // NULL if it is not one
Expression *parse_generic_selection(void);
Expression *initialise_variable_array(Expression *array, Expression *braces);
Expression *parse_new(void);
Expression *parse_delete(void);
Expression *parse_lambda(void);
// The plain function that does what a lambda without captures does, or NULL.
Symbol *lambda_as_function(const Type *closure);

// ---- targets.c, initialisers.c, aggregates.c and objects.c

// A part of the object `root`, whose initialiser is being built.
typedef struct {
    Expression *root;
    Initialiser *into;
    uint64_t offset;
    const Type *type;
    const Member *bit_field;
} Target;

Target target_for(Expression *object);
Target variable_target(Symbol *variable);
Target member_target(Target record, const Member *member);
Expression *target_object(Target target, Location at);
void store(Target target, Expression *value);
void add_effect(Target target, Expression *effect);
// The initialiser of a whole target, as assignments and calls.
Expression *initialisation_of(Target target);

Expression *parse_braces(void);
Expression *parse_initialiser(void); // braces or an expression
Expressions elements_of(const Expression *braces);
// Gives the target's type, with the length of an array filled in.
const Type *initialise(Target target, Expression *value, bool is_direct);
void initialise_with_arguments(Target target, Expressions arguments,
                               Location at);
Expression *make_temporary(const Type *type, Expression *value, bool is_direct);
bool is_string_for(const Type *array, const Expression *value);
bool is_aggregate(const Type *type);
void check_narrowing(Expression *value, const Type *type);
const Type *initialise_aggregate(Target target, Expression *braces);

Expression *length_of(const Type *array, Location at);
bool needs_construction(const Type *type);
bool needs_destruction(const Type *type);
void default_initialise(Target target, Location at);
void value_initialise(Target target, Location at);
void initialise_member_by_default(Target target, Expression *object,
                                  const Member *member);
void construct(Target target, Expressions arguments, bool is_direct,
               Location at);
void copy_initialise(Target target, Expression *source);
Expression *assign_members(Expression *left, Expression *right, Location at);
Expression *destruction_of(Expression *object, Location at);
