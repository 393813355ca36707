// Explains where an uninitialised value came from. undefined.c follows it.
#include "checks/origins.h"
#include "checks/races.h"
#include "machine/ops/variants.h"

// Every partial byte shares the last.
static Origin origins[FIRST_PARTIAL + 1];
static unsigned origin_count = FIRST_ORIGIN;

static uint8_t partial_bits[COMPUTED - FIRST_PARTIAL] = {0xFF};
static unsigned partial_count = 1;
static bool has_set_bits, has_cleared_bits;

// The report waits for the end of the launch. A missing barrier also reads
// memory too early, and the race is the better explanation.
static struct {
    const Origin *origin;
    Spot used_at;
    const char *use;
} first_use;

Origin *origin_of(uint8_t mark) {
    return &origins[smaller(mark & ~COMPUTED, FIRST_PARTIAL)];
}

static void start_origin(Origin *origin, const Place *place) {
    text_free(&origin->what);
    text_free(&origin->advice);
    text_free(&origin->clue);
    *origin = (Origin){.place = place};
}

// When the table is full, newcomers share the last entry.
uint8_t origin_at(const Place *place, bool *is_new) {
    unsigned i = FIRST_ORIGIN;
    while (i < origin_count && origins[i].place != place)
        i++;
    *is_new = i == origin_count;
    origin_count += *is_new && origin_count < FIRST_PARTIAL;
    i = smaller(i, FIRST_PARTIAL - 1);
    if (*is_new)
        start_origin(&origins[i], place);
    return (uint8_t)i;
}

// NULL unless the sizes say what is wrong with the count.
static const char *advice_on_count(Shortfall copy, Spot spot) {
    bool has_sizeof = line_mentions(spot, "sizeof");
    uint64_t times = copy.size / copy.filled;
    if (is_python())
        return NULL;
    if (has_sizeof && copy.filled == sizeof(uint64_t))
        return "8 bytes is what sizeof gives for a pointer; the count must be "
               "the number of elements times the size of each";
    if (times == 2 && copy.element == 8 &&
        (line_mentions(spot, "sizeof(float)") ||
         line_mentions(spot, "sizeof(int)")))
        return "the kernel reads elements of 8 bytes, but the count uses "
               "sizeof "
               "a type of 4";
    if (has_sizeof || copy.element == 1 || times < copy.element ||
        (times > copy.element && copy.size % copy.filled))
        return NULL;
    return "the count is in bytes, and this looks like a number of elements; "
           "multiply it by sizeof the element";
}

static bool blame_short_copy(Origin *origin, const Region *region,
                             uint64_t offset, unsigned element) {
    Filling filling = filling_of(region);
    if (!filling.count || offset + element <= filling.end)
        return false;
    origin->clue_at = filling.issued_at;
    text_add(&origin->clue, "this call fills it only as far as byte %ju of %ju",
             filling.end, region->size);
    if (filling.count == 1)
        origin->shortfall = (Shortfall){filling.end, region->size, element};
    return true;
}

// A fill gives values, so a byte that lacks one here was copied without it.
static bool blame_source(Origin *origin, const Region *region,
                         uint64_t offset) {
    Filling filling = filling_of(region);
    if (offset < filling.start || offset >= filling.end)
        return false;
    origin->clue_at = filling.issued_at;
    text_add(&origin->clue, "it was copied here, from memory that had no value "
                            "in that place either");
    text_add(&origin->advice, "allocating does not clear memory; fill the "
                              "source before it is copied");
    return true;
}

static bool blame_other_stream(Origin *origin, const Region *region,
                               uint64_t offset) {
    const Ticket *rival =
        runtime_calls.rival(running_ticket, region, offset, &origin->is_race);
    if (!rival)
        return false;
    origin->clue_at = rival->issued_at;
    text_add(&origin->clue, "this kernel is given that memory too, but is in "
                            "another stream, and has yet to run");
    text_add(&origin->advice, "%s",
             rival->number < running_ticket->number
                 ? advice_on_streams(turn_of(rival), turn_of(running_ticket))
                 : "if it is meant to come first, queue it first, and in the "
                   "same stream or with an event between the two");
    return true;
}

// Whatever the host has written is known only where a kernel has read it.
static bool is_partly_written(const Region *region) {
    if (is_host_visible(region))
        notice_host_writes(region, 0, region->size);
    return memchr(region->marks, 0, region->size & ~(uint64_t)3);
}

