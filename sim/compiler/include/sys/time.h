#pragma once
#include <sys/types.h>

struct timezone {
    int tz_minuteswest, tz_dsttime;
};

__BEGIN_C
int gettimeofday(struct timeval *, void *);
__END_C

#define timersub(a, b, result)                                                 \
    do {                                                                       \
        long __micro = (a)->tv_usec - (b)->tv_usec;                            \
        (result)->tv_sec = (a)->tv_sec - (b)->tv_sec - (__micro < 0);          \
        (result)->tv_usec = __micro < 0 ? __micro + 1000000 : __micro;         \
    } while (0)

#pragma cudasim unsupported(settimeofday, getitimer, setitimer, timeradd,      \
                            timercmp, timerclear, utimes)
