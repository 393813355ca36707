#include "compiler/store.h"

static Arena arena;

void *compiler_take(size_t bytes) {
    return arena_take(&arena, bytes);
}

typedef struct {
    const char *text;
    uint32_t length, hash;
} Interned;

static struct {
    Interned *slots;
    uint32_t count, capacity;
} strings;

// FNV-1a
static uint32_t hash_of_bytes(const char *text, size_t length) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)text[i]) * 16777619u;
    return hash;
}

static Interned *slot_for(Interned wanted) {
    for (uint32_t i = wanted.hash;; i++) {
        Interned *slot = &strings.slots[i & (strings.capacity - 1)];
        if (!slot->text ||
            (slot->hash == wanted.hash && slot->length == wanted.length &&
             memcmp(slot->text, wanted.text, wanted.length) == 0))
            return slot;
    }
}

static void grow_strings(void) {
    Interned *old = strings.slots;
    uint32_t old_capacity = strings.capacity;
    strings.capacity = old_capacity ? 2 * old_capacity : 8192;
    strings.slots = allocate(strings.capacity * sizeof *old);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i].text)
            *slot_for(old[i]) = old[i];
    free(old);
}

const char *intern_bytes(const char *text, size_t length) {
    if (strings.count >= strings.capacity / 2)
        grow_strings();
    Interned wanted = {text, length, hash_of_bytes(text, length)};
    Interned *slot = slot_for(wanted);
    if (!slot->text) {
        *slot = wanted;
        slot->text = arena_string(&arena, text, length);
        strings.count++;
    }
    return slot->text;
}

const char *intern(const char *text) {
    return intern_bytes(text, strlen(text));
}

const char *intern_format(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&text, format, arguments);
    va_end(arguments);
    const char *interned = intern(text.chars ? text.chars : "");
    text_free(&text);
    return interned;
}

typedef struct MapEntry {
    const void *key;
    void *value;
} MapEntry;

static MapEntry *entry_for(const Map *map, const void *key) {
    uint32_t hash = ((uint64_t)(uintptr_t)key * 0x9e3779b97f4a7c15u) >> 32;
    for (;; hash++) {
        MapEntry *entry = &map->entries[hash & (map->capacity - 1)];
        if (entry->key == key || !entry->key)
            return entry;
    }
}

static void grow_map(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 8;
    map->entries = compiler_take(map->capacity * sizeof(MapEntry));
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *entry_for(map, old.entries[i].key) = old.entries[i];
}

void *map_get(const Map *map, const void *key) {
    return map->capacity ? entry_for(map, key)->value : NULL;
}

void map_put(Map *map, const void *key, void *value) {
    if (map->count >= map->capacity / 2)
        grow_map(map);
    MapEntry *entry = entry_for(map, key);
    map->count += !entry->key;
    *entry = (MapEntry){key, value};
}
