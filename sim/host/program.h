// What the checks and the runtime need to know of the program's host code: its
// lines, its memory and its end. resources.h says who answers.
#pragma once
#include "machine/machine.h"

// Called once. From then on the host makes the calls in runtime_calls.
void watch_program(void);
void run_interruptibly(Launch *launch);
void die_of(int signal_number);
void flush_program_output(void); // unless another thread is printing

// Lines

typedef struct {
    const char *file;
    unsigned line;
} Spot;

void trace_here(Trace *trace);
// The nth line of the program's own, counting outward from the innermost.
Spot nth_spot(const Trace *trace, unsigned n);
// Gives the line of the nth instruction that names a global variable, or
// returns false after the last.
bool nth_reference(uint64_t base, uint64_t size, unsigned n, Spot *spot);

// PTX does not say these, but a kernel's mangled name may.
bool is_reference(const Function *kernel, size_t parameter);
bool takes_lambda(const Function *kernel);

// Tracing a script may wait for Python's lock, so hold no other.
bool is_python(void);
void trace_script(Trace *trace);

// Memory

// A bad address ends the program, either here or when the bytes are used.
const void *host_source(uint64_t address, uint64_t size);
void *host_destination(uint64_t address, uint64_t size);
bool peek_host(uint64_t address, void *to, size_t size); // false if unreadable

// Which bytes of pageable memory have values, where the host knows. The caller
// frees the marks, which are like a Region's; NULL if every byte has a value.
uint8_t *host_marks(uint64_t address, uint64_t size);
void unset_host_bytes(uint64_t address, uint64_t size);

// For when the GPU has room for an allocation and the host has none. It returns
// only if the program should be left to cope.
void explain_shortage(const Trace *trace, uint64_t size);

// clang-format off
typedef enum {
    NO_OBJECT, HEAP_BLOCK, FREED_BLOCK, GLOBAL_VARIABLE, LOCAL_VARIABLE,
    STACK_FRAME
} HostKind;
// clang-format on

typedef enum { OTHER_TYPE, POINTER_TYPE, VECTOR_TYPE } HostType;

typedef struct {
    HostKind kind;
    uint64_t base, size;
    const char *name; // of a variable
    HostType type;    // these three are a local variable's
    void *call;       // that its function is making
    unsigned live_after;
    void *made_at; // the frame of the call for a heap block
} HostObject;

HostObject host_object_at(uint64_t address);
// Ask this only if host_object_at has found nothing.
HostObject freed_block_at(uint64_t address, uint64_t size);
bool is_certain(const HostObject *object); // slow, so ask only before a report
bool is_from_new(const HostObject *block); // and not from malloc
Spot allocation_spot(const HostObject *block);

// Watching the CPU's use of memory that queued work may need

typedef struct {
    uint64_t address, size;
    uint64_t issued; // the number of the latest task at the time
    bool writes, is_repeated;
    Trace trace;
    Trace waited_at; // the host's last wait, if it came after this many tasks
    uint64_t waited_after;
} HostUse;

#define MAX_HOST_USES 8192

// These may be read and changed only while nothing is watched.
extern HostUse host_uses[MAX_HOST_USES];
extern size_t host_use_count;

bool may_watch(uint64_t issued); // tasks so far
void watch_allocation(const Allocation *home, uint64_t address, uint64_t size,
                      bool is_all_written);
void note_host_wait(const Trace *trace, uint64_t issued);
void stop_watching(void);

// Where watching is dear, it has a budget.
void spend_on_watching(uint64_t microseconds);
void earn_for_watching(uint64_t microseconds);
