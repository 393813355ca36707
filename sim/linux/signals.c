// Crashes, interruptions and watched pages. These handlers do more than POSIX
// allows: either the program is about to end, or it is stopped at a use of its
// own data, and not inside the C library's heap.
#include "checks/parts.h"
#include "linux/linux.h"
#include <errno.h>
#include <execinfo.h>
#include <signal.h>

static _Thread_local void *signal_return; // where the handler goes back to

static void explain_crash(uint64_t address, const Trace *trace) {
    const Allocation *home = memory_near(address);
    Spot spot = host_spot(trace);
    if (copy_in_progress) {
        report(ERROR, host_spot(copy_in_progress),
               "bad host memory: this copy ran into memory that the CPU cannot "
               "use");
    } else if (is_device_address(address)) {
        report(ERROR, spot,
               "device pointer on the host: the CPU tried to use %s, in the "
               "GPU's memory",
               home ? region_words(&home->region) : "an address");
        note_callers(trace);
        if (home)
            note_origin(&home->region);
        // The C library's free begins by reading just before the block.
        if (home && home->region.base - address - 1 < 16 &&
            (line_mentions(spot, "free") || line_mentions(spot, "delete")))
            advise("release it with cudaFree, not with free or delete");
        else if (line_mentions(spot, "cudaMalloc") ||
                 line_mentions(spot, "cudaMemcpy") ||
                 line_mentions(spot, "cudaFree"))
            advise("the CPU works out a call's arguments, and cannot reach a "
                   "pointer that is stored in the GPU's memory; keep that "
                   "pointer in a variable on the host as well");
        else
            advise("bring the data back with cudaMemcpy to look at it, and "
                   "change it with a copy or a kernel");
    } else if (home) {
        report(ERROR, spot, "%s: the CPU tried to use memory %s %s",
               home->is_freed ? "use after free" : "out of bounds",
               home->is_freed ? "in" : "outside", region_words(&home->region));
        note_origin(&home->region);
    } else {
        report(ERROR, spot, "segmentation fault: the CPU followed a %s pointer",
               address < 65536 ? "null" : "bad");
        note_callers(trace);
    }
}

// The frames before the faulting instruction's are the handler's and the
// signal's. All the others are return addresses, so it is made to look like
// one.
void trace_fault(Trace *trace) {
    void *frames[2 * COUNT(trace->frames)];
    int count = backtrace(frames, COUNT(frames)), first = 0;
    while (first < count && frames[first] != signal_return)
        first++;
    *trace = (Trace){0};
    while (++first < count && trace->count < (int)COUNT(trace->frames))
        trace->frames[trace->count++] = frames[first];
    if (trace->count)
        trace->frames[0] = (char *)trace->frames[0] + 1;
}

// After a crash the fault recurs on return, and ends the program.
static void on_fault(int number, siginfo_t *info, void *state) {
    int saved = errno;
    signal_return = __builtin_return_address(0);
    if (!watch_fault((uintptr_t)info->si_addr, state)) {
        signal(number, SIG_DFL);
        Trace trace;
        trace_fault(&trace);
        explain_early_reads();
        explain_crash((uintptr_t)info->si_addr, &trace);
    }
    errno = saved;
}

void die_of(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

static void on_step(int number, siginfo_t *info, void *state) {
    (void)info;
    int saved = errno;
    if (!watch_step(state))
        die_of(number);
    errno = saved;
}

static void on_abort(int number) {
    explain_early_reads();
    die_of(number);
}

bool faults_are_ours(void) {
    struct sigaction fault, step;
    sigset_t blocked;
    return sigaction(SIGSEGV, NULL, &fault) == 0 &&
           sigaction(SIGTRAP, NULL, &step) == 0 &&
           fault.sa_sigaction == on_fault && step.sa_sigaction == on_step &&
           pthread_sigmask(SIG_BLOCK, NULL, &blocked) == 0 &&
           !sigismember(&blocked, SIGSEGV);
}

static void on_interrupt(int number) {
    if (running_ticket)
        machine_interrupted = number;
    else
        die_of(number);
}

// The program's own handlers, and a sanitizer's, are left alone.
static void handle(int number, struct sigaction action) {
    struct sigaction old;
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
        sigaction(number, &action, NULL);
}

// Python acts on Ctrl-C only between its own steps, and so never would while a
// kernel was looping.
void run_interruptibly(Launch *launch) {
    struct sigaction old;
    bool borrows = is_python() && sigaction(SIGINT, NULL, &old) == 0 &&
                   old.sa_handler != SIG_IGN;
    if (borrows)
        sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt},
                  NULL);
    launch_run(launch);
    if (borrows)
        sigaction(SIGINT, &old, NULL);
}

void watch_signals(void) {
    Trace first;
    trace_here(
        &first); // its first use loads a library, which a handler must not
    handle(SIGSEGV, (struct sigaction){.sa_sigaction = on_fault,
                                       .sa_flags = SA_SIGINFO});
    if (memory_options.keep_marks) {
        handle(SIGTRAP, (struct sigaction){.sa_sigaction = on_step,
                                           .sa_flags = SA_SIGINFO});
        handle(SIGABRT, (struct sigaction){.sa_handler = on_abort});
    }
    handle(SIGINT, (struct sigaction){.sa_handler = on_interrupt});
    handle(SIGTERM, (struct sigaction){.sa_handler = on_interrupt});
}
