// string.h and ctype.h.
#include "libc/parts.h"
#include <ctype.h>

#define PIECE_BYTES 64

void put_string(uint64_t to, const char *chars, size_t length) {
    char *target = cpu_write(to, (uint64_t)length + 1);
    if (length)
        memmove(target, chars, length);
    target[length] = '\0';
}

uint64_t static_string(const char *chars, const char *name) {
    static LIST(uint64_t) made;
    size_t size = strlen(chars) + 1;
    EACH (old, made) {
        const char *text = cpu_peek(*old, size);
        if (text && memcmp(text, chars, size) == 0)
            return *old;
    }
    uint64_t address = *PUSH(made) = cpu_static(size, name);
    put_string(address, chars, size - 1);
    return address;
}

static size_t length_within(uint64_t address, uint64_t limit) {
    size_t length;
    cpu_string_within(address, limit, &length);
    return length;
}

static size_t length_of(uint64_t address) {
    return length_within(address, UINT64_MAX);
}

// Assigning a struct to itself may call memcpy with both ends the same.
static void copy_apart(uint64_t to, uint64_t from, uint64_t size) {
    cpu_copy(to, from, size);
    if (to != from && (to < from ? from - to : to - from) < size &&
        is_news("overlap", cpu_spot())) {
        report(WARNING, cpu_spot(), "%s copies between places that overlap",
               cpu_extern_name());
        advise("only memmove is certain to do that properly");
    }
}

EXTERN(memcpy) {
    copy_apart(in[0], in[1], in[2]);
    return in[0];
}

EXTERN(memmove) {
    cpu_copy(in[0], in[1], in[2]);
    return in[0];
}

EXTERN(memset) {
    if (in[2])
        memset(cpu_write(in[0], in[2]), (int)in[1], in[2]);
    return in[0];
}

EXTERN(bzero) {
    return call_memset((uint64_t[]){in[0], 0, in[1]});
}

EXTERN(memchr) {
    for (uint64_t i = 0; i < in[2]; i++)
        if (cpu_load(in[0] + i, 1) == (uint8_t)in[1])
            return in[0] + i;
    return 0;
}

// Only the bytes that decide the answer need have values.
EXTERN(memcmp) {
    const uint8_t *a = cpu_read(in[0], in[2]), *b = cpu_read(in[1], in[2]);
    uint64_t equal = 0;
    while (equal < in[2] && a[equal] == b[equal])
        equal++;
    cpu_use(in[0], smaller(equal + 1, in[2]));
    cpu_use(in[1], smaller(equal + 1, in[2]));
    return equal < in[2] ? a[equal] - b[equal] : 0;
}

EXTERN(strlen) {
    return length_of(in[0]);
}
EXTERN(strnlen) {
    return length_within(in[0], in[1]);
}

EXTERN(stpcpy) {
    uint64_t length = length_of(in[1]);
    copy_apart(in[0], in[1], length + 1);
    return in[0] + length;
}

EXTERN(strcpy) {
    call_stpcpy(in);
    return in[0];
}

EXTERN(strncpy) {
    size_t length = length_within(in[1], in[2]);
    copy_apart(in[0], in[1], length);
    call_bzero((uint64_t[]){in[0] + length, in[2] - length});
    return in[0];
}

EXTERN(strncat) {
    size_t length;
    const char *chars = cpu_string_within(in[1], in[2], &length);
    put_string(in[0] + length_of(in[0]), chars, length);
    return in[0];
}

EXTERN(strcat) {
    return call_strncat((uint64_t[]){in[0], in[1], UINT64_MAX});
}

EXTERN(strndup) {
    size_t length;
    const char *chars = cpu_string_within(in[0], in[1], &length);
    return heap_string(chars, length);
}

EXTERN(strdup) {
    return call_strndup((uint64_t[]){in[0], UINT64_MAX});
}

// It gives the difference of the first characters that differ, as glibc does.
static int compare(const uint64_t *in, uint64_t limit, bool ignores_case) {
    for (uint64_t i = 0; i < limit; i++) {
        int a = (int)cpu_load(in[0] + i, 1), b = (int)cpu_load(in[1] + i, 1);
        int difference = ignores_case ? tolower(a) - tolower(b) : a - b;
        if (difference || !a)
            return difference;
    }
    return 0;
}

EXTERN(strcmp) {
    return compare(in, UINT64_MAX, false);
}
EXTERN(strncmp) {
    return compare(in, in[2], false);
}
EXTERN(strcasecmp) {
    return compare(in, UINT64_MAX, true);
}
EXTERN(strncasecmp) {
    return compare(in, in[2], true);
}

