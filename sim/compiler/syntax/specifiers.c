// The words that begin a declaration: static const unsigned int.
#include "compiler/syntax/declarations.h"

static const char basic_words[] =
    "void _Bool char short int long float double signed __signed__ unsigned";
static const char cuda_basic_words[] = "bool wchar_t char16_t char32_t";

const Type *placeholder(int position) {
    Type *type = copy_type(basic_type(TYPE_PLACEHOLDER));
    type->position = position;
    return type;
}

bool is_deduced(const Type *type) {
    for (; type; type = type->base) {
        if (type->kind == TYPE_PLACEHOLDER || type->position)
            return true;
        EACH (parameter, type->parameters)
            if (is_deduced(parameter->type))
                return true;
    }
    return false;
}

static unsigned qualifier_of(const Token *token) {
    if (is_among(token, "const __const __const__"))
        return QUALIFIER_CONST;
    if (is_among(token, "volatile __volatile __volatile__"))
        return QUALIFIER_VOLATILE;
    return is_among(token, "__restrict __restrict__") ||
                   (!translation.is_cuda && token_is(token, "restrict"))
               ? QUALIFIER_RESTRICT
               : 0;
}

unsigned consume_qualifiers(void) {
    unsigned qualifiers = 0;
    while (qualifier_of(parser.token))
        qualifiers |= qualifier_of(take_token());
    return qualifiers;
}

static unsigned flag_of(const Token *token) {
    static const struct {
        const char *words;
        unsigned flag;
        bool is_cuda;
    } table[] = {
        {"typedef", FLAG_TYPEDEF, false},
        {"extern", FLAG_EXTERN, false},
        {"static", FLAG_STATIC, false},
        {"register", FLAG_REGISTER, false},
        {"inline __inline __inline__", FLAG_INLINE, false},
        {"_Noreturn", FLAG_NORETURN, false},
        {"constexpr", FLAG_CONSTEXPR, true},
        {"friend", FLAG_FRIEND, true},
        {"explicit", FLAG_EXPLICIT, true},
        {"mutable", FLAG_MUTABLE, true},
    };
    if (token->kind != TOKEN_NAME || is_identifier(token))
        return 0;
    for (size_t i = 0; i < COUNT(table); i++)
        if ((translation.is_cuda || !table[i].is_cuda) &&
            is_among(token, table[i].words))
            return table[i].flag;
    return !translation.is_cuda && token_is(token, "auto") ? FLAG_REGISTER : 0;
}

static bool is_basic_word(const Token *token) {
    return is_among(token, basic_words) ||
           (translation.is_cuda && is_among(token, cuda_basic_words));
}

// Where a type that is one word or one name ends; NULL if there is none.
static __attribute__((nonnull)) const Token *
after_simple_type(const Token *token) {
    if (is_basic_word(token))
        return token + 1;
    if (translation.is_cuda && token_is(token, "decltype") &&
        token_is(token + 1, "("))
        return after_brackets(token + 1);
    const Token *after = token;
    const Entity *entity = peek_entity(token, &after);
    return entity && entity->kind == ENTITY_TYPE ? after : NULL;
}

bool starts_type(const Token *token) {
    return after_simple_type(token) || qualifier_of(token) ||
           is_among(token,
                    "struct union enum typeof __typeof __typeof__ __auto_type "
                    "__builtin_va_list _Complex _Atomic __int128") ||
           (translation.is_cuda && is_among(token, "class auto typename"));
}

// After a type in C++, whether this is (*p)[3] or (*f)(int), and not the
// operand of a cast.
static bool opens_declarator(const Token *opening) {
    return is_among(opening + 1, "* &") &&
           is_among(after_brackets(opening), "( [");
}

bool starts_type_name(const Token *token) {
    const Token *after = translation.is_cuda ? after_simple_type(token) : NULL;
    if (!after)
        return starts_type(token) || is_among(token, "__attribute__");
    return !token_is(after, "{") &&
           (!token_is(after, "(") || opens_declarator(after));
}

