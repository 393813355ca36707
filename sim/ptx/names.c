// Names, in nested scopes. One table holds them all, keyed by scope and text.
#include "ptx/parser.h"
#include <ctype.h>

void open_scope(Parser *p) {
    *PUSH(p->parent_scopes) = p->scope;
    p->scope = (unsigned)p->parent_scopes.count;
}

void close_scope(Parser *p) {
    p->scope = p->parent_scopes.items[p->scope - 1];
}

static Name *slot_for(Parser *p, const char *text, size_t length,
                      unsigned scope, bool is_range) {
    uint64_t hash = scope * 0x9E3779B97F4A7C15u;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)text[i]) * 0x100000001B3u;
    for (hash ^= hash >> 32;; hash++) {
        Name *name = &p->names[hash & (p->name_capacity - 1)];
        if (!name->text ||
            (name->scope == scope && (name->count > 0) == is_range &&
             strncmp(name->text, text, length) == 0 && !name->text[length]))
            return name;
    }
}

static void insert(Parser *p, Name name) {
    *slot_for(p, name.text, strlen(name.text), name.scope, name.count > 0) =
        name;
}

static void grow_table(Parser *p) {
    Name *old = p->names;
    size_t old_capacity = p->name_capacity;
    p->name_capacity = old ? 2 * old_capacity : 256;
    p->names = allocate(p->name_capacity * sizeof(Name));
    for (size_t i = 0; old && i < old_capacity; i++)
        if (old[i].text)
            insert(p, old[i]);
    free(old);
}

void declare(Parser *p, const char *text, Operand meaning, unsigned count) {
    if (2 * ++p->name_count > p->name_capacity)
        grow_table(p);
    insert(p, (Name){text, p->scope, count, meaning});
}

// %r12 may be register 12 of a range declared as %r<20>.
static bool look_in(Parser *p, const char *text, unsigned scope,
                    Operand *meaning) {
    size_t length = strlen(text), stem = length;
    Name *name = slot_for(p, text, length, scope, false);
    if (name->text) {
        *meaning = name->meaning;
        return true;
    }
    while (stem > 0 && isdigit((unsigned char)text[stem - 1]))
        stem--;
    name = slot_for(p, text, stem, scope, true);
    uint64_t number = strtoull(text + stem, NULL, 10);
    if (stem == length || !name->text || number >= name->count)
        return false;
    *meaning = name->meaning;
    meaning->index += number;
    return true;
}

bool look_up(Parser *p, const char *text, unsigned scope, Operand *meaning) {
    while (p->names) {
        if (look_in(p, text, scope, meaning))
            return true;
        if (scope == 0)
            break;
        scope = p->parent_scopes.items[scope - 1];
    }
    return false;
}

// A label in an inner scope hides an outer one even before it is reached, so
// everything but registers waits for the end of the module.
void resolve_later(Parser *p, Operand *operand, bool is_callee) {
    if (operand->kind == OTHER_NAME)
        *PUSH(p->pending) = (Pending){operand, p->scope, is_callee};
}

void resolve_pending(Parser *p) {
    EACH (use, p->pending) {
        Operand meaning, *operand = use->operand;
        if (!look_up(p, operand->name, use->scope, &meaning))
            continue;
        operand->kind = meaning.kind;
        if (meaning.kind == VARIABLE) {
            operand->variable = meaning.variable;
        } else if (meaning.kind == FUNCTION) {
            operand->function = meaning.function;
            operand->function->address_is_taken |= !use->is_callee;
        } else {
            operand->index = meaning.index;
        }
    }
}
