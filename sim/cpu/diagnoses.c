// Explains the mistakes that end a program's host code.
#include "cpu/code.h"

#define NULL_PAGE 65536
#define NEARBY 4096

typedef unsigned long long Count;

static const char *bytes_words(uint64_t size) {
    return words("%llu byte%s", (Count)size, size == 1 ? "" : "s");
}

// Names that begin with __ stand for the language's own operations.
static bool is_in_library(void) {
    return cpu.external && !starts_with(cpu.external->name, "__");
}

const char *library_words(void) {
    if (cpu.external && same(cpu.external->name, "__launch"))
        return "a kernel's launch";
    return is_in_library() ? cpu.external->name : "the CPU";
}

static const char *object_words(const Object *object) {
    const char *name = object->made_at->name, *size = bytes_words(object->size);
    if (object->kind == HEAP_OBJECT)
        return words("the %s from %s", size, name);
    if (starts_with(name, "$string"))
        return words("a string literal (%s)", size);
    if (starts_with(name, "$alloca"))
        return words("the %s from alloca", size);
    if (*name == '$')
        return words("a temporary value (%s)", size);
    return words("the %s '%s' (%s)",
                 object->kind == LOCAL_OBJECT      ? "local variable"
                 : object->kind == CONSTANT_OBJECT ? "constant"
                                                   : "global variable",
                 name, size);
}

void note_current_callers(void) {
    Trace trace;
    cpu_trace(&trace);
    note_callers(&trace);
}

static void note_history(const Object *object) {
    const Site *made = object->made_at, *freed = object->freed_at;
    if (made->spots[0] && object->kind == HEAP_OBJECT)
        note(*made->spots[0], "that memory was allocated here");
    else if (made->spots[0] && *made->name != '$')
        note(*made->spots[0], "'%s' is declared here", made->name);
    if (freed && freed->spots[0])
        note(*freed->spots[0], "and freed here%s",
             same(freed->name, "realloc") ? ", by realloc" : "");
}

#define REPORT(...)                                                            \
    (report(ERROR, cpu_spot(), __VA_ARGS__), note_current_callers())

static const char *deed_words(uint64_t size, bool writes) {
    return words("%s %s %s", library_words(), writes ? "wrote" : "read",
                 bytes_words(size));
}

static void advise_on_bounds(const Object *object, int64_t offset,
                             uint64_t size) {
    const Spot *made = object->made_at->spots[0];
    uint64_t count = object->size / size;
    if (!cpu.external && offset % (int64_t)size == 0 && count > 1)
        advise("at %s each, that is room for elements 0 to %llu, and this is "
               "element %lld",
               bytes_words(size), (Count)count - 1,
               (long long)(offset / (int64_t)size));
    if (object->kind == HEAP_OBJECT && offset >= 0 && size > 1 && made &&
        !cpu.external && line_mentions(*made, "malloc") &&
        !line_mentions(*made, "sizeof") && !line_mentions(*made, "ytes"))
        advise("malloc counts bytes, not elements; does its argument lack a "
               "sizeof?");
}

static void explain_bounds(const Object *object, uint64_t address,
                           uint64_t size, bool writes) {
    int64_t offset = (int64_t)(address - object->base);
    uint64_t beyond = offset - object->size;
    const char *place =
        offset < 0 ? words(", starting %s before", bytes_words(-offset))
        : (uint64_t)offset < object->size
            ? words(", but only %s left there of",
                    object->size - offset == 1
                        ? "1 is"
                        : words("%llu are", (Count)(object->size - offset)))
        : beyond ? words(", starting %s past the end of", bytes_words(beyond))
                 : " just past the end of";
    if (offset == 0 && object->size)
        REPORT("out of bounds: %s, which is more than %s",
               deed_words(size, writes), object_words(object));
    else
        REPORT("out of bounds: %s%s %s", deed_words(size, writes), place,
               object_words(object));
    note_history(object);
    advise_on_bounds(object, offset, size);
}

static void explain_dead(const Object *object, uint64_t size, bool writes) {
    if (object->kind == HEAP_OBJECT) {
        REPORT("use after free: %s of %s", deed_words(size, writes),
               object_words(object));
        note_history(object);
        advise(same(object->freed_at->name, "realloc")
                   ? "realloc may move a block; use only the pointer that it "
                     "returns"
                   : "freeing a block spoils every pointer into it; free it "
                     "after its last use");
        return;
    }
    REPORT("use after return: %s of %s, which no longer exists",
           deed_words(size, writes), object_words(object));
    note_history(object);
    advise("a local variable ends when its function returns; get the memory "
           "from malloc, or let the caller supply it");
}

