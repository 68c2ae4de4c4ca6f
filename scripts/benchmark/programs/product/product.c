// n products of two integer matrices, with the loops in the textbook's order: i, j, k.
#include <stdio.h>
#include <stdlib.h>
static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static long **new_matrix(long size, int is_random) {
    long **rows = malloc(size * sizeof *rows);
    for (long i = 0; i < size; i++) {
        rows[i] = calloc(size, sizeof **rows);
        for (long j = 0; is_random && j < size; j++) rows[i][j] = random_below(1009);
    }
    return rows;
}

static void multiply(long **a, long **b, long **c, long size) {
    for (long i = 0; i < size; i++)
        for (long j = 0; j < size; j++) {
            long sum = 0;
            for (long k = 0; k < size; k++) sum += a[i][k] * b[k][j];
            c[i][j] = sum % 1009;
        }
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    long size = 150 + n % 7;
    long **a = new_matrix(size, 1), **b = new_matrix(size, 1), **c = new_matrix(size, 0);
    for (long round = 0; round < n; round++) {
        multiply(a, b, c, size);
        multiply(c, b, a, size);
    }
    long checksum = 0;
    for (long i = 0; i < size; i++)
        for (long j = 0; j < size; j++) checksum += a[i][j];
    printf("%ld\n", checksum);
}
