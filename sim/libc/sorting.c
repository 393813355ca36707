// qsort and bsearch. glibc's qsort is a merge sort, so it keeps equal elements
// in their order, and programs come to rely on that.
#include "libc/parts.h"

static int compare(uint64_t function, uint64_t a, uint64_t b) {
    return (int)cpu_call(function, (uint64_t[]){a, b}, 2);
}

// It sorts the elements' addresses. The spare array is as long.
static void merge_sort(uint64_t *items, uint64_t *spare, size_t count,
                       uint64_t function) {
    if (count < 2)
        return;
    size_t middle = count / 2, left = 0, right = middle, done = 0;
    merge_sort(items, spare, middle, function);
    merge_sort(items + middle, spare, count - middle, function);
    while (left < middle)
        spare[done++] =
            right == count || compare(function, items[left], items[right]) <= 0
                ? items[left++]
                : items[right++];
    memcpy(items, spare, done * sizeof *items);
}

EXTERN(qsort) {
    uint64_t base = in[0], count = in[1], size = in[2], total;
    if (__builtin_mul_overflow(count, size, &total))
        total = UINT64_MAX;
    cpu_read(base, total);
    if (count < 2 || !size)
        return 0;
    uint64_t sorted =
        count < SIZE_MAX / 16 ? cpu_allocate(total, 0, BY_MALLOC) : 0;
    if (!sorted)
        cannot_simulate(cpu_spot(),
                        "qsort has no room for a copy of the array");
    uint64_t *items = allocate(2 * count * sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = base + i * size;
    merge_sort(items, items + count, count, in[3]);
    for (size_t i = 0; i < count; i++)
        cpu_copy(sorted + i * size, items[i], size);
    cpu_copy(base, sorted, total);
    cpu_free(sorted, BY_MALLOC);
    free(items);
    return 0;
}

EXTERN(bsearch) {
    uint64_t key = in[0], base = in[1], size = in[3], function = in[4];
    for (uint64_t low = 0, high = in[2]; low < high;) {
        uint64_t middle = low + (high - low) / 2;
        int order = compare(function, key, base + middle * size);
        if (order == 0)
            return base + middle * size;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return 0;
}

const Extern libc_sorting[] = {ROW(qsort), ROW(bsearch), {0}};
