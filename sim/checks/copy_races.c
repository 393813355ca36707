// Races between a copy or fill in one stream and other work in another. Each
// allocation remembers its copies until all future work must come after them.
#include "checks/races.h"
#include "checks/transfers.h"

// Only a program that never waits for its streams comes near this.
#define MAX_COPIES 8192

// Rows of size bytes, pitch apart.
typedef struct {
    Turn turn;
    Trace issued_at;
    uint64_t offset, size, pitch, rows;
    bool writes, returned_early, is_in_graph, is_memset;
} Copy;

struct Copies {
    LIST(Copy) list;
    Clock latest; // of the copies in each queue
    Filling filling;
    // Those that the work with this number need not come after.
    LIST(size_t) rivals;
    uint64_t rivals_of;
};

static Clock settled;

void settle_copies(const Clock *clock) {
    settled = *clock;
}

static Copies *copies_of(const Region *region) {
    return ((const Allocation *)region)->copies;
}

Filling filling_of(const Region *region) {
    return copies_of(region) ? copies_of(region)->filling : (Filling){0};
}

void forget_copies(const Region *region) {
    Copies *copies = region->space <= CONSTANT ? copies_of(region) : NULL;
    if (!copies)
        return;
    free(copies->list.items);
    free(copies->rivals.items);
    free(copies);
    ((Allocation *)region)->copies = NULL;
}

static void find_rivals(Copies *copies, const Ticket *ticket) {
    if (copies->rivals_of == ticket->number)
        return;
    copies->rivals_of = ticket->number;
    copies->rivals.count = 0;
    bool has_any = false;
    for (int i = 0; i < QUEUE_COUNT; i++)
        has_any |= copies->latest.done[i] > ticket->after.done[i];
    for (size_t i = 0; has_any && i < copies->list.count; i++) {
        const Copy *copy = &copies->list.items[i];
        if (!is_over_by(copy->turn, &ticket->after) &&
            copy->turn.number != ticket->number)
            *PUSH(copies->rivals) = i;
    }
}

static bool overlaps(const Copy *copy, uint64_t offset, uint64_t size) {
    if (offset < copy->offset + copy->size)
        return offset + size > copy->offset;
    if (copy->rows == 1)
        return false;
    uint64_t row = (offset - copy->offset - copy->size) / copy->pitch + 1;
    return row < copy->rows && offset + size > copy->offset + row * copy->pitch;
}

static void advise_order(const Copy *copy, Turn other, bool returned_early,
                         bool is_in_graph) {
    if (returned_early)
        advise(
            "a copy from pageable memory can return before its data reaches "
            "the GPU, and the other stream does not wait for the copy's; "
            "synchronize the copy's stream first, or put both in one stream");
    else if (is_in_graph)
        advise("%s", advice_on_branches);
    else
        advise("%s", advice_on_streams(copy->turn, other));
}

static Copy copy_for(const Ticket *ticket) {
    return (Copy){.turn = turn_of(ticket),
                  .issued_at = ticket->issued_at,
                  .rows = 1,
                  .returned_early = ticket->returned_early,
                  .is_in_graph = ticket->is_in_graph,
                  .is_memset = ticket->is_memset};
}

static const char *name_of(const Copy *copy) {
    return copy->is_memset ? "memset" : "copy";
}

static void explain(Site *site, const Copy *copy, const Region *region,
                    Turn kernel, bool is_kernel_in_graph) {
    bool is_in_graph = copy->is_in_graph && is_kernel_in_graph;
    if (site->has_raced)
        return;
    site->has_raced = true;
    report(ERROR, spot_of(site->place),
           "data race: this kernel uses %s while a %s in another %s may be "
           "under way",
           region_words(region), name_of(copy),
           is_in_graph ? "branch" : "stream");
    note(host_spot(&copy->issued_at), "the %s was asked for here",
         name_of(copy));
    note_origin(region);
    advise_order(copy, kernel, copy->returned_early, is_in_graph);
}

static void explain_copies(const Copy *mine, const Copy *theirs,
                           const Region *region) {
    Spot spot = host_spot(&mine->issued_at);
    bool is_in_graph = mine->is_in_graph && theirs->is_in_graph;
    if (!is_news("copy race", spot))
        return;
    report(ERROR, spot,
           "data race: this %s %s %s while a %s in another %s may "
           "be %s the same bytes",
           name_of(mine), mine->writes ? "writes" : "reads",
           region_words(region), name_of(theirs),
           is_in_graph ? "branch" : "stream",
           theirs->writes ? "writing" : "reading");
    note(host_spot(&theirs->issued_at), "the other was asked for here");
    note_origin(region);
    advise_order(mine, theirs->turn,
                 mine->returned_early || theirs->returned_early, is_in_graph);
}

