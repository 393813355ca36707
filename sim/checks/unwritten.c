// Memory that nothing has written, where it meets the host.
//
// The host's own writes are not seen. So new managed and pinned memory is
// filled with an unlikely word, and a word that has changed has been written.
#include "checks/origins.h"

// A NaN as a float, and as either half of a double.
#define UNLIKELY 0xFFFA5C3Du

// A program may ask for far more managed memory than it touches.
#define MAX_MARKED (1ull << 30)

void mark_unwritten(Region *region) {
    region->marks = region->size <= MAX_MARKED ? reserve(region->size) : NULL;
    if (!region->marks)
        return;
    // One odd byte could too easily be written with the value that it had.
    size_t whole = region->size / 4;
    memset(region->marks, NEVER_WRITTEN, 4 * whole);
    for (size_t i = 0; i < whole; i++)
        ((uint32_t *)region->data)[i] = UNLIKELY;
}

// A char or short that is followed by padding may have been set to what it held
// already. It shows only in that the struct's other members have changed.
static bool may_start_with_member(const uint32_t *data, size_t i,
                                  size_t count) {
    for (size_t near = larger(i, 4) - 4; near < smaller(i + 5, count); near++)
        if (data[near] != UNLIKELY)
            return true;
    return false;
}

void notice_host_writes(const Region *region, uint64_t offset, uint64_t size) {
    const uint32_t *data = (const uint32_t *)region->data;
    uint32_t *marks = (uint32_t *)region->marks;
    size_t end = smaller(round_up(offset + size, 4), region->size) / 4;
    for (size_t i = offset / 4; i < end; i++)
        if (data[i] != UNLIKELY)
            marks[i] = 0;
        else if (marks[i] == NEVER_WRITTEN * 0x01010101u &&
                 may_start_with_member(data, i, region->size / 4))
            marks[i] &= 0xFFFF0000;
    if (offset + size > 4 * end)
        memset(&marks[end], 0, region->size % 4);
}

// Part of an array may well be left over, but hardly all of it.
bool doubt_copy_back(const Ticket *ticket, const Region *region,
                     uint64_t offset, uint64_t size) {
    const uint8_t *marks = region->marks + offset;
    if (memchr(marks, 0, size) || has_reported_error())
        return false;
    bool has_bits = false;
    for (size_t i = 0; i < size; i++)
        has_bits |= is_partial(marks[i]);
    bool is_copy;
    if (runtime_calls.rival(ticket, region, offset, &is_copy))
        return true;
    // A test of bandwidth copies whatever the host's buffer holds, and back.
    if (has_bits ? sets_and_clears_bits()
                 : ((const Allocation *)region)->has_host_input)
        return false;
    Spot spot = host_spot(&ticket->issued_at);
    if (!is_news("unwritten", spot))
        return true;
    if (has_bits) {
        report(WARNING, spot,
               "uninitialised value: of the %ju bytes that this copies back, "
               "only the bits that an atomic changed have values",
               size);
        note(spot_of(origin_of(FIRST_PARTIAL)->place), "the atomic is here");
    } else {
        report(WARNING, spot,
               "uninitialised value: nothing has given a value to any of the "
               "%ju bytes that this copies back",
               size);
    }
    note_origin(region);
    return true;
}

void pass_marks_to_host(uint64_t address, const uint8_t *marks, size_t size) {
    if (!marks[0] && memcmp(marks, marks + 1, size - 1) == 0)
        return;
    for (size_t start = 0, end = 0; start < size; start = ++end) {
        while (end < size && marks[end] && !is_partial(marks[end]))
            end++;
        if (end > start)
            unset_host_bytes(address + start, end - start);
    }
}
