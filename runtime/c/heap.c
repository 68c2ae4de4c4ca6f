// Allocation and sweeping. collect.c does the marking, and large.c keeps the large buffers.
//
// Small objects live in pages, one shape to a page. Nothing moves. The marks of the last collection
// say which cells are taken, so allocating is finding a run of unmarked cells and bumping a pointer
// through it, and sweeping touches only the marks.

#include "internal.h"

#define FIRST_CELL ((sizeof(Page) + 15) & ~(size_t)15)
#define PAGES_PER_CHUNK 32
#define LONGEST_RUN (8 * KIB) // A run counts as allocated at once, so it is kept short.
#define LEAST_BUDGET (4 * MIB)
#define POISON 0xdb

// Pages come from malloc, and go back to it, a chunk at a time.
typedef struct Chunk {
    struct Chunk *next;
    char *pages;
    size_t touched; // Pages beyond this count have never been used, and so cost no memory.
} Chunk;

static struct {
    Chunk *chunks;
    Page *free_pages;
    int64_t budget;        // Bytes that may be allocated before the next collection.
    uint64_t taken, limit; // Bytes held from malloc, and the most that may be.
    unsigned long stress_period, stress_count;
} heap;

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
        buffer_shapes[size_class(size)].cell_size = size;
    heap.budget = LEAST_BUDGET;
    heap.limit = system_memory() / 8 * 7; // The rest is for code, stacks and `grow_scratch`.
    const char *stress = system_env("TOY_GC_STRESS");
    if (stress) heap.stress_period = strtoul(stress, NULL, 10);
}

// Collects unless the budget has room for `size` bytes, and then takes them from it.
static void spend(ToyRoots roots, size_t size) {
    bool stressed = heap.stress_period && ++heap.stress_count % heap.stress_period == 0;
    if (heap.budget < (int64_t)size || stressed) collect(roots);
    heap.budget -= (int64_t)size;
}

static void give_back(void *memory, size_t size) {
    heap.taken -= size;
    free(memory);
}

// A system that overcommits would kill a program that outgrows it, where TOY promises a panic.
static void *take_memory(void *old, size_t old_size, size_t size, bool zeroed) {
    if (heap.taken - old_size + size > heap.limit) return NULL;
    void *memory = zeroed ? calloc(1, size) : realloc(old, size);
    if (memory) heap.taken = heap.taken - old_size + size;
    return memory;
}

static void *grow_scratch(void *old, size_t size) {
    // While it is copied, the old block is held too.
    void *memory = heap.taken + size + size / 2 > heap.limit / 7 * 8 ? NULL : realloc(old, size);
    if (!memory) out_of_memory();
    return memory;
}

// ---- Pages

#define CHUNK_BYTES (sizeof(Chunk) + (PAGES_PER_CHUNK + 1) * PAGE_BYTES)

static Page *page_at(const Chunk *chunk, size_t index) {
    return (Page *)(chunk->pages + index * PAGE_BYTES);
}

static bool is_marked(const Page *page, size_t offset) {
    size_t bit = offset / GRANULE;
    return page->marks[bit / 64] >> bit % 64 & 1;
}

static bool is_cell_of(const ToyShape *shape, const void *address) {
    for (const Chunk *chunk = heap.chunks; chunk; chunk = chunk->next) {
        size_t offset = (uintptr_t)address - (uintptr_t)chunk->pages, within = offset % PAGE_BYTES;
        if (offset < chunk->touched * PAGE_BYTES)
            return page_of(address)->shape == shape && within >= FIRST_CELL &&
                   (within - FIRST_CELL) % shape->cell_size == 0;
    }
    return false;
}

static Page *untouched_page(void) {
    if (!heap.chunks || heap.chunks->touched == PAGES_PER_CHUNK) {
        give_back_spares(CHUNK_BYTES);
        Chunk *chunk = take_memory(NULL, 0, CHUNK_BYTES, false);
        if (!chunk) return NULL;
        *chunk = (Chunk){heap.chunks, (char *)page_of((char *)(chunk + 1) + PAGE_BYTES), 0};
        heap.chunks = chunk;
    }
    return page_at(heap.chunks, heap.chunks->touched++);
}

static bool add_page(ToyShape *shape) {
    Page *page = heap.free_pages;
    if (page) heap.free_pages = page->next;
    else page = untouched_page();
    if (page) *page = (Page){.shape = shape, .cursor = FIRST_CELL};
    shape->pages = page;
    return page != NULL;
}

// The offset of the first marked cell from `offset` on, or the end of the page.
static size_t next_marked(const Page *page, size_t offset) {
    size_t bit = offset / GRANULE, word = bit / 64;
    uint64_t marks = page->marks[word] >> bit % 64 << bit % 64;
    while (!marks) {
        if (++word == MARK_WORDS) return PAGE_BYTES;
        marks = page->marks[word];
    }
    return (word * 64 + (size_t)__builtin_ctzll(marks)) * GRANULE;
}

