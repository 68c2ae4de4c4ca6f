// Files, the environment and the clock on Linux, macOS and WASI.

#include <time.h>

#include "internal.h"

static void system_start(int *argc, char ***argv) { (void)argc, (void)argv; }

static int system_open(const char *path, int flags) { return open(path, flags | O_CLOEXEC, 0666); }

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
