// Comparing, hashing and searching strings. None of this allocates.

#include "internal.h"

#define GOLDEN_RATIO 0x9E3779B97F4A7C15u

int64_t toy_compare(const ToyString *a, const ToyString *b) {
    int order = memcmp(a->bytes, b->bytes, (size_t)(a->size < b->size ? a->size : b->size));
    return order ? order : a->size - b->size;
}

static inline uint64_t four_bytes(const unsigned char *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

// From one to eight bytes as a little-endian number. Reads overlap, which spares a loop.
static inline uint64_t word_of(const unsigned char *at, size_t count) {
    if (count >= 4) return four_bytes(at) | four_bytes(at + count - 4) << 8 * (count - 4);
    size_t middle = count / 2, last = count - 1;
    return at[0] | (uint32_t)at[middle] << 8 * middle | (uint32_t)at[last] << 8 * last;
}

// docs/tac.md defines this hash, so that it is the same on every target and in the interpreter.
uint64_t toy_hash(const ToyString *text) {
    const unsigned char *at = (const unsigned char *)text->bytes;
    uint64_t hash = (uint64_t)text->size * GOLDEN_RATIO;
    for (size_t left = (size_t)text->size, count; left; left -= count, at += count) {
        count = left < 8 ? left : 8;
        hash = (hash ^ word_of(at, count)) * GOLDEN_RATIO;
        hash ^= hash >> 32;
    }
    hash *= GOLDEN_RATIO;
    return hash ^ hash >> 29;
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
