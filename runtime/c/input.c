// Reading standard input, and reading and writing whole files.

#include "internal.h"

#define READ_SIZE (64 * KIB)

// The bytes from `start` to `end` have been read but not yet handed to the program.
typedef struct {
    int descriptor;
    char *bytes;
    size_t start, end, capacity;
} Reader;

static Reader standard_input = {.descriptor = STDIN_FILENO};
static int file_errno;

// Gives the number of bytes added: 0 at the end of the input, and -1 on an error.
static ssize_t read_more(Reader *reader) {
    if (reader->start) {
        reader->end -= reader->start;
        memmove(reader->bytes, reader->bytes + reader->start, reader->end);
        reader->start = 0;
    }
    if (reader->capacity - reader->end < READ_SIZE) {
        reader->capacity = checked_size((int64_t)(reader->end + READ_SIZE), 2);
        if (reader->capacity > system_memory()) out_of_memory();
        if (!(reader->bytes = realloc(reader->bytes, reader->capacity))) out_of_memory();
    }
    // Whoever is to type or send the input may be waiting to see a prompt.
    if (reader == &standard_input) toy_flush();
    ssize_t count;
    do count = read(reader->descriptor, reader->bytes + reader->end, READ_SIZE);
    while (count < 0 && errno == EINTR);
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

static int open_file(ToyRoots roots, ToyString *path, int flags) {
    // C would stop at a NUL, and so open some other file.
    if (memchr(path->bytes, '\0', (size_t)path->size)) {
        file_errno = EINVAL;
        return -1;
    }
    int descriptor = system_open(toy_to_c_string(roots, path), flags);
    file_errno = descriptor < 0 ? errno : 0;
    return descriptor;
}

ToyString *toy_read_file(ToyRoots roots, ToyString *path) {
    Reader reader = {.descriptor = open_file(roots, path, O_RDONLY)};
    if (file_errno) return copy_string(roots, "", 0);
    ToyString *text = take_rest(roots, &reader, &file_errno);
    close(reader.descriptor);
    return text;
}

void toy_write_file(ToyRoots roots, ToyString *path, const ToyString *text) {
    int descriptor = open_file(roots, path, O_WRONLY | O_CREAT | O_TRUNC);
    if (file_errno) return;
    if (!write_fully(descriptor, text->bytes, (size_t)text->size)) file_errno = errno;
    if (close(descriptor) && !file_errno) file_errno = errno;
}

ToyString *toy_file_error(ToyRoots roots) {
    return toy_from_c_string(roots, file_errno ? strerror(file_errno) : "");
}
