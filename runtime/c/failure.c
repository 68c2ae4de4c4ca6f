// Why the last system function that may fail did so.
#include "internal.h"

static bool step(bool succeeded) {
    if (!succeeded && !failure) failure = errno;
    return succeeded;
}

// C would stop at a NUL, and so reach some other file. Not every system refuses an empty path.
static const char *begin_with_path(ToyRoots roots, ToyString *path) {
    failure = !path->size ? ENOENT : memchr(path->bytes, '\0', (size_t)path->size) ? EINVAL : 0;
    return failure ? NULL : toy_to_c_string(roots, path);
}

// C libraries word these differently. ir/interpreter/files.py has the same table.
static const char *reason_for(int error) {
    switch (error) {
    case EBUSY: return "Device or resource busy";
    case EIO: return "Input/output error";
    case ELOOP: return "Too many levels of symbolic links";
    case EMFILE: return "Too many open files";
    case ENAMETOOLONG: return "File name too long";
    case ENOSYS: return "Not supported on this system";
    case ESPIPE: return "Illegal seek";
    case EXDEV: return "Invalid cross-device link";
    default: return strerror(error);
    }
}

int64_t toy_system_failed(UNUSED ToyRoots roots) { return failure != 0; }

ToyString *toy_system_file_error(ToyRoots roots) {
    return toy_from_c_string(roots, failure ? reason_for(failure) : "");
}
