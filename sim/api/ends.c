// Why a copy or fill is refused. Advice is given only on evidence.
#include "api/ends.h"

typedef struct {
    uint64_t size;
    const Allocation *found;
} Search;

static void consider_unused(Allocation *allocation, void *context) {
    Search *search = context;
    if (allocation->kind == DEVICE_MEMORY && !allocation->region.history &&
        allocation->region.size == search->size)
        search->found = allocation;
}

// A function that is given a copy of the pointer leaves its allocation behind.
static cudaError_t refuse_null(const End *end) {
    Search search = {.size = span_of(end->box, end->extent)};
    if (end->needs_device)
        memory_visit_live(consider_unused, &search);
    if (!search.found || !has_caller(&search.found->made_at))
        return fail(cudaErrorInvalidValue, "the %s is a null pointer",
                    end->name);
    return fail_about(
        &search.found->region, cudaErrorInvalidValue,
        words("the %s is a null pointer, while %s have never been used; if a "
              "function allocated those for its caller, it needs the pointer's "
              "address, not a copy of it",
              end->name, region_words(&search.found->region)));
}

static cudaError_t refuse_host_pointer(const End *end, const End *other) {
    const Symbol *symbol = variable_around(end->box.address);
    if (symbol)
        return fail(cudaErrorInvalidValue,
                    "the %s is '%s', whose name on the host is not its address "
                    "on the GPU; use %scudaGetSymbolAddress",
                    end->name, plain_name(symbol->name),
                    !other                      ? ""
                    : same(end->name, "source") ? "cudaMemcpyFromSymbol or "
                                                : "cudaMemcpyToSymbol or ");
    if (other && !other->needs_device && is_device_address(other->box.address))
        return fail(
            cudaErrorInvalidValue,
            "the %s is in the CPU's memory and the %s in the GPU's, but "
            "the direction says the opposite; change the direction, or "
            "swap the pointers, as the destination comes first",
            end->name, other->name);
    const Allocation *meant = pointed_to_from(end->box.address);
    if (meant)
        return fail_about(
            &meant->region, cudaErrorInvalidValue,
            words(
                "the %s is the address of a pointer on the host, which points "
                "to %s; pass the pointer itself, with no &",
                end->name, region_words(&meant->region)));
    return fail(cudaErrorInvalidValue,
                "the %s should be in the GPU's memory%s, and is not", end->name,
                other ? ", to judge by the direction" : "");
}

static const char *advice_on_size(const Allocation *home, uint64_t address,
                                  uint64_t span) {
    uint64_t size = home->region.size, times = span / size;
    if (address != home->region.base || home->region.name || is_python())
        return "";
    bool has_sizeof = line_mentions(host_spot(&home->made_at), "sizeof");
    if (has_sizeof && size == sizeof(Pointer))
        return "; 8 bytes is what sizeof gives for a pointer";
    if (span % size || (times != 2 && times % 4))
        return "";
    return has_sizeof
               ? words("; the count is %ju times the allocation's size", times)
               : words("; that is %ju times its size, so the allocation "
                       "may lack a sizeof: its size is in bytes",
                       times);
}

cudaError_t check_end(const End *end, const End *other) {
    uint64_t address = end->box.address, span = span_of(end->box, end->extent);
    const Allocation *home =
        is_device_address(address) ? memory_near(address) : memory_at(address);
    if (address < 65536)
        return refuse_null(end);
    if (end->box.pitch < end->extent.width)
        return fail(
            cudaErrorInvalidPitchValue,
            "the %s's pitch is less than the width, and both are in bytes",
            end->name);
    if (!home && (end->needs_device || is_device_address(address)))
        return refuse_host_pointer(end, other);
    if (span >> 47)
        return fail(cudaErrorInvalidValue, "the count is %ju bytes%s", span,
                    span >> 63 ? ", which is what a negative number becomes"
                               : "");
    if (home && home->is_freed)
        return fail_about(&home->region, cudaErrorInvalidValue,
                          words("the %s has already been freed", end->name));
    if (home && !region_holds(&home->region, address, span))
        return fail_about(
            &home->region, cudaErrorInvalidValue,
            words(
                "%ju bytes, starting at byte %jd, do not fit in the %s, which "
                "is %s%s",
                span, (int64_t)(address - home->region.base), end->name,
                region_words(&home->region),
                advice_on_size(home, address, span)));
    return cudaSuccess;
}
