// The C library that host code calls. It checks each of the program's pointers,
// and leaves the work to the real library where that does as glibc does.
#pragma once
#include "cpu/cpu.h"

extern const Extern libc_errors[], libc_files[], libc_transfers[],
    libc_printing[], libc_scanning[], libc_heap[], libc_strings[],
    libc_numbers[], libc_random[], libc_sorting[], libc_process[],
    libc_options[], libc_time[], libc_math[];

// For a list of tables.
#define LIBC_TABLES                                                            \
    libc_errors, libc_files, libc_transfers, libc_printing, libc_scanning,     \
        libc_heap, libc_strings, libc_numbers, libc_random, libc_sorting,      \
        libc_process, libc_options, libc_time, libc_math
