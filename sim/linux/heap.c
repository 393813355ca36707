// Stands in for malloc and its kin, to learn how large the host's buffers are.
//
// Each block has a slot, found from its address and its order of size, so that
// it can be found from a pointer into its middle. A slot holds several blocks,
// and only when it is full does a newer block push one out. That loses a check
// in a program with many thousands of them, and spares both a lock and a
// growing table. A freed block is remembered until its place is needed.
#include "linux/linux.h"
#include <dlfcn.h>
#include <malloc.h>

#define SLOTS 32768
#define WAYS 8
#define ORDERS 40
#define FREED 1       // added to a start, which is 0 until its way is used
#define LARGE_ORDER 8 // these have slots of their own, as they matter most

typedef struct {
    uintptr_t start, end;
    void *made_at;
} Record;

static volatile Record slots[WAYS][2][SLOTS];
static bool is_recording, has_lost_a_block;

// AddressSanitizer keeps records of its own, which are used instead.
__attribute__((weak)) const char *__asan_locate_address(void *address,
                                                        char *name, size_t room,
                                                        void **start,
                                                        size_t *size);
__attribute__((weak)) int __asan_address_is_poisoned(const void *address);

// NULL only when dlsym itself asks for memory, which it can do without.
void *next_function(void **remembered, const char *name) {
    static _Thread_local volatile bool is_looking
        __attribute__((tls_model("initial-exec")));
    if (is_looking)
        return NULL;
    is_looking = true;
    *remembered = dlsym(RTLD_NEXT, name);
    is_looking = false;
    return *remembered;
}

void heap_start_recording(void) {
    is_recording = !__asan_locate_address;
}

// A block of order n has room for at least 2^n bytes, and for less than twice
// that. So no two start within the same 2^n bytes.
static volatile Record *slot_for(uintptr_t address, unsigned order, int way) {
    return &slots[way][order >= LARGE_ORDER]
                 [((address >> order) + order * 2477) % SLOTS];
}

static unsigned order_of_block(void *block) {
    return 63 - __builtin_clzll(malloc_usable_size(block) | 1);
}

static volatile Record *claim_slot(void *block) {
    uintptr_t start = (uintptr_t)block;
    unsigned order = order_of_block(block);
    for (int way = 0; way < WAYS; way++) {
        volatile Record *slot = slot_for(start, order, way);
        uintptr_t old = slot->start;
        if ((!old || old & FREED) &&
            __sync_bool_compare_and_swap(&slot->start, old, start))
            return slot;
    }
    has_lost_a_block = true;
    return slot_for(start, order, WAYS - 1);
}

// The simulator's own blocks are left out, as they would soon take the places
// of the program's freed ones. The linker defines these bounds of its code.
static bool is_our_code(const char *address) {
    extern const char __ehdr_start[] __attribute__((visibility("hidden"))),
        __etext[] __attribute__((visibility("hidden")));
    return address >= __ehdr_start && address < __etext;
}

static void *record(void *block, size_t size, void *made_at) {
    if (is_recording && block && !is_our_code(made_at))
        *claim_slot(block) =
            (Record){(uintptr_t)block, (uintptr_t)block + size, made_at};
    return block;
}

static void forget(void *block) {
    if (!is_recording || !block)
        return;
    unsigned order = order_of_block(block);
    for (int way = 0; way < WAYS; way++) {
        volatile Record *slot = slot_for((uintptr_t)block, order, way);
        uintptr_t start = slot->start;
        if (start == (uintptr_t)block)
            slot->start = start + FREED;
        if (start == (uintptr_t)block || !start)
            return;
    }
}

#define CALLER __builtin_return_address(0)

// When nothing is recorded this is a tail call, so that LeakSanitizer sees who
// asked, and excuses the dynamic linker.
#define RECORDED(call, size)                                                   \
    (is_recording ? record(call, size, CALLER) : (call))

