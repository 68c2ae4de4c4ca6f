// Comparing and searching strings. None of this allocates.

#include "internal.h"

int64_t toy_compare(const ToyString *a, const ToyString *b) {
    int order = memcmp(a->bytes, b->bytes, (size_t)(a->size < b->size ? a->size : b->size));
    return order ? order : a->size - b->size;
}

// Knuth, Morris and Pratt's search, which never steps back in the text.
static int64_t find_in_linear_time(const ToyString *text, const ToyString *part, int64_t start) {
    const char *wanted = part->bytes;
    size_t size = (size_t)part->size;
    // For each prefix of the part, the length of the longest shorter one that also ends it.
    size_t *border = malloc(checked_size(part->size + 1, sizeof *border));
    if (!border) out_of_memory();
    border[1] = 0;
    for (size_t index = 1, matched = 0; index < size; index++) {
        while (matched && wanted[index] != wanted[matched]) matched = border[matched];
        if (wanted[index] == wanted[matched]) matched++;
        border[index + 1] = matched;
    }

    size_t matched = 0;
    for (; start < text->size && matched < size; start++) {
        while (matched && text->bytes[start] != wanted[matched]) matched = border[matched];
        if (text->bytes[start] == wanted[matched]) matched++;
    }
    free(border);
    return matched == size ? start - part->size : -1;
}

// Skipping to the part's first byte is fastest on ordinary text, but quadratic on repetitive text.
// So it gives way once false starts may have cost much more than the distance covered.
int64_t toy_find(const ToyString *text, const ToyString *part, int64_t start) {
    if (!part->size) return start;
    if (part->size == 1) {
        const char *found = memchr(text->bytes + start, *part->bytes, (size_t)(text->size - start));
        return found ? found - text->bytes : -1;
    }
    int64_t last = text->size - part->size, wasted = 0;
    for (int64_t at = start; at <= last; at++) {
        const char *found = memchr(text->bytes + at, part->bytes[0], (size_t)(last - at + 1));
        if (!found) break;
        at = found - text->bytes;
        if (!memcmp(found, part->bytes, (size_t)part->size)) return at;
        wasted += part->size;
        if (wasted > 32 * (at - start + part->size)) return find_in_linear_time(text, part, at);
    }
    return -1;
}
