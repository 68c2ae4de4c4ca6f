// Child processes on Windows.
#include "internal.h"

static void add_bytes(Buffer *line, char byte, size_t count) {
    memset(room_for(line, count + 1), byte, count);
    line->end += count;
}

// A program gets one line, and takes it apart itself. Backslashes are special only before a quote.
static void add_word(Buffer *line, const char *word) {
    bool is_quoted = !*word || strpbrk(word, " \t\n\v\"*?'{}");
    size_t backslashes = 0;
    add_bytes(line, '"', is_quoted);
    for (; *word; word++) {
        if (*word == '"') add_bytes(line, '\\', backslashes + 1);
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        add_bytes(line, *word, 1);
    }
    add_bytes(line, '\\', is_quoted ? backslashes : 0);
    add_bytes(line, '"', is_quoted);
}

// The caller frees the result of each of these two. Null is a failure.
static wchar_t *command_line(char **words) {
    Buffer line = {0};
    for (; *words; words++) {
        add_word(&line, *words);
        add_bytes(&line, words[1] ? ' ' : '\0', 1);
    }
    wchar_t *wide = to_utf16(line.bytes);
    free(line.bytes);
    return wide;
}

// Windows itself would look in the current folder first. It would also hand a batch file to cmd,
// which reads the words as commands.
static wchar_t *find_program(const char *name) {
    const wchar_t *folders = strpbrk(name, PATH_SEPARATORS) ? L"." : _wgetenv(L"PATH");
    wchar_t *wide = to_utf16(name), *path = grow_scratch(NULL, LONGEST_PATH * sizeof *path);
    DWORD size = wide && folders && *folders
                     ? SearchPathW(folders, wide, L".exe", LONGEST_PATH, path, NULL)
                     : 0;
    free(wide);
    const wchar_t *ending = size && size < LONGEST_PATH ? wcsrchr(path, L'.') : NULL;
    if (ending && (!_wcsicmp(ending, L".exe") || !_wcsicmp(ending, L".com"))) return path;
    free(path);
    return errno = size ? ENOEXEC : ENOENT, NULL;
}

// The child inherits `theirs`, as its standard streams, and nothing else.
static HANDLE spawn(char **words, HANDLE theirs[3]) {
    wchar_t *program = find_program(words[0]), *line = program ? command_line(words) : NULL;
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES}};
    start.StartupInfo.hStdInput = theirs[0];
    start.StartupInfo.hStdOutput = theirs[1];
    start.StartupInfo.hStdError = theirs[2];
    PROCESS_INFORMATION child = {0};
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    LPPROC_THREAD_ATTRIBUTE_LIST list = start.lpAttributeList = grow_scratch(NULL, size);
    if (line && worked(InitializeProcThreadAttributeList(list, 1, 0, &size))) {
        for (int stream = 0; stream < 3; stream++)
            SetHandleInformation(theirs[stream], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        if (worked(UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, theirs,
                                             3 * sizeof *theirs, NULL, NULL)) &&
            worked(CreateProcessW(program, line, NULL, NULL, TRUE, EXTENDED_STARTUPINFO_PRESENT,
                                  NULL, NULL, &start.StartupInfo, &child)))
            CloseHandle(child.hThread);
        DeleteProcThreadAttributeList(list);
    }
    free(list);
    free(line);
    free(program);
    return child.hProcess;
}

// Such a pipe cannot be polled, so each has a thread. That closes it when it is done.
typedef struct {
    HANDLE pipe;
    const ToyString *input;
    Buffer *output;
} Errand;

static DWORD WINAPI serve(void *given) {
    Errand *errand = given;
    DWORD count, most = 64 * KIB;
    if (errand->output) {
        while (ReadFile(errand->pipe, room_for(errand->output, most), most, &count, NULL))
            errand->output->end += count;
    } else {
        const char *next = errand->input->bytes;
        for (int64_t left = errand->input->size; left; left -= count, next += count)
            if (!WriteFile(errand->pipe, next, left < most ? (DWORD)left : most, &count, NULL))
                break;
    }
    CloseHandle(errand->pipe);
    return 0;
}

static int64_t system_run_child(char **words, const ToyString *input, Buffer *output,
                                Buffer *errors) {
    HANDLE theirs[3] = {0}, threads[3], child = NULL;
    Errand errands[3] = {{.input = input}, {.output = output}, {.output = errors}};
    if (worked(CreatePipe(&theirs[0], &errands[0].pipe, NULL, 0) &&
               CreatePipe(&errands[1].pipe, &theirs[1], NULL, 0) &&
               CreatePipe(&errands[2].pipe, &theirs[2], NULL, 0)))
        child = spawn(words, theirs);
    for (int stream = 0; stream < 3; stream++) {
        if (theirs[stream]) CloseHandle(theirs[stream]);
        if (!child && errands[stream].pipe) CloseHandle(errands[stream].pipe);
    }
    if (!child) return -1;
    for (int stream = 0; stream < 3; stream++) {
        threads[stream] = CreateThread(NULL, 256 * KIB, serve, &errands[stream],
                                       STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
        if (!threads[stream]) out_of_memory();
    }
    WaitForMultipleObjects(3, threads, TRUE, INFINITE);
    for (int stream = 0; stream < 3; stream++) CloseHandle(threads[stream]);
    DWORD status;
    WaitForSingleObject(child, INFINITE);
    bool has_status = worked(GetExitCodeProcess(child, &status));
    CloseHandle(child);
    return has_status ? (int64_t)status : -1;
}