bool starts_declaration(const Token *token) {
    if (flag_of(token) || starts_attribute(token) || starts_type_name(token))
        return true;
    // T (x) = 1 declares x.
    const Token *after = after_simple_type(token);
    return after && token_is(after, "(") &&
           is_identifier(after + 1 + is_among(after + 1, "* &")) &&
           token_is(after + 2 + is_among(after + 1, "* &"), ")") &&
           is_among(after_brackets(after), "= [ ( ;");
}

// The basic words of one declaration.
typedef struct {
    TypeKind kind; // TYPE_PLACEHOLDER until one is named
    unsigned longs, shorts, signs;
    bool is_unsigned;
} BasicWords;

static bool has_words(const BasicWords *words) {
    return words->kind != TYPE_PLACEHOLDER || words->longs || words->shorts ||
           words->signs;
}

static void add_basic_word(BasicWords *words) {
    static const TypeKind kinds[] = {TYPE_VOID,  TYPE_BOOL, TYPE_BOOL,
                                     TYPE_CHAR,  TYPE_INT,  TYPE_FLOAT,
                                     TYPE_DOUBLE};
    const Token *token = take_token();
    if (is_among(token, "wchar_t char16_t char32_t"))
        refuse_at(token->at, "the type %s", token->text);
    int index =
        word_index("void _Bool bool char int float double", token->text);
    if (index >= 0 && words->kind != TYPE_PLACEHOLDER)
        error_at(token->at, "a declaration has one type, but '%s' is a second",
                 token->text);
    if (index >= 0)
        words->kind = kinds[index];
    else if (token_is(token, "long"))
        words->longs++;
    else if (token_is(token, "short"))
        words->shorts++;
    else
        words->signs++;
    words->is_unsigned = words->is_unsigned || token_is(token, "unsigned");
}

static const Type *type_of_words(const BasicWords *words, Location at) {
    TypeKind kind = words->kind == TYPE_PLACEHOLDER ? TYPE_INT : words->kind;
    if (kind == TYPE_DOUBLE && words->longs == 1)
        refuse_at(at, "long double");
    if (words->signs > 1 || words->longs + 2 * words->shorts > 2 ||
        (kind != TYPE_INT && (words->longs || words->shorts)) ||
        (kind != TYPE_INT && kind != TYPE_CHAR && words->signs))
        error_at(at, "these words do not make a type together");
    if (kind == TYPE_CHAR && words->signs)
        kind = TYPE_SIGNED_CHAR;
    if (words->shorts || words->longs)
        kind = words->shorts       ? TYPE_SHORT
               : words->longs == 1 ? TYPE_LONG
                                   : TYPE_LONG_LONG;
    return basic_type(kind + words->is_unsigned);
}

// The type that a variable or a member was declared with, if that is what this
// is.
static const Type *declared_type(const Expression *value) {
    if (value->kind == EXPRESSION_DEREFERENCE &&
        value->left->type->is_reference)
        return value->left->type;
    if (value->kind == EXPRESSION_MEMBER)
        return value->member->type;
    return value->kind == EXPRESSION_VARIABLE ? value->type : NULL;
}

static const Type *parse_typeof(void) {
    bool is_decltype = token_is(take_token(), "decltype");
    if (parser.in_signature) {
        skip_brackets();
        return placeholder(-1);
    }
    bool was_in_angles = parser.in_angles;
    parser.in_angles = false;
    expect_token("(");
    if (is_decltype && looking_at("auto"))
        refuse_at(here(), "decltype(auto)");
    const Type *type;
    if (!is_decltype && starts_type_name(parser.token)) {
        type = parse_type_name();
    } else {
        Expression *value = parse_unevaluated(parse_expression);
        type = value->kind == EXPRESSION_OVERLOADS ? as_value(value)->type->base
                                                   : value->type;
        if (is_decltype && !value->is_parenthesised && declared_type(value))
            type = declared_type(value);
        else if (is_decltype && value->is_lvalue)
            type = reference_to(type);
    }
    expect_token(")");
    parser.in_angles = was_in_angles;
    return type;
}

static const Type *parse_auto(void) {
    take_token();
    if (!parser.in_lambda_parameters)
        return placeholder(0);
    const Entity *bound =
        look_in(parser.scope->parent, intern_format("auto %u", ++parser.autos));
    if (bound)
        return bound->type;
    parser.in_signature = true;
    return placeholder((int)parser.autos);
}

