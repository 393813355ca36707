// Calls and their local variables.
#include "cpu/code.h"

#define MAX_REGISTERS (16u << 20)

// Each call back into the program from the library uses our own stack.
#define MAX_CALLBACK_DEPTH 32

Cpu cpu;

static uint8_t *stack_bytes, *stack_known;
static size_t stack_used;

static void *must_reserve(size_t size) {
    void *memory = reserve(size);
    if (!memory)
        cannot_simulate((Spot){0}, "there is no room for the program's stack");
    return memory;
}

void stack_start(void) {
    static const Procedure outermost;
    cpu.calls = must_reserve((MAX_UNFINISHED_CALLS + 1) * sizeof(Activation));
    cpu.top = cpu.calls;
    cpu.top->procedure = &outermost;
    stack_bytes = must_reserve(MAX_STACK_BYTES);
    if (cpu.mode == MODE_CHECK)
        stack_known = must_reserve(MAX_STACK_BYTES);
}

static void *grown(void *items, size_t count, size_t size) {
    uint8_t *bytes = resize(items, count * size);
    memset(bytes + cpu.register_capacity * size, 0,
           (count - cpu.register_capacity) * size);
    return bytes;
}

void stack_make_room(const Procedure *callee) {
    size_t needed = (size_t)cpu.top->first_register +
                    cpu.top->procedure->register_count + callee->register_count;
    if (cpu.top == cpu.calls + MAX_UNFINISHED_CALLS || needed > MAX_REGISTERS)
        fail_stack(NULL, 0);
    size_t count = smaller(2 * needed, MAX_REGISTERS);
    cpu.registers = grown(cpu.registers, count, sizeof(uint64_t));
    if (cpu.mode == MODE_CHECK)
        cpu.undefined = grown(cpu.undefined, count, sizeof(Undefined));
    cpu.register_capacity = count;
}

uint64_t make_local(Site *site, uint64_t size, uint64_t alignment) {
    Object *local = size < MAX_STACK_BYTES - stack_used
                        ? object_make(site, size, alignment)
                        : NULL;
    if (!local)
        fail_stack(site, size);
    local->data = stack_bytes + stack_used;
    if (stack_known)
        local->known = memset(stack_known + stack_used, 0, size);
    stack_used += round_up(larger(size, 1), 8);
    local->next = cpu.locals;
    cpu.locals = local;
    cpu.local_count++;
    return local->base;
}

void make_locals(const Procedure *procedure, uint64_t *registers) {
    EACH (local, procedure->locals)
        registers[local->index] =
            make_local(local->site, local->size, local->alignment);
}

void retire_locals(uint32_t kept) {
    for (; cpu.local_count > kept; cpu.local_count--) {
        Object *local = cpu.locals;
        cpu.locals = local->next;
        stack_used = local->data - stack_bytes;
        object_retire(local);
    }
}

void renew_local(uint64_t address) {
    Object *local = object_near(address);
    local->has_expired = false;
    object_update_limits(local);
    local->undefined_from = NULL;
    if (local->known && !local->registrations)
        memset(local->known, 0, local->size);
}

void expire_local(uint64_t address) {
    Object *local = object_near(address);
    local->has_expired = true;
    object_update_limits(local);
}

uint64_t call_extern(const Procedure *procedure, const uint64_t *arguments) {
    const Extern *outer = cpu.external;
    cpu.external = procedure->external;
    uint64_t result = procedure->external->call(arguments);
    cpu.external = outer;
    return result;
}

const char *cpu_extern_name(void) {
    return cpu.external ? cpu.external->name : NULL;
}

uint64_t cpu_call(uint64_t function, const uint64_t *arguments,
                  unsigned count) {
    static unsigned depth;
    const Procedure *procedure = procedure_at(function);
    if (!procedure || count < procedure->parameter_count ||
        !(procedure->code || procedure->external))
        fail_call(function, count);
    if (procedure->external)
        return call_extern(procedure, arguments);
    if (++depth > MAX_CALLBACK_DEPTH)
        cannot_simulate(cpu_spot(),
                        "cudasim does not support calls back from the library, "
                        "as qsort makes, nested more than %d deep",
                        MAX_CALLBACK_DEPTH);
    const Extern *outer = cpu.external;
    cpu.external = NULL;
    uint64_t *registers = enter_procedure(procedure);
    for (unsigned i = 0; i < procedure->parameter_count; i++)
        registers[procedure->parameters[i]] = arguments[i];
    uint64_t result = interpret();
    cpu.external = outer;
    depth--;
    return result;
}
