// The process that the simulator shares with the program: its threads' turns in
// the runtime, its clocks and its exit.
#include "host/resources.h"
#include "linux/linux.h"
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static atomic_ulong calls;
static pid_t owner;

void lock_api(void) {
    pthread_mutex_lock(&lock);
    calls++;
}

bool try_lock_api(void) {
    return pthread_mutex_trylock(&lock) == 0;
}

void unlock_api(void) {
    calls++;
    pthread_mutex_unlock(&lock);
}

// A host that watches mapped or managed memory never asks us to wait, so after
// half a second of silence the queued work is done anyway.
static void *watch_for_silence(void *unused) {
    for (unsigned long seen = calls;; seen = calls) {
        usleep(500000);
        if (seen == calls)
            runtime_calls.finish();
    }
    return unused;
}

static void stop(int status, UNUSED void *unused) {
    if (getpid() == owner)
        runtime_calls.stop(status);
}

void watch_program(void) {
    watch_signals();
    if (memory_options.keep_marks)
        heap_start_recording();
    owner = getpid();
    on_exit(stop, NULL);
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, watch_for_silence, NULL) == 0)
        pthread_detach(watcher);
}

void flush_program_output(void) {
    if (ftrylockfile(stdout) == 0) {
        fflush(stdout);
        funlockfile(stdout);
    }
}

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double seconds_elapsed(void) {
    return seconds_on(CLOCK_MONOTONIC_COARSE);
}

double seconds_worked(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}
