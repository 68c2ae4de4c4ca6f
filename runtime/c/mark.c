// Marking, a little at a time: it finds all that could be reached when it began.
//
// The program runs in between. What it makes is marked already, and the write barrier reports each
// reference that it takes out of an object, so no path that was there at the start can be hidden.

#include "internal.h"

#define LOOKAHEAD 16         // How many objects are being fetched from memory at once.
#define SLICE (4 * KIB)      // How much of a large array is looked at in one go.
#define LEAST_SPARSE MIB     // A smaller buffer keeps its unused end.
#define SHADES_PER_STEP 1024 // With the next, how fast the barrier alone gets marking done.
#define WORK_PER_SHADE 16

bool toy_is_marking;

// Static objects all lie in the executable, so one range tells them from heap objects.
static uintptr_t statics_start, statics_span;

// Objects that have been reached, and may not be marked yet. No recursion, so any depth is safe.
typedef struct {
    char **bottom, **top, **limit;
} MarkStack;

static MarkStack reached;

static void marking_start(ToyRoots bottom) {
    roots_bottom = bottom;
    statics_start = (uintptr_t)&one_byte_strings[0];
    uintptr_t last = (uintptr_t)&one_byte_strings[255];
    for (const void *const *const *table = toy_program.statics; *table; table++) {
        for (const void *const *each = *table; *each; each++) {
            if ((uintptr_t)*each < statics_start) statics_start = (uintptr_t)*each;
            if ((uintptr_t)*each > last) last = (uintptr_t)*each;
        }
    }
    statics_span = last - statics_start;
}

// Null, and the small numbers that stand for variants without a payload, are below every page.
static inline bool on_heap(const void *reference) {
    return (uintptr_t)reference >= PAGE_BYTES && (uintptr_t)reference - statics_start > statics_span;
}

// ---- Reaching objects

// It takes and gives the stack by value, so that the marking loop keeps it in registers.
SMALL static MarkStack grown(MarkStack stack) {
    size_t count = (size_t)(stack.top - stack.bottom), capacity = count ? 2 * count : KIB;
    char **bottom = grow_scratch(stack.bottom, checked_size((int64_t)capacity, sizeof *bottom));
    return (MarkStack){bottom, bottom + count, bottom + capacity};
}

static inline void reach(MarkStack *stack, void *reference) {
    if (!on_heap(reference)) return;
    if (stack->top == stack->limit) *stack = grown(*stack);
    *stack->top++ = reference;
}

static inline void reach_fields(MarkStack *stack, const ToyShape *shape, const char *record) {
    for (uint32_t index = 0; index < shape->reference_count; index++)
        reach(stack, *(void *const *)(record + shape->reference_offsets[index]));
}

static inline void reach_elements(MarkStack *stack, const ToyShape *shape, const char *items,
                                  size_t start, size_t end) {
    for (size_t index = start; index < end; index++)
        reach_fields(stack, shape, items + index * shape->element_size);
}

// ---- Large buffers. What takes long waits in a queue, and is done a piece at a time.

static void mark_large(Large *large) {
    if (!mark_large_buffer(large)) return;
    collector.found += large->size;
    collector.traced += large->size / 8; // Its size costs no time, but is worth some patience.
}

// An array that two collections find mostly unused gives the rest of its buffer to the system.
static void scan_large_array(const ToyArray *array, const ToyShape *shape) {
    Large *large = (Large *)array->items - 1;
    mark_large(large);
    if (large->owner) return;
    bool is_sparse = large->size >= LEAST_SPARSE && array->length < array->capacity / 4;
    large->untrimmed = is_sparse && (large->was_sparse || collector.is_thorough) ? large->size : 0;
    large->was_sparse = is_sparse;
    large->unscanned = shape->reference_count ? (size_t)array->length : 0;
    if (!large->unscanned && !large->untrimmed) return;
    large->owner = array;
    move_to(&queued_buffers, large);
}

SMALL static void trim_piece(Large *large, size_t each) {
    size_t used = sizeof *large + (size_t)large->owner->length * each, end = large->untrimmed;
    if (large->owner->items != (char *)(large + 1) || is_called_back()) used = end;
    size_t start = end > used + PIECE ? (end - 1) / PIECE * PIECE : used;
    if (start < end) discard((char *)large + start, end - start);
    large->untrimmed = start == used ? 0 : start;
}

