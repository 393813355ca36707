// The lines of the host's code that reports point to.
#include "checks/checks.h"

Spot host_spot(const Trace *trace) {
    return nth_spot(trace, 0);
}

bool has_caller(const Trace *trace) {
    return nth_spot(trace, 1).file;
}

bool is_same_line(Spot a, Spot b) {
    return a.file && b.file && a.line == b.line && same(a.file, b.file);
}

void note_call(Spot spot, bool is_repeated) {
    note(spot, "called from here%s", is_repeated ? ", more than once" : "");
}

// The calls of a recursion from one line make one note.
void note_callers(const Trace *trace) {
    for (unsigned n = 1, shown = 0; shown < 2 && nth_spot(trace, n).file;
         shown++) {
        unsigned first = n++;
        Spot spot = nth_spot(trace, first);
        while (is_same_line(nth_spot(trace, n), spot))
            n++;
        note_call(spot, n > first + 1);
    }
}

bool line_mentions(Spot spot, const char *text) {
    size_t size;
    char *source = spot.file ? read_file(spot.file, &size) : NULL;
    const char *line = line_numbered(source, spot.line);
    // A statement may go on over several lines, and a line may hold several.
    bool is_there =
        line && memmem(line, larger(strcspn(line, ";"), strcspn(line, "\n")),
                       text, strlen(text));
    free(source);
    return is_there;
}

Spot host_reference(uint64_t base, uint64_t size, const char *unless) {
    Spot first = {0}, spot;
    for (unsigned n = 0; n < 32 && nth_reference(base, size, n, &spot); n++) {
        if (!spot.file || line_mentions(spot, unless))
            continue;
        if (line_mentions(spot, "="))
            return spot;
        first = first.file ? first : spot;
    }
    return first;
}
