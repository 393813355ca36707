// The side of host/ for a program that nvcc compiled, into which the simulator
// is preloaded. It draws on Linux, the C library and the program's ELF file.
#pragma once
#include "checks/checks.h"

// image.c: the running program's file.
typedef struct {
    const uint8_t *at, *end;
} Bytes;

Bytes image_section(const char *name); // empty if it has none
uint64_t image_bias(void);             // from an address in the file to memory
HostObject image_variable_at(uint64_t address);
// The nth instruction that names an address in this range; NULL after the last.
void *image_reference(uint64_t base, uint64_t size, unsigned n);

// stack.c: the calling thread's variable, or failing that its frame.
HostObject stack_object_at(uint64_t address);

// lines.c
Spot code_spot(void *instruction);

// heap.c
void heap_start_recording(void);
HostObject heap_block_at(uint64_t address);

// locals.c and dwarf.c
typedef struct {
    int64_t offset; // from the frame's canonical address
    uint64_t size;
    const char *name;
    HostType type;
    unsigned live_after; // the line from which its place is surely its own
} Local;

typedef LIST(Local) Locals;

Locals dwarf_locals_at(uint64_t code); // in scope there; the caller frees them
char *
dwarf_first_file(const char *unit); // NULL if unknown; the caller frees it

// watch.c, for signal handlers. Each returns whether the signal was a watch's
// doing.
bool watch_fault(uint64_t address, void *context);
bool watch_step(void *context);

// Around a system call, which cannot use a watched page.
void watch_begin_call(void);
void watch_buffer(const void *buffer, size_t size, bool writes);
void watch_end_call(void);

// signals.c
void watch_signals(void);
bool faults_are_ours(void);
void trace_fault(Trace *trace);

// The C library's own function, where this library stands in for it.
void *next_function(void **remembered, const char *name);

#define STANDS_IN __attribute__((visibility("default")))
#define NEXT(name)                                                             \
    ((__typeof__(&(name)))({                                                   \
        static void *found;                                                    \
        found ? found : next_function(&found, #name);                          \
    }))
