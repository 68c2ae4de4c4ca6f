// Making strings. Each is followed by a NUL when it is made, so C can usually read it in place.

#include "internal.h"

#define LONGEST_SHORT 255

static ToyShape view_shape = {.cell_size = (sizeof(StringView) + 7) & ~7u, .kind = TOY_STRING_VIEW};

static StringView *new_view(ToyRoots roots) {
    StringView *view = allocate_cell(roots, &view_shape);
    *view = (StringView){0};
    return view;
}

static bool is_view(const ToyString *string) {
    return string->size > LONGEST_SHORT && on_heap(string);
}

// Points the view at the first `size` bytes of a buffer, which no other string reaches beyond.
static char *claim(StringView *view, TextBuffer *buffer, int64_t size) {
    buffer->used = (size_t)size;
    buffer->bytes[size] = '\0';
    *view = (StringView){{size, buffer->bytes}, buffer};
    return buffer->bytes;
}

// The caller roots the view.
static TextBuffer *new_text_buffer(ToyRoots roots, int64_t room) {
    size_t capacity = checked_size(room + 1, 1);
    TextBuffer *buffer = allocate_buffer(roots, sizeof *buffer + capacity, false);
    buffer->capacity = capacity;
    return buffer;
}

static ToyString *new_long_string(ToyRoots roots, int64_t size, int64_t room, char **bytes) {
    StringView *view = *roots = new_view(roots);
    *bytes = claim(view, new_text_buffer(roots + 1, room), size);
    return &view->string;
}

static ToyString *new_string(ToyRoots roots, int64_t size, char **bytes) {
    if (size > LONGEST_SHORT) return new_long_string(roots, size, size, bytes);
    ToyString *string = allocate_buffer(roots, sizeof *string + (size_t)size + 1, false);
    *bytes = (char *)(string + 1);
    (*bytes)[size] = '\0';
    *string = (ToyString){size, *bytes};
    return string;
}

static ToyString *one_byte_string(unsigned char byte) {
    one_byte_strings[byte].bytes[0] = (char)byte;
    one_byte_strings[byte].string = (ToyString){1, one_byte_strings[byte].bytes};
    return &one_byte_strings[byte].string;
}

static ToyString *copy_string(ToyRoots roots, const char *from, size_t size) {
    if (size == 1) return one_byte_string((unsigned char)*from);
    char *bytes;
    ToyString *string = new_string(roots, (int64_t)size, &bytes);
    memcpy(bytes, from, size);
    return string;
}

ToyString *toy_substring(ToyRoots roots, const ToyString *text, int64_t start, int64_t end) {
    return copy_string(roots, text->bytes + start, (size_t)(end - start));
}

ToyString *toy_from_bytes(ToyRoots roots, const ToyArray *bytes) {
    return copy_string(roots, bytes->items, (size_t)bytes->length);
}

// A long first part that ends its buffer is extended in place, and the buffer grows by half when
// it is full. Older strings in the buffer are not changed by that: each has its own size.
ToyString *toy_concat(ToyRoots parts, int64_t count) {
    ToyRoots roots = parts + count;
    int64_t size = 0, first_to_copy = 0;
    for (int64_t index = 0; index < count; index++) {
        size += ((const ToyString *)parts[index])->size;
        if (size > TOY_MAX_LENGTH) out_of_memory();
    }

    const StringView *head = count && is_view(parts[0]) ? parts[0] : NULL;
    ToyString *result;
    char *end;
    if (!head || (int64_t)head->buffer->used != head->string.size) {
        result = new_string(roots, size, &end);
    } else if (size >= (int64_t)head->buffer->capacity) {
        result = new_long_string(roots, size, size + head->string.size / 2, &end);
    } else {
        StringView *view = new_view(roots);
        end = claim(view, head->buffer, size) + head->string.size;
        result = &view->string;
        first_to_copy = 1;
    }

    for (int64_t index = first_to_copy; index < count; index++) {
        const ToyString *part = parts[index];
        memcpy(end, part->bytes, (size_t)part->size);
        end += part->size;
    }
    return result;
}

// The NUL is gone if a later string has extended this one. Then the bytes are copied, and the copy
// takes the string's place on top of the roots.
const char *toy_to_c_string(ToyRoots roots, ToyString *text) {
    *roots = text;
    if (text->bytes[text->size]) *roots = copy_string(roots + 1, text->bytes, (size_t)text->size);
    return ((const ToyString *)*roots)->bytes;
}

ToyString *toy_from_c_string(ToyRoots roots, const char *text) {
    return copy_string(roots, text, strlen(text));
}
