// Reading through a buffer, and standard input.
#include "internal.h"

#define READ_SIZE (64 * KIB)

static size_t held_in(const Buffer *buffer) { return buffer->end - buffer->start; }

static char *room_for(Buffer *buffer, size_t size) {
    if (buffer->start) {
        memmove(buffer->bytes, buffer->bytes + buffer->start, held_in(buffer));
        buffer->end -= buffer->start;
        buffer->start = 0;
    }
    if (buffer->capacity - buffer->end < size) {
        buffer->capacity = checked_size((int64_t)buffer->end + (int64_t)size, 2);
        buffer->bytes = grow_scratch(buffer->bytes, buffer->capacity);
    }
    return buffer->bytes + buffer->end;
}

// Gives the number of bytes added: 0 at the end of the input, and -1 on an error.
static ssize_t read_into(Buffer *buffer, int descriptor) {
    ssize_t count = system_read(descriptor, room_for(buffer, READ_SIZE), READ_SIZE);
    if (count > 0) buffer->end += (size_t)count;
    return count;
}

static ToyString *take_bytes(ToyRoots roots, Buffer *buffer, size_t size) {
    ToyString *text = copy_string(roots, size ? buffer->bytes + buffer->start : "", size);
    buffer->start += size;
    return text;
}

static ToyString *take_all(ToyRoots roots, Buffer *buffer) {
    ToyString *text = take_bytes(roots, buffer, held_in(buffer));
    free(buffer->bytes);
    *buffer = (Buffer){0};
    return text;
}

static bool read_more(Reader *reader, int *error) {
    // Whoever is to type or send the input may be waiting to see a prompt.
    if (reader == &standard_input) flush_output();
    ssize_t count = read_into(&reader->held, reader->descriptor);
    if (count < 0) *error = errno;
    return count > 0;
}

static size_t next_line_size(Reader *reader, int *error) {
    size_t searched = 0;
    do {
        size_t held = held_in(&reader->held);
        if (held == searched) continue;
        const char *line = reader->held.bytes + reader->held.start;
        const char *line_end = memchr(line + searched, '\n', held - searched);
        if (line_end) return (size_t)(line_end + 1 - line);
        searched = held;
    } while (read_more(reader, error));
    return *error ? 0 : searched;
}

// How much a file says that it has left. It may turn out to have more or less.
static int64_t promised_by(const Reader *reader) {
    struct stat status;
    if (fstat(reader->descriptor, &status) || !S_ISREG(status.st_mode)) return 0;
    return status.st_size - lseek(reader->descriptor, 0, SEEK_CUR);
}

// Reads straight into a string, so that a large file is not held twice. If the file breaks its
// promise, this gives null and leaves the bytes in the buffer.
static ToyString *read_in_place(ToyRoots roots, Reader *reader, int64_t size, int64_t most) {
    Buffer *held = &reader->held;
    char *bytes;
    ToyString *text = new_string(roots, size, &bytes);
    size_t filled = held_in(held);
    if (filled) memcpy(bytes, held->bytes + held->start, filled);
    held->start = held->end = 0;
    for (ssize_t count = 1; count > 0 && filled < (size_t)size;) {
        size_t left = (size_t)size - filled;
        count = system_read(reader->descriptor, bytes + filled, left < 16 * MIB ? left : 16 * MIB);
        if (count > 0) filled += (size_t)count;
    }
    if (filled == (size_t)size && (size == most || !read_into(held, reader->descriptor)))
        return text;
    room_for(held, filled + 1);
    memmove(held->bytes + filled, held->bytes, held->end);
    memcpy(held->bytes, bytes, filled);
    held->end += filled;
    return NULL;
}

static ToyString *read_up_to(ToyRoots roots, Reader *reader, int64_t most, int *error) {
    Buffer *held = &reader->held;
    int64_t wanted = most - (int64_t)held_in(held);
    int64_t promised = wanted > (int64_t)READ_SIZE ? promised_by(reader) : 0;
    if (promised > (int64_t)READ_SIZE) {
        int64_t size = promised < wanted ? (int64_t)held_in(held) + promised : most;
        ToyString *text = read_in_place(roots, reader, size, most);
        if (text) return text;
    }
    while ((int64_t)held_in(held) < most && read_more(reader, error)) {}
    if (*error) return copy_string(roots, "", 0);
    return (int64_t)held_in(held) < most ? take_all(roots, held)
                                         : take_bytes(roots, held, (size_t)most);
}

// These two can give no error, and to go on would pass off a part of the input as the whole.
static ToyString *unless_failed(ToyString *text, int error) {
    if (error) errno = error, stream_failed("read standard input");
    return text;
}

ToyString *toy_system_read_line(ToyRoots roots) {
    int error = 0;
    size_t size = next_line_size(&standard_input, &error);
    return unless_failed(take_bytes(roots, &standard_input.held, size), error);
}

ToyString *toy_system_read_all(ToyRoots roots) {
    int error = 0;
    ToyString *text = read_up_to(roots, &standard_input, INT64_MAX, &error);
    return unless_failed(text, error);
}
