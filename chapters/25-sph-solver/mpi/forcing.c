#include "forcing.h"
#include "../run/messages.h"
#include "world.h"
#include <stdlib.h>

static void *broadcast_array(void *array, size_t count, size_t size) {
    if (world.rank > 0)
        array = zeroed(count, size);
    MPI_Bcast(array, (int)(count * size), MPI_BYTE, 0, MPI_COMM_WORLD);
    return array;
}

void broadcast_forcing(struct forcing *g) {
#define BROADCAST(array, count)                                                \
    g->array = broadcast_array(g->array, g->count, sizeof *g->array);
    EVERY_FORCING_ARRAY(BROADCAST)
    for (unsigned i = 0; i < g->opening_count && world.rank > 0; i++)
        g->inflow[i] = 0; // rank 0 has the counts so far
}

void free_forcing_copy(struct forcing *g) {
#define FREE(array, count) free(g->array);
    EVERY_FORCING_ARRAY(FREE)
}

// Every rank then has the same integers, and moves each body in the same way.
void share_body_loads(void) {
    if (slab.body_loads == NULL)
        return;
    size_t bytes = slab.forcing.rigid_count * sizeof *slab.body_loads;
    unsigned long long *sums = zeroed(bytes, 1);
    backend->copy(sums, slab.body_loads, bytes);
    MPI_Allreduce(MPI_IN_PLACE, sums, (int)(bytes / sizeof *sums),
                  MPI_UNSIGNED_LONG_LONG, MPI_SUM, MPI_COMM_WORLD);
    backend->copy(slab.body_loads, sums, bytes);
    free(sums);
}

// Puts the other ranks' parents after our own, and says how many they are.
static unsigned gather_parents(int own) {
    int *counts = zeroed(2 * (size_t)world.ranks, sizeof *counts);
    int *firsts = counts + world.ranks, total = own;
    MPI_Allgather(&own, 1, MPI_INT, counts, 1, MPI_INT, MPI_COMM_WORLD);
    for (int r = 0; r < world.ranks; r++)
        if (r != world.rank)
            firsts[r] = total, total += counts[r];
    if ((unsigned)total > slab.birth_capacity)
        quit(FAILED, "more particles came in at once than the buffers hold");
    if (total > 0) {
        unsigned *ids = zeroed(total, sizeof *ids);
        backend->copy(ids, slab.parents, own * sizeof *ids);
        MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_UNSIGNED, ids, counts, firsts,
                       MPI_UNSIGNED, MPI_COMM_WORLD);
        backend->copy(slab.parents, ids, total * sizeof *ids);
        free(ids);
    }
    free(counts);
    return total - own;
}

void share_births(void) {
    if (slab.forcing.opening_count == 0)
        return;
    struct clock c = read_clock();
    unsigned elsewhere = gather_parents((int)c.births);
    backend->copy(&slab.clock->births_elsewhere, &elsewhere, sizeof elsewhere);
    reserve_particles(c.count + c.births);
    add_births();
}

// The ranks agree on the poses, but each has counted its own inflow.
void gather_forcing(struct simulation *whole) {
    const struct forcing *g = &slab.forcing;
    struct pose *poses = zeroed(g->rigid_count, sizeof *poses);
    long long *inflow = zeroed(g->opening_count, sizeof *inflow);
    read_forcing(whole ? whole->forcing.poses : poses, inflow);
    if (g->opening_count > 0)
        MPI_Reduce(inflow, whole ? whole->forcing.inflow : NULL,
                   (int)g->opening_count, MPI_LONG_LONG, MPI_SUM, 0,
                   MPI_COMM_WORLD);
    free(poses);
    free(inflow);
}
