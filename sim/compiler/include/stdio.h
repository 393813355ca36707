#pragma once
#include <stdarg.h>
#include <sys/types.h>

typedef struct __file FILE;
typedef struct {
    long __offset;
} fpos_t;

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

#define stdin (__standard_stream(0))
#define stdout (__standard_stream(1))
#define stderr (__standard_stream(2))

__BEGIN_C
FILE *__standard_stream(int);
FILE *fopen(const char *, const char *), *tmpfile(void);
FILE *freopen(const char *, const char *, FILE *);
int fclose(FILE *), fflush(FILE *), feof(FILE *), ferror(FILE *);
int fileno(FILE *);
void clearerr(FILE *), rewind(FILE *), setbuf(FILE *, char *);
int setvbuf(FILE *, char *, int, size_t);
int fseek(FILE *, long, int), fseeko(FILE *, off_t, int);
long ftell(FILE *), ftello(FILE *);
int fgetpos(FILE *, fpos_t *), fsetpos(FILE *, const fpos_t *);
int remove(const char *), rename(const char *, const char *);

int fgetc(FILE *), getc(FILE *), getchar(void), ungetc(int, FILE *);
char *fgets(char *, int, FILE *);
ssize_t getline(char **, size_t *, FILE *);
ssize_t getdelim(char **, size_t *, int, FILE *);
size_t fread(void *, size_t, size_t, FILE *);
int fputc(int, FILE *), putc(int, FILE *), putchar(int);
int fputs(const char *, FILE *), puts(const char *);
size_t fwrite(const void *, size_t, size_t, FILE *);
void perror(const char *);

__BOTH_SIDES int printf(const char *, ...) __FORMAT(printf, 1, 2);
int fprintf(FILE *, const char *, ...) __FORMAT(printf, 2, 3);
int sprintf(char *, const char *, ...) __FORMAT(printf, 2, 3);
int snprintf(char *, size_t, const char *, ...) __FORMAT(printf, 3, 4);
int asprintf(char **, const char *, ...) __FORMAT(printf, 2, 3);
int vprintf(const char *, va_list);
int vfprintf(FILE *, const char *, va_list);
int vsprintf(char *, const char *, va_list);
int vsnprintf(char *, size_t, const char *, va_list);
int vasprintf(char **, const char *, va_list);

int scanf(const char *, ...) __FORMAT(scanf, 1, 2);
int fscanf(FILE *, const char *, ...) __FORMAT(scanf, 2, 3);
int sscanf(const char *, const char *, ...) __FORMAT(scanf, 2, 3);
int vscanf(const char *, va_list);
int vfscanf(FILE *, const char *, va_list);
int vsscanf(const char *, const char *, va_list);
__END_C

#pragma cudasim unsupported(                                                   \
    popen, pclose, fdopen, fmemopen, open_memstream, dprintf, tmpnam,          \
    flockfile, funlockfile, setlinebuf, getc_unlocked, getchar_unlocked,       \
    putc_unlocked, putchar_unlocked, fgetc_unlocked, fputc_unlocked,           \
    fread_unlocked, fwrite_unlocked, ftrylockfile, getw, putw, setbuffer,      \
    tempnam, vdprintf)