static void explain_expired(const Object *local, uint64_t size, bool writes) {
    REPORT("use after scope: %s of %s, whose block has ended",
           deed_words(size, writes), object_words(local));
    note_history(local);
    advise("a local variable ends at the } of its block; declare it in a block "
           "that holds every use of the pointer");
}

static void explain_device_pointer(const Allocation *home) {
    Spot spot = cpu_spot();
    REPORT("device pointer on the host: the CPU tried to use %s, in the GPU's "
           "memory",
           home ? region_words(&home->region) : "an address");
    if (home)
        note_origin(&home->region);
    if (line_mentions(spot, "cudaMalloc") ||
        line_mentions(spot, "cudaMemcpy") || line_mentions(spot, "cudaFree"))
        advise("the CPU works out a call's arguments, and cannot reach a "
               "pointer that is stored in the GPU's memory; keep that pointer "
               "in a variable on the host as well");
    else
        advise("bring the data back with cudaMemcpy to look at it, and change "
               "it with a copy or a kernel");
}

static void explain_stray(uint64_t address, uint64_t size, bool writes) {
    const Allocation *home = memory_near(address);
    if (is_device_address(address)) {
        explain_device_pointer(home);
    } else if (home && home->kind != REGISTERED) {
        REPORT("%s: the CPU tried to use memory %s %s",
               home->is_freed ? "use after free" : "out of bounds",
               home->is_freed ? "in" : "outside", region_words(&home->region));
        note_origin(&home->region);
    } else if (address + NULL_PAGE < 2ull * NULL_PAGE) {
        REPORT("null pointer: %s through a pointer that is NULL%s",
               deed_words(size, writes),
               address ? words(", or a small number (the address is %lld)",
                               (long long)address)
                       : "");
        advise("NULL points to nothing; give the pointer the address of a "
               "variable or of allocated memory first, or test it before use");
    } else {
        REPORT("wild pointer: %s at %#llx, where the program has no data",
               deed_words(size, writes), (Count)address);
        advise("the pointer may never have been set, its memory may be long "
               "gone, or an index may be far out of range");
    }
}

// Far from an object, an address may be left from the slot's earlier ones.
static bool is_meant_for(const Object *object, uint64_t address) {
    return object->kind != VACANT &&
           (!object->is_reused ||
            address - object->base + NEARBY < object->size + 2ull * NEARBY);
}

void fail_access(uint64_t address, uint64_t size, bool writes) {
    prepare_to_crash();
    const Object *object = object_near(address);
    if (!is_meant_for(object, address)) {
        // What a pointer that was never set happens to hold is of no interest.
        if (cpu.blamed != cpu.top->at)
            explain_stray(address, size, writes);
    } else if (object->is_dead) {
        explain_dead(object, size, writes);
    } else if (object->has_expired) {
        explain_expired(object, size, writes);
    } else if (starts_with(object->made_at->name, "$arguments")) {
        REPORT("too few arguments: %s asked for one more than it was given",
               is_in_library() ? library_words() : "a function with ...");
    } else if (!object_holds(object, address, size)) {
        explain_bounds(object, address, size, writes);
    } else {
        REPORT("read-only memory: %s to %s", deed_words(size, writes),
               object_words(object));
        note_history(object);
        if (starts_with(object->made_at->name, "$string"))
            advise("to change the text, put it in an array: char text[] = "
                   "\"...\"");
    }
    cpu_die(CPU_SEGFAULT);
}

void fail_string(uint64_t end) {
    const Object *object = object_near(end);
    if (object->kind == VACANT)
        fail_access(end, 1, false);
    prepare_to_crash();
    REPORT("out of bounds: %s ran off the end of %s, looking for the end of a "
           "string",
           library_words(), object_words(object));
    note_history(object);
    advise("a string ends with a zero byte, which needs room too");
    cpu_die(CPU_SEGFAULT);
}

static const char *releaser_of(Allocator allocator) {
    return allocator == BY_MALLOC ? "free"
           : allocator == BY_NEW  ? "delete"
                                  : "delete[]";
}

static void explain_foreign_free(const char *releaser, const Allocation *home) {
    if (is_device_address(home->region.base))
        REPORT("device pointer on the host: the CPU tried to use %s, in the "
               "GPU's memory",
               region_words(&home->region));
    else
        REPORT("invalid free: %s was given %s", releaser,
               region_words(&home->region));
    note_origin(&home->region);
    advise("release it with %s, not with free or delete",
           home->kind == PINNED ? "cudaFreeHost" : "cudaFree");
}

