// Reading and writing whole files.
//
// A write that fails must not cost the old contents. So the text goes to a new file beside the old
// one, and that is then renamed. Where no new file could stand in for the old (it has other hard
// links or another owner, or its folder is closed to us), it is overwritten in the safest order.

#include "internal.h"

#define DRAFT_NAME ".toy-"

ToyString *toy_system_read_file(ToyRoots roots, ToyString *path) {
    const char *name = begin_with_path(roots, path);
    Reader reader = {.descriptor = name ? system_open_stream(name, FOR_READING) : -1};
    if (!step(reader.descriptor >= 0)) return copy_string(roots, "", 0);
    ToyString *text = read_up_to(roots, &reader, INT64_MAX, &failure);
    free(reader.held.bytes);
    close(reader.descriptor);
    return text;
}

static bool write_text(int descriptor, const ToyString *text, int64_t start, int64_t end) {
    return step(write_fully(descriptor, text->bytes + start, (size_t)(end - start)));
}

// What lengthens the file goes first, since that is what a full disk refuses, and can be undone.
static void overwrite(const char *path, int64_t old_size, const ToyString *text) {
    int file = system_open(path, O_WRONLY, 0);
    if (!step(file >= 0)) return;
    int64_t shared = text->size < old_size ? text->size : old_size;
    bool has_room = shared == text->size ||
                    (step(lseek(file, shared, SEEK_SET) >= 0) &&
                     write_text(file, text, shared, text->size) && step(!lseek(file, 0, SEEK_SET)));
    if (!has_room) step(!ftruncate(file, old_size));
    else if (write_text(file, text, 0, shared) && shared < old_size) step(!ftruncate(file, shared));
    step(!close(file));
}

// Makes a file beside `path`, and leaves its name in `draft`.
static int open_draft(const char *path, char *draft, int mode) {
    size_t folder = strlen(path);
    while (folder && !strchr(PATH_SEPARATORS, path[folder - 1])) folder--;
    memcpy(draft, path, folder);
    char *number = strcpy(draft + folder, DRAFT_NAME) + strlen(DRAFT_NAME);
    for (int64_t stamp = (int64_t)(system_now() * 1e6);; stamp++) {
        number[format_integer(number, stamp, false)] = '\0';
        int file = system_open(draft, O_WRONLY | O_CREAT | O_EXCL, mode);
        if (file >= 0 || errno != EEXIST) return file;
    }
}

// False if no new file can take the place. A failure to write one is noted instead.
// `old` is the file that is there, or -1. This closes it, as Windows renames over no open file.
static bool replace(const char *path, int old, const ToyString *text) {
    char *draft = grow_scratch(NULL, strlen(path) + sizeof DRAFT_NAME + NUMBER_TEXT);
    int file = open_draft(path, draft, old < 0 ? 0666 : 0600);
    bool fits = file >= 0 && (old < 0 || system_inherit(file, old));
    if (old >= 0) close(old);
    if (file >= 0) {
        // This finds out a limit on size before the old file is touched.
        if (!fits) step(!ftruncate(file, text->size));
        bool is_written = fits && write_text(file, text, 0, text->size);
        if (is_written & step(!close(file))) fits = system_replace(draft, path);
        int reason = errno;
        if (!fits || failure) system_remove(draft);
        errno = reason;
    }
    free(draft);
    return fits;
}

static void write_named(const char *path, const char *final, const ToyString *text) {
    int old = system_open(path, O_WRONLY, 0);
    struct stat status;
    if (old < 0 && errno != ENOENT) {
        step(false);
    } else if (old >= 0 && (fstat(old, &status) || !S_ISREG(status.st_mode))) {
        write_text(old, text, 0, text->size); // A device or a pipe.
        step(!close(old));
    } else if ((uint64_t)text->size > system_largest_file()) {
        failure = EFBIG; // Trying would end the program, by a signal.
        if (old >= 0) close(old);
    } else if (old < 0) {
        step(replace(final, old, text));
    } else if (!replace(final, old, text) && !failure) {
        overwrite(path, status.st_size, text);
    }
}

void toy_system_write_file(ToyRoots roots, ToyString *path, const ToyString *text) {
    const char *name = begin_with_path(roots, path);
    if (!name) return;
    flush_output(); // The file may be where standard output goes.
    int descriptor = -1;
    char *final = system_follow(name, &descriptor);
    if (descriptor >= 0) write_text(descriptor, text, 0, text->size);
    else write_named(name, final, text);
    free(final);
}
