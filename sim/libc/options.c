// getopt. Like glibc's, it moves options in front of the other arguments.
#include "libc/parts.h"

// The layout of getopt.h's struct __getopt_state.
typedef struct {
    uint64_t argument;
    int32_t index, complains, option;
} State;

typedef struct {
    State *state;
    uint64_t *words;
    int count;
    int operands; // how many have been passed over, and follow the option
} Arguments;

static size_t letters_done; // of the word at the index

EXTERN(__getopt_location) {
    static uint64_t address;
    if (!address) {
        address = cpu_static(sizeof(State), "getopt's state");
        *(State *)cpu_write(address, sizeof(State)) = (State){0, 1, 1, '?'};
    }
    return address;
}

static bool is_option(uint64_t word) {
    const char *text = cpu_string(word);
    return text[0] == '-' && text[1];
}

// Moves the word at this position to the index, in front of those it passes.
static uint64_t bring_forward(const Arguments *all, int position) {
    uint64_t *at = all->words + all->state->index, word = all->words[position];
    memmove(at + 1, at, (position - all->state->index) * sizeof *at);
    return *at = word;
}

static int complain(const Arguments *all, const char *known, char letter,
                    bool lacks_argument) {
    all->state->option = (uint8_t)letter;
    if (*known == ':')
        return lacks_argument ? ':' : '?';
    if (all->state->complains)
        fprintf(stderr, "%s: %s -- '%c'\n", cpu_string(all->words[0]),
                lacks_argument ? "option requires an argument"
                               : "invalid option",
                letter);
    return '?';
}

static int take_option(const Arguments *all, const char *known, uint64_t word) {
    State *state = all->state;
    const char *rest = cpu_string(word) + 1 + letters_done++;
    char letter = *rest++;
    const char *entry = letter == ':' ? NULL : strchr(known, letter);
    bool has_argument = entry && entry[1] == ':';
    if (has_argument && *rest)
        state->argument = word + 1 + letters_done;
    if (has_argument || !*rest) {
        state->index++;
        letters_done = 0;
    }
    if (!entry)
        return complain(all, known, letter, false);
    if (!has_argument || *rest || entry[2] == ':')
        return letter;
    if (state->index + all->operands >= all->count)
        return complain(all, known, letter, true);
    state->argument = bring_forward(all, state->index + all->operands);
    state->index++;
    return letter;
}

EXTERN(getopt) {
    static int operands;
    int count = (int)in[0];
    const char *known = cpu_string(in[2]);
    State *state = cpu_write(call___getopt_location(NULL), sizeof(State));
    state->argument = 0;
    state->index = state->index > 0 ? state->index : 1;
    if (state->index >= count)
        return FAILED;
    cpu_use(in[1], 8ull * count);
    Arguments all = {state, cpu_write(in[1], 8ull * count), count, operands};
    if (!letters_done) {
        int next = state->index;
        while (*known != '+' && next < count && !is_option(all.words[next]))
            next++;
        if (next == count || !is_option(all.words[next]))
            return FAILED;
        all.operands = operands = next - state->index;
        if (same(cpu_string(bring_forward(&all, next)), "--")) {
            state->index++;
            return FAILED;
        }
    }
    return take_option(&all, known + (*known == '+'), all.words[state->index]);
}

const Extern libc_options[] = {ROW(__getopt_location), ROW(getopt), {0}};
