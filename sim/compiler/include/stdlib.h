#pragma once
#include <alloca.h>
#include <sys/types.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

__BEGIN_C
__BOTH_SIDES void *malloc(size_t);
__BOTH_SIDES void free(void *);
void *calloc(size_t, size_t), *realloc(void *, size_t);
void *aligned_alloc(size_t, size_t);
int posix_memalign(void **, size_t, size_t);

void exit(int) __NO_RETURN;
void _Exit(int) __NO_RETURN;
void abort(void) __NO_RETURN;
int atexit(void (*)(void));
char *getenv(const char *);
int setenv(const char *, const char *, int), unsetenv(const char *);

int atoi(const char *);
long atol(const char *), strtol(const char *, char **, int);
long long atoll(const char *), strtoll(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
double atof(const char *), strtod(const char *, char **);
float strtof(const char *, char **);

int rand(void), rand_r(unsigned *);
long random(void), lrand48(void), mrand48(void);
double drand48(void), erand48(unsigned short *);
void srand(unsigned), srandom(unsigned), srand48(long);

void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t,
              int (*)(const void *, const void *));

__BOTH_SIDES int abs(int);
__BOTH_SIDES long labs(long);
__BOTH_SIDES long long llabs(long long);
__END_C

#define __DIVISION(name, T)                                                    \
    typedef struct {                                                           \
        T quot, rem;                                                           \
    } name##_t;                                                                \
    __INLINE name##_t name(T __a, T __b) {                                     \
        name##_t __result = {__a / __b, __a % __b};                            \
        return __result;                                                       \
    }
__DIVISION(div, int)
__DIVISION(ldiv, long)
__DIVISION(lldiv, long long)

#pragma cudasim unsupported(strtold, "long double")
#pragma cudasim unsupported(mblen, mbtowc, wctomb, mbstowcs, wcstombs,         \
                            "wide characters")
#pragma cudasim unsupported(                                                   \
    system, quick_exit, at_quick_exit, on_exit, putenv, realpath, mkstemp,     \
    mkdtemp, qsort_r, valloc, reallocarray, nrand48, jrand48, seed48,          \
    initstate, setstate, arc4random, arc4random_uniform, clearenv, drand48_r,  \
    srand48_r, random_r, srandom_r, ecvt, fcvt, gcvt, lcong48, mktemp,         \
    secure_getenv)
