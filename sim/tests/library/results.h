// A kernel adds results to a table, a row for each thread. The host prints a
// hash of each column beside its line, so that a difference names its source.
#pragma once
#include <stdio.h>
#include <string.h>

#define THREADS 64
#define COLUMNS 1024

__device__ unsigned long long table[COLUMNS][THREADS];
__device__ int lines[COLUMNS];

template <class T>
__device__ __noinline__ void keep(int column, int line, T value) {
    unsigned long long bits = 0;
    memcpy(&bits, &value, sizeof value);
    table[column][threadIdx.x] = bits;
    if (threadIdx.x == 0)
        lines[column] = line;
}

#define KEEP(...) keep(column++, __LINE__, __VA_ARGS__)

static void print_results(void) {
    static unsigned long long results[COLUMNS][THREADS];
    int sources[COLUMNS];
    cudaMemcpyFromSymbol(results, table, sizeof table);
    cudaMemcpyFromSymbol(sources, lines, sizeof lines);
    puts(cudaGetErrorName(cudaGetLastError()));
    for (int column = 0; sources[column]; column++) {
        unsigned long long hash = 0;
        for (int i = 0; i < THREADS; i++)
            hash = hash * 1099511628211 + results[column][i];
        printf("line %d: %llx\n", sources[column], hash);
    }
}
