// Between finding a race and explaining it.
#pragma once
#include "checks/ordering.h"

// A line that touches memory. Touches hold its number.
typedef struct {
    const Place *place;
    bool peeks; // it reads a value that it then changes with an atomic
    bool has_raced, has_warned;
} Site;

unsigned site_number(const Frame *frame, const Op *op);
Site *site_numbered(unsigned number);

typedef struct {
    const Access *access;
    unsigned lane;
    Touch mine, theirs;
    bool they_wrote;
    const char *alias; // an extern __shared__ array that another overwrote here
} Race;

// race_reports.c
void explain_race(const Race *race);
void explain_early_use(const Access *access, unsigned lane, Touch copy);

// race_advice.c and flags.c. They return NULL if they know no cause.
const char *advice_on_race(const Race *race);
const char *advice_on_flags(const Race *race);
const char *advice_on_copy(const Block *block, Touch copy);
bool is_between_branches(const Race *race); // of a race between launches
extern const char advice_on_branches[];
bool has_polled_since(Touch touch, const Block *block);

// stream_waits.c
const char *advice_on_streams(Turn one, Turn other);

// aliases.c
typedef struct Aliases Aliases; // one piece of memory, for free
void check_aliases(const Access *access, Aliases **aliases);
const char *alias_at(const Aliases *aliases, uint64_t offset);
const char *advice_on_alias(const char *name);

// copy_races.c
void check_against_copies(const Access *access);
void forget_copies(const Region *region);
void check_copy_against_launches(const Ticket *ticket, const Region *region,
                                 Touch touch);
void remember_copy(const Ticket *ticket, const Region *region, uint64_t offset,
                   uint64_t size, bool writes);
