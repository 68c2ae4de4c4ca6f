// Edit distances between pairs of random strands, each by a full dynamic-programming table.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static long min(long a, long b) { return b < a ? b : a; }

static char *strand(long length) {
    char *text = calloc(length + 1, 1);
    for (long i = 0; i < length; i++) text[i] = "ACGT"[random_below(4)];
    return text;
}

static long distance(const char *a, const char *b) {
    long rows = strlen(a), columns = strlen(b);
    long (*table)[columns + 1] = malloc((rows + 1) * sizeof *table);
    for (long i = 0; i <= rows; i++) table[i][0] = i;
    for (long j = 0; j <= columns; j++) table[0][j] = j;
    for (long i = 1; i <= rows; i++) {
        for (long j = 1; j <= columns; j++) {
            long cost = a[i - 1] == b[j - 1] ? 0 : 1;
            long gap = min(table[i - 1][j], table[i][j - 1]) + 1;
            table[i][j] = min(gap, table[i - 1][j - 1] + cost);
        }
    }
    long result = table[rows][columns];
    free(table);
    return result;
}

int main(int argc, char **argv) {
    long pairs = atol(argv[1]), total = 0;
    for (long pair = 0; pair < pairs; pair++) {
        char *a = strand(400 + pair % 100);
        char *b = strand(500 - pair % 100);
        total += distance(a, b);
        free(a);
        free(b);
    }
    printf("%ld\n", total);
}
