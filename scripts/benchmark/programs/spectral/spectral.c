// The spectral norm of an n by n corner of an infinite matrix, by the power method.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double entry(long i, long j) { return 1.0 / ((i + j) * (i + j + 1) / 2 + i + 1); }

static void multiply(const double *v, double *out, long n) {
    for (long i = 0; i < n; i++) {
        double sum = 0;
        for (long j = 0; j < n; j++) sum += entry(i, j) * v[j];
        out[i] = sum;
    }
}

static void multiply_transposed(const double *v, double *out, long n) {
    for (long i = 0; i < n; i++) {
        double sum = 0;
        for (long j = 0; j < n; j++) sum += entry(j, i) * v[j];
        out[i] = sum;
    }
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    double *u = malloc(n * sizeof *u);
    double *v = malloc(n * sizeof *v);
    double *between = malloc(n * sizeof *between);
    for (long i = 0; i < n; i++) u[i] = 1;
    for (int round = 0; round < 10; round++) {
        multiply(u, between, n);
        multiply_transposed(between, v, n);
        multiply(v, between, n);
        multiply_transposed(between, u, n);
    }
    double uv = 0, vv = 0;
    for (long i = 0; i < n; i++) {
        uv += u[i] * v[i];
        vv += v[i] * v[i];
    }
    printf("%.9f\n", sqrt(uv / vv));
}
