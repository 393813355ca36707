// The ways in which a program ends, and the status of each.
#include "base/protocol.h"
#include "cpu/code.h"
#include <stdio.h>

static bool looks_for_leaks;
static volatile int interruption;

static bool has_failed_check(void) {
    return cpu.mode == MODE_CHECK && has_reported_error();
}

// The runtime's own handlers come first, and may yet report something.
static void give_verdict(void) {
    fflush(NULL);
    if (has_failed_check())
        _Exit(EXIT_ERRORS_REPORTED);
}

void prepare_ending(bool finds_leaks) {
    looks_for_leaks = finds_leaks;
    atexit(give_verdict);
}

void cpu_exit(int status) {
    if (cpu_hooks.exit)
        cpu_hooks.exit(status);
    // As under a sanitizer, a leak is a failure even in run.
    if (looks_for_leaks && report_heap_leaks() && status == 0)
        status = EXIT_FAILURE;
    exit(status & 0xFF);
}

// What the host read too early is a likely cause of its death.
void prepare_to_crash(void) {
    void (*hook)(void) = cpu_hooks.crash;
    cpu_hooks.crash = NULL;
    if (hook)
        hook();
}

void cpu_die(int signal) {
    if (signal == CPU_ABORT)
        prepare_to_crash();
    fflush(NULL);
    _Exit(has_failed_check() ? EXIT_ERRORS_REPORTED : 128 + signal);
}

void check_interruption(void) {
    if (!interruption)
        return;
    note(cpu_spot(), "interrupted: the CPU had reached this line%s",
         cpu.external ? words(", and was in %s", library_words()) : "");
    note_current_callers();
    cpu_die(interruption);
}

// The library may be waiting for input, and never come back to the interpreter.
void cpu_interrupt(int signal) {
    interruption = signal;
    if (cpu.external)
        check_interruption();
}
