#pragma once
#include <cudasim/common.h>

struct __getopt_state {
    char *__argument;
    int __index, __complains, __option;
};

__BEGIN_C
struct __getopt_state *__getopt_location(void);
int getopt(int, char *const *, const char *);
__END_C

#define optarg (__getopt_location()->__argument)
#define optind (__getopt_location()->__index)
#define opterr (__getopt_location()->__complains)
#define optopt (__getopt_location()->__option)

#pragma cudasim unsupported(getopt_long, getopt_long_only, no_argument,        \
                            required_argument, optional_argument,              \
                            "getopt_long")