static void find_cause(Origin *origin, const Access *access, unsigned lane) {
    const Region *region = access->region;
    uint64_t offset = access->offset.lane[lane];
    if (region->space == GLOBAL) {
        origin->allocated_at = ((const Allocation *)region)->made_at;
        if (blame_other_stream(origin, region, offset) ||
            blame_source(origin, region, offset) ||
            blame_short_copy(origin, region, offset, access->element))
            return;
    }
    text_add(&origin->advice, "%s. %s",
             region->space == SHARED ? "shared memory does not start as zero"
                                     : "allocating does not clear memory",
             is_partly_written(region)
                 ? "Other parts of it have been given values, but not this one"
                 : "None of it has been given a value yet");
}

uint8_t origin_of_read(Warp *warp, const Op *op, unsigned lane,
                       const Access *access) {
    bool is_new;
    uint8_t mark = origin_at(own_place(warp->frame, op), &is_new);
    if (!is_new)
        return mark;
    Origin *origin = &origins[mark];
    bool is_local = !access || access->region->lane_stride;
    text_add(&origin->what,
             "uninitialised value: %s reads %s, which nothing has written",
             lane_words(warp, lane),
             is_local
                 ? "a local variable"
                 : position_words(access->region, access->offset.lane[lane],
                                  access->element));
    if (is_local)
        text_add(&origin->advice, "a local variable does not start as zero; "
                                  "give it a value where it is declared");
    else
        find_cause(origin, access, lane);
    return mark;
}

uint8_t unknown_bits(uint8_t mark) {
    if (is_partial(mark))
        return partial_bits[(mark & ~COMPUTED) - FIRST_PARTIAL];
    return mark ? 0xFF : 0;
}

uint8_t partial_mark(uint8_t unknown) {
    unsigned i = 0;
    while (i < partial_count && partial_bits[i] != unknown)
        i++;
    if (!unknown || i == COUNT(partial_bits))
        return 0;
    partial_bits[i] = unknown;
    partial_count += i == partial_count;
    return (uint8_t)(FIRST_PARTIAL + i);
}

void note_bit_atomic(const Access *access, unsigned lane) {
    Origin *origin = &origins[FIRST_PARTIAL];
    const Place *place = own_place(access->warp->frame, access->op);
    *(access->op->variant == OR ? &has_set_bits : &has_cleared_bits) = true;
    if (origin->place == place)
        return;
    start_origin(origin, place);
    text_add(&origin->what,
             "uninitialised value: %s changes some bits of %s, and nothing has "
             "written the rest",
             lane_words(access->warp, lane),
             position_words(access->region, access->offset.lane[lane],
                            access->element));
    text_add(&origin->advice, "the bits that an atomic leaves alone keep "
                              "whatever they held; set the whole word first");
    if (access->region->space == GLOBAL)
        origin->allocated_at = ((const Allocation *)access->region)->made_at;
}

bool sets_and_clears_bits(void) {
    return has_set_bits && has_cleared_bits;
}

void note_use(uint8_t mark, Spot spot, const char *how) {
    if (first_use.origin)
        return;
    first_use.origin = origin_of(mark);
    first_use.used_at = spot;
    first_use.use = how;
}

void undefined_end_launch(const Launch *launch) {
    const Origin *origin = first_use.origin;
    first_use.origin = NULL;
    // After any other mistake, unwritten memory is most likely its consequence.
    if (!origin || origin->is_race || has_reported_error())
        return;
    report(ERROR, spot_of(origin->place), "%s", origin->what.chars);
    note(first_use.used_at, "the value %s here", first_use.use);
    if (host_spot(&origin->allocated_at).file)
        note(host_spot(&origin->allocated_at),
             "that memory was allocated here");
    if (origin->clue.length)
        note(host_spot(&origin->clue_at), "%s", origin->clue.chars);
    // The lines above may be PyCUDA's, and this one the script's only clue.
    if (running_ticket->issued_at.is_script)
        note_launch(launch);
    const char *advice =
        origin->shortfall.filled
            ? advice_on_count(origin->shortfall, host_spot(&origin->clue_at))
            : origin->advice.chars;
    if (advice)
        advise("%s", advice);
}
