// Stands in for the C library's input and output. Linux refuses a watched page
// with EFAULT and raises no signal, so the watch must hear of these beforehand.
#undef _FORTIFY_SOURCE
#include "linux/linux.h"
#include <stdio.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#undef fread_unlocked
#undef fwrite_unlocked

static void watch_pieces(const struct iovec *pieces, size_t count,
                         bool writes) {
    for (size_t i = 0; pieces && i < count; i++)
        watch_buffer(pieces[i].iov_base, pieces[i].iov_len, writes);
}

// NOLINTBEGIN(bugprone-macro-parentheses): these are parts of a declaration
#define STAND_IN(type, name, parameters, arguments, use)                       \
    STANDS_IN type name parameters {                                           \
        watch_begin_call();                                                    \
        use;                                                                   \
        type result = NEXT(name) arguments;                                    \
        watch_end_call();                                                      \
        return result;                                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
#define STREAM_CALL(name, Buffer, writes)                                      \
    STAND_IN(size_t, name, (Buffer at, size_t size, size_t count, FILE *file), \
             (at, size, count, file), watch_buffer(at, size * count, writes))
#define FILE_CALLS(name, Buffer, writes)                                       \
    STAND_IN(ssize_t, name, (int file, Buffer at, size_t size),                \
             (file, at, size), watch_buffer(at, size, writes))                 \
    STAND_IN(ssize_t, p##name, (int file, Buffer at, size_t size, off_t from), \
             (file, at, size, from), watch_buffer(at, size, writes))           \
    STAND_IN(ssize_t, p##name##64,                                             \
             (int file, Buffer at, size_t size, off64_t from),                 \
             (file, at, size, from), watch_buffer(at, size, writes))           \
    STAND_IN(ssize_t, name##v, (int file, const struct iovec *at, int count),  \
             (file, at, count), watch_pieces(at, count < 0 ? 0 : count, writes))
#define SOCKET_CALLS(name, Buffer, Message, writes)                            \
    STAND_IN(ssize_t, name, (int file, Buffer at, size_t size, int flags),     \
             (file, at, size, flags), watch_buffer(at, size, writes))          \
    STAND_IN(ssize_t, name##msg, (int file, Message m, int flags),             \
             (file, m, flags), watch_pieces(m->msg_iov, m->msg_iovlen, writes))

STREAM_CALL(fread, void *, true)
STREAM_CALL(fread_unlocked, void *, true)
STREAM_CALL(fwrite, const void *, false)
STREAM_CALL(fwrite_unlocked, const void *, false)
FILE_CALLS(read, void *, true)
FILE_CALLS(write, const void *, false)
SOCKET_CALLS(recv, void *, struct msghdr *, true)
SOCKET_CALLS(send, const void *, const struct msghdr *, false)

// What fread and read become with _FORTIFY_SOURCE.
STAND_IN(size_t, __fread_chk,
         (void *at, size_t room, size_t size, size_t count, FILE *file),
         (at, room, size, count, file), watch_buffer(at, size * count, true))
STAND_IN(ssize_t, __read_chk, (int file, void *at, size_t size, size_t room),
         (file, at, size, room), watch_buffer(at, size, true))
// clang-format on
