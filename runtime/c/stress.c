// TOY_GC_STRESS: collecting all the time, and checking each collection against a full one.

#include "internal.h"

#define POISON 0xdb
#define TINY_STEP 64

static void lost_an_object(void) {
    static const char message[] = "the collector lost an object; this is a bug in toyc";
    toy_panic(0, &(ToyString){sizeof message - 1, message});
}

// The pointer is volatile because a C compiler drops stores to what is about to be freed.
static void poison(void *memory, size_t size) {
    static void *(*volatile const fill)(void *, int, size_t) = memset;
    fill(memory, POISON, size);
}

// Under stress a cell is taken as soon as it is allocated.
static void check_and_poison(Page *page) {
    for (size_t word = 0; word < BITMAP_WORDS; word++) {
        for (uint64_t dead = page->taken[word] & ~page->marks[word]; dead; dead &= dead - 1) {
            if (stress.knows_the_live) lost_an_object();
            size_t bit = word * 64 + (size_t)__builtin_ctzll(dead);
            poison((char *)page + bit * GRANULE, page->shape->cell_size);
        }
    }
}

// A full collection frees all that it can. The program then runs in the midst of another, which
// begins with no garbage and so must mark every cell: if not, a barrier is missing.
static void stress_collector(ToyRoots roots) {
    if (++stress.count % stress.period) {
        advance(TINY_STEP);
        return;
    }
    advance(INT64_MAX);
    begin_collection(roots);
    advance(INT64_MAX);

    begin_collection(roots);
    stress.knows_the_live = true;
    // Half the time it has not moved. Otherwise it may be anywhere, to just after marking.
    uint32_t chance = (uint32_t)(stress.count / stress.period * 0x9E3779B97F4A7C15u >> 54);
    advance(chance % 2 ? 0 : (int64_t)(collector.allowance - LEAST_ALLOWANCE) * chance / 768);
}
