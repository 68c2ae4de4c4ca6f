// Buffers that are too large for a page. Each comes from malloc, after a header.
//
// A dead one stays as a spare until the next collection. Freed all at once, dead buffers would go
// back to the system, and their successors would have to be faulted in again.

#include "internal.h"

#define LARGEST_TO_CLEAR (32 * MIB) // Beyond it, fresh pages are better: few may be touched.

static Large live_buffers = {.next = &live_buffers, .previous = &live_buffers}; // A ring's head.
static Large *spares;

static void give_back_spares(size_t wanted) {
    for (size_t freed = 0; spares && freed < wanted;) {
        Large *spare = spares;
        spares = spare->next;
        freed += spare->size;
        give_back(spare, spare->size);
    }
}

// The next spare with its size adjusted, if that is about right already.
static Large *reuse_spare(size_t size, bool zeroed) {
    Large *spare = spares;
    if (!spare || spare->size < size - size / 4 || spare->size / 2 > size) return NULL;
    if (zeroed && size > LARGEST_TO_CLEAR) return NULL;
    Large *rest = spare->next, *large = take_memory(spare, spare->size, size, false);
    if (!large) return NULL;
    spares = rest;
    return zeroed ? memset(large, 0, size) : large;
}

static void *large_buffer(ToyRoots roots, Large *old, size_t size, bool zeroed) {
    size += sizeof(Large);
    size_t old_size = old ? old->size : 0;
    spend(roots, size - old_size);
    Large *large = old ? NULL : reuse_spare(size, zeroed);
    if (!large) {
        give_back_spares(size);
        large = take_memory(old, old_size, size, zeroed);
    }
    if (!large) {
        collect(roots);
        give_back_spares(SIZE_MAX);
        if (!(large = take_memory(old, old_size, size, zeroed))) out_of_memory();
    }
    if (!old) *large = (Large){.next = live_buffers.next, .previous = &live_buffers};
    large->size = size;
    large->next->previous = large->previous->next = large;
    return large + 1;
}

static size_t sweep_large_buffers(bool poisoning) {
    size_t live = 0;
    give_back_spares(SIZE_MAX);
    for (Large *large = live_buffers.next, *next; large != &live_buffers; large = next) {
        next = large->next;
        if (large->marked) {
            large->marked = false;
            live += large->size;
            continue;
        }
        (next->previous = large->previous)->next = next;
        if (poisoning) poison(large + 1, large->size - sizeof(Large));
        large->next = spares;
        spares = large;
    }
    return live;
}
