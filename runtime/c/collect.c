// The marking half of the collector: precise, and with a stack of its own in place of recursion.

#include "internal.h"

// Static objects all lie in the executable, so one range tells them from heap objects.
static uintptr_t statics_start, statics_span;

// Objects that have been reached but not yet looked at.
typedef struct {
    char **bottom, **top, **limit;
} MarkStack;

static void collector_start(ToyRoots bottom) {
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

// Whether the cell was unmarked until now.
static inline bool mark_cell(const void *cell) {
    size_t bit = (uintptr_t)cell % PAGE_BYTES / GRANULE;
    uint64_t *word = &page_of(cell)->marks[bit / 64], mask = (uint64_t)1 << bit % 64;
    bool was_unmarked = !(*word & mask);
    *word |= mask;
    return was_unmarked;
}

static inline void mark_buffer(void *buffer, size_t size) {
    if (size > LARGEST_SMALL) ((Large *)buffer - 1)->marked = true;
    else if (size) mark_cell(buffer);
}

// It takes and gives the stack by value, so that the marking loop keeps it in registers.
static MarkStack grown(MarkStack stack) {
    size_t count = (size_t)(stack.top - stack.bottom), capacity = count ? 2 * count : KIB;
    char **bottom = grow_scratch(stack.bottom, checked_size((int64_t)capacity, sizeof *bottom));
    return (MarkStack){bottom, bottom + count, bottom + capacity};
}

static inline void reach(MarkStack *stack, void *reference) {
    if (!on_heap(reference) || !mark_cell(reference)) return;
    if (stack->top == stack->limit) *stack = grown(*stack);
    *stack->top++ = reference;
}

static inline void reach_fields(MarkStack *stack, const ToyShape *shape, const char *record) {
    for (uint32_t index = 0; index < shape->reference_count; index++)
        reach(stack, *(void *const *)(record + shape->reference_offsets[index]));
}

// Gives the bytes that it read in a large buffer.
static inline size_t scan(MarkStack *stack, char *object) {
    const ToyShape *shape = page_of(object)->shape;
    if (shape->kind == TOY_RECORD) {
        reach_fields(stack, shape, object);
    } else if (shape->kind == TOY_ARRAY) {
        const ToyArray *array = (const ToyArray *)object;
        size_t size = (size_t)array->capacity * shape->element_size;
        // A small literal's first buffer is part of its own cell.
        if (page_of(array->items) != page_of(array)) mark_buffer(array->items, size);
        if (!shape->reference_count) return 0;
        for (size_t index = 0; index < (size_t)array->length; index++)
            reach_fields(stack, shape, array->items + index * shape->element_size);
        if (size > LARGEST_SMALL) return (size_t)array->length * shape->element_size;
    } else {
        TextBuffer *buffer = ((const StringView *)object)->buffer;
        if (buffer) mark_buffer(buffer, sizeof *buffer + buffer->capacity);
    }
    return 0;
}

static void collect(ToyRoots top) {
    heap_clear_marks();
    MarkStack stack = grown((MarkStack){0});
    for (ToyRoots root = roots_bottom; root < top; root++) reach(&stack, *root);
    for (void **const *global = toy_program.global_roots; *global; global++) reach(&stack, **global);
    uint64_t scanned = (uint64_t)(top - roots_bottom) * sizeof *top;
    while (stack.top > stack.bottom) scanned += scan(&stack, *--stack.top);
    free(stack.bottom);
    heap_sweep(scanned);
}
