// The local variables that are in scope at some place in the program's code.
#include "linux/dwarf.h"

#define OP_FRAME_OFFSET 0x91
#define OP_CANONICAL_FRAME 0x9c

enum { RANGE_PAIR = 4, RANGE_BASE, RANGE_START_END, RANGE_START_LENGTH };

typedef struct {
    const Unit *unit;
    uint64_t code, unit_base;
    bool is_optimised;
    Locals found;
} Search;

static bool ranges_hold(const Search *search, uint64_t offset) {
    Bytes list = image_section(".debug_rnglists");
    if (search->unit->version < 5 || offset >= (uint64_t)(list.end - list.at))
        return false;
    list.at += offset;
    for (uint64_t base = search->unit_base;;) {
        uint64_t kind = dwarf_fixed(&list, 1);
        if (kind < RANGE_PAIR || kind > RANGE_START_LENGTH)
            return false;
        uint64_t low = kind == RANGE_PAIR ? base + dwarf_number(&list, false)
                                          : dwarf_fixed(&list, 8);
        if (kind == RANGE_BASE) {
            base = low;
            continue;
        }
        uint64_t high = kind == RANGE_START_END
                            ? dwarf_fixed(&list, 8)
                            : (kind == RANGE_PAIR ? base : low) +
                                  dwarf_number(&list, false);
        if (search->code >= low && search->code < high)
            return true;
    }
}

static bool holds_code(const Search *search, const Entry *scope) {
    const Value *values = scope->values;
    if (values[AT_RANGES].is_present)
        return ranges_hold(search, values[AT_RANGES].number);
    return values[AT_LOW_PC].is_present && values[AT_HIGH_PC].is_present &&
           search->code - values[AT_LOW_PC].number < values[AT_HIGH_PC].number;
}

static const char *text_of(const Entry *entry, int attribute) {
    const Value *text = &entry->values[attribute];
    return text->is_present && text->bytes.at ? (const char *)text->bytes.at
                                              : "";
}

// 0 unless every bound is a constant.
static uint64_t element_count(const Unit *unit, Bytes children) {
    uint64_t count = 1;
    Entry range;
    while (dwarf_next_entry(unit, &children, &range) &&
           range.tag == TAG_SUBRANGE) {
        const Value *bound = &range.values[AT_UPPER_BOUND];
        count *= bound->is_present && !bound->bytes.at ? bound->number + 1 : 0;
    }
    return count;
}

static void describe_type(const Unit *unit, Value reference, Local *local) {
    uint64_t count = 1;
    bool is_array = false;
    Entry type;
    for (;; reference = type.values[AT_TYPE]) {
        Bytes bytes = dwarf_entries_from(unit, reference);
        if (!dwarf_next_entry(unit, &bytes, &type))
            return;
        if (type.values[AT_BYTE_SIZE].is_present)
            break;
        if (type.tag == TAG_ARRAY) {
            count *= element_count(unit, bytes);
            is_array = true;
        } else if (type.tag != TAG_TYPEDEF && type.tag != TAG_CONST &&
                   type.tag != TAG_VOLATILE && type.tag != TAG_RESTRICT) {
            return;
        }
    }
    local->size = count * type.values[AT_BYTE_SIZE].number;
    local->type = is_array                  ? OTHER_TYPE
                  : type.tag == TAG_POINTER ? POINTER_TYPE
                  : starts_with(text_of(&type, AT_NAME), "vector<")
                      ? VECTOR_TYPE
                      : OTHER_TYPE;
}

static void add_local(Search *search, Entry *variable) {
    Value place = variable->values[AT_LOCATION];
    if (!place.is_present || dwarf_fixed(&place.bytes, 1) != OP_FRAME_OFFSET)
        return;
    Local local = {.offset = (int64_t)dwarf_number(&place.bytes, true)};
    // In inlined code and constructors, the name and type are kept elsewhere.
    Bytes origin =
        dwarf_entries_from(search->unit, variable->values[AT_ORIGIN]);
    dwarf_next_entry(search->unit, &origin, variable);
    local.name = text_of(variable, AT_NAME);
    const Value *line = &variable->values[AT_DECLARED_LINE];
    local.live_after = line->is_present && !search->is_optimised
                           ? (unsigned)line->number
                           : UINT32_MAX;
    describe_type(search->unit, variable->values[AT_TYPE], &local);
    if (local.size && place.bytes.at == place.bytes.end)
        *PUSH(search->found) = local;
}

static bool is_in_scope(const Search *search, const Entry *entry,
                        bool parent_is) {
    Value frame = entry->values[AT_FRAME_BASE];
    if (entry->tag == TAG_FUNCTION)
        return holds_code(search, entry) && frame.is_present &&
               dwarf_fixed(&frame.bytes, 1) == OP_CANONICAL_FRAME;
    return (entry->tag == TAG_BLOCK || entry->tag == TAG_INLINED) &&
           parent_is && holds_code(search, entry);
}

// Lambdas are defined inside other functions, so nothing can be skipped.
static void search_entries(Search *search, Bytes bytes) {
    bool scopes[64] = {false};
    size_t depth = 0;
    Entry entry;
    while (dwarf_next_entry(search->unit, &bytes, &entry)) {
        if (!entry.tag && depth-- == 0)
            return;
        if (entry.has_children) {
            if (++depth == COUNT(scopes))
                return;
            scopes[depth] = is_in_scope(search, &entry, scopes[depth - 1]);
        } else if (scopes[depth] &&
                   (entry.tag == TAG_VARIABLE || entry.tag == TAG_PARAMETER)) {
            add_local(search, &entry);
        }
    }
}

Locals dwarf_locals_at(uint64_t code) {
    Bytes info = image_section(".debug_info");
    Unit unit = {0};
    Search search = {.unit = &unit, .code = code - image_bias()};
    Entry top;
    while (dwarf_next_unit(&info, &unit)) {
        Bytes bytes = unit.entries;
        if (!dwarf_next_entry(&unit, &bytes, &top))
            continue;
        const Value *low = &top.values[AT_LOW_PC];
        search.unit_base = low->is_present ? low->number : 0;
        search.is_optimised = strstr(text_of(&top, AT_PRODUCER), " -O");
        if (holds_code(&search, &top))
            search_entries(&search, bytes);
    }
    Locals found = search.found;
    return found;
}
