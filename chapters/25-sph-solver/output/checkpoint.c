// Format 3 lists its fields, and then has records of the run's state, of the
// particles, of the rigid bodies and of the openings. Each part is followed by
// its checksum. Format 2 lacked the last two.
#include "checkpoint.h"
#include "../run/room.h"
#include "fields.h"
#include "reading.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef SPH_DOUBLE
#define REAL_TYPE "f8"
#else
#define REAL_TYPE "f4"
#endif
#define STATE(member) offsetof(struct state, member)
#define PARTICLE(member) offsetof(struct particle, member)
#define BODY(member) offsetof(struct body_state, member)

struct body_state {
    struct pose pose;
    struct attitude attitude;
};

static const uint64_t zero;

// To save another member, add a row. Give it a fallback, and earlier
// checkpoints will still open. Never change a row that has been released.
static const struct field state_fields[] = {
    {{"fingerprint", "u8", 1}, STATE(fingerprint), NULL},
    {{"on_gpu", "u4", 1}, STATE(on_gpu), NULL},
    {{"time", "f8", 1}, STATE(now.time), NULL},
    {{"dt", "f8", 1}, STATE(now.dt), NULL},
    {{"old_dt", "f8", 1}, STATE(now.old_dt), NULL},
    {{"steps", "u8", 1}, STATE(now.steps), NULL},
    {{"lost", "u4", 1}, STATE(now.lost), NULL},
    {{"next_id", "u4", 1}, STATE(now.next_id), NULL},
    {{"fastest", "f4", 1}, STATE(now.fastest), &(const float){0}},
    {{"table_bytes", "u8", 1}, STATE(manifest.table.bytes), NULL},
    {{"table_checksum", "u8", 1}, STATE(manifest.table.checksum), NULL},
    {{"list_bytes", "u8", 1}, STATE(manifest.list.bytes), NULL},
    {{"list_checksum", "u8", 1}, STATE(manifest.list.checksum), NULL},
    {{"probes_checksum", "u8", 1}, STATE(manifest.probes), NULL},
    {{"result_count", "u8", 3}, STATE(manifest.count), NULL},
    {{"result_next_step", "u8", 3}, STATE(manifest.next_step), NULL},
    {{"removed", "u4", 1}, STATE(now.removed), &zero},
    {{"body_list_bytes", "u8", 1}, STATE(manifest.body_list.bytes), &zero},
    {{"body_list_checksum", "u8", 1},
     STATE(manifest.body_list.checksum),
     &zero}};

static const struct field particle_fields[] = {
    {{"position", "f8", 3}, PARTICLE(x), NULL},
    {{"id", "u4", 1}, PARTICLE(id), NULL},
    {{"kind", "u2", 1}, PARTICLE(kind), NULL},
    {{"body", "u2", 1}, PARTICLE(body), NULL},
    {{"velocity", REAL_TYPE, 3}, PARTICLE(v), NULL},
    {{"density", REAL_TYPE, 1}, PARTICLE(rho), NULL},
    {{"old_velocity", REAL_TYPE, 3}, PARTICLE(old_v), NULL},
    {{"density_rate", REAL_TYPE, 1}, PARTICLE(rho_rate), NULL}};

static const struct field body_fields[] = {
    {{"centre", "f8", 3}, BODY(pose.centre), NULL},
    {{"orientation", "f8", 4}, BODY(pose.orientation), NULL},
    {{"velocity", "f8", 3}, BODY(pose.velocity), NULL},
    {{"spin", "f8", 3}, BODY(pose.spin), NULL},
    {{"acceleration", "f8", 3}, BODY(pose.acceleration), NULL},
    {{"spin_rate", "f8", 3}, BODY(pose.spin_rate), NULL},
    {{"force", "f8", 3}, BODY(pose.force), NULL},
    {{"moment", "f8", 3}, BODY(pose.moment), NULL},
    {{"row_time", "f8", 1}, BODY(attitude.time), NULL},
    {{"row_angles", "f8", 3}, BODY(attitude.angles), NULL}};

