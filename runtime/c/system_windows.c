// Windows: text is UTF-16 there, streams translate line ends, and overflow is an exception.

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

#include <shellapi.h>

#include "internal.h"

#define ROOT_BYTES (64 * MIB)
#define GUARD_BYTES MIB
#define HANDLER_STACK_BYTES (64 * KIB)

static char *roots_guard;
static DWORD64 first_frame;

// The caller frees the result of each of these two.
static wchar_t *to_utf16(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = malloc(checked_size(count, sizeof *wide));
    if (!wide) out_of_memory();
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

static char *to_utf8(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    if (!text) out_of_memory();
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

static void system_start(int *argc, char ***argv) {
    for (int descriptor = 0; descriptor <= 2; descriptor++) _setmode(descriptor, _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
    if (!wide || !(*argv = calloc((size_t)*argc + 1, sizeof **argv))) out_of_memory();
    for (int index = 0; index < *argc; index++) (*argv)[index] = to_utf8(wide[index]);
    LocalFree(wide);
}

static int system_open(const char *path, int flags) {
    wchar_t *wide = to_utf16(path);
    int descriptor = _wopen(wide, flags | _O_BINARY | _O_NOINHERIT, 0666);
    free(wide);
    return descriptor;
}

// As with getenv, the result lasts until the next call.
static const char *system_env(const char *name) {
    static char *value;
    wchar_t *wide_name = to_utf16(name);
    const wchar_t *wide_value = _wgetenv(wide_name);
    free(wide_name);
    free(value);
    return value = wide_value ? to_utf8(wide_value) : NULL;
}

double toy_now(void) {
    LARGE_INTEGER ticks, ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}

// Sleep counts whole ticks of a coarse clock, and may wake a little early.
static void system_sleep(double seconds) {
    for (double until = toy_now() + seconds; seconds > 0; seconds = until - toy_now())
        Sleep((DWORD)(seconds * 1000) + 1);
}

// Windows does not overcommit: malloc fails when memory has run out.
static uint64_t system_memory(void) { return SIZE_MAX; }

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    bool roots_are_full = record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION &&
                          record->ExceptionInformation[1] - (ULONG_PTR)roots_guard < GUARD_BYTES;
    if (record->ExceptionCode != EXCEPTION_STACK_OVERFLOW && !roots_are_full)
        return EXCEPTION_CONTINUE_SEARCH;
    // Too little stack is left to panic on. Nothing will return, so start again near its base.
    exception->ContextRecord->Rsp = (first_frame & ~(DWORD64)15) - 8 - 4 * KIB;
    exception->ContextRecord->Rip = (DWORD64)stack_overflow;
    return EXCEPTION_CONTINUE_EXECUTION;
}

// The call stack is the main thread's, which the linker has made large.
static void system_run(void (*run)(ToyRoots)) {
    char *roots = VirtualAlloc(NULL, ROOT_BYTES + GUARD_BYTES, MEM_RESERVE, PAGE_NOACCESS);
    if (!roots || !VirtualAlloc(roots, ROOT_BYTES, MEM_COMMIT, PAGE_READWRITE)) out_of_memory();
    roots_guard = roots + ROOT_BYTES;
    first_frame = (DWORD64)&roots;
    SetThreadStackGuarantee(&(ULONG){HANDLER_STACK_BYTES});
    AddVectoredExceptionHandler(1, on_exception);
    run((ToyRoots)roots);
}
