// Clocks, sleep and the calendar.
#include "libc/parts.h"
#include <time.h>

#define BILLION 1000000000

// The program's clocks, and its struct tm.
enum { REAL_TIME, STEADY_TIME, PROCESS_TIME, THREAD_TIME, LAST_CLOCK = 7 };

typedef struct {
    int32_t second, minute, hour, day, month, year, weekday, day_of_year,
        is_summer, padding;
    int64_t offset;
    uint64_t zone;
} Date;

static uint64_t slept;

static uint64_t nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * BILLION + now.tv_nsec;
}

// A web page cannot ask for processor time, so it is the time spent awake.
static uint64_t read_clock(uint32_t clock) {
    static uint64_t start;
    uint64_t now =
        nanoseconds(clock == REAL_TIME ? CLOCK_REALTIME : CLOCK_MONOTONIC);
    if (clock != PROCESS_TIME && clock != THREAD_TIME)
        return now;
    if (!start)
        start = now - slept - BILLION / 1000;
    return now - slept > start ? now - slept - start : 0;
}

static uint64_t put_time(uint64_t address, uint64_t time, uint64_t unit) {
    cpu_store(address, time / BILLION, 8);
    cpu_store(address + 8, time % BILLION / unit, 8);
    return 0;
}

static uint64_t invalid(void) {
    set_errno(EINVAL);
    return FAILED;
}

EXTERN(clock) {
    return read_clock(PROCESS_TIME) / 1000;
}

EXTERN(time) {
    uint64_t now = read_clock(REAL_TIME) / BILLION;
    if (in[0])
        cpu_store(in[0], now, 8);
    return now;
}

EXTERN(difftime) {
    return cpu_double_bits((double)(int64_t)(in[0] - in[1]));
}
EXTERN(gettimeofday) {
    return in[0] ? put_time(in[0], read_clock(REAL_TIME), 1000) : 0;
}

EXTERN(clock_gettime) {
    return (uint32_t)in[0] > LAST_CLOCK
               ? invalid()
               : put_time(in[1], read_clock((uint32_t)in[0]), 1);
}

EXTERN(clock_getres) {
    return (uint32_t)in[0] > LAST_CLOCK ? invalid()
           : in[1]                      ? put_time(in[1], 1, 1)
                                        : 0;
}

EXTERN(timespec_get) {
    if ((int)in[1] != 1)
        return 0;
    put_time(in[0], read_clock(REAL_TIME), 1);
    return 1;
}

// Work that is queued on the device may start meanwhile, so the runtime is
// polled once for each millisecond, up to a second's worth.
static uint64_t pause_for(uint64_t seconds, uint64_t rest) {
    uint64_t before = nanoseconds(CLOCK_MONOTONIC);
    nanosleep(&(struct timespec){(time_t)seconds, (long)rest}, NULL);
    slept += nanoseconds(CLOCK_MONOTONIC) - before;
    for (uint64_t polls = seconds ? 1000 : 1 + rest / 1000000;
         cpu_hooks.poll && polls > 0; polls--)
        cpu_hooks.poll();
    return 0;
}

EXTERN(sleep) {
    return pause_for((uint32_t)in[0], 0);
}
EXTERN(usleep) {
    return pause_for((uint32_t)in[0] / 1000000,
                     (uint32_t)in[0] % 1000000 * 1000ull);
}

EXTERN(nanosleep) {
    uint64_t seconds = cpu_load(in[0], 8), rest = cpu_load(in[0] + 8, 8);
    return seconds > INT64_MAX || rest >= BILLION ? invalid()
                                                  : pause_for(seconds, rest);
}

// Programs often fill in only some members, so the rest need have no values.
static struct tm date_at(uint64_t address) {
    Date d;
    memcpy(&d, cpu_read(address, sizeof d), sizeof d);
    return (struct tm){.tm_sec = d.second,
                       .tm_min = d.minute,
                       .tm_hour = d.hour,
                       .tm_mday = d.day,
                       .tm_mon = d.month,
                       .tm_year = d.year,
                       .tm_wday = d.weekday,
                       .tm_yday = d.day_of_year,
                       .tm_isdst = d.is_summer,
                       .tm_gmtoff = (long)d.offset};
}

static uint64_t put_date(uint64_t address, const struct tm *t) {
    if (!t) {
        set_errno(EOVERFLOW);
        return 0;
    }
    Date date = {
        t->tm_sec,
        t->tm_min,
        t->tm_hour,
        t->tm_mday,
        t->tm_mon,
        t->tm_year,
        t->tm_wday,
        t->tm_yday,
        t->tm_isdst,
        0,
        t->tm_gmtoff,
        static_string(t->tm_zone ? t->tm_zone : "", "the time zone's name")};
    memcpy(cpu_write(address, sizeof date), &date, sizeof date);
    return address;
}

static uint64_t shared_date(void) {
    static uint64_t address;
    if (!address)
        address = cpu_static(sizeof(Date), "localtime's result");
    return address;
}

EXTERN(gmtime_r) {
    time_t time = (time_t)cpu_load(in[0], 8);
    struct tm date, *found = gmtime_r(&time, &date);
    date.tm_zone = "GMT";
    return put_date(in[1], found);
}

EXTERN(localtime_r) {
    time_t time = (time_t)cpu_load(in[0], 8);
    return put_date(in[1], localtime_r(&time, &(struct tm){0}));
}

EXTERN(gmtime) {
    return call_gmtime_r((uint64_t[]){in[0], shared_date()});
}
EXTERN(localtime) {
    return call_localtime_r((uint64_t[]){in[0], shared_date()});
}

EXTERN(mktime) {
    struct tm date = date_at(in[0]);
    time_t time = mktime(&date);
    put_date(in[0], &date);
    return time;
}

static size_t format_date(char *to, size_t size, const char *format,
                          uint64_t address) {
    struct tm date = date_at(address);
    uint64_t zone =
        strstr(format, "%Z") ? cpu_load(address + offsetof(Date, zone), 8) : 0;
    date.tm_zone = zone ? cpu_string(zone) : "";
    return strftime(to, size, format, &date);
}

EXTERN(strftime) {
    const char *format = cpu_string(in[2]);
    size_t size = smaller(in[1], 256 * (strlen(format) + 1));
    char *text = allocate(size + 1);
    size_t length = format_date(text, size, format, in[3]);
    if (size)
        put_string(in[0], text, length);
    free(text);
    return length;
}

EXTERN(asctime) {
    static uint64_t address;
    char text[128];
    if (!address)
        address = cpu_static(sizeof text, "asctime's text");
    put_string(address, text,
               format_date(text, sizeof text, "%a %b %e %H:%M:%S %Y\n", in[0]));
    return address;
}

EXTERN(ctime) {
    uint64_t date = call_localtime(in);
    return date ? call_asctime(&date) : 0;
}

// clang-format off
const Extern libc_time[] = {
    ROW(clock), ROW(time), ROW(difftime), ROW(gettimeofday), ROW(clock_gettime),
    ROW(clock_getres), ROW(timespec_get), ROW(sleep), ROW(usleep),
    ROW(nanosleep), ROW(gmtime_r), ROW(localtime_r), ROW(gmtime),
    ROW(localtime), ROW(mktime), ROW(strftime), ROW(asctime), ROW(ctime), {0}};