static const Type *parse_named_type(void) {
    consume_cuda("typename");
    const Token *after;
    const Entity *entity = peek_entity(parser.token, &after);
    if (entity && entity->type && entity->type->kind == TYPE_PLACEHOLDER &&
        token_is(after, "::")) {
        for (parser.token = after; consume("::");)
            expect_identifier("the name of a type");
        return placeholder(-1);
    }
    Name name = read_name("a type");
    if (!entity && looking_at("(") &&
        token_is(after_brackets(parser.token), "{"))
        error_at(name.at,
                 "the function '%s' needs a return type, such as void, before "
                 "its name",
                 name.text);
    if (!entity && parser.body && token_is(parser.token - 2, "__shared__") &&
        is_among(parser.token, "[ ;"))
        error_at(name.at, "'%s' needs a type, such as float, before it",
                 name.text);
    if (!entity)
        report_undeclared(&name, "type");
    if (entity->kind != ENTITY_TYPE)
        error_at(name.at, "expected a type, but '%s' is not one", name.text);
    check_access(entity->scope, entity->access, name.text, name.at);
    return entity->alias ? parse_alias_instance(entity, name.at) : entity->type;
}

// A type that is not made of basic words.
static const Type *parse_other_type(bool *defines_type) {
    if (is_among(parser.token, "struct union") ||
        (translation.is_cuda && looking_at("class")))
        return parse_record(defines_type);
    if (looking_at("enum"))
        return parse_enum(defines_type);
    if (is_among(parser.token, "typeof __typeof __typeof__") ||
        (translation.is_cuda && looking_at("decltype")))
        return parse_typeof();
    if (is_among(parser.token, "auto __auto_type"))
        return parse_auto();
    if (consume("__builtin_va_list"))
        return pointer_to(basic_type(TYPE_CHAR));
    return parse_named_type();
}

const Type *parse_simple_type(void) {
    BasicWords words = {.kind = TYPE_PLACEHOLDER};
    Location at = here();
    if (!is_basic_word(parser.token))
        return parse_other_type(&(bool){false});
    add_basic_word(&words);
    return type_of_words(&words, at);
}

// Constructors, destructors and conversions have no type before their names.
static bool at_special_member(void) {
    const Token *token = parser.token;
    const Scope *scope = pass_qualifier(&token);
    scope = scope ? scope : declaring_scope();
    if (!scope->type || !translation.is_cuda)
        return false;
    return is_among(token, "~ operator") ||
           (token->text == scope->name && token_is(token + 1, "(") &&
            !is_among(token + 2, "* &"));
}

// After a struct's closing brace, another type means that a ; was forgotten.
static void check_second_type(const Specifiers *specifiers) {
    if (specifiers->defines_type)
        expect_token(";");
    error_at(here(), "a declaration has one type, but '%s' is a second",
             parser.token->text);
}

Specifiers parse_specifiers(void) {
    Specifiers specifiers = {0};
    BasicWords words = {.kind = TYPE_PLACEHOLDER};
    unsigned qualifiers = 0;
    Location at = here();
    enter_construct();
    for (;;) {
        bool has_type = specifiers.type || has_words(&words);
        if (specifiers.defines_type &&
            here().line != parser.token[-1].at.line &&
            (starts_attribute(parser.token) || flag_of(parser.token)))
            expect_token(";");
        if (consume_attributes(&specifiers.attributes) ||
            consume("__extension__"))
            continue;
        if (qualifier_of(parser.token))
            qualifiers |= consume_qualifiers();
        else if (flag_of(parser.token))
            specifiers.attributes.flags |= flag_of(take_token());
        else if (is_basic_word(parser.token) && specifiers.type)
            check_second_type(&specifiers);
        else if (is_basic_word(parser.token))
            add_basic_word(&words);
        else if (has_type || at_special_member())
            break;
        else
            specifiers.type = parse_other_type(&specifiers.defines_type);
    }
    if (specifiers.defines_type &&
        is_among(parser.token, "struct union enum template"))
        expect_token(";");
    if (has_words(&words))
        specifiers.type = type_of_words(&words, at);
    if (specifiers.type && !specifiers.type->is_reference)
        specifiers.type = qualified(specifiers.type, qualifiers);
    leave_construct();
    return specifiers;
}
