// Buffers that are too large for a page. Each has a block of its own, and is in one of five rings.
//
// A dead one is a spare until the next collection, and then surplus. Freed at once, dead buffers
// would go back to the system, and their successors would have to be faulted in again.

#include "internal.h"

#define LARGEST_TO_CLEAR (8 * MIB) // Beyond it, fresh pages are better: they cost no pause.
#define LONGEST_RELEASE (8 * MIB)
#define LEAST_REMNANT MIB

static bool marked_colour;
static Large unmarked_buffers, spares, surplus;
static size_t dead_bytes, bytes_by_colour[2];

static void large_start(void) {
    Large *rings[] = {&unmarked_buffers, &queued_buffers, &marked_buffers, &spares, &surplus};
    for (size_t index = 0; index < sizeof rings / sizeof *rings; index++)
        rings[index]->next = rings[index]->previous = rings[index];
}

// ---- Rings

static void relink(Large *large) { large->next->previous = large->previous->next = large; }

static void unlink_large(Large *large) {
    (large->next->previous = large->previous)->next = large->next;
}

static void move_to(Large *ring, Large *large) {
    unlink_large(large);
    large->next = ring->next;
    large->previous = ring;
    relink(large);
}

static void move_all(Large *to, Large *from) {
    if (from->next == from) return;
    (from->previous->next = to->next)->previous = from->previous;
    (to->next = from->next)->previous = to;
    from->next = from->previous = from;
}

static void unmark_large_buffers(void) {
    marked_colour = !marked_colour;
    move_all(&unmarked_buffers, &marked_buffers);
}

static bool mark_large_buffer(Large *large) {
    if (large->colour == marked_colour) return false;
    bytes_by_colour[large->colour] -= large->size;
    bytes_by_colour[large->colour = marked_colour] += large->size;
    large->owner = NULL;
    move_to(&marked_buffers, large);
    return true;
}

static void retire_large_buffers(void) {
    if (stress.period) {
        for (Large *dead = unmarked_buffers.next; dead != &unmarked_buffers; dead = dead->next) {
            if (stress.knows_the_live) lost_an_object();
            poison(dead + 1, dead->size - sizeof *dead);
        }
    }
    dead_bytes += bytes_by_colour[!marked_colour];
    bytes_by_colour[!marked_colour] = 0;
    move_all(&surplus, &spares);
    move_all(&spares, &unmarked_buffers);
}

// ---- Giving back

static void free_block_of(Large *large) {
    unlink_large(large);
    give_back(large, large->size);
}

static void free_large(Large *large) {
    bytes_by_colour[large->colour] -= large->size;
    free_block_of(large);
}

// It stays where it is in its ring.
static Large *resized(Large *large, size_t size) {
    if (!(large = take_block(large, large->size, size, false))) return NULL;
    large->size = size;
    relink(large);
    return large;
}

// Freeing takes time in step with the size, so a huge buffer goes a piece at a time.
static size_t give_back_some(Large *dead, size_t most) {
    size_t size = dead->size;
    if (size > most && size - most >= LEAST_REMNANT && resized(dead, size - most)) size = most;
    else free_block_of(dead);
    dead_bytes -= size;
    return size;
}

static bool has_surplus(void) { return surplus.next != &surplus; }

static void give_back_spares(size_t wanted) {
    for (size_t freed = 0; freed < wanted && dead_bytes;)
        freed += give_back_some(has_surplus() ? surplus.next : spares.next, wanted - freed);
}

static void give_back_surplus(size_t most) {
    for (size_t freed = 0; freed < most && has_surplus();) {
        Large *dead = surplus.next;
        if (dead->size < LEAST_REMNANT) discard(dead + 1, dead->size - sizeof *dead); // From malloc.
        freed += give_back_some(dead, most - freed);
    }
}

// ---- Allocating

// The next spare with its size adjusted, if that is about right already.
static Large *reuse_spare(size_t size, bool zeroed) {
    Large *spare = spares.next;
    if (spare == &spares || spare->size < size - size / 4 || spare->size / 2 > size) return NULL;
    size_t had = spare->size;
    if ((zeroed && size > LARGEST_TO_CLEAR) || !(spare = resized(spare, size))) return NULL;
    dead_bytes -= had;
    unlink_large(spare);
    return zeroed ? memset(spare, 0, size) : spare;
}

// Giving back much is a pause, so the dead may stay while they are few beside the live.
static void make_way_for(size_t size) {
    size_t bearable = (size_t)(collector.live / 2), excess = dead_bytes - bearable;
    size_t most = dead_bytes > bearable + LONGEST_RELEASE ? excess : LONGEST_RELEASE;
    give_back_spares(size < most ? size : most);
}

static Large *take_large(Large *old, size_t size, bool zeroed) {
    Large *large = old ? NULL : reuse_spare(size, zeroed);
    if (!large) make_way_for(size);
    if (old) {
        size_t had = old->size;
        if ((large = resized(old, size))) bytes_by_colour[large->colour] += size - had;
        return large;
    }
    if (!large && !(large = take_block(NULL, 0, size, zeroed))) return NULL;
    bytes_by_colour[marked_colour] += size;
    *large = (Large){marked_buffers.next, &marked_buffers, size, .colour = marked_colour};
    relink(large);
    return large;
}

static void *large_buffer(ToyRoots roots, Large *old, size_t size, bool zeroed) {
    size += sizeof(Large);
    spend(roots, size - (old ? old->size : 0));
    Large *large = take_large(old, size, zeroed);
    if (!large) {
        collect(roots);
        if (!(large = take_large(old, size, zeroed))) out_of_memory();
    }
    return large + 1;
}
