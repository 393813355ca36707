// Explains an access that is in or near some memory, but may not be made.
#include "checks/faults.h"

static const char *const negative_index =
    "an index has gone negative: look for an i - 1 at the edge, or an int "
    "product that overflowed";

static void note_index(int64_t offset, uint64_t element, uint64_t room) {
    if (offset % (int64_t)element == 0 && room)
        advise("counting in %d-byte elements, that is index %jd, and there is "
               "room for %ju",
               (int)element, offset / (int64_t)element, room / element);
}

static const char *side_words(int64_t offset) {
    return offset < 0 ? "before the start" : "past the end";
}

// An unsigned subscript of -1 is taken as the -1 that was meant.
static const char *explain_row(const Stray *stray) {
    const struct Overrun *overrun = stray->fault.overrun;
    int32_t subscript = (int32_t)(overrun->offset / (int64_t)overrun->stride);
    report(ERROR, stray->spot,
           "out of bounds: %s %s of a row of the array '%s'", stray->who,
           side_words(subscript), overrun->variable->name);
    advise("the subscript is %d, and that dimension has room for %ju",
           subscript, overrun->room / overrun->stride);
    return subscript < 0
               ? negative_index
               : "that reaches into another row; compare each "
                 "subscript with its own dimension in the declaration";
}

static const char *explain_local(const Stray *stray) {
    const struct Overrun *overrun = stray->fault.overrun;
    report(ERROR, stray->spot,
           "out of bounds: %s %s of the local %s '%s' (%ju bytes)", stray->who,
           side_words(overrun->offset),
           overrun->variable->rank ? "array" : "variable",
           overrun->variable->name, overrun->room);
    note_index(overrun->offset, overrun->stride, overrun->room);
    if (overrun->offset < 0)
        return negative_index;
    return overrun->variable->rank ? "compare the index with the size that the "
                                     "array was declared with"
                                   : NULL;
}

// Whether a size in bytes is more likely to be a count of elements.
static bool lacks_sizeof(const Stray *stray, uint64_t size) {
    const Launch *launch = stray->warp->launch;
    unsigned element = type_size(stray->op->type);
    if (element < 2)
        return false;
    EACH (parameter, launch->kernel->routine->function->parameters)
        if ((*parameter)->size <= 8 &&
            argument_value(launch, *parameter) == size)
            return true;
    return size % element != 0 ||
           size == volume(launch->grid) * volume(launch->block);
}

static const char *advice_on_dynamic(const Stray *stray, uint64_t size) {
    const char *how =
        is_python() ? "given by the launch, in bytes: shared=count * itemsize"
                    : "the launch's third number, in bytes: <<<blocks, "
                      "threads, count * sizeof(element)>>>";
    if (!size || lacks_sizeof(stray, size) ||
        size == volume(stray->warp->launch->block))
        return words("the size of an extern __shared__ array is %s", how);
    return words("the launch asks for %ju bytes of dynamic shared memory, and "
                 "the kernel uses more",
                 size);
}

static const char *advice_on_allocation(const Stray *stray, uint64_t size) {
    if (lacks_sizeof(stray, size))
        return words(
            is_python() ? "is %ju the number of elements? The array must have "
                          "the kernel's dtype, and mem_alloc needs its nbytes"
                        : "is %ju the number of elements? An allocation's size "
                          "is in bytes, so multiply by sizeof",
            size);
    IndexUse use = use_of_index(stray->warp->frame, stray->op);
    const char *dtype =
        is_python() ? ". The array must also have the kernel's dtype" : "";
    if (use.test && use.test->file)
        return words("the test at %s lets this access through; compare "
                     "its limit, and the index that is really used, with the "
                     "allocation's size%s%s",
                     place_words(use.test),
                     stray->warp->launch->block.y > 1 ? ", in each dimension"
                                                      : "",
                     dtype);
    if (use.is_in_address && !use.test)
        return words("guard the access with a test such as if (i < n), or "
                     "allocate enough for every thread%s",
                     dtype);
    return words("compare the index with the allocation's size%s", dtype);
}

static const char *explain_bounds(const Stray *stray, const Region *region,
                                  uint64_t address) {
    int64_t offset = (int64_t)(address - region->base);
    report(ERROR, stray->spot, "out of bounds: %s %s of %s", stray->who,
           side_words(offset), region_words(region));
    note_index(offset, stray->fault.size, region->size);
    if (offset < 0)
        return negative_index;
    if (region->space == SHARED && !region->name)
        return advice_on_dynamic(stray, region->size);
    if (region->space == GLOBAL && !region->name)
        return advice_on_allocation(stray, region->size);
    return "compare the index with the size that the array was declared with";
}

// An unsigned index of -1 is 2^32 - 1, which leads some multiple of 4 GB past
// the place that was meant.
static uint64_t unwrapped(uint64_t address) {
    if (address >= SHARED_WINDOW && address < FUNCTION_WINDOW)
        return address >> 40 << 40 | (uint32_t)address;
    for (uint64_t wraps = 1; wraps <= 16; wraps *= 2) {
        uint64_t meant = address - (wraps << 32);
        const Allocation *home = memory_near(meant);
        if (home && home->region.base - meant - 1 < 65536)
            return meant;
    }
    return address;
}

static const char *explain_wrap(const Stray *stray, const Region *region,
                                uint64_t meant) {
    uint64_t behind = (region->base - meant) / stray->fault.size;
    report(ERROR, stray->spot, "out of bounds: %s far past the end of %s",
           stray->who, region_words(region));
    advise("counting in %u-byte elements, that is index %u", stray->fault.size,
           (unsigned)-behind);
    return "an unsigned index that goes below 0 wraps round; look for an i - 1 "
           "at the edge";
}

static const char *explain_near(const Stray *stray, const Region *region,
                                uint64_t meant) {
    const Allocation *home = (const Allocation *)region;
    if (region->space == GLOBAL && meant != stray->fault.address)
        return explain_wrap(stray, region, meant);
    if (region->space == GLOBAL && home->is_freed) {
        report(ERROR, stray->spot, "use after free: %s in %s, already freed",
               stray->who, region_words(region));
        if (home->was_reset)
            return "cudaDeviceReset frees all of the device's memory; call it "
                   "only at the end, or allocate again after it";
        return home->kind == DEVICE_HEAP
                   ? "free memory only after every thread has finished with it"
                   : "free memory only after the last kernel that uses it";
    }
    if (region->space != GLOBAL ||
        !region_holds(region, meant, stray->fault.size))
        return explain_bounds(stray, region, meant);
    report(ERROR, stray->spot, "wrong device: %s in %s, on device %d",
           stray->who, region_words(region), home->device);
    return "call cudaSetDevice before allocating, or "
           "cudaDeviceEnablePeerAccess";
}

const char *explain_stray(const Stray *stray) {
    if (stray->fault.overrun)
        return stray->fault.overrun->is_of_row ? explain_row(stray)
                                               : explain_local(stray);
    uint64_t address = stray->fault.address;
    uint64_t meant = memory_at(address) ? address : unwrapped(address);
    const Region *region = region_near(stray->warp, meant);
    if (!region)
        return explain_nowhere(stray, meant);
    const char *advice = explain_near(stray, region, meant);
    note_origin(region);
    return advice;
}
