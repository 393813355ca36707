// What the simulator needs of the computer that it runs on: threads, clocks and
// pages. This folder is only an interface, and has two sides. linux/ is for
// programs that nvcc compiled, and builtin/ for those that our own CPU runs.
#pragma once
#include "machine/memory.h"

// Calls work(context, i) once for each i below count.
void share_out(unsigned threads, size_t count, void (*work)(void *, size_t),
               void *context);
unsigned core_count(void);

// Around any use of what those calls share.
void exclude_workers(void);
void admit_workers(void);

// Over the whole runtime. A thread may take it more than once.
void lock_api(void);
bool try_lock_api(void);
void unlock_api(void);

// From some fixed moment. The first is coarse and cheap, and the second counts
// only the time for which this process has had a core.
double seconds_elapsed(void);
double seconds_worked(void);

// Memory that both the program and its kernels can use. The first gives the
// region its data and, unless it is registered, its base; or returns false. The
// second is for when it is freed, and the third for when it is forgotten.
bool open_pages(Allocation *allocation);
void close_pages(Allocation *allocation);
void discard_pages(Allocation *allocation);
