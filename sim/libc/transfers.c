// Reading and writing streams without a format. Of a buffer that is read into,
// only the part that is filled is checked, and only that part gains a value.
#include "libc/parts.h"

#define PIECE_BYTES 8192

static int read_byte(FILE *file) {
    int byte = getc(file);
    if (byte == EOF && ferror(file))
        set_errno(errno ? errno : EBADF);
    return byte;
}

EXTERN(fgetc) {
    return read_byte(stream_at(in[0]));
}
EXTERN(getchar) {
    return read_byte(standard_stream(0));
}
EXTERN(ungetc) {
    return ungetc((int)in[0], stream_at(in[1]));
}

typedef LIST(char) Line;

// The line lasts until the next is read.
static Line read_line(FILE *file, int delimiter, uint64_t most) {
    static Line line;
    free(line.items);
    line = (Line){0};
    for (int byte; line.count < most && (byte = read_byte(file)) != EOF;) {
        *PUSH(line) = (char)byte;
        if (byte == delimiter)
            break;
    }
    return line;
}

EXTERN(fgets) {
    FILE *file = stream_at(in[2]);
    int size = (int)in[1];
    if (size <= 0)
        return 0;
    Line line = read_line(file, '\n', size - 1);
    if (!line.count && size > 1)
        return 0;
    put_string(in[0], line.items, line.count);
    return in[0];
}

EXTERN(getdelim) {
    Line line = read_line(stream_at(in[3]), (uint8_t)in[2], UINT64_MAX);
    uint64_t buffer = cpu_load(in[0], 8);
    if (!buffer || cpu_load(in[1], 8) <= line.count) {
        uint64_t size = larger(2 * (uint64_t)line.count, 120);
        buffer = buffer ? cpu_reallocate(buffer, size) : heap_allocate(size);
        if (!buffer) {
            set_errno(ENOMEM);
            return FAILED;
        }
        cpu_store(in[0], buffer, 8);
        cpu_store(in[1], size, 8);
    }
    if (!line.count)
        return FAILED;
    put_string(buffer, line.items, line.count);
    return line.count;
}

EXTERN(getline) {
    return call_getdelim((uint64_t[]){in[0], in[1], '\n', in[2]});
}

EXTERN(fread) {
    FILE *file = stream_at(in[3]);
    uint64_t total = in[1] * in[2], done = 0;
    char piece[PIECE_BYTES];
    for (size_t got;
         done < total &&
         (got = fread(piece, 1, smaller(total - done, sizeof piece), file));
         done += got)
        memcpy(cpu_write(in[0] + done, got), piece, got);
    if (done < total && ferror(file))
        set_errno(errno ? errno : EBADF);
    return total ? done / in[1] : 0;
}

uint64_t write_bytes(FILE *file, const void *bytes, size_t count) {
    errno = 0;
    size_t done = count ? fwrite(bytes, 1, count, file) : 0;
    if (done < count)
        set_errno(errno ? errno : EBADF);
    return done;
}

static uint64_t write_byte(FILE *file, uint8_t byte) {
    return write_bytes(file, &byte, 1) ? byte : FAILED;
}

EXTERN(fputc) {
    return write_byte(stream_at(in[1]), (uint8_t)in[0]);
}
EXTERN(putchar) {
    return write_byte(standard_stream(1), (uint8_t)in[0]);
}

EXTERN(fputs) {
    const char *text = cpu_string(in[0]);
    size_t length = strlen(text);
    return write_bytes(stream_at(in[1]), text, length) == length ? 1 : FAILED;
}

EXTERN(puts) {
    const char *text = cpu_string(in[0]);
    uint64_t done = write_bytes(standard_stream(1), text, strlen(text));
    return write_byte(standard_stream(1), '\n') == FAILED ? FAILED : done + 1;
}

EXTERN(fwrite) {
    FILE *file = stream_at(in[3]);
    uint64_t total = in[1] * in[2];
    return total ? write_bytes(file, cpu_read(in[0], total), total) / in[1] : 0;
}

// clang-format off
const Extern libc_transfers[] = {
    ROW(fgetc), ALIAS(getc, fgetc), ROW(getchar), ROW(ungetc), ROW(fgets),
    ROW(getdelim), ROW(getline), ROW(fread), ROW(fputc), ALIAS(putc, fputc),
    ROW(putchar), ROW(fputs), ROW(puts), ROW(fwrite), {0}};
