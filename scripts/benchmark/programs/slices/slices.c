// How often each run of ten letters occurs in a text of n, counted in a large map.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A key points into the text.
typedef struct { const char *run; uint64_t hash; long count; } Entry;
typedef struct { Entry *entries; size_t capacity, length; } Table;
static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static uint64_t fnv1a(const char *run) {
    uint64_t hash = 14695981039346656037u;
    for (int i = 0; i < 10; i++) hash = (hash ^ (unsigned char)run[i]) * 1099511628211u;
    return hash ^ hash >> 32;
}

static Entry *find(Table *table, const char *run, uint64_t hash) {
    for (size_t i = hash;; i++) {
        Entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->run || (entry->hash == hash && memcmp(entry->run, run, 10) == 0)) return entry;
    }
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity *= 2;
    table->entries = calloc(table->capacity, sizeof(Entry));
    for (Entry *entry = old.entries; entry < old.entries + old.capacity; entry++)
        if (entry->run) *find(table, entry->run, entry->hash) = *entry;
    free(old.entries);
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    char *text = malloc(n);
    for (long i = 0; i < n; i++) text[i] = "acgt"[random_below(4)];
    Table counts = {calloc(8, sizeof(Entry)), 8, 0};
    for (long i = 0; i < n - 9; i++) {
        if (counts.length * 2 >= counts.capacity) grow(&counts);
        uint64_t hash = fnv1a(text + i);
        Entry *entry = find(&counts, text + i, hash);
        if (!entry->run) {
            *entry = (Entry){text + i, hash, 0};
            counts.length++;
        }
        entry->count++;
    }
    long checksum = 0;
    for (Entry *entry = counts.entries; entry < counts.entries + counts.capacity; entry++)
        if (entry->run) checksum += entry->run[0] * entry->count * entry->count;
    printf("%zu %ld\n", counts.length, checksum);
}
