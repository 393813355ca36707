#pragma once
#include <cudasim/common.h>

__BEGIN_C
int isalnum(int), isalpha(int), isascii(int), isblank(int), iscntrl(int),
    isdigit(int), isgraph(int), islower(int), isprint(int), ispunct(int),
    isspace(int), isupper(int), isxdigit(int), tolower(int), toupper(int);
__END_C