// Done whenever the list is about to double, so that it costs little.
static void prune(Copies *copies) {
    size_t count = copies->list.count, kept = 0;
    if (count & (count - 1))
        return;
    for (size_t i = count == MAX_COPIES ? count / 2 : 0; i < count; i++) {
        const Copy *copy = &copies->list.items[i];
        if (!is_over_by(copy->turn, &settled))
            copies->list.items[kept++] = *copy;
    }
    copies->list.count = kept;
    copies->rivals_of = 0;
}

// The rows of one copy make one record, and a repeat replaces the original.
static bool merge(Copy *old, const Copy *row) {
    if (old->turn.queue != row->turn.queue || old->writes != row->writes ||
        old->size != row->size)
        return false;
    if (old->turn.number != row->turn.number) {
        bool is_repeat = old->offset == row->offset && old->rows == 1;
        if (is_repeat)
            *old = *row;
        return is_repeat;
    }
    if (old->rows == 1 && row->offset > old->offset)
        old->pitch = row->offset - old->offset;
    bool is_next =
        old->pitch && row->offset == old->offset + old->rows * old->pitch;
    old->rows += is_next;
    return is_next;
}

static void add_copy(Copies *copies, const Copy *row) {
    copies->latest.done[row->turn.queue] = row->turn.number;
    for (size_t back = 1; back <= smaller(4, copies->list.count); back++)
        if (merge(&copies->list.items[copies->list.count - back], row))
            return;
    prune(copies);
    *PUSH(copies->list) = *row;
}

static void add_filling(Filling *filling, const Copy *row) {
    // The same copy made again, as in a loop, counts once.
    filling->count += row->offset || row->size != filling->end;
    if (row->offset + row->size >= filling->end) {
        filling->start = row->offset;
        filling->end = row->offset + row->size;
        filling->issued_at = row->issued_at;
    }
}

void remember_copy(const Ticket *ticket, const Region *region, uint64_t offset,
                   uint64_t size, bool writes) {
    if (is_host_visible(region))
        check_copy_against_host(ticket, region, offset, size, writes);
    if (!copies_of(region))
        ((Allocation *)region)->copies = allocate(sizeof(Copies));
    Copies *copies = copies_of(region);
    Copy row = copy_for(ticket);
    row.offset = offset;
    row.size = size;
    row.writes = writes;
    find_rivals(copies, ticket);
    EACH (rival, copies->rivals) {
        const Copy *other = &copies->list.items[*rival];
        if ((writes || other->writes) && overlaps(other, offset, size)) {
            explain_copies(&row, other, region);
            break;
        }
    }
    add_copy(copies, &row);
    if (writes)
        add_filling(&copies->filling, &row);
}

static void check_against_rivals(const Access *access, const Copies *copies) {
    uint64_t size = access->element * access->count, low = UINT64_MAX, high = 0;
    EACH_LANE (lane, access->lanes) {
        low = smaller(low, access->offset.lane[lane]);
        high = larger(high, access->offset.lane[lane] + size);
    }
    EACH (rival, copies->rivals) {
        const Copy *copy = &copies->list.items[*rival];
        if ((access->kind == READ && !copy->writes) ||
            !overlaps(copy, low, high - low))
            continue;
        EACH_LANE (lane, access->lanes)
            if (overlaps(copy, access->offset.lane[lane], size))
                explain(
                    site_numbered(site_number(access->warp->frame, access->op)),
                    copy, access->region, turn_of(running_ticket),
                    running_ticket->is_in_graph);
    }
}

void check_against_copies(const Access *access) {
    if (is_host_visible(access->region))
        check_access_against_host(access);
    Copies *copies = copies_of(access->region);
    if (!copies || access->op->is_volatile)
        return;
    find_rivals(copies, running_ticket);
    if (copies->rivals.count)
        check_against_rivals(access, copies);
}

void check_copy_against_launches(const Ticket *ticket, const Region *region,
                                 Touch touch) {
    const Past *rival = touch && manner_of(touch) != VOLATILE
                            ? rival_at(time_of(touch), ticket)
                            : NULL;
    if (!rival)
        return;
    // The kernel came first, so it does not matter when the copy returned.
    Copy copy = copy_for(ticket);
    copy.returned_early = false;
    explain(site_numbered(site_of(touch)), &copy, region, rival->turn,
            rival->is_in_graph);
}
