// What happens around a call of C.
//
// Output stays in order without a system call: what TOY has printed moves to C's own buffer.

#include "internal.h"

volatile bool toy_is_ready_for_c;

static struct {
    bool has_met_c, must_flush;
    bool is_in_stdio; // Whether C's buffer may hold some of TOY's output.
} handing;

static int errno_from_c;

void toy_always_flush_for_c(void) { handing.must_flush = true; }

static void flush_stdio(void) { fflush(stdout); }

SMALL static void meet_c(void) {
    handing.has_met_c = true;
    handing.must_flush |= output.is_terminal || !system_output_blocks();
    before_crash = flush_stdio;
#if !TOY_LIBRARY
    has_turn = true;
    system_watch_crashes();
#endif
}

void toy_flush_for_c(void) {
    if (!TOY_LIBRARY && !handing.has_met_c) meet_c();
    if (output.used || handing.is_in_stdio) flush_output();
    handing.is_in_stdio = false;
    output.c_may_have_written = true;
}

void toy_before_c(void) {
    int error = errno;
    if (!handing.has_met_c) meet_c();
    if (handing.must_flush) {
        toy_flush_for_c();
    } else if (output.used) {
        if (fwrite(output.bytes, 1, output.used, stdout) < output.used)
            stream_failed("write to standard output");
        output.used = 0;
        handing.is_in_stdio = true;
    }
    output.c_may_have_written = toy_is_ready_for_c = true;
    errno = error;
}

void toy_restore_errno(void) { errno = errno_from_c; }
void toy_save_errno(void) { errno_from_c = errno; }
int64_t toy_system_c_errno(UNUSED ToyRoots roots) { return errno_from_c; }

ToyString *toy_system_c_text(ToyRoots roots, const char *text) {
    return toy_from_c_string(roots, text);
}

ToyString *toy_system_c_bytes(ToyRoots roots, const char *bytes, int64_t count) {
    return copy_string(roots, bytes, checked_size(count, 1));
}

// ---- Lending

static ToyShape bytes_shape = {.cell_size = 24, .element_size = 1, .kind = TOY_ARRAY};

// The pointers and then the bytes of each string, all in one array.
const char **toy_to_c_strings(ToyRoots roots, const ToyArray *array) {
    const ToyString *const *strings = (const ToyString *const *)array->items;
    size_t count = (size_t)array->length, table = (count + 1) * sizeof(char *), size = table;
    for (size_t index = 0; index < count; index++)
        size = checked_size((int64_t)size + strings[index]->size + 1, 1);
    ToyArray *copy = *roots = toy_zeroed_array(roots, &bytes_shape, (int64_t)size);
    const char **pointers = (const char **)copy->items;
    char *next = copy->items + table;
    for (size_t index = 0; index < count; index++) {
        pointers[index] = memcpy(next, strings[index]->bytes, (size_t)strings[index]->size);
        next += strings[index]->size + 1;
    }
    return pointers;
}

// A callback must not extend the string in place, since that would overwrite its NUL.
const char *toy_lend_string(ToyRoots roots, ToyString *text) {
    const char *bytes = toy_to_c_string(roots, text);
    StringView *view = is_view(*roots) ? *roots : NULL;
    if (view) view->buffer->used = view->buffer->capacity;
    return bytes;
}

// A callback may move the array to a new buffer. So a second owner keeps the old one alive.
void *toy_lend_array(ToyRoots roots, const ToyArray *array) {
    bool has_buffer = page_of(array->items) != page_of(array);
    int64_t size = has_buffer ? array->capacity * page_of(array)->shape->element_size : 0;
    ToyArray *owner = *roots = allocate_cell(roots, &bytes_shape);
    *owner = (ToyArray){size, size, array->items};
    return array->items;
}
