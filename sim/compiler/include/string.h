#pragma once
#include <strings.h>

__BEGIN_C
__BOTH_SIDES void *memcpy(void *, const void *, size_t);
__BOTH_SIDES void *memset(void *, int, size_t);
void *memmove(void *, const void *, size_t);
void *memchr(const void *, int, size_t);
int memcmp(const void *, const void *, size_t);

size_t strlen(const char *), strnlen(const char *, size_t);
char *strcpy(char *, const char *), *strncpy(char *, const char *, size_t);
char *stpcpy(char *, const char *);
char *strcat(char *, const char *), *strncat(char *, const char *, size_t);
char *strdup(const char *), *strndup(const char *, size_t);
int strcmp(const char *, const char *), strcoll(const char *, const char *);
int strncmp(const char *, const char *, size_t);
char *strchr(const char *, int), *strrchr(const char *, int);
char *strstr(const char *, const char *), *strpbrk(const char *, const char *);
size_t strspn(const char *, const char *), strcspn(const char *, const char *);
char *strtok(char *, const char *), *strtok_r(char *, const char *, char **);
char *strsep(char **, const char *);
char *strerror(int);
__END_C

#pragma cudasim unsupported(memccpy, memmem, mempcpy, memrchr, stpncpy,        \
                            strcasestr, strchrnul, strerror_r, strsignal,      \
                            strxfrm)
