// How much memory a process may use on Linux and macOS.

#include "internal.h"

static uint64_t least(uint64_t one, uint64_t other) { return one < other ? one : other; }

#ifdef __linux__

SMALL static bool read_small_file(const char *path, char *text, size_t size) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    ssize_t count = system_read(file, text, size - 1);
    close(file);
    text[count > 0 ? count : 0] = '\0';
    return count > 0;
}

// The least limit of a control group and those above it. A container sees its own as the topmost.
SMALL static uint64_t limit_from(const char *mount, const char *group, size_t length,
                                 const char *name) {
    char path[PATH_MAX], text[NUMBER_TEXT];
    uint64_t limit = UINT64_MAX;
    if (strlen(mount) + length + strlen(name) >= sizeof path) return limit;
    char *end = stpcpy(path, mount);
    for (;; length--) {
        if (length && group[length] != '/' && group[length] != '\n') continue;
        strcpy((char *)memcpy(end, group, length) + length, name);
        if (read_small_file(path, text, sizeof text) && *text != 'm') // "max" is no limit.
            limit = least(limit, strtoull(text, NULL, 10));
        if (!length) return limit;
    }
}

// Past this one, the kernel kills the process where it could have refused it.
static uint64_t container_limit(void) {
    char groups[4 * KIB] = "\n";
    if (!read_small_file("/proc/self/cgroup", groups + 1, sizeof groups - 1)) return UINT64_MAX;
    // Control groups have two versions, and a machine with both keeps memory in the first.
    const char *first = strstr(groups, ":memory:"), *line = first ? first : strstr(groups, "\n0::");
    const char *group = line ? strchr(line, '/') : NULL;
    if (!group) return UINT64_MAX;
    size_t length = strcspn(group, "\n");
    return first ? limit_from("/sys/fs/cgroup/memory", group, length, "/memory.limit_in_bytes")
                 : limit_from("/sys/fs/cgroup", group, length, "/memory.max");
}

#else

static uint64_t container_limit(void) { return UINT64_MAX; }

#endif

static uint64_t system_memory(void) {
    static uint64_t memory;
    if (!memory) {
        memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
        memory = least(memory, least(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA)));
        memory = least(memory, container_limit());
    }
    return memory;
}
