// Files, the environment and the clock on Linux, macOS and WASI.

#include <limits.h>
#include <poll.h>
#include <time.h>

#include "internal.h"

#define PATH_SEPARATORS "/"
#define MOST_LINKS 40

static void system_end(void) {}

static int system_open(const char *path, int flags, int mode) {
    return open(path, flags | O_CLOEXEC, mode);
}

// Whether a call that has just failed is worth making again, once this has waited for that.
static bool may_retry(int descriptor, short event) {
    if (errno != EAGAIN) return errno == EINTR;
    return poll(&(struct pollfd){descriptor, event, 0}, 1, -1) >= 0 || errno == EINTR;
}

static ssize_t system_read(int descriptor, char *bytes, size_t size) {
    ssize_t count;
    while ((count = read(descriptor, bytes, size)) < 0 && may_retry(descriptor, POLLIN)) {}
    return count;
}

static ssize_t system_write(int descriptor, const char *bytes, size_t size) {
    ssize_t count;
    while ((count = write(descriptor, bytes, size)) < 0 && may_retry(descriptor, POLLOUT)) {}
    return count;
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
    for (int links = 0; links < MOST_LINKS && (*descriptor = descriptor_named(final)) < 0; links++) {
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

static bool system_rename(const char *from, const char *to) { return !rename(from, to); }

static void system_remove(const char *path) { unlink(path); }

#ifdef __wasi__

// WASI has no current folder, so the C library keeps one, and whoever runs the program may set it.
static void system_start(int *argc, char ***argv) {
    (void)argc, (void)argv;
    const char *folder = getenv("TOY_WORKING_FOLDER");
    if (folder) chdir(folder);
}

// It has no modes or owners either, so they could not be kept.
static bool system_inherit(int draft, int old) { return (void)draft, (void)old, false; }

static uint64_t system_largest_file(void) { return UINT64_MAX; }

#else

#include <sys/resource.h>

static void system_start(int *argc, char ***argv) { (void)argc, (void)argv; }

static bool system_inherit(int draft, int old) {
    struct stat status;
    return !fstat(old, &status) && status.st_nlink == 1 &&
           !fchown(draft, status.st_uid, status.st_gid) && !fchmod(draft, status.st_mode & 07777);
}

static uint64_t soft_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) ? UINT64_MAX : limit.rlim_cur;
}

static uint64_t system_largest_file(void) { return soft_limit(RLIMIT_FSIZE); }

#endif

static const char *system_env(const char *name) { return getenv(name); }

double toy_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void system_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    struct timespec left = {whole, (long)((seconds - (double)whole) * 1e9)};
    while (nanosleep(&left, &left) && errno == EINTR) {}
}
