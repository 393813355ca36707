// The files that the compiler reads, and places in them.
#pragma once
#include "base/base.h"

#define BUILTIN_FOLDER "/cudasim/include/"
#define MAX_SOURCE_BYTES (4 << 20)

typedef struct Source Source;

// Both count from 1, and the column counts bytes. A zeroed Location is nowhere.
typedef struct {
    const Source *source;
    uint32_t line, column;
} Location;

// One reading of a file. A #line directive begins another, of the same text.
struct Source {
    const char *path;   // interned, as messages and .file give it
    const char *text;   // with no BOM, and with \n alone at the end of a line
    size_t length;      // a zero follows the text, which may hold others
    int64_t renumbered; // what #line has added to the lines' numbers
    bool is_builtin;    // one of our own headers
    Location included_at;
};

// These give NULL if there is no such file.
Source *read_source(const char *path, Location included_at);
Source *builtin_source(const char *name, Location included_at);

Source *source_of_text(const char *path, const char *text);

static inline bool is_builtin(Location at) {
    return at.source && at.source->is_builtin;
}
