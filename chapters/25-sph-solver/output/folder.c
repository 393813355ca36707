#include "folder.h"
#include "checkpoint.h"
#include "files.h"
#include "probes.h"
#include "vtk.h"
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// Whether this is such a name as we would give to number `first` or later.
static bool is_numbered(const char *name, const char *stem, const char *ending,
                        uint64_t first) {
    if (strncmp(name, stem, strlen(stem)) != 0)
        return false;
    const char *digits = name + strlen(stem);
    size_t count = strspn(digits, "0123456789");
    return (count == 5 || (count > 5 && digits[0] != '0')) &&
           strcmp(digits + count, ending) == 0 &&
           strtoull(digits, NULL, 10) >= first;
}

// The same for body-NAME-NNNNN.vtp, whichever case gave the name.
static bool is_of_body(const char *name, uint64_t first) {
    const char *last = strrchr(name, '-');
    return strncmp(name, "body-", strlen("body-")) == 0 &&
           isalpha((unsigned char)name[strlen("body-")]) &&
           is_numbered(last, "-", ".vtp", first);
}

// Whether this is a result of ours that the manifest does not know of.
static bool is_surplus(const char *name, const struct manifest *l) {
    return is_numbered(name, "particles-", ".vtp", l->count[PARTICLES]) ||
           is_of_body(name, l->count[PARTICLES]) ||
           is_numbered(name, "picture-", ".bmp", l->count[PICTURES]) ||
           (strcmp(name, "probes.csv") == 0 && l->table.bytes == 0) ||
           (strcmp(name, "particles.pvd") == 0 && l->list.bytes == 0) ||
           (strcmp(name, "bodies.pvd") == 0 && l->body_list.bytes == 0) ||
           strcmp(name, "blow-up.vtp") == 0 || strcmp(name, "blow-up.bmp") == 0;
}

static void refuse_to_remove(const char *name) {
    (void)name;
    quit(REFUSED,
         "%s already holds results. Use --resume to go on with them,\n"
         "--overwrite to replace them, or --out for another folder.",
         results_folder);
}

static void remove_result(const char *name) {
    if (unlink(name) != 0)
        quit(FAILED, "cannot remove %s/%s: %s", results_folder, name,
             strerror(errno));
}

// An old checkpoint comes first, so that it cannot outlive its results.
static void for_each_surplus(const struct run *r, void (*act)(const char *)) {
    if (!r->options.resume && access("checkpoint", F_OK) == 0)
        act("checkpoint");
    DIR *folder = opendir(".");
    if (folder == NULL)
        quit(FAILED, "cannot list %s: %s", results_folder, strerror(errno));
    for (struct dirent *entry; (entry = readdir(folder)) != NULL;)
        if (is_surplus(entry->d_name, &r->manifest))
            act(entry->d_name);
    closedir(folder);
}

// The system drops the lock when we end, however that comes about.
static void lock_folder(int folder) {
    int fd = openat(folder, ".lock", O_RDWR | O_CREAT, 0666);
    if (fd < 0)
        quit(FAILED, "cannot write in %s: %s", results_folder, strerror(errno));
    if (flock(fd, LOCK_EX | LOCK_NB) == 0)
        return;
    if (errno == EWOULDBLOCK)
        quit(REFUSED, "another run is using %s", results_folder);
    note("%s cannot be locked, so keep other runs out of it", results_folder);
}

static void check_extent(const char *name, struct extent *e) {
    if (e->bytes > 0 && access(name, F_OK) != 0) {
        note("%s/%s has gone, so a new one begins here", results_folder, name);
        *e = (struct extent){0, 0};
    }
    if (e->bytes > 0 && !begins_with(name, *e))
        quit(REFUSED,
             "%s/%s has been changed since the checkpoint.\n"
             "Put it back, or move it away to have a new one begun.",
             results_folder, name);
}

static void check_manifest(struct manifest *l, const struct sph_case *c) {
    check_extent("probes.csv", &l->table);
    check_extent("particles.pvd", &l->list);
    check_extent("bodies.pvd", &l->body_list);
    if (l->table.bytes > 0 && l->probes != checksum_of_probes(c))
        quit(REFUSED,
             "the case's probes are not those in %s/probes.csv.\n"
             "Move that file away to have a new one begun.",
             results_folder);
}

static void cannot_enter(const struct options *o) {
    quit(REFUSED, "cannot %s %s: %s", o->resume ? "resume from" : "use",
         o->folder, strerror(errno));
}

void take_folder(struct run *r) {
    const struct options *o = &r->options;
    results_folder = o->folder;
    if (!o->resume && mkdir(o->folder, 0777) != 0 && errno != EEXIST)
        quit(FAILED, "cannot make %s: %s", o->folder, strerror(errno));
    int folder = open(o->folder, O_RDONLY | O_DIRECTORY);
    if (folder < 0)
        cannot_enter(o);
    lock_folder(folder);
    if (o->resume)
        load_checkpoint(r); // which may need the case file, by a relative path
    if (fchdir(folder) != 0)
        cannot_enter(o);
    close(folder);
    if (o->resume)
        check_manifest(&r->manifest, &r->c);
    else if (!o->overwrite)
        for_each_surplus(r, refuse_to_remove);
    r->manifest.probes = checksum_of_probes(&r->c);
}

void clear_folder(struct run *r) {
    struct manifest *l = &r->manifest;
    if (l->table.bytes > 0)
        append("probes.csv", &l->table, "", "");
    if (l->list.bytes > 0)
        append("particles.pvd", &l->list, "", LIST_TAIL);
    if (l->body_list.bytes > 0)
        append("bodies.pvd", &l->body_list, "", LIST_TAIL);
    for_each_surplus(r, remove_result);
}
