// Hashing strings.

#include "internal.h"

#define GOLDEN_RATIO 0x9E3779B97F4A7C15u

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

// ---- For maps. Nobody who lacks the keys can pick strings that collide.

struct ToyHashKeys toy_hash_keys;

static void hash_start(void) {
    system_entropy(&toy_hash_keys, sizeof toy_hash_keys);
    toy_hash_keys.factor = (toy_hash_keys.factor ^ GOLDEN_RATIO) | 1;
}

static inline uint64_t folded_product(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    return a * b ^ (uint64_t)((__uint128_t)a * b >> 64);
#else
    // The upper half lacks its carries, which does a hash no harm.
    uint64_t upper = (a >> 32) * (b >> 32);
    return a * b ^ (upper + ((a >> 32) * (uint32_t)b >> 32) + ((b >> 32) * (uint32_t)a >> 32));
#endif
}

static inline uint64_t eight_bytes(const unsigned char *at) {
    return four_bytes(at) | four_bytes(at + 4) << 32;
}

uint64_t toy_short_word(const char *bytes, int64_t size) {
    return size ? word_of((const unsigned char *)bytes, (size_t)size) : 0;
}

// Sixteen bytes at a time. The size changes the key, since the last reads overlap.
uint64_t toy_mix_bytes(const char *bytes, int64_t size, uint64_t state) {
    const unsigned char *at = (const unsigned char *)bytes, *end = at + size;
    uint64_t mask = toy_hash_keys.mask, key = toy_hash_keys.factor * (2 * (uint64_t)size + 1);
    if (size < 8) return folded_product(toy_short_word(bytes, size) ^ state ^ mask, key);
    for (; end - at > 16; at += 16)
        state = folded_product(eight_bytes(at) ^ state ^ mask, eight_bytes(at + 8) ^ key);
    if (size > 16) at = end - 16;
    return folded_product(eight_bytes(at) ^ state ^ mask, eight_bytes(end - 8) ^ key);
}
