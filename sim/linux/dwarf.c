#include "linux/dwarf.h"

#define FORM_IMPLICIT_CONST 0x21

static Bytes take_bytes(Bytes *bytes, uint64_t size) {
    Bytes taken = {bytes->at,
                   bytes->at + smaller(size, bytes->end - bytes->at)};
    bytes->at = taken.end;
    return taken;
}

uint64_t dwarf_fixed(Bytes *bytes, unsigned size) {
    uint64_t number = 0;
    for (unsigned i = 0; i < size && bytes->at < bytes->end; i++)
        number |= (uint64_t)*bytes->at++ << 8 * i;
    return number;
}

uint64_t dwarf_number(Bytes *bytes, bool is_signed) {
    uint64_t number = 0, byte = 0x80;
    unsigned shift = 0;
    for (; byte & 0x80 && shift < 64; shift += 7) {
        byte = dwarf_fixed(bytes, 1);
        number |= (byte & 0x7F) << shift;
    }
    return is_signed && byte & 0x40 && shift < 64 ? number | UINT64_MAX << shift
                                                  : number;
}

static Value number_value(uint64_t number) {
    return (Value){.is_present = true, .number = number};
}

static Value bytes_value(Bytes bytes) {
    return (Value){.is_present = true, .bytes = bytes};
}

static Value string_value(Bytes strings, uint64_t offset) {
    if (offset >= (uint64_t)(strings.end - strings.at))
        return number_value(0);
    return bytes_value((Bytes){strings.at + offset, strings.end});
}

// Not present if the form is unknown.
Value dwarf_value(Bytes *bytes, uint64_t form) {
    static const uint8_t sizes[] = {[0x01] = 8, [0x05] = 2, [0x06] = 4,
                                    [0x07] = 8, [0x0b] = 1, [0x0c] = 1,
                                    [0x13] = 4, [0x17] = 4, [0x20] = 8};
    static Bytes strings, line_strings;
    if (!strings.at) {
        strings = image_section(".debug_str");
        line_strings = image_section(".debug_line_str");
    }
    if (form < COUNT(sizes) && sizes[form])
        return number_value(dwarf_fixed(bytes, sizes[form]));
    switch (form) {
    case 0x08: // string
        return bytes_value(take_bytes(
            bytes,
            strnlen((const char *)bytes->at, bytes->end - bytes->at) + 1));
    case 0x0a: // block1
        return bytes_value(take_bytes(bytes, dwarf_fixed(bytes, 1)));
    case 0x0d: // sdata
    case 0x0f: // udata
        return number_value(dwarf_number(bytes, form == 0x0d));
    case 0x0e: // strp
        return string_value(strings, dwarf_fixed(bytes, 4));
    case 0x1f: // line_strp
        return string_value(line_strings, dwarf_fixed(bytes, 4));
    case 0x18: // exprloc
        return bytes_value(take_bytes(bytes, dwarf_number(bytes, false)));
    case 0x19: // flag_present
        return number_value(1);
    case 0x1e: // data16
        return bytes_value(take_bytes(bytes, 16));
    default:
        return (Value){0};
    }
}

// GCC numbers them from 1, in order.
static void list_abbreviations(Unit *unit, uint64_t offset) {
    Bytes table = image_section(".debug_abbrev");
    take_bytes(&table, offset);
    while (dwarf_number(&table, false) == unit->abbreviations.count + 1) {
        *PUSH(unit->abbreviations) = table;
        dwarf_number(&table, false);
        dwarf_fixed(&table, 1);
        for (uint64_t name = 1; name;) {
            name = dwarf_number(&table, false);
            if (dwarf_number(&table, false) == FORM_IMPLICIT_CONST)
                dwarf_number(&table, true);
        }
    }
}

