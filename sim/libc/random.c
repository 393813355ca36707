// Random numbers, in the same sequences as glibc's.
#include "libc/parts.h"

// rand adds the words that it made 31 and 3 calls ago.
#define LONG_LAG 31
#define SHORT_LAG 3

static uint32_t history[LONG_LAG];
static unsigned oldest;
static bool is_seeded;

static uint32_t next_word(void) {
    uint32_t word = history[oldest] +=
        history[(oldest + LONG_LAG - SHORT_LAG) % LONG_LAG];
    oldest = (oldest + 1) % LONG_LAG;
    return word;
}

// Park and Miller's generator fills the history.
static void seed(uint32_t first) {
    int64_t word = first ? (int32_t)first : 1;
    for (int i = 0; i < LONG_LAG; i++) {
        history[i] = (uint32_t)word;
        word = (word * 16807 % INT32_MAX + INT32_MAX) % INT32_MAX;
    }
    oldest = SHORT_LAG;
    is_seeded = true;
    for (int i = 0; i < 10 * LONG_LAG; i++)
        next_word();
}

EXTERN(srand) {
    seed((uint32_t)in[0]);
    return 0;
}

EXTERN(rand) {
    if (!is_seeded)
        seed(1);
    return next_word() >> 1;
}

EXTERN(rand_r) {
    uint32_t state = (uint32_t)cpu_load(in[0], 4), result = 0;
    for (int i = 0; i < 3; i++) {
        state = state * 1103515245 + 12345;
        result = result << 10 | (state >> 16 & (i == 0 ? 2047 : 1023));
    }
    cpu_store(in[0], state, 4);
    return result;
}

// POSIX's generator of 48 bits.
static uint64_t state_48;

static uint64_t advance(uint64_t *state) {
    return *state = (*state * 0x5DEECE66D + 11) & 0xFFFFFFFFFFFF;
}

static uint64_t next_fraction(uint64_t *state) {
    return cpu_double_bits((double)advance(state) * 0x1p-48);
}

EXTERN(srand48) {
    state_48 = (uint64_t)(uint32_t)in[0] << 16 | 0x330E;
    return 0;
}

EXTERN(drand48) {
    return next_fraction(&state_48);
}
EXTERN(lrand48) {
    return advance(&state_48) >> 17;
}
EXTERN(mrand48) {
    return (int32_t)(advance(&state_48) >> 16);
}

EXTERN(erand48) {
    uint64_t state = 0;
    memcpy(&state, cpu_use(in[0], 6), 6);
    uint64_t fraction = next_fraction(&state);
    memcpy(cpu_write(in[0], 6), &state, 6);
    return fraction;
}

// clang-format off
const Extern libc_random[] = {
    ROW(srand), ALIAS(srandom, srand), ROW(rand), ALIAS(random, rand),
    ROW(rand_r), ROW(srand48), ROW(drand48), ROW(lrand48), ROW(mrand48),
    ROW(erand48), {0}};