_Static_assert(sizeof(struct body_state) == 29 * sizeof(double),
               "each member of a pose needs a row above");

static const struct field opening_fields[] = {{{"inflow", "i8", 1}, 0, NULL}};

struct table {
    const struct field *fields;
    uint32_t count;
    size_t size; // of the struct that has them
};

#define LENGTH(array) (sizeof(array) / sizeof *(array))
enum part { OF_STATE, OF_PARTICLES, OF_BODIES, OF_OPENINGS, PARTS };

static const struct table tables[PARTS] = {
    {state_fields, LENGTH(state_fields), sizeof(struct state)},
    {particle_fields, LENGTH(particle_fields), sizeof(struct particle)},
    {body_fields, LENGTH(body_fields), sizeof(struct body_state)},
    {opening_fields, LENGTH(opening_fields), sizeof(long long)}};

#define MAGIC "SPHSTATE"
enum { FORMAT = 3 };
enum { BLOCK = 1024 }; // records at a time: a multiple of 8 that fits the cache

// The file has only as many labels as it has fields.
struct header {
    char magic[8];
    uint32_t format, unused;
    uint32_t fields[PARTS], records[PARTS];
    struct label labels[PARTS * MOST_FIELDS];
};

// What format 2 had before its labels.
struct header_2 {
    char magic[8];
    uint32_t format, state_fields, particle_fields, particles;
};

static size_t labels_before(const struct header *h, enum part part) {
    size_t count = 0;
    for (enum part earlier = 0; earlier < part; earlier++)
        count += h->fields[earlier];
    return count;
}

// Like checksum(), but of eight bytes at a time, the last made up with zeros.
// The shift lets a word's high bits affect the low ones.
static uint64_t quick_checksum(uint64_t sum, const void *data, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 8) {
        uint64_t word = 0;
        if (bytes - at >= 8)
            memcpy(&word, (const char *)data + at, 8);
        else
            memcpy(&word, (const char *)data + at, bytes - at);
        sum = (sum ^ word) * 0x9e3779b97f4a7c15;
        sum ^= sum >> 32;
    }
    return sum;
}

static void put_header(const uint32_t records[PARTS]) {
    struct header h = {.format = FORMAT};
    memcpy(h.magic, MAGIC, sizeof h.magic);
    struct label *next = h.labels;
    for (enum part part = 0; part < PARTS; part++) {
        h.fields[part] = tables[part].count;
        h.records[part] = records[part];
        for (uint32_t k = 0; k < tables[part].count; k++)
            *next++ = tables[part].fields[k].label;
    }
    size_t bytes = (size_t)((char *)next - (char *)&h);
    uint64_t sum = quick_checksum(EMPTY_CHECKSUM, &h, bytes);
    put(&h, bytes);
    put(&sum, sizeof sum);
}

static void put_records(const struct table *t, const void *structs, size_t n) {
    struct record r = {0};
    for (uint32_t k = 0; k < t->count; k++)
        add_field(&r, &t->fields[k]);
    char *packed = zeroed(BLOCK, r.bytes);
    uint64_t sum = EMPTY_CHECKSUM;
    for (size_t i = 0; i < n; i += BLOCK) {
        size_t count = n - i < BLOCK ? n - i : BLOCK;
        pack(&r, (const char *)structs + i * t->size, t->size, count, packed);
        sum = quick_checksum(sum, packed, count * r.bytes);
        put(packed, count * r.bytes);
    }
    put(&sum, sizeof sum);
    free(packed);
}