bool dwarf_next_unit(Bytes *info, Unit *unit) {
    free(unit->abbreviations.items);
    *unit = (Unit){.start = info->at};
    uint64_t length = dwarf_fixed(info, 4);
    if (!length || length == UINT32_MAX)
        return false;
    unit->entries = take_bytes(info, length);
    unit->version = (unsigned)dwarf_fixed(&unit->entries, 2);
    dwarf_fixed(&unit->entries, unit->version == 5 ? 2 : 0);
    uint64_t offset = dwarf_fixed(&unit->entries, 4);
    dwarf_fixed(&unit->entries, unit->version == 5 ? 0 : 1);
    if (unit->version == 4 || unit->version == 5)
        list_abbreviations(unit, offset);
    return true;
}

bool dwarf_next_entry(const Unit *unit, Bytes *bytes, Entry *entry) {
    if (bytes->at >= bytes->end)
        return false;
    uint64_t code = dwarf_number(bytes, false);
    entry->tag = entry->has_children = 0;
    for (int i = 0; i < AT_LIMIT; i++)
        entry->values[i].is_present = false;
    if (!code || code > unit->abbreviations.count)
        return !code;
    Bytes layout = unit->abbreviations.items[code - 1];
    entry->tag = dwarf_number(&layout, false);
    entry->has_children = dwarf_fixed(&layout, 1);
    for (uint64_t name; (name = dwarf_number(&layout, false));) {
        uint64_t form = dwarf_number(&layout, false);
        Value value = form == FORM_IMPLICIT_CONST
                          ? number_value(dwarf_number(&layout, true))
                          : dwarf_value(bytes, form);
        if (!value.is_present)
            return false;
        if (name < AT_LIMIT)
            entry->values[name] = value;
    }
    return true;
}

Bytes dwarf_entries_from(const Unit *unit, Value reference) {
    Bytes bytes = {unit->start, unit->entries.end};
    take_bytes(&bytes, reference.is_present ? reference.number : UINT64_MAX);
    return bytes;
}

// Reads the directories or the files of a line table, and gives the path and
// the directory of the one that is wanted.
static const char *read_paths(Bytes *header, uint64_t wanted,
                              uint64_t *directory) {
    const char *path = NULL;
    uint64_t field_count = dwarf_fixed(header, 1);
    Bytes format = *header;
    for (uint64_t i = 0; i < 2 * field_count; i++)
        dwarf_number(header, false);
    uint64_t count = dwarf_number(header, false);
    for (uint64_t i = 0; i < count && header->at < header->end; i++) {
        Bytes fields = format;
        for (uint64_t field = 0; field < field_count; field++) {
            uint64_t content = dwarf_number(&fields, false);
            Value value = dwarf_value(header, dwarf_number(&fields, false));
            if (i == wanted && content == 1)
                path = (const char *)value.bytes.at;
            if (i == wanted && content == 2)
                *directory = value.number;
        }
    }
    return path;
}

static char *first_file_of_table(uint64_t offset) {
    Bytes header = image_section(".debug_line");
    take_bytes(&header, offset + 17); // as far as the count of opcodes
    take_bytes(&header, dwarf_fixed(&header, 1) - 1);
    Bytes directories = header;
    uint64_t directory = 0;
    const char *root = read_paths(&header, 0, &directory);
    const char *file = read_paths(&header, 1, &directory);
    const char *folder = read_paths(&directories, directory, &(uint64_t){0});
    if (!root || !file || !folder)
        return NULL;
    Text path = {0};
    if (*file != '/' && *folder != '/')
        text_add(&path, "%s/", root);
    if (*file != '/')
        text_add(&path, "%s/", folder);
    text_add(&path, "%s", file);
    return path.chars;
}

char *dwarf_first_file(const char *name) {
    Bytes info = image_section(".debug_info");
    char *path = NULL;
    Entry top;
    for (Unit unit = {0}; dwarf_next_unit(&info, &unit);)
        if (!path && unit.version == 5 &&
            dwarf_next_entry(&unit, &unit.entries, &top) &&
            top.values[AT_NAME].is_present && top.values[AT_NAME].bytes.at &&
            top.values[AT_LINES].is_present &&
            same((const char *)top.values[AT_NAME].bytes.at, name))
            path = first_file_of_table(top.values[AT_LINES].number);
    return path;
}
