// The program's lines, objects and memory, as the CPU knows them.
#include "builtin/builtin.h"

const Module *host_module;

void trace_here(Trace *trace) {
    cpu_trace(trace);
}

Spot nth_spot(const Trace *trace, unsigned n) {
    return (int)n < trace->count ? *(const Spot *)trace->frames[n] : (Spot){0};
}

// In PTX, a $ follows the name that a variable has in the source.
static bool mentions(const Statement *statement, const char *name) {
    for (unsigned i = 0; i < statement->operand_count; i++) {
        const Operand *operand = &statement->operands[i];
        if (operand->kind == VARIABLE && operand->variable->space == GLOBAL &&
            starts_with(operand->variable->name, name) &&
            operand->variable->name[strlen(name)] == '$')
            return true;
    }
    return false;
}

bool nth_reference(uint64_t base, UNUSED uint64_t size, unsigned n,
                   Spot *spot) {
    const char *name = cpu_object_near(base).name;
    EACH (function, host_module->functions) {
        if (!name || same((*function)->name, "__start"))
            continue;
        EACH (statement, (*function)->statements)
            if (mentions(statement, name) && n-- == 0) {
                *spot = spot_of(statement->place);
                return true;
            }
    }
    return false;
}

bool is_python(void) {
    return false;
}

void trace_script(Trace *trace) {
    cpu_trace(trace);
}

const void *host_source(uint64_t address, uint64_t size) {
    return cpu_read(address, size);
}

void *host_destination(uint64_t address, uint64_t size) {
    return cpu_write(address, size);
}

uint8_t *host_marks(uint64_t address, uint64_t size) {
    return cpu_marks(address, size);
}

void unset_host_bytes(uint64_t address, uint64_t size) {
    cpu_unset(address, size);
}

bool peek_host(uint64_t address, void *to, size_t size) {
    const Allocation *home = memory_at(address);
    const void *from = cpu_peek(address, size);
    if (home && !home->is_freed && is_host_visible(&home->region) &&
        region_holds(&home->region, address, size))
        from = home->region.data + (address - home->region.base);
    if (from)
        memcpy(to, from, size);
    return from;
}

// A GPU would have had room, so failing the call would be a wrong result.
void explain_shortage(const Trace *trace, uint64_t size) {
    cannot_simulate(
        host_spot(trace),
        "there is no room for these %ju bytes. A GPU would have enough, but "
        "cudasim has run out of memory of its own, of which a web page has far "
        "less than the simulated GPU; try a smaller size",
        size);
}

// The CPU does not know a variable's type, but no number looks like an address.
static bool holds_pointer(const CpuObject *variable) {
    uint64_t value;
    if (variable->kind != LOCAL_VARIABLE || !variable->name ||
        variable->size != sizeof value ||
        !peek_host(variable->base, &value, sizeof value))
        return false;
    return memory_at(value) || cpu_peek(value, 1);
}

static HostObject host_object_of(const CpuObject *object) {
    return (HostObject){
        object->kind,
        object->base,
        object->size,
        object->name,
        .type = holds_pointer(object) ? POINTER_TYPE : OTHER_TYPE,
        .made_at = object->made_at.count ? object->made_at.frames[0] : NULL};
}

// The CPU itself explains a use of anything else.
HostObject host_object_at(uint64_t address) {
    CpuObject object = cpu_object_near(address);
    bool is_variable = object.name && (object.kind == GLOBAL_VARIABLE ||
                                       object.kind == LOCAL_VARIABLE);
    return (is_variable || object.kind == HEAP_BLOCK) &&
                   address - object.base <= object.size
               ? host_object_of(&object)
               : (HostObject){0};
}

HostObject freed_block_at(uint64_t address, UNUSED uint64_t size) {
    CpuObject object = cpu_object_near(address);
    return object.kind == FREED_BLOCK ? host_object_of(&object)
                                      : (HostObject){0};
}

bool is_certain(UNUSED const HostObject *object) {
    return true;
}

bool is_from_new(const HostObject *block) {
    return cpu_object_near(block->base).allocator != BY_MALLOC;
}

Spot allocation_spot(const HostObject *block) {
    bool is_block = block->kind == HEAP_BLOCK || block->kind == FREED_BLOCK;
    return is_block && block->made_at ? *(const Spot *)block->made_at
                                      : (Spot){0};
}
