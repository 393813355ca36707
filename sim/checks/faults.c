// Explains why a kernel had to be stopped.
#include "checks/faults.h"

void note_launch(const Launch *launch) {
    Spot spot = host_spot(&running_ticket->issued_at);
    if (spot.file)
        note(spot, "%s was launched here, with %ju block%s of %ju thread%s",
             kernel_words(launch), volume(launch->grid),
             volume(launch->grid) == 1 ? "" : "s", volume(launch->block),
             volume(launch->block) == 1 ? "" : "s");
}

static const char *explain_access(Spot spot, Warp *warp, const Op *op,
                                  const Fault *fault) {
    static const char *const verbs[] = {"reads", "writes", "updates"};
    const char *who =
        words("%s %s %u byte%s", lane_words(warp, fault->lane),
              verbs[fault->access], fault->size, fault->size == 1 ? "" : "s");
    if (fault->kind == STRAY_ACCESS)
        return explain_stray(&(Stray){spot, who, warp, op, *fault});
    const Region *region = region_near(warp, fault->address);
    if (fault->kind == MISALIGNED) {
        report(ERROR, spot, "misaligned access: %s at byte %ju of %s", who,
               fault->address - region->base, region_words(region));
        note_origin(region);
        return words("the address must be a multiple of %u; look for a cast to "
                     "a wider type%s",
                     fault->size,
                     op->check ? ". A debug build moves a vector member by "
                                 "member, but an optimised one faults here"
                               : "");
    }
    report(ERROR, spot, "wrong memory space: %s in %s", who,
           region_words(region));
    if (fault->kind == WRONG_ATOMIC_SPACE && fault->access != UPDATE)
        return "ldmatrix and stmatrix work only in shared memory";
    return fault->kind == WRITE_TO_CONSTANT
               ? "kernels can only read that memory; set constants with "
                 "cudaMemcpyToSymbol"
               : "atomics work only in global and shared memory";
}

static const char *state_words(const Path *path) {
    return path->state == AT_BARRIER ? "waiting at this barrier"
           : path->state == AT_EXCHANGE
               ? words("waiting here for the lanes of mask %#010x",
                       path->awaited)
               : "here";
}

// One note for each line at which the block has threads.
static void note_whereabouts(const Block *block) {
    for (const Warp *warp = block->warps;
         warp < block->warps + block->warp_count; warp++)
        for (const Path *path = warp->paths;
             path < warp->paths + warp->path_count; path++)
            if (is_news("whereabouts", op_spot(path->frame, path->op)))
                note(op_spot(path->frame, path->op), "%s is %s",
                     lane_words(warp, first_lane(path->lanes)),
                     state_words(path));
}

static const char *explain_stall(Spot spot, Warp *warp, const Fault *fault) {
    if (fault->kind == DEADLOCK)
        report(ERROR, spot,
               "deadlock: every thread left in a block of %s is waiting for "
               "another",
               kernel_words(warp->launch));
    else
        report(ERROR, spot, "interrupted: %s was still running in %s",
               lane_words(warp, fault->lane), kernel_words(warp->launch));
    note_whereabouts(warp->block);
    return fault->kind == DEADLOCK
               ? "every thread that a barrier or a mask names must reach it"
               : "if this loop never ends, look at its condition, and at who "
                 "should change it";
}

static _Noreturn void refuse_op(Spot spot, const Op *op) {
    const char *name = op->callee ? op->callee->name : op->statement->name;
    for (unsigned i = 0;
         i < op->statement->operand_count && starts_with(name, "mov"); i++)
        if (op->statement->operands[i].kind == OTHER_NAME)
            name = op->statement->operands[i].name;
    bool is_texture =
        word_index("tex tld4 txq suld sust sured suq",
                   words("%.*s", (int)strcspn(name, "."), name)) >= 0;
    bool is_nested = strstr(name, "cudaLaunchDevice") ||
                     strstr(name, "cudaGetParameterBuffer") ||
                     strstr(name, "cudaCDP");
    if (op->callee && starts_with(name, "_Z"))
        cannot_simulate(spot,
                        "link error: the __device__ function '%s' is declared, "
                        "but not defined in the file that calls it; define it "
                        "there, or in a header that the file includes",
                        plain_name(name));
    cannot_simulate(spot, "cudasim does not support %s '%s'",
                    is_texture   ? "surfaces, nor textures other than by "
                                   "tex1Dfetch, tex1D and tex2D, here"
                    : is_nested  ? "dynamic parallelism, here"
                    : op->callee ? "the device function"
                                 : "the instruction",
                    name);
}

