#pragma once
#include <stddef.h>

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t, pid_t, clockid_t;
typedef long int64_t, ssize_t, off_t, time_t, clock_t, suseconds_t;
typedef unsigned char u_char, u_int8_t;
typedef unsigned short ushort, u_short, u_int16_t;
typedef unsigned uint, u_int, u_int32_t, useconds_t;
typedef unsigned long ulong, u_long, u_int64_t;

struct timespec {
    time_t tv_sec;
    long tv_nsec;
};

struct timeval {
    time_t tv_sec;
    suseconds_t tv_usec;
};
