// Lets the program call a function that takes nothing but numbers, given only
// its name and its list of parameters.
#pragma once
#include <stdint.h>

void offer_call(const char *name, uint64_t (*call)(const uint64_t *arguments));

#define OFFER(function, parameters)                                            \
    static uint64_t call_##function(const uint64_t *a) {                       \
        return function(PASS parameters);                                      \
    }                                                                          \
    __attribute__((constructor)) static void offer_##function(void) {          \
        offer_call(#function, call_##function);                                \
    }

// As many of a[0], a[1] and so on as there are parameters.
#define PASS(...)                                                              \
    CHOOSE(__VA_ARGS__, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11,    \
           10, 9, 8, 7, 6, 5, 4, 3, 2, 1)
#define CHOOSE(A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U,  \
               V, W, count, ...)                                               \
    FIRST_##count
#define FIRST_1 a[0]
#define FIRST_2 FIRST_1, a[1]
#define FIRST_3 FIRST_2, a[2]
#define FIRST_4 FIRST_3, a[3]
#define FIRST_5 FIRST_4, a[4]
#define FIRST_6 FIRST_5, a[5]
#define FIRST_7 FIRST_6, a[6]
#define FIRST_8 FIRST_7, a[7]
#define FIRST_9 FIRST_8, a[8]
#define FIRST_10 FIRST_9, a[9]
#define FIRST_11 FIRST_10, a[10]
#define FIRST_12 FIRST_11, a[11]
#define FIRST_13 FIRST_12, a[12]
#define FIRST_14 FIRST_13, a[13]
#define FIRST_15 FIRST_14, a[14]
#define FIRST_16 FIRST_15, a[15]
#define FIRST_17 FIRST_16, a[16]
#define FIRST_18 FIRST_17, a[17]
#define FIRST_19 FIRST_18, a[18]
#define FIRST_20 FIRST_19, a[19]
#define FIRST_21 FIRST_20, a[20]
#define FIRST_22 FIRST_21, a[21]
#define FIRST_23 FIRST_22, a[22]
