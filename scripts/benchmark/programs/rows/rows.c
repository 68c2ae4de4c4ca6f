// The common subsequences of n pairs of short words, each found in a small table of rows.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static long common(const char *a, const char *b) {
    long height = strlen(a), width = strlen(b);
    uint16_t table[height + 1][width + 1];
    memset(table, 0, sizeof table);
    for (long i = 0; i < height; i++)
        for (long j = 0; j < width; j++) {
            uint16_t above = table[i][j + 1], left = table[i + 1][j];
            table[i + 1][j + 1] = a[i] == b[j] ? table[i][j] + 1 : above > left ? above : left;
        }
    return table[height][width];
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    static char words[1000][16];
    for (long i = 0; i < 1000; i++)
        for (long j = 0, length = 4 + random_below(12); j < length; j++)
            words[i][j] = 'a' + random_below(6);
    long checksum = 0;
    for (long round = 0; round < n; round++) {
        const char *a = words[random_below(1000)];
        checksum += common(a, words[random_below(1000)]);
    }
    printf("%ld\n", checksum);
}
