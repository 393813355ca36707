// Reading the entries of the program's DWARF, as GCC writes versions 4 and 5.
// Anything that is not understood ends the reading, and so gives no answer.
#pragma once
#include "linux/linux.h"

// clang-format off
enum {
    TAG_ARRAY = 0x01, TAG_PARAMETER = 0x05, TAG_BLOCK = 0x0b,
    TAG_POINTER = 0x0f, TAG_TYPEDEF = 0x16, TAG_INLINED = 0x1d,
    TAG_SUBRANGE = 0x21, TAG_CONST = 0x26, TAG_FUNCTION = 0x2e,
    TAG_VARIABLE = 0x34, TAG_VOLATILE = 0x35, TAG_RESTRICT = 0x37
};
enum {
    AT_LOCATION = 0x02, AT_NAME = 0x03, AT_BYTE_SIZE = 0x0b,
    AT_LINES = 0x10, AT_LOW_PC = 0x11, AT_HIGH_PC = 0x12, AT_PRODUCER = 0x25,
    AT_UPPER_BOUND = 0x2f, AT_ORIGIN = 0x31, AT_DECLARED_LINE = 0x3b,
    AT_FRAME_BASE = 0x40, AT_TYPE = 0x49, AT_RANGES = 0x55, AT_LIMIT
};
// clang-format on

// A number, or else the bytes of a string or expression.
typedef struct {
    bool is_present;
    uint64_t number;
    Bytes bytes;
} Value;

typedef struct {
    uint64_t tag; // 0 ends a list of children
    bool has_children;
    Value values[AT_LIMIT];
} Entry;

typedef struct {
    const uint8_t *start; // that references count from
    Bytes entries;
    unsigned version;
    LIST(Bytes) abbreviations; // by their codes
} Unit;

uint64_t dwarf_fixed(Bytes *bytes, unsigned size);
uint64_t dwarf_number(Bytes *bytes, bool is_signed);
Value dwarf_value(Bytes *bytes, uint64_t form);
bool dwarf_next_unit(Bytes *info, Unit *unit); // frees the one before
bool dwarf_next_entry(const Unit *unit, Bytes *bytes, Entry *entry);
Bytes dwarf_entries_from(const Unit *unit, Value reference);
