// The program's start and end, its arguments and its environment.

#include "internal.h"

static int argument_count;
static char **arguments;

static void run_program(ToyRoots roots) {
    collector_start(roots);
    toy_program.start(roots);
    toy_exit(0);
}

int main(int argc, char **argv) {
    system_start(&argc, &argv);
    argument_count = argc ? argc - 1 : 0;
    arguments = argv + 1;
    output_start();
    heap_start();
    system_run(run_program);
}

void toy_exit(int64_t status) {
    toy_flush();
    exit((int)(status & 0xff));
}

static void end_at_once(int status) {
    system_end();
    _Exit(status);
}

int64_t toy_argument_count(void) { return argument_count; }

ToyString *toy_argument(ToyRoots roots, int64_t index) {
    return toy_from_c_string(roots, arguments[index]);
}

// C libraries disagree about names that no variable can have.
static const char *find_variable(ToyRoots roots, ToyString *name) {
    const char *c_name = toy_to_c_string(roots, name);
    return name->size && strcspn(c_name, "=") == (size_t)name->size ? system_env(c_name) : NULL;
}

int64_t toy_has_env(ToyRoots roots, ToyString *name) { return find_variable(roots, name) != NULL; }

ToyString *toy_env(ToyRoots roots, ToyString *name) {
    const char *value = find_variable(roots, name);
    return toy_from_c_string(roots, value ? value : "");
}

void toy_sleep(double seconds) {
    toy_flush();
    // A day at a time, so that no system's count of seconds overflows.
    for (const double day = 86400; seconds > 0; seconds -= day)
        system_sleep(seconds < day ? seconds : day);
}
