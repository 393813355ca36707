// Mistakes in host code. -DMISTAKE names the function to run, and -DCURED cures
// it. The comment on its first line is the status that `run` ends with. The
// others say what must be reported of their lines, in `check` alone if they
// begin with that.
// clang-format off
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef CURED
#define EITHER(wrong, right) right
#else
#define EITHER(wrong, right) wrong
#endif

int zero, *kept;
int table[6]; // global_overrun note: 'table' is declared here

int heap_overrun() { // 139
    int *p = (int *)calloc(5, sizeof(int)); // note: that memory was allocated here
    int last = p[EITHER(5, 4)]; // error: out of bounds: the CPU read 4 bytes just past the end of the 20 bytes from calloc
    free(p);
    return last;
}

int heap_underrun() { // 139
    int *p = (int *)malloc(5 * sizeof(int));
    p[EITHER(-2, 2)] = 1; // error: out of bounds: the CPU wrote 4 bytes, starting 8 bytes before the 20 bytes from malloc
    free(p);
    return 0;
}

int far_overrun() { // 139
    int *p = (int *)malloc(5 * sizeof(int));
    p[EITHER(1 << 20, 1)] = 1; // error: past the end of the 20 bytes from malloc
    free(p);
    return 0;
}

void fill(int *p, int n) {
    for (int i = 0; i < n; i++)
        p[i] = 0; // local_overrun error: out of bounds: the CPU wrote 4 bytes just past the end of the local variable 'first' (16 bytes)
}

int local_overrun() { // 139
    int first[4]; // note: 'first' is declared here
    int second[4];
    fill(second, 4);
    fill(first, EITHER(5, 4)); // note: called from here
    return first[0] + second[0];
}

int global_overrun() { // 139
    return table[zero + EITHER(6, 5)]; // error: just past the end of the global variable 'table' (24 bytes)
}

int variable_length_overrun() { // 139
    int n = zero + 3;
    char letters[n];
    letters[EITHER(n, 0)] = 0; // error: out of bounds: the CPU wrote 1 byte just past the end of
    return 0;
}

int library_overrun() { // 139
    char name[EITHER(5, 6)];
    strcpy(name, "hello"); // error: out of bounds: strcpy wrote 6 bytes, which is more than the local variable 'name' (5 bytes)
    return 0;
}

int endless_string() { // 139
    char name[2] = {'a', EITHER('b', 0)};
    return strlen(name) - 1; // error: out of bounds: strlen ran off the end of the local variable 'name'
}

int use_after_free() { // 139
    int *p = (int *)calloc(1, sizeof(int)); // note: that memory was allocated here
    EITHER(free(p), kept = p); // note: and freed here
    return *p; // error: use after free: the CPU read 4 bytes of the 4 bytes from calloc
}

int use_after_realloc() { // 139
    int *p = (int *)calloc(1, sizeof(int));
    kept = (int *)realloc(p, 100); // note: and freed here, by realloc
    return *EITHER(p, kept); // error: use after free
}

int *numbers() {
    EITHER(, static) int some[2] = {0, 0}; // use_after_return note: 'some' is declared here
    kept = some;
    return kept;
}

int use_after_return() { // 139
    return numbers()[1]; // error: use after return: the CPU read 4 bytes of the local variable 'some' (8 bytes)
}

int use_after_scope() { // 0
    int *p = &zero;
    if (!zero) {
        EITHER(, static) int inner = 0; // note: 'inner' is declared here
        p = &inner;
    }
    return *p; // check error: use after scope: the CPU read 4 bytes of the local variable 'inner' (4 bytes), whose block has ended
}

int use_after_plain_block() { // 0
    int *p;
    {
        EITHER(, static) int pair[2] = {0, 0};
        p = pair;
    }
    return p[1]; // check error: use after scope
}

int use_after_break() { // 0
    for (;;) {
        EITHER(, static) int inner[2];
        kept = inner;
        if (!zero)
            break;
    }
    memset(kept, 0, 8); // check error: use after scope: memset wrote 8 bytes
    return 0;
}

int row_overrun() { // 0
    int grid[3][4] = {};
    return grid[0][EITHER(4, 3)]; // check error: out of bounds: the CPU used an element past the end of a row of the array 'grid'
}

