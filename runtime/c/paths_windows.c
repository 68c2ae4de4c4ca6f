// The file system on Windows, made to behave as it does elsewhere.
#include <wchar.h>

#include "internal.h"

#define PATH_SEPARATORS "/\\:"
#define LONGEST_PLAIN_PATH 240 // A little less than any call takes without the prefix `\\?\`.
#define LONGEST_PATH 32768

static int error_number(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH: return ENOENT;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS: return EEXIST;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_NOT_SAME_DEVICE: return EXDEV;
    case ERROR_DISK_FULL: return ENOSPC;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_TOO_MANY_OPEN_FILES: return EMFILE;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_CANT_RESOLVE_FILENAME: return ELOOP;
    case ERROR_BAD_EXE_FORMAT: return ENOEXEC;
    case ERROR_INVALID_PARAMETER: return EINVAL;
    default: return EIO;
    }
}

// Sets errno after a call of Windows that has failed.
static bool worked(bool succeeded) {
    if (!succeeded) errno = error_number(GetLastError());
    return succeeded;
}

// As `to_utf16`, but a long path gets the form in which Windows takes it.
static wchar_t *wide_path(const char *path) {
    wchar_t *wide = to_utf16(path);
    DWORD size = wide && wcsncmp(wide, L"\\\\?\\", 4) ? GetFullPathNameW(wide, 0, NULL, NULL) : 0;
    if (size <= LONGEST_PLAIN_PATH) return wide;
    wchar_t *prefixed = grow_scratch(NULL, (size + 6) * sizeof *prefixed), *full = prefixed + 6;
    GetFullPathNameW(wide, size, full, NULL);
    free(wide);
    bool is_share = full[0] == L'\\'; // Then the prefix takes the place of its two backslashes.
    if (!is_share) wmemmove(prefixed + 4, full, size);
    return wmemcpy(prefixed, L"\\\\?\\UNC\\", is_share ? 8 : 4);
}

static bool has_attribute(const wchar_t *path, DWORD attribute) {
    DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & attribute;
}

static int system_open(const char *path, int flags, int mode) {
    wchar_t *wide = wide_path(path);
    int descriptor = wide ? _wopen(wide, flags | _O_BINARY | _O_NOINHERIT, mode) : -1;
    free(wide);
    return descriptor;
}

static char *system_follow(const char *path, int *descriptor) {
    (void)descriptor;
    wchar_t *wide = wide_path(path);
    char *final = NULL;
    DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        // Opening a link that leads nowhere makes its file, which is how to learn the name.
        HANDLE file = CreateFileW(wide, 0, 0, NULL, OPEN_ALWAYS, 0, NULL);
        DWORD count = GetFinalPathNameByHandleW(file, NULL, 0, 0);
        wide = grow_scratch(wide, (count + 1) * sizeof *wide);
        if (count && GetFinalPathNameByHandleW(file, wide, count + 1, 0)) final = to_utf8(wide);
        CloseHandle(file);
    }
    free(wide);
    return final ? final : strcpy(grow_scratch(NULL, strlen(path) + 1), path);
}

// `system_replace` hands on the old file's attributes and rights.
static bool system_inherit(int draft, int old) {
    (void)draft;
    BY_HANDLE_FILE_INFORMATION about;
    return GetFileInformationByHandle(handle_of(old), &about) && about.nNumberOfLinks == 1;
}

static bool system_replace(const char *draft, const char *path) {
    wchar_t *wide_from = wide_path(draft), *wide_to = wide_path(path);
    bool is_done =
        ReplaceFileW(wide_to, wide_from, NULL, 0, NULL, NULL) || !_wrename(wide_from, wide_to);
    free(wide_from);
    free(wide_to);
    return is_done;
}

// Not `_wopen`, whose files cannot be renamed or removed while they are open.
static int system_open_stream(const char *path, OpenMode mode) {
    const DWORD rights[] = {GENERIC_READ, GENERIC_WRITE, FILE_GENERIC_WRITE & ~FILE_WRITE_DATA};
    const DWORD ways[] = {OPEN_EXISTING, CREATE_ALWAYS, OPEN_ALWAYS};
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    wchar_t *wide = wide_path(path);
    if (!wide) return -1;
    HANDLE file = CreateFileW(wide, rights[mode], sharing, NULL, ways[mode], 0, NULL);
    bool is_open = worked(file != INVALID_HANDLE_VALUE);
    if (!is_open && has_attribute(wide, FILE_ATTRIBUTE_DIRECTORY)) errno = EISDIR;
    free(wide);
    int descriptor = is_open ? _open_osfhandle((intptr_t)file, _O_NOINHERIT) : -1;
    if (is_open && descriptor < 0) CloseHandle(file);
    return descriptor;
}

