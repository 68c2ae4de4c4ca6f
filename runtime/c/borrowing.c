// The arguments and results of a call from C. TOY keeps no pointer to C's memory after it.

#include "internal.h"

ToyArray *toy_from_c_strings(ToyRoots roots, ToyShape *shape, const char *const *texts) {
    int64_t count = 0;
    while (texts[count]) count++;
    ToyArray *array = *roots = toy_reserve(roots, shape, count);
    for (; array->length < count; array->length++)
        ((ToyString **)array->items)[array->length] =
            toy_from_c_string(roots + 1, texts[array->length]);
    return array;
}

char *toy_give_string(const ToyString *text) {
    char *copy = malloc((size_t)text->size + 1);
    if (!copy) out_of_memory();
    copy[text->size] = '\0';
    return memcpy(copy, text->bytes, (size_t)text->size);
}

// The caller's memory may be read-only, if the function is not one to change it.
static void copy_back(void *address, const void *copy, size_t size) {
    if (size && memcmp(address, copy, size)) memmove(address, copy, size);
}

// It works on the caller's own elements, until it grows.
ToyArray *toy_borrow_array(ToyRoots roots, ToyShape *shape, void *items, int64_t count) {
    checked_size(count < 0 ? INT64_MAX : count, shape->element_size);
    ToyArray *array = toy_reserve(roots, shape, 0);
    if (count) *array = (ToyArray){count, 0, items};
    return array;
}

void toy_give_array_back(ToyRoots roots, ToyArray *array, void *items, int64_t count,
                         int64_t may_be_kept) {
    size_t shared = (size_t)(array->length < count ? array->length : count);
    if (array->items != items)
        copy_back(items, array->items, shared * page_of(array)->shape->element_size);
    else if (may_be_kept) set_capacity(roots, array, array->length, false);
}

// One of TOY's own objects is itself again. Any other is a copy.
void *toy_borrow_object(ToyRoots roots, ToyShape *shape, void *address, int64_t size) {
    if (is_cell_of(shape, address)) return address;
    return memcpy(allocate_cell(roots, shape), address, (size_t)size);
}

void toy_give_object_back(const void *object, void *address, int64_t size) {
    if (object != address) copy_back(address, object, (size_t)size);
}