void clear_left(int rows[][4], long column) {
    rows[1][column - 1] = 0; // row_underrun check error: before the start of a row of the array 'rows'
}

int row_underrun() { // 0
    static int grid[3][4];
    clear_left(grid, EITHER(0, 1)); // note: called from here
    return 0;
}

int member_overrun() { // 0
    struct { int scores[3], total; } player = {};
    for (int i = 0; i < EITHER(4, 3); i++)
        player.scores[i] = 0; // check error: past the end of the array 'scores' in a struct
    return player.total;
}

int null_pointer() { // 139
    return *EITHER(kept, &zero); // error: null pointer: the CPU read 4 bytes through a pointer that is NULL
}

int wild_pointer() { // 139
    return *EITHER((int *)0x123456789, &zero); // error: wild pointer: the CPU read 4 bytes at 0x123456789
}

int literal_written() { // 139
    EITHER(char *text = (char *)"abc", char text[] = "abc");
    text[zero] = 'x'; // error: read-only memory: the CPU wrote 1 byte to a string literal (4 bytes)
    return 0;
}

int double_free() { // 134
    void *p = malloc(8);
    free(p); // note: and freed here
    free(EITHER(p, NULL)); // error: double free: free was given the 8 bytes from malloc
    return 0;
}

int free_of_variable() { // 134
    free(EITHER(table, kept)); // error: invalid free: free was given the global variable 'table'
    return 0;
}

int free_of_middle() { // 134
    char *p = (char *)malloc(8);
    free(p + EITHER(3, 0)); // error: invalid free: free was given an address 3 bytes after the start of
    return 0;
}

int mismatched_delete() { // 0
    int *p = new int[3];
    EITHER(delete, delete[]) p; // error: mismatched free: delete was given the 12 bytes from new[]
    return 0;
}

int free_of_new() { // 0
    int *p = new int;
    EITHER(free(p), delete p); // error: mismatched free: free was given the 4 bytes from new
    return 0;
}

int device_pointer() { // 139
    int *p;
    EITHER(cudaMalloc, cudaMallocManaged)(&p, 40); // note: that memory was allocated here
    p[1] = 0; // error: device pointer on the host: the CPU tried to use the 40 bytes from cudaMalloc, in the GPU's memory
    return cudaFree(p);
}

int managed_overrun() { // 139
    int *p;
    cudaMallocManaged(&p, 40);
    p[EITHER(10, 9)] = 0; // error: out of bounds: the CPU tried to use memory outside the 40 bytes from cudaMallocManaged
    return cudaFree(p);
}

int nothing() {
    return 0;
}

int null_function() { // 139
    int (*function)() = EITHER((int (*)())kept, nothing);
    return function(); // error: bad function pointer: the CPU called a null pointer
}

int data_as_function() { // 139
    int (*function)() = EITHER((int (*)())(void *)table, nothing);
    return function(); // error: the CPU called the global variable 'table' (24 bytes), which is data
}

int second_of(int count, ...) {
    va_list others;
    va_start(others, count);
    int first = va_arg(others, int);
    return first * va_arg(others, int); // too_few_arguments error: too few arguments
}

int too_few_arguments() { // 139
    return EITHER(second_of(2, 0), second_of(2, 0, 0));
}

int division_by_zero() { // 136
    return zero % EITHER(zero, 7); // error: division by zero
}

int division_overflow() { // 136
    return (INT_MIN + zero) % (zero - EITHER(1, 2)); // error: overflow in a division
}

int descend(int depth) {
    return depth == EITHER(-1, 90000) ? 0 : 2 * descend(depth + 1); // endless_recursion error: stack overflow: descend was called
}

int endless_recursion() { // 139
    return descend(0);
}

int huge_local() { // 139
    char bytes[EITHER(9, 7) << 20]; // error: stack overflow: there is no room for 'bytes'
    bytes[zero] = 0;
    return bytes[zero];
}

int negative_size() { // 139
    int some[zero - EITHER(2, -2)]; // error: negative size: an array cannot have -8 bytes
    return some[0] = 0;
}

int unset_pointer() { // 139
    int *p EITHER(, = &zero); // check note: it comes from 'p'
    return *p; // check error: uninitialised value: the CPU used an address
}

