// Making and growing arrays. Generated code reads, writes and pushes their elements itself.

#include "internal.h"

// Where an array without a buffer points, since C takes no null pointer even for zero bytes.
static uint64_t no_items;

// Elements of no size need no buffer, however many there are.
static inline void set_capacity(ToyRoots roots, ToyArray *array, int64_t capacity, bool zeroed) {
    uint32_t each = page_of(array)->shape->element_size;
    size_t size = checked_size(capacity, each);
    if (!size) {
        array->capacity = each ? 0 : TOY_MAX_LENGTH;
        return;
    }
    // During a callback the buffer may be lent to C, and must stay where it is.
    if ((size_t)array->capacity * each > LARGEST_SMALL && !is_called_back()) {
        array->items = large_buffer(roots, (Large *)array->items - 1, size, false);
    } else {
        char *items = allocate_buffer(roots, size, zeroed);
        if (array->capacity) shade_buffer(array);
        if (array->length) memcpy(items, array->items, (size_t)array->length * each);
        array->items = items;
    }
    array->capacity = capacity;
}

ALWAYS_INLINE ToyArray *new_array(ToyRoots roots, ToyShape *shape, int64_t capacity, bool zeroed) {
    ToyArray *array = allocate_cell(roots, shape);
    bool is_short = (uint64_t)capacity <= LARGEST_SMALL; // So the product is exact.
    char *items = is_short ? buffer_at_hand((uint64_t)capacity * shape->element_size, zeroed) : NULL;
    if (items) {
        *array = (ToyArray){0, capacity, items};
        return array;
    }
    *array = (ToyArray){.items = (char *)&no_items};
    *roots++ = array;
    set_capacity(roots, array, capacity, zeroed);
    return array;
}

ToyArray *toy_reserve(ToyRoots roots, ToyShape *shape, int64_t capacity) {
    return new_array(roots, shape, capacity, false);
}

ToyArray *toy_zeroed_array(ToyRoots roots, ToyShape *shape, int64_t length) {
    ToyArray *array = new_array(roots, shape, length, true);
    array->length = length;
    return array;
}

ToyArray *toy_slice(ToyRoots roots, ToyShape *shape, const ToyArray *from, int64_t start,
                    int64_t end) {
    size_t each = shape->element_size;
    ToyArray *array = toy_reserve(roots, shape, end - start);
    array->length = end - start;
    memcpy(array->items, from->items + (size_t)start * each, (size_t)array->length * each);
    return array;
}

// At least doubling the capacity makes a push cost a constant on average.
static void make_room(ToyRoots roots, ToyArray *array, int64_t more) {
    int64_t wanted = array->length + more, doubled = array->capacity < 2 ? 4 : 2 * array->capacity;
    if (wanted > array->capacity)
        set_capacity(roots, array, wanted > doubled ? wanted : doubled, false);
}

void toy_grow(ToyRoots roots, ToyArray *array) { make_room(roots, array, 1); }

// To shade all of a large buffer would be a pause, so the collector is given the buffer itself.
void toy_clear(ToyArray *array) {
    const ToyShape *shape = page_of(array)->shape;
    size_t size = (size_t)array->capacity * shape->element_size;
    if (size > LARGEST_SMALL && toy_is_marking && shape->reference_count) {
        shade_buffer(array);
    } else if (size >= TOY_HUGE_BUFFER && !is_called_back()) {
        free_large((Large *)array->items - 1);
    } else {
        toy_shade_elements(array, 0, array->length);
        return;
    }
    *array = (ToyArray){.items = (char *)&no_items};
}

void toy_append_bytes(ToyRoots roots, ToyArray *array, const ToyString *text) {
    make_room(roots, array, text->size);
    memcpy(array->items + array->length, text->bytes, (size_t)text->size);
    array->length += text->size;
}
