// The stacks on Windows, where overflow is an exception.

#include <signal.h>

#include "internal.h"

#define ROOT_BYTES (64 * MIB)
#define GUARD_BYTES MIB
#define HANDLER_STACK_BYTES (64 * KIB)
#define ROOM_TO_PANIC (256 * KIB)

static char *roots_guard;

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    bool roots_are_full = record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION &&
                          record->ExceptionInformation[1] - (ULONG_PTR)roots_guard < GUARD_BYTES;
    if (record->ExceptionCode != EXCEPTION_STACK_OVERFLOW && !roots_are_full)
        return EXCEPTION_CONTINUE_SEARCH;
    // Too little stack may be left to panic on. Nothing will return, so the last calls make room.
    DWORD64 top = exception->ContextRecord->Rsp + (roots_are_full ? 0 : ROOM_TO_PANIC);
    while (toy_trail && (DWORD64)toy_trail < top) toy_trail = toy_trail->caller;
    exception->ContextRecord->Rsp = (top & ~(DWORD64)15) - 8 - 4 * KIB;
    exception->ContextRecord->Rcx = (DWORD64) "";
    exception->ContextRecord->Rip = (DWORD64)stack_overflow;
    return EXCEPTION_CONTINUE_EXECUTION;
}

// The call stack is the main thread's, which the linker has made large.
static void system_run(void (*run)(ToyRoots)) {
    char *roots = VirtualAlloc(NULL, ROOT_BYTES + GUARD_BYTES, MEM_RESERVE, PAGE_NOACCESS);
    if (!roots || !VirtualAlloc(roots, ROOT_BYTES, MEM_COMMIT, PAGE_READWRITE)) out_of_memory();
    roots_guard = roots + ROOT_BYTES;
    SetThreadStackGuarantee(&(ULONG){HANDLER_STACK_BYTES});
    AddVectoredExceptionHandler(1, on_exception);
    run((ToyRoots)roots);
}

static void on_abort(int number) { (void)number, before_crash(); }

// Every other crash is an exception, which `on_crash` sees.
static void system_watch_crashes(void) {
    void (*old)(int) = signal(SIGABRT, on_abort);
    if (old != SIG_DFL) signal(SIGABRT, old);
}