int unset_variable() { // 0
    int sum EITHER(, = 0); // note: it comes from 'sum', which is declared here with no value
    for (int i = 0; i < 3; i++)
        sum += i;
    if (sum == 99) // check error: uninitialised value: the CPU's choice of what to do next depends on
        zero = 0;
    return 0;
}

int unset_index() { // 0
    int *p = (int *)EITHER(malloc(4), calloc(1, 4)); // note: it comes from memory that malloc gave out here
    int copy[1];
    memcpy(copy, p, 4);
    free(p);
    return table[copy[0] & 1]; // check error: uninitialised value: the CPU used an address that depends on
}

float twice(float x) {
    return 2 * x;
}

int unset_output() { // 0
    float x[2]; // note: it comes from 'x'
    char text[60];
    x[zero] = 1;
    snprintf(text, sizeof text, "%g", twice(x[EITHER(1, 0)])); // check error: uninitialised value: snprintf was given a value that was never set
    return 0;
}

int unset_bit_field() { // 0
    struct Bits {
        unsigned low : 3, high : 4;
    } *p = (Bits *)malloc(sizeof(Bits));
    p->high = 5;
    if (EITHER(p->low, p->high) > 9) // check error: uninitialised value
        zero = 0;
    free(p);
    return 0;
}

int unset_managed() { // 0
    int *p;
    cudaMallocManaged(&p, 8); // note: that memory was allocated here
    p[0] = 1;
    if (p[EITHER(1, 0)] == 7) // check error: uninitialised value
        zero = 0;
    return cudaFree(p);
}

int unset_on_second_pass() { // 0
    for (int pass = 0; pass < 2; pass++) {
        int seen[2]; // note: it comes from 'seen'
        if (EITHER(pass == 0, true))
            seen[zero] = 1;
        if (seen[zero] == 7) // check error: uninitialised value
            zero = 0;
    }
    return 0;
}

// Its padding never has a value.
struct Item { char tag; int amount; };

__global__ void double_items(const Item *from, Item *to) {
    Item item = from[threadIdx.x]; // unset_upload check error: uninitialised value: thread
    item.amount *= 2;
    to[threadIdx.x] = item;
}

int unset_upload() { // 0
    Item items[4], *on_gpu;
    for (int i = 0; i < EITHER(2, 3); i++)
        items[i].tag = items[i].amount = 0;
    cudaMalloc(&on_gpu, sizeof items);
    cudaMemcpy(on_gpu, items, sizeof items, cudaMemcpyHostToDevice); // note: it was copied here
    double_items<<<1, 3>>>(on_gpu, on_gpu);
    cudaMemcpy(items, on_gpu, sizeof items, cudaMemcpyDeviceToHost);
    cudaFree(on_gpu);
    return items[0].amount + items[0].tag;
}

__global__ void count_up(int *numbers) {
    numbers[threadIdx.x] += 1; // unset_staged_upload check error: uninitialised value: thread
}

int unset_staged_upload() { // 0
    int numbers[2], *on_gpu;
    numbers[0] = numbers[EITHER(0, 1)] = 0;
    cudaMalloc(&on_gpu, sizeof numbers);
    cudaMemcpyAsync(on_gpu, numbers, sizeof numbers, cudaMemcpyHostToDevice); // note: it was copied here
    numbers[1] = 0;
    count_up<<<1, 2>>>(on_gpu);
    return cudaFree(on_gpu);
}

int unset_download() { // 0
    int *on_gpu, *copy = (int *)calloc(6, sizeof(int));
    cudaMalloc(&on_gpu, sizeof table);
    cudaMemset(on_gpu, 0, 4 * sizeof(int));
    cudaMemcpy(copy, on_gpu, sizeof table, cudaMemcpyDeviceToHost); // note: it was copied here
    cudaFree(on_gpu);
    if (copy[EITHER(4, 3)] == 7) // check error: uninitialised value: the CPU's choice
        zero = 0;
    free(copy);
    return 0;
}

int leak() { // 0
    for (int i = 0; i < 3; i++) {
        free(EITHER(NULL, kept));
        kept = (int *)malloc(10); // check error: memory leak: nothing freed 2 blocks, of 20 bytes in all, from malloc
    }
    return 0;
}

int main(void) {
    return MISTAKE();
}
