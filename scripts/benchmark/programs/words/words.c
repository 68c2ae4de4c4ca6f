// How often each of n words occurs, counted in a hash table with string keys.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VOCABULARY = 50000 };

typedef struct { char *word; uint64_t hash; long count; } Entry;
typedef struct { Entry *entries; size_t capacity, length; } Table;

static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static char *random_word(void) {
    long length = 3 + random_below(8);
    char *word = calloc(length + 1, 1);
    for (long i = 0; i < length; i++) word[i] = 'a' + random_below(26);
    return word;
}

static uint64_t fnv1a(const char *text) {
    uint64_t hash = 14695981039346656037u;
    for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 1099511628211u;
    return hash;
}

static Entry *find(Table *table, const char *word, uint64_t hash) {
    for (size_t i = hash;; i++) {
        Entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->word || (entry->hash == hash && strcmp(entry->word, word) == 0)) return entry;
    }
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity *= 2;
    table->entries = calloc(table->capacity, sizeof(Entry));
    for (Entry *entry = old.entries; entry < old.entries + old.capacity; entry++)
        if (entry->word) *find(table, entry->word, entry->hash) = *entry;
    free(old.entries);
}

static void count(Table *table, const char *word) {
    if (table->length * 2 >= table->capacity) grow(table);
    uint64_t hash = fnv1a(word);
    Entry *entry = find(table, word, hash);
    if (!entry->word) {
        *entry = (Entry){strdup(word), hash, 0};
        table->length++;
    }
    entry->count++;
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    static char *vocabulary[VOCABULARY];
    for (long i = 0; i < VOCABULARY; i++) vocabulary[i] = random_word();
    const char *endings[] = {"", "s", "ed", "ing"};
    Table counts = {calloc(8, sizeof(Entry)), 8, 0};
    for (long i = 0; i < n; i++) {
        char word[16];
        strcpy(word, vocabulary[random_below(1 + random_below(VOCABULARY))]);
        strcat(word, endings[random_below(4)]);
        count(&counts, word);
    }
    long checksum = 0;
    for (Entry *entry = counts.entries; entry < counts.entries + counts.capacity; entry++)
        if (entry->word) checksum += strlen(entry->word) * entry->count * entry->count;
    printf("%zu %ld\n", counts.length, checksum);
}
