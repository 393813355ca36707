// The observers of the machine, and the reports that they make.
#pragma once
#include "host/program.h"

typedef enum { MODE_RUN, MODE_CHECK, MODE_PROFILE } Mode;

// Work on the device is put in order by queues, into which streams are dealt.
// A Clock says how much of each queue is certain to be over.
#define QUEUE_COUNT 64

typedef struct {
    uint64_t done[QUEUE_COUNT];
} Clock;

// One launch or copy, as far as its order goes.
typedef struct {
    unsigned queue;
    uint64_t number;
    Clock after;
    Trace issued_at;
    bool is_in_graph, is_memset;
    bool was_asked_about;
    bool is_unawaited;   // it runs although the host has not asked to wait
    bool returned_early; // a plain copy from pageable memory to the device
} Ticket;

const Observer *checks_start(Mode mode);
void checks_run_launch(Launch *launch, const Ticket *ticket);
void checks_copy(const Ticket *ticket, Region *region, uint64_t offset,
                 uint64_t size, bool writes);
void checks_finish(void);
void report_leaks(void);

// A report is a first line and some notes, and is printed when it is ended.
// An error is only reported once for each place and kind.
typedef enum { WARNING, ERROR } Severity;

void report(Severity severity, Spot spot, const char *format, ...)
    PRINTF_LIKE(3);
void note(Spot spot, const char *format, ...) PRINTF_LIKE(2);
void advise(const char *format, ...) PRINTF_LIKE(1);
void report_text(const char *text);
bool is_news(const char *kind, Spot spot);
bool has_reported_error(void);
_Noreturn void cannot_simulate(Spot spot, const char *format, ...)
    PRINTF_LIKE(2);

static inline Spot spot_of(const Place *place) {
    return (Spot){place->file, place->line};
}

// host_lines.c
Spot host_spot(const Trace *trace);
bool is_same_line(Spot a, Spot b);
void note_call(Spot spot, bool is_repeated);
void note_callers(const Trace *trace);
bool has_caller(const Trace *trace); // among the program's own functions
bool line_mentions(Spot spot, const char *text); // false if it cannot be read
// The line that is likeliest to assign to a global variable, of those that name
// it and do not have the given text.
Spot host_reference(uint64_t base, uint64_t size, const char *unless);

// host_objects.c
const char *host_object_words(const HostObject *object);
// The live allocation that a pointer at this host address leads to, or NULL.
const Allocation *pointed_to_from(uint64_t address);

// host_races.c: races between the CPU and queued work.
void prepare_host_uses(uint64_t oldest_task); // before a task runs
void forget_host_uses(void);
void explain_early_reads(void); // as the program is about to die

// unwritten.c: managed and pinned memory that nothing has written.
void mark_unwritten(Region *region);
void notice_host_writes(const Region *region, uint64_t offset, uint64_t size);
// Returns whether it, or the report of a race, explains the missing values.
bool doubt_copy_back(const Ticket *ticket, const Region *region,
                     uint64_t offset, uint64_t size);
void pass_marks_to_host(uint64_t address, const uint8_t *marks, size_t size);

// What the checks and the host may ask of the runtime.
typedef struct {
    void (*finish)(void); // does the queued work, unless a call is under way
    void (*stop)(int status); // as the program exits
    // Work that may use the byte, has yet to run, and need not follow ticket.
    const Ticket *(*rival)(const Ticket *ticket, const Region *region,
                           uint64_t offset, bool *is_copy);
    // Of the device variable whose name means this address on the host, or
    // NULL.
    const char *(*variable_name)(uint64_t address);
} RuntimeCalls;

extern RuntimeCalls runtime_calls;

static inline bool is_host_visible(const Region *region) {
    return region->space == GLOBAL &&
           ((const Allocation *)region)->kind >= MANAGED;
}

// copy_races.c. All work from now on will come after this.
void settle_copies(const Clock *clock);

// stream_waits.c
typedef struct {
    bool is_recorded;
    unsigned queue;
    uint64_t done; // the last task of that queue that it stands for
} EventPlace;

typedef struct {
    unsigned queue;  // that is to wait
    uint64_t issued; // tasks so far
    EventPlace event;
    Trace trace;
} StreamWait;

void note_stream_wait(StreamWait wait);

// words.c. The strings that these return last for the next few calls only.
const char *plain_name(const char *symbol);
const char *thread_words(const Launch *launch, uint64_t block, unsigned thread);
const char *place_words(const Place *place);
const char *region_words(const Region *region);
const char *position_words(const Region *region, uint64_t offset,
                           unsigned size);
const char *words(const char *format, ...) PRINTF_LIKE(1);
void note_origin(const Region *region);

static inline const char *lane_words(const Warp *warp, unsigned lane) {
    return thread_words(warp->launch, warp->block->number,
                        32 * warp->index + lane);
}

// While it is set, a crash is blamed on the host's end of a copy.
extern const Trace *volatile copy_in_progress;
