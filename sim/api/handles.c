#include "api/api.h"

// The low bits say what kind of thing it is, and keep handles clear of the
// special streams, which are 0, 1 and 2. Above them are its place in the table,
// and how often that place has been used before.
#define KIND_BITS 4
#define PLACE_BITS 28

typedef struct {
    uint64_t handle;
    void *object;
} Entry;

static LIST(Entry) entries;
static LIST(size_t) vacant;

static size_t place_of(uint64_t handle) {
    return (handle >> KIND_BITS) % (1u << PLACE_BITS) - 1;
}

uint64_t handle_make(HandleKind kind, void *object) {
    if (!vacant.count) {
        *PUSH(vacant) = entries.count;
        (void)PUSH(entries);
    }
    size_t place = vacant.items[--vacant.count];
    Entry *entry = &entries.items[place];
    uint64_t uses =
        entry->handle ? (entry->handle >> KIND_BITS >> PLACE_BITS) + 1 : 0;
    *entry =
        (Entry){(uses << PLACE_BITS | (place + 1)) << KIND_BITS | kind, object};
    return entry->handle;
}

void *handle_find(HandleKind kind, uint64_t handle) {
    size_t place = place_of(handle);
    bool is_ours = handle % (1 << KIND_BITS) == kind && place < entries.count &&
                   entries.items[place].handle == handle;
    return is_ours ? entries.items[place].object : NULL;
}

void handle_forget(uint64_t handle) {
    entries.items[place_of(handle)].object = NULL;
    *PUSH(vacant) = place_of(handle);
}
