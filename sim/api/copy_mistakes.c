// Mistakes in copies that a GPU lets pass: a host buffer that is too small or
// freed, ends that overlap, and a count that leaves out the size of an element.
#include "api/ends.h"

static bool is_one_row(const End *end) {
    return end->extent.height == 1 && end->extent.depth == 1;
}

static uint64_t row_start(const End *end, uint64_t row) {
    return end->box.address + row % end->extent.height * end->box.pitch +
           row / end->extent.height * end->box.slice_pitch;
}

// Each end's rows are in order of address, so one pass finds any that meet.
static bool overlap(const End *a, const End *b) {
    uint64_t rows = a->extent.height * a->extent.depth, width = a->extent.width;
    for (uint64_t i = 0, j = 0; i < rows && j < rows;) {
        if (row_start(a, i) + width <= row_start(b, j))
            i++;
        else if (row_start(b, j) + width <= row_start(a, i))
            j++;
        else
            return true;
    }
    return false;
}

// A copy onto itself changes nothing, and general code makes those.
static void check_overlap(const End *to, const End *from) {
    bool is_onto_itself = to->box.address == from->box.address &&
                          (is_one_row(to) || to->box.pitch == from->box.pitch);
    if (is_onto_itself || !overlap(to, from))
        return;
    Spot spot = host_spot(call_trace());
    if (!is_news("overlap", spot))
        return;
    uint64_t low = smaller(to->box.address, from->box.address);
    report(ERROR, spot,
           "overlapping copy: the source and destination of %s start %ju bytes "
           "apart, and it copies %ju",
           current_call, larger(to->box.address, from->box.address) - low,
           to->extent.width * to->extent.height * to->extent.depth);
    note_callers(call_trace());
    if (memory_at(low))
        note_origin(&memory_at(low)->region);
    advise("unlike memmove, it gives an undefined result if they overlap; copy "
           "by way of a second buffer");
}

// Whether what is stored at the address leads to a buffer that is large enough.
static bool holds_pointer_to_buffer(uint64_t address, uint64_t span) {
    uint64_t pointer;
    if (!peek_host(address, &pointer, sizeof pointer))
        return false;
    const Allocation *home = pointed_to_from(address);
    HostObject block = host_object_at(pointer);
    return home ? region_holds(&home->region, pointer, span)
                : block.kind == HEAP_BLOCK && block.base == pointer &&
                      block.size == span;
}

static Spot note_allocation(const HostObject *object) {
    Spot made = allocation_spot(object);
    if (made.file)
        note(made, "that buffer was allocated here");
    return made;
}

static void advise_on_buffer(const End *end, const HostObject *object,
                             uint64_t span) {
    uint64_t address = end->box.address;
    Spot made = note_allocation(object);
    if (object->type == POINTER_TYPE)
        advise("'%s' is a pointer, and this is its own address; pass %s, with "
               "no &",
               object->name, object->name);
    else if (object->type == VECTOR_TYPE)
        advise(
            "'%s' is a std::vector, which keeps its elements elsewhere; pass "
            "%s.data(), with no &",
            object->name, object->name);
    else if (holds_pointer_to_buffer(address, span))
        advise("the %s is the address of a pointer to a buffer that is large "
               "enough; pass the pointer itself, with no &",
               end->name);
    else if (object->kind != HEAP_BLOCK || address != object->base ||
             is_python())
        return;
    else if (is_from_new(object))
        advise(
            "the buffer is from new, or a container such as std::vector; "
            "compare its number of elements with the count, which is in bytes");
    else if (object->size == sizeof(Pointer) && line_mentions(made, "sizeof"))
        advise("malloc was given 8 bytes, which is what sizeof gives for a "
               "pointer");
    else if (object->size && span % object->size == 0 &&
             !line_mentions(made, "sizeof"))
        advise("the copy is %ju times as large; malloc counts in bytes too, so "
               "its size needs a sizeof",
               span / object->size);
}

static bool check_room(const End *end, const HostObject *object) {
    uint64_t address = end->box.address, span = span_of(end->box, end->extent);
    // Nobody means to copy part of a pointer, or to overwrite a vector's own.
    bool fits = object->type == POINTER_TYPE ? span == object->size
                : object->type == VECTOR_TYPE
                    ? same(end->name, "source") && span == object->size
                    : span <= object->base + object->size - address;
    if (fits || !is_certain(object))
        return true;
    Spot spot = host_spot(call_trace());
    if (!is_news("host buffer", spot))
        return false;
    bool has_offset = object->kind != STACK_FRAME && address != object->base;
    report(ERROR, spot, "%s: %s %s %ju bytes, and its %s is %s%s%s",
           object->type ? "wrong address" : "host buffer too small",
           current_call, same(end->name, "source") ? "reads" : "writes", span,
           end->name,
           has_offset ? words("byte %ju of ", address - object->base) : "",
           host_object_words(object),
           object->kind == STACK_FRAME ? " that is shorter than that" : "");
    note_callers(call_trace());
    advise_on_buffer(end, object, span);
    return false;
}

