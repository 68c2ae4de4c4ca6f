// The fixed part of the library that joins the interpreter to C. It is no part of the runtime.

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#define PUBLIC __declspec(dllexport)
#else
#define PUBLIC
#endif

typedef void ToyCall(void *result, void **arguments);

// Runs one of the program's functions. False if that has ended the program. Null after its end.
PUBLIC bool (*toy_interpreter)(int entry, void *result, void **arguments);

// Set only while this thread is in a call that the interpreter has made.
static _Thread_local jmp_buf *volatile way_out;

PUBLIC void toy_call(ToyCall *call, void *result, void **arguments) {
    jmp_buf here;
    if (!setjmp(here)) {
        way_out = &here;
        call(result, arguments);
    }
    way_out = NULL;
}

__attribute__((unused)) static void call_back(int entry, void *result, void **arguments) {
    jmp_buf *out = way_out;
    if (!toy_interpreter) return;
    if (!out) {
        fflush(stdout);
        fputs("panic: C called TOY on a thread that is not running the program, "
              "or from a signal handler\n", stderr);
        _Exit(101);
    }
    way_out = NULL;
    // Python has returned by then, so the jump leaves only C's frames.
    if (!toy_interpreter(entry, result, arguments)) longjmp(*out, 1);
    way_out = out;
}

// Runs what this library has given to `atexit`, while the interpreter can still answer.
static void finish(void *result, void **arguments) {
#ifndef _WIN32
    extern void *__dso_handle;
    void __cxa_finalize(void *);
#ifdef __linux__
    if (__dso_handle) __cxa_finalize(__dso_handle); // glibc goes by its value, and not its address.
#else
    __cxa_finalize(&__dso_handle);
#endif
#endif
}
