// Tells whoever is waiting about a launch that is too large for the simulator.
#include "checks/parts.h"
#include "host/resources.h"
#include <stdio.h>

// A launch is long once it has used this much processor time, so that a busy
// computer does not make a short one speak. Later notes come ever less often.
#define LONG_SECONDS 10.0
#define MAX_SECONDS_BETWEEN_NOTES 600.0

static struct {
    double began, next_look;
    double work_began; // the process's time at the first look; else negative
    bool has_spoken;
} watch;

void progress_begin_launch(void) {
    watch.began = seconds_elapsed();
    watch.next_look = 0.5;
    watch.work_began = -1;
    watch.has_spoken = false;
}

static const char *duration_words(double seconds) {
    if (seconds < 100)
        return words("%.0f seconds", seconds < 2 ? 2 : seconds);
    if (seconds < 100 * 60)
        return words("%.0f minutes", seconds / 60);
    return seconds < 48 * 3600 ? words("%.0f hours", seconds / 3600)
                               : words("%.0f days", seconds / (24 * 3600));
}

// Blocks that take turns all finish late, and then only a bound is known.
static const char *estimate_words(double elapsed, uint64_t total,
                                  uint64_t started, uint64_t finished) {
    if (2 * finished >= started && finished)
        return words(", with about %s left",
                     duration_words(elapsed * (double)(total - finished) /
                                    (double)finished));
    if (started && started < total)
        return words(", with at least %s left",
                     duration_words(elapsed * (double)(total - started) /
                                    (double)started));
    return ", and there is no telling yet how long is left";
}

static void speak(const Launch *launch, double elapsed, uint64_t started,
                  uint64_t finished) {
    uint64_t total = volume(launch->grid);
    fprintf(stderr, "cudasim: %s has finished %ju of %ju block%s in %s%s\n",
            kernel_words(launch), finished, total, total == 1 ? "" : "s",
            duration_words(elapsed),
            estimate_words(elapsed, total, started, finished));
    if (!watch.has_spoken)
        fputs("cudasim: the simulator is thousands of times slower than a GPU, "
              "so try a smaller size; at a terminal, Ctrl-C stops the kernel "
              "and says where it is\n",
              stderr);
    watch.has_spoken = true;
}

void progress_made(const Launch *launch, uint64_t started, uint64_t finished) {
    double elapsed = seconds_elapsed() - watch.began;
    if (elapsed < watch.next_look)
        return;
    double work = seconds_worked();
    if (watch.work_began < 0)
        watch.work_began = work;
    watch.next_look = elapsed + 0.5;
    bool is_nearly_over = !watch.has_spoken &&
                          2 * finished > volume(launch->grid) &&
                          elapsed < 6 * LONG_SECONDS;
    if (elapsed < LONG_SECONDS || work - watch.work_began < LONG_SECONDS ||
        is_nearly_over)
        return;
    speak(launch, elapsed, started, finished);
    watch.next_look += 2 * elapsed < MAX_SECONDS_BETWEEN_NOTES
                           ? 2 * elapsed
                           : MAX_SECONDS_BETWEEN_NOTES;
}

void announce_dropped_prints(const Launch *launch) {
    if (!launch->dropped_prints)
        return;
    Spot spot = host_spot(&running_ticket->issued_at);
    if (!is_news("dropped prints", spot))
        return;
    report(WARNING, spot,
           "printf output was cut: the last %ju calls in %s printed nothing, "
           "because %u MB were already waiting to be shown",
           launch->dropped_prints, kernel_words(launch), MAX_OUTPUT >> 20);
    advise("a GPU keeps far less; print from fewer threads, or use a smaller "
           "size");
}
