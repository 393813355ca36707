// Correct host code that a careless check would report, and x86-64's answers
// where C leaves them open.
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Node {
    char tag;
    struct Node *next;
} Node;

static Node *list;

static Node copied(Node node) {
    return node;
}

static void padding_and_unset_members_may_be_copied(void) {
    Node a, b[2];
    a.tag = 'a';
    b[1] = copied(a);
    memmove(&b[0], &b[1], sizeof(Node));
    assert(b[0].tag == 'a');
}

static void bits_may_be_set_one_by_one(void) {
    unsigned *word = malloc(sizeof *word);
    *word &= ~0xF0u; // NOLINT(clang-analyzer-core.uninitialized.Assign)
    *word |= 0x100;
    assert((*word >> 4 & 0x1F) == 0x10 && *word != 0);
    free(word);
}

static void realloc_keeps_values(void) {
    int *p = NULL;
    for (int n = 1; n <= 100; n++) {
        int *larger = realloc(p, n * sizeof *p);
        assert(larger);
        p = larger;
        p[n - 1] = n;
    }
    assert(p[0] == 1 && p[99] == 100);
    free(p);
}

// They are still reachable at the end, and so are not leaks.
static void a_million_blocks_may_be_live(void) {
    for (int i = 0; i < 1000000; i++) {
        Node *node = malloc(sizeof *node);
        assert((uintptr_t)node % 16 == 0);
        node->next = list;
        list = node;
    }
}

static void blocks_and_arrays_give_their_room_back(void) {
    for (int i = 0; i < 200000; i++) {
        char *block = malloc(100), array[100 + i % 2];
        block[99] = array[99] = 1;
        free(block);
    }
    assert(malloc(SIZE_MAX / 2) == NULL);
}

static void arithmetic_is_as_on_x86(void) {
    volatile float zero = 0, huge = 1e30f, minus_one = -1;
    volatile double big = 1.5e19;
    volatile int count = 33;
    assert((int)huge == INT_MIN && (int)(zero / zero) == INT_MIN);
    assert((long)huge == LONG_MIN && (unsigned)minus_one == UINT_MAX);
    assert((unsigned long)big == 15000000000000000000u);
    assert(signbit(zero / zero) && !signbit(NAN + zero));
    // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift)
    assert(1 << count == 2 && -8 >> count == -4);
}

static int first_of(const int *numbers) {
    return numbers[0];
}

static void a_jump_may_pass_a_declaration(void) {
    for (int pass = 0; pass < 3; pass++) {
        switch (pass) {
        case 0:;
            int in_switch[1] = {1};
            assert(first_of(in_switch) == 1);
            break;
        default:
            in_switch[0] = 2;
            assert(first_of(in_switch) == 2);
        }
        if (pass)
            goto inside;
        {
            int in_block[1];
        inside:
            in_block[0] = pass;
            assert(first_of(in_block) == pass);
        }
        assert(({
                   int last[1] = {pass};
                   first_of(last);
               }) == pass);
    }
}

static void a_pointer_may_cross_rows_and_a_last_member_may_be_longer(void) {
    int grid[3][4] = {{0}, {5}};
    for (int i = 0; i < 3; i++)
        assert(&grid[i][4] - grid[i] == 4);
    assert((&grid[0][0])[4] == 5);
    struct {
        int length;
        char text[1];
    } *line = calloc(1, 20);
    for (int i = 0; i < 10; i++)
        assert(line->text[i] == 0);
    free(line);
}

int main(void) {
    a_jump_may_pass_a_declaration();
    a_pointer_may_cross_rows_and_a_last_member_may_be_longer();
    padding_and_unset_members_may_be_copied();
    bits_may_be_set_one_by_one();
    realloc_keeps_values();
    a_million_blocks_may_be_live();
    blocks_and_arrays_give_their_room_back();
    arithmetic_is_as_on_x86();
    puts("ok");
}
