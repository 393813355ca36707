// Gives variables and functions what a -G build's debug information says about
// them: the shapes of arrays, and the names and places of local variables.
#include "ptx/dwarf.h"
#include "ptx/parser.h"
#include <ctype.h>

// Types are followed no deeper than this, for damaged ones may form a loop.
#define MAX_TYPE_DEPTH 12

unsigned vector_type_size(const char *text) {
    static const struct {
        const char *name;
        unsigned size;
    } members[] = {{"char", 1}, {"short", 2}, {"int", 4},   {"longlong", 8},
                   {"long", 8}, {"float", 4}, {"double", 8}};
    text += *text == 'u';
    for (size_t i = 0; i < COUNT(members); i++) {
        if (!starts_with(text, members[i].name))
            continue;
        const char *count = text + strlen(members[i].name);
        if ((*count == '2' || *count == '4') &&
            !isalnum((unsigned char)count[1]) && count[1] != '_')
            return members[i].size * (*count - '0');
    }
    return 0;
}

// Entries that stand within another, at any depth.
typedef struct {
    const Entry *items;
    size_t count;
} Entries;

static Entries within(const Dwarf *dwarf, const Entry *parent) {
    const Entry *last = parent,
                *end = dwarf->entries.items + dwarf->entries.count;
    while (last + 1 < end && last[1].depth > parent->depth)
        last++;
    return (Entries){parent + 1, last - parent};
}

static bool is_pointer(const Entry *type) {
    return type->tag == POINTER_TYPE || type->tag == REFERENCE_TYPE ||
           type->tag == RVALUE_REFERENCE_TYPE;
}

// Leaves the size 0 if it is not known.
static void measure(const Dwarf *dwarf, const Entry *type, Declaration *shape) {
    uint64_t counts[MAX_RANK], size = 0;
    for (int depth = 0; type && !size && depth < MAX_TYPE_DEPTH; depth++) {
        size = is_pointer(type) ? 8 : type->tag == ARRAY_TYPE ? 0 : type->size;
        Entries ranges =
            type->tag == ARRAY_TYPE ? within(dwarf, type) : (Entries){0};
        EACH (range, ranges) {
            if (shape->rank == MAX_RANK)
                return;
            counts[shape->rank++] = range->count;
        }
        type = dwarf_entry(dwarf, type->type);
    }
    for (unsigned i = shape->rank; i-- > 0; size *= counts[i]) {
        if (!size)
            return;
        shape->strides[i] = size;
    }
    shape->size = size;
}

static const Entry *described(const Dwarf *dwarf, const Entry *entry) {
    const Entry *origin = dwarf_entry(dwarf, entry->origin);
    return origin && !entry->type ? origin : entry;
}

static Declaration declaration_of(Parser *p, const Dwarf *dwarf,
                                  const Entry *entry) {
    Declaration declaration = {.offset = entry->offset};
    entry = described(dwarf, entry);
    if (!entry->name || !*entry->name)
        return declaration;
    declaration.name =
        arena_string(&p->module->arena, entry->name, strlen(entry->name));
    measure(dwarf, dwarf_entry(dwarf, entry->type), &declaration);
    return declaration;
}

// Structs nested more deeply than the budget allows might have any size.
static void note_sizes(const Dwarf *dwarf, uint32_t position,
                       Function *function, int *budget) {
    const Entry *type = dwarf_entry(dwarf, position);
    if (!type || function->struct_sizes == UINT32_MAX)
        return;
    if (--*budget < 0) {
        function->struct_sizes = UINT32_MAX;
        return;
    }
    if (type->tag != STRUCT_TYPE && type->tag != CLASS_TYPE &&
        type->tag != UNION_TYPE) {
        note_sizes(dwarf, type->type, function, budget);
        return;
    }
    bool is_vector = type->name && vector_type_size(type->name);
    if (type->size < 32)
        *(is_vector ? &function->vector_sizes : &function->struct_sizes) |=
            1u << type->size;
    Entries members = is_vector ? (Entries){0} : within(dwarf, type);
    EACH (member, members)
        if (member->tag == MEMBER && member->depth == type->depth + 1)
            note_sizes(dwarf, member->type, function, budget);
}

static Function *function_of(Parser *p, const Dwarf *dwarf,
                             const Entry *entry) {
    for (int i = 0; entry && !entry->linkage_name && i < MAX_TYPE_DEPTH; i++)
        entry = dwarf_entry(dwarf, entry->origin);
    Operand meaning;
    return entry && entry->linkage_name &&
                   look_up(p, entry->linkage_name, 0, &meaning) &&
                   meaning.kind == FUNCTION
               ? meaning.function
               : NULL;
}

static bool is_local(const Entry *entry) {
    return entry->symbol && starts_with(entry->symbol, "__local_depot");
}

static void describe_function(Parser *p, const Dwarf *dwarf,
                              const Entry *entry) {
    Function *function = function_of(p, dwarf, entry);
    if (!function)
        return;
    Entries contents = within(dwarf, entry);
    EACH (variable, contents) {
        if (variable->tag != VARIABLE_ENTRY &&
            variable->tag != FORMAL_PARAMETER)
            continue;
        int budget = 200;
        note_sizes(dwarf, described(dwarf, variable)->type, function, &budget);
        Declaration local = is_local(variable)
                                ? declaration_of(p, dwarf, variable)
                                : (Declaration){0};
        if (local.size && local.offset + local.size <= function->local_bytes)
            *PUSH(function->locals) = local;
    }
}

static void describe_array(Parser *p, const Dwarf *dwarf, const Entry *entry) {
    Declaration array = declaration_of(p, dwarf, entry);
    if (array.rank < 2)
        return;
    EACH (variable, p->module->variables)
        if (same((*variable)->name, entry->symbol) && array.strides[0] &&
            (*variable)->size == array.size)
            (*variable)->declaration =
                arena_copy(&p->module->arena, &array, sizeof array);
}

void read_declarations(Parser *p) {
    if (!p->debug_abbrev || !p->debug_info)
        return;
    Dwarf dwarf = {0};
    dwarf_read(&dwarf, p->debug_abbrev, p->debug_info);
    EACH (entry, dwarf.entries) {
        if (entry->tag == SUBPROGRAM)
            describe_function(p, &dwarf, entry);
        else if (entry->tag == VARIABLE_ENTRY && entry->symbol &&
                 !is_local(entry))
            describe_array(p, &dwarf, entry);
    }
    dwarf_free(&dwarf);
}

void parse_declaration(Parser *p) {
    Operand meaning;
    if (!look_up(p, expect_word(p), p->scope, &meaning) ||
        meaning.kind != VARIABLE) {
        refuse(p, "a pragma describes a variable that is not declared");
        return;
    }
    Variable *variable = meaning.variable;
    expect(p, ",");
    Declaration declaration = {.name = expect_word(p),
                               .offset = variable->offset,
                               .size = variable->size};
    while (declaration.rank < MAX_RANK && skip_if(p, ","))
        declaration.strides[declaration.rank++] =
            larger(expect_count(p, variable->size), 1);
    expect(p, ";");
    variable->declaration =
        arena_copy(&p->module->arena, &declaration, sizeof declaration);
}
