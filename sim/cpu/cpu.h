// The CPU: runs a program's host code, and checks its use of memory.
//
// The program's addresses are numbers, never our pointers. A function here that
// is given a bad one reports it at the program's current line, names the
// library function that was called, and ends the program.
#pragma once
#include "checks/checks.h"

// The CPU's objects lie in this range. Any other address is the machine's:
// managed and pinned Allocations must lie outside it.
#define CPU_START 0x550000000000ull
#define CPU_END 0x800000000000ull

// A function that the program may call without defining it. Only the low bits
// of a narrow argument or result count, so cast each argument to its type. A
// variadic function's last argument is the address of the others' 8-byte slots.
typedef struct {
    const char *name; // NULL at the end of a table
    uint64_t (*call)(const uint64_t *arguments);
} Extern;

static inline float cpu_float(uint64_t bits) {
    float value;
    memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
    return value;
}

static inline double cpu_double(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t cpu_float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint64_t cpu_double_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// What the CPU tells the runtime. Any of these may be NULL.
typedef struct {
    // Before each use of managed, pinned or registered memory, whether by the
    // program or by the functions below, but for cpu_peek and cpu_poke. The CPU
    // itself reads and clears the region's marks.
    void (*touch)(Allocation *home, uint64_t address, uint64_t size,
                  bool writes);
    void (*poll)(void);       // about once in 100,000 jumps and calls
    void (*crash)(void);      // before a crash is reported
    void (*exit)(int status); // before leaks are looked for
} CpuHooks;

extern CpuHooks cpu_hooks;

// Running. The list of tables ends with NULL. Loading refuses, and ends the
// process, if the program needs an instruction or an Extern that there is not.
void cpu_load_program(const Module *module, const Extern *const *tables,
                      Mode mode, bool finds_leaks);
void cpu_start(int argc, char **argv); // calls __start, which calls exit
// Calls one of the program's function pointers; may be used inside an Extern.
uint64_t cpu_call(uint64_t function, const uint64_t *arguments, unsigned count);
// For exit, after the program's atexit functions: reports leaks, and calls the
// C library's exit. In check, the status is 66 if an error has been reported.
_Noreturn void cpu_exit(int status);
// Ends the program as that signal would, after a report: with 128 more than its
// number, or in check with 66 if an error has been reported.
enum { CPU_ILLEGAL = 4, CPU_ABORT = 6, CPU_ARITHMETIC = 8, CPU_SEGFAULT = 11 };
_Noreturn void cpu_die(int signal);
// For a signal handler: has the program say where it is, and die.
void cpu_interrupt(int signal);

// Where the program is. Each frame of a Trace is a const Spot * that lasts for
// ever, innermost first, without the lines of built-in headers.
void cpu_trace(Trace *trace);
Spot cpu_spot(void);
const char *cpu_extern_name(void); // of the Extern that is running, or NULL

// Checked access. The pointers last until the object is freed, and a size of 0
// is never an error.
const void *cpu_read(uint64_t address, uint64_t size); // to copy or to keep
const void *cpu_use(uint64_t address, uint64_t size);  // must have values too
void *cpu_write(uint64_t address, uint64_t size);      // counts as given values
uint64_t cpu_load(uint64_t address, unsigned size);    // cpu_use, zero-extended
void cpu_store(uint64_t address, uint64_t value, unsigned size);
void cpu_copy(uint64_t to, uint64_t from, uint64_t size); // as memmove
const char *cpu_string(uint64_t address);
// Stops at a zero or after limit bytes, so it may not be terminated.
const char *cpu_string_within(uint64_t address, uint64_t limit, size_t *length);

// For the runtime's copies, in check. The marks are the machine's, one for each
// byte, and the caller frees them; NULL if every byte has a value.
uint8_t *cpu_marks(uint64_t address, uint64_t size);
void cpu_unset(uint64_t address, uint64_t size); // were copied without values

// Unchecked access to the CPU's own objects: NULL unless one live object holds
// all the bytes and, for cpu_poke, may be written.
void *cpu_peek(uint64_t address, uint64_t size);
void *cpu_poke(uint64_t address, uint64_t size); // counts as given values

// The heap. The first two give 0 if there is no room; an alignment of 0 is
// malloc's. New memory has no values until it is written.
typedef enum { BY_MALLOC, BY_NEW, BY_NEW_ARRAY } Allocator;

uint64_t cpu_allocate(uint64_t size, uint64_t alignment, Allocator allocator);
uint64_t cpu_reallocate(uint64_t address, uint64_t size);
void cpu_free(uint64_t address, Allocator allocator);
// Zeroed memory of the library's own, such as errno. The name must last.
uint64_t cpu_static(uint64_t size, const char *name);

// The object that an address is in or just outside. A string literal counts as
// a GLOBAL_VARIABLE, and a dead local as a STACK_FRAME.
typedef struct {
    HostKind kind; // NO_OBJECT if there is none
    uint64_t base, size;
    const char *name; // as in the source; NULL if it has none
    bool is_read_only;
    Allocator allocator;
    Trace made_at, freed_at; // a variable is made where it is declared
} CpuObject;

CpuObject cpu_object_near(uint64_t address);
// Says that some of this object is now registered, or that one registration has
// ended, so that its uses are looked up with memory_at and go to the hook.
void cpu_set_registered(uint64_t address, bool is_registered);
