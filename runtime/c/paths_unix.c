// The file system on Linux, macOS and WASI.
#include <dirent.h>
#include <limits.h>

#include "internal.h"

#define PATH_SEPARATORS "/"
#define MOST_LINKS 40

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static int system_open(const char *path, int flags, int mode) {
    int descriptor; // Opening a pipe waits for its other end.
    while ((descriptor = open(path, flags | O_CLOEXEC, mode)) < 0 && errno == EINTR) {}
    return descriptor;
}

// N for /dev/fd/N, and otherwise -1. Opening that would start its file again from the top.
static int descriptor_named(const char *path) {
    const char *folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t index = 0; index < 2; index++) {
        if (strncmp(path, folders[index], strlen(folders[index]))) continue;
        const char *digits = path + strlen(folders[index]);
        size_t count = strspn(digits, "0123456789");
        if (count && count < 10 && !digits[count]) return atoi(digits);
    }
    return -1;
}

static char *system_follow(const char *path, int *descriptor) {
    char *final = strcpy(grow_scratch(NULL, strlen(path) + 1), path), target[PATH_MAX];
    for (int links = 0; links < MOST_LINKS && (*descriptor = descriptor_named(final)) < 0;
         links++) {
        ssize_t size = readlink(final, target, sizeof target - 1);
        if (size <= 0) break;
        target[size] = '\0';
        const char *slash = *target == '/' ? NULL : strrchr(final, '/');
        size_t folder = slash ? (size_t)(slash + 1 - final) : 0;
        final = grow_scratch(final, folder + (size_t)size + 1);
        strcpy(final + folder, target);
    }
    return final;
}

static int system_open_stream(const char *path, OpenMode mode) {
    int file = -1;
    if (mode != FOR_READING) free(system_follow(path, &file));
    if (file >= 0) return duplicate(file);
    int writing = O_WRONLY | O_CREAT | (mode == FOR_APPENDING ? O_APPEND : O_TRUNC);
    file = system_open(path, mode == FOR_READING ? O_RDONLY : writing, 0666);
    struct stat status;
    if (file >= 0 && !fstat(file, &status) && S_ISDIR(status.st_mode))
        return close(file), errno = EISDIR, -1;
    if (file < 0 || file > STDERR_FILENO) return file;
    int moved = duplicate(file); // A standard stream is closed, and `print` must not land here.
    close(file);
    return moved;
}

static bool system_seek(int descriptor, int64_t offset) {
    return lseek(descriptor, offset, SEEK_SET) >= 0;
}

static PathKind kind_of(mode_t mode) {
    return S_ISREG(mode)   ? FILE_PATH
           : S_ISDIR(mode) ? FOLDER_PATH
           : S_ISLNK(mode) ? LINK_PATH
                           : OTHER_PATH;
}

static bool system_info(const char *path, PathInfo *info) {
    struct stat status;
    if (lstat(path, &status)) return false;
    *info = (PathInfo){kind_of(status.st_mode), status.st_size, seconds_of(status.st_mtim)};
    return true;
}

// Most file systems say in the listing, which spares a call for each entry.
static PathKind kind_of_entry(DIR *listing, const struct dirent *entry) {
    struct stat status;
    switch (entry->d_type) {
    case DT_REG: return FILE_PATH;
    case DT_DIR: return FOLDER_PATH;
    case DT_LNK: return LINK_PATH;
    default:
        if (fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW)) return NO_PATH;
        return kind_of(status.st_mode);
    }
}

static bool system_list(const char *folder, Buffer *entries) {
    DIR *listing = opendir(folder);
    if (!listing) return false;
    for (struct dirent *entry; errno = 0, entry = readdir(listing);)
        add_entry(entries, kind_of_entry(listing, entry), entry->d_name);
    int reason = errno;
    closedir(listing);
    return !(errno = reason);
}

static bool system_make_folder(const char *path, bool is_private) {
    return !mkdir(path, is_private ? 0700 : 0777);
}

static bool system_rename(const char *from, const char *to) { return !rename(from, to); }
static bool system_replace(const char *draft, const char *path) {
    return system_rename(draft, path);
}

static bool system_remove(const char *path) {
    struct stat status;
    return !lstat(path, &status) && !(S_ISDIR(status.st_mode) ? rmdir(path) : unlink(path));
}

static const char *system_temporary_root(void) {
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder) folder = "/tmp";
#ifdef __wasi__
    if (access(folder, F_OK)) return "."; // A program has only the folders that it is granted.
#endif
    return folder;
}
