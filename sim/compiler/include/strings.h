#pragma once
#include <stddef.h>

__BEGIN_C
int strcasecmp(const char *, const char *);
int strncasecmp(const char *, const char *, size_t);
void bzero(void *, size_t);
int ffs(int);
__END_C

#pragma cudasim unsupported(bcopy, bcmp, rindex, ffsl, ffsll)
