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
    size_t old_size = (size_t)array->capacity * each, borrowed = (size_t)array->length * each;
    char *items = old_size ? resize_buffer(roots, array->items, old_size, size)
                           : allocate_buffer(roots, size, zeroed);
    array->items = !old_size && borrowed ? memcpy(items, array->items, borrowed) : items;
    array->capacity = capacity;
}

static inline ToyArray *new_array(ToyRoots roots, ToyShape *shape, int64_t capacity, bool zeroed) {
    ToyArray *array = allocate_cell(roots, shape);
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

void toy_append_bytes(ToyRoots roots, ToyArray *array, const ToyString *text) {
    make_room(roots, array, text->size);
    memcpy(array->items + array->length, text->bytes, (size_t)text->size);
    array->length += text->size;
}
