// The program's memory, which is this process's, and what each address in it
// belongs to.
#include "linux/linux.h"
#include <sys/uio.h>
#include <unistd.h>

const void *host_source(uint64_t address, UNUSED uint64_t size) {
    return (const void *)address;
}

void *host_destination(uint64_t address, UNUSED uint64_t size) {
    return (void *)address;
}

// Native code's writes are not seen, so all its memory counts as written.
uint8_t *host_marks(UNUSED uint64_t address, UNUSED uint64_t size) {
    return NULL;
}

void unset_host_bytes(UNUSED uint64_t address, UNUSED uint64_t size) {
}

bool peek_host(uint64_t address, void *to, size_t size) {
    struct iovec here = {to, size}, there = {(void *)address, size};
    return process_vm_readv(getpid(), &here, 1, &there, 1, 0) == (ssize_t)size;
}

// Linux gives pages only as they are touched, so if it refuses, a GPU's driver
// would have too.
void explain_shortage(UNUSED const Trace *trace, UNUSED uint64_t size) {
}

HostObject host_object_at(uint64_t address) {
    HostObject found = heap_block_at(address);
    if (!found.kind && !is_python())
        found = image_variable_at(address);
    return found.kind || is_python() ? found : stack_object_at(address);
}

// A temporary, which has no record, may have the place of a variable that is in
// scope but not yet in use, or no longer.
bool is_certain(const HostObject *object) {
    if (object->kind != LOCAL_VARIABLE)
        return true;
    Spot call = code_spot(object->call);
    return call.line > object->live_after ||
           line_mentions(call, words("(%s", object->name)) ||
           line_mentions(call, words(" %s,", object->name)) ||
           line_mentions(call, words("&%s", object->name));
}

Spot allocation_spot(const HostObject *block) {
    return block->made_at ? code_spot((char *)block->made_at - 1) : (Spot){0};
}