STANDS_IN void *malloc(size_t size) {
    void *(*next)(size_t) = NEXT(malloc);
    return next ? RECORDED(next(size), size) : NULL;
}

STANDS_IN void *calloc(size_t count, size_t size) {
    void *(*next)(size_t, size_t) = NEXT(calloc);
    return next ? RECORDED(next(count, size), count * size) : NULL;
}

STANDS_IN void *realloc(void *block, size_t size) {
    forget(block);
    return RECORDED(NEXT(realloc)(block, size), size);
}

STANDS_IN void *aligned_alloc(size_t alignment, size_t size) {
    return record(NEXT(aligned_alloc)(alignment, size), size, CALLER);
}

STANDS_IN void *memalign(size_t alignment, size_t size) {
    return record(NEXT(memalign)(alignment, size), size, CALLER);
}

STANDS_IN void *valloc(size_t size) {
    return record(NEXT(valloc)(size), size, CALLER);
}

STANDS_IN int posix_memalign(void **block, size_t alignment, size_t size) {
    int error = NEXT(posix_memalign)(block, alignment, size);
    if (!error)
        record(*block, size, CALLER);
    return error;
}

STANDS_IN void free(void *block) {
    void (*next)(void *) = NEXT(free);
    forget(block);
    if (next)
        next(block);
}

static HostObject sanitized_block_at(uint64_t address, HostKind wanted) {
    void *start = NULL;
    size_t size = 0;
    const char *kind =
        __asan_locate_address((void *)address, NULL, 0, &start, &size);
    if (!same(kind, "heap") || address - (uintptr_t)start >= size)
        return (HostObject){0};
    HostKind found =
        __asan_address_is_poisoned((void *)address) ? FREED_BLOCK : HEAP_BLOCK;
    return found == wanted ? (HostObject){found, (uintptr_t)start, .size = size}
                           : (HostObject){0};
}

static HostObject object_of(Record slot, HostKind kind) {
    uint64_t start = slot.start & ~(uint64_t)FREED;
    return (HostObject){kind, start, slot.end - start, .made_at = slot.made_at};
}

// A block of this order that holds the address, and starts in the same 2^order
// bytes as `near`.
static HostObject live_block(uint64_t address, uint64_t near, unsigned order) {
    for (int way = 0; way < WAYS; way++) {
        Record slot = *slot_for(near, order, way);
        if (!slot.start)
            break;
        // Another thread may have changed half of the slot.
        if (!(slot.start & FREED) && slot.start <= address &&
            address < slot.end && slot.end - slot.start < 2ull << order &&
            slot.start >> order == near >> order)
            return object_of(slot, HEAP_BLOCK);
    }
    return (HostObject){0};
}

HostObject heap_block_at(uint64_t address) {
    if (__asan_locate_address)
        return sanitized_block_at(address, HEAP_BLOCK);
    HostObject found = {0};
    for (unsigned order = 3; order < ORDERS && !found.kind; order++)
        for (uint64_t back = 0; back < 3 && !found.kind; back++)
            found = live_block(address, address - (back << order), order);
    return found;
}

// The memory may since have been given out by mmap, or in a block that was
// pushed out. So only a block's own start counts, and only if none was lost.
// Several may have started there, and the smallest that would do is taken.
HostObject freed_block_at(uint64_t address, uint64_t size) {
    if (__asan_locate_address)
        return sanitized_block_at(address, FREED_BLOCK);
    for (unsigned order = 3; order < ORDERS && !has_lost_a_block; order++)
        for (int way = 0; way < WAYS; way++) {
            Record slot = *slot_for(address, order, way);
            if (!slot.start)
                break;
            if (slot.start == (address | FREED) && slot.end >= address + size)
                return object_of(slot, FREED_BLOCK);
        }
    return (HostObject){0};
}

bool is_from_new(const HostObject *block) {
    Dl_info caller;
    return dladdr(block->made_at, &caller) && caller.dli_sname &&
           starts_with(caller.dli_sname, "_Zn");
}
