// malloc and its kin, and what new and delete call.
#include "libc/parts.h"

static uint64_t unless_full(uint64_t address) {
    if (!address)
        set_errno(ENOMEM);
    return address;
}

uint64_t heap_allocate(uint64_t size) {
    return unless_full(cpu_allocate(size, 0, BY_MALLOC));
}

uint64_t heap_string(const char *chars, size_t length) {
    uint64_t copy = heap_allocate((uint64_t)length + 1);
    if (copy)
        put_string(copy, chars, length);
    return copy;
}

static uint64_t give_back(uint64_t address, Allocator allocator) {
    if (address)
        cpu_free(address, allocator);
    return 0;
}

EXTERN(malloc) {
    return heap_allocate(in[0]);
}
EXTERN(free) {
    return give_back(in[0], BY_MALLOC);
}

EXTERN(calloc) {
    uint64_t size;
    if (__builtin_mul_overflow(in[0], in[1], &size))
        return unless_full(0);
    uint64_t address = heap_allocate(size);
    if (address && size)
        memset(cpu_write(address, size), 0, size);
    return address;
}

EXTERN(realloc) {
    if (!in[0])
        return heap_allocate(in[1]);
    return in[1] ? unless_full(cpu_reallocate(in[0], in[1]))
                 : give_back(in[0], BY_MALLOC);
}

static bool is_power_of_two(uint64_t value) {
    return value && !(value & (value - 1));
}

EXTERN(aligned_alloc) {
    if (is_power_of_two(in[0]))
        return unless_full(cpu_allocate(in[1], in[0], BY_MALLOC));
    set_errno(EINVAL);
    return 0;
}

EXTERN(posix_memalign) {
    if (!is_power_of_two(in[1]) || in[1] < 8)
        return linux_error(EINVAL);
    uint64_t address = cpu_allocate(in[2], in[1], BY_MALLOC);
    if (!address)
        return linux_error(ENOMEM);
    cpu_store(in[0], address, 8);
    return 0;
}

// Nothing can catch the exception that new would throw.
static uint64_t make(uint64_t size, Allocator allocator) {
    uint64_t address = cpu_allocate(size, 0, allocator);
    if (address)
        return address;
    report(ERROR, cpu_spot(), "new has no room for %llu bytes",
           (unsigned long long)size);
    cpu_die(CPU_ABORT);
}

EXTERN(__new) {
    return make(in[0], BY_NEW);
}
EXTERN(__new_array) {
    return make(in[0], BY_NEW_ARRAY);
}
EXTERN(__delete) {
    return give_back(in[0], BY_NEW);
}
EXTERN(__delete_array) {
    return give_back(in[0], BY_NEW_ARRAY);
}

// clang-format off
const Extern libc_heap[] = {
    ROW(malloc), ROW(free), ROW(calloc), ROW(realloc), ROW(aligned_alloc),
    ALIAS(memalign, aligned_alloc), ROW(posix_memalign), ROW(__new),
    ROW(__new_array), ROW(__delete), ROW(__delete_array), {0}};