void fail_free(uint64_t address, Allocator allocator) {
    prepare_to_crash();
    const Object *object = object_near(address);
    const Allocation *home = memory_near(address);
    const char *releaser =
        is_in_library() ? library_words() : releaser_of(allocator);
    if (object->kind == VACANT && home) {
        explain_foreign_free(releaser, home);
    } else if (!is_meant_for(object, address)) {
        REPORT("invalid free: %s was given %#llx, which is not the address of "
               "any block",
               releaser, (Count)address);
    } else if (object->kind != HEAP_OBJECT) {
        REPORT("invalid free: %s was given %s, which is not on the heap",
               releaser, object_words(object));
        note_history(object);
        advise("only memory from %s needs %s",
               allocator == BY_MALLOC ? "malloc" : "new",
               releaser_of(allocator));
    } else if (object->base == address) {
        REPORT("double free: %s was given %s, which had been freed already",
               releaser, object_words(object));
        note_history(object);
    } else {
        REPORT("invalid free: %s was given an address %s %s the start of %s",
               releaser,
               bytes_words(larger(address, object->base) -
                           smaller(address, object->base)),
               address > object->base ? "after" : "before",
               object_words(object));
        note_history(object);
        advise("keep the pointer that %s gave, and give that to %s",
               object->made_at->name, releaser_of(object->allocator));
    }
    cpu_die(is_device_address(address) ? CPU_SEGFAULT : CPU_ABORT);
}

// A real program usually survives this, so ours goes on too.
void report_mismatch(const Object *block, Allocator allocator) {
    if (!is_news("mismatched free", cpu_spot()))
        return;
    REPORT("mismatched free: %s was given %s",
           is_in_library() ? library_words() : releaser_of(allocator),
           object_words(block));
    note_history(block);
    advise("release it with %s", releaser_of(block->allocator));
}

void fail_call(uint64_t address, unsigned argument_count) {
    prepare_to_crash();
    const Procedure *procedure = procedure_at(address);
    const Object *object = object_near(address);
    if (procedure && procedure->parameter_count > argument_count)
        REPORT("bad call: %s has %u parameter%s, and %s called it with %u",
               procedure_name(procedure), procedure->parameter_count,
               procedure->parameter_count == 1 ? "" : "s", library_words(),
               argument_count);
    else
        REPORT(
            "bad function pointer: %s called %s", library_words(),
            !address ? "a null pointer"
            : is_meant_for(object, address)
                ? words("%s, which is data", object_words(object))
                : words("%#llx, where there is no function", (Count)address));
    cpu_die(CPU_SEGFAULT);
}

void fail_division(bool is_by_zero) {
    prepare_to_crash();
    if (is_by_zero)
        REPORT("division by zero: the CPU cannot divide an integer by 0");
    else
        REPORT("overflow in a division: the CPU cannot divide the most "
               "negative integer by -1");
    cpu_die(CPU_ARITHMETIC);
}

static bool is_recursing(void) {
    for (const Activation *call = cpu.calls; call < cpu.top; call++)
        if (call->procedure == cpu.top->procedure)
            return true;
    return false;
}

void fail_stack(const Site *local, uint64_t size) {
    prepare_to_crash();
    if ((int64_t)size < 0) {
        REPORT("negative size: an array cannot have %lld bytes",
               (long long)size);
    } else if (!local || is_recursing()) {
        REPORT("stack overflow: %s was called with %td calls still unfinished",
               procedure_name(cpu.top->procedure), cpu.top - cpu.calls - 1);
        advise("a function that calls itself needs a case in which it stops, "
               "and must come nearer to it each time");
    } else {
        report(ERROR, local->spots[0] ? *local->spots[0] : cpu_spot(),
               "stack overflow: there is no room for %s (%s) on the stack, "
               "which holds %u MB",
               *local->name == '$' ? "a temporary value"
                                   : words("'%s'", local->name),
               bytes_words(size), MAX_STACK_BYTES >> 20);
        note_current_callers();
        advise("get big arrays from malloc, or make them static");
    }
    cpu_die(CPU_SEGFAULT);
}

void fail_trap(void) {
    prepare_to_crash();
    REPORT("trap: the CPU reached code that was never meant to run");
    cpu_die(CPU_ILLEGAL);
}