static bool check_not_freed(const End *end) {
    if (is_python())
        return true;
    HostObject block =
        freed_block_at(end->box.address, span_of(end->box, end->extent));
    if (!block.kind)
        return true;
    Spot spot = host_spot(call_trace());
    if (!is_news("freed buffer", spot))
        return false;
    report(ERROR, spot,
           "use after free: the %s of %s is a buffer of %ju bytes on the CPU's "
           "heap, which has been freed",
           end->name, current_call, block.size);
    note_callers(call_trace());
    note_allocation(&block);
    advise(
        is_from_new(&block)
            ? "keep it until after the copy; a std::vector frees its elements "
              "when it goes out of scope, and moves them when it grows"
            : "free it only after the copy");
    return false;
}

// A copy of only the first part of an allocation, which no other completes.
typedef struct {
    uint64_t base, size, count;
    bool is_upload, buffers_match, is_excused;
    Trace trace;
} ShortCopy;

static ShortCopy short_copies[32];
static size_t short_count;

static void consider_count(const End *device, const HostObject *buffer,
                           const End *host) {
    const Allocation *home = memory_at(device->box.address);
    uint64_t count = device->extent.width, size = home->region.size;
    bool is_upload = same(host->name, "source"),
         is_start =
             is_one_row(device) && device->box.address == home->region.base;
    for (ShortCopy *old = short_copies; old < short_copies + short_count; old++)
        if (old->base == home->region.base && old->is_upload == is_upload) {
            old->is_excused |= !is_start || old->count != count;
            return;
        }
    bool is_suspect = size == 4 * count || size == 8 * count ||
                      (count == sizeof(Pointer) && size > count);
    bool is_known = buffer->kind && buffer->kind != STACK_FRAME;
    if (is_suspect && short_count < COUNT(short_copies))
        short_copies[short_count++] = (ShortCopy){
            .base = home->region.base,
            .size = size,
            .count = count,
            .is_upload = is_upload,
            .buffers_match = is_known && buffer->size == size,
            .is_excused = !is_start || (is_upload && home->has_host_input) ||
                          (is_known && buffer->size < size),
            .trace = *call_trace()};
}

// Part of an array may be all that is wanted, so the sizes alone prove nothing.
// NULL unless the line, or the way that the program ended, agrees with them.
static const char *advice_on_short(const ShortCopy *copy, bool program_failed) {
    if (copy->is_excused || !(program_failed || copy->buffers_match))
        return NULL;
    Spot spot = host_spot(&copy->trace);
    if (!line_mentions(spot, "cudaMemcpy"))
        return NULL;
    if (line_mentions(spot, "sizeof"))
        return program_failed && copy->buffers_match &&
                       copy->count == sizeof(Pointer)
                   ? "8 bytes is what sizeof gives for a pointer; the count "
                     "must be the number of elements times the size of each"
                   : NULL;
    bool is_in_bytes = line_mentions(spot, "ize") ||
                       line_mentions(spot, "yte") || line_mentions(spot, " / ");
    if ((copy->size != 4 * copy->count && copy->size != 8 * copy->count) ||
        (!program_failed && (is_in_bytes || copy->count <= sizeof(double))))
        return NULL;
    return "the count is in bytes; if this is a number of elements, multiply "
           "it by sizeof the element";
}

void report_short_copies(bool program_failed) {
    for (const ShortCopy *copy = short_copies;
         copy < short_copies + short_count && !has_reported_error(); copy++) {
        const char *advice = advice_on_short(copy, program_failed);
        if (!advice || !is_news("short copy", host_spot(&copy->trace)))
            continue;
        report(
            WARNING, host_spot(&copy->trace),
            "short copy: this copies %s only the first %ju of %ju bytes, and "
            "nothing copies the rest",
            copy->is_upload ? "in" : "back", copy->count, copy->size);
        advise("%s", advice);
    }
}

static bool inspect_end(const End *end, const End *other) {
    if (is_device_address(end->box.address))
        return true;
    trust_host_twin((ConstPointer)end->box.address);
    const Allocation *home = memory_at(end->box.address);
    HostObject object = home ? (HostObject){HEAP_BLOCK, home->region.base,
                                            .size = home->region.size}
                             : host_object_at(end->box.address);
    if (is_device_address(other->box.address))
        consider_count(other, &object, end);
    return object.kind ? check_room(end, &object) : check_not_freed(end);
}

bool inspect_copy(const End *to, const End *from) {
    if (!inspect_end(to, from) || !inspect_end(from, to))
        return false;
    check_overlap(to, from);
    return true;
}
