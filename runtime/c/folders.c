// What is at a path, and making, listing, renaming and removing it.
#include "internal.h"

static PathInfo found_at_path;

int64_t toy_system_path_kind(ToyRoots roots, ToyString *path) {
    const char *name = begin_with_path(roots, path);
    found_at_path = (PathInfo){0};
    if (name) step(system_info(name, &found_at_path));
    if (failure == ENOENT || failure == ENOTDIR) failure = 0;
    // Systems disagree about the size of all else.
    if (found_at_path.kind != FILE_PATH) found_at_path.size = 0;
    return found_at_path.kind;
}

int64_t toy_system_found_size(UNUSED ToyRoots roots) { return found_at_path.size; }
double toy_system_found_time(UNUSED ToyRoots roots) { return found_at_path.modified; }

static void add_entry(Buffer *entries, PathKind kind, const char *name) {
    if (!strcmp(name, ".") || !strcmp(name, "..")) return;
    size_t size = strlen(name) + 1;
    char *entry = room_for(entries, 1 + size);
    entry[0] = (char)('0' + kind);
    memcpy(entry + 1, name, size);
    entries->end += 1 + size;
}

ToyString *toy_system_list_folder(ToyRoots roots, ToyString *path) {
    const char *name = begin_with_path(roots, path);
    Buffer entries = {0};
    if (name && !step(system_list(name, &entries))) entries.end = 0;
    return take_all(roots, &entries);
}

void toy_system_make_folder(ToyRoots roots, ToyString *path, int64_t is_private) {
    const char *name = begin_with_path(roots, path);
    if (name) step(system_make_folder(name, is_private));
}

void toy_system_rename(ToyRoots roots, ToyString *from, ToyString *to) {
    const char *old = begin_with_path(roots, from);
    const char *new = old ? begin_with_path(roots + 1, to) : NULL;
    if (new) step(system_rename(old, new));
}

void toy_system_remove(ToyRoots roots, ToyString *path) {
    const char *name = begin_with_path(roots, path);
    if (name) step(system_remove(name));
}

ToyString *toy_system_temporary_root(ToyRoots roots) {
    return toy_from_c_string(roots, system_temporary_root());
}
