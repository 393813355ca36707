#include "surfaces.h"
#include "../run/messages.h"
#include "poses.h"
#include <stdlib.h>
#include <string.h>

// A cube of the lattice, or the corner of it that is lowest along every axis.
struct node {
    int at[3];
};

struct nodes {
    struct node *items;
    size_t count;
};

static int compare(const void *a, const void *b) {
    const int *p = ((const struct node *)a)->at,
              *q = ((const struct node *)b)->at;
    int k = p[2] != q[2] ? 2 : p[1] != q[1] ? 1 : 0;
    return (p[k] > q[k]) - (p[k] < q[k]);
}

// Sorts them, and drops any repeats.
static void make_set(struct nodes *set) {
    qsort(set->items, set->count, sizeof *set->items, compare);
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++)
        if (kept == 0 || compare(&set->items[kept - 1], &set->items[i]) != 0)
            set->items[kept++] = set->items[i];
    set->count = kept;
}

static const struct node *find(const struct nodes *set, struct node n) {
    return bsearch(&n, set->items, set->count, sizeof n, compare);
}

// They are counted from the site of the simulation's first particle.
static struct nodes cubes_of(const struct simulation *s, int rigid) {
    size_t count = 0;
    for (unsigned i = 0; i < s->n; i++)
        count += rigid_of(s, &s->particles[i]) == rigid;
    struct nodes cubes = {zeroed(count, sizeof *cubes.items), 0};
    for (const struct particle *p = s->particles; p < s->particles + s->n;
         p++) {
        if (rigid_of(s, p) != rigid)
            continue;
        int *at = cubes.items[cubes.count++].at;
        for (int k = 0; k < 3; k++)
            at[k] = (int)lround((p->x[k] - s->particles->x[k]) /
                                s->settings.spacing);
    }
    make_set(&cubes);
    return cubes;
}

// Faces 2k and 2k + 1 look backwards and forwards along axis k.
static void corners_of_face(struct node cube, int face,
                            struct node corners[4]) {
    int k = face / 2, forwards = face % 2;
    int first = (k + 2 - forwards) % 3, second = (k + 1 + forwards) % 3;
    for (int i = 0; i < 4; i++) {
        corners[i] = cube;
        corners[i].at[k] += forwards;
        corners[i].at[first] += i == 1 || i == 2;
        corners[i].at[second] += i >= 2;
    }
}

// Four for each exposed face. With nowhere to put them, it only counts.
static size_t list_corners(const struct nodes *cubes, struct node *corners) {
    size_t count = 0;
    for (size_t i = 0; i < cubes->count; i++)
        for (int face = 0; face < 6; face++) {
            struct node next = cubes->items[i];
            next.at[face / 2] += face % 2 ? 1 : -1;
            if (find(cubes, next) != NULL)
                continue;
            if (corners != NULL)
                corners_of_face(cubes->items[i], face, corners + count);
            count += 4;
        }
    return count;
}

struct mesh surface_mesh(const struct simulation *s, int rigid) {
    struct nodes cubes = cubes_of(s, rigid);
    size_t count = list_corners(&cubes, NULL);
    struct node *corners = zeroed(count, sizeof *corners);
    list_corners(&cubes, corners);
    struct nodes points = {zeroed(count, sizeof *corners), count};
    memcpy(points.items, corners, count * sizeof *corners);
    make_set(&points);

    struct mesh m = {zeroed(points.count, sizeof *m.points),
                     zeroed(count / 4, sizeof *m.faces), points.count,
                     count / 4};
    for (size_t i = 0; i < points.count; i++)
        for (int k = 0; k < 3; k++)
            m.points[i][k] =
                s->particles->x[k] +
                (points.items[i].at[k] - 0.5) * s->settings.spacing;
    for (size_t i = 0; i < count; i++)
        m.faces[i / 4][i % 4] =
            (uint32_t)(find(&points, corners[i]) - points.items);
    free(cubes.items);
    free(corners);
    free(points.items);
    return m;
}
