// How reports speak of the CPU's own memory.
#include "checks/checks.h"

const Allocation *pointed_to_from(uint64_t address) {
    uint64_t pointer;
    const Allocation *home = peek_host(address, &pointer, sizeof pointer)
                                 ? memory_at(pointer)
                                 : NULL;
    return home && !home->is_freed ? home : NULL;
}

// C gives a function's static variable a name such as table.1.
static const char *variable_name(const char *symbol) {
    const char *name = plain_name(symbol);
    return words("%.*s", (int)strcspn(name, "."), name);
}

const char *host_object_words(const HostObject *object) {
    uint64_t size = object->size;
    if (object->kind == HEAP_BLOCK)
        return words("a buffer of %ju bytes on the CPU's heap", size);
    if (object->kind == STACK_FRAME)
        return "a local variable on the CPU's stack";
    return words("the host's %svariable '%s' (%ju bytes)",
                 object->kind == LOCAL_VARIABLE ? "local " : "",
                 variable_name(object->name), size);
}
