// Reading standard input, or any descriptor to its end.

#include "internal.h"

#define READ_SIZE (64 * KIB)

// The bytes from `start` to `end` have been read but not yet handed to the program.
typedef struct {
    int descriptor;
    char *bytes;
    size_t start, end, capacity;
} Reader;

static Reader standard_input = {.descriptor = STDIN_FILENO};

// Gives the number of bytes added: 0 at the end of the input, and -1 on an error.
static ssize_t read_more(Reader *reader) {
    if (reader->start) {
        reader->end -= reader->start;
        memmove(reader->bytes, reader->bytes + reader->start, reader->end);
        reader->start = 0;
    }
    if (reader->capacity - reader->end < READ_SIZE) {
        reader->capacity = checked_size((int64_t)(reader->end + READ_SIZE), 2);
        reader->bytes = grow_scratch(reader->bytes, reader->capacity);
    }
    // Whoever is to type or send the input may be waiting to see a prompt.
    if (reader == &standard_input) toy_flush();
    ssize_t count = system_read(reader->descriptor, reader->bytes + reader->end, READ_SIZE);
    // Its readers can give no error, and to go on would pass off a part of it as the whole.
    if (count < 0 && reader == &standard_input) stream_failed("read standard input");
    if (count > 0) reader->end += (size_t)count;
    return count;
}

static ToyString *take_bytes(ToyRoots roots, Reader *reader, size_t size) {
    reader->start += size;
    return copy_string(roots, reader->bytes + reader->start - size, size);
}

// Gives the rest of the input, and sets `*error` to why it ended early, or to 0.
static ToyString *take_rest(ToyRoots roots, Reader *reader, int *error) {
    ssize_t count;
    while ((count = read_more(reader)) > 0) {}
    *error = count < 0 ? errno : 0;
    ToyString *rest = take_bytes(roots, reader, reader->end);
    free(reader->bytes);
    *reader = (Reader){.descriptor = reader->descriptor};
    return rest;
}

ToyString *toy_read_line(ToyRoots roots) {
    Reader *reader = &standard_input;
    size_t searched = 0;
    do {
        size_t held = reader->end - reader->start;
        if (held == searched) continue;
        const char *line = reader->bytes + reader->start;
        const char *line_end = memchr(line + searched, '\n', held - searched);
        if (line_end) return take_bytes(roots, reader, (size_t)(line_end + 1 - line));
        searched = held;
    } while (read_more(reader) > 0);
    return take_bytes(roots, reader, searched);
}

ToyString *toy_read_all(ToyRoots roots) { return take_rest(roots, &standard_input, &(int){0}); }

static ToyString *read_to_end(ToyRoots roots, int descriptor, int *error) {
    return take_rest(roots, &(Reader){.descriptor = descriptor}, error);
}
