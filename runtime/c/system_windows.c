// Windows: text is UTF-16 there, and streams translate line ends.

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

#include <shellapi.h>

#include "internal.h"

#define IS_WINDOWS true

static UINT old_code_page;
static LPTOP_LEVEL_EXCEPTION_FILTER next_crash_filter;

// The caller frees the result of each of these two. Text that is not UTF-8 gives null.
static wchar_t *to_utf16(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    if (!count) return errno = EINVAL, NULL; // Mended, it could be the name of something else.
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

static void system_stop_debugger(void) {
    if (IsDebuggerPresent()) DebugBreak();
}

// The console outlives the program, so its code page is put back however the program ends.
static void system_end(void) {
    if (!TOY_LIBRARY) SetConsoleOutputCP(old_code_page);
}

static BOOL WINAPI on_console_event(DWORD event) {
    (void)event;
    system_end();
    return FALSE;
}

static LONG WINAPI on_crash(EXCEPTION_POINTERS *exception) {
    if (before_crash) before_crash();
    system_end();
    return next_crash_filter ? next_crash_filter(exception) : EXCEPTION_CONTINUE_SEARCH;
}

static void system_start(int *argc, char ***argv) {
    for (int descriptor = 0; descriptor <= 2; descriptor++) _setmode(descriptor, _O_BINARY);
    old_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(system_end);
    SetConsoleCtrlHandler(on_console_event, TRUE);
    next_crash_filter = SetUnhandledExceptionFilter(on_crash);
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
    if (!wide || !(*argv = calloc((size_t)*argc + 1, sizeof **argv))) out_of_memory();
    for (int index = 0; index < *argc; index++) (*argv)[index] = to_utf8(wide[index]);
    LocalFree(wide);
}

static HANDLE handle_of(int descriptor) { return (HANDLE)_get_osfhandle(descriptor); }

// A console gives bytes only in its own code page, which lacks most characters.
static ssize_t read_console(HANDLE console, char *bytes, size_t size) {
    wchar_t typed[1024];
    DWORD count, more = 0;
    do { // Ctrl-C cuts a read short, which is not the end of the input.
        SetLastError(0);
        if (!ReadConsoleW(console, typed, 1023, &count, NULL)) return errno = EIO, -1;
    } while (!count && GetLastError() == ERROR_OPERATION_ABORTED);
    if (!count || typed[0] == 26) return 0; // Ctrl-Z ends the input.
    if (IS_HIGH_SURROGATE(typed[count - 1])) ReadConsoleW(console, typed + count, 1, &more, NULL);
    return WideCharToMultiByte(CP_UTF8, 0, typed, (int)(count + more), bytes, (int)size, NULL, NULL);
}

static ssize_t system_read(int descriptor, char *bytes, size_t size) {
    HANDLE handle = handle_of(descriptor);
    if (GetConsoleMode(handle, &(DWORD){0})) return read_console(handle, bytes, size);
    return read(descriptor, bytes, (unsigned)size);
}

static ssize_t system_write(int descriptor, const char *bytes, size_t size) {
    ssize_t count = write(descriptor, bytes, (unsigned)size);
    // That is how the C library tells of a closed pipe.
    if (count < 0 && errno == EINVAL && GetFileType(handle_of(descriptor)) == FILE_TYPE_PIPE)
        errno = EPIPE;
    return count;
}

static uint64_t system_largest_file(void) { return UINT64_MAX; }
static void system_survive_writes(void) {}
static bool system_output_blocks(void) { return true; }

// As with getenv, the result lasts until the next call.
static const char *system_env(const char *name) {
    static char *value;
    wchar_t *wide_name = to_utf16(name);
    const wchar_t *wide_value = wide_name ? _wgetenv(wide_name) : NULL;
    free(wide_name);
    free(value);
    return value = wide_value ? to_utf8(wide_value) : NULL;
}

static double system_now(void) {
    LARGE_INTEGER ticks, ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}

// A FILETIME counts tenths of microseconds from 1601.
static double seconds_of(FILETIME time) {
    int64_t ticks = (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
    return (double)(ticks - 116444736000000000) / 1e7;
}

static double system_unix_time(void) {
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return seconds_of(now);
}

// Sleep counts whole ticks of a coarse clock, and may wake a little early.
static void system_sleep(double seconds) {
    for (double until = system_now() + seconds; seconds > 0; seconds = until - system_now())
        Sleep((DWORD)(seconds * 1000) + 1);
}

static void system_entropy(void *bytes, size_t size) {
    unsigned word;
    for (size_t done = 0; done < size && !rand_s(&word); done += sizeof word)
        memcpy((char *)bytes + done, &word, sizeof word);
}

// Windows does not overcommit: malloc fails when memory has run out.
static uint64_t system_memory(void) { return SIZE_MAX; }