// Passes over characters for as long as their being in the set is as wanted.
// Taking a piece at a time keeps a walk through a long text linear.
uint64_t skip_characters(uint64_t address, const char *set, bool wanted) {
    for (size_t length = PIECE_BYTES; length == PIECE_BYTES;
         address += length) {
        const char *piece = cpu_string_within(address, PIECE_BYTES, &length);
        for (size_t i = 0; i < length; i++)
            if ((strchr(set, piece[i]) != NULL) != wanted)
                return address + i;
    }
    return address;
}

EXTERN(strspn) {
    return skip_characters(in[0], cpu_string(in[1]), true) - in[0];
}
EXTERN(strcspn) {
    return skip_characters(in[0], cpu_string(in[1]), false) - in[0];
}

EXTERN(strpbrk) {
    uint64_t found = in[0] + call_strcspn(in);
    return cpu_load(found, 1) ? found : 0;
}

EXTERN(strchr) {
    uint64_t found = skip_characters(in[0], (char[]){(char)in[1], '\0'}, false);
    return cpu_load(found, 1) == (uint8_t)in[1] ? found : 0;
}

EXTERN(strrchr) {
    const char *text = cpu_string(in[0]), *found = strrchr(text, (int)in[1]);
    return found ? in[0] + (found - text) : 0;
}

EXTERN(strstr) {
    const char *text = cpu_string(in[0]),
               *found = strstr(text, cpu_string(in[1]));
    return found ? in[0] + (found - text) : 0;
}

// Ends the token that begins here, and returns what follows it; or 0.
static uint64_t cut(uint64_t token, uint64_t separators) {
    uint64_t end = call_strpbrk((uint64_t[]){token, separators});
    if (end)
        cpu_store(end, 0, 1);
    return end ? end + 1 : 0;
}

EXTERN(strsep) {
    uint64_t token = cpu_load(in[0], 8);
    if (token)
        cpu_store(in[0], cut(token, in[1]), 8);
    return token;
}

EXTERN(strtok_r) {
    uint64_t token = skip_characters(in[0] ? in[0] : cpu_load(in[2], 8),
                                     cpu_string(in[1]), true);
    uint64_t rest = cut(token, in[1]);
    cpu_store(in[2], rest ? rest : token + length_of(token), 8);
    return cpu_load(token, 1) ? token : 0;
}

EXTERN(strtok) {
    static uint64_t place;
    if (!place)
        place = cpu_static(8, "strtok's place");
    return call_strtok_r((uint64_t[]){in[0], in[1], place});
}

// Only ASCII's characters are in any class. A test that passes gives the same
// bit as glibc's.
#define CLASS(name, bit)                                                       \
    EXTERN(name) {                                                             \
        return (uint32_t)in[0] < 128 && name((int)in[0]) ? (bit) : 0;          \
    }
#define CASE(name)                                                             \
    EXTERN(name) {                                                             \
        return (uint32_t)in[0] < 128 ? name((int)in[0]) : (int)in[0];          \
    }

// clang-format off
CLASS(isblank, 1) CLASS(iscntrl, 2) CLASS(ispunct, 4) CLASS(isalnum, 8)
CLASS(isupper, 0x100) CLASS(islower, 0x200) CLASS(isalpha, 0x400)
CLASS(isdigit, 1) CLASS(isxdigit, 0x1000) CLASS(isspace, 0x2000)
CLASS(isprint, 0x4000) CLASS(isgraph, 0x8000) CLASS(isascii, 1)
CASE(tolower) CASE(toupper)

const Extern libc_strings[] = {
    ROW(memcpy), ROW(memmove), ROW(memset), ROW(bzero), ROW(memchr),
    ROW(memcmp), ROW(strlen), ROW(strnlen), ROW(stpcpy), ROW(strcpy),
    ROW(strncpy), ROW(strncat), ROW(strcat), ROW(strndup), ROW(strdup),
    ROW(strcmp), ALIAS(strcoll, strcmp), ROW(strncmp), ROW(strcasecmp),
    ROW(strncasecmp), ROW(strspn), ROW(strcspn), ROW(strpbrk), ROW(strchr),
    ROW(strrchr), ROW(strstr), ROW(strsep), ROW(strtok_r), ROW(strtok),
    ROW(isblank), ROW(iscntrl), ROW(ispunct), ROW(isalnum), ROW(isupper),
    ROW(islower), ROW(isalpha), ROW(isdigit), ROW(isxdigit), ROW(isspace),
    ROW(isprint), ROW(isgraph), ROW(isascii), ROW(tolower), ROW(toupper), {0}};
