// Explains a subscript that leaves its array, though perhaps not its object.
#include "cpu/code.h"

static const char *array_words(const Operation *operation) {
    const char *name = operation->site->name;
    if (!operation->is_of_row)
        return words("the array '%s' in a struct", name);
    return *name == '$' ? "a row of an array"
                        : words("a row of the array '%s'", name);
}

// An unsigned subscript of -1 is taken as the -1 that was meant.
static void explain_subscript(const Operation *operation, int64_t subscript) {
    report(ERROR, cpu_spot(), "out of bounds: the CPU used an element %s of %s",
           subscript < 0 ? "before the start" : "past the end",
           array_words(operation));
    note_current_callers();
    advise("the subscript is %lld, and that %s has room for %llu",
           (long long)subscript, operation->is_of_row ? "dimension" : "array",
           (unsigned long long)operation->number);
    if (subscript < 0)
        advise("an index has gone negative: look for an i - 1 at the edge");
    else if (operation->is_of_row)
        advise(
            "compare each subscript with its own dimension in the declaration");
    else
        advise("what lies beyond it is the struct's next member");
}

void fail_subscript(const Operation *operation, uint64_t subscript) {
    prepare_to_crash();
    if (cpu.blamed != operation)
        explain_subscript(operation,
                          (int64_t)sign_extended(subscript, operation->size));
    cpu_die(CPU_SEGFAULT);
}
