// VTK's XML format, with raw binary data appended. The user's names have only
// letters, digits, _ and -, so there is nothing to escape.
#include "vtk.h"
#include "../physics.h"
#include "../rotation.h"
#include "files.h"
#include <stdio.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "as the files say");

enum column { X, V, P, RHO, KIND, INDEX, BODY, VERTEX, VERTEX_END, COLUMNS };
enum { BLOWN = 2 }; // the kind that is shown for a particle that blew up

#define REAL_TYPE (sizeof(real) == 4 ? "Float32" : "Float64")
struct array {
    const char *before, *name, *type;
    int components;
    size_t bytes;
};

static const struct array columns[COLUMNS] = {
    {"<Points>\n", "position", "Float64", 3, 3 * sizeof(double)},
    {"</Points>\n<PointData Scalars=\"pressure\" Vectors=\"velocity\">\n",
     "velocity", REAL_TYPE, 3, 3 * sizeof(real)},
    {"", "pressure", REAL_TYPE, 1, sizeof(real)},
    {"", "density", REAL_TYPE, 1, sizeof(real)},
    {"", "kind", "UInt8", 1, 1},
    {"", "index", "UInt32", 1, 4},
    {"", "body", "UInt16", 1, 2},
    {"</PointData>\n<Verts>\n", "connectivity", "UInt32", 1, 4},
    {"", "offsets", "UInt32", 1, 4}};

static void put_column(const struct simulation *s, enum column c) {
    struct fluid f = make_fluid(&s->settings);
    uint64_t total = (uint64_t)s->n * columns[c].bytes;
    put(&total, sizeof total);
    char buffer[1 << 16];
    size_t used = 0;
    for (uint32_t i = 0; i < s->n; i++) {
        const struct particle *p = &s->particles[i];
        real pressure = c == P ? pressure_at(&f, p->rho) : 0;
        uint8_t kind = p->id + 1 == s->now.blown ? BLOWN : (uint8_t)p->kind;
        uint32_t end = i + 1;
        const void *values[COLUMNS] = {
            p->x, p->v, &pressure, &p->rho, &kind, &p->id, &p->body, &i, &end};
        if (used + columns[c].bytes > sizeof buffer) {
            put(buffer, used);
            used = 0;
        }
        memcpy(buffer + used, values[c], columns[c].bytes);
        used += columns[c].bytes;
    }
    put(buffer, used);
}

static void begin_piece(const char *name, double time, size_t points,
                        const char *kind_of_cell, size_t cells) {
    begin_file(name);
    put_text("<?xml version=\"1.0\"?>\n"
             "<VTKFile type=\"PolyData\" version=\"1.0\" "
             "byte_order=\"LittleEndian\" header_type=\"UInt64\">\n"
             "<PolyData>\n<FieldData>\n"
             "<DataArray Name=\"TimeValue\" type=\"Float64\" "
             "NumberOfTuples=\"1\" format=\"ascii\">%.12g</DataArray>\n"
             "</FieldData>\n"
             "<Piece NumberOfPoints=\"%zu\" NumberOf%s=\"%zu\">\n",
             time, points, kind_of_cell, cells);
}

// Says where an array will be, and moves the offset on to the next.
static void announce(const struct array *a, size_t count, size_t *offset) {
    put_text("%s<DataArray Name=\"%s\" type=\"%s\" "
             "NumberOfComponents=\"%d\" format=\"appended\" "
             "offset=\"%zu\"/>\n",
             a->before, a->name, a->type, a->components, *offset);
    *offset += sizeof(uint64_t) + count * a->bytes;
}

#define BEGIN_DATA "</Piece>\n</PolyData>\n<AppendedData encoding=\"raw\">\n_"
#define END_DATA "\n</AppendedData>\n</VTKFile>\n"

// Each particle is a cell too, a vertex, since ParaView draws only cells.
void write_particles(const char *name, const struct simulation *s) {
    begin_piece(name, s->now.time, s->n, "Verts", s->n);
    size_t offset = 0;
    for (enum column c = 0; c < COLUMNS; c++)
        announce(&columns[c], s->n, &offset);
    put_text("</Verts>\n" BEGIN_DATA);
    for (enum column c = 0; c < COLUMNS; c++)
        put_column(s, c);
    put_text(END_DATA);
    finish_file();
}

// A body that has gone round a periodic domain is shown whole, with its origin
// inside the domain.
static void put_moved_points(const struct simulation *s, int rigid,
                             const struct mesh *m) {
    const struct domain *d = &s->domain;
    struct pose p = s->forcing.poses[rigid];
    for (int k = 0; k < 3; k++) {
        double period = d->high[k] - d->low[k];
        if (d->periodic[k])
            p.centre[k] -= period * floor((p.centre[k] - d->low[k]) / period);
    }
    put(&(uint64_t){m->point_count * sizeof *m->points}, sizeof(uint64_t));
    for (size_t i = 0; i < m->point_count; i++) {
        double x[3];
        place_of(&s->forcing.rigids[rigid], &p, m->points[i], x);
        put(x, sizeof x);
    }
}

void write_body(const char *name, const struct simulation *s, int rigid,
                const struct mesh *m) {
    static const struct array corners = {"</Points>\n<Polys>\n", "connectivity",
                                         "UInt32", 1, 4};
    begin_piece(name, s->now.time, m->point_count, "Polys", m->face_count);
    size_t offset = 0;
    announce(&columns[X], m->point_count, &offset);
    announce(&corners, 4 * m->face_count, &offset);
    announce(&columns[VERTEX_END], m->face_count, &offset);
    put_text("</Polys>\n" BEGIN_DATA);
    put_moved_points(s, rigid, m);
    put(&(uint64_t){m->face_count * sizeof *m->faces}, sizeof(uint64_t));
    put(m->faces, m->face_count * sizeof *m->faces);
    put(&(uint64_t){m->face_count * sizeof(uint32_t)}, sizeof(uint64_t));
    for (uint32_t i = 1; i <= m->face_count; i++)
        put(&(uint32_t){4 * i}, sizeof(uint32_t));
    put_text(END_DATA);
    finish_file();
}

static void add_to_series(const char *series, const char *name, double time,
                          const char *part, struct extent *list) {
    const char *head = "<?xml version=\"1.0\"?>\n"
                       "<VTKFile type=\"Collection\" version=\"1.0\">\n"
                       "<Collection>\n";
    char text[512];
    snprintf(text, sizeof text,
             "%s<DataSet timestep=\"%.12g\"%s file=\"%s\"/>\n",
             list->bytes == 0 ? head : "", time, part, name);
    append(series, list, text, LIST_TAIL);
}

void list_particles(const char *name, double time, struct extent *list) {
    add_to_series("particles.pvd", name, time, "", list);
}

void list_body(const char *name, double time, int rigid, const char *body_name,
               struct extent *list) {
    char part[128];
    snprintf(part, sizeof part, " part=\"%d\" name=\"%s\"", rigid, body_name);
    add_to_series("bodies.pvd", name, time, part, list);
}
