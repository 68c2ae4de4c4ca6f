// Allocating small objects. They live in pages, one shape to a page, and never move.
//
// A page's bitmap says which cells the last collection kept. So allocating is finding a run of other
// cells, and bumping a pointer through it.

#include "internal.h"

#define LONGEST_RUN (8 * KIB) // A run counts as allocated at once, so it is kept short.
#define MOST_SWEPT_FOR_A_PAGE 8

// The rows of a table must not lie a power of two apart, or one column of it would fill a few of the
// cache's sets. So larger cells are of odd sizes, and each page starts them at another line.
#define LEAST_STAGGERED 512
#define CACHE_LINE 64

// ---- Size classes: every 8 bytes up to 128, then four to each doubling

#define SIZE_CLASSES 36
static ToyShape buffer_shapes[SIZE_CLASSES];

static inline size_t size_class(size_t size) {
    if (size <= 128) return (size - 1) / 8;
    unsigned doubling = 31 - (unsigned)__builtin_clz((unsigned)size - 1);
    return 12 + (doubling - 7) * 4 + ((size - 1) >> (doubling - 2));
}

static size_t checked_size(int64_t count, size_t each) {
    size_t size;
    if (count > TOY_MAX_LENGTH || __builtin_mul_overflow(count, each, &size) || size > SIZE_MAX / 2)
        out_of_memory();
    return size;
}

static void heap_start(void) {
    for (uint32_t size = 8; size <= LARGEST_SMALL; size += 8)
        buffer_shapes[size_class(size)].cell_size = size < LEAST_STAGGERED ? size : size + 16;
    blocks.limit = system_memory() / 8 * 7; // The rest is for code, stacks and `grow_scratch`.
}

// ---- Pages

static bool is_cell_of(const ToyShape *shape, const void *address) {
    for (const Chunk *chunk = heap.chunks; chunk; chunk = chunk->next) {
        size_t offset = (uintptr_t)address - (uintptr_t)page_at(chunk, 0);
        size_t within = offset % PAGE_BYTES;
        if (offset < chunk->touched * PAGE_BYTES)
            return page_of(address)->shape == shape && within >= page_of(address)->start &&
                   (within - page_of(address)->start) % shape->cell_size == 0;
    }
    return false;
}

static Page *untouched_page(void) {
    if (!heap.chunks || heap.chunks->touched == PAGES_PER_CHUNK) {
        give_back_spares(CHUNK_BYTES);
        Chunk *chunk = take_block(NULL, 0, CHUNK_BYTES, false);
        if (!chunk) return NULL;
        *chunk = (Chunk){heap.chunks, 0};
        heap.chunks = chunk;
    }
    return page_at(heap.chunks, heap.chunks->touched++);
}

// Gives a page with free cells to a shape that has none.
static bool find_page(ToyShape *shape) {
    for (int swept = 0; !heap.free_pages && swept < MOST_SWEPT_FOR_A_PAGE && sweep_chunk(); swept++)
        if (shape->pages) return true;
    Page *page = heap.free_pages;
    if (page) heap.free_pages = page->next;
    else if (!(page = untouched_page())) return false;
    uint32_t start = (sizeof *page + 15) & ~15u, cell = shape->cell_size;
    if (cell >= LEAST_STAGGERED && cell < 2 * LARGEST_SMALL)
        start += (uint32_t)((uintptr_t)page / PAGE_BYTES) * 5 % (cell / CACHE_LINE) * CACHE_LINE;
    *page = (Page){.shape = shape, .start = start, .cursor = start};
    shape->pages = page;
    if (!shape->older) {
        shape->older = heap.shapes ? heap.shapes : shape;
        heap.shapes = shape;
    }
    return true;
}

static void end_runs(bool and_pages) {
    for (ToyShape *shape = heap.shapes, *done = NULL; shape != done; shape = shape->older) {
        shape->next = shape->limit = NULL;
        if (and_pages) shape->pages = NULL;
        done = shape;
    }
}

// ---- Cells

// The offset of the first taken cell from `offset` on, or the end of the page.
static size_t next_taken(const Page *page, size_t offset) {
    size_t bit = offset / GRANULE, word = bit / 64;
    uint64_t taken = page->taken[word] >> bit % 64 << bit % 64;
    while (!taken) {
        if (++word == BITMAP_WORDS) return PAGE_BYTES;
        taken = page->taken[word];
    }
    return (word * 64 + (size_t)__builtin_ctzll(taken)) * GRANULE;
}

// Points the shape at its next run of free cells, of at most `longest` bytes but at least a cell.
static bool find_run(ToyShape *shape, size_t longest) {
    size_t cell = shape->cell_size;
    while (shape->pages || find_page(shape)) {
        Page *page = shape->pages;
        size_t start = page->cursor;
        while (start + cell <= PAGE_BYTES && has_bit(page->taken, start)) start += cell;
        if (start + cell > PAGE_BYTES) {
            shape->pages = page->next;
            continue;
        }
        size_t size = next_taken(page, start) - start;
        if (size > longest) size = longest < cell ? cell : longest;
        page->cursor = (uint32_t)(start + size) - (uint32_t)size % (uint32_t)cell;
        shape->next = (char *)page + start;
        shape->limit = (char *)page + page->cursor;
        // What is made during a collection outlives it, and is not looked into.
        if (collector.phase == MARKING)
            for (; start < page->cursor; start += cell) set_bit(page->marks, start);
        return true;
    }
    return false;
}

// The slow path of allocation. Under stress a run is one cell, so every allocation comes here.
void *toy_allocate(ToyRoots roots, ToyShape *shape) {
    size_t longest = stress.period ? 0 : LONGEST_RUN;
    spend(roots, 0);
    if (!find_run(shape, longest)) {
        collect(roots);
        if (!find_run(shape, longest)) out_of_memory();
    }
    char *cell = shape->next;
    if (stress.period) set_bit(page_of(cell)->taken, (uintptr_t)cell % PAGE_BYTES);
    collector.allocated += (size_t)(shape->limit - cell);
    shape->next += shape->cell_size;
    return cell;
}

static inline void *allocate_cell(ToyRoots roots, ToyShape *shape) {
    char *cell = shape->next;
    if (cell == shape->limit) return toy_allocate(roots, shape);
    shape->next += shape->cell_size;
    return cell;
}

void *toy_take_cell(ToyRoots roots, ToyShape *shape) { return allocate_cell(roots, shape); }

ALWAYS_INLINE void *buffer_at_hand(uint64_t size, bool zeroed) {
    if (size - 1 >= LARGEST_SMALL) return NULL;
    ToyShape *shape = &buffer_shapes[size_class((size_t)size)];
    char *cell = shape->next;
    if (cell == shape->limit) return NULL;
    shape->next += shape->cell_size;
    if (!zeroed) return cell;
    if (size > 4 * GRANULE) return memset(cell, 0, (size_t)size);
    // Four stores, which may overlap, have no branch to mispredict.
    size_t last = shape->cell_size - GRANULE, second = last < GRANULE ? last : GRANULE;
    size_t offsets[] = {0, second, last - second, last};
    for (size_t index = 0; index < 4; index++) memset(cell + offsets[index], 0, GRANULE);
    return cell;
}

static void *allocate_buffer(ToyRoots roots, size_t size, bool zeroed) {
    if (size > LARGEST_SMALL) return large_buffer(roots, NULL, size, zeroed);
    void *buffer = allocate_cell(roots, &buffer_shapes[size_class(size)]);
    return zeroed ? memset(buffer, 0, size) : buffer;
}