// Gives the work that it took.
static inline size_t work_on(MarkStack *stack, Large *large) {
    const ToyShape *shape = page_of(large->owner)->shape;
    size_t each = shape->element_size, most = SLICE / each + 1, end = large->unscanned;
    large->unscanned = end > most ? end - most : 0;
    reach_elements(stack, shape, (char *)(large + 1), large->unscanned, end);
    collector.traced += (end - large->unscanned) * each;
    if (!end) trim_piece(large, each);
    if (!large->unscanned && !large->untrimmed) move_to(&marked_buffers, large);
    return end ? (end - large->unscanned) * each : WORK_PER_PIECE;
}

// ---- Objects

static inline void scan_array(MarkStack *stack, const ToyArray *array, const ToyShape *shape) {
    size_t size = (size_t)array->capacity * shape->element_size;
    if (size > LARGEST_SMALL) {
        scan_large_array(array, shape);
        return;
    }
    // A small literal's first buffer is part of its own cell.
    if (size && page_of(array->items) != page_of(array)) reach(stack, array->items);
    if (shape->reference_count) reach_elements(stack, shape, array->items, 0, (size_t)array->length);
}

static inline void scan_view(MarkStack *stack, const StringView *view) {
    TextBuffer *buffer = view->buffer;
    if (buffer && sizeof *buffer + buffer->capacity > LARGEST_SMALL) mark_large((Large *)buffer - 1);
    else reach(stack, buffer);
}

// Gives the size of its cell, or 0 if it was marked already.
static inline uint32_t visit(MarkStack *stack, char *object) {
    Page *page = page_of(object);
    size_t offset = (uintptr_t)object % PAGE_BYTES;
    if (has_bit(page->marks, offset)) return 0;
    if (stress.period && !has_bit(page->taken, offset)) lost_an_object();
    set_bit(page->marks, offset);
    const ToyShape *shape = page->shape;
    if (shape->kind == TOY_RECORD) reach_fields(stack, shape, object);
    else if (shape->kind == TOY_ARRAY) scan_array(stack, (const ToyArray *)object, shape);
    else scan_view(stack, (const StringView *)object);
    return shape->cell_size;
}

static inline char *prefetched(char *object) {
    __builtin_prefetch(object);
    __builtin_prefetch(page_of(object));
    __builtin_prefetch(&page_of(object)->marks[(uintptr_t)object % PAGE_BYTES / GRANULE / 64]);
    return object;
}

static int64_t mark(int64_t work) {
    MarkStack stack = reached;
    char *coming[LOOKAHEAD];
    size_t fetched = 0, visited = 0;
    int64_t found = 0;
    while (found < work || visited < fetched) {
        while (found < work && fetched - visited < LOOKAHEAD && stack.top > stack.bottom)
            coming[fetched++ % LOOKAHEAD] = prefetched(*--stack.top);
        if (visited < fetched) {
            found += visit(&stack, coming[visited++ % LOOKAHEAD]);
        } else if (queued_buffers.next != &queued_buffers) {
            work -= (int64_t)work_on(&stack, queued_buffers.next);
        } else {
            toy_is_marking = false;
            free(stack.bottom);
            stack = (MarkStack){0};
            break;
        }
    }
    reached = stack;
    collector.found += (uint64_t)found;
    collector.traced += (uint64_t)found;
    return work - found;
}

static void begin_marking(ToyRoots top) {
    toy_is_marking = true;
    collector.found = 0;
    collector.traced = (uint64_t)(top - roots_bottom) * sizeof *top;
    unmark_large_buffers();
    for (ToyRoots root = roots_bottom; root < top; root++) reach(&reached, *root);
    for (void **const *global = toy_program.global_roots; *global; global++)
        reach(&reached, **global);
}

// ---- The write barrier

// It also does some marking. Otherwise a program that has stopped allocating would pay for ever.
void toy_shade(void *reference) {
    static unsigned shades;
    if (!toy_is_marking) return;
    reach(&reached, reference);
    if (++shades % SHADES_PER_STEP == 0 && !stress.period) mark(SHADES_PER_STEP * WORK_PER_SHADE);
}

void toy_shade_elements(const ToyArray *array, int64_t start, int64_t count) {
    const ToyShape *shape = page_of(array)->shape;
    if (!shape->reference_count) return;
    for (int64_t index = start; index < start + count && toy_is_marking; index++)
        for (uint32_t field = 0; field < shape->reference_count; field++)
            toy_shade(*(void **)(array->items + (size_t)index * shape->element_size +
                                 shape->reference_offsets[field]));
}

static void shade_buffer(const ToyArray *array) {
    if (toy_is_marking) scan_array(&reached, array, page_of(array)->shape);
}
