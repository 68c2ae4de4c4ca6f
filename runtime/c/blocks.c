// The heap's memory, in blocks from the system, and the limit on it.
//
// On Linux a large block is mapped directly. malloc might keep it after it is freed, and copy it to
// make it larger, where a mapping goes back at once and grows without a pause.

#include "internal.h"

#ifdef __linux__

#include <sys/mman.h>

#define LEAST_MAPPED MIB

static void release(void *block, size_t size) {
    if (size < LEAST_MAPPED) free(block);
    else munmap(block, size);
}

static void *resize(void *old, size_t old_size, size_t size, bool zeroed) {
    void *block;
    if (old_size >= LEAST_MAPPED && size >= LEAST_MAPPED) {
        block = mremap(old, old_size, size, MREMAP_MAYMOVE);
        return block == MAP_FAILED ? NULL : block;
    }
    if (size >= LEAST_MAPPED) {
        block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (block == MAP_FAILED) return NULL;
    } else if (old_size < LEAST_MAPPED) {
        return zeroed ? calloc(1, size) : realloc(old, size);
    } else if (!(block = malloc(size))) {
        return NULL;
    }
    if (old) memcpy(block, old, size < old_size ? size : old_size);
    release(old, old_size);
    return block;
}

static void discard(void *memory, size_t size) {
    uintptr_t within = (uintptr_t)sysconf(_SC_PAGESIZE) - 1;
    uintptr_t start = ((uintptr_t)memory + within) & ~within;
    uintptr_t end = ((uintptr_t)memory + size) & ~within;
    if (start < end) madvise((void *)start, end - start, MADV_DONTNEED);
}

#else

static void release(void *block, UNUSED size_t size) { free(block); }

static void *resize(void *old, UNUSED size_t old_size, size_t size, bool zeroed) {
    return zeroed ? calloc(1, size) : realloc(old, size);
}

static void discard(UNUSED void *memory, UNUSED size_t size) {}

#endif

// A system that overcommits would kill a program that outgrows it, where TOY promises a panic.
static void *take_block(void *old, size_t old_size, size_t size, bool zeroed) {
    if (blocks.held - old_size + size > blocks.limit) return NULL;
    void *block = resize(old, old_size, size, zeroed);
    if (block) blocks.held = blocks.held - old_size + size;
    return block;
}

static void give_back(void *block, size_t size) {
    blocks.held -= size;
    release(block, size);
}

static void *grow_scratch(void *old, size_t size) {
    // While it is copied, the old block is held too.
    void *block = blocks.held + size + size / 2 > blocks.limit / 7 * 8 ? NULL : realloc(old, size);
    if (!block) out_of_memory();
    return block;
}
