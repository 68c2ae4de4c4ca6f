// The product of two n by n matrices, each an array of rows.
#include <stdio.h>
#include <stdlib.h>

static double **zeros(long n) {
    double **m = malloc(n * sizeof *m);
    for (long i = 0; i < n; i++) m[i] = calloc(n, sizeof **m);
    return m;
}

static double **sample(long n, long step) {
    double **m = zeros(n);
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) m[i][j] = (i * step + j) % 17 / 8.0;
    return m;
}

static double **product(double **a, double **b, long n) {
    double **c = zeros(n);
    for (long i = 0; i < n; i++) {
        for (long k = 0; k < n; k++) {
            double factor = a[i][k];
            for (long j = 0; j < n; j++) c[i][j] += factor * b[k][j];
        }
    }
    return c;
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    double **c = product(sample(n, 3), sample(n, 5), n);
    double total = 0;
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) total += c[i][j];
    printf("%.6f\n", total);
}
