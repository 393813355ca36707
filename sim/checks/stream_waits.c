// The program's latest calls of cudaStreamWaitEvent. If two streams race in
// spite of one, the advice says what is wrong with it.
#include "checks/races.h"

static StreamWait waits[32];
static size_t wait_count;

void note_stream_wait(StreamWait wait) {
    waits[wait_count++ % COUNT(waits)] = wait;
}

// What keeps a wait from putting `second` after `first`. NULL if it is likely
// to be there for another purpose.
static const char *flaw_in(const StreamWait *wait, Turn first, Turn second) {
    bool is_from_first =
        wait->event.is_recorded && wait->event.queue == first.queue;
    if (wait->queue == first.queue && is_from_first)
        return "makes a stream wait for its own event; give it the other "
               "stream, which is the one that must wait";
    if (wait->queue != second.queue)
        return NULL;
    if (wait->issued >= second.number)
        return is_from_first && wait->event.done >= first.number
                   ? "holds back only the work that is queued after it; move "
                     "it before the later of these two"
                   : NULL;
    if (!wait->event.is_recorded)
        return "does nothing, since its event had not been recorded yet; it "
               "must come after the cudaEventRecord";
    if (is_from_first)
        return "is for an event that was recorded before the earlier of these "
               "two was queued; record it after that one";
    return wait->issued >= first.number
               ? "is for an event that was recorded in a different stream; "
                 "record it in the stream of the earlier of these two"
               : NULL;
}

static const char *wait_words(const StreamWait *wait, const char *flaw) {
    Spot spot = host_spot(&wait->trace);
    return spot.file ? words("the wait on line %u %s", spot.line, flaw)
                     : words("a wait for an event %s", flaw);
}

const char *advice_on_streams(Turn one, Turn other) {
    Turn first = one.number < other.number ? one : other,
         second = one.number < other.number ? other : one;
    const StreamWait *reverse = NULL;
    for (size_t back = 1; back <= smaller(wait_count, COUNT(waits)); back++) {
        const StreamWait *wait = &waits[(wait_count - back) % COUNT(waits)];
        const char *flaw = flaw_in(wait, first, second);
        if (flaw)
            return wait_words(wait, flaw);
        if (wait->queue == first.queue && wait->event.is_recorded &&
            wait->event.queue == second.queue)
            reverse = wait;
    }
    if (reverse)
        return wait_words(reverse, "orders these streams only the other way "
                                   "round; this way needs an event of its own");
    return wait_count ? "none of the program's waits for events orders "
                        "these two; put both in one stream, or give them an "
                        "event of their own"
                      : "work in different streams may overlap; put both in "
                        "one stream, or order them with cudaEventRecord and "
                        "cudaStreamWaitEvent";
}
