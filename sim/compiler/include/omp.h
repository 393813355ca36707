// OpenMP with one thread: its pragmas are ignored.
#pragma once
#include <time.h>

__INLINE int omp_get_thread_num(void) {
    return 0;
}
__INLINE int omp_get_num_threads(void) {
    return 1;
}
__INLINE int omp_get_max_threads(void) {
    return 1;
}
__INLINE int omp_get_num_procs(void) {
    return 1;
}
__INLINE int omp_in_parallel(void) {
    return 0;
}
__INLINE void omp_set_num_threads(int __count) {
    (void)__count;
}
__INLINE void omp_set_dynamic(int __is_dynamic) {
    (void)__is_dynamic;
}
__INLINE double omp_get_wtick(void) {
    return 1e-9;
}

__INLINE double omp_get_wtime(void) {
    struct timespec __now;
    clock_gettime(CLOCK_MONOTONIC, &__now);
    return __now.tv_sec + 1e-9 * __now.tv_nsec;
}

#pragma cudasim unsupported(omp_lock_t, omp_init_lock, omp_set_nested,         \
                            omp_set_schedule, omp_get_num_devices,             \
                            omp_is_initial_device, omp_target_alloc)
