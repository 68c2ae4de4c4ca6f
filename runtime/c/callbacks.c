// What happens around a call from C. There is one heap, so one thread at a time may run TOY.
//
// In an executable that is always the main thread. In a library, callers take turns.

#include "internal.h"

volatile ToyRoots toy_callback_roots;

// Another thread may be running TOY, so this changes nothing and leaves out C's clean-up.
SMALL static _Noreturn void refuse_call(const char *reason) {
    fflush(stdout);
    write_fully(STDOUT_FILENO, output.bytes, *(volatile size_t *)&output.used);
    const char *pieces[] = {"panic: C called TOY ", reason, "\n"};
    for (size_t index = 0; index < sizeof pieces / sizeof *pieces; index++)
        write_fully(STDERR_FILENO, pieces[index], strlen(pieces[index]));
    end_at_once(PANIC_STATUS);
}

#if TOY_LIBRARY

#define PATIENCE 10 // In seconds.

// The call that has the turn may be waiting for this very thread.
SMALL static void lock_for_callback(void) {
    for (double end = system_now() + PATIENCE; !system_try_lock(); system_sleep(1e-4))
        if (system_now() > end) refuse_call("on another thread, which never got its turn");
}

static ToyRoots take_turn(bool is_callback) {
    if (!is_callback) system_lock();
    else if (!system_try_lock()) lock_for_callback();
    has_turn = output.c_may_have_written = true;
    calls_from_c++;
    if (!roots_bottom) start_program(system_library_roots());
    return roots_bottom;
}

#else

static ToyRoots take_turn(UNUSED bool is_callback) {
    refuse_call("on a thread that is not running the program");
}

#endif

ToyRoots toy_called_by_c(int64_t is_callback) {
    if (!has_turn) return take_turn(is_callback);
    ToyRoots roots = toy_callback_roots;
    if (!roots) refuse_call("from a signal handler, while TOY was running");
    toy_callback_roots = NULL;
    output.to_stderr = false; // It may be a panic that is ending the program.
    calls_from_c++;
    return roots;
}

void toy_return_to_c(ToyRoots roots) {
    calls_from_c--;
#if TOY_LIBRARY
    if (!calls_from_c) {
        toy_flush_for_c(); // The caller may have buffers of its own, or never end.
        has_turn = false;
        system_unlock();
        return;
    }
#endif
    if (!toy_is_ready_for_c) toy_before_c();
    toy_callback_roots = roots;
}
