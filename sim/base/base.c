#include "base/base.h"
#include "base/protocol.h"
#include <stdio.h>
#include <unistd.h>

#ifdef __wasm__
#define MEMORY_LIMIT                                                           \
    "a program in the page has " MEMORY_CAP                                    \
    " of memory, for itself and the simulator together"
#define OUT_OF_MEMORY "there is no memory left: " MEMORY_LIMIT
#else
#include <sys/mman.h>
#define OUT_OF_MEMORY "this computer has run out of memory"
#endif

static void *or_stop(void *memory) {
    if (!memory) {
        fputs("cudasim: error: " OUT_OF_MEMORY "\n", stderr);
        _exit(EXIT_CANNOT_SIMULATE);
    }
    return memory;
}

void *allocate(uint64_t bytes) {
    return or_stop(bytes < SIZE_MAX ? calloc(1, bytes + !bytes) : NULL);
}

void *resize(void *memory, uint64_t bytes) {
    return or_stop(bytes < SIZE_MAX ? realloc(memory, bytes + !bytes) : NULL);
}

#ifdef __wasm__

// Debian's routines for __int128 guard their stacks, and its wasi-libc lacks
// the two names that they need for it.
uintptr_t stack_guard __asm__("__stack_chk_guard") = 0x5A17C0DE;
void stack_is_spoilt(void) __asm__("__stack_chk_fail");

void stack_is_spoilt(void) {
    abort();
}

// Here nothing is mapped, so the memory costs its full size at once.
void *reserve(uint64_t bytes) {
    static bool has_explained;
    void *memory = bytes < SIZE_MAX ? calloc(1, bytes + !bytes) : NULL;
    if (!memory && !has_explained)
        fputs("cudasim: note: " MEMORY_LIMIT "\n", stderr);
    has_explained |= !memory;
    return memory;
}

void release(void *memory, uint64_t bytes) {
    (void)bytes;
    free(memory);
}

#else

// Below this, a mapping of its own would waste most of a page.
#define SMALL 32768

void *reserve(uint64_t bytes) {
    if (bytes < SMALL)
        return allocate(bytes);
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void release(void *memory, uint64_t bytes) {
    if (bytes < SMALL)
        free(memory);
    else if (memory)
        munmap(memory, bytes);
}

#endif

void *room_for_one_more(void *items, size_t count, size_t size) {
    bool is_full = (count & (count - 1)) == 0;
    if (is_full)
        items = resize(items, (uint64_t)(count ? 2 * count : 1) * size);
    memset((char *)items + count * size, 0, size);
    return items;
}

void *arena_take(Arena *arena, size_t bytes) {
    bytes = round_up(bytes + !bytes, 16);
    if (bytes > arena->left) {
        arena->left = larger(bytes, 65536);
        arena->next = allocate(arena->left);
        *PUSH(arena->pieces) = arena->next;
    }
    arena->next += bytes;
    arena->left -= bytes;
    return arena->next - bytes;
}

void *arena_copy(Arena *arena, const void *source, size_t bytes) {
    void *copy = arena_take(arena, bytes);
    return bytes ? memcpy(copy, source, bytes) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_take(arena, length + 1), text, length);
}

void arena_free(Arena *arena) {
    EACH (piece, arena->pieces)
        free(*piece);
    free((void *)arena->pieces.items);
    *arena = (Arena){0};
}

static void make_room(Text *text, size_t more) {
    if (text->length + more >= text->capacity) {
        text->capacity = 2 * (text->length + more + 1);
        text->chars = resize(text->chars, text->capacity);
    }
}

void text_append(Text *text, const char *chars, size_t length) {
    make_room(text, length);
    memcpy(text->chars + text->length, chars, length);
    text->length += length;
    text->chars[text->length] = '\0';
}

// Mostly there is room already, and one attempt is enough.
void text_add_list(Text *text, const char *format, va_list arguments) {
    make_room(text, 0);
    size_t room = text->capacity - text->length;
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(text->chars + text->length, room, format, again);
    va_end(again);
    if (length < 0)
        return;
    if ((size_t)length >= room) {
        make_room(text, length);
        vsnprintf(text->chars + text->length, length + 1, format, arguments);
    }
    text->length += length;
}

void text_add(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_add_list(text, format, arguments);
    va_end(arguments);
}

void text_free(Text *text) {
    free(text->chars);
    *text = (Text){0};
}

char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    char *bytes = NULL;
    size_t capacity = 4096;
    for (*size = 0;; capacity *= 2) {
        bytes = resize(bytes, capacity + 1);
        *size += fread(bytes + *size, 1, capacity - *size, file);
        if (feof(file) || ferror(file))
            break;
    }
    bytes[*size] = '\0';
    if (ferror(file)) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}

int word_index(const char *words, const char *word) {
    size_t length = strlen(word);
    for (int index = 0; *words; index++) {
        size_t here = strcspn(words, " ");
        if (here == length && memcmp(words, word, length) == 0)
            return index;
        words += here + (words[here] == ' ');
    }
    return -1;
}

const char *line_numbered(const char *text, unsigned number) {
    for (; text && number > 1; number--) {
        const char *end = strchr(text, '\n');
        text = end ? end + 1 : NULL;
    }
    return text;
}
