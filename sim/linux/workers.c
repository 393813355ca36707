// A pool of host threads. The caller works too, and never waits for a worker
// that has not yet woken, so a small job costs little more than on one thread.
#include "host/resources.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

static struct {
    pthread_mutex_t lock;
    pthread_cond_t opened, emptied;
    unsigned started, working;
    void (*work)(void *, size_t);
    void *context;
    size_t count;
    atomic_size_t next;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .opened = PTHREAD_COND_INITIALIZER,
          .emptied = PTHREAD_COND_INITIALIZER};

// Called, and returns, with the lock held.
static void help(void) {
    pool.working++;
    pthread_mutex_unlock(&pool.lock);
    for (size_t i; (i = pool.next++) < pool.count;)
        pool.work(pool.context, i);
    pthread_mutex_lock(&pool.lock);
    if (--pool.working == 0)
        pthread_cond_signal(&pool.emptied);
}

static void *serve(void *unused) {
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        while (pool.next >= pool.count)
            pthread_cond_wait(&pool.opened, &pool.lock);
        help();
    }
    return unused;
}

void share_out(unsigned threads, size_t count, void (*work)(void *, size_t),
               void *context) {
    pthread_mutex_lock(&pool.lock);
    for (pthread_t thread; pool.started + 1 < smaller(threads, count);
         pool.started++)
        if (pthread_create(&thread, NULL, serve, NULL) == 0)
            pthread_detach(thread);
    pool.work = work;
    pool.context = context;
    pool.count = count;
    pool.next = 0;
    pthread_cond_broadcast(&pool.opened);
    help();
    while (pool.working > 0)
        pthread_cond_wait(&pool.emptied, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}

static pthread_mutex_t exclusion = PTHREAD_MUTEX_INITIALIZER;

void exclude_workers(void) {
    pthread_mutex_lock(&exclusion);
}

void admit_workers(void) {
    pthread_mutex_unlock(&exclusion);
}

unsigned core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) ? 1 : CPU_COUNT(&cores);
}