void save_checkpoint(const struct run *r) {
    // What the manifest speaks of must reach the disk before the manifest does.
    if (r->manifest.table.bytes > 0)
        flush_to_disk("probes.csv");
    if (r->manifest.list.bytes > 0)
        flush_to_disk("particles.pvd");
    if (r->manifest.body_list.bytes > 0)
        flush_to_disk("bodies.pvd");
    flush_to_disk(".");

    const struct simulation *s = &r->c.simulation;
    struct state state = {fingerprint_until(&r->c, &s->now), r->on_gpu, s->now,
                          r->manifest};
    const struct forcing *g = &s->forcing;
    struct body_state *bodies = zeroed(g->rigid_count, sizeof *bodies);
    for (unsigned i = 0; i < g->rigid_count; i++)
        bodies[i] = (struct body_state){g->poses[i], r->manifest.attitudes[i]};
    const void *structs[PARTS] = {&state, s->particles, bodies, g->inflow};
    uint32_t records[PARTS] = {1, s->n, g->rigid_count, g->opening_count};
    begin_file("checkpoint");
    put_header(records);
    for (enum part part = 0; part < PARTS; part++)
        put_records(&tables[part], structs[part], records[part]);
    finish_file();
    free(bodies);
    flush_to_disk("."); // and so must the new name
}

static void demand_checksum(FILE *file, uint64_t found) {
    uint64_t stored;
    get(file, &stored, sizeof stored);
    demand(stored == found, "it is damaged");
}

// Gives the checksum of what it reads.
static uint64_t get_counts(FILE *file, uint32_t format, struct header *h) {
    if (format == FORMAT) {
        get(file, h, offsetof(struct header, labels));
        return quick_checksum(EMPTY_CHECKSUM, h,
                              offsetof(struct header, labels));
    }
    struct header_2 old;
    get(file, &old, sizeof old);
    *h = (struct header){.fields = {old.state_fields, old.particle_fields},
                         .records = {1, old.particles}};
    return quick_checksum(EMPTY_CHECKSUM, &old, sizeof old);
}

static void get_header(FILE *file, uint32_t format, struct header *h) {
    uint64_t sum = get_counts(file, format, h);
    for (enum part part = 0; part < PARTS; part++)
        demand(h->fields[part] <= MOST_FIELDS, "it is damaged");
    size_t bytes = labels_before(h, PARTS) * sizeof *h->labels;
    get(file, h->labels, bytes);
    demand_checksum(file, quick_checksum(sum, h->labels, bytes));
}

static const struct field *field_for(const struct table *t,
                                     const struct label *l) {
    for (const struct field *f = t->fields; f < t->fields + t->count; f++) {
        if (strncmp(l->name, f->label.name, sizeof l->name) != 0)
            continue;
        if (l->components != f->label.components ||
            l->type[0] != f->label.type[0])
            break;
        demand(strncmp(l->type, f->label.type, sizeof l->type) == 0,
               ANOTHER_PRECISION);
        return f;
    }
    quit(REFUSED,
         CANNOT_RESUME "it has a field that this sph does not know,\n"
                       "'%.24s' (%u of %.4s). Use the sph that wrote it.",
         results_folder, l->name, l->components, l->type);
}

static struct record record_of(const struct table *t,
                               const struct label *labels, uint32_t count) {
    struct record r = {0};
    for (uint32_t k = 0; k < count; k++)
        add_field(&r, field_for(t, &labels[k]));
    for (const struct field *f = t->fields; f < t->fields + t->count; f++)
        if (!has_field(&r, f) && f->fallback == NULL)
            quit(REFUSED, CANNOT_RESUME "it lacks the field '%s'",
                 results_folder, f->label.name);
    return r;
}

static void get_records(FILE *file, const struct table *t,
                        const struct record *r, void *structs, size_t n) {
    char *packed = zeroed(BLOCK, r->bytes);
    uint64_t sum = EMPTY_CHECKSUM;
    for (size_t i = 0; i < n; i += BLOCK) {
        size_t count = n - i < BLOCK ? n - i : BLOCK;
        get(file, packed, count * r->bytes);
        sum = quick_checksum(sum, packed, count * r->bytes);
        unpack(r, (char *)structs + i * t->size, t->size, count, packed);
    }
    free(packed);
    demand_checksum(file, sum);
    for (const struct field *f = t->fields; f < t->fields + t->count; f++)
        if (!has_field(r, f))
            fall_back(f, structs, t->size, n);
}

