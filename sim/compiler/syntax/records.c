// Structs, classes and unions: their tags and their layout.
#include "compiler/syntax/declarations.h"

Type *new_record(const char *name, Location at) {
    Type *type = copy_type(basic_type(TYPE_RECORD));
    Record *record = type->record = NEW(Record);
    *record = (Record){.name = name,
                       .location = at,
                       .local_name = local_type_name(at),
                       .scope = new_scope(SCOPE_RECORD, parser.scope)};
    record->scope->name = name;
    record->scope->type = type;
    return type;
}

void add_member(const Type *type, Member member) {
    Record *record = type->record;
    size_t index = record->members.count;
    member.access = record->scope->access;
    *PUSH(record->members) = member;
    if (member.name) {
        declare_name(record->scope, ENTITY_FIELD, member.name, member.location)
            ->index = index;
    } else if (!member.is_bit_field) {
        EACH (inner, member.type->record->scope->entities)
            if ((*inner)->kind == ENTITY_FIELD)
                declare_name(record->scope, ENTITY_FIELD, (*inner)->name,
                             (*inner)->location)
                    ->index = index;
    }
}

// A bit-field may not straddle a boundary of its type. Gives the next free bit.
static uint64_t place_bit_field(Member *member, uint64_t bit) {
    uint64_t unit = 8 * size_of(member->type);
    if (!member->bit_width || bit % unit + member->bit_width > unit)
        bit = round_up(bit, unit);
    member->offset = bit / unit * (unit / 8);
    member->bit_offset = (unsigned)(bit % unit);
    return bit + member->bit_width;
}

static void check_nesting(Record *record, const Member *member) {
    const Type *element = innermost_element(member->type);
    unsigned depth =
        member->type->depth + (is_record(element) ? element->record->depth : 0);
    record->depth = (unsigned)larger(record->depth, depth + 1);
    if (record->depth > MAX_TYPE_DEPTH)
        refuse_at(member->location, "types nested more than %d deep",
                  MAX_TYPE_DEPTH);
}

void lay_out(Record *record) {
    uint64_t next_bit = 0, bits = 0;
    EACH (member, record->members) {
        uint64_t alignment =
            larger(record->is_packed ? 1 : alignment_of(member->type),
                   member->alignment);
        if (record->packing)
            alignment = smaller(alignment, record->packing);
        if (record->is_union)
            next_bit = 0;
        if (member->is_bit_field && (record->is_packed || record->packing))
            refuse_at(member->location, "bit-fields in a packed struct");
        if (member->is_bit_field) {
            next_bit = place_bit_field(member, next_bit);
        } else {
            member->offset = round_up(round_up(next_bit, 8) / 8, alignment);
            next_bit = 8 * (member->offset + size_of(member->type));
        }
        if (next_bit / 8 > MAX_OBJECT_BYTES)
            refuse_at(member->location, "structs of more than a terabyte");
        if (member->name || !member->is_bit_field)
            record->alignment = larger(record->alignment, alignment);
        bits = larger(bits, next_bit);
        check_nesting(record, member);
    }
    record->alignment = larger(record->alignment, 1);
    uint64_t bytes = larger(round_up(bits, 8) / 8, translation.is_cuda);
    record->size = round_up(bytes, record->alignment);
    record->is_complete = true;
    record->is_being_defined = false;
}

const Type *find_tag(const Name *tag, TypeKind kind, bool declares_here) {
    const Scope *scope = tag->qualifier ? tag->qualifier : declaring_scope();
    const Entity *entity = declares_here    ? map_get(&scope->tags, tag->text)
                           : tag->qualifier ? find(tag)
                                            : look_up_tag(tag->text);
    if (!entity && tag->qualifier)
        report_undeclared(tag, "type");
    if (entity && (!entity->type || entity->type->kind != kind)) {
        note_at(entity->location, "it is declared here");
        error_at(tag->at, "'%s' is not %s", tag->text,
                 kind == TYPE_ENUM ? "an enum" : "a struct or a union");
    }
    return entity ? entity->type : NULL;
}

// Inside a class, member functions are read once all its members are known.
static void read_member_functions(void) {
    Symbols functions = translation.unread_members;
    translation.unread_members = (Symbols){0};
    EACH (function, functions)
        read_body(*function, (*function)->location);
    free((void *)functions.items);
}

static void parse_members(const Type *type, Attributes *attributes) {
    Record *record = type->record;
    if (record->is_complete || record->is_being_defined) {
        if (!is_builtin(record->location))
            note_at(record->location, "the first definition is here");
        error_at(parser.token[-1].at, "'%s' is already defined%s", record->name,
                 is_builtin(record->location) ? " by the library" : "");
    }
    record->is_being_defined = true;
    record->location = parser.token[-1].at;
    Scope *outer = parser.scope;
    // In C, what is declared inside a struct belongs outside it.
    if (translation.is_cuda)
        parser.scope = record->scope;
    translation.open_classes++;
    const Token *opening = take_token();
    record->packing = opening->packing;
    while (!looking_at("}") && parser.token->kind != TOKEN_END)
        parse_member_declaration(type);
    expect_closing(opening);
    parser.scope = outer;
    if (is_among(parser.token, "__attribute__ __align__"))
        consume_attributes(attributes);
    record->alignment = attributes->alignment;
    record->is_packed = attributes->flags & FLAG_PACKED;
    lay_out(record);
    complete_class(type);
    if (!--translation.open_classes)
        read_member_functions();
}

static const Type *tagged_record(const Name *tag, bool is_union) {
    bool declares_here =
        looking_at("{") ||
        (looking_at(";") &&
         !(translation.is_cuda && token_is(parser.token - 3, "friend")));
    const Type *type = find_tag(tag, TYPE_RECORD, declares_here);
    if (type && type->record->is_union != is_union)
        error_at(tag->at, "'%s' is a %s", tag->text,
                 is_union ? "struct" : "union");
    if (type)
        return type;
    Scope *inner = parser.scope;
    while (!declares_here && parser.scope->kind != SCOPE_NAMESPACE &&
           (parser.scope->kind != SCOPE_BLOCK || !parser.body))
        leave_scope();
    type = new_record(tag->text, tag->at);
    type->record->is_union = is_union;
    declare_tag(declaring_scope(), tag->text, tag->at, type);
    parser.scope = inner;
    return type;
}

const Type *parse_record(bool *defines_type) {
    const Token *keyword = take_token();
    bool is_union = token_is(keyword, "union");
    Attributes attributes = {0};
    consume_attributes(&attributes);
    Name tag = {.at = keyword->at};
    if (!looking_at("{") && !looking_at(":"))
        tag = read_name("a name or '{'");
    if (looking_at("final") && (next_is("{") || next_is(":")))
        consume_cuda("final");
    if (translation.is_cuda && is_among(parser.token, ": extends"))
        refuse_at(here(), "inheritance");
    if (translation.is_cuda && looking_at("<"))
        refuse_at(here(), "class templates");
    const Type *type =
        tag.text ? tagged_record(&tag, is_union) : new_record(NULL, tag.at);
    type->record->is_union = is_union;
    if (!looking_at("{"))
        return type;
    *defines_type = true;
    type->record->scope->access =
        token_is(keyword, "class") ? ACCESS_PRIVATE : ACCESS_PUBLIC;
    parse_members(type, &attributes);
    return type;
}
