#pragma once
#include <getopt.h>
#include <sys/types.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2

__BEGIN_C
unsigned sleep(unsigned);
int usleep(useconds_t);
int unlink(const char *);
int isatty(int);
pid_t getpid(void);
void _exit(int) __NO_RETURN;
__END_C

#pragma cudasim unsupported(read, write, close, lseek, dup, dup2, pipe, fsync, \
                            ftruncate, pread, pwrite, "file descriptors")
#pragma cudasim unsupported(fork, execl, execlp, execv, execve, execvp, alarm, \
                            pause, getppid, getuid, gethostname, sysconf,      \
                            getpagesize, access, chdir, getcwd, rmdir, sbrk,   \
                            geteuid, getgid, getlogin, link, readlink,         \
                            symlink, truncate, nice, syscall)
