// Opening, closing and positioning streams. The program's FILE * is the address
// of an object that holds nothing, and stands for one of ours.
#include "libc/parts.h"
#include <unistd.h>

#define STANDARD_STREAMS 3
#define MAX_STREAMS 1024

typedef struct {
    uint64_t address; // 0 until it is first used
    FILE *file;       // NULL once it is closed
    Spot closed_at;
} Stream;

static Stream streams[MAX_STREAMS];

static uint64_t attach(Stream *stream, FILE *file) {
    if (!stream->address)
        stream->address = cpu_static(1, "FILE");
    stream->file = file;
    return stream->address;
}

EXTERN(__standard_stream) {
    FILE *const files[] = {stdin, stdout, stderr};
    for (int i = 0; i < STANDARD_STREAMS; i++)
        if (!streams[i].address)
            attach(&streams[i], files[i]);
    return streams[(uint32_t)in[0] % STANDARD_STREAMS].address;
}

static Stream *find_stream(uint64_t address) {
    Stream *found = NULL;
    for (size_t i = 0; address && !found && i < MAX_STREAMS; i++)
        if (streams[i].address == address)
            found = &streams[i];
    if (found && found->file)
        return found;
    if (found) {
        report_misuse("is given a file that has been closed");
        note(found->closed_at, "it was closed here");
    } else if (address) {
        report_misuse("is given a FILE pointer that fopen did not return");
    } else {
        report_misuse("is given a null FILE pointer");
        advise("fopen returns NULL if it cannot open the file, so test its "
               "result before using it");
    }
    end_after_misuse();
}

FILE *stream_at(uint64_t address) {
    return find_stream(address)->file;
}

FILE *standard_stream(int number) {
    return stream_at(call___standard_stream(&(uint64_t){number}));
}

// Closed streams are used again as late as possible, so that a stale pointer
// to one is noticed.
static uint64_t adopt(FILE *file) {
    static size_t turn;
    if (!file) {
        set_errno(errno);
        return 0;
    }
    for (size_t tries = 0; tries < MAX_STREAMS; tries++) {
        size_t i = turn++ % MAX_STREAMS;
        if (i >= STANDARD_STREAMS && !streams[i].file)
            return attach(&streams[i], file);
    }
    fclose(file);
    set_errno(EMFILE);
    return 0;
}

EXTERN(fopen) {
    return adopt(fopen(cpu_string(in[0]), cpu_string(in[1])));
}

EXTERN(tmpfile) {
#ifdef __wasi__
    FILE *file = fopen(".tmpfile", "w+");
    remove(".tmpfile");
    return adopt(file);
#else
    return adopt(tmpfile());
#endif
}

EXTERN(freopen) {
    Stream *stream = find_stream(in[2]);
    const char *path = in[0] ? cpu_string(in[0]) : NULL;
    stream->closed_at = cpu_spot();
    stream->file = freopen(path, cpu_string(in[1]), stream->file);
    return stream->file ? stream->address : adopt(NULL);
}

// The simulator still needs the standard streams.
EXTERN(fclose) {
    Stream *stream = find_stream(in[0]);
    FILE *file = stream->file;
    stream->file = NULL;
    stream->closed_at = cpu_spot();
    return with_errno(stream < streams + STANDARD_STREAMS ? fflush(file)
                                                          : fclose(file));
}

EXTERN(fflush) {
    return with_errno(fflush(in[0] ? stream_at(in[0]) : NULL));
}
EXTERN(feof) {
    return feof(stream_at(in[0])) != 0;
}
EXTERN(ferror) {
    return ferror(stream_at(in[0])) != 0;
}
EXTERN(fileno) {
    return fileno(stream_at(in[0]));
}
EXTERN(isatty) {
    return isatty((int)in[0]);
}

EXTERN(clearerr) {
    clearerr(stream_at(in[0]));
    return 0;
}

// The program's own buffer is not used. It has no say in what that holds.
EXTERN(setvbuf) {
    static const int modes[] = {_IOFBF, _IOLBF, _IONBF};
    FILE *file = stream_at(in[0]);
    if ((uint32_t)in[2] >= COUNT(modes))
        return FAILED;
    fflush(file);
    return setvbuf(file, NULL, modes[(uint32_t)in[2]], BUFSIZ);
}

EXTERN(setbuf) {
    return call_setvbuf((uint64_t[]){in[0], in[1], in[1] ? 0 : 2});
}

EXTERN(fseek) {
    return with_errno(fseeko(stream_at(in[0]), (off_t)in[1], (int)in[2]));
}
EXTERN(ftell) {
    return with_errno(ftello(stream_at(in[0])));
}

EXTERN(rewind) {
    call_clearerr(in);
    return call_fseek((uint64_t[]){in[0], 0, SEEK_SET});
}

EXTERN(fgetpos) {
    uint64_t position = call_ftell(in);
    cpu_store(in[1], position, 8);
    return position == FAILED ? FAILED : 0;
}

EXTERN(fsetpos) {
    return call_fseek((uint64_t[]){in[0], cpu_load(in[1], 8), SEEK_SET});
}
EXTERN(remove) {
    return with_errno(remove(cpu_string(in[0])));
}
EXTERN(unlink) {
    return with_errno(unlink(cpu_string(in[0])));
}
EXTERN(rename) {
    return with_errno(rename(cpu_string(in[0]), cpu_string(in[1])));
}

// clang-format off
const Extern libc_files[] = {
    ROW(__standard_stream), ROW(fopen), ROW(tmpfile), ROW(freopen), ROW(fclose),
    ROW(fflush), ROW(feof), ROW(ferror), ROW(fileno), ROW(isatty),
    ROW(clearerr), ROW(setvbuf), ROW(setbuf), ROW(fseek), ALIAS(fseeko, fseek),
    ROW(ftell), ALIAS(ftello, ftell), ROW(rewind), ROW(fgetpos), ROW(fsetpos),
    ROW(remove), ROW(unlink), ROW(rename), {0}};
