// The program's start and end, its arguments, its environment and the clock.

#include "internal.h"

static int argument_count;
static char **arguments;

static void start_program(ToyRoots roots) {
    output_start();
    hash_start();
    heap_start();
    large_start();
    marking_start(roots);
    collector_start();
    toy_program.start(roots);
}

#if !TOY_LIBRARY

static void run_program(ToyRoots roots) {
    start_program(roots);
    toy_exit(0);
}

SMALL int main(int argc, char **argv) {
    system_start(&argc, &argv);
    argument_count = argc ? argc - 1 : 0;
    arguments = argv + 1;
    system_run(run_program);
}

#endif

void toy_exit(int64_t status) {
    flush_output();
    toy_callback_roots = roots_bottom; // For what was given to `atexit`.
    int low_bits = (int)(status & 0xff);
    exit(before_end ? before_end(low_bits) : low_bits);
}

static void end_at_once(int status) {
    if (before_end) before_end(status);
    system_end();
    _Exit(status);
}

int64_t toy_system_argument_count(UNUSED ToyRoots roots) { return argument_count; }

ToyString *toy_system_argument(ToyRoots roots, int64_t index) {
    return toy_from_c_string(roots, arguments[index]);
}

// C libraries disagree about names that no variable can have.
static const char *find_variable(ToyRoots roots, ToyString *name) {
    const char *c_name = toy_to_c_string(roots, name);
    return name->size && strcspn(c_name, "=") == (size_t)name->size ? system_env(c_name) : NULL;
}

int64_t toy_system_has_env(ToyRoots roots, ToyString *name) {
    return find_variable(roots, name) != NULL;
}

ToyString *toy_system_env(ToyRoots roots, ToyString *name) {
    const char *value = find_variable(roots, name);
    return toy_from_c_string(roots, value ? value : "");
}

int64_t toy_system_is_windows(UNUSED ToyRoots roots) { return IS_WINDOWS; }
double toy_system_now(UNUSED ToyRoots roots) { return system_now(); }
double toy_system_unix_time(UNUSED ToyRoots roots) { return system_unix_time(); }

void toy_system_sleep(UNUSED ToyRoots roots, double seconds) {
    flush_output();
    // A day at a time, so that no system's count of seconds overflows.
    for (const double day = 86400; seconds > 0; seconds -= day)
        system_sleep(seconds < day ? seconds : day);
}
