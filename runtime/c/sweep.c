// Sweeping, a chunk at a time. It touches only the pages' bitmaps.

#include "internal.h"

#define WORK_PER_CHUNK (16 * KIB)

static struct {
    Chunk **link; // What leads to the next chunk, or null if there is no sweep under way.
    size_t kept;  // The bytes of free pages so far.
} sweeping;

// Gives the page back to its shape if it has room, or to no shape if it is empty.
static void sweep_page(Page *page) {
    ToyShape *shape = page->shape;
    if (stress.period) check_and_poison(page);
    size_t live = 0;
    for (size_t word = 0; word < BITMAP_WORDS; word++) {
        live += (size_t)__builtin_popcountll(page->taken[word] = page->marks[word]);
        page->marks[word] = 0;
    }
    if (!live) {
        page->shape = NULL;
    } else if (page->start + (live + 1) * shape->cell_size <= PAGE_BYTES) {
        page->cursor = page->start;
        page->next = shape->pages;
        shape->pages = page;
    }
}

// An empty chunk goes back to the system, unless it would soon be needed again.
static int64_t sweep_chunk(void) {
    Chunk *chunk = sweeping.link ? *sweeping.link : NULL;
    if (!chunk) return 0;
    Page *free_pages = heap.free_pages;
    size_t count = 0;
    for (size_t index = chunk->touched; index--;) {
        Page *page = page_at(chunk, index);
        if (page->shape) sweep_page(page);
        if (page->shape) continue;
        page->next = free_pages;
        free_pages = page;
        count++;
    }
    uint64_t wanted = collector.is_thorough ? 0 : collector.allowance + LEAST_ALLOWANCE;
    if (count == PAGES_PER_CHUNK && sweeping.kept >= wanted && chunk != heap.chunks) {
        *sweeping.link = chunk->next;
        give_back(chunk, CHUNK_BYTES);
        return WORK_PER_PIECE;
    }
    heap.free_pages = free_pages;
    sweeping.kept += count * PAGE_BYTES;
    sweeping.link = &chunk->next;
    return WORK_PER_CHUNK;
}

// From here on, cells come only from pages that are swept or new. So the newest chunk goes first.
static void begin_sweeping(void) {
    end_runs(true);
    retire_large_buffers();
    heap.free_pages = NULL;
    sweeping.kept = 0;
    sweeping.link = heap.chunks ? &heap.chunks : NULL;
    sweep_chunk();
}

static bool sweep(int64_t work) {
    for (int64_t done; work > 0; work -= done) {
        if (!(done = sweep_chunk())) {
            sweeping.link = NULL;
            return true;
        }
    }
    return false;
}
