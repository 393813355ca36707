// Finds the function, and then the variable, that owns an address on the stack.
#include "linux/linux.h"
#include <unwind.h>

// An address further up than this is not looked for on this thread's stack.
#define MAX_STACK (1ull << 30)

// A frame runs from the stack pointer at its call up to its caller's.
typedef struct {
    uint64_t address;
    uint64_t code, low, high;
} Walk;

static _Unwind_Reason_Code visit(struct _Unwind_Context *frame, void *context) {
    Walk *walk = context;
    uint64_t pointer = _Unwind_GetCFA(frame);
    if (pointer > walk->address) {
        walk->high = pointer;
        return _URC_END_OF_STACK;
    }
    walk->low = pointer;
    walk->code = _Unwind_GetIP(frame) - 1;
    return _URC_NO_REASON;
}

static const Locals *locals_at(uint64_t code) {
    typedef struct {
        uint64_t code;
        Locals locals;
    } Known;
    static LIST(Known) cache;
    EACH (known, cache)
        if (known->code == code)
            return &known->locals;
    Known *known = PUSH(cache);
    *known = (Known){code, dwarf_locals_at(code)};
    return &known->locals;
}

HostObject stack_object_at(uint64_t address) {
    Walk walk = {.address = address};
    if (address - (uintptr_t)__builtin_frame_address(0) < MAX_STACK)
        _Unwind_Backtrace(visit, &walk);
    if (!walk.low || !walk.high)
        return (HostObject){0};
    HostObject best = {STACK_FRAME, walk.low, .size = walk.high - walk.low};
    // Variables that are never needed together may share a place.
    EACH (local, *locals_at(walk.code)) {
        uint64_t base = walk.high + local->offset;
        if (address - base < local->size &&
            (best.kind == STACK_FRAME ||
             base + local->size > best.base + best.size))
            best = (HostObject){LOCAL_VARIABLE,
                                base,
                                local->size,
                                local->name,
                                .type = local->type,
                                .call = (void *)walk.code,
                                .live_after = local->live_after};
    }
    return best;
}