static const char *advice_on_call(const Fault *fault) {
    if (fault->address >= DEVICE_END && !(fault->address >> 48))
        return "that is the address of a function on the CPU. Take a "
               "__device__ function's address in device code, or copy it from "
               "a __device__ variable with cudaMemcpyFromSymbol";
    return fault->address ? NULL
                          : "the pointer is null. Was it ever set, or did "
                            "device code call a __host__ function?";
}

static const char *advice_on_free(const Fault *fault) {
    const Allocation *home = memory_at(fault->address);
    if (!home)
        return NULL;
    note_origin(&home->region);
    if (home->kind != DEVICE_HEAP)
        return "a kernel can free only what a kernel allocated; memory from "
               "the host's calls goes back to cudaFree";
    return home->is_freed ? "let one thread free each allocation, once"
                          : "free needs the very pointer that malloc returned, "
                            "and this one points further in";
}

static bool is_in_cooperative_groups(const Frame *frame, const Op *op) {
    for (; op; op = frame->call, frame = frame->caller)
        for (const Place *place = op->statement->place; place;
             place = place->inlined_at)
            if (place->file && strstr(place->file, "cooperative_groups"))
                return true;
    return false;
}

static const char *explain(Spot spot, Warp *warp, const Op *op,
                           const Fault *fault) {
    const char *who = lane_words(warp, fault->lane);
    switch (fault->kind) {
    case BAD_CALL:
        report(ERROR, spot,
               "bad call: %s calls through a pointer that leads to no device "
               "function",
               who);
        return op->target_count ? NULL : advice_on_call(fault);
    case BAD_FREE:
        report(ERROR, spot,
               "bad free: %s frees memory that is not, or is no longer, from a "
               "kernel's malloc",
               who);
        return advice_on_free(fault);
    case BAD_TEXTURE:
        report(ERROR, spot,
               "bad texture: %s reads a texture object that was never created, "
               "or has been destroyed",
               who);
        return NULL;
    case WRONG_TEXTURE_CALL:
        report(
            ERROR, spot,
            "bad texture: %s uses tex1D or tex2D on a texture of linear memory",
            who);
        return "read it with tex1Dfetch, or make it from pitched memory or a "
               "CUDA array";
    case TOO_DEEP:
        report(ERROR, spot, "stack overflow: %s is %d calls deep", who,
               MAX_CALL_DEPTH);
        return "does the recursion have a way to stop? A GPU's stack is far "
               "smaller than this";
    case TRAPPED:
        report(ERROR, spot, "trap: %s stopped the kernel", who);
        return is_in_cooperative_groups(warp->frame, op) &&
                       !warp->launch->grid_workspace
                   ? "grid.sync() does this unless the kernel was started by "
                     "cudaLaunchCooperativeKernel"
                   : NULL;
    case ASSERTION_FAILED:
        report(ERROR, spot, "assertion failed in %s", who);
        return NULL;
    case PARTIAL_WARP:
        report(ERROR, spot,
               "only part of the warp of %s reaches this %.*s operation", who,
               (int)strcspn(op->statement->name, "."), op->statement->name);
        return "all 32 threads of a warp must make the call together";
    case DEADLOCK:
    case INTERRUPTED:
        return explain_stall(spot, warp, fault);
    case UNSUPPORTED:
        refuse_op(spot, op);
    default:
        return explain_access(spot, warp, op, fault);
    }
}

static Spot call_spot(const Frame *frame) {
    return frame->caller ? op_spot(frame->caller, frame->call) : (Spot){0};
}

static void note_device_callers(const Frame *frame) {
    for (int shown = 0; frame->caller && shown < 3; frame = frame->caller) {
        if (frame->routine->ops[0].statement->place->in_toolkit)
            continue;
        const Frame *first = frame;
        while (is_same_line(call_spot(frame->caller), call_spot(first)))
            frame = frame->caller;
        note_call(call_spot(first), frame != first);
        shown++;
    }
}

void explain_fault(Warp *warp, const Op *op, const Fault *fault) {
    const char *advice = explain(op_spot(warp->frame, op), warp, op, fault);
    note_device_callers(warp->frame);
    note_launch(warp->launch);
    if (advice)
        advise("%s", advice);
}