// The solver takes these on trust, and a script may have written the file.
static void check_particles(const struct simulation *s, unsigned next_id) {
    for (const struct particle *p = s->particles; p < s->particles + s->n; p++)
        demand(
            p->body < s->body_count && p->id < next_id &&
                (p->kind == FLUID || p->kind == WALL ||
                 (p->kind == BUFFER && s->bodies[p->body].opening != NONE)) &&
                (p == s->particles || p[-1].id < p->id),
            "a particle's id, kind or body is impossible");
}

static void get_forcing(FILE *file, const struct record layouts[PARTS],
                        struct forcing *g, struct attitude *attitudes) {
    struct body_state *bodies = zeroed(g->rigid_count, sizeof *bodies);
    get_records(file, &tables[OF_BODIES], &layouts[OF_BODIES], bodies,
                g->rigid_count);
    for (unsigned i = 0; i < g->rigid_count; i++) {
        g->poses[i] = bodies[i].pose;
        attitudes[i] = bodies[i].attitude;
    }
    free(bodies);
    get_records(file, &tables[OF_OPENINGS], &layouts[OF_OPENINGS], g->inflow,
                g->opening_count);
}

static struct state read_fields(FILE *file, uint32_t format, struct run *r) {
    struct simulation *s = &r->c.simulation;
    struct header h;
    get_header(file, format, &h);
    enum part parts = format == FORMAT ? PARTS : OF_BODIES;
    struct record layouts[PARTS];
    uint64_t rest = 0; // the bytes that follow the state
    for (enum part part = 0; part < parts; part++) {
        layouts[part] = record_of(
            &tables[part], h.labels + labels_before(&h, part), h.fields[part]);
        if (part != OF_STATE)
            rest += h.records[part] * layouts[part].bytes + sizeof(uint64_t);
    }
    struct state state = {0};
    get_records(file, &tables[OF_STATE], &layouts[OF_STATE], &state, 1);
    demand_same_case(state.fingerprint ==
                         fingerprint_until(&r->c, &state.now) &&
                     h.records[OF_BODIES] == s->forcing.rigid_count &&
                     h.records[OF_OPENINGS] == s->forcing.opening_count);
    demand_remaining(file, rest);

    free(s->particles);
    s->n = h.records[OF_PARTICLES];
    const char *lack = lack_of_room(s, r->on_gpu);
    demand(lack == NULL, lack);
    s->particles = zeroed(s->n, sizeof *s->particles);
    get_records(file, &tables[OF_PARTICLES], &layouts[OF_PARTICLES],
                s->particles, s->n);
    check_particles(s, state.now.next_id);
    if (parts == PARTS)
        get_forcing(file, layouts, &s->forcing, r->manifest.attitudes);
    return state;
}

// Every format begins with the same two things.
static uint32_t format_of(FILE *file) {
    char magic[8];
    uint32_t format;
    get(file, magic, sizeof magic);
    demand(memcmp(magic, MAGIC, sizeof magic) == 0, "it is not a checkpoint");
    get(file, &format, sizeof format);
    demand(format <= FORMAT,
           "its format is a later one, which needs a newer sph");
    demand(fseek(file, 0, SEEK_SET) == 0, "it cannot be read");
    return format;
}

void load_checkpoint(struct run *r) {
    char *path = zeroed(strlen(results_folder) + sizeof "/checkpoint", 1);
    sprintf(path, "%s/checkpoint", results_folder);
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        quit(REFUSED, CANNOT_RESUME "%s", results_folder, strerror(errno));
    free(path);
    uint32_t format = format_of(file);
    struct state state =
        format == 1 ? read_format_1(file, &r->c) : read_fields(file, format, r);
    fclose(file);
    r->c.simulation.now = state.now;
    state.manifest.attitudes = r->manifest.attitudes;
    r->manifest = state.manifest;
    demand(motions_continue(&r->c),
           "the rows added to a table bend its curve where the run stopped, so "
           "a body would jump.\nResume with the old table up to its last row "
           "first, and then add the rest.");
    if (state.on_gpu != r->on_gpu)
        note("the checkpoint was made on the %s, so last bits will differ "
             "from\nthose of an unbroken run",
             state.on_gpu ? "GPU" : "CPU");
}