// Points the shape at its next run of free cells, of at most `longest` bytes but at least a cell.
static bool find_run(ToyShape *shape, size_t longest) {
    size_t cell = shape->cell_size;
    while (shape->pages || add_page(shape)) {
        Page *page = shape->pages;
        size_t start = page->cursor;
        while (start + cell <= PAGE_BYTES && is_marked(page, start)) start += cell;
        if (start + cell > PAGE_BYTES) {
            shape->pages = page->next;
            continue;
        }
        size_t size = next_marked(page, start) - start;
        if (size > longest) size = longest < cell ? cell : longest;
        page->cursor = start + size - (uint32_t)size % (uint32_t)cell;
        shape->next = (char *)page + start;
        shape->limit = (char *)page + page->cursor;
        return true;
    }
    return false;
}

// The slow path of allocation. Under stress a run is one cell, so every allocation comes here.
void *toy_allocate(ToyRoots roots, ToyShape *shape) {
    size_t longest = heap.stress_period ? 0 : LONGEST_RUN;
    spend(roots, 0);
    if (!find_run(shape, longest)) {
        collect(roots);
        give_back_spares(SIZE_MAX);
        if (!find_run(shape, longest)) out_of_memory();
    }
    char *cell = shape->next;
    heap.budget -= shape->limit - cell;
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

// ---- Buffers

static void *allocate_buffer(ToyRoots roots, size_t size, bool zeroed) {
    if (size > LARGEST_SMALL) return large_buffer(roots, NULL, size, zeroed);
    void *buffer = allocate_cell(roots, &buffer_shapes[size_class(size)]);
    return zeroed ? memset(buffer, 0, size) : buffer;
}

static void *resize_buffer(ToyRoots roots, void *buffer, size_t old_size, size_t new_size) {
    bool may_be_lent = calls_from_c > TOY_LIBRARY; // Then a call of C is under way.
    if (old_size > LARGEST_SMALL && !may_be_lent)
        return large_buffer(roots, (Large *)buffer - 1, new_size, false);
    return memcpy(allocate_buffer(roots, new_size, false), buffer, old_size);
}

// ---- Sweeping

static void heap_clear_marks(void) {
    for (Chunk *chunk = heap.chunks; chunk; chunk = chunk->next)
        for (size_t index = 0; index < chunk->touched; index++) {
            Page *page = page_at(chunk, index);
            if (!page->shape) continue;
            memset(page->marks, 0, sizeof page->marks);
            page->shape->next = page->shape->limit = NULL;
            page->shape->pages = NULL;
        }
}

// The pointer is volatile because a C compiler drops stores to what is about to be freed.
static void poison(void *memory, size_t size) {
    static void *(*volatile const fill)(void *, int, size_t) = memset;
    fill(memory, POISON, size);
}

static void poison_free_cells(Page *page) {
    for (size_t start = FIRST_CELL; start < PAGE_BYTES;) {
        size_t end = next_marked(page, start);
        poison((char *)page + start, end - start);
        start = end + page->shape->cell_size;
    }
}

// Gives the page back to its shape if it has room, or to no shape if it is empty.
static size_t sweep_page(Page *page) {
    ToyShape *shape = page->shape;
    size_t live = 0;
    for (size_t word = 0; word < MARK_WORDS; word++)
        live += (size_t)__builtin_popcountll(page->marks[word]);
    live *= shape->cell_size;
    if (heap.stress_period) poison_free_cells(page);
    if (!live) {
        page->shape = NULL;
    } else if (FIRST_CELL + live + shape->cell_size <= PAGE_BYTES) {
        page->cursor = FIRST_CELL;
        page->next = shape->pages;
        shape->pages = page;
    }
    return live;
}

// Lists the free pages. Empty chunks beyond what the budget could use go back to the system.
static void gather_free_pages(void) {
    size_t kept = 0;
    heap.free_pages = NULL;
    for (Chunk **link = &heap.chunks, *chunk; (chunk = *link);) {
        Page *free_pages = heap.free_pages;
        size_t count = 0;
        for (size_t index = chunk->touched; index--;) {
            Page *page = page_at(chunk, index);
            if (page->shape) continue;
            page->next = free_pages;
            free_pages = page;
            count++;
        }
        if (count == PAGES_PER_CHUNK && kept * PAGE_BYTES > (uint64_t)heap.budget + LEAST_BUDGET) {
            *link = chunk->next;
            give_back(chunk, CHUNK_BYTES);
        } else {
            heap.free_pages = free_pages;
            kept += count;
            link = &chunk->next;
        }
    }
}

static void heap_sweep(uint64_t scanned) {
    uint64_t large = sweep_large_buffers(heap.stress_period);
    for (Chunk *chunk = heap.chunks; chunk; chunk = chunk->next)
        for (size_t index = 0; index < chunk->touched; index++)
            if (page_at(chunk, index)->shape) scanned += sweep_page(page_at(chunk, index));
    // A budget in step with a collection's work keeps its share of the time fixed. A large buffer
    // is no work unless it holds references, and then `scanned` has counted it.
    heap.budget = (int64_t)(LEAST_BUDGET + scanned + large / 8);
    gather_free_pages();
}
