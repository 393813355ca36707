// Enumerations.
#include "compiler/syntax/declarations.h"

static Type *new_enum(const Name *tag, bool is_scoped, const Type *fixed) {
    Type *type = copy_type(basic_type(TYPE_ENUM));
    const Type *underlying = fixed ? unqualified(fixed) : basic_type(TYPE_INT);
    type->enumeration = NEW(Enumeration);
    *type->enumeration =
        (Enumeration){.name = tag->text,
                      .local_name = local_type_name(tag->at),
                      .underlying = underlying,
                      .promotion = underlying,
                      .scope = new_scope(SCOPE_ENUM, parser.scope),
                      .is_scoped = is_scoped,
                      .is_fixed = fixed || is_scoped};
    type->enumeration->scope->name = tag->text;
    if (tag->text)
        declare_tag(declaring_scope(), tag->text, tag->at, type);
    return type;
}

static bool fits_int(int64_t value) {
    return value >= INT32_MIN && value <= INT32_MAX;
}

static void check_range(const Type *type, int64_t value, const Token *name) {
    unsigned bits = 8 * (unsigned)size_of(type);
    if (bits == 64)
        return;
    int64_t lowest = is_signed(type) ? -((int64_t)1 << (bits - 1)) : 0;
    if (value < lowest || value >= lowest + ((int64_t)1 << bits))
        error_at(name->at, "the value of '%s', %lld, does not fit in '%s'",
                 name->text, (long long)value, type_words(type));
}

// Until the closing brace, an enumerator is a plain integer.
static void declare_enumerator(const Enumeration *enumeration, Scope *outer,
                               const Token *name, int64_t value) {
    const Type *type =
        basic_type(fits_int(value)                    ? TYPE_INT
                   : value > 0 && value <= UINT32_MAX ? TYPE_UNSIGNED
                                                      : TYPE_LONG);
    if (enumeration->is_fixed) {
        type = enumeration->underlying;
        check_range(type, value, name);
    }
    Expression *node =
        constant_node((Constant){.integer = (uint64_t)value}, type, name->at);
    declare_name(enumeration->scope, ENTITY_VALUE, name->text, name->at)
        ->value = node;
    if (!enumeration->is_scoped)
        declare_name(outer, ENTITY_VALUE, name->text, name->at)->value = node;
}

// As gcc does, unless the program has chosen.
static void choose_underlying(Enumeration *enumeration, int64_t lowest,
                              int64_t highest) {
    bool is_small = fits_int(lowest) && fits_int(highest);
    TypeKind kind = lowest < 0 ? (is_small ? TYPE_INT : TYPE_LONG)
                               : (highest <= UINT32_MAX ? TYPE_UNSIGNED
                                                        : TYPE_UNSIGNED_LONG);
    enumeration->underlying = basic_type(kind);
    enumeration->promotion =
        basic_type(translation.is_cuda && is_small ? TYPE_INT : kind);
}

static void parse_enumerators(const Type *type) {
    Enumeration *enumeration = type->enumeration;
    Scope *inner = parser.scope, *outer = declaring_scope();
    int64_t value = 0, lowest = 0, highest = 0;
    const Token *opening = take_token();
    parser.scope = translation.is_cuda ? enumeration->scope : inner;
    while (!looking_at("}")) {
        const Token *name = expect_identifier("the name of an enumerator");
        skip_attributes();
        if (consume("="))
            value = parse_integer("the value of an enumerator");
        declare_enumerator(enumeration, outer, name, value);
        lowest = value < lowest ? value : lowest;
        highest = value > highest ? value : highest;
        value = (int64_t)((uint64_t)value + 1);
        if (!consume(","))
            break;
    }
    expect_closing(opening);
    parser.scope = inner;
    if (!enumeration->is_fixed)
        choose_underlying(enumeration, lowest, highest);
    enumeration->is_complete = true;
    EACH (entity, enumeration->scope->entities) {
        Expression *node = (*entity)->value;
        if (node && (translation.is_cuda || node->type->kind != TYPE_INT))
            node->type = type;
    }
}

static void refuse_packing(void) {
    Attributes attributes = {0};
    if (looking_at("__attribute__") || looking_at("["))
        consume_attributes(&attributes);
    if (attributes.flags & FLAG_PACKED)
        refuse_at(here(), "packed enums");
}

const Type *parse_enum(bool *defines_type) {
    Name tag = {.at = take_token()->at};
    bool is_scoped = consume_cuda("class") || consume_cuda("struct");
    refuse_packing();
    if (!looking_at("{") && !looking_at(":"))
        tag = read_name("a name or '{'");
    const Type *fixed = NULL;
    if (translation.is_cuda && looking_at(":") &&
        starts_type(parser.token + 1)) {
        Location at = take_token()->at;
        fixed = parse_specifiers().type;
        if (!fixed || !is_integer(fixed) || fixed->kind == TYPE_ENUM)
            error_at(at, "an enum's underlying type must be an integer");
    }
    const Type *type =
        tag.text ? find_tag(&tag, TYPE_ENUM, is_among(parser.token, "{ ;"))
                 : NULL;
    if (translation.is_cuda && !type && !looking_at("{") && !fixed &&
        !is_scoped)
        error_at(tag.at, "this enum has not been defined");
    if (!type)
        type = new_enum(&tag, is_scoped, fixed);
    if (!looking_at("{"))
        return type;
    if (type->enumeration->is_complete)
        error_at(tag.at, "'%s' is already defined", tag.text);
    *defines_type = true;
    parse_enumerators(type);
    refuse_packing();
    return type;
}
