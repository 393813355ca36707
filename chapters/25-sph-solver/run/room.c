// Linux grants memory that it does not have, and kills the program that uses
// it, so malloc() cannot tell us whether there is room.
#include "room.h"
#include "../flow.h"
#include "../grid.h"
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

// The rest of the first line of a file that holds `label`, or NULL.
static const char *text_after(const char *path, const char *label) {
    static char line[PATH_MAX];
    const char *found = NULL;
    FILE *file = fopen(path, "r");
    if (file == NULL)
        return NULL;
    while (found == NULL && fgets(line, sizeof line, file)) {
        char *end = strchr(line, '\n');
        if (end != NULL)
            *end = '\0';
        found = strstr(line, label);
    }
    fclose(file);
    return found ? found + strlen(label) : NULL;
}

static double limit_in(const char *path, const char *label) {
    const char *text = text_after(path, label);
    double limit = text ? strtod(text, NULL) : 0;
    return limit > 0 ? limit : INFINITY;
}

// A container or a batch queue sets a limit on our group, or on one above it.
static double group_limit(const char *label, const char *root,
                          const char *name) {
    const char *own = text_after("/proc/self/cgroup", label);
    char group[PATH_MAX], path[2 * PATH_MAX];
    snprintf(group, sizeof group, "%s/", own ? own : "");
    double least = INFINITY;
    for (char *slash; (slash = strrchr(group, '/')) != NULL;) {
        *slash = '\0';
        snprintf(path, sizeof path, "%s%s/%s", root, group, name);
        least = fmin(least, limit_in(path, ""));
    }
    return least;
}

// MPI's libraries and buffers alone can take hundreds of megabytes.
static double address_space_used(void) {
    const char *text = text_after("/proc/self/status", "VmSize:");
    return text ? 1024 * strtod(text, NULL) : 0;
}

static double free_on_host(void) {
    double room = 1024 * limit_in("/proc/meminfo", "MemAvailable:");
    room = fmin(room, group_limit("0::", "/sys/fs/cgroup", "memory.max"));
    room = fmin(room, group_limit(":memory:", "/sys/fs/cgroup/memory",
                                  "memory.limit_in_bytes"));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        room = fmin(room, (double)limit.rlim_cur - address_space_used());
    return room;
}

// The probes take a byte for each particle.
double host_bytes(const struct simulation *s, bool on_gpu) {
    double own = (double)s->n * (sizeof(struct particle) + 1);
    return own + (on_gpu ? 0 : flow_bytes(s));
}

static const char *shortfall(double need, double room, const char *where) {
    static char text[160];
    const double spare = 150e6; // for pictures, and for CUDA itself
    snprintf(text, sizeof text, "it needs %.3g GB of %s, and %.3g GB is free",
             (need + spare) / 1e9, where, room / 1e9);
    if (need + spare < 1.01 * room) // where the two would look the same
        snprintf(text, sizeof text,
                 "it needs just over the %.3g GB of %s that is free",
                 room / 1e9, where);
    return need + spare > room ? text : NULL;
}

// Each machine's room is as it was before we had taken any. `extra` is needed
// on the host and on the GPU alike.
static const char *lack_with(const struct simulation *s, double extra,
                             bool on_gpu) {
    static double room, gpu_room;
    if (room == 0) {
        room = free_on_host();
        gpu_room = on_gpu ? free_on_gpu() : 0;
    }
    const char *lack = shortfall(host_bytes(s, on_gpu) + extra, room, "memory");
    if (lack == NULL && on_gpu)
        return shortfall(flow_bytes(s) + extra, gpu_room, "the GPU's memory");
    return lack;
}

const char *lack_of_room(const struct simulation *s, bool on_gpu) {
    if (!(cells_needed(&s->domain, support_radius_of(&s->settings)) < INT_MAX))
        return "its domain has more than 2^31 cells";
    return lack_with(s, 0, on_gpu);
}

// While an array grows, its old copy is held too. The particles' is the
// largest.
const char *lack_of_room_to_grow(const struct simulation *s, double count,
                                 bool on_gpu) {
    if (1.25 * count > INT_MAX)
        return "it needs room for over 2^31 particles, which is the limit";
    struct simulation larger = *s;
    larger.n = (unsigned)(1.25 * count);
    return lack_with(&larger, count * sizeof(struct particle), on_gpu);
}
