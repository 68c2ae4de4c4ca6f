// Files that are open for reading or for writing. A program knows one by its descriptor.
#include "internal.h"

#define WRITE_SIZE (64 * KIB)
#define LOST_WRITE_STATUS 1

typedef struct {
    int descriptor;
    int error; // Once a write has failed the file has a hole, so all that follows fails too.
    size_t used;
    char bytes[WRITE_SIZE];
    char path[];
} Writer;

static struct {
    Reader *reader;
    Writer *writer;
} *open_files;
static size_t open_files_room;
static bool was_at_end;

// Each of these two starts an operation, which has failed if it gives null.
static Reader *reader_of(int64_t file) {
    Reader *reader = (uint64_t)file < open_files_room ? open_files[file].reader : NULL;
    if (file == STDIN_FILENO) reader = &standard_input;
    failure = reader ? 0 : EBADF;
    return reader;
}

static Writer *writer_of(int64_t file) {
    Writer *writer = (uint64_t)file < open_files_room ? open_files[file].writer : NULL;
    failure = writer ? writer->error : EBADF;
    return writer;
}

// ---- Writing

static void send_to_file(Writer *writer, const char *bytes, size_t size) {
    if (!writer->error && !write_fully(writer->descriptor, bytes, size)) writer->error = errno;
}

static void flush_writer(Writer *writer) {
    size_t size = writer->used;
    writer->used = 0;
    send_to_file(writer, writer->bytes, size);
}

// The file may be where standard output goes.
static void flush_in_turn(Writer *writer) {
    flush_output();
    flush_writer(writer);
}

// Some file systems tell of a failed write only here.
static void close_writer(Writer *writer) {
    flush_writer(writer);
    if (close(writer->descriptor) && !writer->error) writer->error = errno;
    open_files[writer->descriptor].writer = NULL;
}

// It allocates nothing, since the program may be ending for want of memory or stack.
static int close_writers(int status) {
    for (size_t file = 0; file < open_files_room; file++) {
        Writer *writer = open_files[file].writer;
        if (writer) close_writer(writer);
        if (!writer || !writer->error) continue;
        complain("write ", writer->path, reason_for(writer->error));
        if (!status) status = LOST_WRITE_STATUS;
    }
    return status;
}

static void on_exit_from_c(void) {
    if (close_writers(0)) fflush(NULL), end_at_once(LOST_WRITE_STATUS);
}

static Writer *new_writer(int descriptor, const char *path) {
    if (!before_end) {
        before_end = close_writers;
        atexit(on_exit_from_c);
        system_survive_writes();
    }
    Writer *writer = grow_scratch(NULL, sizeof *writer + strlen(path) + 1);
    writer->descriptor = descriptor;
    writer->error = 0;
    writer->used = 0;
    strcpy(writer->path, path);
    return writer;
}

void toy_system_file_write(UNUSED ToyRoots roots, int64_t file, const ToyString *text) {
    Writer *writer = writer_of(file);
    if (failure) return;
    size_t size = (size_t)text->size;
    if (size > WRITE_SIZE - writer->used) flush_in_turn(writer);
    if (size > WRITE_SIZE) {
        send_to_file(writer, text->bytes, size);
    } else {
        memcpy(writer->bytes + writer->used, text->bytes, size);
        writer->used += size;
    }
    failure = writer->error;
}

void toy_system_file_flush(UNUSED ToyRoots roots, int64_t file) {
    Writer *writer = writer_of(file);
    if (failure) return;
    flush_in_turn(writer);
    failure = writer->error;
}

// ---- Reading

ToyString *toy_system_file_line(ToyRoots roots, int64_t file) {
    Reader *reader = reader_of(file);
    size_t size = reader ? next_line_size(reader, &failure) : 0;
    if ((was_at_end = !size)) return copy_string(roots, "", 0);
    const char *line = reader->held.bytes + reader->held.start;
    reader->held.start += size;
    if (line[size - 1] == '\n') size -= 1 + (size > 1 && line[size - 2] == '\r');
    return copy_string(roots, line, size);
}

int64_t toy_system_was_at_end(UNUSED ToyRoots roots) { return was_at_end; }

ToyString *toy_system_file_read(ToyRoots roots, int64_t file, int64_t most) {
    Reader *reader = reader_of(file);
    if (reader && most < 0) failure = EINVAL;
    return failure ? copy_string(roots, "", 0) : read_up_to(roots, reader, most, &failure);
}

void toy_system_file_seek(UNUSED ToyRoots roots, int64_t file, int64_t offset) {
    Reader *reader = reader_of(file);
    if (reader && offset < 0) failure = EINVAL;
    if (!failure && step(system_seek(reader->descriptor, offset)))
        reader->held.start = reader->held.end = 0;
}

// ---- Opening and closing

int64_t toy_system_open_file(ToyRoots roots, ToyString *path, int64_t mode) {
    const char *name = begin_with_path(roots, path);
    if (name && (uint64_t)mode > FOR_APPENDING) failure = EINVAL;
    int file = failure ? -1 : system_open_stream(name, (OpenMode)mode);
    if (!step(file >= 0)) return -1;
    if ((size_t)file >= open_files_room) {
        size_t room = 2 * (size_t)file + 1;
        open_files = grow_scratch(open_files, room * sizeof *open_files);
        memset(open_files + open_files_room, 0, (room - open_files_room) * sizeof *open_files);
        open_files_room = room;
    }
    if (mode == FOR_READING) {
        open_files[file].reader = grow_scratch(NULL, sizeof(Reader));
        *open_files[file].reader = (Reader){.descriptor = file};
    } else {
        open_files[file].writer = new_writer(file, name);
    }
    return file;
}

void toy_system_file_close(UNUSED ToyRoots roots, int64_t file) {
    Writer *writer = writer_of(file);
    if (writer) {
        flush_in_turn(writer);
        close_writer(writer);
        failure = writer->error;
        free(writer);
        return;
    }
    Reader *reader = reader_of(file);
    if (!reader || reader == &standard_input) return;
    close(reader->descriptor);
    free(reader->held.bytes);
    free(reader);
    open_files[file].reader = NULL;
}
