// Streams, signals, the environment and the clock on Linux, macOS and WASI.

#include <poll.h>
#include <sys/random.h>
#include <time.h>
#ifndef __wasi__
#include <signal.h>
#endif

#include "internal.h"

#define IS_WINDOWS false

static void system_end(void) {}

// A debugger is told of a signal even if the program ignores it.
static void system_stop_debugger(void) {
#ifndef __wasi__
    signal(SIGTRAP, SIG_IGN);
    raise(SIGTRAP);
#endif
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

static bool system_output_blocks(void) { return !(fcntl(STDOUT_FILENO, F_GETFL) & O_NONBLOCK); }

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

// Nor has it signals, processes, or a way to copy a descriptor.
static void system_survive_writes(void) {}
static int duplicate(int descriptor) { return (void)descriptor, errno = ENOSYS, -1; }

static int64_t system_run_child(char **words, const ToyString *input, Buffer *output,
                                Buffer *errors) {
    return (void)words, (void)input, (void)output, (void)errors, errno = ENOSYS, -1;
}

#else

#include <signal.h>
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

static void replace_disposition(int number, void (*old)(int), void (*new)(int)) {
    struct sigaction action;
    if (!sigaction(number, NULL, &action) && action.sa_handler == old)
        sigaction(number, &(struct sigaction){.sa_handler = new, .sa_flags = SA_RESTART}, NULL);
}

// Not SIG_IGN, which a child would inherit.
static void do_nothing(int number) { (void)number; }

static void system_survive_writes(void) {
    if (TOY_LIBRARY) return;
    replace_disposition(SIGPIPE, SIG_DFL, do_nothing);
    replace_disposition(SIGXFSZ, SIG_DFL, do_nothing);
}

// The copy is closed at exec, and cannot be taken for a standard stream.
static int duplicate(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

#endif

static const char *system_env(const char *name) { return getenv(name); }

static void system_entropy(void *bytes, size_t size) { (void)!getentropy(bytes, size); }

static double seconds_of(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return seconds_of(now);
}

static double system_now(void) { return read_clock(CLOCK_MONOTONIC); }
static double system_unix_time(void) { return read_clock(CLOCK_REALTIME); }

static void system_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    struct timespec left = {whole, (long)((seconds - (double)whole) * 1e9)};
    while (nanosleep(&left, &left) && errno == EINTR) {}
}