static bool system_seek(int descriptor, int64_t offset) {
    if (GetFileType(handle_of(descriptor)) != FILE_TYPE_DISK) return errno = ESPIPE, false;
    return _lseeki64(descriptor, offset, SEEK_SET) >= 0;
}

// Not every reparse point is a link: a file that is kept in a cloud has one too.
static PathKind kind_of(DWORD attributes, DWORD tag) {
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT && (!tag || IsReparseTagNameSurrogate(tag)))
        return LINK_PATH;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? FOLDER_PATH : FILE_PATH;
}

static bool system_info(const char *path, PathInfo *info) {
    wchar_t *wide = wide_path(path);
    WIN32_FILE_ATTRIBUTE_DATA about;
    bool is_found = wide && worked(GetFileAttributesExW(wide, GetFileExInfoStandard, &about));
    if (is_found) {
        WIN32_FIND_DATAW entry = {0};
        if (about.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT)
            FindClose(FindFirstFileW(wide, &entry));
        info->kind = kind_of(about.dwFileAttributes, entry.dwReserved0);
        info->size = (int64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
        info->modified = seconds_of(about.ftLastWriteTime);
    }
    free(wide);
    return is_found;
}

static bool system_list(const char *folder, Buffer *entries) {
    PathInfo info;
    if (!system_info(folder, &info)) return false;
    if (info.kind == FILE_PATH) return errno = ENOTDIR, false;
    size_t size = strlen(folder);
    char *pattern = strcpy(grow_scratch(NULL, size + 3), folder);
    wchar_t *wide =
        wide_path(strcat(pattern, strchr(PATH_SEPARATORS, folder[size - 1]) ? "*" : "\\*"));
    WIN32_FIND_DATAW entry = {0};
    HANDLE listing = FindFirstFileW(wide, &entry);
    for (bool has_entry = listing != INVALID_HANDLE_VALUE; has_entry;) {
        char *name = to_utf8(entry.cFileName);
        add_entry(entries, kind_of(entry.dwFileAttributes, entry.dwReserved0), name);
        free(name);
        entry.dwReserved0 = 0;
        has_entry = FindNextFileW(listing, &entry);
    }
    DWORD why = GetLastError(); // An empty drive has not even a `.` to find.
    bool is_whole = worked(why == ERROR_NO_MORE_FILES || why == ERROR_FILE_NOT_FOUND);
    FindClose(listing);
    free(wide);
    free(pattern);
    return is_whole;
}

// The folder for temporary files is each user's own already.
static bool system_make_folder(const char *path, bool is_private) {
    (void)is_private;
    wchar_t *wide = wide_path(path);
    bool is_made = wide && worked(CreateDirectoryW(wide, NULL));
    free(wide);
    return is_made;
}

static bool system_rename(const char *from, const char *to) {
    wchar_t *old = wide_path(from), *new = wide_path(to);
    bool is_done = old && new && worked(MoveFileExW(old, new, 0));
    if (!is_done && errno == EEXIST) {
        // A folder may take the place only of an empty folder, and a file only of a file.
        bool is_folder = has_attribute(old, FILE_ATTRIBUTE_DIRECTORY);
        if (is_folder != has_attribute(new, FILE_ATTRIBUTE_DIRECTORY))
            errno = is_folder ? ENOTDIR : EISDIR;
        else if (!is_folder || worked(RemoveDirectoryW(new)))
            is_done = worked(MoveFileExW(old, new, MOVEFILE_REPLACE_EXISTING));
    }
    free(old);
    free(new);
    return is_done;
}

// Elsewhere a file need not be writable to be removed.
static bool system_remove(const char *path) {
    wchar_t *wide = wide_path(path);
    DWORD attributes = wide ? GetFileAttributesW(wide) : 0;
    bool is_done = wide && worked(attributes != INVALID_FILE_ATTRIBUTES);
    if (is_done) {
        bool is_locked = attributes & FILE_ATTRIBUTE_READONLY;
        if (is_locked) SetFileAttributesW(wide, FILE_ATTRIBUTE_NORMAL);
        is_done = worked(attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW(wide)
                                                               : DeleteFileW(wide));
        if (is_locked && !is_done) SetFileAttributesW(wide, attributes);
    }
    free(wide);
    return is_done;
}

static const char *system_temporary_root(void) {
    static char *folder;
    wchar_t wide[MAX_PATH + 2] = L".";
    GetTempPathW(MAX_PATH + 2, wide);
    free(folder);
    folder = to_utf8(wide);
    for (char *at = folder; (at = strchr(at, '\\'));) *at = '/';
    return folder;
}
